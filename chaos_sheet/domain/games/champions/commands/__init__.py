"""What the GM can do to a champion or a follower."""
