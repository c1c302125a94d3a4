from random import Random

import pytest

from chaos_sheet.engine.answerers import Seeded
from chaos_sheet.engine.dice import D6, Roll, parse_dice
from chaos_sheet.engine.interactive_run import InteractiveRun
from chaos_sheet.engine.procedure import SubProcedure, roll_dice, run_to_end
from chaos_sheet.engine.requests import Choose, ChooseSome, Draw, Option, RollDice, RollTable, Seed
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import Row, RuleError, Source, Table


def die():
    return roll_dice(D6, "A die", "die", [])


def rule():
    first = yield from die()
    if first == 6:
        raise RuleError("No sixes.")
    seed = yield Seed("A name")
    beast = yield SubProcedure("A beast", die())
    return first, seed, beast, (yield from die())


def test_seeds_and_asides_are_answered_out_of_sight():
    interactive_run = InteractiveRun(rule, Random(1))
    interactive_run.answer(Roll(2))
    assert [past.by_hand for past in interactive_run.answered] == [True, False, False]


def test_an_aside_can_be_watched():
    interactive_run = InteractiveRun(rule, Random(1))
    interactive_run.watch_sub_procedures = True
    interactive_run.answer(Roll(2))
    assert interactive_run.run.sub_procedures == ["A beast"]


def test_back_replays_all_but_the_last_answer_exactly():
    interactive_run = InteractiveRun(rule, Random(1))
    interactive_run.answer(Roll(2))
    interactive_run.answer(Roll(3))
    before = interactive_run.run.result
    interactive_run.back()
    interactive_run.answer(Roll(5))
    assert interactive_run.run.result == (*before[:3], 5)


def test_back_after_playing_out_returns_to_where_that_began():
    interactive_run = InteractiveRun(rule, Random(1))
    interactive_run.answer(Roll(2), play_out=True)
    assert interactive_run.pending is None
    interactive_run.back()
    assert interactive_run.answered == []


def test_an_answer_that_the_tables_fail_on_is_taken_back():
    interactive_run = InteractiveRun(rule, Random(1))
    with pytest.raises(RuleError):
        interactive_run.answer(Roll(6))
    interactive_run.answer(Roll(1), play_out=True)
    assert interactive_run.run.result[0] == 1


def one_row(span):
    row = Row(home="t", id="only", name="Only", source=Source.MINE, roll=span)
    return RollTable("T", Table(id="t", name="T", source=Source.MINE, dice=D6, entries=[row]))


ONLY = [Option("a", "A")]


@pytest.mark.parametrize(
    ("asked", "is_passed_over"),
    [
        (RollDice("One face", parse_dice("2D1"), "die"), True),
        (Choose("One", ONLY, "choice"), True),
        (Draw("One", ONLY, "draw"), True),
        (ChooseSome("All", ONLY, 1, "some"), True),
        (one_row(Span(1, 6)), True),
        (one_row(Span(2, 6)), False),
        (Choose("Against the rules", [Option("a", "A", breaks="No.")], "choice"), False),
    ],
)
def test_a_request_with_one_outcome_is_passed_over_both_ways(asked, is_passed_over):
    def around():
        yield from die()
        yield asked
        yield from die()

    interactive_run = InteractiveRun(around, Random(1))
    interactive_run.answer(Roll(2))
    assert (interactive_run.pending is not asked) == is_passed_over
    interactive_run.back()
    assert interactive_run.answered == []


def test_a_procedure_that_never_ends_is_stopped():
    def endless():
        while True:
            yield from die()

    with pytest.raises(RuleError, match="50,000"):
        run_to_end(endless(), Seeded(Random(1)))
