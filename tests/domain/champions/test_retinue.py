import pytest
from attrs import evolve

from chaos_sheet.domain.game import Dragged
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.commands import retinue_changes
from chaos_sheet.domain.games.champions.commands.career import Bestow, FollowerReward, MeetFate
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.sheets import lists, titles
from chaos_sheet.domain.games.champions.sheets.describe import describe
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.requests import Picked

BEASTMEN, DWARFS, SORCERER, WARRIOR, HUMANS, TROLL = 1, 31, 36, 39, 54, 93


def kinds(driver):
    return [titles.kind_of(each, each.state.count) for each in driver.followers]


def held(character, *kinds):
    return [each.name for each in character.state.of_kind(*kinds)]


def reward_follower(driver, follower, *rolls, script=None):
    answers = {"recipient": [follower.id], table_ids.FOLLOWER_REWARDS: rolls, **(script or {})}
    driver.play(FollowerReward(driver.id), answers)
    return driver.get(follower.id)


def drop(driver, subject, target, keys=()):
    move = retinue_changes.drop(driver.campaign, Dragged(subject, keys), target)
    if not isinstance(move, str):
        driver.play(move.command)
    return move


def test_the_first_retinue_and_its_first_reward(driver):
    script = {table_ids.RETINUE_CHECK: [6], table_ids.RETINUE: [30, 31], "count": [7, 5]}
    script |= {
        "recipient": [lambda request: request.options[1].id],
        table_ids.FOLLOWER_REWARDS: [81],
    }
    driver.create("nurgle", script, loner=False)
    assert kinds(driver) == ["7 Beastmen", "5 Chaos Dwarfs"]
    beastmen, dwarfs = driver.followers
    assert driver.profile(dwarfs) == {**dwarfs.profile, "S": 4, "T": 5}
    assert driver.profile(beastmen) == beastmen.profile


def test_there_is_a_check_for_every_two_rewards_and_tzeentchs_attributes_are_one(driver):
    driver.create("tzeentch", {"times": [3]}, loner=False)
    checks = [driver.tables_rolled().count(table_ids.RETINUE_CHECK)]
    checks += [
        driver.reward(64) or driver.tables_rolled().count(table_ids.RETINUE_CHECK) for _ in range(4)
    ]
    assert checks == [1, 0, 1, 0, 1]


def test_the_order_is_reward_skills_retinue_and_then_a_follower(driver):
    driver.lead("nurgle", BEASTMEN, skills=("Ride",) * 30).reward(64)
    driver.reward(64)
    asked = [getattr(request, "purpose", None) or request.table.id for request in driver.asked]
    assert asked[:7] == [
        *(table_ids.REWARDS, "refuse", "skill-loss", "skills"),
        *(table_ids.RETINUE_CHECK, "recipient", table_ids.FOLLOWER_REWARDS),
    ]


def test_a_loner_draws_nobody_and_his_beasts_get_nothing(driver):
    driver.create("khorne").rewards(54, 64)
    assert driver.tables_rolled() == [table_ids.REWARDS]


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
def test_the_units_of_the_retinue_table(driver, rolls, creature, dice, kit):
    driver.lead("nurgle", *rolls)
    assert [each.creature.id for each in driver.followers] == [creature] * 2
    assert str(driver.question("count").dice) == dice
    assert kit <= set(held(driver.followers[0], Kind.TRAPPING))


def test_options_are_offered_and_skaven_attributes_stop_at_none(driver):
    driver.lead("khorne")
    extras = ["champions/trappings/bow", "champions/boons/hounds-face"]
    script = {"extra-kit": extras, "optional-attribute": ["yes"]}
    driver.play(
        Bestow(driver.id, table_ids.RETINUE),
        {table_ids.RETINUE: [HUMANS], **script, "attributes": [1]},
    )
    driver.play(Bestow(driver.id, table_ids.RETINUE), {table_ids.RETINUE: [88], "attributes": [-3]})
    cultists, skaven = driver.followers
    assert "Bow" in held(cultists, Kind.TRAPPING)
    assert (held(cultists, Kind.ATTRIBUTE), held(skaven, Kind.ATTRIBUTE)) == (
        ["Bestial Face (hound)", "Furry"],
        [],
    )


