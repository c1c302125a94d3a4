from attrs import evolve

from chaos_sheet.domain.games.warbands.game import WARBANDS
from chaos_sheet.domain.games.warbands.rules.scoring import SideReport
from chaos_sheet.domain.games.warbands.rules.set_up import SetUp
from chaos_sheet.domain.games.warbands.selection import broken_rules
from chaos_sheet.domain.games.warbands.sheets import roster
from chaos_sheet.domain.games.warbands.table_ids import EYE
from chaos_sheet.domain.sheets.blocks import SheetPurpose
from tests.domain.warbands.helpers import CHAMPION, MARAUDER, A, Camp, model, out, scenario, twelve


def sheet(camp, purpose=SheetPurpose.SHEET):
    return WARBANDS.sheets.sheet(camp.campaign, camp.id, purpose)


def block(camp, section_id):
    """Returns the section's last block, or None if the sheet has no such section."""
    sections = {section.id: section for section in sheet(camp).sections}
    return sections[section_id].blocks[-1] if section_id in sections else None


def cells(grid):
    return [[figure.value for figure in row] for row in grid.rows]


def glossary(*models):
    return [rule.line for rule in roster.glossary([model(words, 1) for words in models])]


def test_saves_are_columns_and_a_shield_that_needs_a_hand_is_given_apart():
    members = block(Camp(*twelve(champion="cinder-amulet epic-flail")), "roster")
    champion, aspirant = members.members[:2]
    assert members.labels[-2:] == ("Save", "Ward")
    assert [figure.value for figure in champion.figures[-2:]] == ["6+", "6+"]
    assert [figure.value for figure in aspirant.figures[-2:]] == ["5+", "–"]
    assert "Save against shooting: 5+." in champion.digest[0]


def test_the_roster_says_which_bonuses_are_counted():
    lines = glossary("chaos-marauder ogre-bone-maul steel-lined-cloak", "chaos-warrior halberd")
    assert lines == [
        "Halberd: +1 S. Needs both hands.",
        "Ogre-bone Maul: +1 S. (Counted in S.)",
        "Steel Lined Cloak: Scaly Skin: +1 armour save. (Counted in Save.)",
    ]
    camp = Camp()
    camp.fight(script={EYE: [9]})
    assert block(camp, "roster").members[0].looks == "Counted above: Dark Fury (+1 A)."


def test_no_rule_is_explained_twice():
    lines = glossary("chaos-marauder khorne epic-flail unnatural-haste", *["chaos-warhound"] * 2)
    text = " ".join(lines)
    assert (text.count("Must pursue"), text.count("drops the lowest")) == (1, 1)
    assert "Unnatural Haste: Swiftstride." in lines
    assert "gives Frenzy (see Mark of Khorne)." in text
    troll = model("chaos-troll", 1)
    twice = evolve(troll, rules=troll.rules * 2)
    assert roster.special_rules(twice) == roster.special_rules(troll)


def test_an_illegal_band_is_flagged_for_as_long_as_the_rule_holds():
    def faults(camp):
        rules = block(camp, "faults")
        return [rule.line for rule in rules.rules] if rules else []

    assert faults(Camp()) == []
    camp = Camp(f"{MARAUDER} champion khorne", f"{MARAUDER} nurgle")
    clash = "A Champion of Khorne leads no model of Nurgle."
    assert {clash, "It needs 3 to 20 models, and has 2."} <= set(faults(camp))
    camp.fight()
    assert faults(camp) == [clash]


def test_the_record_and_the_standings():
    camp = Camp()
    foe = camp.found("Theirs", *twelve())
    assert block(camp, "record") is block(camp, "standings") is None
    camp.fight({CHAMPION: out()}, foe=camp.side(id=foe))
    camp.fight(number=2, foe=camp.side(id=foe))
    assert [row[1:] for row in cells(block(camp, "record"))] == [
        ["Drawn", "0 to 0", "Theirs", "The Monolith"],
        ["Lost", "0 to 48", "Theirs", "Clash of Warbands"],
    ]
    assert [row[:6] for row in cells(block(camp, "standings"))] == [
        ["Theirs", "2", "1", "1", "0", "100"],
        ["Ours", "2", "0", "1", "1", "100"],
    ]
    assert sheet(camp).standing == ("Won 0, drawn 1, lost 1",)


def test_the_sheet_has_the_monsters_and_the_spell_of_the_next_battle():
    camp = Camp(twelve()[0], "chaos-marauder aspirant tribal-shaman", *twelve()[2:])
    assert len(block(camp, "magic").rules) == 6
    camp.play(SetUp(scenario(4), [camp.side(), SideReport(name="Sam's")]), {"monster": ["Chimera"]})
    assert [each.name for each in block(camp, "monsters").members] == ["Chimera", "Chaos Troll"]
    assert "Troll Vomit" in [rule.name for rule in block(camp, "rules").rules]
    assert [rule.name for rule in block(camp, "magic").rules] == [camp.band[A].next_spells[0].name]


def test_a_mount_has_the_right_article():
    rider = model("chaos-marauder champion", 1)
    camp = Camp()
    mount = evolve(model("chaos-chariot", 1).steed, name="Ice Wolf")
    draft = camp.roster()
    camp.enlist(draft.with_model(evolve(rider, mount=mount)))
    [company] = sheet(camp, SheetPurpose.PLAYERS).sections
    assert company.blocks[0].rules[0].text.endswith("on an Ice Wolf.")


def test_a_card_explains_no_rule_twice():
    camp = Camp("forsaken champion khorne epic-flail", *twelve()[1:8])
    card = sheet(camp, SheetPurpose.CARD).followers[0]
    lists = [section.blocks[0] for section in card.sections if section.title]
    text = " ".join(rule.line for rules in lists for rule in rules.rules)
    assert text.count("Must pursue") == 1
    assert "Mark of Khorne: Frenzy." in text


def test_too_many_allies_are_flagged_until_the_band_has_grown():
    camp = Camp().fund(200)
    camp.enlist(camp.roster("beasts:minotaur"))
    [fault] = block(camp, "faults").rules
    assert fault.line == "Allies cost 55 points, and a value of 155 allows 38."
    camp.enlist(camp.roster(*[MARAUDER] * 9))
    assert block(camp, "faults") is None


def test_the_record_explains_a_win_with_the_lower_score():
    camp = Camp()
    camp.fight(number=4, foe=SideReport(name="Theirs", typed_points=67))
    camp.fight(foe=SideReport(name="Theirs", typed_points=67, routed=True))
    assert [row[1:3] for row in cells(block(camp, "record"))] == [
        ["Won outright", "0 to 67"],
        ["Won", "0 to 67 conceded"],
    ]


def test_a_unit_champion_has_the_right_article():
    roster = Camp().fund(99).roster("chaos-ogre upgraded")
    assert "Only a founding Champion may be made an Ogre Mutant." in broken_rules(roster)


def test_one_model_has_its_units_name_and_several_have_its_plural():
    horseman = model("marauder-horseman", 1)
    assert roster.counted(horseman, 1) == "Marauder Horseman"
    assert roster.counted(horseman, 2) == "2 Marauder Horsemen"
    assert roster.counted(evolve(horseman, upgraded=True), 2) == "2 Marauder Horsemasters"
    own_unit = evolve(horseman.unit, name="Fury of Hashut", plural="")
    assert roster.counted(evolve(horseman, unit=own_unit), 3) == "3 Furies of Hashut"
