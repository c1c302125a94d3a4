from fractions import Fraction

import icepool
import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.table_trials import next_roll
from chaos_sheet.engine import editing
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.outcomes import final_results
from chaos_sheet.engine.span import parse_span
from chaos_sheet.engine.tables import Row, RuleError, Source, Table
from tests.helpers import with_pack


def row(name, span="1"):
    return Row(
        home="champions/t", id=name.lower(), name=name, source=Source.HOUSE, roll=parse_span(span)
    )


def table(dice, *spans):
    rows = [row(chr(65 + n), span) for n, span in enumerate(spans)]
    return Table(
        id="champions/t", name="T", source=Source.HOUSE, dice=parse_dice(dice), entries=rows
    )


def layout(table):
    return f"{table.dice}: " + " ".join(f"{each.name}={each.roll}" for each in table.entries)


@pytest.mark.parametrize(
    ("start", "change", "end"),
    [
        (
            table("D6", "1-3", "4-6"),
            lambda t: editing.rebalance(t, parse_dice("D100")),
            "D100: A=1-50 B=51-100",
        ),
        (
            table("D6", "1", "2-5", "6"),
            lambda t: editing.rebalance(t, parse_dice("2D6")),
            "2D6: A=2-4 B=5-9 C=10-12",
        ),
        (
            table("D6", "1-3", "4+"),
            lambda t: editing.rebalance(t, parse_dice("D66")),
            "D66: A=11-36 B=41+",
        ),
        (table("D10", "1-2", "2-3", "7-10"), editing.rebalance, "D10: A=1-3 B=4-5 C=6-10"),
        (table("D10", "1-9", "10"), editing.even_odds, "D10: A=1-5 B=6-10"),
        (
            table("D10", "1-4", "5-10"),
            lambda t: editing.insert(t, 1, row("N")),
            "D10: A=1-3 N=4 B=5-10",
        ),
        (
            table("D10", "1-4", "8-10"),
            lambda t: editing.insert(t, 2, row("N")),
            "D10: A=1-4 N=5-7 B=8-10",
        ),
        (table("D2", "1", "2"), lambda t: editing.insert(t, 2, row("N")), "D3: A=1 B=2 N=3"),
        (table("D12", "1-2", "3-8", "9-12"), lambda t: editing.delete(t, {1}), "D12: A=1-4 C=5-12"),
        (table("D3", "1", "2", "3"), lambda t: editing.delete(t, {0}), "D2: B=1 C=2"),
        (table("D10", "1-7", "8-10"), lambda t: editing.move(t, 1, 0), "D10: B=1-3 A=4-10"),
        (
            table("D10", "1-7", "8-10"),
            lambda t: editing.move_boundary(t, 0, 1, 99),
            "D10: A=1-9 B=10",
        ),
        (
            table("D6", "1-3", "4-6"),
            lambda t: editing.with_weights(t, t.entries, [5, 3]),
            "D8: A=1-5 B=6-8",
        ),
    ],
)
def test_each_edit_keeps_the_odds_as_nearly_as_it_can(start, change, end):
    assert layout(change(start)) == end


def test_weights_that_add_up_to_66_do_not_make_a_d66():
    weighted = editing.with_weights(start := table("D6", "1-3", "4-6"), start.entries, [65, 1])
    assert weighted.chance(weighted.entries[1]) == Fraction(1, 66)


def test_dice_too_small_for_the_rows_are_refused():
    with pytest.raises(RuleError, match="only 2 totals"):
        editing.rebalance(table("D6", "1", "2", "3-6"), parse_dice("D2"))


@given(
    shares=st.lists(st.integers(1, 40), min_size=2, max_size=9),
    dice=st.sampled_from(["D20", "2D6", "D66", "3D6-2"]),
    data=st.data(),
)
def test_no_edit_leaves_a_gap_an_overlap_or_a_row_out_of_reach(shares, dice, data):
    start = table("D6", *["1"] * len(shares))
    weighted = editing.with_weights(start, start.entries, shares)
    assert editing.weights(weighted) == shares
    moved, at = (
        editing.rebalance(weighted, parse_dice(dice)),
        data.draw(st.integers(0, len(shares) - 1)),
    )
    assert editing.rebalance(moved).entries == moved.entries
    for edited in (
        moved,
        editing.insert(moved, at, row("N")),
        editing.delete(moved, {at}),
        editing.move(moved, at, 0),
    ):
        assert (edited.gaps, edited.overlaps) == ([], [])
        assert all(map(edited.chance, edited.entries))


