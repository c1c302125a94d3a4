"""Counting things in words, and comparing words, the same way in every game."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

_ACCENTS = re.compile("[\u0300-\u036f]")
_APOSTROPHES = re.compile("[\u2018\u2019\u02bc\u00b4`]")


def searchable(text: str) -> str:
    """Returns text as a search compares it: small letters, no accents, one kind of apostrophe."""
    plain = _APOSTROPHES.sub("'", text).casefold()
    return plain if plain.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", plain))


def times(name: str, number: int) -> str:
    """Returns "Horns" for one, and "Horns ×2" for more."""
    return name if number == 1 else f"{name} ×{number}"


def tally(names: Iterable[str]) -> str:
    """Returns the names with repeats counted, such as "Horns ×2, Tail"."""
    return ", ".join(times(name, number) for name, number in Counter(names).items())


def count(number: int, thing: str) -> str:
    """Returns "1 note" or "2 notes"."""
    if number == 1:
        return f"{number} {thing}"
    return f"{number} {thing}s"


def plural_of(name: str) -> str:
    """Returns the regular English plural, for the GM to correct. "Hound of X" is "Hounds of X"."""
    head, of, rest = name.partition(" of ")
    if re.search(r"(s|x|z|ch|sh)$", head):
        head += "es"
    elif re.search(r"[^aeiou]y$", head):
        head = f"{head[:-1]}ies"
    else:
        head += "s"
    return head + of + rest
