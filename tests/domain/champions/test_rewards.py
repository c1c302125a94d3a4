import pytest

from chaos_sheet.domain.champions import homes
from chaos_sheet.domain.champions.plays import Bestow, MeetFate
from chaos_sheet.domain.champions.sheets import combat, lists
from chaos_sheet.domain.champions.terms import Fate, Kind, Location
from chaos_sheet.engine.requests import Picked
from tests.support import FURRY, P

CHAOS_SPAWN, MINDLESS = 245, 641


def test_a_refusal_is_barred_just_after_a_gift_of_the_gods(bench):
    bench.create("nurgle").reward(70, script={"champions/gifts-nurgle": [39]})
    bench.reward(64)
    assert "two rewards in succession" in bench.question("refuse").options[1].breaks
    bench.reward(64)
    assert bench.question("refuse").options[1].breaks == ""


def test_the_gm_may_overrule_and_the_history_notes_it(bench):
    bench.create("nurgle").reward(70, script={"champions/gifts-nurgle": [39]})
    bench.reward(Picked("gift-of-the-gods"), script={"champions/gifts-nurgle": [39]})
    assert bench.champion.steps[-1].notes[0].startswith("The GM overruled")


@pytest.mark.parametrize("roll", [1, 70, 91])
def test_attributes_gods_gifts_and_the_eye_cannot_be_refused(bench, roll):
    bench.create("khorne").reward(
        roll, script={"champions/gifts-khorne": [1]} if roll == 70 else {}
    )
    assert bench.question("refuse") is None


def test_undivided_rerolls_the_gods_gift_and_a_refusal_binds(bench):
    bench.create("undivided", {homes.REWARDS: [70, 1]})
    assert (bench.standing.rewards, bench.standing.gifts, bench.standing.attributes) == (2, 0, 2)
    bench.reward(41, 85, 64, script={"refuse": ["refuse"]})
    assert bench.names(Kind.GIFT) == ["Strength"]
    assert sum(getattr(request, "purpose", "") == "refuse" for request in bench.asked) == 1


def test_undivided_never_gets_a_patrons_beast(bench):
    bench.create("undivided", {homes.REWARDS: [86], "pack": [4]})
    bench.reward(54)
    assert bench.question("steed") is None
    assert [(f.name, f.standing.count) for f in bench.followers] == [
        ("Chaos Steed", 1),
        ("Chaos Hounds", 4),
    ]


@pytest.mark.parametrize(
    ("god", "mount", "beast"),
    [
        ("khorne", "juggernaut", "fleshhound"),
        ("slaanesh", "mount-of-slaanesh", "fiend"),
        ("nurgle", "palanquin", "beast-of-nurgle"),
        ("tzeentch", "disc", "flamer"),
    ],
)
def test_a_six_brings_the_patrons_own_beast(bench, god, mount, beast):
    bench.create(god).reward(54, script={"steed": [6]})
    bench.reward(86, script={"hounds": [6]})
    assert [(f.creature.id, f.standing.count) for f in bench.followers] == [(mount, 1), (beast, 1)]


def test_a_steeds_attributes_may_stop_early(bench):
    script = {"steed": [1], "attributes": [5], "optional-attribute": ["yes", "yes", "no"]}
    bench.create("khorne").reward(54, script=script)
    assert bench.followers[0].standing.attributes == 2


def test_frenzy_reaches_only_the_followers_of_the_day(bench):
    bench.create("nurgle").rewards(54, 41, 54)
    assert [follower.standing.held[homes.FRENZY] for follower in bench.followers] == [1, 0]


def test_daemon_weapons_come_in_a_cycle(bench):
    bench.create("khorne")
    blades = [bench.reward(44) or bench.standing.held[homes.DAEMON_WEAPON] for _ in range(5)]
    assert (blades, bench.standing.gifts) == ([1, 2, 1, 2, 1], 6)
    [blade] = bench.standing.holding_each(homes.DAEMON_WEAPON)
    homes_of_parts = [part.rule.home for part in bench.standing.parts(blade) if part.rule]
    assert homes_of_parts.count("champions/daemon-weapons") == 3
    assert homes_of_parts.count("champions/weapon-forms") == 1


def test_a_second_daemon_weapon_has_different_abilities(bench):
    bench.create("khorne").reward(44, script={"champions/daemon-weapons": [3]})
    bench.reward(44, script={"champions/daemon-weapons": [3, 4]})
    assert len({rule.details[1].name for rule in lists.gifts(bench.standing)[1:]}) == 2


@pytest.mark.parametrize(("god", "legal"), [("nurgle", True), ("khorne", False)])
def test_a_magic_item_instead(bench, god, legal):
    bench.create(god).reward(44, script={"daemon-weapon": ["item"]})
    assert (len(bench.names(Kind.ITEM)), bench.standing.gifts) == (1, 2)
    assert (bench.champion.steps[-1].notes == ()) is legal


