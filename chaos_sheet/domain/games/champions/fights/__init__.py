"""Fights between this game's characters: who is in them, and what comes of them."""
