import re
from fractions import Fraction

import pytest

from chaos_sheet.domain.campaign import Side
from chaos_sheet.domain.game import Dragged
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.commands import retinue_changes
from chaos_sheet.domain.games.champions.commands.career import Battle, MeetFate
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.rules.battles import Conduct, earnings
from chaos_sheet.domain.games.champions.sheets import ties
from chaos_sheet.domain.history.chronicle import Chronicle
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.profile import Stat
from tests.helpers import Always, P

HALF = Fraction(1, 2)
RISES = {"whim": [40], "rising": [40]}
STAYS_DEAD = {"whim": [40], "rising": [41]}


def fight(driver, script=None, day=10, **conduct):
    """Returns the rewards rolled, and the part held."""
    before = driver.state.rewards
    sides = Side("A", (driver.id,), conduct.get("won", False)), Side("The militia")
    battle = Battle(day=day, place="Red Ford", sides=sides, conduct={driver.id: Conduct(**conduct)})
    driver.play(battle, {table_ids.REWARDS: Always(64), **(script or {})})
    return driver.state.rewards - before, driver.state.partial_reward


def die(driver, script):
    driver.play(MeetFate(driver.id, Fate.DEAD, "Slain."), script)


def test_four_battles_under_nurgle(driver):
    driver.create("nurgle")
    assert fight(driver, deeds={"Give an enemy a lesser disease": 1}) == (0, HALF)
    assert fight(driver, won=True) == (1, HALF)
    assert fight(driver, won=True, taboos=("Aiding followers of Tzeentch",)) == (0, HALF)
    assert fight(driver, won=True, deeds={"Slay a champion of Tzeentch": 1}) == (2, 0)


def test_khornes_kills_count_for_each_victim_of_like_stature(driver):
    god, kills = driver.create("khorne").champion.god, {"Kill an enemy": 3}
    assert earnings(god, Conduct(deeds=kills, award=HALF), 0, 3).rolls == 2
    doubted = frozenset(deed.only_if for deed in god.deeds if deed.only_if)
    assert earnings(god, Conduct(won=True, deeds=kills, doubted=doubted), 0, 3).rolls == 1


def test_an_offence_may_make_spawn(driver):
    fight(
        driver.create("khorne"),
        won=True,
        taboos=("Aiding followers of Slaanesh",),
        unpardonable=True,
    )
    assert (driver.state.fate, driver.state.rewards) == (Fate.SPAWN, 2)


def test_the_slain_earn_nothing_and_casualties_come_first(driver):
    [troll] = driver.lead("khorne", 93).followers
    assert fight(driver, STAYS_DEAD, won=True, slain=True, casualties={troll.id: 1}) == (0, 0)
    assert (driver.state.fate, driver.question("successor")) == (Fate.DEAD, None)


def test_the_chronicle_has_the_battle_and_all_that_came_of_it(driver):
    fight(driver.lead("khorne", 93, name="Grald"), won=True)
    driver.reward(41)
    chronicle, [battle] = Chronicle(), driver.campaign.records
    [passage] = chronicle.passages(driver.campaign, battle=battle.seq)
    outcome, reward = (sentence.text for sentence in passage.sentences)
    assert re.match(r"Grald \w+ the militia at Red Ford", outcome)
    assert re.search(r"Grald.* the gift of Strength\.", reward)
    [unfolded] = chronicle.passages(driver.campaign, battle=battle.seq, unfolded=True)
    assert unfolded.sentences[-1].text.endswith(" gained the attribute Furry.")
    assert passage.day == 10 == driver.campaign.day
    [found] = chronicle.passages(driver.campaign, "GRALD frenzy")
    assert (found.heading, "the gift of Frenzy" in found.sentences[0].text) == (
        "Day 10, later",
        True,
    )


def test_a_skeleton_rises_only_on_the_whim_or_less(driver):
    die(driver.create("khorne"), STAYS_DEAD)
    assert driver.state.fate is Fate.DEAD


