from fractions import Fraction

import pytest

from chaos_sheet.domain.campaign import Side
from chaos_sheet.domain.champions import homes, muster
from chaos_sheet.domain.champions.plays import Battle, MeetFate, OffScreenBattle
from chaos_sheet.domain.champions.profile import Stat
from chaos_sheet.domain.champions.rules.battles import Conduct, earnings
from chaos_sheet.domain.champions.sheets import ties
from chaos_sheet.domain.champions.terms import Fate, Kind
from chaos_sheet.domain.chronicle import Chronicle
from chaos_sheet.domain.game import Dragged
from tests.support import Always, P

HALF = Fraction(1, 2)
RISES = {"whim": [40], "rising": [40]}
STAYS_DEAD = {"whim": [40], "rising": [41]}


def fight(bench, script=None, day=10, **conduct):
    """Returns the rewards rolled, and the part held."""
    before = bench.standing.rewards
    sides = Side("A", (bench.id,), conduct.get("won", False)), Side("The militia")
    battle = Battle(day=day, place="Red Ford", sides=sides, conduct={bench.id: Conduct(**conduct)})
    bench.play(battle, {homes.REWARDS: Always(64), **(script or {})})
    return bench.standing.rewards - before, bench.standing.held_part


def die(bench, script):
    bench.play(MeetFate(bench.id, Fate.DEAD, "Slain."), script)


def test_four_battles_under_nurgle(bench):
    bench.create("nurgle")
    assert fight(bench, deeds={"Give an enemy a lesser disease": 1}) == (0, HALF)
    assert fight(bench, won=True) == (1, HALF)
    assert fight(bench, won=True, taboos=("Aiding followers of Tzeentch",)) == (0, HALF)
    assert fight(bench, won=True, deeds={"Slay a champion of Tzeentch": 1}) == (2, 0)


def test_khornes_kills_count_for_each_victim_of_like_stature(bench):
    god, kills = bench.create("khorne").champion.god, {"Kill an enemy": 3}
    assert earnings(god, Conduct(deeds=kills, award=HALF), 0, 3).rolls == 2
    doubted = frozenset(deed.only_if for deed in god.deeds if deed.only_if)
    assert earnings(god, Conduct(won=True, deeds=kills, doubted=doubted), 0, 3).rolls == 1


def test_an_offence_may_make_spawn(bench):
    fight(
        bench.create("khorne"),
        won=True,
        taboos=("Aiding followers of Slaanesh",),
        unpardonable=True,
    )
    assert (bench.standing.fate, bench.standing.rewards) == (Fate.SPAWN, 2)


def test_the_slain_earn_nothing_and_casualties_come_first(bench):
    [troll] = bench.lead("khorne", 93).followers
    assert fight(bench, STAYS_DEAD, won=True, slain=True, casualties={troll.id: 1}) == (0, 0)
    assert (bench.standing.fate, bench.question("successor")) == (Fate.DEAD, None)


def test_the_chronicle_has_the_battle_and_all_that_came_of_it(bench):
    fight(bench.lead("khorne", 93, name="Grald"), won=True)
    bench.reward(41)
    chronicle, [battle] = Chronicle(), bench.campaign.records
    lines = chronicle.lines(bench.campaign, battle=battle.seq)
    assert [line.what for line in reversed(lines)] == [
        "Battle at Red Ford: Grald against The militia. Won by Grald.",
        "Battle at Red Ford: Win and survive: 1. Rewards earned: 1.",
        "Reward: Strength.",
        "Follower's reward: Furry.",
    ]
    assert {line.day for line in lines} == {10} == {bench.campaign.day}
    assert [line.what for line in chronicle.lines(bench.campaign, "GRALD frenzy")] == [
        "Reward: Frenzy."
    ]


def test_a_skeleton_rises_only_on_the_whim_or_less(bench):
    die(bench.create("khorne"), STAYS_DEAD)
    assert bench.standing.fate is Fate.DEAD


