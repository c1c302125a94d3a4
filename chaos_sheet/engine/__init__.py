"""Dice, tables, packs and procedures. Knows no game."""
