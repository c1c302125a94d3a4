"""What the window and the command line both do: roll, open, save and print."""
