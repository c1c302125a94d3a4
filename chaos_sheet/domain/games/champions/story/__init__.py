"""A champion's story: why he turned, what he wants, and how the party comes to him."""
