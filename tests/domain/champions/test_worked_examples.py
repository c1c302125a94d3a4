"""The rulings, each played with scripted dice from the profile P."""

import pytest

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.enums import Fate, Role
from chaos_sheet.domain.wfrp.entries import Spell
from chaos_sheet.domain.wfrp.enums import Kind
from tests.helpers import P

FUSING = "champions/armour-fusing"
ATTRIBUTE, STRENGTH, EYE = 1, 64, 91


def tallies(driver):
    return driver.state.rewards, driver.state.gifts, driver.state.attributes


def with_tallies(driver, gifts, attributes):
    """Frenzy is a gift that leaves P's figures alone but for Cl."""
    driver.create("undivided", {table_ids.REWARDS: [ATTRIBUTE if attributes > 1 else 41]})
    while driver.state.gifts < gifts:
        driver.reward(41)
    while driver.state.attributes < attributes:
        driver.reward(ATTRIBUTE)


def test_creation_under_nurgle(driver):
    driver.create("nurgle", {"skill-loss": [2, 3]})
    assert driver.profile() == {**P, "T": 5}
    assert len(driver.names(Kind.SKILL)) == 7
    assert tallies(driver) == (2, 1, 1)


def test_creation_under_slaanesh(driver):
    assert driver.create("slaanesh").profile() == {**P, "WP": 50}


def test_tzeentchs_first_attributes_are_one_reward(driver):
    driver.create("tzeentch", {"times": [3]})
    assert tallies(driver) == (2, 1, 3)
    assert len(driver.names(Kind.ITEM)) == 1


@pytest.mark.parametrize(
    ("rolls", "name"),
    [
        ((1, 40), "Chaos Attribute"),
        ((41, 43), "Frenzy"),
        ((44, 48), "Daemon Weapon"),
        ((49, 53), "Chaos Armour"),
        ((54, 58), "Chaos Steed"),
        ((59, 63), "Chaos Spawn"),
        ((64, 69), "Strength"),
        ((70, 85), "Gift of the Gods"),
        ((86, 90), "Chaos Hounds"),
        ((91, 100), "The Eye of God"),
    ],
)
def test_edges_of_the_rewards_table(library, rolls, name):
    assert [library.table(table_ids.REWARDS).row_at(roll).name for roll in rolls] == [name, name]


def test_khornes_mark_is_his_first_suit_and_it_fuses_once(driver):
    driver.create("khorne").reward(49, script={FUSING: [4]})
    assert driver["T"] == 6
    driver.reward(53)
    assert FUSING not in driver.tables_rolled()
    driver.reward(STRENGTH)
    assert (driver["T"], driver["S"], driver.state.gifts) == (6, 7, 4)


@pytest.mark.parametrize(("start", "expected"), [(35, [35, 25, 20, 20]), (18, [18] * 4)])
def test_frenzy_costs_cool_down_to_twenty(driver, start, expected):
    driver.create("khorne", profile={"Cl": start})
    assert [driver.reward(roll) or driver["Cl"] for roll in (41, 42, 43, 41)] == expected


def test_refusal_and_the_two_rules_of_succession(driver):
    driver.create("slaanesh").reward(
        55, script={"refuse": ["refuse"], "champions/gifts-slaanesh": [56]}
    )
    assert driver.followers == []
    driver.reward(70, 86, script={"hounds": [3]})
    assert "twice in succession" in driver.question("refuse").options[1].breaks
    assert [(f.name, f.state.count) for f in driver.followers] == [("Chaos Hounds", 6)]
    assert driver.state.gifts == 3


def test_khorne_gets_eight_spawn(driver):
    driver.create("khorne").reward(59, script={"attributes": [7, 8, 9, 10, 11, 12, 7, 7]})
    assert [f.state.attributes for f in driver.followers] == [7, 8, 9, 10, 11, 12, 7, 7]
    assert {(f.role, f.state.fate) for f in driver.followers} == {(Role.SPAWN, Fate.SPAWN)}
    assert driver.state.gifts == 2


def test_an_eye_at_five_and_five_judges_first_and_then_counts_one_gift(driver):
    with_tallies(driver, 5, 5)
    driver.reward(EYE)
    assert (driver.state.fate, driver.state.gifts) == (None, 6)


@pytest.mark.parametrize(("gifts", "attributes"), [(6, 5), (7, 1)])
def test_an_eye_at_six_gifts_or_more_makes_a_prince(driver, gifts, attributes):
    with_tallies(driver, gifts, attributes)
    driver.reward(EYE)
    assert driver.state.fate is Fate.DAEMON_PRINCE
    assert driver.question("skill-loss") is None


def test_six_attributes_wait_for_an_eye_and_then_outrank_any_gifts(driver):
    with_tallies(driver, 9, 6)
    assert driver.state.fate is None
    driver.reward(EYE, script={"times": [4]})
    assert (driver.state.fate, driver.state.attributes) == (Fate.SPAWN, 10)
    assert "Stupidity" in driver.names(Kind.TRAIT)


@pytest.mark.parametrize(("horns", "attacks"), [("no", 2), ("yes", 3)])
def test_a_prince_made_from_p(driver, horns, attacks):
    driver.create("khorne").rewards(54, 54, 54, 54, 54)
    driver.reward(EYE, script={"champions/daemonic-abilities/horns": [horns]})
    assert driver.profile() == {**P, "S": 8, "T": 6, "W": 16, "I": 80, "A": attacks}
    assert driver.followers == []


def test_an_inconclusive_eye_gives_slaanesh_magic(driver):
    driver.create("slaanesh").reward(EYE, script={table_ids.SPELL_SCHOOLS: [2, 10]})
    spells = [holding.rule for holding in driver.state.of_kind(Kind.SPELL)]
    assert all(isinstance(spell, Spell) and spell.level == 1 for spell in spells)
    assert [spell.school for spell in spells] == ["slaanesh", "battle", "necromantic"]
    assert (spells[0].name, driver.state.magic_level) == ("Acquiescence", 1)
    assert driver.tables_rolled().count(table_ids.WEAPON_PROPERTIES) == 1
    assert "Chaos Weapon" in driver.names(Kind.GIFT)


@pytest.mark.parametrize("god", ["slaanesh", "khorne"])
def test_an_inconclusive_eye_gives_a_former_wizard_an_attack_and_a_wound(driver, god):
    driver.create(god, wizard_level=1)
    level = driver.state.magic_level
    driver.reward(EYE, script={table_ids.WEAPON_PROPERTIES: [1]})
    assert (driver["A"], driver["W"], driver.state.magic_level) == (3, 9, level)


def test_an_inconclusive_eye_gives_khorne_a_collar_and_a_hound(driver):
    driver.create("khorne").reward(EYE)
    assert "Collar of Khorne" in driver.names(Kind.GIFT)
    assert [follower.name for follower in driver.followers] == ["Fleshhound"]
    assert (driver.state.magic_level, driver.state.gifts) == (0, 2)
