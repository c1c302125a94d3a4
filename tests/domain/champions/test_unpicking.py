from attrs import evolve

from chaos_sheet.domain.champions import homes, muster
from chaos_sheet.domain.champions.plays import MeetFate, Unpick
from chaos_sheet.domain.champions.profile import Stat
from chaos_sheet.domain.champions.sheets import lists, sums
from chaos_sheet.domain.champions.sheets.history import history
from chaos_sheet.domain.champions.terms import Fate, Kind, StepKind
from chaos_sheet.domain.copying import copy_within_campaign
from chaos_sheet.domain.game import Dragged
from tests.support import Bench, one_row_table, with_pack


def reward_seq(bench, number):
    return [step.seq for step in bench.champion.steps if step.kind is StepKind.REWARD][number - 1]


def remove(bench, number, *rolls):
    bench.play(Unpick(bench.id, reward_seq(bench, number), bool(rolls)), {homes.REWARDS: rolls})
    return " ".join(bench.champion.steps[-1].notes)


def test_a_hand_edit_and_a_reward_on_one_characteristic(tmp_path):
    plus_one = one_row_table('{ do = "add", stat = "S", amount = 1 }', name="Sinew")
    bench = Bench(with_pack(tmp_path, {homes.REWARDS: plus_one}))
    bench.create("khorne", profile={"S": 3}).reward(1)
    readings = [bench["S"]]
    for _ in range(2):
        edited = evolve(bench.champion, profile={**bench.champion.profile, Stat.S: 5})
        bench.campaign = bench.campaign.with_subjects(edited)
        readings.append(bench["S"])
    assert sums.figure(bench.standing, Stat.S).why.endswith(
        "Starting profile: 5\nSinew: +1, making 6"
    )
    remove(bench, 1)
    assert [*readings, bench["S"]] == [4, 6, 6, 5]


def test_a_later_verdict_stands_and_is_flagged(bench):
    bench.create("khorne").rewards(64, 41, 41, 41, 41, 91)
    said = remove(bench, 1)
    assert (bench["S"], bench.standing.gifts, bench.standing.fate) == (8, 5, Fate.DAEMON_PRINCE)
    assert "stand, and are flagged" in said
    fate = next(event for event in history(bench.campaign, bench.id) if event.occasion == "Fate")
    assert "Decided before Strength was removed. It stands." in fate.notes


def test_a_fusing_stands_when_an_earlier_suit_goes(bench):
    bench.create("nurgle").reward(49)
    bench.reward(49, script={"champions/armour-fusing": [6]})
    remove(bench, 1)
    assert bench["T"] == 7
    assert "Decided before Chaos Armour" in bench.champion.steps[-2].notes[0]


def test_skills_beasts_followers_and_their_rewards_go_back(bench):
    bench.lead("nurgle", 93, skills=("Ride",) * 30).reward(64)
    before = bench.campaign
    bench.reward(
        86,
        script={homes.RETINUE_CHECK: [3], homes.RETINUE: [1], "recipient": [bench.followers[0].id]},
    )
    said = remove(bench, 2)
    assert bench.followers == list(before.under(bench.id))
    assert bench.champion.steps[:-1] == before.subjects[bench.id].steps
    assert "never came" in said
    assert "remembers Ride" in said
    assert "no longer has Furry" in said


def test_a_gift_that_was_handed_down_goes_too(bench):
    [troll] = bench.lead("khorne", 93).followers
    bench.reward(44)
    bench.play(
        muster.drop(
            bench.campaign, Dragged(bench.id, lists.gifts(bench.standing)[-1].keys), troll.id
        ).play
    )
    remove(bench, 1)
    assert bench.get(troll.id) == troll


def test_a_property_goes_with_its_weapon(bench):
    bench.create("nurgle").rewards(91, 91)
    remove(bench, 1)
    assert lists.special_rules(bench.standing) == ()
    assert "Chaos Weapon" not in bench.names(Kind.GIFT)


