"""The ids of the catalogues that any WFRP character draws on."""

RACES = "champions/races"
CREATURES = "champions/creatures"
SKILLS = "champions/skills"
TRAPPINGS = "champions/trappings"
PATRONS = "champions/gods"
"""An effect's condition may name a patron. It never holds for a character who has none."""
