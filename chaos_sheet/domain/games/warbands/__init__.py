"""Chaos Warbands, for Warhammer 8th edition."""