def test_a_skeleton_made_from_p(driver):
    driver.lead("khorne", 1, wizard_level=2)
    die(driver, {**RISES, "withering": [4]})
    assert list(driver.profile().values()) == [2, 25, 15, 2, 2, 6, 20, 0, 10, 15, 10, 15, 20, 10]
    assert (driver.state.fate, len(driver.followers)) == (Fate.SKELETON, 1)
    assert (driver.names(Kind.SPELL), driver.state.magic_points) == ([], 0)
    assert "Causes fear" in driver.names(Kind.TRAIT)


def test_a_skeleton_keeps_a_little_of_his_body_and_never_becomes_spawn(driver):
    die(driver.create("khorne", profile={"M": 2, "S": 1, "Int": 15}), {**RISES, "withering": [6]})
    assert (driver["M"], driver["S"], driver["Int"], driver.state.fate) == (
        1,
        1,
        0,
        Fate.SKELETON,
    )


@pytest.mark.parametrize(("wounds", "script"), [(1, {}), (2, {**RISES, "withering": [4]})])
def test_too_few_wounds_never_rise(driver, wounds, script):
    die(driver.create("khorne", profile={"W": wounds}), script)
    assert driver.state.fate is Fate.DEAD


def test_a_skeleton_crumbles_after_a_year_and_a_day(driver):
    fight(driver.create("khorne"), {**RISES, "withering": [1]}, slain=True)
    fight(driver, day=410, won=True)
    assert (driver.state.fate, driver.state.rewards) == (Fate.SKELETON, 2)
    fight(driver, day=411)
    assert driver.state.fate is Fate.DEAD


def test_an_heir_takes_the_warband_but_the_spawn_turn_wild(driver):
    [unit] = driver.lead("slaanesh", 1).followers
    driver.reward(59)
    die(driver, {**STAYS_DEAD, "successor": [unit.id]})
    _, heir = driver.campaign.under(None)
    assert (heir.can_be_rewarded, heir.state.count, heir.state.rewards) == (True, 1, 2)
    assert [each.id for each in driver.campaign.under(heir.id)] == [unit.id]
    assert [each.state.held[table_ids.WILD] for each in driver.followers] == [1] * 6
    assert ties.lineage(driver.campaign) == [ties.Descent(driver.id, heir.id, sponsored=False)]


def test_with_no_heir_the_warband_scatters(driver):
    driver.lead("nurgle", 1, 39).play(MeetFate(driver.id, Fate.SPAWN, "Fell."))
    assert list(driver.campaign.all_under(None)) == [driver.champion]


def test_a_fallen_champion_joins_another_as_spawn(driver):
    driver.create("nurgle").play(MeetFate(driver.id, Fate.SPAWN, "Fell."))
    fallen = driver.id
    driver.create("khorne").play(
        retinue_changes.drop(driver.campaign, Dragged(fallen), driver.id).command
    )
    assert [each.id for each in driver.followers] == [fallen]


def sponsored(driver, sponsor, fate=None, script=None):
    driver.create(None, sponsor=sponsor)
    if fate:
        driver.play(MeetFate(driver.id, fate, "So."), script)
    return driver.id


@pytest.fixture
def prince(driver):
    driver.create("khorne").attribute("horns")
    driver.play(MeetFate(driver.id, Fate.DAEMON_PRINCE, "Raised."))
    return driver.id


def test_a_princes_table_is_three_fifths_his_patrons(driver, prince):
    table_id = f"champions/gifts-{prince}"
    sponsored(driver, prince)
    driver.reward(70, script={table_id: [1000]})
    table = next(
        r.table for r in driver.asked if getattr(r, "table", None) and r.table.id == table_id
    )
    khornes = [row for row in table.entries if row.home == "champions/gifts-khorne"]
    assert (sum(map(table.chance, khornes)), table.gaps, table.overlaps) == (Fraction(3, 5), [], [])
    assert [row.name for row in table.entries if row not in khornes] == [
        "Furry",
        "Chaos Armour",
        "Horns",
    ]
    assert (driver.names(Kind.GIFT)[-1], driver["A"], driver.state.attributes) == ("Horns", 3, 1)
    assert driver.state.last_reward.from_god


