"""The operations that the window and the command line share: roll, open, save and print."""
