"""One package for each game, and the list of them."""
