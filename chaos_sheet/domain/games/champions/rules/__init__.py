"""The rules of the game, as procedures that pause to ask for dice rolls and choices."""
