"""Favoured of the Gods, a scenario for Warhammer 8th edition."""
