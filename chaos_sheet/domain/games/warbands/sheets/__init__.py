"""A warband in words and blocks."""
