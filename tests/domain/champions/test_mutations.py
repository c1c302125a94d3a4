from fractions import Fraction

import pytest

from chaos_sheet.domain.champions import homes
from chaos_sheet.domain.champions.plays import Bestow
from chaos_sheet.domain.champions.profile import Stat
from chaos_sheet.domain.champions.sheets import combat, lists
from chaos_sheet.domain.champions.sheets.describe import describe
from chaos_sheet.domain.champions.terms import Fate, Kind, Role
from chaos_sheet.engine.requests import Picked
from chaos_sheet.engine.tables import Table
from tests.support import P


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
def test_an_attribute_changes_the_profile(bench, row, changed):
    bench.create("khorne").attribute(row)
    assert bench.profile() == {**P, **changed}


def test_halves_are_kept_and_round_down(bench):
    bench.create("khorne").attribute("birds-feet")
    assert (bench["T"], bench.standing.exact(Stat.T)) == (4, Fraction(9, 2))
    bench.attribute("birds-feet")
    assert bench["T"] == 5


def test_strength_toughness_and_wounds_stop_at_one(bench):
    bench.create("khorne", profile={"T": 1}).attribute("extremely-thin")
    assert (bench.standing.exact(Stat.T), bench.standing.fate) == (1, None)


def test_a_locked_characteristic_ignores_what_comes_after(bench):
    bench.create("khorne").attribute("crystalline-body")
    bench.attribute("resilient")
    assert bench["T"] == 6


def test_weapon_master_stops_at_a_hundred(bench):
    bench.create("khorne").attribute("weapon-master", {"champions/attribute-mastery": [1]})
    assert bench["WS"] == 100


def test_a_crossbreed_is_the_mean_of_two(bench):
    bench.create("khorne").gods_gift("crossbreed")
    assert (bench["M"], bench["WS"], bench["W"], bench.standing.gifts) == (7, 47, 9, 2)


def test_gait_goes_from_two_legs_to_four_and_back(bench):
    bench.create("khorne")
    gaits = [
        bench.attribute("quadruped-biped") or (bench["M"], bool(bench.standing.traits()))
        for _ in range(3)
    ]
    assert gaits == [(6, True), (4, False), (6, True)]


def test_the_reckoning_moves_each_characteristic_and_can_kill(bench):
    bench.create("tzeentch", profile={"W": 1})
    bench.gods_gift("reckoning-of-tzeentch", {"reckoning": [4, 3, 6, 1, 4, 1, *[5] * 6]})
    assert [bench[stat] for stat in ("M", "WS", "BS", "S", "T", "W", "Dex")] == [
        5,
        35,
        45,
        3,
        5,
        0,
        30,
    ]
    assert bench.standing.fate is Fate.DEAD


def test_changing_of_the_ways_keeps_old_changes_and_the_count(bench):
    bench.create("tzeentch", {"times": [1]}).attribute("strong")
    bench.gods_gift("changing-of-the-ways", {homes.ATTRIBUTES: [Picked("fast"), Picked("tail")]})
    assert (bench.names(Kind.ATTRIBUTE), bench["S"], bench["M"]) == (["Fast", "Tail"], 7, 7)


def test_a_spare_gift_counts_but_does_nothing(bench):
    bench.create("slaanesh").gods_gift("razor-edged-tail")
    bench.gods_gift("razor-edged-tail")
    assert (bench["A"], bench.standing.gifts) == (3, 3)


def test_a_were_form_mutates_along_with_him(bench):
    bench.create("khorne").attribute("chaos-were", {"attributes": [2]})
    bench.attribute("tail")
    assert [(f.role, f.standing.attributes) for f in bench.followers] == [(Role.WERE_FORM, 3)]


def test_what_a_chaos_lord_is_given_counts_as_no_gift(bench):
    script = {f"champions/attribute-lord-{boon}": [6] for boon in ("armour", "weapon")}
    bench.create("nurgle").attribute("chaos-lord", script)
    assert {"Chaos Armour", "Daemon Weapon"} <= set(bench.names(Kind.GIFT))
    assert bench.standing.gifts == 1


def test_the_gm_invents_an_attribute_or_it_is_rolled_again(bench):
    words = {"invented-name": ["Clockwork Heart"], "invented-text": ["Ticks."]}
    bench.create("khorne").attribute("invent-your-own", words)
    bench.attribute("invent-your-own")
    bench.attribute("gms-choice")
    assert bench.names(Kind.ATTRIBUTE) == ["Furry", "Clockwork Heart", "Furry", "Furry"]


def test_duplication_makes_two(bench):
    bench.create("khorne").attribute("duplication")
    assert bench.standing.count == 2


def test_every_row_of_every_table_can_be_given(bench, library):
    start = bench.create("tzeentch").campaign
    for table in (file for file in library if isinstance(file, Table)):
        for row in table.entries:
            bench.campaign = start
            bench.play(Bestow(bench.id, table.id), {table.id: [Picked(row.id)]})
            assert bench.champion.steps[3].throws[0].result == row.name
            assert describe(bench.campaign, bench.id).sections


def test_arms_lost_and_grown_decide_what_can_be_held(bench):
    def weapons():
        return {strike.name for strike in combat.strikes(bench.standing)}

    bench.create("khorne", trappings=("Double-handed weapon", "Dagger"))
    bench.attribute("limb-loss", {"champions/attribute-limb-loss": [3]})
    assert weapons() == {"Dagger"}
    bench.attribute("limb-loss", {"champions/attribute-limb-loss": [1]})
    assert weapons() == {"Unarmed"}
    bench.attribute("multiple-arms")
    assert weapons() == {"Double-handed weapon", "Dagger"}


def test_attacks_keep_up_with_heads(bench):
    bench.create("khorne")
    for die in (1, 1, 1, 6):
        bench.attribute("multiple-heads", {"champions/attribute-heads": [die]})
    assert bench["A"] == 6


def test_a_mercreature_remembers_how_fast_it_was(bench):
    bench.create("khorne").attribute("mercreature")
    assert (bench["M"], lists.attributes(bench.standing)[-1].details[0].line) == (
        1,
        "M in water: 4.",
    )
