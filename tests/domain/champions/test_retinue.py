import pytest

from chaos_sheet.domain.champions import homes, muster
from chaos_sheet.domain.champions.plays import Bestow, FollowerReward
from chaos_sheet.domain.champions.profile import Stat
from chaos_sheet.domain.champions.sheets import lists, titles
from chaos_sheet.domain.champions.sheets.describe import describe
from chaos_sheet.domain.champions.terms import Fate, Kind
from chaos_sheet.domain.game import Dragged
from chaos_sheet.engine.requests import Picked

BEASTMEN, DWARFS, SORCERER, WARRIOR, HUMANS, TROLL = 1, 31, 36, 39, 54, 93


def kinds(bench):
    return [titles.kind_of(each, each.standing.count) for each in bench.followers]


def held(character, *kinds):
    return [each.name for each in character.standing.of_kind(*kinds)]


def reward_follower(bench, follower, *rolls, script=None):
    answers = {"recipient": [follower.id], homes.FOLLOWER_REWARDS: rolls, **(script or {})}
    bench.play(FollowerReward(bench.id), answers)
    return bench.get(follower.id)


def drop(bench, subject, target, keys=()):
    move = muster.drop(bench.campaign, Dragged(subject, keys), target)
    if not isinstance(move, str):
        bench.play(move.play)
    return move


def test_the_first_retinue_and_its_first_reward(bench):
    script = {homes.RETINUE_CHECK: [6], homes.RETINUE: [30, 31], "count": [7, 5]}
    script |= {"recipient": [lambda request: request.options[1].id], homes.FOLLOWER_REWARDS: [81]}
    bench.create("nurgle", script, loner=False)
    assert kinds(bench) == ["7 Beastmen", "5 Chaos Dwarfs"]
    beastmen, dwarfs = bench.followers
    assert bench.profile(dwarfs) == {**dwarfs.profile, "S": 4, "T": 5}
    assert bench.profile(beastmen) == beastmen.profile


def test_there_is_a_check_for_every_two_rewards_and_tzeentchs_attributes_are_one(bench):
    bench.create("tzeentch", {"times": [3]}, loner=False)
    checks = [bench.tables_rolled().count(homes.RETINUE_CHECK)]
    checks += [
        bench.reward(64) or bench.tables_rolled().count(homes.RETINUE_CHECK) for _ in range(4)
    ]
    assert checks == [1, 0, 1, 0, 1]


def test_the_order_is_reward_skills_retinue_and_then_a_follower(bench):
    bench.lead("nurgle", BEASTMEN, skills=("Ride",) * 30).reward(64)
    bench.reward(64)
    asked = [getattr(request, "purpose", None) or request.table.id for request in bench.asked]
    assert asked[:7] == [
        *(homes.REWARDS, "refuse", "skill-loss", "skills"),
        *(homes.RETINUE_CHECK, "recipient", homes.FOLLOWER_REWARDS),
    ]


def test_a_loner_draws_nobody_and_his_beasts_get_nothing(bench):
    bench.create("khorne").rewards(54, 64)
    assert bench.tables_rolled() == [homes.REWARDS]


@pytest.mark.parametrize(
    ("rolls", "creature", "dice", "kit"),
    [
        ((1, 30), "beastman", "2D6", {"Light armour", "Shield"}),
        ((31, 35), "chaos-dwarf", "2D4", {"Light armour", "Shield", "Hand weapon"}),
        ((42, 46), "dark-elf", "D6", {"Light armour", "Hand weapon"}),
        ((47, 51), "chaos-goblin", "D6", {"Light armour", "Shield", "Hand weapon"}),
        ((52, 53), "harpy", "D4", set()),
        ((54, 73), "human", "2D6", {"Shield", "Hand weapon"}),
        ((74, 78), "hobgoblin", "D6", {"Light armour", "Shield", "Hand weapon"}),
        ((79, 80), "minotaur", "D4", {"Hand weapon"}),
        ((81, 82), "ogre", "D4", {"Hand weapon"}),
        ((83, 87), "orc", "D6", {"Light armour", "Shield", "Hand weapon"}),
        ((88, 92), "skaven", "2D4", {"Light armour", "Shield", "Hand weapon"}),
        ((95, 99), "giant-wolf", "2D6", set()),
    ],
)
def test_the_units_of_the_retinue_table(bench, rolls, creature, dice, kit):
    bench.lead("nurgle", *rolls)
    assert [each.creature.id for each in bench.followers] == [creature] * 2
    assert str(bench.question("count").dice) == dice
    assert kit <= set(held(bench.followers[0], Kind.TRAPPING))


