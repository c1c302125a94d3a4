import pytest

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.commands.career import Bestow, MeetFate
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.sheets import lists
from chaos_sheet.domain.wfrp.armour import armour_by_location
from chaos_sheet.domain.wfrp.enums import Kind, Location
from chaos_sheet.engine.requests import Picked
from tests.helpers import FURRY, P

CHAOS_SPAWN, MINDLESS = 245, 641


def test_a_refusal_is_barred_just_after_a_gift_of_the_gods(driver):
    driver.create("nurgle").reward(70, script={"champions/gifts-nurgle": [39]})
    driver.reward(64)
    assert "two rewards in succession" in driver.question("refuse").options[1].breaks
    driver.reward(64)
    assert driver.question("refuse").options[1].breaks == ""


def test_the_gm_may_overrule_and_the_history_notes_it(driver):
    driver.create("nurgle").reward(70, script={"champions/gifts-nurgle": [39]})
    driver.reward(Picked("gift-of-the-gods"), script={"champions/gifts-nurgle": [39]})
    assert driver.champion.steps[-1].notes[0].startswith("The GM overruled")


@pytest.mark.parametrize("roll", [1, 70, 91])
def test_attributes_gods_gifts_and_the_eye_cannot_be_refused(driver, roll):
    driver.create("khorne").reward(
        roll, script={"champions/gifts-khorne": [1]} if roll == 70 else {}
    )
    assert driver.question("refuse") is None


def test_undivided_rerolls_the_gods_gift_and_a_refusal_binds(driver):
    driver.create("undivided", {table_ids.REWARDS: [70, 1]})
    assert (driver.state.rewards, driver.state.gifts, driver.state.attributes) == (2, 0, 2)
    driver.reward(41, 85, 64, script={"refuse": ["refuse"]})
    assert driver.names(Kind.GIFT) == ["Strength"]
    assert sum(getattr(request, "purpose", "") == "refuse" for request in driver.asked) == 1


