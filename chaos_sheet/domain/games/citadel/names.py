"""Matching names by the words in them, as the gate, the shop and clashing Items do."""

import re


def has_word(name: str, word: str) -> bool:
    """Returns whether a name contains a whole word, in any case: "hat" is not in "Hatchet"."""
    return bool(word and re.search(rf"(?<!\w){re.escape(word)}(?!\w)", name, re.IGNORECASE))