def test_removing_the_last_reward_undoes_his_fate_and_his_heir(bench):
    [warrior] = bench.lead("nurgle", 39).followers
    bench.reward(1, script={homes.ATTRIBUTES: [245], "successor": [warrior.id]})
    bench.play(muster.Transfer(bench.id, warrior.id))
    remove(bench, 1)
    assert (bench.standing.fate, bench.champion.owner, bench.get(warrior.id).owner) == (
        None,
        None,
        bench.id,
    )


def test_a_reward_rolled_again_takes_the_old_ones_place(bench):
    bench.create("khorne").rewards(41, 54, 54, 54, 54, 91)
    remove(bench, 1, 64)
    assert (bench["S"], bench.standing.rewards, bench.names(Kind.GIFT)[1]) == (14, 8, "Strength")
    remove(bench, 1, 86)
    assert bench.followers == []
    ids = [op.id for step in bench.champion.steps for op in step.ops if op.op == "gain"]
    assert len(set(ids)) == len(ids)


def test_rewards_are_numbered_afresh(bench):
    bench.create("khorne").rewards(41, 64)
    remove(bench, 1)
    assert [e.occasion for e in history(bench.campaign, bench.id)][-2:] == [
        "Reward 1",
        "Frenzy removed",
    ]


def test_he_can_be_wound_back_and_copied_from_there(bench):
    bench.lead("nurgle", 1).reward(64)
    then, seq = bench.campaign, bench.campaign.sequence
    bench.reward(1, script={homes.ATTRIBUTES: [245]})
    past = bench.campaign.as_of(seq)
    assert past.subjects == then.subjects
    copied = copy_within_campaign(bench.campaign, past, bench.id)
    campaign, [id] = copied.campaign, copied.ids
    copy, [unit] = campaign.subjects[id], campaign.under(id)
    assert (copy.standing.fate, copy.standing.value(Stat.S), unit.creature.id) == (
        None,
        7,
        "beastman",
    )
    seqs = [step.seq for each in campaign.subjects.values() for step in each.steps]
    assert len(set(seqs)) == len(seqs)
    assert campaign.subjects[bench.id] is bench.champion


def test_an_heir_outlives_the_reward_that_brought_his_unit(bench):
    bench.lead("nurgle").reward(64)
    bench.reward(64, script={homes.RETINUE_CHECK: [3], homes.RETINUE: [1]})
    bench.play(MeetFate(bench.id, Fate.SPAWN, "Fell."), {"successor": [bench.followers[0].id]})
    assert "stays, having since become a champion" in remove(bench, 2)
    _, heir = bench.campaign.under(None)
    assert (heir.can_be_rewarded, heir.standing.count, bench.campaign.under(heir.id)) == (
        True,
        1,
        [],
    )
    remove(bench, 1, 54)
    assert [each.name for each in bench.campaign.under(heir.id)] == ["Chaos Steed"]


def test_a_gift_given_to_one_who_never_came_is_returned(bench):
    bench.lead("nurgle").reward(44)
    bench.reward(64, script={homes.RETINUE_CHECK: [3], homes.RETINUE: [93]})
    blade = Dragged(bench.id, lists.gifts(bench.standing)[1].keys)
    bench.play(muster.drop(bench.campaign, blade, bench.followers[0].id).play)
    remove(bench, 2)
    assert bench.names(Kind.GIFT) == ["Mark of Nurgle", "Daemon Weapon"]


def test_a_skeleton_gets_no_magic_from_a_reward_rolled_again(bench):
    bench.create("nurgle").reward(64)
    bench.play(MeetFate(bench.id, Fate.DEAD, "Slain."), {"whim": [90], "rising": [1]})
    remove(bench, 1, 91)
    assert (bench.names(Kind.SPELL), bench.standing.held[homes.CHAOS_WEAPON]) == ([], 1)


def test_a_prince_made_mortal_sponsors_nobody(bench):
    bench.create("khorne").rewards(64, 64, 64, 64, 64, 91)
    prince, ward = bench.id, bench.create(None, sponsor=bench.id).id
    bench.id = prince
    assert "serves his god directly" in remove(bench, 6)
    bench.id = ward
    bench.reward(70)
    assert "champions/gifts-khorne" in bench.tables_rolled()
