"""The rules that reach from one game to the next."""

import pytest
from attrs import evolve

from chaos_sheet.domain.games.warbands.band import Warband
from chaos_sheet.domain.games.warbands.enums import Stat, Tag
from chaos_sheet.domain.games.warbands.house_rules import house_rules
from chaos_sheet.domain.games.warbands.roster_draft import RosterOccasion
from chaos_sheet.domain.games.warbands.rules.scoring import SideReport
from chaos_sheet.domain.games.warbands.rules.set_up import SetUp
from chaos_sheet.domain.games.warbands.table_ids import CHAMPIONS_TABLE, EYE, UNMARKED_LORE
from tests.domain.warbands.helpers import (
    CHAMPION,
    MARAUDER,
    A,
    B,
    Camp,
    caused,
    dice,
    model,
    out,
    scenario,
    twelve,
)
from tests.helpers import FORMAT_1, load_campaign, save_campaign


def notes(camp, id=None):
    return [note for step in camp.campaign.subjects[id or camp.id].steps for note in step.notes]


def test_a_standards_bearer_goes_down_with_it_and_a_new_one_is_chosen_when_it_is_won_back():
    camp = Camp(*twelve(a="champions-standard")[:11], f"{MARAUDER} aspirant")
    foe = SideReport(name="Theirs")
    camp.fight(script={"recovery": [1]}, number=3, foe=foe, lost_standard=True)
    assert A not in [character.id for character in camp.band.characters]
    assert "Capture the Standard, against Theirs. Lost: 0 to 18." in notes(camp)
    heir = camp.band[12].name
    camp.fight(script={"bearer": [heir]}, number=2, won=True)
    assert camp.offered("bearer") == [[camp.band[B].name, heir]]
    assert [each.id for each in camp.band.models if each.has(Tag.STANDARD)] == [12]


def test_a_hunt_has_monsters_and_a_troll_is_the_match_for_a_new_band(tmp_path):
    camp = Camp()
    camp.play(SetUp(scenario(4), [camp.side(), SideReport(name="Theirs")]))
    assert [monster.kind for monster in camp.band.fortunes.fixture.monsters] == ["Chaos Troll"] * 2
    save_campaign(camp.campaign, tmp_path / "c.toml")
    assert load_campaign(tmp_path / "c.toml").subjects == camp.campaign.subjects
    camp.fight(number=4, monster="Chaos Troll", slew_monster=True)
    assert "It slew the Chaos Troll." in notes(camp)


@pytest.mark.parametrize("gift", ["epic-flail", "kurgan-palasz", "berserker-mace"])
def test_a_two_handed_gift_leaves_no_hand_for_a_shield_or_another_weapon(gift):
    armed = model(f"{MARAUDER} great-weapon brutal-pick {gift}", 1)
    assert (armed.save, armed.save_against_shooting) == (6, 5)
    assert [weapon.id for weapon in armed.unused_weapons] == ["great-weapon", "brutal-pick"]
    assert "great-weapon" not in [gear.id for gear in armed.gear]


def test_a_magic_weapon_is_used_in_place_of_a_two_handed_gift():
    armed = model(f"{MARAUDER} kurgan-palasz ogre-bone-maul", 1)
    assert (armed.save, armed.rating(Stat.S).value) == (5, 4)
    assert [weapon.id for weapon in armed.unused_weapons] == ["kurgan-palasz"]


def test_a_shaman_rolls_his_spell_for_each_battle_unless_he_keeps_it():
    models = (twelve()[0], "chaos-marauder aspirant tribal-shaman", *twelve()[2:])
    camp = Camp(*models)
    foe = camp.found("Theirs", *models)
    camp.play(SetUp(scenario(1), [camp.side(), camp.side(id=foe)]), {UNMARKED_LORE: [2, 5]})
    rolled = [camp.band_of(id)[A].next_spells for id in (camp.id, foe)]
    assert [[str(spell.roll) for spell in spells] for spells in rolled] == [["2"], ["5"]]
    camp.fight()
    assert camp.band[A].next_spells == ()

    camp = Camp(*models, kept_spells=True)
    before = camp.band[A]
    camp.play(SetUp(scenario(1), [camp.side(), SideReport(name="Theirs")]))
    assert camp.band[A] == before


