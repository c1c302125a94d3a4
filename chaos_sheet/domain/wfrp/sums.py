"""Characteristics as figures for a sheet, each with an explanation of how it adds up."""

from functools import lru_cache
from math import floor

from chaos_sheet.domain.sheets.blocks import Figure
from chaos_sheet.domain.wfrp.operations import ChangeMode
from chaos_sheet.domain.wfrp.profile import FULL_NAMES, Stat, format_number, format_signed
from chaos_sheet.domain.wfrp.state import CharacterState, Term

LABELS = tuple(stat.value for stat in Stat)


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