def test_a_skeleton_made_from_p(bench):
    bench.lead("khorne", 1, wizard_level=2)
    die(bench, {**RISES, "withering": [4]})
    assert list(bench.profile().values()) == [2, 25, 15, 2, 2, 6, 20, 0, 10, 15, 10, 15, 20, 10]
    assert (bench.standing.fate, len(bench.followers)) == (Fate.SKELETON, 1)
    assert (bench.names(Kind.SPELL), bench.standing.magic_points) == ([], 0)
    assert "Causes fear" in bench.names(Kind.TRAIT)


def test_a_skeleton_keeps_a_little_of_his_body_and_never_becomes_spawn(bench):
    die(bench.create("khorne", profile={"M": 2, "S": 1, "Int": 15}), {**RISES, "withering": [6]})
    assert (bench["M"], bench["S"], bench["Int"], bench.standing.fate) == (1, 1, 0, Fate.SKELETON)


@pytest.mark.parametrize(("wounds", "script"), [(1, {}), (2, {**RISES, "withering": [4]})])
def test_too_few_wounds_never_rise(bench, wounds, script):
    die(bench.create("khorne", profile={"W": wounds}), script)
    assert bench.standing.fate is Fate.DEAD


def test_a_skeleton_crumbles_after_a_year_and_a_day(bench):
    fight(bench.create("khorne"), {**RISES, "withering": [1]}, slain=True)
    fight(bench, day=410, won=True)
    assert (bench.standing.fate, bench.standing.rewards) == (Fate.SKELETON, 2)
    fight(bench, day=411)
    assert bench.standing.fate is Fate.DEAD


def test_an_heir_takes_the_warband_but_the_spawn_turn_wild(bench):
    [unit] = bench.lead("slaanesh", 1).followers
    bench.reward(59)
    die(bench, {**STAYS_DEAD, "successor": [unit.id]})
    _, heir = bench.campaign.under(None)
    assert (heir.can_be_rewarded, heir.standing.count, heir.standing.rewards) == (True, 1, 2)
    assert [each.id for each in bench.campaign.under(heir.id)] == [unit.id]
    assert [each.standing.held[homes.WILD] for each in bench.followers] == [1] * 6
    assert ties.lineage(bench.campaign) == [ties.Descent(bench.id, heir.id, sponsored=False)]


def test_with_no_heir_the_warband_scatters(bench):
    bench.lead("nurgle", 1, 39).play(MeetFate(bench.id, Fate.SPAWN, "Fell."))
    assert list(bench.campaign.all_under(None)) == [bench.champion]


def test_a_fallen_champion_joins_another_as_spawn(bench):
    bench.create("nurgle").play(MeetFate(bench.id, Fate.SPAWN, "Fell."))
    fallen = bench.id
    bench.create("khorne").play(muster.drop(bench.campaign, Dragged(fallen), bench.id).play)
    assert [each.id for each in bench.followers] == [fallen]


def sponsored(bench, sponsor, fate=None, script=None):
    bench.create(None, sponsor=sponsor)
    if fate:
        bench.play(MeetFate(bench.id, fate, "So."), script)
    return bench.id


@pytest.fixture
def prince(bench):
    bench.create("khorne").attribute("horns")
    bench.play(MeetFate(bench.id, Fate.DAEMON_PRINCE, "Raised."))
    return bench.id


def test_a_princes_table_is_three_fifths_his_patrons(bench, prince):
    table_id = f"champions/gifts-{prince}"
    sponsored(bench, prince)
    bench.reward(70, script={table_id: [1000]})
    table = next(
        r.table for r in bench.asked if getattr(r, "table", None) and r.table.id == table_id
    )
    khornes = [row for row in table.entries if row.home == "champions/gifts-khorne"]
    assert (sum(map(table.chance, khornes)), table.gaps, table.overlaps) == (Fraction(3, 5), [], [])
    assert [row.name for row in table.entries if row not in khornes] == [
        "Furry",
        "Chaos Armour",
        "Horns",
    ]
    assert (bench.names(Kind.GIFT)[-1], bench["A"], bench.standing.attributes) == ("Horns", 3, 1)
    assert bench.standing.last_reward.from_god


