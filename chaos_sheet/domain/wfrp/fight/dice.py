"""The dice of a fight.

A threat estimate rolls millions, so a fight's rules call these directly and yield no requests.
"""

from collections import deque
from collections.abc import Iterable
from random import Random

from chaos_sheet.engine.dice import Dice, DiceError


class FightDice:
    """Dice that are all rolled by chance."""

    def __init__(self, random: Random) -> None:
        self.random = random

    def die(self, sides: int, purpose: str) -> int:
        """Returns the roll of one die. `purpose` completes the words "the roll for"."""
        return int(self.random.random() * sides) + 1

    def total(self, dice: Dice, purpose: str) -> int:
        return dice.roll(self.random).total if dice.pools else dice.constant


class TypedDice(FightDice):
    """The dice that the GM threw, in the order that the rules need them. The rest are rolled."""

    def __init__(self, random: Random, thrown: Iterable[int]) -> None:
        super().__init__(random)
        self.unused = deque(thrown)
        self.used: list[str] = []
        """Each thrown die that was needed, with what for."""
        self.first_rolled = ""
        """The first die that was needed after those ran out, with what for."""

    def die(self, sides: int, purpose: str) -> int:
        if not self.unused:
            self.first_rolled = self.first_rolled or f"D{sides} for {purpose}"
            return super().die(sides, purpose)
        value = self._take(purpose)
        # A D100 shows 00 for 100, and a D10 shows 0 for 10.
        if value == 0 and sides in (10, 100):
            return sides
        if not 1 <= value <= sides:
            raise DiceError(f"The roll for {purpose} is a D{sides}, which cannot show {value}.")
        return value

    def total(self, dice: Dice, purpose: str) -> int:
        if not dice.pools:
            return dice.constant
        if not self.unused:
            self.first_rolled = self.first_rolled or f"{dice} for {purpose}"
            return super().total(dice, purpose)
        value = self._take(purpose)
        if value not in dice.totals:
            raise DiceError(f"The roll for {purpose} is {dice}, which cannot show {value}.")
        return value

    def _take(self, purpose: str) -> int:
        value = self.unused.popleft()
        self.used.append(f"{value} for {purpose}")
        return value
