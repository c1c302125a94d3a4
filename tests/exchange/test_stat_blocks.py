from random import Random

import pytest

from chaos_sheet.__main__ import main
from chaos_sheet.controllers.play.unattended import run_unattended
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands.people import AddPeople
from chaos_sheet.domain.games.champions.enums import Person
from chaos_sheet.domain.wfrp.armour import armour_by_location, shield_points
from chaos_sheet.domain.wfrp.entries import Creature
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.engine.answerers import Seeded
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.stat_blocks.people import people_from
from chaos_sheet.exchange.stat_blocks.read import MOST_BLOCKS, MOST_BYTES, read_file, read_text
from chaos_sheet.storage.campaign_file import CampaignFile
from tests.helpers import shipped

HEADINGS = "M WS BS S T W I A Dex Ld Int Cl WP Fel"
FIGURES = "4 42 27 3 5 9 36 2 31 28 23 34 26 19"
PROFILE = f"{HEADINGS}\n{FIGURES}"
VALUES = tuple(map(int, FIGURES.split()))
PAIRS = list(zip(HEADINGS.split(), FIGURES.split(), strict=True))


def cells(row, separator):
    return separator.join(row.split())


def people(text, person=Person.NPC):
    return people_from(read_text(text), person, shipped())


def everyone(text):
    outcome = run_unattended(AddPeople(people(text)), Campaign(), shipped(), Seeded(Random(0)))
    return outcome.campaign.every(ChaosCharacter)


def added(below="", title="Udo"):
    [character] = everyone(f"{title}\n{PROFILE}\n{below}")
    return character


def rules(character, kind):
    return [holding.rule and holding.rule.name for holding in character.state.of_kind(kind)]


def armour(character):
    """Returns the points on the head, arms, body and legs."""
    return tuple(points.total for points in armour_by_location(character.state).values())