@pytest.mark.parametrize(
    ("start", "number", "typed", "end"),
    [
        (table("D10", "1-3", "4-6", "7-10"), 1, "2-8", "D10: A=1 B=2-8 C=9-10"),
        (table("D10", "1-3", "4-6", "7+"), 1, "5", "D10: A=1-4 B=5 C=6+"),
        (table("D10", "1-3", "4", "5-10"), 0, "1-6", "D10: A=1-6 B=7 C=8-10"),
        (table("D10", "1-5", "6", "7-10"), 2, "4-10", "D10: A=1-2 B=3 C=4-10"),
        (table("D66", "11-26", "31-66"), 0, "11-36", "D66: A=11-36 B=41-66"),
        (table("D10", "1-3", "8-10"), 0, "1-5", "D10: A=1-5 B=8-10"),
        (table("D10", "1-3", "7-10", "20"), 2, "4-6", "D10: A=1-3 B=7-10 C=4-6"),
        (table("D10", "7-10", "1-3", "4-6"), 0, "6-10", "D10: A=6-10 B=1-3 C=4-5"),
        (table("D6", "1-5", "6", "7+"), 0, "1-6", "D6: A=1-6 B=7 C=8+"),
    ],
)
def test_neighbours_meet_a_typed_range(start, number, typed, end):
    assert layout(editing.set_range(start, number, parse_span(typed))) == end


@pytest.mark.parametrize(
    ("number", "typed", "lost"), [(0, "1-9", "C"), (1, "4+", "C"), (1, "1-6", "A")]
)
def test_a_range_that_leaves_a_row_no_room_is_refused(number, typed, lost):
    with pytest.raises(RuleError, match=f"no room on D10 for {lost}"):
        editing.set_range(table("D10", "1-3", "4-6", "7-10"), number, parse_span(typed))


@given(shares=st.lists(st.integers(1, 40), min_size=2, max_size=9), data=st.data())
def test_any_weight_that_fits_is_exact_on_the_same_die(shares, data):
    start = table("D6", *["1"] * len(shares))
    start = editing.with_weights(start, start.entries, shares)
    number = data.draw(st.integers(0, len(shares) - 1))
    most = sum(shares) - len(shares) + 1
    weight = data.draw(st.integers(1, most))
    edited = editing.set_weights(start, {number: weight})
    assert (edited.dice, edited.gaps, edited.overlaps) == (start.dice, [], [])
    assert editing.weights(edited)[number] == weight
    assert all(editing.weights(edited))
    with pytest.raises(RuleError, match=f"weight of {most} at most"):
        editing.set_weights(start, {number: most + 1})


def test_several_new_rows_get_the_average_chance():
    added = [row("M"), row("N")]
    roomy = editing.insert_many(table("D20", "1-16", "17-20"), 1, added)
    assert layout(roomy) == "D20: A=1-8 M=9-13 N=14-18 B=19-20"
    assert layout(editing.insert_many(table("D2", "1", "2"), 2, added)) == "D4: A=1 B=2 M=3 N=4"


def test_ranges_that_were_meant_for_the_new_dice_are_kept():
    dice = parse_dice("D100")
    assert layout(editing.change_dice(table("D6", "1-5", "6-00"), dice)) == "D100: A=1-5 B=6-100"
    assert layout(editing.change_dice(table("D6", "1-3", "4+"), dice)) == "D100: A=1-50 B=51+"


def results(library, id, god="khorne"):
    return final_results(library, library.table(id), lambda row: next_roll(library, god, row))


def test_final_results_through_sub_tables_and_rerolls_agree_with_icepool(tmp_path):
    def text(dice, *rows):
        lines = [f'name = "T"\ndice = "{dice}"']
        for n, (span, name, target) in enumerate(rows):
            effects = f'{{ do = "roll", table = "champions/{target}" }}' if target else ""
            gives = "gift" if name else "nothing"
            lines.append(
                f'[[rows]]\nid = "r{n}"\nroll = "{span}"\nname = "{name}"\n'
                f'gives = "{gives}"\neffects = [{effects}]'
            )
        return "\n".join(lines)

    library = with_pack(
        tmp_path,
        {
            "champions/top": text(
                "2D6",
                ("2-5", "Axe", ""),
                ("6-8", "Face", "faces"),
                ("9-11", "", "faces"),
                ("12", "", "top"),
            ),
            "champions/faces": text("4D6kh3", ("3-11", "Goat", ""), ("12-18", "Dog", "")),
        },
    )
    faces = icepool.d6.highest(4, 3).map(lambda n: "Goat" if n <= 11 else "Dog")
    top = (2 @ icepool.d6).map(
        lambda n: (
            "Axe"
            if n <= 5
            else faces.map(lambda f: f"Face/{f}")
            if n <= 8
            else faces
            if n <= 11
            else icepool.Reroll
        )
    )
    expected = {tuple(name.split("/")): top.probability(name) for name in top}
    assert results(library, "champions/top") == expected


@pytest.mark.parametrize("god", ["khorne", "undivided"])
def test_the_shipped_rewards_add_up_to_certainty(library, god):
    found = results(library, table_ids.REWARDS, god)
    assert sum(found.values()) == 1
    assert found["Strength",] == (Fraction(6, 100) if god == "khorne" else Fraction(6, 84))


def test_a_table_for_modified_rolls_keeps_the_width_of_each_row(library):
    table = library.table("warbands/champion-advances")
    new = evolve(table.entries[1], id="new")
    for edited, ends in (
        (editing.insert(table, 1, new), ["2-3", "4", "16+"]),
        (editing.delete(table, [0]), ["2", "3", "13+"]),
        (editing.move(table, 0, 1), ["2", "3-4", "15+"]),
    ):
        assert [str(edited.entries[n].roll) for n in (0, 1, -1)] == ends