def test_warriors_and_sorcerers_are_champions_with_no_retinue(driver):
    warrior, sorcerer = driver.lead("nurgle", WARRIOR, SORCERER).followers
    assert table_ids.RETINUE_CHECK not in driver.tables_rolled()
    assert (warrior.state.rewards, sorcerer.state.rewards) == (2, 3)
    assert (warrior.god, warrior.is_champion, sorcerer.began_as_wizard) == (
        driver.champion.god,
        True,
        True,
    )
    assert held(warrior, Kind.TRAPPING) == ["Heavy armour", "Shield", "Hand weapon"]
    assert held(sorcerer, Kind.TRAPPING) == ["Hand weapon"]


def test_khorne_sends_no_wizards(driver):
    assert kinds(driver.lead("khorne", SORCERER, 94)) == ["Chaos Warrior", "Human"]
    assert kinds(driver.lead("nurgle", SORCERER, 94)) == ["Chaos Sorcerer", "Wizard"]
    assert driver.followers[1].state.magic_level > 0


@pytest.mark.parametrize(("loner", "bands"), [(False, 2), (True, 0)])
def test_a_chaos_lord_draws_two_bands(driver, loner, bands):
    driver.create("nurgle", loner=loner).attribute("chaos-lord")
    assert driver.tables_rolled().count(table_ids.RETINUE) == bands


def test_strength_and_toughness_of_followers_stop_at_ten(driver):
    [troll] = driver.lead("nurgle", TROLL).followers
    for _ in range(7):
        troll = reward_follower(driver, troll, 81)
    assert (troll.state.value(Stat.S), troll.state.value(Stat.T)) == (10, 10)


def test_followers_made_spawn_need_a_handler_and_get_no_more(driver):
    beastmen, troll = driver.lead("nurgle", BEASTMEN, TROLL).followers
    spawn = reward_follower(driver, beastmen, 86, script={"times": [2], "handler": [troll.id]})
    assert (spawn.state.fate, spawn.state.attributes, spawn.owner) == (
        Fate.SPAWN,
        8,
        troll.id,
    )
    driver.reward(64)
    assert [option.id for option in driver.question("recipient").options] == [troll.id]
    [roster, _] = next(
        s for s in describe(driver.campaign, driver.id).sections if s.id == "retinue"
    ).blocks
    assert f"Handler: {troll.name}." in roster.members[1].digest[0]


def test_spawn_may_be_cast_out(driver):
    [beastmen] = driver.lead("nurgle", BEASTMEN).followers
    reward_follower(driver, beastmen, 90, script={"handler": [""]})
    assert driver.followers == []


def test_multiple_rewards_recurse_with_a_recipient_each_time(driver):
    one, other = driver.lead("nurgle", BEASTMEN, DWARFS).followers
    recipients = [each.id for each in (one, other, one, one)]
    driver.play(
        FollowerReward(driver.id),
        {"recipient": recipients, table_ids.FOLLOWER_REWARDS: [91, 95, 1, 1], "rewards": [2, 1]},
    )
    assert [each.state.attributes for each in driver.followers] == [2, 0]


def test_a_special_reward_goes_to_one_creature_and_an_attribute_is_armour(driver):
    [unit] = driver.lead("nurgle", BEASTMEN).followers
    unit = reward_follower(driver, unit, 1)
    rest = reward_follower(driver, unit, 96, script={table_ids.REWARDS: [17]})
    chosen = driver.followers[1]
    assert (rest.state.count, chosen.state.count) == (unit.state.count - 1, 1)
    assert (held(rest, Kind.GIFT), held(chosen, Kind.GIFT)) == ([], ["Chaos Armour"])
    assert held(chosen, Kind.ATTRIBUTE) == ["Furry"]


def test_a_follower_is_judged_on_his_own_tallies(driver):
    [troll] = driver.lead("nurgle", TROLL).followers
    for _ in range(6):
        reward_follower(driver, troll, 96, script={table_ids.REWARDS: [64]})
    prince = reward_follower(driver, troll, 96, script={table_ids.REWARDS: [91]})
    assert (prince.state.fate, prince.owner, driver.state.fate) == (
        Fate.DAEMON_PRINCE,
        None,
        None,
    )


def test_a_spare_gift_is_handed_down_and_still_counts(driver):
    [troll] = driver.lead("slaanesh", TROLL).followers
    for roll in (70, 64, 70):
        driver.reward(
            roll,
            script={"champions/gifts-slaanesh": [Picked("razor-edged-tail")]} if roll == 70 else {},
        )
    assert (driver.names(Kind.GIFT).count("Razor-edged Tail"), driver.state.gifts) == (1, 4)
    assert driver.get(troll.id).state.value(Stat.A) == troll.profile[Stat.A] + 1


