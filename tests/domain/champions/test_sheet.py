import pytest
from attrs import evolve

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.commands import edits
from chaos_sheet.domain.games.champions.commands.career import MeetFate
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.sheets import lists, sections, titles
from chaos_sheet.domain.games.champions.sheets.describe import describe
from chaos_sheet.domain.games.champions.sheets.history import history
from chaos_sheet.domain.sheets.sigil import Sigil
from chaos_sheet.domain.wfrp import sums
from chaos_sheet.domain.wfrp.armour import armour_by_location
from chaos_sheet.domain.wfrp.attack_table import attack_rows
from chaos_sheet.domain.wfrp.enums import Experience, Kind, Location
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.requests import Picked
from chaos_sheet.engine.tables import RuleError
from tests.helpers import ChampionDriver, one_row_table, rolled, with_pack


def armour(driver):
    return [armour_by_location(driver.state)[location].total for location in Location]


def attacks(driver):
    rows = attack_rows(driver.state)
    return {row.strike.name: (row.hit.value, row.damage.value) for row in rows}


def test_a_characteristic_explains_its_sum(driver):
    driver.create("khorne").reward(64)
    driver.play(MeetFate(driver.id, Fate.DAEMON_PRINCE, "Raised."))
    assert sums.figure(driver.state, Stat.S).why.splitlines() == [
        "Strength 14",
        "Starting profile: 4",
        "Strength: +3, making 7",
        "Daemon Prince: ×2, making 14",
    ]


def test_steps_hold_operations_and_not_differences(driver):
    driver.create("khorne").reward(64)
    driver.play(MeetFate(driver.id, Fate.DAEMON_PRINCE, "Raised."))
    without = evolve(driver.champion, steps=driver.champion.steps[:3] + driver.champion.steps[4:])
    assert without.state.value(Stat.S) == 8


def test_armour_by_location(driver):
    driver.create("nurgle", trappings=("Light armour", "Shield"))
    assert armour(driver) == [2, 2, 2, 1]
    driver.reward(49)
    assert armour(driver) == [3, 3, 3, 3]
    driver.reward(49)
    driver.attribute("scaly-skin")
    assert armour_by_location(driver.state)[Location.LEGS].why.splitlines() == [
        "Chaos Armour: 3",
        "Shield: +1",
        "Scaly Skin: +1",
    ]


def test_a_shape_that_no_smith_can_fit(driver):
    driver.create("nurgle", trappings=("Heavy armour",)).attribute("hunchback")
    assert armour(driver) == [0, 0, 0, 0]
    [unused] = sections.trappings(driver.state).blocks[0].rules
    assert unused.line == "Heavy armour (unused): Because of Hunchback."


def test_attacks_have_their_modifiers_worked_in(driver):
    driver.create("khorne", trappings=("Hand weapon",), skills=())
    driver.play(edits.Give(driver.id, Kind.SKILL, "strike mighty blow"))
    driver.attribute("razor-sharp-claws")
    driver.attribute("spits-acid")
    found = attacks(driver)
    assert (found["Hand weapon"], found["Claw"]) == (("45", "D6+5"), ("45", "D6+6"))
    assert ("35", "D6+3") in found.values()


def test_a_weapons_edge_is_its_own(tmp_path):
    keen = one_row_table('{ do = "edge", hit = 20, damage = 2 }', gives="detail")
    driver = ChampionDriver(with_pack(tmp_path, {"champions/daemon-weapons": keen}))
    driver.create("khorne", trappings=("Hand weapon",))
    driver.reward(44, script={"champions/weapon-forms": [Picked("sword")]})
    assert attacks(driver) == {
        "Sword (Iron Hide)": ("65", "D6+6"),
        "Hand weapon": ("45", "D6+4"),
    }


def test_with_no_weapon_he_fights_unarmed(driver):
    assert attacks(driver.create("khorne")) == {"Unarmed": ("25", "D6+1")}


def test_a_things_bonus_goes_with_it(tmp_path):
    ring = one_row_table('{ do = "bonus", stat = "T", amount = 2 }', gives="item")
    driver = ChampionDriver(with_pack(tmp_path, {table_ids.MAGIC_ITEMS: ring}))
    assert driver.create("tzeentch", {table_ids.MAGIC_ITEMS: [1]})["T"] == 6
    driver.play(MeetFate(driver.id, Fate.SPAWN, "Fell."))
    assert driver["T"] == 4


