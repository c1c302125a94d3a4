"""Each game's pages, menus and dialogs. Its `plugin.py` joins it to the window."""