def test_options_are_offered_and_skaven_attributes_stop_at_none(bench):
    bench.lead("khorne")
    extras = ["champions/trappings/bow", "champions/boons/hounds-face"]
    script = {"extra-kit": extras, "optional-attribute": ["yes"]}
    bench.play(
        Bestow(bench.id, homes.RETINUE), {homes.RETINUE: [HUMANS], **script, "attributes": [1]}
    )
    bench.play(Bestow(bench.id, homes.RETINUE), {homes.RETINUE: [88], "attributes": [-3]})
    cultists, skaven = bench.followers
    assert "Bow" in held(cultists, Kind.TRAPPING)
    assert (held(cultists, Kind.ATTRIBUTE), held(skaven, Kind.ATTRIBUTE)) == (
        ["Bestial Face (hound)", "Furry"],
        [],
    )


def test_warriors_and_sorcerers_are_champions_with_no_retinue(bench):
    warrior, sorcerer = bench.lead("nurgle", WARRIOR, SORCERER).followers
    assert homes.RETINUE_CHECK not in bench.tables_rolled()
    assert (warrior.standing.rewards, sorcerer.standing.rewards) == (2, 3)
    assert (warrior.god, warrior.is_champion, sorcerer.began_as_wizard) == (
        bench.champion.god,
        True,
        True,
    )
    assert held(warrior, Kind.TRAPPING) == ["Heavy armour", "Shield", "Hand weapon"]
    assert held(sorcerer, Kind.TRAPPING) == ["Hand weapon"]


def test_khorne_sends_no_wizards(bench):
    assert kinds(bench.lead("khorne", SORCERER, 94)) == ["Chaos Warrior", "Human"]
    assert kinds(bench.lead("nurgle", SORCERER, 94)) == ["Chaos Sorcerer", "Wizard"]
    assert bench.followers[1].standing.magic_level > 0


@pytest.mark.parametrize(("loner", "bands"), [(False, 2), (True, 0)])
def test_a_chaos_lord_draws_two_bands(bench, loner, bands):
    bench.create("nurgle", loner=loner).attribute("chaos-lord")
    assert bench.tables_rolled().count(homes.RETINUE) == bands


def test_strength_and_toughness_of_followers_stop_at_ten(bench):
    [troll] = bench.lead("nurgle", TROLL).followers
    for _ in range(7):
        troll = reward_follower(bench, troll, 81)
    assert (troll.standing.value(Stat.S), troll.standing.value(Stat.T)) == (10, 10)


def test_followers_made_spawn_need_a_handler_and_get_no_more(bench):
    beastmen, troll = bench.lead("nurgle", BEASTMEN, TROLL).followers
    spawn = reward_follower(bench, beastmen, 86, script={"times": [2], "handler": [troll.id]})
    assert (spawn.standing.fate, spawn.standing.attributes, spawn.owner) == (
        Fate.SPAWN,
        8,
        troll.id,
    )
    bench.reward(64)
    assert [option.id for option in bench.question("recipient").options] == [troll.id]
    [roster, _] = next(
        s for s in describe(bench.campaign, bench.id).sections if s.id == "retinue"
    ).blocks
    assert f"Handler: {troll.name}." in roster.members[1].digest[0]


def test_spawn_may_be_cast_out(bench):
    [beastmen] = bench.lead("nurgle", BEASTMEN).followers
    reward_follower(bench, beastmen, 90, script={"handler": [""]})
    assert bench.followers == []


def test_multiple_rewards_recurse_with_a_recipient_each_time(bench):
    one, other = bench.lead("nurgle", BEASTMEN, DWARFS).followers
    recipients = [each.id for each in (one, other, one, one)]
    bench.play(
        FollowerReward(bench.id),
        {"recipient": recipients, homes.FOLLOWER_REWARDS: [91, 95, 1, 1], "rewards": [2, 1]},
    )
    assert [each.standing.attributes for each in bench.followers] == [2, 0]


def test_a_special_reward_goes_to_one_creature_and_an_attribute_is_armour(bench):
    [unit] = bench.lead("nurgle", BEASTMEN).followers
    unit = reward_follower(bench, unit, 1)
    rest = reward_follower(bench, unit, 96, script={homes.REWARDS: [17]})
    chosen = bench.followers[1]
    assert (rest.standing.count, chosen.standing.count) == (unit.standing.count - 1, 1)
    assert (held(rest, Kind.GIFT), held(chosen, Kind.GIFT)) == ([], ["Chaos Armour"])
    assert held(chosen, Kind.ATTRIBUTE) == ["Furry"]


