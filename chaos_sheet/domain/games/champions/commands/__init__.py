"""Commands that the GM can run on a champion or a follower."""
