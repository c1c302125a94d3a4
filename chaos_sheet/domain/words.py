"""Counting things in words, the same way in every game."""

from collections import Counter
from collections.abc import Iterable


def times(name: str, number: int) -> str:
    return name if number == 1 else f"{name} ×{number}"


def tally(names: Iterable[str]) -> str:
    return ", ".join(times(name, number) for name, number in Counter(names).items())


def count(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"
