import pytest

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.commands.career import Bestow
from chaos_sheet.domain.games.champions.wording import sentence
from chaos_sheet.domain.table_check import problems
from tests.helpers import ChampionDriver, one_row_table, with_pack

TABLE = "champions/pit"


def library_with(folder, when):
    effect = f'{{ do = "add", stat = "Fel", amount = 7, when = {{ {when} }} }}'
    return with_pack(folder, {TABLE: one_row_table(effect)})


def applies(driver):
    before = driver.state.value("Fel")
    driver.play(Bestow(driver.id, TABLE))
    return driver.state.value("Fel") == before + 7


@pytest.mark.parametrize(
    ("when", "words", "for_dwarf", "for_human"),
    [
        ('race = ["dwarf", "gnome"]', "his race is Dwarf or Gnome", True, False),
        ('not_race = ["dwarf"]', "his race is not Dwarf", False, True),
        ('stat = "S", value = "5+"', "his Strength is at least 5", True, False),
        ('stat = "S", value = "4 or less"', "his Strength is at most 4", False, True),
        ('rewards = "1"', "he has had 1 reward", False, True),
        ('rewards = "0"', "he has had 0 rewards", True, False),
    ],
)
def test_race_characteristics_and_rewards_are_tested(tmp_path, when, words, for_dwarf, for_human):
    library = library_with(tmp_path, when)
    dwarf = ChampionDriver(library)
    dwarf.create("khorne", profile={"S": 5}, creature=f"{table_ids.RACES}/dwarf")
    human = ChampionDriver(library).create("khorne", profile={"S": 1})
    human.reward(64)
    assert (applies(dwarf), applies(human)) == (for_dwarf, for_human)
    [effect] = library.table(TABLE).entries[0].effects
    assert sentence(effect, library) == f"If {words}, +7 Fellowship."


def test_a_characteristic_with_no_range_is_refused_with_its_place(tmp_path):
    reason = library_with(tmp_path, 'stat = "S"').unreadable[TABLE]
    assert "pit.toml" in reason and "when: a test of a characteristic needs both" in reason


def test_an_unknown_race_is_a_dead_reference(tmp_path):
    [problem] = problems(library_with(tmp_path, 'race = ["dworf"]'))
    assert "dworf" in problem.text
