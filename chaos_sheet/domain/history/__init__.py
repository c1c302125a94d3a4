"""What the histories of all five games share."""
