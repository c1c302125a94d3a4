"""The Chaos Citadel: a gamebook location, played solo."""