FORMS = {
    "spaces": f"Udo\n{PROFILE}",
    "tabs": "Udo\n" + PROFILE.replace(" ", "\t"),
    "csv": f'Name,{cells(HEADINGS, ",")}\n"Udo",{cells(FIGURES, ",")}\n,,,,',
    "markdown": f"## Udo\n|{cells(HEADINGS, '|')}|\n{'|---' * 14}|\n|{cells(FIGURES, '|')}|",
    "short rule": f"**Udo**\n|{cells(HEADINGS, '|')}|\n{'|:-:' * 14}|\n|{cells(FIGURES, '|')}|",
    "shortest rule": f"Udo\n|{cells(HEADINGS, '|')}|\n{'|-' * 14}|\n|{cells(FIGURES, '|')}|",
    "wiki": f"== [[Udo]] ==\n{{| border=1\n|-\n! {cells(HEADINGS, ' !! ')}\n"
    f'|- align="center"\n| {cells(FIGURES, " || ")}\n|}}',
    "wiki by cell": "{|\n|+ Udo\n!" + cells(HEADINGS, "\n!") + "\n|-\n|" + cells(FIGURES, "\n|"),
    "html": f"<h2>Udo</h2>\n<tr><th>{cells(HEADINGS, '</th><th>')}</th></tr>\n"
    f"<tr><td>{cells(FIGURES, '&nbsp;</td><td>')}</td></tr>",
    "beside": "Udo: " + ", ".join(" ".join(pair) for pair in PAIRS),
    "run together": "Udo\n" + " ".join("".join(pair) for pair in PAIRS),
    "column": "Udo\n" + cells(PROFILE, "\n"),
    "alternating": "Udo\n" + "\n".join("\n".join(pair) for pair in PAIRS),
    "wrapped": "Udo\nM WS BS S T W I\n4 42 27 3 5 9 36\nA Dex Ld Int Cl WP Fel\n"
    "2 31 28 23 34 26 19",
    "marks": f"Udo\n{HEADINGS}\n4* 42% 27+ 3** 5 9 36 2(3) 31 28 23 34 26 19",
    "fenced": f"```text\n\x1b[1mUdo\x1b[0m\n{PROFILE.replace('42', '42.0')}\n```",
    "row of dashes": f"Udo\n{HEADINGS}\n{'- ' * 14}\n{FIGURES}",
    "total": f"{HEADINGS}\nUdo {FIGURES}\nTotal {'8 ' * 14}",
    "spaced": f"Udo\nM W S B S S T W I A Dex Ld Int Cl W P Fel\n{FIGURES}",
    "scanned": f"Udo\nM WS BS S T W 1 A Dex Ld lnt CI WP FeI\n{FIGURES}",
    "scanned l": f"Udo\nM WS BS S T W l A Dex Ld Int C1 WP Fel\n{FIGURES}",
    "no headings": f"Udo\n{FIGURES}",
    "no headings, beside": f"Udo {FIGURES}",
    "one line": f"Udo {HEADINGS} {FIGURES}",
    "advances": f"Udo\n{HEADINGS}\nStarting {'3 ' * 14}\nAdvances {'+1 ' * 14}\nCurrent {FIGURES}",
    "labels above": f"Udo\n{HEADINGS}\n{'3 ' * 14}\nCurrent profile\n{FIGURES}\n"
    f"Advance scheme\n{'1 ' * 14}",
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_profile_alone_or_repeated(form):
    text = f"{FORMS[form]}\nSkills: Disarm\n"
    blocks = [*read_text(text), *read_text(f"{text}\n{text}")]
    read = [(block.title, tuple(block.profile.values()), block.skills) for block in blocks]
    assert read == [("Udo", VALUES, ["Disarm"])] * 3


def test_rows_under_one_set_of_headings_are_several_people():
    text = f"{HEADINGS}\nGuard 1 {FIGURES}\nGuard A {FIGURES}\nIlse, Scribe {FIGURES}"
    assert [(one.name, one.career, one.state.values()) for one in everyone(text)] == [
        ("Guard 1", "", VALUES),
        ("Guard A", "", VALUES),
        ("Ilse", "Scribe", VALUES),
    ]


def test_a_whole_block_may_be_on_one_line():
    [block] = read_text(
        f"Udo {HEADINGS} {FIGURES} Skills: Specialist Weapon: Net. Weapons: Axe Magic Points: 7"
    )
    assert block.skills == ["Specialist Weapon: Net"]
    assert (block.trappings, block.magic_points) == (["Axe"], 7)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Only words.", "there is no profile"),
        (f"Udo\n{PROFILE[:-6]}", "line 2: the profile has no figure for WP, Fel"),
        (f"{HEADINGS}\nUdo {FIGURES[:-3]}\nIlse {FIGURES}", "line 1: .* no figure for Fel"),
        (f"Udo\n{PROFILE} 7", "line 2: the profile has 15 figures for 14"),
        (f"Udo\n{HEADINGS}\n0 {FIGURES[:-3]}", "line 2: S would be 27"),
        (f"Udo\n{FIGURES}\n\nIlse\n{FIGURES[:-3]}", "line 5: the profile has no figure for Fel"),
        (f"{HEADINGS}\nUdo {FIGURES}\nIlse {FIGURES[:-3]}", "line 3: the profile has no figure"),
        (f"Udo\n{PROFILE}\nIlse\n{PROFILE.replace('31', '3l')}", "line 5: the profile has no"),
        ("Udo\nWS BS S T Ag Int WP Fel\n31 25 33 41 30 25 25 20", "line 2: the profile has other"),
        (f"Udo {FIGURES} Skills: Wit Trappings: Axe\nIlse\n{HEADINGS}", "line 3: "),
        (f"Udo\n{PROFILE}\n" * (MOST_BLOCKS + 1), "200 is the most"),
        ("x" * (MOST_BYTES + 1), "longer than 200,000"),
    ],
    ids=range(12),
)
def test_what_cannot_be_trusted_is_refused(text, message, tmp_path):
    with pytest.raises(UserError, match=f"The pasted text: .*{message}"):
        read_text(text)
    (tmp_path / "bad.txt").write_text(text, encoding="utf-8")
    with pytest.raises(UserError, match=f"bad.txt: .*{message}"):
        read_file(tmp_path / "bad.txt")


