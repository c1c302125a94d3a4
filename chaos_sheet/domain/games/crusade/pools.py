"""Pools of red and white dice. They are typed as O and o, and shown as two shapes."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from attrs import evolve, frozen

from chaos_sheet.engine.dice import Dice, DiceError, parse_dice
from chaos_sheet.engine.odds import chances

RED = "■"
WHITE = "◇"
_MOST_DRAWN = 6
_PART = re.compile(r"(?P<sign>[+-]?)(?:(?P<dice>[Oo]+)|(?P<pierce>\d?P)|(?P<plus>\d{1,3}(?!\d)))")
_AS_TYPED = str.maketrans({RED: "O", WHITE: "o", "−": "-", " ": "", "p": "P"})


@frozen
class Pool:
    red: int = 0
    white: int = 0
    plus: int = 0
    pierce: int = 0

    def __add__(self, other: "Pool") -> "Pool":
        return Pool(
            self.red + other.red,
            self.white + other.white,
            self.plus + other.plus,
            self.pierce + other.pierce,
        )

    def __bool__(self) -> bool:
        return self != Pool()

    def __str__(self) -> str:
        return self._written(RED, WHITE, _MOST_DRAWN)

    @property
    def typed(self) -> str:
        return self._written("O", "o", max(abs(self.red), abs(self.white)))

    @property
    def floored(self) -> "Pool":
        """A flaw can take away only the dice that there are."""
        return evolve(self, red=max(0, self.red), white=max(0, self.white))

    def _written(self, red: str, white: str, most: int) -> str:
        dice = (
            "-" * (count < 0) + (die * abs(count) if abs(count) <= most else f"{abs(count)}{die}")
            for count, die in ((self.red, red), (self.white, white))
        )
        gap = " " * (max(self.red, self.white) > most)
        plus = f"{self.plus:+d}" * bool(self.plus)
        pierce = {0: "", 1: "+P"}.get(self.pierce, f"{self.pierce:+d}P")
        return gap.join(dice).strip() + plus + pierce


@cache
def parse_pool(text: str) -> Pool:
    compact = text.translate(_AS_TYPED)
    pool = Pool()
    position = 0
    while position < len(compact):
        part = _PART.match(compact, position)
        # An unsigned number is more likely a count of dice, or a zero typed for an O.
        if part is None or not (part["dice"] or part["sign"]):
            raise DiceError(f'"{text}" is not a pool. Write O for red and o for white, as OOo+1.')
        sign = -1 if part["sign"] == "-" else 1
        dice = part["dice"] or ""
        position = part.end()
        pierce = int(part["pierce"][:-1] or 1) if part["pierce"] else 0
        counts = dice.count("O"), dice.count("o"), int(part["plus"] or 0), pierce
        pool += Pool(*(sign * count for count in counts))
    return pool


def is_pool(_instance: object, _attribute: object, text: str) -> None:
    parse_pool(text)


@frozen
class Faces:
    red: Sequence[int]
    white: Sequence[int]

    def dice(self, pool: Pool) -> Dice:
        """The red ones come first."""
        terms = (
            f"+{count}D{{{','.join(map(str, faces))}}}"
            for count, faces in ((pool.red, self.red), (pool.white, self.white))
            if count > 0
        )
        try:
            return evolve(parse_dice(f"{''.join(terms)}{pool.plus:+d}"), label=str(pool))
        except DiceError:
            raise DiceError(f"{pool} is more dice than can be rolled at once.") from None

    def chance(self, pool: Pool, at_least: int) -> Fraction:
        odds = chances(self.dice(pool)).items()
        return sum((chance for total, chance in odds if total >= at_least), Fraction())
