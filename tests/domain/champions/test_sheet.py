import pytest
from attrs import evolve

from chaos_sheet.domain.champions import edits, homes
from chaos_sheet.domain.champions.plays import MeetFate
from chaos_sheet.domain.champions.profile import Stat
from chaos_sheet.domain.champions.sheets import combat, lists, sums, titles
from chaos_sheet.domain.champions.sheets.describe import describe
from chaos_sheet.domain.champions.sheets.history import history
from chaos_sheet.domain.champions.terms import Fate, Kind, Location
from chaos_sheet.domain.sigil import Sigil
from chaos_sheet.engine.requests import Picked
from chaos_sheet.engine.tables import RuleError
from tests.support import Bench, one_row_table, rolled, with_pack


def armour(bench):
    return [combat.armour(bench.standing, location).total for location in Location]


def attacks(bench):
    rows = ([figure.value for figure in s.figures] for s in combat.strikes(bench.standing))
    return {name: (hit, damage) for name, hit, damage, _ in rows}


def test_a_characteristic_explains_its_sum(bench):
    bench.create("khorne").reward(64)
    bench.play(MeetFate(bench.id, Fate.DAEMON_PRINCE, "Raised."))
    assert sums.figure(bench.standing, Stat.S).why.splitlines() == [
        "Strength 14",
        "Starting profile: 4",
        "Strength: +3, making 7",
        "Daemon Prince: ×2, making 14",
    ]


def test_steps_hold_operations_and_not_differences(bench):
    bench.create("khorne").reward(64)
    bench.play(MeetFate(bench.id, Fate.DAEMON_PRINCE, "Raised."))
    without = evolve(bench.champion, steps=bench.champion.steps[:3] + bench.champion.steps[4:])
    assert without.standing.value(Stat.S) == 8


def test_armour_by_location(bench):
    bench.create("nurgle", trappings=("Light armour", "Shield"))
    assert armour(bench) == [2, 2, 2, 1]
    bench.reward(49)
    assert armour(bench) == [3, 3, 3, 3]
    bench.reward(49)
    bench.attribute("scaly-skin")
    assert combat.armour(bench.standing, Location.LEGS).why.splitlines() == [
        "Chaos Armour: 3",
        "Shield: +1",
        "Scaly Skin: +1",
    ]


def test_a_shape_that_no_smith_can_fit(bench):
    bench.create("nurgle", trappings=("Heavy armour",)).attribute("hunchback")
    assert armour(bench) == [0, 0, 0, 0]
    assert lists.trappings(bench.standing)[0].line == "Heavy armour: Unused, because of Hunchback."


def test_attacks_have_their_modifiers_worked_in(bench):
    bench.create("khorne", trappings=("Hand weapon",), skills=())
    bench.play(edits.Give(bench.id, Kind.SKILL, "strike mighty blow"))
    bench.attribute("razor-sharp-claws")
    bench.attribute("spits-acid")
    found = attacks(bench)
    assert (found["Hand weapon"], found["Claw"]) == (("45", "D6+5"), ("45", "D6+6"))
    assert ("35", "D6+3") in found.values()


def test_a_weapons_edge_is_its_own(tmp_path):
    keen = one_row_table('{ do = "edge", hit = 20, damage = 2 }', gives="detail")
    bench = Bench(with_pack(tmp_path, {"champions/daemon-weapons": keen}))
    bench.create("khorne", trappings=("Hand weapon",))
    bench.reward(44, script={"champions/weapon-forms": [Picked("sword")]})
    assert attacks(bench) == {
        "Daemon Weapon (sword)": ("65", "D6+6"),
        "Hand weapon": ("45", "D6+4"),
    }


def test_with_no_weapon_he_fights_unarmed(bench):
    assert attacks(bench.create("khorne")) == {"Unarmed": ("25", "D6+2")}


def test_a_things_bonus_goes_with_it(tmp_path):
    ring = one_row_table('{ do = "bonus", stat = "T", amount = 2 }', gives="item")
    bench = Bench(with_pack(tmp_path, {homes.MAGIC_ITEMS: ring}))
    assert bench.create("tzeentch", {homes.MAGIC_ITEMS: [1]})["T"] == 6
    bench.play(MeetFate(bench.id, Fate.SPAWN, "Fell."))
    assert bench["T"] == 4