def test_the_most_blocks_are_read():
    assert len(read_text(f"Udo\n{PROFILE}\n" * MOST_BLOCKS)) == MOST_BLOCKS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, newline, tmp_path):
    text = f"Jürgen Größmann – Jäger\n{PROFILE}\nSkills: Disarm\n".replace("\n", newline)
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    [block], _ = read_file(tmp_path / "a.txt")
    assert (block.title, block.skills) == ("Jürgen Größmann – Jäger", ["Disarm"])


def test_a_missing_file_and_a_pdf_are_refused(tmp_path):
    with pytest.raises(UserError, match=r"a\.pdf: cannot be read"):
        read_file(tmp_path / "a.pdf")
    (tmp_path / "a.pdf").write_bytes(b"%PDF-1.4\n")
    with pytest.raises(UserError, match=r"a\.pdf: it is not plain text"):
        read_file(tmp_path / "a.pdf")


@pytest.mark.parametrize(
    "text",
    [
        "Trappings: Mail shirt, Short bow, and Flail.",
        "Trappings\tMail shirt; Short bow; Flail",
        "| Trappings | Mail shirt, Short bow, Flail |",
        "**Trappings** Mail shirt, Short bow, ﬂail",
        "'''Gear:''' [[Mail shirt]], [[Bows|Short bow]], [Flail](flail.html)",
        "Possessions: Mail\nshirt, Short bow, Fl-\nail",
        "Possessions: Mail shirt, Short\nbow, Flail",
        "Possessions\n\nMail shirt\nShort bow\nFlail",
        "Possessions: Mail shirt\nShort bow\nFlail",
        "Equipment:\n* Mail shirt\n* Short bow\n* Flail",
        "Armour: Mail shirt\nWeapons: Short bow and flail",
    ],
)
def test_lists(text):
    names = [holding.name for holding in added(text).state.of_kind(Kind.TRAPPING)]
    assert names == ["Mail shirt", "Short bow", "Flail"]


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ("Axes", "Axe"),
        ("rusty knives", "Knife"),
        ("a brace of pistols", "Pistol"),
        ("Magic sword", "Sword"),
        ("Sword +1 damage", "Sword"),
        ("Dagger x2", "Dagger"),
        ("a 2-handed axe", "Two-handed axe"),
        ("old hand-and-a-half sword", "Hand-and-a-half sword"),
        ("Leather jack (0/1 AP body)", "Leather jack"),
        ("horned helm", "Helmet"),
        ("bow and arrows", "Bow"),
        ("3 lock picks", None),
        ("crossbow bolts", None),
    ],
)
def test_a_trapping_is_found_and_keeps_its_words(typed, rule):
    [trapping] = added(f"Trappings: {typed}").state.of_kind(Kind.TRAPPING)
    assert (trapping.name, trapping.rule and trapping.rule.name) == (typed, rule)


def test_the_kinds_of_a_skill_stay_with_it():
    [person] = people(f"{PROFILE}\nSkills: Specialist Weapon - Fencing, Flail, Whistle, Wit")
    assert person.origin.skills == ("Specialist Weapon - Fencing, Flail", "Whistle", "Wit")


