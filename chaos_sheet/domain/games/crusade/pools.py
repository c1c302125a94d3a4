"""Pools of red and white dice. They are typed as O and o, and shown as two shapes."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from attrs import evolve, frozen

from chaos_sheet.domain.sheets.blocks import RED_DIE, WHITE_DIE
from chaos_sheet.engine.dice import Dice, DiceError, parse_dice
from chaos_sheet.engine.odds import chances

_MOST_DRAWN = 6
_PART = re.compile(r"(?P<sign>[+-]?)(?:(?P<dice>[Oo]+)|(?P<pierce>\d?P)|(?P<plus>\d{1,3}(?!\d)))")
_AS_TYPED = str.maketrans({RED_DIE: "O", WHITE_DIE: "o", "−": "-", " ": "", "p": "P"})


@frozen
class Pool:
    """A number of red and white dice, with a flat bonus and a piercing value (+P)."""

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
        return self._written(RED_DIE, WHITE_DIE, _MOST_DRAWN)

    @property
    def typed(self) -> str:
        """The pool as it is typed, such as "OOo+1"."""
        return self._written("O", "o", max(abs(self.red), abs(self.white)))

    @property
    def floored(self) -> "Pool":
        """The pool with no negative count of dice: a flaw takes away only those that there are."""
        return evolve(self, red=max(0, self.red), white=max(0, self.white))

    def _written(self, red_symbol: str, white_symbol: str, most_drawn: int) -> str:
        """Returns the pool as text. More than `most_drawn` dice of a colour become a number."""
        red = _written_dice(self.red, red_symbol, most_drawn)
        white = _written_dice(self.white, white_symbol, most_drawn)
        gap = " " if max(self.red, self.white) > most_drawn else ""
        text = f"{red}{gap}{white}".strip()
        if self.plus:
            text += f"{self.plus:+d}"
        if self.pierce == 1:
            text += "+P"
        elif self.pierce:
            text += f"{self.pierce:+d}P"
        return text


def _written_dice(count: int, symbol: str, most_drawn: int) -> str:
    sign = "-" if count < 0 else ""
    if abs(count) > most_drawn:
        return f"{sign}{abs(count)}{symbol}"
    return sign + symbol * abs(count)


@cache
def parse_pool(text: str) -> Pool:
    """Returns the pool that text such as "OOo+1" describes. Raises DiceError if it is none."""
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
        pierce = 0
        if part["pierce"]:
            pierce = int(part["pierce"].removesuffix("P") or 1)
        pool += Pool(
            red=sign * dice.count("O"),
            white=sign * dice.count("o"),
            plus=sign * int(part["plus"] or 0),
            pierce=sign * pierce,
        )
    return pool


def is_pool(_instance: object, _attribute: object, text: str) -> None:
    """Checks, as an attrs validator, that a field's text is a pool."""
    parse_pool(text)


@frozen
class Faces:
    """The numbers on the faces of the red die and of the white die."""

    red: Sequence[int]
    white: Sequence[int]

    def dice(self, pool: Pool) -> Dice:
        """Returns a pool as dice that the engine can roll, with the red ones first."""
        expression = ""
        for count, faces in ((pool.red, self.red), (pool.white, self.white)):
            if count > 0:
                face_list = ",".join(map(str, faces))
                expression += f"+{count}D{{{face_list}}}"
        expression += f"{pool.plus:+d}"
        try:
            return evolve(parse_dice(expression), label=str(pool))
        except DiceError:
            raise DiceError(f"{pool} is more dice than can be rolled at once.") from None

    def chance(self, pool: Pool, at_least: int) -> Fraction:
        odds = chances(self.dice(pool)).items()
        return sum((chance for total, chance in odds if total >= at_least), Fraction())
