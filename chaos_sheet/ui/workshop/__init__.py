"""The table workshop."""