def test_fear_points_are_summed(bench):
    bench.create("khorne")
    for row in ("horns", "transparent-skin", "skull-face", "silly-voice"):
        bench.attribute(row)
    [fear] = lists.psychology(bench.standing)
    assert fear.name == "3 fear points"
    assert "test Cl" in fear.text


def test_the_forecast_of_the_next_eye(bench):
    bench.create("khorne")
    assert titles.forecast(bench.campaign, bench.champion).endswith("he serves on")
    bench.rewards(*[64] * 5)
    assert titles.forecast(bench.campaign, bench.champion).endswith("Daemon Prince")
    bench.rewards(*[1] * 5)
    assert titles.forecast(bench.campaign, bench.champion).endswith("Spawn")


def test_a_hand_edit_never_overwrites_a_reward(bench):
    bench.create("khorne").reward(64)
    bench.play(edits.Adjust(bench.id, Stat.S, 9))
    bench.reward(64)
    assert "By hand: +2, making 9" in sums.figure(bench.standing, Stat.S).why
    assert bench["S"] == 12


def test_a_locked_characteristic_cannot_be_edited_until_its_cause_goes(bench):
    bench.create("khorne").attribute("crystalline-body")
    with pytest.raises(RuleError, match="Crystalline Body fixes W"):
        bench.play(edits.Adjust(bench.id, Stat.W, 5))
    bench.play(edits.TakeAway(bench.id, lists.attributes(bench.standing)[-1].keys))
    bench.play(edits.Adjust(bench.id, Stat.W, 5))
    assert bench["W"] == 5


def test_history_tells_the_dice_and_the_changes(bench):
    bench.create("khorne", {"skill-loss": [1, 1]})
    script = {"champions/armour-fusing": [4], "champions/armour-powers": [1], "skill-loss": [1]}
    bench.reward(52, script=script)
    event = history(bench.campaign, bench.id)[-1]
    assert event.dice.split(", ")[:2] == ["D100\xa052", "D6\xa04"]
    assert (event.gained[0].name, event.gained[0].details[0].name) == ("Chaos Armour", "Fused")
    assert event.changes.startswith("T\xa0+2, armour\xa0+1, lost ")


def test_a_followers_rules_are_written_once(bench):
    bench.create("khorne").reward(59)
    [rules] = describe(bench.campaign, bench.id).sections[-1].blocks
    names = [rule.name for rule in rules.rules]
    assert names.count("Stupidity") == 1
    assert "Furry" not in names


@pytest.mark.parametrize("race", ["human", "wood-elf", "dwarf", "halfling", "gnome"])
def test_a_rolled_start_is_within_his_races_dice(race):
    outcome = rolled(1, rewards=0, creature=f"{homes.RACES}/{race}")
    champion = outcome.campaign.subjects[outcome.subject]
    assert all(champion.profile[stat] in champion.creature.profile[stat].totals for stat in Stat)
    assert champion.career
    assert champion.standing.of_kind(Kind.TRAPPING)


def test_a_former_wizard_starts_with_his_advances():
    outcome = rolled(1, rewards=0, creature=f"{homes.CREATURES}/human", wizard_level=2)
    profile = outcome.campaign.subjects[outcome.subject].profile
    assert (profile[Stat.WS], profile[Stat.W], profile[Stat.INT]) == (43, 10, 49)


def test_a_mutation_adds_to_the_sigil_and_leaves_the_rest():
    before, after = Sigil(7, 8, 2).strokes(), Sigil(7, 8, 3).strokes()
    assert after[:-1] == before != Sigil(8, 8, 2).strokes()


def test_a_wizards_career_makes_a_wizard():
    outcome = rolled(2, rewards=0, god="nurgle", career="necromancer")
    champion = outcome.campaign.subjects[outcome.subject]
    assert (champion.began_as_wizard, champion.standing.magic_level) == (True, 1)


def test_the_count_of_gifts_can_be_put_right(bench):
    bench.create("khorne").play(edits.Give(bench.id, Kind.GIFT, "A slip"))
    bench.play(edits.TakeAway(bench.id, lists.gifts(bench.standing)[-1].keys))
    assert bench.standing.gifts == 1
    bench.play(edits.Recount(bench.id, 4))
    assert bench.standing.gifts == 4
