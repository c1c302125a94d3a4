"""Descriptions of a Black Crusade warband for the screen, for print and for scripts."""