def test_wounds_pass_up_one_for_two(driver, prince):
    middle = sponsored(driver, prince, Fate.DAEMON_PRINCE)
    wounds = []
    for _ in range(4):
        sponsored(driver, middle, Fate.DAEMON_PRINCE)
        wounds.append([driver.get(id).state.value(Stat.W) for id in (prince, middle)])
    assert wounds == [[17, 17], [18, 18], [18, 19], [19, 20]]


@pytest.mark.parametrize(("penalty", "wounds"), [(False, 16), (True, 15)])
def test_the_optional_penalty_for_spawn(driver, prince, penalty, wounds):
    driver.switch(sponsors_penalty=penalty)
    for _ in range(3):
        sponsored(driver, prince, Fate.SPAWN)
    assert driver.get(prince).state.value(Stat.W) == wounds


@pytest.mark.parametrize(
    ("script", "strength", "attributes"),
    [
        ({table_ids.REWARDS: [64]}, 11, 2),
        ({table_ids.REWARDS: [91]}, 8, 2),
        ({table_ids.REWARDS: [1], table_ids.ATTRIBUTES: [746]}, 8, 2),
        ({table_ids.REWARDS: [1], table_ids.ATTRIBUTES: [245]}, 8, 2),
    ],
)
def test_a_sponsors_reward_never_harms_him(driver, prince, script, strength, attributes):
    sponsored(driver, prince, Fate.DAEMON_PRINCE, {"sponsor": ["reward"], **script})
    state = driver.get(prince).state
    assert (state.value(Stat.S), state.attributes, state.value(Stat.W)) == (
        strength,
        attributes,
        16,
    )


def test_house_rules_for_the_eye(driver):
    driver.switch(gifts_for_prince=3, gifts_for_an_eye=2).create("nurgle").rewards(91)
    assert driver.state.gifts == 3
    driver.reward(91)
    assert driver.state.fate is Fate.DAEMON_PRINCE
    driver.switch(attributes_for_spawn=1).create("nurgle").reward(91)
    assert driver.state.fate is Fate.SPAWN


def test_house_rules_for_skills_followers_and_battles(driver):
    driver.switch(skill_loss=False, follower_rewards=False, rewards_a_battle=3).lead("nurgle", 1)
    assert fight(driver, award=5) == (3, 0)
    assert (len(driver.names(Kind.SKILL)), driver.followers[0].state.attributes) == (12, 0)


def test_the_cap_comes_and_goes(driver):
    driver.create("khorne").rewards(64, 64, 64)
    assert [driver.switch(capped=on)["S"] for on in (True, False)] == [10, 13]


def test_results_never_accepted_are_rolled_again(driver):
    driver.switch(never=("champions/rewards/chaos-spawn",)).create("nurgle").reward(59, 64)
    assert (driver.followers, driver.profile()["S"]) == ([], P["S"] + 3)


def test_those_who_fall_in_a_battle_neither_inherit_nor_earn(driver):
    [warrior] = driver.lead("nurgle", 39).followers
    conduct = {
        driver.id: Conduct(slain=True, casualties={warrior.id: 1}),
        warrior.id: Conduct(won=True),
    }
    driver.play(
        Battle(day=2, place="", sides=(Side("A"),), conduct=conduct),
        {"whim": [1, 1], "rising": [9, 9]},
    )
    [dead] = driver.followers
    assert (dead.state.fate, dead.state.rewards, driver.question("successor")) == (
        Fate.DEAD,
        2,
        None,
    )


def test_a_skeleton_crumbles_on_his_own_day_and_misses_later_battles(driver):
    fight(driver.create("khorne"), {**RISES, "withering": [1]}, slain=True)
    fight(driver, day=900, slain=True)
    assert [step.day for step in driver.champion.steps if step.title == "Fate"] == [10, 411]
