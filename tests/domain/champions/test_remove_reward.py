from attrs import evolve

from chaos_sheet.domain.game import Dragged
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.commands import retinue_changes
from chaos_sheet.domain.games.champions.commands.career import MeetFate, RemoveReward
from chaos_sheet.domain.games.champions.enums import Fate, StepKind
from chaos_sheet.domain.games.champions.sheets import lists
from chaos_sheet.domain.games.champions.sheets.history import history
from chaos_sheet.domain.history.copying import copy_within_campaign
from chaos_sheet.domain.wfrp import sums
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.profile import Stat
from tests.helpers import ChampionDriver, one_row_table, with_pack


def reward_seq(driver, number):
    return [step.seq for step in driver.champion.steps if step.kind is StepKind.REWARD][number - 1]


def remove(driver, number, *rolls):
    driver.play(
        RemoveReward(driver.id, reward_seq(driver, number), bool(rolls)), {table_ids.REWARDS: rolls}
    )
    return " ".join(driver.champion.steps[-1].notes)


def test_a_hand_edit_and_a_reward_on_one_characteristic(tmp_path):
    plus_one = one_row_table('{ do = "add", stat = "S", amount = 1 }', name="Sinew")
    driver = ChampionDriver(with_pack(tmp_path, {table_ids.REWARDS: plus_one}))
    driver.create("khorne", profile={"S": 3}).reward(1)
    readings = [driver["S"]]
    for _ in range(2):
        edited = evolve(driver.champion, profile={**driver.champion.profile, Stat.S: 5})
        driver.campaign = driver.campaign.with_subjects(edited)
        readings.append(driver["S"])
    assert sums.figure(driver.state, Stat.S).why.endswith(
        "Starting profile: 5\nSinew: +1, making 6"
    )
    remove(driver, 1)
    assert [*readings, driver["S"]] == [4, 6, 6, 5]


def test_a_later_verdict_stands_and_is_flagged(driver):
    driver.create("khorne").rewards(64, 41, 41, 41, 41, 91)
    said = remove(driver, 1)
    assert (driver["S"], driver.state.gifts, driver.state.fate) == (8, 5, Fate.DAEMON_PRINCE)
    assert "stand, and are flagged" in said
    fate = next(event for event in history(driver.campaign, driver.id) if event.occasion == "Fate")
    assert "Decided before Strength was removed. It stands." in fate.notes


def test_a_fusing_stands_when_an_earlier_suit_goes(driver):
    driver.create("nurgle").reward(49)
    driver.reward(49, script={"champions/armour-fusing": [6]})
    remove(driver, 1)
    assert driver["T"] == 7
    assert "Decided before Chaos Armour" in driver.champion.steps[-2].notes[0]


def test_skills_beasts_followers_and_their_rewards_go_back(driver):
    driver.lead("nurgle", 93, skills=("Ride",) * 30).reward(64)
    before = driver.campaign
    driver.reward(
        86,
        script={
            table_ids.RETINUE_CHECK: [3],
            table_ids.RETINUE: [1],
            "recipient": [driver.followers[0].id],
        },
    )
    said = remove(driver, 2)
    assert driver.followers == list(before.under(driver.id))
    assert driver.champion.steps[:-1] == before.subjects[driver.id].steps
    assert "never came" in said
    assert "remembers Ride" in said
    assert "no longer has Furry" in said


def test_a_gift_that_was_handed_down_goes_too(driver):
    [troll] = driver.lead("khorne", 93).followers
    driver.reward(44)
    driver.play(
        retinue_changes.drop(
            driver.campaign, Dragged(driver.id, lists.gifts(driver.state)[-1].keys), troll.id
        ).command
    )
    remove(driver, 1)
    assert driver.get(troll.id) == troll


def test_a_property_goes_with_its_weapon(driver):
    driver.create("nurgle").rewards(91, 91)
    remove(driver, 1)
    assert lists.special_rules(driver.state) == ()
    assert "Chaos Weapon" not in driver.names(Kind.GIFT)


