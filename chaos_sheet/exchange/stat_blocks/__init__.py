"""Reading WFRP stat blocks from text, as books and wikis give them."""
