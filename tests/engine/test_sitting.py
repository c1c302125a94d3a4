from random import Random

import pytest

from chaos_sheet.engine.answerers import Seeded
from chaos_sheet.engine.dice import D6, Roll
from chaos_sheet.engine.procedure import Aside, play, roll_dice
from chaos_sheet.engine.requests import Seed
from chaos_sheet.engine.sitting import Sitting
from chaos_sheet.engine.tables import RuleError


def die():
    return roll_dice(D6, "A die", "die", [])


def rule():
    first = yield from die()
    if first == 6:
        raise RuleError("No sixes.")
    seed = yield Seed("A name")
    beast = yield Aside("A beast", die())
    return first, seed, beast, (yield from die())


def test_seeds_and_asides_are_answered_out_of_sight():
    sitting = Sitting(rule, Random(1))
    sitting.answer(Roll(2))
    assert [past.by_hand for past in sitting.exchanges] == [True, False, False]


def test_an_aside_can_be_watched():
    sitting = Sitting(rule, Random(1))
    sitting.watch_asides = True
    sitting.answer(Roll(2))
    assert sitting.run.asides == ["A beast"]


def test_back_replays_all_but_the_last_answer_exactly():
    sitting = Sitting(rule, Random(1))
    sitting.answer(Roll(2))
    sitting.answer(Roll(3))
    before = sitting.run.result
    sitting.back()
    sitting.answer(Roll(5))
    assert sitting.run.result == (*before[:3], 5)


def test_back_after_playing_out_returns_to_where_that_began():
    sitting = Sitting(rule, Random(1))
    sitting.answer(Roll(2), play_out=True)
    assert sitting.pending is None
    sitting.back()
    assert sitting.exchanges == []


def test_an_answer_that_the_tables_fail_on_is_taken_back():
    sitting = Sitting(rule, Random(1))
    with pytest.raises(RuleError):
        sitting.answer(Roll(6))
    sitting.answer(Roll(1), play_out=True)
    assert sitting.run.result[0] == 1


def test_a_procedure_that_never_ends_is_stopped():
    def endless():
        while True:
            yield from die()

    with pytest.raises(RuleError, match="50,000"):
        play(endless(), Seeded(Random(1)))
