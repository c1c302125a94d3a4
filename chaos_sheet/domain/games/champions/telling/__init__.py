"""The steps of champions and their followers, told as the chronicle's sentences."""