def test_fear_points_are_summed(driver):
    driver.create("khorne")
    for row in ("horns", "transparent-skin", "skull-face", "silly-voice"):
        driver.attribute(row)
    [fear] = lists.psychology(driver.state)
    assert fear.name == "Causes fear (3 fear points)"
    assert "test Cl" in fear.text


def test_the_forecast_of_the_next_eye(driver):
    driver.create("khorne")
    assert titles.forecast(driver.campaign, driver.champion).endswith("he serves on")
    driver.rewards(*[64] * 5)
    assert titles.forecast(driver.campaign, driver.champion).endswith("Daemon Prince")
    driver.rewards(*[1] * 5)
    assert titles.forecast(driver.campaign, driver.champion).endswith("Spawn")


def test_a_hand_edit_never_overwrites_a_reward(driver):
    driver.create("khorne").reward(64)
    driver.play(edits.Adjust(driver.id, Stat.S, 9))
    driver.reward(64)
    assert "By hand: +2, making 9" in sums.figure(driver.state, Stat.S).why
    assert driver["S"] == 12


def test_a_locked_characteristic_cannot_be_edited_until_its_cause_goes(driver):
    driver.create("khorne").attribute("crystalline-body")
    with pytest.raises(RuleError, match="Crystalline Body fixes W"):
        driver.play(edits.Adjust(driver.id, Stat.W, 5))
    driver.play(edits.TakeAway(driver.id, lists.attributes(driver.state)[-1].keys))
    driver.play(edits.Adjust(driver.id, Stat.W, 5))
    assert driver["W"] == 5


def test_history_tells_the_dice_and_the_changes(driver):
    driver.create("khorne", {"skill-loss": [1, 1]})
    script = {"champions/armour-fusing": [4], "champions/armour-powers": [1], "skill-loss": [1]}
    driver.reward(52, script=script)
    event = history(driver.campaign, driver.id)[-1]
    assert event.dice.split(", ")[:2] == ["D100\xa052", "D6\xa04"]
    assert (event.gained[0].name, event.gained[0].details[0].name) == ("Chaos Armour", "Fused")
    assert event.changes.startswith("T\xa0+2, armour\xa0+1, lost ")


def test_a_followers_rules_are_written_once(driver):
    driver.create("khorne").reward(59)
    [rules] = describe(driver.campaign, driver.id).sections[-1].blocks
    names = [rule.name for rule in rules.rules]
    assert names.count("Stupidity") == 1
    assert "Furry" not in names


@pytest.mark.parametrize("race", ["human", "wood-elf", "dwarf", "halfling", "gnome"])
def test_a_rolled_start_is_within_his_races_dice(race):
    outcome = rolled(
        1, rewards=0, creature=f"{table_ids.RACES}/{race}", experience=Experience.GREEN
    )
    champion = outcome.campaign.subjects[outcome.subject]
    assert all(champion.profile[stat] in champion.creature.profile[stat].totals for stat in Stat)
    assert champion.career
    assert champion.state.of_kind(Kind.TRAPPING)


def test_a_former_wizard_starts_with_his_advances():
    outcome = rolled(1, rewards=0, creature=f"{table_ids.CREATURES}/human", wizard_level=2)
    profile = outcome.campaign.subjects[outcome.subject].profile
    assert (profile[Stat.WS], profile[Stat.W], profile[Stat.INT]) == (43, 10, 49)


def test_a_mutation_adds_to_the_sigil_and_leaves_the_rest():
    before, after = Sigil(7, 8, 2).strokes(), Sigil(7, 8, 3).strokes()
    assert after[:-1] == before != Sigil(8, 8, 2).strokes()


def test_a_wizards_career_makes_a_wizard():
    outcome = rolled(2, rewards=0, god="nurgle", careers=("necromancer",))
    champion = outcome.campaign.subjects[outcome.subject]
    assert (champion.began_as_wizard, champion.state.magic_level) == (True, 1)


def test_the_count_of_gifts_can_be_put_right(driver):
    driver.create("khorne").play(edits.Give(driver.id, Kind.GIFT, "A slip"))
    driver.play(edits.TakeAway(driver.id, lists.gifts(driver.state)[-1].keys))
    assert driver.state.gifts == 1
    driver.play(edits.Recount(driver.id, 4))
    assert driver.state.gifts == 4
