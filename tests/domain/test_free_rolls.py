"""Rolling on any table for its words, and giving a champion the result."""

from random import Random

import pytest

from chaos_sheet.domain.free_rolls import roll_freely, rolled_out
from chaos_sheet.domain.games.champions.commands.career import Bestow
from chaos_sheet.domain.table_purposes import purpose_of
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.words import searchable
from chaos_sheet.engine.answerers import Script
from chaos_sheet.engine.procedure import run_to_end
from chaos_sheet.engine.tables import RuleError, Table
from tests.helpers import ChampionDriver, one_row_table, with_pack

ROAD = {
    "general/road": """
name = "On the road"
dice = "D4"

[[rows]]
id = "wardens"
roll = 1
name = "D4 roadwardens"

[[rows]]
id = "inn"
roll = 2
name = "An inn"
text = "It is full."
effects = [{ do = "roll", table = "general/talk" }]

[[rows]]
id = "talk"
roll = 3
name = "Roll on Tavern talk"
effects = [{ do = "roll", table = "general/talk" }]

[[rows]]
id = "twice"
roll = 4
name = "Roll twice"
effects = [{ do = "roll", table = "general/road" }, { do = "roll", table = "general/road" }]
""",
    "general/talk": """
name = "Tavern talk"
dice = "D2"
rows = [
  { id = "mill", roll = 1, name = "The miller’s café is haunted" },
  { id = "toll", roll = 2, name = "The toll is 2D6×10 pence" },
]
""",
}


def unscripted(request):
    raise AssertionError(request.prompt)


def text_of(library, id, script):
    answers = Script(script, unscripted)
    result = run_to_end(rolled_out(library, library.table(id), []), answers)
    assert answers.unused == {}
    return result.text


@pytest.fixture
def road(tmp_path):
    return with_pack(tmp_path, ROAD)


@pytest.mark.parametrize(
    ("script", "text"),
    [
        ({"general/road": [1], "in-text": [3]}, "3 roadwardens"),
        (
            {"general/road": [2], "general/talk": [1]},
            "An inn: It is full. → The miller’s café is haunted",
        ),
        ({"general/road": [3], "general/talk": [2], "in-text": [70]}, "The toll is 70 pence"),
        ({"general/road": [4, 1, 4, 1], "in-text": [2, 4]}, "2 roadwardens; 4 roadwardens"),
    ],
)
def test_dice_and_links_are_rolled_out(road, script, text):
    assert text_of(road, "general/road", script) == text


@pytest.mark.parametrize(
    "name", ["Roll D6 each hour", "Lost on a D6 of 1", "Room 3d", "AD66X", "D0 rats"]
)
def test_what_is_no_quantity_is_left_as_it_is(tmp_path, name):
    library = with_pack(tmp_path, {"general/odd": one_row_table(name=name, gives="")})
    assert text_of(library, "general/odd", {"general/odd": [1]}).startswith(f"{name}:")


def test_the_dice_in_a_games_rules_are_left(library):
    table = library.table("champions/attributes")
    total = table.by_id["elastic-limbs"].roll.low
    assert "D6×2+2 yards" in text_of(library, table.id, {table.id: [total]})


def test_without_repeats_even_the_rarest_row_comes_and_then_none(library):
    table = library.table("champions/attributes")
    rarest = min(table.entries, key=table.chance)
    had = {row.ref for row in table.entries if row is not rarest}
    assert roll_freely(library, table, Random(1), had).row is rarest
    with pytest.raises(RuleError, match=r"Every result of .* has come up"):
        roll_freely(library, table, Random(1), {*had, rarest.ref})


def test_a_table_that_only_rolls_on_itself_is_refused(tmp_path):
    text = one_row_table('{ do = "roll", table = "general/loop" }', gives="")
    library = with_pack(tmp_path, {"general/loop": text})
    with pytest.raises(RuleError, match="do not come to an end"):
        roll_freely(library, library.table("general/loop"), Random(1))


def test_every_shipped_table_can_be_rolled_on_freely_and_for_a_champion(library, driver):
    start = driver.create("nurgle").campaign
    for table in (file for file in library if isinstance(file, Table)):
        assert roll_freely(library, table, Random(1)).text
        driver.campaign = start
        driver.play(Bestow(driver.id, table.id))
        assert table.id in driver.tables_rolled()


def test_a_champion_gets_the_words_of_a_table_of_no_game(road):
    driver = ChampionDriver(road).create("khorne")
    driver.play(Bestow(driver.id, "general/road"), {"general/road": [1], "in-text": [2]})
    power = driver.state.of_kind(Kind.DETAIL)[-1]
    assert (power.name, power.text) == ("On the road", "2 roadwardens")


def test_every_shipped_file_has_a_purpose(library):
    assert [file.id for file in library if not purpose_of(file.id)] == []


def test_a_search_ignores_accents_and_the_kind_of_apostrophe():
    assert searchable("Bögenhafen’s CAFÉ") == searchable("bogenhafen's cafe\u0301")


def test_a_gift_that_links_to_tables_of_no_game_follows_them_all(tmp_path):
    gift = one_row_table('{ do = "roll", table = "general/road" }')
    driver = ChampionDriver(with_pack(tmp_path, ROAD | {"champions/own": gift})).create("khorne")
    driver.play(Bestow(driver.id, "champions/own"), {"general/road": [3], "general/talk": [1]})
    [detail] = driver.state.parts(driver.state.of_kind(Kind.GIFT)[-1])
    assert detail.text == "The miller’s café is haunted"


def test_without_repeats_a_roll_twice_and_a_linked_table_give_new_rows(road):
    table = road.table("general/road")
    had = {"general/road/wardens", "general/talk/mill"}
    for seed in range(20):
        result = roll_freely(road, table, Random(seed), had)
        if result.row.id == "twice":
            assert {further.row.id for further in result.further} == {"inn", "talk"}
        else:
            assert result.further[0].row.id == "toll"
