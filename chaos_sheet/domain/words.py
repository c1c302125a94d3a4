"""Counting things in words, the same way in every game."""

import re
from collections import Counter
from collections.abc import Iterable


def times(name: str, number: int) -> str:
    return name if number == 1 else f"{name} ×{number}"


def tally(names: Iterable[str]) -> str:
    return ", ".join(times(name, number) for name, number in Counter(names).items())


def count(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"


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