def test_a_weapon_dragged_to_a_unit_goes_to_one_of_them_whole(driver):
    [unit] = driver.lead("khorne", BEASTMEN).followers
    driver.reward(44)
    blade = lists.gifts(driver.state)[-1]
    drop(driver, driver.id, unit.id, blade.keys)
    assert (driver.names(Kind.GIFT), driver.state.gifts) == (["Chaos Armour"], 2)
    assert lists.gifts(driver.followers[1].state)[0].line == blade.line


def test_split_and_merge_keep_the_count(driver):
    driver.lead("nurgle").play(
        Bestow(driver.id, table_ids.RETINUE), {table_ids.RETINUE: [1], "count": [9]}
    )
    [unit] = driver.followers
    driver.play(retinue_changes.Split(unit.id, 4))
    driver.play(retinue_changes.Casualties(unit.id, 2))
    assert kinds(driver) == ["3 Beastmen", "4 Beastmen"]
    drop(driver, driver.followers[1].id, unit.id)
    assert kinds(driver) == ["7 Beastmen"]


def test_a_dead_handlers_charges_pass_to_his_master(driver):
    [troll] = driver.lead("nurgle", TROLL).followers
    driver.reward(54, script={"steed": [1]})
    drop(driver, driver.followers[1].id, troll.id)
    assert kinds(driver) == ["Troll"]
    driver.play(retinue_changes.Casualties(troll.id, 1))
    assert kinds(driver) == ["Chaos Steed"]


def test_impossible_drops_say_why(driver):
    warrior, beastmen, dwarfs = driver.lead("khorne", WARRIOR, BEASTMEN, DWARFS).followers
    driver.reward(49, script={"champions/armour-fusing": [6]})
    driver.rewards(64, 54)
    steed, (armour, strength, _) = driver.followers[-1], lists.gifts(driver.state)
    before = driver.campaign
    assert "own retinue" in drop(driver, driver.id, warrior.id)
    assert "already answers" in drop(driver, warrior.id, driver.id)
    assert "can lead nobody" in drop(driver, beastmen.id, steed.id)
    assert "Only a champion" in drop(driver, beastmen.id, dwarfs.id)
    assert "single living" in drop(driver, beastmen.id, None)
    assert "fused" in drop(driver, driver.id, warrior.id, armour.keys)
    assert "cannot be handed on" in drop(driver, driver.id, warrior.id, strength.keys)
    assert driver.campaign is before


def test_a_follower_may_strike_out_and_is_marked(driver):
    [troll] = driver.lead("nurgle", TROLL).followers
    drop(driver, troll.id, None)
    assert (driver.get(troll.id).can_be_rewarded, driver.get(troll.id).state.rewards) == (
        True,
        2,
    )
    assert len(driver.campaign.under(None)) == 2


def test_a_gift_that_goes_to_and_fro_counts_once_for_each(driver):
    [troll] = driver.lead("nurgle", TROLL).followers
    driver.reward(44)
    for giver, taker in [(driver.id, troll.id), (troll.id, driver.id)] * 2:
        drop(driver, giver, taker, lists.gifts(driver.get(giver).state)[-1].keys)
    assert (driver.state.gifts, driver.get(troll.id).state.gifts) == (2, 1)


def last_of_a_unit(driver, name=None):
    driver.lead("khorne").play(
        Bestow(driver.id, table_ids.RETINUE), {table_ids.RETINUE: [BEASTMEN], "count": [3]}
    )
    [unit] = driver.followers
    driver.play(retinue_changes.Casualties(unit.id, 2))
    if name:
        driver.campaign = driver.campaign.with_subjects(evolve(driver.get(unit.id), name=name))
    return driver.get(unit.id)


def promote(driver, follower, way):
    if way == "inherits":
        driver.play(MeetFate(driver.id, Fate.DAEMON_PRINCE, ""), {"successor": [follower.id]})
    else:
        driver.play(way(follower.id))
    assert driver.get(follower.id).is_champion
    return driver.get(follower.id)


PROMOTIONS = ["inherits", retinue_changes.StrikeOut, retinue_changes.TakeOver]


@pytest.mark.parametrize("way", PROMOTIONS)
def test_the_last_of_a_unit_gets_a_name_of_his_own_as_a_champion(driver, way):
    last = last_of_a_unit(driver)
    assert last.name.startswith("The ")
    assert not promote(driver, last, way).name.startswith("The ")


@pytest.mark.parametrize("way", PROMOTIONS)
def test_a_new_champion_keeps_the_name_that_the_gm_gave_him(driver, way):
    last = last_of_a_unit(driver, "The Butcher")
    assert promote(driver, last, way).name == "The Butcher"
