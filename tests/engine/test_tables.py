from fractions import Fraction

import pytest

from chaos_sheet.domain.games.champions.commands.career import NewChampion
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.engine import check
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import RuleError
from tests.helpers import ChampionDriver, one_row_table, with_pack


def problems(library):
    return list(map(str, check.problems(library)))


def table(dice, *spans):
    rows = (f'[[rows]]\nid = "r{n}"\nname = "R{n}"\nroll = "{s}"\n' for n, s in enumerate(spans))
    return f'name = "T"\ndice = "{dice}"\n' + "".join(rows)


def test_gaps_and_overlaps_are_found_and_never_rolled_through(tmp_path):
    library = with_pack(tmp_path, {"champions/t": table("D100", "1-49", "50", "50", "53-100")})
    broken = library.table("champions/t")
    assert (broken.gaps, broken.overlaps) == ([Span(51, 52)], [Span(50, 50)])
    assert problems(library) == [
        f"{broken.file}: gap: no row covers 51-52.",
        f"{broken.file}: overlap: more than one row covers 50.",
    ]
    assert broken.row_at(49).name == "R0"
    with pytest.raises(RuleError, match="50 falls on both R1 and R2"):
        broken.row_at(50)
    with pytest.raises(RuleError, match="51 falls on no row"):
        broken.row_at(51)


def test_chances_follow_the_dice(tmp_path):
    library = with_pack(tmp_path, {"champions/t": table("2D6", "6 or less", "7", "8+")})
    curve = library.table("champions/t")
    assert list(map(curve.chance, curve.entries)) == [Fraction(n, 36) for n in (15, 6, 15)]


def test_totals_that_the_dice_skip_are_no_gap(tmp_path):
    assert problems(with_pack(tmp_path, {"champions/t": table("D66", "11-36", "41-66")})) == []


def test_rows_for_modified_rolls_are_no_problem(tmp_path):
    modified = table("D6", "0 or less", "1-6", "7", "8+")
    assert problems(with_pack(tmp_path, {"champions/t": modified})) == []


def test_a_row_out_of_reach_is_a_problem(tmp_path):
    [problem] = problems(with_pack(tmp_path, {"champions/t": table("D6", "1-6", "7")}))
    assert problem.endswith('"r1": D6 cannot roll 7.')


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ('{ do = "roll", table = "champions/nope" }', 'no table "champions/nope"'),
        ('{ do = "roll", table = "champions/gods" }', "is a catalogue"),
        ('{ do = "grant", rule = "champions/traits/nope" }', 'no "nope" in champions/traits'),
        ('{ do = "crossbreed", creature = "champions/traits/frenzy" }', "is not a creature"),
        ('{ do = "fear", points = 1, when = { patron = ["malal"] } }', 'no "malal"'),
        ('{ do = "roll", table = "champions/t" }', "loop"),
        ('{ do = "grant", rule = "champions/t/only" }', "loop"),
    ],
)
def test_dead_references_and_loops_name_the_file_and_row(tmp_path, effect, words):
    [problem] = problems(with_pack(tmp_path, {"champions/t": one_row_table(effect)}))
    assert problem.startswith(f'{tmp_path / "champions" / "t.toml"}: "only"')
    assert words in problem


def test_a_pack_replaces_whole_tables_and_single_entries(tmp_path):
    gods = 'name = "Mine"\n[[entries]]\nid = "malal"\nname = "Malal"\ncolour = "#222222"\n'
    library = with_pack(tmp_path, {"champions/rewards": one_row_table(), "champions/gods": gods})
    assert [row.name for row in library.table("champions/rewards").entries] == ["Iron Hide"]
    assert [god.id for god in library.entries("champions/gods", God)][-2:] == ["undivided", "malal"]


def test_an_unreadable_file_stops_only_what_needs_it(tmp_path):
    driver = ChampionDriver(with_pack(tmp_path, {"champions/gifts-nurgle": "name = "}))
    driver.create("nurgle").reward(64)
    assert driver["S"] == 7
    with pytest.raises(RuleError, match=r"gifts-nurgle\.toml: line 1"):
        driver.reward(70)


@pytest.mark.parametrize(
    ("effects", "message"),
    [
        ('{ do = "roll", table = "champions/rewards" }', "sub-tables deep"),
        ('{ do = "procedure", name = "chaos-reward" }', "sub-tables deep"),
        ('{ do = "roll", table = "champions/spell-schools", times = 999999999 }', "in one step"),
        ('{ do = "procedure", name = "gift-of-the-gods" }', "200 rolls gave no row"),
    ],
)
def test_no_table_can_roll_for_ever(tmp_path, effects, message):
    library = with_pack(tmp_path, {"champions/rewards": one_row_table(effects, gives="nothing")})
    with pytest.raises(RuleError, match=message):
        ChampionDriver(library).create("undivided")


def test_grants_that_multiply_without_rolling_are_bounded_too(tmp_path):
    def entry(n):
        grant = f'{{ do = "grant", rule = "champions/fork/e{n + 1}" }}'
        effects = ", ".join([grant] * 3 if n < 25 else [])
        return f'[[entries]]\nid = "e{n}"\nname = "E"\neffects = [{effects}]\n'

    fork = 'name = "Fork"\n' + "".join(map(entry, range(26)))
    start = one_row_table('{ do = "grant", rule = "champions/fork/e0" }')
    library = with_pack(tmp_path, {"champions/fork": fork, "champions/rewards": start})
    with pytest.raises(RuleError, match="in one step"):
        ChampionDriver(library).create("undivided")


def test_a_career_that_cannot_end_is_given_up(tmp_path):
    driver = ChampionDriver(with_pack(tmp_path, {"champions/rewards": one_row_table()}))
    with pytest.raises(RuleError, match="No fate came in 500 rewards"):
        driver.play(NewChampion(origin=Origin(god="nurgle"), rewards=None))
