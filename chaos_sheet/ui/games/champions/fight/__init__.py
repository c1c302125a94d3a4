"""The fight screen, and the threat estimates that other pages show."""
