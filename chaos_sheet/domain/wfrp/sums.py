"""Figures for a sheet, each with an explanation of how it adds up."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import floor

from attrs import frozen

from chaos_sheet.domain.sheets.blocks import Figure
from chaos_sheet.domain.wfrp.careers import best_advance, with_advances
from chaos_sheet.domain.wfrp.character import Character
from chaos_sheet.domain.wfrp.operations import ChangeMode
from chaos_sheet.domain.wfrp.profile import FULL_NAMES, Stat, format_number, format_signed
from chaos_sheet.domain.wfrp.state import CharacterState, Holding, Term

LABELS = tuple(stat.value for stat in Stat)


@frozen
class Sum:
    """A total that keeps its named terms, so that a sheet can explain it."""

    terms: tuple[tuple[str, int], ...]

    @classmethod
    def by_source(cls, state: CharacterState, points: Iterable[tuple[Holding, int]]) -> "Sum":
        """Returns a sum with one term for each name among the outermost holdings."""
        totals: Counter[str] = Counter()
        for holding, value in points:
            totals[state.root(holding).name] += value
        return cls(tuple(totals.items()))

    @property
    def total(self) -> int:
        return sum(value for _, value in self.terms)

    @property
    def why(self) -> str:
        """Returns one line for each term. All but the first are signed."""
        lines = []
        for index, (name, value) in enumerate(self.terms):
            if index == 0:
                lines.append(f"{name}: {value}")
            else:
                lines.append(f"{name}: {value:+d}")
        return "\n".join(lines)


@lru_cache(maxsize=256)
def profile_figures(state: CharacterState) -> tuple[Figure, ...]:
    """Returns a figure for each characteristic. The state must not change afterwards.

    The result is cached, because a follower's are needed on his leader's sheet and on his own.
    """
    return tuple(figure(state, stat) for stat in Stat)


def figure(state: CharacterState, stat: Stat) -> Figure:
    """Returns a characteristic's value, with a line for everything that has changed it."""
    exact = state.exact(stat)
    value = floor(exact)
    lines = [f"{FULL_NAMES[stat]} {value}", f"Starting profile: {state.start[stat]}"]
    lines += [_line(term) for term in state.terms if term.change.stat is stat]
    for holding, bonus in state.bonuses(stat):
        lines.append(f"{state.root(holding).name}: {format_signed(bonus.amount)} while held")
    if lock := state.locks.get(stat):
        lines.append(f"Fixed by {lock.because}")
    if state.capped and state.uncapped(stat) > exact:
        lines.append(f"Capped at {value} by a house rule")
    elif exact != value:
        lines.append(f"{format_number(exact)} rounds down; the fraction is kept")
    return Figure(str(value), "\n".join(lines), changed=value != state.start[stat])


def starting_figure(character: Character, stat: Stat) -> Figure:
    """Returns a characteristic of the starting profile, with its sum: race, then careers."""
    value = character.profile[stat]
    lines = [f"Starting {FULL_NAMES[stat]} {value}"]
    if character.before_advances is not None:
        rolled = character.before_advances[stat]
        advanced = with_advances({stat: rolled}, character.careers)[stat]
        lines.append(f"{character.creature.name}: {rolled}")
        if advanced != rolled:
            _, career = best_advance(character.careers, stat)
            lines.append(f"{career}: {advanced - rolled:+d}, the best advance of any career")
        if value != advanced:
            lines.append(f"By hand: {value - advanced:+d}")
    return Figure(str(value), "\n".join(lines))


def _line(term: Term) -> str:
    change = term.change
    operand = format_number(change.value)
    words = {
        ChangeMode.ADD: format_signed(change.value),
        ChangeMode.MULTIPLY: f"×{change.value}",
        ChangeMode.SET: f"set to {operand}",
        ChangeMode.MEAN: f"averaged with {operand}",
        ChangeMode.FLOOR: f"at least {operand}",
    }[change.how]
    if term.locked_by:
        return f"{change.because}: {words}, ignored because of {term.locked_by}"
    return f"{change.because}: {words}, making {format_number(term.after)}"