def test_removing_the_last_reward_undoes_his_fate_and_his_heir(driver):
    [warrior] = driver.lead("nurgle", 39).followers
    driver.reward(1, script={table_ids.ATTRIBUTES: [245], "successor": [warrior.id]})
    driver.play(retinue_changes.Transfer(driver.id, warrior.id))
    remove(driver, 1)
    assert (driver.state.fate, driver.champion.owner, driver.get(warrior.id).owner) == (
        None,
        None,
        driver.id,
    )


def test_a_reward_rolled_again_takes_the_old_ones_place(driver):
    driver.create("khorne").rewards(41, 54, 54, 54, 54, 91)
    remove(driver, 1, 64)
    assert (driver["S"], driver.state.rewards, driver.names(Kind.GIFT)[1]) == (14, 8, "Strength")
    remove(driver, 1, 86)
    assert driver.followers == []
    ids = [op.id for step in driver.champion.steps for op in step.ops if op.op == "gain"]
    assert len(set(ids)) == len(ids)


def test_rewards_are_numbered_afresh(driver):
    driver.create("khorne").rewards(41, 64)
    remove(driver, 1)
    assert [e.occasion for e in history(driver.campaign, driver.id)][-2:] == [
        "Reward 1",
        "Frenzy removed",
    ]


def test_he_can_be_wound_back_and_copied_from_there(driver):
    driver.lead("nurgle", 1).reward(64)
    then, seq = driver.campaign, driver.campaign.sequence
    driver.reward(1, script={table_ids.ATTRIBUTES: [245]})
    past = driver.campaign.as_of(seq)
    assert past.subjects == then.subjects
    copied = copy_within_campaign(driver.campaign, past, driver.id)
    campaign, [id] = copied.campaign, copied.ids
    copy, [unit] = campaign.subjects[id], campaign.under(id)
    assert (copy.state.fate, copy.state.value(Stat.S), unit.creature.id) == (
        None,
        7,
        "beastman",
    )
    seqs = [step.seq for each in campaign.subjects.values() for step in each.steps]
    assert len(set(seqs)) == len(seqs)
    assert campaign.subjects[driver.id] is driver.champion


def test_an_heir_outlives_the_reward_that_brought_his_unit(driver):
    driver.lead("nurgle").reward(64)
    driver.reward(64, script={table_ids.RETINUE_CHECK: [3], table_ids.RETINUE: [1]})
    driver.play(MeetFate(driver.id, Fate.SPAWN, "Fell."), {"successor": [driver.followers[0].id]})
    assert "stays, having since become a champion" in remove(driver, 2)
    _, heir = driver.campaign.under(None)
    assert (heir.can_be_rewarded, heir.state.count, driver.campaign.under(heir.id)) == (
        True,
        1,
        [],
    )
    remove(driver, 1, 54)
    assert [each.name for each in driver.campaign.under(heir.id)] == ["Chaos Steed"]


def test_a_gift_given_to_one_who_never_came_is_returned(driver):
    driver.lead("nurgle").reward(44)
    driver.reward(64, script={table_ids.RETINUE_CHECK: [3], table_ids.RETINUE: [93]})
    blade = Dragged(driver.id, lists.gifts(driver.state)[1].keys)
    driver.play(retinue_changes.drop(driver.campaign, blade, driver.followers[0].id).command)
    remove(driver, 2)
    assert driver.names(Kind.GIFT) == ["Mark of Nurgle", "Daemon Weapon"]


def test_a_skeleton_gets_no_magic_from_a_reward_rolled_again(driver):
    driver.create("nurgle").reward(64)
    driver.play(MeetFate(driver.id, Fate.DEAD, "Slain."), {"whim": [90], "rising": [1]})
    remove(driver, 1, 91)
    assert (driver.names(Kind.SPELL), driver.state.held[table_ids.CHAOS_WEAPON]) == ([], 1)


def test_a_prince_made_mortal_sponsors_nobody(driver):
    driver.create("khorne").rewards(64, 64, 64, 64, 64, 91)
    prince, ward = driver.id, driver.create(None, sponsor=driver.id).id
    driver.id = prince
    assert "serves the god directly" in remove(driver, 6)
    driver.id = ward
    driver.reward(70)
    assert "champions/gifts-khorne" in driver.tables_rolled()
