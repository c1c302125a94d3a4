"""The pages of the Chaos Citadel."""