@pytest.mark.parametrize(("value_falls", "value"), [(False, 108), (True, 100)])
def test_value_is_100_plus_purchases_unless_it_falls_by_house_rule(value_falls, value):
    camp = Camp(value_falls=value_falls).fund(8)
    camp.fight({A: out()}, {"recovery": [1]})
    camp.enlist(camp.roster(MARAUDER))
    assert camp.band.value == value
    camp.enlist(camp.roster(occasion=RosterOccasion.BY_HAND).without(4))
    assert camp.band.value == value - 8


def test_a_format_1_campaign_keeps_its_falling_value_and_gains_its_records():
    campaign = load_campaign(FORMAT_1 / "warbands.toml")
    assert house_rules(campaign).value_falls
    assert load_campaign(FORMAT_1 / "citadel.toml").house_rules.get("warbands") is None
    winner, loser, *_ = campaign.every(Warband)
    won, lost = (next(step for step in band.steps if step.game) for band in (winner, loser))
    assert (won.game.verdict, won.game.points) == ("won", (52, 17))
    assert (lost.game.verdict, lost.game.points) == ("lost", (17, 52))
    assert "17 to 52. Against The Red Crows. Lost." in lost.notes[0]
    for warband in campaign.every(Warband):
        assert sum(bool(step.game) for step in warband.steps) == warband.band.fortunes.games


def test_each_band_has_its_own_score_first_and_the_chronicle_the_winners():
    camp = Camp()
    foe = camp.found("Theirs", *twelve())
    camp.fight({CHAMPION: out()}, foe=camp.side(id=foe))
    assert "Clash of Warbands, against Ours. Won on victory points: 48 to 0." in notes(camp, foe)
    assert "Clash of Warbands, against Theirs. Lost: 0 to 48." in notes(camp)
    assert camp.campaign.records[0].text.endswith("48 to 0.")


@pytest.mark.parametrize(
    ("book", "chariots"),
    [
        ("warriors", ["Chaos Chariot", "Gorebeast Chariot"]),
        ("beasts", ["Tuskgor Chariot", "Razorgor Chariot"]),
    ],
)
def test_a_gifted_chariot_comes_from_the_bands_own_book(book, chariots):
    camp = Camp()
    roster = camp.roster(occasion=RosterOccasion.BY_HAND)
    camp.enlist(evolve(roster, band=roster.band.with_fortunes(book=f"warbands/units-{book}")))
    camp.fight({CHAMPION: caused(3)}, {CHAMPIONS_TABLE: [15]})
    assert camp.offered("mount") == [["Daemonic Mount", "Barded Chaos Steed", *chariots]]


def test_a_chariot_takes_no_mount():
    camp = Camp("chaos-chariot champion", *twelve()[1:])
    camp.fight({CHAMPION: caused(3)}, {CHAMPIONS_TABLE: [15]})
    assert camp.band[CHAMPION].riding.name == "Chaos Steed Team"


def test_a_band_that_splits_off_rolls_its_own_growth_then_and_six_dice_next():
    camp = Camp(daemonhood=True)
    camp.fight(script={EYE: [12], "leadership": [7], "split": ["He leaves"], "growth": [5, 9]})
    ours, theirs = camp.campaign.every(Warband)
    assert [(each.band.fortunes.bank, each.band.value) for each in (ours, theirs)] == [
        (5, 68),
        (9, 32),
    ]
    camp.id = theirs.id
    camp.fight(script={"growth": [dice(6, 6, 6, 6, 6, 6)]})
    assert (camp.band.fortunes.bank, camp.band.fortunes.famed) == (45, False)


def test_defectors_from_another_players_band_are_asked_for_and_join():
    camp = Camp(*twelve(champion="nurgle")[:11])
    script = {
        "defectors": [3],
        "defector": ["Chaos Warrior", "Gor", "The loser has no more followers"],
        "mark": ["Khorne"],
        "wargear": ["Shield", "Nothing more", "Nothing more"],
    }
    camp.fight(script=script, number=5, foe=SideReport(name="Theirs", yielded=True))
    warrior, gor = camp.band.models[11:]
    assert (warrior.kind, warrior.save, warrior.mark, warrior.apostate) == (
        "Chaos Warrior",
        3,
        None,
        True,
    )
    assert (gor.kind, gor.ally, warrior.ally) == ("Gor", True, False)
