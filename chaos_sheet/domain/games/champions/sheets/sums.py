"""Each characteristic, with the sum behind it."""

from functools import lru_cache
from math import floor

from chaos_sheet.domain.games.champions.profile import FULL_NAMES, Stat, write_number, write_signed
from chaos_sheet.domain.games.champions.state import ChampionState, Term
from chaos_sheet.domain.games.champions.steps import How
from chaos_sheet.domain.sheets.blocks import Figure

LABELS = tuple(stat.value for stat in Stat)


@lru_cache(maxsize=256)
def profile_figures(standing: ChampionState) -> tuple[Figure, ...]:
    """Of a finished standing. A follower's are wanted for his leader's sheet and for his own."""
    return tuple(figure(standing, stat) for stat in Stat)


def figure(standing: ChampionState, stat: Stat) -> Figure:
    exact = standing.exact(stat)
    value = floor(exact)
    lines = [f"{FULL_NAMES[stat]} {value}", f"Starting profile: {standing.start[stat]}"]
    lines += [_line(term) for term in standing.terms if term.change.stat is stat]
    for holding, bonus in standing.bonuses(stat):
        lines.append(f"{standing.root(holding).name}: {write_signed(bonus.amount)} while held")
    if lock := standing.locks.get(stat):
        lines.append(f"Fixed by {lock.because}")
    if standing.capped and standing.uncapped(stat) > exact:
        lines.append(f"Capped at {value} by a house rule")
    elif exact != value:
        lines.append(f"{write_number(exact)} rounds down; the fraction is kept")
    return Figure(str(value), "\n".join(lines), changed=value != standing.start[stat])


def _line(term: Term) -> str:
    change = term.change
    operand = write_number(change.value)
    words = {
        How.ADD: write_signed(change.value),
        How.MULTIPLY: f"×{change.value}",
        How.SET: f"set to {operand}",
        How.MEAN: f"averaged with {operand}",
        How.FLOOR: f"at least {operand}",
    }[change.how]
    if term.locked_by:
        return f"{change.because}: {words}, ignored because of {term.locked_by}"
    return f"{change.because}: {words}, making {write_number(term.after)}"
