"""The rules of play, as procedures that ask."""
