from fractions import Fraction

import pytest

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.commands.career import Bestow
from chaos_sheet.domain.games.champions.enums import Fate, Role
from chaos_sheet.domain.games.champions.sheets import lists
from chaos_sheet.domain.games.champions.sheets.describe import describe
from chaos_sheet.domain.wfrp.attacks import strikes
from chaos_sheet.domain.wfrp.body import Body
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.requests import Picked
from chaos_sheet.engine.tables import Table
from tests.helpers import P


@pytest.mark.parametrize(
    ("row", "changed"),
    [
        ("agility", {"I": 70}),
        ("horns", {"A": 3}),
        ("cowardice", {"Cl": 17}),
        ("enormously-fat", {"M": 2, "T": 5}),
        ("hopper", {"M": 1}),
        ("puny", {"S": 1, "T": 1}),
        ("metal-body", {"WS": 22, "BS": 17, "S": 7, "T": 7}),
        ("crystalline-body", {"T": 6, "W": 1}),
    ],
)
def test_an_attribute_changes_the_profile(driver, row, changed):
    driver.create("khorne").attribute(row)
    assert driver.profile() == {**P, **changed}


def test_halves_are_kept_and_round_down(driver):
    driver.create("khorne").attribute("birds-feet")
    assert (driver["T"], driver.state.exact(Stat.T)) == (4, Fraction(9, 2))
    driver.attribute("birds-feet")
    assert driver["T"] == 5


def test_strength_toughness_and_wounds_stop_at_one(driver):
    driver.create("khorne", profile={"T": 1}).attribute("extremely-thin")
    assert (driver.state.exact(Stat.T), driver.state.fate) == (1, None)


def test_a_locked_characteristic_ignores_what_comes_after(driver):
    driver.create("khorne").attribute("crystalline-body")
    driver.attribute("resilient")
    assert driver["T"] == 6


def test_weapon_master_stops_at_a_hundred(driver):
    driver.create("khorne").attribute("weapon-master", {"champions/attribute-mastery": [1]})
    assert driver["WS"] == 100


def test_a_crossbreed_is_the_mean_of_two(driver):
    driver.create("khorne").gods_gift("crossbreed")
    assert (driver["M"], driver["WS"], driver["W"], driver.state.gifts) == (7, 47, 9, 2)


def test_gait_goes_from_two_legs_to_four_and_back(driver):
    driver.create("khorne")
    gaits = [
        driver.attribute("quadruped-biped") or (driver["M"], bool(Body(driver.state).traits()))
        for _ in range(3)
    ]
    assert gaits == [(6, True), (4, False), (6, True)]


def test_the_reckoning_moves_each_characteristic_and_can_kill(driver):
    driver.create("tzeentch", profile={"W": 1})
    driver.gods_gift("reckoning-of-tzeentch", {"reckoning": [4, 3, 6, 1, 4, 1, *[5] * 6]})
    assert [driver[stat] for stat in ("M", "WS", "BS", "S", "T", "W", "Dex")] == [
        5,
        35,
        45,
        3,
        5,
        0,
        30,
    ]
    assert driver.state.fate is Fate.DEAD


def test_changing_of_the_ways_keeps_old_changes_and_the_count(driver):
    driver.create("tzeentch", {"times": [1]}).attribute("strong")
    driver.gods_gift(
        "changing-of-the-ways", {table_ids.ATTRIBUTES: [Picked("fast"), Picked("tail")]}
    )
    assert (driver.names(Kind.ATTRIBUTE), driver["S"], driver["M"]) == (["Fast", "Tail"], 7, 7)


def test_a_spare_gift_counts_but_does_nothing(driver):
    driver.create("slaanesh").gods_gift("razor-edged-tail")
    driver.gods_gift("razor-edged-tail")
    assert (driver["A"], driver.state.gifts) == (3, 3)


def test_a_were_form_mutates_along_with_him(driver):
    driver.create("khorne").attribute("chaos-were", {"attributes": [2]})
    driver.attribute("tail")
    assert [(f.role, f.state.attributes) for f in driver.followers] == [(Role.WERE_FORM, 3)]


def test_what_a_chaos_lord_is_given_counts_as_no_gift(driver):
    script = {f"champions/attribute-lord-{boon}": [6] for boon in ("armour", "weapon")}
    driver.create("nurgle").attribute("chaos-lord", script)
    assert {"Chaos Armour", "Daemon Weapon"} <= set(driver.names(Kind.GIFT))
    assert driver.state.gifts == 1


def test_the_gm_invents_an_attribute_or_it_is_rolled_again(driver):
    words = {"invented-name": ["Clockwork Heart"], "invented-text": ["Ticks."]}
    driver.create("khorne").attribute("invent-your-own", words)
    driver.attribute("invent-your-own")
    driver.attribute("gms-choice")
    assert driver.names(Kind.ATTRIBUTE) == ["Furry", "Clockwork Heart", "Furry", "Furry"]


def test_duplication_makes_two(driver):
    driver.create("khorne").attribute("duplication")
    assert driver.state.count == 2


def test_every_row_of_every_table_can_be_given(driver, library):
    start = driver.create("tzeentch").campaign
    for table in (file for file in library if isinstance(file, Table)):
        for row in table.entries:
            driver.campaign = start
            driver.play(Bestow(driver.id, table.id), {table.id: [Picked(row.id)]})
            assert driver.champion.steps[3].throws[0].result == row.name
            assert describe(driver.campaign, driver.id).sections


def test_arms_lost_and_grown_decide_what_can_be_held(driver):
    def weapons():
        return {strike.name for strike in strikes(driver.state)}

    driver.create("khorne", trappings=("Double-handed weapon", "Dagger"))
    driver.attribute("limb-loss", {"champions/attribute-limb-loss": [3]})
    assert weapons() == {"Dagger"}
    driver.attribute("limb-loss", {"champions/attribute-limb-loss": [1]})
    assert weapons() == {"Unarmed"}
    driver.attribute("multiple-arms", {"champions/attribute-arms": [2]})
    assert weapons() == {"Double-handed weapon", "Dagger"}


def test_attacks_keep_up_with_heads(driver):
    driver.create("khorne")
    for die in (1, 1, 1, 6):
        driver.attribute("multiple-heads", {"champions/attribute-heads": [die]})
    assert driver["A"] == 6


def test_a_mercreature_remembers_how_fast_it_was(driver):
    driver.create("khorne").attribute("mercreature")
    mercreature = lists.attributes(driver.state)[-1]
    assert (driver["M"], mercreature.details) == (1, ())
    assert "swims at M 4." in mercreature.text
