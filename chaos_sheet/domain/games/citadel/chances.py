"""The exact chance of winning a combat or passing a test."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import prod

from chaos_sheet.domain.games.citadel import effects as fx
from chaos_sheet.domain.games.citadel.entries import Ware
from chaos_sheet.domain.games.citadel.sides import Side, blasted, raised, sides
from chaos_sheet.domain.games.citadel.visit import Visit
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Entry

_FACES = range(1, 7)
_PAIRS = list(product(_FACES, _FACES))
Blows = tuple[tuple[int, float], ...]
"""The chance, in one round, of dealing each number of Wounds but none."""


def needed(visit: Visit, trial: fx.Trial) -> int:
    """The highest die that passes."""
    return visit.rating(trial.stat) - 1 + visit.hero.is_of(trial.easier_for)


def of_passing(visit: Visit, trial: fx.Trial) -> float:
    return sum(face <= needed(visit, trial) for face in _FACES) / len(_FACES)


def of_winning(visit: Visit) -> float:
    """If he casts no more Spells."""
    bout = visit.bout
    (hero, monster) = sides(visit)
    assert bout is not None
    if bout.blast_due and hero.left:
        after = _blasts(visit.with_bout(blast_due=False), bout.monster)
        return sum(chance * of_winning(each) for chance, each in after)
    return _race(hero.left, monster.left, _blows(hero, monster), _blows(monster, hero))


def of_winning_with(visit: Visit, spell: Ware, library: Library) -> float:
    assert visit.bout is not None
    after = [(1.0, raised(visit.with_bout(cast=(*visit.bout.cast, spell)), spell))]
    for mutation in fx.effects_of(spell, fx.Mutate):
        table = library.table(mutation.table)
        rows = [(float(table.chance(row)), row) for row in table.entries]
        after = [(p * q, raised(each, row)) for p, each in after for q, row in rows]
    return sum(p * q * of_winning(v) for p, each in after for q, v in _blasts(each, spell))


def _blasts(visit: Visit, rule: Entry) -> list[tuple[float, Visit]]:
    if found := fx.effects_of(rule, fx.Blast):
        return [(1 / len(_FACES), blasted(visit, found[0].amount(face))) for face in _FACES]
    return [(1, visit)]


def _blows(striker: Side, struck: Side) -> Blows:
    wins = sum(own + striker.skill > its + struck.skill for own, its in _PAIRS) / len(_PAIRS)
    lands = prod(sum(sum(pair) < on for pair in _PAIRS) / len(_PAIRS) for on in struck.saves)
    chances = [wins * lands]
    for extra in (sum(face >= on for face in _FACES) / len(_FACES) for on in striker.extras):
        chances = [
            a * (1 - extra) + b * extra for a, b in zip([*chances, 0], [0, *chances], strict=True)
        ]
    return tuple(enumerate(chances, start=1))


@lru_cache(maxsize=1024)
def _race(hero: int, monster: int, dealt: Blows, taken: Blows) -> float:
    """A round in which nothing lands changes nothing, so it is left out."""
    anything = sum(chance for _, chance in (*dealt, *taken))
    wins: list[Sequence[float]] = [[0.0] * (monster + 1)]
    for left in range(1, hero + 1):
        row = [1.0]
        for its in range(1, monster + 1):
            forward = sum(chance * row[max(0, its - wounds)] for wounds, chance in dealt)
            back = sum(chance * wins[max(0, left - wounds)][its] for wounds, chance in taken)
            row.append((forward + back) / anything)
        wins.append(row)
    return wins[hero][monster]