def test_wounds_pass_up_one_for_two(bench, prince):
    middle = sponsored(bench, prince, Fate.DAEMON_PRINCE)
    wounds = []
    for _ in range(4):
        sponsored(bench, middle, Fate.DAEMON_PRINCE)
        wounds.append([bench.get(id).standing.value(Stat.W) for id in (prince, middle)])
    assert wounds == [[17, 17], [18, 18], [18, 19], [19, 20]]


@pytest.mark.parametrize(("penalty", "wounds"), [(False, 16), (True, 15)])
def test_the_optional_penalty_for_spawn(bench, prince, penalty, wounds):
    bench.switch(sponsors_penalty=penalty)
    for _ in range(3):
        sponsored(bench, prince, Fate.SPAWN)
    assert bench.get(prince).standing.value(Stat.W) == wounds


@pytest.mark.parametrize(
    ("script", "strength", "attributes"),
    [
        ({homes.REWARDS: [64]}, 11, 2),
        ({homes.REWARDS: [91]}, 8, 2),
        ({homes.REWARDS: [1], homes.ATTRIBUTES: [746]}, 8, 2),
        ({homes.REWARDS: [1], homes.ATTRIBUTES: [245]}, 8, 2),
    ],
)
def test_a_sponsors_reward_never_harms_him(bench, prince, script, strength, attributes):
    sponsored(bench, prince, Fate.DAEMON_PRINCE, {"sponsor": ["reward"], **script})
    standing = bench.get(prince).standing
    assert (standing.value(Stat.S), standing.attributes, standing.value(Stat.W)) == (
        strength,
        attributes,
        16,
    )


def test_every_off_screen_battle_can_be_fought(bench):
    start = bench.lead("khorne", 1).campaign
    rewards = []
    for roll in (1, 2, 4, 9, 11, 20):
        bench.campaign = start
        bench.play(
            OffScreenBattle(bench.id, 30), {homes.MEANWHILE: [roll], homes.REWARDS: Always(64)}
        )
        rewards.append(bench.standing.rewards - 2)
    assert (rewards, bench.campaign.day) == ([0, 0, 0, 0, 1, 2], 30)


def test_house_rules_for_the_eye(bench):
    bench.switch(gifts_for_prince=3, gifts_for_an_eye=2).create("nurgle").rewards(91)
    assert bench.standing.gifts == 3
    bench.reward(91)
    assert bench.standing.fate is Fate.DAEMON_PRINCE
    bench.switch(attributes_for_spawn=1).create("nurgle").reward(91)
    assert bench.standing.fate is Fate.SPAWN


def test_house_rules_for_skills_followers_and_battles(bench):
    bench.switch(skill_loss=False, follower_rewards=False, rewards_a_battle=3).lead("nurgle", 1)
    assert fight(bench, award=5) == (3, 0)
    assert (len(bench.names(Kind.SKILL)), bench.followers[0].standing.attributes) == (12, 0)


def test_the_cap_comes_and_goes(bench):
    bench.create("khorne").rewards(64, 64, 64)
    assert [bench.switch(capped=on)["S"] for on in (True, False)] == [10, 13]


def test_results_never_accepted_are_rolled_again(bench):
    bench.switch(never=("champions/rewards/chaos-spawn",)).create("nurgle").reward(59, 64)
    assert (bench.followers, bench.profile()["S"]) == ([], P["S"] + 3)


def test_those_who_fall_in_a_battle_neither_inherit_nor_earn(bench):
    [warrior] = bench.lead("nurgle", 39).followers
    conduct = {
        bench.id: Conduct(slain=True, casualties={warrior.id: 1}),
        warrior.id: Conduct(won=True),
    }
    bench.play(
        Battle(day=2, place="", sides=(Side("A"),), conduct=conduct),
        {"whim": [1, 1], "rising": [9, 9]},
    )
    [dead] = bench.followers
    assert (dead.standing.fate, dead.standing.rewards, bench.question("successor")) == (
        Fate.DEAD,
        2,
        None,
    )


def test_a_skeleton_crumbles_on_his_own_day_and_misses_later_battles(bench):
    fight(bench.create("khorne"), {**RISES, "withering": [1]}, slain=True)
    fight(bench, day=900, slain=True)
    assert [step.day for step in bench.champion.steps if step.title == "Fate"] == [10, 411]
