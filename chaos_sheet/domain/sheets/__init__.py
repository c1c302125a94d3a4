"""Sheets as plain blocks, from which the window, pages and exports are all drawn."""