def test_a_follower_is_judged_on_his_own_tallies(bench):
    [troll] = bench.lead("nurgle", TROLL).followers
    for _ in range(6):
        reward_follower(bench, troll, 96, script={homes.REWARDS: [64]})
    prince = reward_follower(bench, troll, 96, script={homes.REWARDS: [91]})
    assert (prince.standing.fate, prince.owner, bench.standing.fate) == (
        Fate.DAEMON_PRINCE,
        None,
        None,
    )


def test_a_spare_gift_is_handed_down_and_still_counts(bench):
    [troll] = bench.lead("slaanesh", TROLL).followers
    for roll in (70, 64, 70):
        bench.reward(
            roll,
            script={"champions/gifts-slaanesh": [Picked("razor-edged-tail")]} if roll == 70 else {},
        )
    assert (bench.names(Kind.GIFT).count("Razor-edged Tail"), bench.standing.gifts) == (1, 4)
    assert bench.get(troll.id).standing.value(Stat.A) == troll.profile[Stat.A] + 1


def test_a_weapon_dragged_to_a_unit_goes_to_one_of_them_whole(bench):
    [unit] = bench.lead("khorne", BEASTMEN).followers
    bench.reward(44)
    blade = lists.gifts(bench.standing)[-1]
    drop(bench, bench.id, unit.id, blade.keys)
    assert (bench.names(Kind.GIFT), bench.standing.gifts) == (["Chaos Armour"], 2)
    assert lists.gifts(bench.followers[1].standing)[0].line == blade.line


def test_split_and_merge_keep_the_count(bench):
    bench.lead("nurgle").play(Bestow(bench.id, homes.RETINUE), {homes.RETINUE: [1], "count": [9]})
    [unit] = bench.followers
    bench.play(muster.Split(unit.id, 4))
    bench.play(muster.Casualties(unit.id, 2))
    assert kinds(bench) == ["3 Beastmen", "4 Beastmen"]
    drop(bench, bench.followers[1].id, unit.id)
    assert kinds(bench) == ["7 Beastmen"]


def test_a_dead_handlers_charges_pass_to_his_master(bench):
    [troll] = bench.lead("nurgle", TROLL).followers
    bench.reward(54, script={"steed": [1]})
    drop(bench, bench.followers[1].id, troll.id)
    assert kinds(bench) == ["Troll"]
    bench.play(muster.Casualties(troll.id, 1))
    assert kinds(bench) == ["Chaos Steed"]


def test_impossible_drops_say_why(bench):
    warrior, beastmen, dwarfs = bench.lead("khorne", WARRIOR, BEASTMEN, DWARFS).followers
    bench.reward(49, script={"champions/armour-fusing": [6]})
    bench.rewards(64, 54)
    steed, (armour, strength, _) = bench.followers[-1], lists.gifts(bench.standing)
    before = bench.campaign
    assert "own retinue" in drop(bench, bench.id, warrior.id)
    assert "already answers" in drop(bench, warrior.id, bench.id)
    assert "can lead nobody" in drop(bench, beastmen.id, steed.id)
    assert "Only a champion" in drop(bench, beastmen.id, dwarfs.id)
    assert "single living" in drop(bench, beastmen.id, None)
    assert "fused" in drop(bench, bench.id, warrior.id, armour.keys)
    assert "cannot be handed on" in drop(bench, bench.id, warrior.id, strength.keys)
    assert bench.campaign is before


def test_a_follower_may_strike_out_and_is_marked(bench):
    [troll] = bench.lead("nurgle", TROLL).followers
    drop(bench, troll.id, None)
    assert (bench.get(troll.id).can_be_rewarded, bench.get(troll.id).standing.rewards) == (True, 2)
    assert len(bench.campaign.under(None)) == 2


def test_a_gift_that_goes_to_and_fro_counts_once_for_each(bench):
    [troll] = bench.lead("nurgle", TROLL).followers
    bench.reward(44)
    for giver, taker in [(bench.id, troll.id), (troll.id, bench.id)] * 2:
        drop(bench, giver, taker, lists.gifts(bench.get(giver).standing)[-1].keys)
    assert (bench.standing.gifts, bench.get(troll.id).standing.gifts) == (2, 1)
