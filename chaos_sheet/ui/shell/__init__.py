"""The main window and what surrounds a sheet."""
