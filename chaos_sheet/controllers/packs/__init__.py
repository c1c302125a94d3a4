"""The GM's packs: which there are, editing them, and importing into them."""
