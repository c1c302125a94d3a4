"""The rulings, each played with scripted dice from the profile P."""

import pytest

from chaos_sheet.domain.champions import homes
from chaos_sheet.domain.champions.entries import Spell
from chaos_sheet.domain.champions.terms import Fate, Kind, Role
from tests.support import P

FUSING = "champions/armour-fusing"
ATTRIBUTE, STRENGTH, EYE = 1, 64, 91


def tallies(bench):
    return bench.standing.rewards, bench.standing.gifts, bench.standing.attributes


def with_tallies(bench, gifts, attributes):
    """Frenzy is a gift that leaves P's figures alone but for Cl."""
    bench.create("undivided", {homes.REWARDS: [ATTRIBUTE if attributes > 1 else 41]})
    while bench.standing.gifts < gifts:
        bench.reward(41)
    while bench.standing.attributes < attributes:
        bench.reward(ATTRIBUTE)


def test_creation_under_nurgle(bench):
    bench.create("nurgle", {"skill-loss": [2, 3]})
    assert bench.profile() == {**P, "T": 5}
    assert len(bench.names(Kind.SKILL)) == 7
    assert tallies(bench) == (2, 1, 1)


def test_creation_under_slaanesh(bench):
    assert bench.create("slaanesh").profile() == {**P, "WP": 50}


def test_tzeentchs_first_attributes_are_one_reward(bench):
    bench.create("tzeentch", {"times": [3]})
    assert tallies(bench) == (2, 1, 3)
    assert len(bench.names(Kind.ITEM)) == 1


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
    assert [library.table(homes.REWARDS).row_at(roll).name for roll in rolls] == [name, name]


def test_khornes_mark_is_his_first_suit_and_it_fuses_once(bench):
    bench.create("khorne").reward(49, script={FUSING: [4]})
    assert bench["T"] == 6
    bench.reward(53)
    assert FUSING not in bench.tables_rolled()
    bench.reward(STRENGTH)
    assert (bench["T"], bench["S"], bench.standing.gifts) == (6, 7, 4)


@pytest.mark.parametrize(("start", "expected"), [(35, [35, 25, 20, 20]), (18, [18] * 4)])
def test_frenzy_costs_cool_down_to_twenty(bench, start, expected):
    bench.create("khorne", profile={"Cl": start})
    assert [bench.reward(roll) or bench["Cl"] for roll in (41, 42, 43, 41)] == expected


def test_refusal_and_the_two_rules_of_succession(bench):
    bench.create("slaanesh").reward(
        55, script={"refuse": ["refuse"], "champions/gifts-slaanesh": [56]}
    )
    assert bench.followers == []
    bench.reward(70, 86, script={"hounds": [3]})
    assert "twice in succession" in bench.question("refuse").options[1].breaks
    assert [(f.name, f.standing.count) for f in bench.followers] == [("Chaos Hounds", 6)]
    assert bench.standing.gifts == 3


def test_khorne_gets_eight_spawn(bench):
    bench.create("khorne").reward(59, script={"attributes": [7, 8, 9, 10, 11, 12, 7, 7]})
    assert [f.standing.attributes for f in bench.followers] == [7, 8, 9, 10, 11, 12, 7, 7]
    assert {(f.role, f.standing.fate) for f in bench.followers} == {(Role.SPAWN, Fate.SPAWN)}
    assert bench.standing.gifts == 2


def test_an_eye_at_five_and_five_judges_first_and_then_counts_one_gift(bench):
    with_tallies(bench, 5, 5)
    bench.reward(EYE)
    assert (bench.standing.fate, bench.standing.gifts) == (None, 6)


@pytest.mark.parametrize(("gifts", "attributes"), [(6, 5), (7, 1)])
def test_an_eye_at_six_gifts_or_more_makes_a_prince(bench, gifts, attributes):
    with_tallies(bench, gifts, attributes)
    bench.reward(EYE)
    assert bench.standing.fate is Fate.DAEMON_PRINCE
    assert bench.question("skill-loss") is None


def test_six_attributes_wait_for_an_eye_and_then_outrank_any_gifts(bench):
    with_tallies(bench, 9, 6)
    assert bench.standing.fate is None
    bench.reward(EYE, script={"times": [4]})
    assert (bench.standing.fate, bench.standing.attributes) == (Fate.SPAWN, 10)
    assert "Stupidity" in bench.names(Kind.TRAIT)


@pytest.mark.parametrize(("horns", "attacks"), [("no", 2), ("yes", 3)])
def test_a_prince_made_from_p(bench, horns, attacks):
    bench.create("khorne").rewards(54, 54, 54, 54, 54)
    bench.reward(EYE, script={"champions/daemonic-abilities/horns": [horns]})
    assert bench.profile() == {**P, "S": 8, "T": 6, "W": 16, "I": 80, "A": attacks}
    assert bench.followers == []


def test_an_inconclusive_eye_gives_slaanesh_magic(bench):
    bench.create("slaanesh").reward(EYE, script={homes.SPELL_SCHOOLS: [2, 10]})
    spells = [holding.rule for holding in bench.standing.of_kind(Kind.SPELL)]
    assert all(isinstance(spell, Spell) and spell.level == 1 for spell in spells)
    assert [spell.school for spell in spells] == ["slaanesh", "battle", "necromantic"]
    assert (spells[0].name, bench.standing.magic_level) == ("Acquiescence", 1)
    assert bench.tables_rolled().count(homes.WEAPON_PROPERTIES) == 1
    assert "Chaos Weapon" in bench.names(Kind.GIFT)


@pytest.mark.parametrize("god", ["slaanesh", "khorne"])
def test_an_inconclusive_eye_gives_a_former_wizard_an_attack_and_a_wound(bench, god):
    bench.create(god, wizard_level=1)
    level = bench.standing.magic_level
    bench.reward(EYE, script={homes.WEAPON_PROPERTIES: [1]})
    assert (bench["A"], bench["W"], bench.standing.magic_level) == (3, 9, level)


def test_an_inconclusive_eye_gives_khorne_a_collar_and_a_hound(bench):
    bench.create("khorne").reward(EYE)
    assert "Collar of Khorne" in bench.names(Kind.GIFT)
    assert [follower.name for follower in bench.followers] == ["Fleshhound"]
    assert (bench.standing.magic_level, bench.standing.gifts) == (0, 2)