@pytest.mark.parametrize(("choice", "weapons"), [("property", 1), ("weapon", 2)])
def test_a_second_eye(bench, choice, weapons):
    bench.create("nurgle").reward(91)
    bench.reward(91, script={"chaos-weapon": [choice]})
    assert (bench.standing.held[homes.CHAOS_WEAPON], bench.standing.magic_level) == (weapons, 2)


def test_khorne_takes_only_the_top_magic_level(bench):
    bench.create("khorne", {"magic-points": [10, 5, 16]}, wizard_level=2)
    assert (bench.standing.magic_level, bench.standing.magic_points) == (1, 15)
    assert [spell.rule.level for spell in bench.standing.of_kind(Kind.SPELL)] == [1, 1, 1]


def test_magic_wraps_to_level_one_after_four(bench):
    bench.create("tzeentch", wizard_level=4).play(Bestow(bench.id, None))
    spells = [holding.rule for holding in bench.standing.of_kind(Kind.SPELL)]
    assert [spell.level for spell in spells] == [n for n in (1, 2, 3, 4, 1) for _ in range(3)]
    assert [spell.ref for spell in spells[:12:3]] == list(bench.champion.god.spells)
    assert (len({spell.id for spell in spells}), bench.standing.magic_level) == (15, 4)


def test_casting_outlasts_every_other_skill(bench):
    bench.create("slaanesh", {"skill-loss": [6, 6]}).reward(91)
    assert bench.names(Kind.SKILL) == []
    assert lists.casting_skills(bench.standing) == ["Cast Spells (level 1)"]


def test_fighting_skills_are_the_last_to_be_forgotten(bench):
    assert bench.create("nurgle", {"skill-loss": [6, 5]}).names(Kind.SKILL) == ["Dodge Blow"]


def test_a_characteristic_at_zero_takes_its_skills(bench):
    bench.create("nurgle", {"skill-loss": [1, 1]}, profile={"Int": 20})
    thinking = {s.name for s in bench.standing.of_kind(Kind.SKILL) if s.rule.stat == "Int"}
    kept = set(bench.names(Kind.SKILL)) - thinking
    bench.attribute("moronic")
    assert thinking
    assert set(bench.names(Kind.SKILL)) == kept


@pytest.mark.parametrize("roll", [CHAOS_SPAWN, MINDLESS])
def test_spawn_at_creation_is_rolled_again(bench, roll):
    bench.create("nurgle", {homes.ATTRIBUTES: [roll, FURRY]})
    assert (bench.standing.fate, bench.names(Kind.ATTRIBUTE)) == (None, ["Furry"])
    assert bench.profile() == {**P, "T": 5}


def test_spawn_at_creation_may_be_kept(bench):
    bench.create("nurgle", {homes.ATTRIBUTES: [CHAOS_SPAWN], "spawn-at-creation": ["keep"]})
    assert bench.standing.fate is Fate.SPAWN


@pytest.mark.parametrize("roll", [CHAOS_SPAWN, MINDLESS])
def test_later_it_stands_and_gives_one_d6_of_attributes_in_all(bench, roll):
    bench.create("nurgle").reward(1, script={homes.ATTRIBUTES: [roll, CHAOS_SPAWN], "times": [3]})
    assert (bench.standing.fate, bench.standing.attributes) == (Fate.SPAWN, 5)


def test_a_gift_that_takes_the_last_will_makes_spawn(bench):
    bench.create("khorne", profile={"WP": 20}).gods_gift("personality-loss")
    assert bench.standing.fate is Fate.SPAWN


def test_no_fellowship_or_a_mind_that_was_never_there_is_no_doom(bench):
    bench.create("khorne", profile={"Fel": 1, "Int": 0}).attribute("pointed-head")
    bench.gods_gift("crossbreed")
    assert (bench["Fel"], bench.standing.fate) == (0, None)


def test_spawn_keep_gifts_but_lose_items_kit_and_familiars(bench):
    bench.create("tzeentch", trappings=("Shield",)).rewards(49, 44)
    bench.gods_gift("familiar")
    bench.play(MeetFate(bench.id, Fate.SPAWN, "He offended his god."))
    assert bench.names(Kind.ITEM, Kind.FAMILIAR, Kind.TRAPPING) == bench.followers == []
    assert bench.names(Kind.GIFT) == ["Chaos Armour", "Daemon Weapon"]
    assert combat.armour(bench.standing, Location.BODY).total == 2


def test_a_prince_keeps_his_familiar_alone(bench):
    bench.create("tzeentch").reward(54)
    bench.gods_gift("familiar")
    bench.play(MeetFate(bench.id, Fate.DAEMON_PRINCE, "Raised."))
    assert [follower.name for follower in bench.followers] == ["Familiar"]
