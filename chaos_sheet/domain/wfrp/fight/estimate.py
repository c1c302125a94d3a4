"""An estimate of how a fight would go, from playing it unattended many times."""

from collections.abc import Sequence
from math import sqrt
from random import Random

from attrs import frozen

from chaos_sheet.domain.wfrp.fight.context import Context
from chaos_sheet.domain.wfrp.fight.dice import FightDice
from chaos_sheet.domain.wfrp.fight.fighter import Fighter
from chaos_sheet.domain.wfrp.fight.model import Model
from chaos_sheet.domain.wfrp.fight.unattended import Plans, UnattendedFight

_Z = 1.96
"""Margins hold 19 times in 20."""


@frozen
class Total:
    """The sum of a figure over some fights, and of its squares."""

    sum: int = 0
    squares: int = 0

    def __add__(self, other: "Total") -> "Total":
        return Total(self.sum + other.sum, self.squares + other.squares)

    def mean(self, runs: int) -> float:
        return self.sum / runs

    def margin(self, runs: int) -> float:
        variance = max(0.0, self.squares / runs - self.mean(runs) ** 2)
        return _Z * sqrt(variance / runs)


@frozen
class Estimate:
    """The results of some fights, for the first side. Two for the same sides can be added."""

    runs: int = 0
    wins: int = 0
    losses: int = 0
    fallen: Total = Total()
    rounds: Total = Total()

    def __add__(self, other: "Estimate") -> "Estimate":
        return Estimate(
            self.runs + other.runs,
            self.wins + other.wins,
            self.losses + other.losses,
            self.fallen + other.fallen,
            self.rounds + other.rounds,
        )

    @property
    def draws(self) -> int:
        return self.runs - self.wins - self.losses

    @property
    def chance(self) -> float:
        return self.wins / self.runs

    @property
    def margin(self) -> float:
        """The margin of `chance`. By Agresti and Coull's method, it is never 0."""
        runs = self.runs + _Z**2
        chance = (self.wins + _Z**2 / 2) / runs
        return _Z * sqrt(chance * (1 - chance) / runs)


def estimate(side: Sequence[Fighter], against: Sequence[Fighter], runs: int, seed: int) -> Estimate:
    """Plays a fight so many times. A fighter is listed once for each of his models."""
    context = Context(FightDice(Random(seed)))
    plans: Plans = {}
    fighters = [(fighter, 0) for fighter in side] + [(fighter, 1) for fighter in against]
    total = Estimate()
    for _ in range(runs):
        models = [
            Model.fresh(fighter, number, side_number)
            for number, (fighter, side_number) in enumerate(fighters)
        ]
        result = UnattendedFight(models, context, plans).play()
        fallen = sum(model.is_down for model in models[: len(side)])
        total += Estimate(
            runs=1,
            wins=int(result.winner == 0),
            losses=int(result.winner == 1),
            fallen=Total(fallen, fallen**2),
            rounds=Total(result.rounds, result.rounds**2),
        )
    return total