@pytest.mark.parametrize(
    "text",
    [
        "Spells: Petty: Sleep; Battle 1: Fire Ball, Flight",
        "Spells: Petty Magic - Sleep. Level 1 Battle Magic - Fire Ball, Flight",
        "Spells\nPetty: Sleep\nBattle Level 1: Fire Ball, Flight",
    ],
)
def test_spells_lose_their_school_and_level(text):
    assert rules(added(text), Kind.SPELL) == ["Sleep", "Fire Ball", "Flight"]


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("5 Beastmen", (5, "Beastmen", "Beastman", "")),
        ("3 Skeleton", (3, "Skeletons", "Skeleton", "")),
        ("Seven Mutants", (7, "Mutants", "Mutant", "")),
        ("Porters x4", (4, "Porters", "Human", "")),
        ("Porters (×4), Thugs", (4, "Porters", "Human", "Thugs")),
        ("Pilgrims (9)", (9, "Pilgrims", "Human", "")),
        ("Ghoul (2)", (2, "Ghouls", "Ghoul", "")),
        ("12 Orc Archers", (12, "Orc Archers", "Orc", "")),
        ("4 Dwarves", (4, "Dwarfs", "Dwarf", "")),
        ("2D6 Wolves", (1, "Wolves", "Wolf", "")),
        ("900 Wolves", (1, "Wolves", "Wolf", "")),
        ("Two Tooth Udo", (1, "Two Tooth Udo", "Human", "")),
        ("Hans (34)", (1, "Hans", "Human", "")),
        ("Elf Pedlar", (1, "Elf Pedlar", "Elf", "")),
        ("Ysa (Dark Elf Spy)", (1, "Ysa", "Dark Elf", "Spy")),
        ("Borri, Dwarf Giant Slayer", (1, "Borri", "Dwarf", "Giant Slayer")),
        ("Udo - Troll Slayer", (1, "Udo", "Human", "Troll Slayer")),
        ("Udo, Goblin Hunter", (1, "Udo", "Human", "Goblin Hunter")),
        ("Udo, Envoy to the Elves", (1, "Udo", "Human", "Envoy to the Elves")),
        ("Wolf Brenner", (1, "Wolf Brenner", "Human", "")),
        ("Udo the Ogre", (1, "Udo the Ogre", "Human", "")),
    ],
)
def test_the_title_gives_the_number_name_creature_and_career(title, expected):
    one = added(title=title)
    assert (one.state.count, one.name, one.creature.name, one.career) == expected


def test_no_creature_changes_the_pasted_profile():
    creatures = shipped().entries(table_ids.CREATURES, Creature)
    text = "\n".join(f"{creature.name}\n{PROFILE}" for creature in creatures)
    assert {character.state.values() for character in everyone(text)} == {VALUES}


def test_a_unit_is_never_of_player_characters():
    [unit] = people(f"3 Porters\n{PROFILE}", Person.PLAYER)
    assert unit.person is Person.NPC and "always added as NPCs" in unit.unused[0]


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("Armour Points: Head 2, Body 2\nGear: Helmet", (2, 0, 2, 0)),
        ("Armour: Head 0, Arms 1, Body 3, Legs 0\nGear: Plate armour", (0, 1, 3, 0)),
        ("Armour Points\nHead: 1, Body: 2", (1, 0, 2, 0)),
        ("Armour Points\nHead: 1\nBody: 2", (1, 0, 2, 0)),
        ("AP: 2", (2, 2, 2, 2)),
        ("AP: 2 on the body, 1 elsewhere", (1, 1, 2, 1)),
        ("AP: left arm 1, right arm 2", (0, 0, 0, 0)),
        ("Special Rules: Has 1 AP on all locations.", (1, 1, 1, 1)),
        ("Gear: Mail shirt (2 AP body), shield", (1, 1, 3, 1)),
        ("Gear: Mail shirt (2AP)", (0, 0, 2, 0)),
        ("Gear: Mail shirt - 2 AP body, arms", (0, 2, 2, 0)),
        ("Gear: Plate armour (3 AP all over)", (3, 3, 3, 3)),
        ("Gear: Breastplate & mail shirt (2 AP body)", (0, 0, 2, 0)),
        ("Gear: Helmet and mail shirt (2 AP body)", (1, 0, 2, 0)),
        ("Gear: Mail shirt (1 AP body) and shield (1 AP all over)", (1, 1, 2, 1)),
        ("Gear: Cooking pot (1 AP head)", (1, 0, 0, 0)),
        ("Gear: Leather jack (0/1 AP body/arms)", (0, 0, 0, 0)),
    ],
)
def test_stated_armour_points_win(text, points):
    assert armour(added(text)) == points


