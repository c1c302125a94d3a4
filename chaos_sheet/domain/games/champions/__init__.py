"""Champions of Chaos, for Warhammer Fantasy Roleplay."""
