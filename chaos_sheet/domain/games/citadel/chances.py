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
"""The chance, in one round, of dealing each number of Wounds from 1 up, as (Wounds, chance)."""


def needed(visit: Visit, trial: fx.Trial) -> int:
    """Returns the highest roll that passes a test."""
    rating = visit.rating(trial.stat)
    if visit.hero.is_of(trial.easier_for):
        return rating
    return rating - 1


def of_passing(visit: Visit, trial: fx.Trial) -> float:
    """Returns the chance that the hero passes a test."""
    return sum(face <= needed(visit, trial) for face in _FACES) / len(_FACES)


def of_winning(visit: Visit) -> float:
    """Returns the chance that the hero wins the combat if he casts no more Spells."""
    bout = visit.bout
    hero, monster = sides(visit)
    assert bout is not None
    if bout.blast_due and hero.left:
        outcomes = _blast_outcomes(visit.with_bout(blast_due=False), bout.monster)
        return sum(chance * of_winning(outcome) for chance, outcome in outcomes)
    return _chance_to_outlast(hero.left, monster.left, _blows(hero, monster), _blows(monster, hero))


def of_winning_with(visit: Visit, spell: Ware, library: Library) -> float:
    """Returns the chance that the hero wins the combat if he casts this Spell and no more."""
    assert visit.bout is not None
    after_casting = raised(visit.with_bout(cast=(*visit.bout.cast, spell)), spell)
    outcomes = [(1.0, after_casting)]
    for mutation in fx.effects_of(spell, fx.Mutate):
        table = library.table(mutation.table)
        mutated = []
        for chance, outcome in outcomes:
            for row in table.entries:
                mutated.append((chance * float(table.chance(row)), raised(outcome, row)))
        outcomes = mutated
    winning_chances = []
    for chance, outcome in outcomes:
        for blast_chance, after_blast in _blast_outcomes(outcome, spell):
            winning_chances.append(chance * blast_chance * of_winning(after_blast))
    return sum(winning_chances)


def _blast_outcomes(visit: Visit, rule: Entry) -> list[tuple[float, Visit]]:
    """Returns each state that a rule's blast can leave, if it has one, after its chance."""
    if blasts := fx.effects_of(rule, fx.Blast):
        return [(1 / len(_FACES), blasted(visit, blasts[0].amount(face))) for face in _FACES]
    return [(1, visit)]


def _blows(striker: Side, struck: Side) -> Blows:
    """Returns the chances of the Wounds that one side deals the other in a round."""
    winning_pairs = sum(
        striker_die + striker.skill > struck_die + struck.skill
        for striker_die, struck_die in _PAIRS
    )
    wins_round = winning_pairs / len(_PAIRS)
    all_saves_fail = prod(_chance_save_fails(target) for target in struck.saves)
    # chances[n] is the chance of dealing n + 1 Wounds.
    chances = [wins_round * all_saves_fail]
    for target in striker.extras:
        extra_chance = sum(face >= target for face in _FACES) / len(_FACES)
        if_it_misses = [*chances, 0]
        if_it_lands = [0, *chances]
        chances = [
            missed * (1 - extra_chance) + landed * extra_chance
            for missed, landed in zip(if_it_misses, if_it_lands, strict=True)
        ]
    return tuple(enumerate(chances, start=1))


def _chance_save_fails(target: int) -> float:
    return sum(sum(pair) < target for pair in _PAIRS) / len(_PAIRS)


@lru_cache(maxsize=1024)
def _chance_to_outlast(hero_left: int, monster_left: int, dealt: Blows, taken: Blows) -> float:
    """Returns the chance that the monster falls first, given the Wounds that each can take.

    A round in which nothing lands changes nothing, so it is left out.
    """
    anything_lands = sum(chance for _, chance in (*dealt, *taken))
    # wins[hero][monster] is the chance of winning when each can take that many more Wounds.
    wins: list[Sequence[float]] = [[0.0] * (monster_left + 1)]
    for hero in range(1, hero_left + 1):
        row = [1.0]
        for monster in range(1, monster_left + 1):
            after_dealing = sum(chance * row[max(0, monster - wounds)] for wounds, chance in dealt)
            after_taking = sum(
                chance * wins[max(0, hero - wounds)][monster] for wounds, chance in taken
            )
            row.append((after_dealing + after_taking) / anything_lands)
        wins.append(row)
    return wins[hero_left][monster_left]
