from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chaos_sheet.engine.dice import DiceError, parse_dice
from chaos_sheet.engine.odds import chances
from chaos_sheet.engine.requests import RollDice
from chaos_sheet.engine.span import Span, SpanError, parse_span


@pytest.mark.parametrize(
    ("typed", "notation", "low", "high", "count"),
    [
        ("2d6 + 3", "2D6+3", 5, 15, 11),
        ("1D6−4", "D6-4", -3, 2, 6),
        ("D66", "D66", 11, 66, 36),
        ("d666", "D666", 111, 666, 216),
        ("d%", "D100", 1, 100, 100),
        ("D1000", "D1000", 1, 1000, 1000),
        ("4d6KH3", "4D6kh3", 3, 18, 16),
        ("D4x10", "D4×10", 10, 40, 4),
        ("2D{0,0,1,3}", "2D{0,0,1,3}", 0, 6, 6),
        ("D6-D4", "D6-D4", -3, 5, 9),
        ("7", "7", 7, 7, 1),
        ("100D100", "100D100", 100, 10_000, 9_901),
        ("D10000", "D10000", 1, 10_000, 10_000),
    ],
)
def test_notation(typed, notation, low, high, count):
    dice = parse_dice(typed)
    assert (str(dice), dice.low, dice.high, len(dice.totals)) == (notation, low, high, count)
    assert parse_dice(notation) == dice


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        *((bad, "is not dice") for bad in ("", "D", "2D6+", "six", "D6D6", "D{}", "2D6++1")),
        *((bad, "no dice") for bad in ("0D6", "D0", "2D6kh3", "2D6dl2")),
        ("101D6", "more than 100 dice"),
        ("60D6+41D4", "more than 100 dice"),
        ("21D6kh3", "more than 20 dice"),
        ("D10001", "10,000 totals"),
        ("D999999999", "10,000 totals"),
        ("11D1000", "10,000 totals"),
        ("2D66", "by itself"),
    ],
)
def test_bad_dice_say_why(typed, reason):
    with pytest.raises(DiceError, match=reason):
        parse_dice(typed)


@pytest.mark.parametrize(
    ("dice", "typed", "total"),
    [
        ("D100", "00", 100),
        ("D100", "07", 7),
        ("D100", "5 5", 55),
        ("D1000", "0 0 0", 1000),
        ("D1000", "000", 1000),
        ("D10", "0", 10),
        ("2D10+20", "0 3", 33),
        ("2D6", "3+4", 7),
        ("2D6+3", "7", 10),
        ("D3+2", "3", 5),
        ("D66", "35", 35),
        ("D66", "3 5", 35),
        ("D4x10", "3", 30),
        ("4D6dl1", "1, 6, 5, 4", 15),
    ],
)
def test_real_dice_are_read(dice, typed, total):
    assert parse_dice(dice).read_thrown(typed).total == total


@pytest.mark.parametrize(
    ("dice", "typed"),
    [
        *(("D6", typed) for typed in ("0", "7", "x", "", "3 4", "2.5", "-1")),
        *(("D66", "17"), ("2D6", "1"), ("2D6", "1 7"), ("D100", "0"), ("D100", "101")),
    ],
)
def test_impossible_dice_are_refused(dice, typed):
    with pytest.raises(DiceError, match="cannot show"):
        parse_dice(dice).read_thrown(typed)


@pytest.mark.parametrize(
    ("notation", "oracle"),
    [
        ("2D6+3", 2 @ icepool.d6 + 3),
        ("D66", icepool.d6 * 10 + icepool.d6),
        ("10D10", 10 @ icepool.d10),
        ("20D6kh3", icepool.d6.highest(20, 3)),
        ("5D8dh2", icepool.d8.lowest(5, 3)),
        ("D20-3D4kh2", icepool.d20 - icepool.d4.highest(3, 2)),
        ("4D{0,0,1,1,2,5}", 4 @ icepool.Die([0, 0, 1, 1, 2, 5])),
    ],
)
def test_odds_agree_with_icepool(notation, oracle):
    expected = {total: Fraction(ways, oracle.denominator()) for total, ways in oracle.items()}
    assert chances(parse_dice(notation)) == expected


@given(
    faces=st.lists(st.integers(-4, 9), min_size=1, max_size=4),
    count=st.integers(1, 4),
    data=st.data(),
)
def test_odds_agree_with_counting_every_throw(faces, count, data):
    kept, highest = data.draw(st.integers(1, count)), data.draw(st.booleans())
    dice = parse_dice(f"{count}D{{{','.join(map(str, faces))}}}k{'h' if highest else 'l'}{kept}")
    throws = product(faces, repeat=count)
    ways = Counter(sum(sorted(throw, reverse=highest)[:kept]) for throw in throws)
    assert chances(dice) == {total: Fraction(n, ways.total()) for total, n in ways.items()}
    roll = dice.roll(Random(count))
    assert dice.read_thrown(" ".join(map(str, roll.faces))) == roll


@pytest.mark.parametrize(
    ("typed", "low", "high"),
    [
        ("01–40", 1, 40),
        ("91-00", 91, 100),
        ("00", 100, 100),
        ("986-000", 986, 1000),
        ("9-0", 9, 10),
        ("12+", 12, None),
        ("2 or less", None, 2),
        ("-3-0", -3, 0),
    ],
)
def test_ranges(typed, low, high):
    assert parse_span(typed) == Span(low, high) == parse_span(str(Span(low, high)))


@pytest.mark.parametrize("typed", ["", "a-b", "9-3", "1-2-3"])
def test_bad_ranges(typed):
    with pytest.raises(SpanError):
        parse_span(typed)


def test_a_typed_0_is_nothing_on_dice_that_can_show_it():
    assert parse_dice("5D{0,0,0,0,1,2}").read_thrown("0").total == 0


def test_a_sum_is_refused_where_each_die_matters():
    request = RollDice("Growth", parse_dice("3D6"), "growth", apart=True)
    assert request.read("6 5 3").faces == (6, 5, 3)
    with pytest.raises(DiceError, match="Each die"):
        request.read("14")