def test_undivided_never_gets_a_patrons_beast(driver):
    driver.create("undivided", {table_ids.REWARDS: [86], "pack": [4]})
    driver.reward(54)
    assert driver.question("steed") is None
    assert [(f.name, f.state.count) for f in driver.followers] == [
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
def test_a_six_brings_the_patrons_own_beast(driver, god, mount, beast):
    driver.create(god).reward(54, script={"steed": [6]})
    driver.reward(86, script={"hounds": [6]})
    assert [(f.creature.id, f.state.count) for f in driver.followers] == [(mount, 1), (beast, 1)]


def test_a_steeds_attributes_may_stop_early(driver):
    script = {"steed": [1], "attributes": [5], "optional-attribute": ["yes", "yes", "no"]}
    driver.create("khorne").reward(54, script=script)
    assert driver.followers[0].state.attributes == 2


def test_frenzy_reaches_only_the_followers_of_the_day(driver):
    driver.create("nurgle").rewards(54, 41, 54)
    assert [follower.state.held[table_ids.FRENZY] for follower in driver.followers] == [1, 0]


def test_daemon_weapons_come_in_a_cycle(driver):
    driver.create("khorne")
    blades = [driver.reward(44) or driver.state.held[table_ids.DAEMON_WEAPON] for _ in range(5)]
    assert (blades, driver.state.gifts) == ([1, 2, 1, 2, 1], 6)
    [blade] = driver.state.holdings_of(table_ids.DAEMON_WEAPON)
    homes_of_parts = [part.rule.home for part in driver.state.parts(blade) if part.rule]
    assert homes_of_parts.count("champions/daemon-weapons") == 3
    assert homes_of_parts.count("champions/weapon-forms") == 1


def test_a_second_daemon_weapon_has_different_abilities(driver):
    driver.create("khorne").reward(44, script={"champions/daemon-weapons": [3]})
    driver.reward(44, script={"champions/daemon-weapons": [3, 4]})
    assert len({rule.details[1].name for rule in lists.gifts(driver.state)[1:]}) == 2


@pytest.mark.parametrize(("god", "legal"), [("nurgle", True), ("khorne", False)])
def test_a_magic_item_instead(driver, god, legal):
    driver.create(god).reward(44, script={"daemon-weapon": ["item"]})
    assert (len(driver.names(Kind.ITEM)), driver.state.gifts) == (1, 2)
    assert (driver.champion.steps[-1].notes == ()) is legal


@pytest.mark.parametrize(("choice", "weapons"), [("property", 1), ("weapon", 2)])
def test_a_second_eye(driver, choice, weapons):
    driver.create("nurgle").reward(91)
    driver.reward(91, script={"chaos-weapon": [choice]})
    assert (driver.state.held[table_ids.CHAOS_WEAPON], driver.state.magic_level) == (
        weapons,
        2,
    )


def test_khorne_takes_only_the_top_magic_level(driver):
    driver.create("khorne", {"magic-points": [5, 10, 16]}, wizard_level=2)
    assert (driver.state.magic_level, driver.state.magic_points) == (1, 15)
    assert [spell.rule.level for spell in driver.state.of_kind(Kind.SPELL)] == [0, 0, 1, 1, 1]


def test_magic_wraps_to_level_one_after_four(driver):
    driver.create("tzeentch", wizard_level=4).play(Bestow(driver.id, None))
    spells = [holding.rule for holding in driver.state.of_kind(Kind.SPELL)]
    assert [spell.level for spell in spells] == [0, 0] + [
        n for n in (1, 2, 3, 4, 1) for _ in range(3)
    ]
    assert [spell.ref for spell in spells[2:14:3]] == list(driver.champion.god.spells)
    assert (len({spell.id for spell in spells}), driver.state.magic_level) == (17, 4)


def test_casting_outlasts_every_other_skill(driver):
    driver.create("slaanesh", {"skill-loss": [6, 6]}).reward(91)
    assert driver.names(Kind.SKILL) == []
    assert lists.casting_skills(driver.state) == ["Cast Spells (level 1)"]


def test_fighting_skills_are_the_last_to_be_forgotten(driver):
    assert driver.create("nurgle", {"skill-loss": [6, 5]}).names(Kind.SKILL) == ["Dodge Blow"]


def test_a_characteristic_at_zero_takes_its_skills(driver):
    driver.create("nurgle", {"skill-loss": [1, 1]}, profile={"Int": 20})
    thinking = {s.name for s in driver.state.of_kind(Kind.SKILL) if s.rule.stat == "Int"}
    kept = set(driver.names(Kind.SKILL)) - thinking
    driver.attribute("moronic")
    assert thinking
    assert set(driver.names(Kind.SKILL)) == kept


@pytest.mark.parametrize("roll", [CHAOS_SPAWN, MINDLESS])
def test_spawn_at_creation_is_rolled_again(driver, roll):
    driver.create("nurgle", {table_ids.ATTRIBUTES: [roll, FURRY]})
    assert (driver.state.fate, driver.names(Kind.ATTRIBUTE)) == (None, ["Furry"])
    assert driver.profile() == {**P, "T": 5}


def test_spawn_at_creation_may_be_kept(driver):
    driver.create("nurgle", {table_ids.ATTRIBUTES: [CHAOS_SPAWN], "spawn-at-creation": ["keep"]})
    assert driver.state.fate is Fate.SPAWN


@pytest.mark.parametrize("roll", [CHAOS_SPAWN, MINDLESS])
def test_later_it_stands_and_gives_one_d6_of_attributes_in_all(driver, roll):
    driver.create("nurgle").reward(
        1, script={table_ids.ATTRIBUTES: [roll, CHAOS_SPAWN], "times": [3]}
    )
    assert (driver.state.fate, driver.state.attributes) == (Fate.SPAWN, 5)


def test_a_gift_that_takes_the_last_will_makes_spawn(driver):
    driver.create("khorne", profile={"WP": 20}).gods_gift("personality-loss")
    assert driver.state.fate is Fate.SPAWN


def test_no_fellowship_or_a_mind_that_was_never_there_is_no_doom(driver):
    driver.create("khorne", profile={"Fel": 1, "Int": 0}).attribute("pointed-head")
    driver.gods_gift("crossbreed")
    assert (driver["Fel"], driver.state.fate) == (0, None)


def test_spawn_keep_gifts_but_lose_items_kit_and_familiars(driver):
    driver.create("tzeentch", trappings=("Shield",)).rewards(49, 44)
    driver.gods_gift("familiar")
    driver.play(MeetFate(driver.id, Fate.SPAWN, "He offended his god."))
    assert driver.names(Kind.ITEM, Kind.FAMILIAR, Kind.TRAPPING) == driver.followers == []
    assert driver.names(Kind.GIFT) == ["Chaos Armour", "Daemon Weapon"]
    assert armour_by_location(driver.state)[Location.BODY].total == 2


def test_a_prince_keeps_his_familiar_alone(driver):
    driver.create("tzeentch").reward(54)
    driver.gods_gift("familiar")
    driver.play(MeetFate(driver.id, Fate.DAEMON_PRINCE, "Raised."))
    assert [follower.name for follower in driver.followers] == ["Familiar"]
