"""The graphical interface: the main window, its widgets and each game's pages."""
