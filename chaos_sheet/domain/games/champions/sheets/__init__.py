"""A character in words and figures."""