def test_a_shield_with_stated_points_is_still_a_shield():
    assert shield_points(added("Gear: Shield (2 AP all over)").state) == 2


@pytest.mark.parametrize(
    ("text", "traits"),
    [
        ("Causes fear in children. Regenerates.", ["Causes fear", "Regeneration"]),
        ("Udo is subject to frenzy and stupidity", ["Frenzy", "Stupidity"]),
        ("They cause fear and terror", ["Causes fear", "Causes terror"]),
        ("Immune to poison and all psychological effects", ["Immune to psychology"]),
        ("Night vision (10 yards), Frenzy", ["Night vision", "Frenzy"]),
        ("Hates cats, subject to frenzy", ["Frenzy"]),
        ("\nCauses fear\nSubject to\nStupidity", ["Causes fear", "Stupidity"]),
        ("Immune to fear, but causes terror", ["Causes terror"]),
        ("Immune to fear, frenzy and poison", []),
        ("Does not cause fear. Never regenerates.", []),
        ("Not subject to stupidity, frenzy or instability", []),
        ("Subject to fear. Causes stupidity.", []),
        ("Subject to frenzy when drunk", []),
        ("His victims are subject to stupidity", []),
        ("Poison has little effect. Wild dogs like him.", []),
    ],
)
def test_special_rules_give_traits_and_stay_in_the_notes(text, traits):
    character = added(f"Special Rules: {text}")
    assert rules(character, Kind.TRAIT) == traits
    assert text.split()[-1] in character.notes


def test_a_trait_of_the_creature_is_not_given_twice():
    assert rules(added("Psychology: Stupidity", "Troll"), Kind.TRAIT).count("Stupidity") == 1


@pytest.mark.parametrize(
    ("title", "text", "sex"),
    [
        ("Ilse", "Sex: Female", "female"),
        ("Ilse", "Female, aged 30.", "female"),
        ("Ilse, female Dwarf", "", "female"),
        ("Ilse", "She owes him money, and hides her purse.", "female"),
        ("Udo", "Gender: M\nShe is his employer, and he fears her and her dog.", "male"),
        ("Udo", "", "male"),
    ],
)
def test_sex(title, text, sex):
    assert added(text, title).sex == sex


def test_add_says_what_it_did_not_use_and_saves_the_stated_armour(tmp_path, capsys):
    (tmp_path / "a.txt").write_text(
        f"Udo\n{PROFILE}\nSkills: Whistle\nGear: Axe +1, Mail shirt (3 AP body), Helmet (0 AP)\n"
        "AP: Legs 1\nPsychology: Subject to frenzy. Hates cats.\nAge: 40",
        encoding="utf-8",
    )
    assert main(["add", str(tmp_path / "c.toml"), str(tmp_path / "a.txt")]) == 0
    warnings = [line.split("Udo: ")[1] for line in capsys.readouterr().err.splitlines()]
    assert warnings == [
        "kept by name, with no figures: Whistle",
        "not used, but kept in the notes: Age: 40",
        "not used, but kept in the notes: Axe +1 has only the usual figures of: Axe",
        "not used, but kept in the notes: Hates cats.",
    ]
    [udo] = CampaignFile(tmp_path / "c.toml").load().every(ChaosCharacter)
    assert armour(udo) == (0, 0, 3, 1)


def test_a_label_that_comes_twice_loses_nothing():
    profile = "M WS BS S T W I A Dex Ld Int Cl WP Fel\n4 51 35 4 4 10 45 2 30 35 30 40 35 30"
    [block] = read_text(f"Otto\n{profile}\nCareer: Thief\nCareer: Fence\nRace: Elf\nRace:")
    assert (block.career, block.race, block.unused[0]) == ("Fence", "Elf", "Career: Thief")
