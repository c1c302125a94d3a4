import pytest
from attrs import evolve

from chaos_sheet.controllers.packs.merge import EffectChoice, Merge, merge_unasked
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.name_matching import match_names
from chaos_sheet.domain.wfrp.effects import Add
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.span import parse_span
from chaos_sheet.engine.tables import Row, Source, Table
from tests.helpers import one_row_table, shipped, with_pack

PROPERTIES = shipped().table(table_ids.WEAPON_PROPERTIES)


def pasted(dice, *rows, over=PROPERTIES):
    entries = [
        Row(
            home=over.id,
            id=f"read-{number}",
            name=name,
            text=text,
            roll=parse_span(roll),
            source=Source.MINE,
            gives="gift",
        )
        for number, (roll, name, text) in enumerate(rows)
    ]
    return Table(
        id=over.id, name="Paste", source=Source.MINE, dice=parse_dice(dice), entries=entries
    )


@pytest.mark.parametrize(
    ("old", "new", "is_match"),
    [
        ("Flame", "Flames", True),
        ("Freeze", "Freezing", True),
        ("Fire Ball", "Fireballs", True),
        ("Summon Daemon", "Summon Demons", True),
        ("Aura of Protection", "Protection Aura", True),
        ("Ka’Bandha's Épée", "kabandhas epee", True),
        ("Fire Ball", "Fire Bolt", False),
        ("Summon Lesser Daemon", "Summon Greater Daemon", False),
        ("Level 1", "Level 2", False),
        ("Ward VII", "Ward VIII", False),
        ("Flight", "Light", False),
    ],
)
def test_near_names(old, new, is_match):
    assert match_names([old], [new]) == [0 if is_match else None]


def test_an_equal_name_comes_before_a_near_one_and_namesakes_pair_in_order():
    assert match_names(["Horn", "Eye", "Eye"], ["Horns", "Horn", *["Eye"] * 3]) == [
        None,
        0,
        1,
        2,
        2,
    ]


def test_a_whole_table_keeps_ids_effects_and_description():
    new = pasted(
        "D6", ("1-2", "Flames", "It burns."), ("3-5", "Howl", "Loud."), ("6", "Flames", "")
    )
    merge = Merge(PROPERTIES, new, shipped())
    merge.match(0, "flame")
    result = merge.result()
    flames, howl, other = result.file.entries
    old = PROPERTIES.by_id["flame"]
    assert (flames.id, flames.effects, flames.source) == ("flame", old.effects, Source.MINE)
    assert (howl.gives, howl.limit, other.id) == (old.gives, 1, "flames")
    assert (result.file.name, result.file.text) == (PROPERTIES.name, PROPERTIES.text)
    assert (str(result.file.dice), len(result.removed)) == ("D6", len(PROPERTIES.entries) - 1)
    assert "Flames was taken for Flame." in result.notes


def test_effects_are_kept_with_the_new_figure_replaced_or_dropped():
    attributes = shipped().table(table_ids.ATTRIBUTES)
    new = pasted("D2", ("1", "Strong", "+2 S and +1 T."), over=attributes)
    merge = Merge(attributes, new, shipped())
    effects = {}
    for choice in EffectChoice:
        merge.choose(0, choice)
        effects[choice] = merge.result().file.by_id["strong"].effects
    strength = Add(stat=Stat.S, amount=2)
    assert list(effects.values()) == [(strength,), (strength, Add(stat=Stat.T, amount=1)), ()]


def test_some_rows_change_and_the_rest_stay():
    new = pasted("D20", ("13-15", "Flames", "It burns."), ("16-18", "Howl", "Loud."))
    result = Merge(PROPERTIES, new, shipped()).result()
    assert [entry.id for entry in result.removed] == ["freeze"]
    assert [row.name for row in result.file.entries[4:6]] == ["Flames", "Howl"]
    assert result.file.entries[6:] == list(PROPERTIES.entries[6:])
    assert (result.file.dice, result.file.gaps) == (PROPERTIES.dice, [])


def test_a_wider_range_is_taken_from_the_neighbour():
    file = Merge(PROPERTIES, pasted("D20", ("13-16", "Flame", "")), shipped()).result().file
    assert (str(file.by_id["freeze"].roll), file.overlaps) == ("17-18", [])
    assert file.by_id["flame"].text == PROPERTIES.by_id["flame"].text


def test_a_list_with_no_ranges_changes_only_words():
    new = pasted("D2", ("1", "Freeze", "Cold."), ("2", "Hacking", "Sharp."))
    file = Merge(PROPERTIES, new, shipped()).result().file
    assert [row.roll for row in file.entries] == [row.roll for row in PROPERTIES.entries]
    assert (file.by_id["hacking"].text, file.by_id["hacking"].tags) == ("Sharp.", ())


def test_the_same_rows_change_nothing():
    rows = [(str(row.roll), row.name, row.text) for row in PROPERTIES.entries]
    file = merge_unasked(PROPERTIES, pasted("D100", *rows), shipped()).file
    assert (file.entries, file.source) == (list(PROPERTIES.entries), PROPERTIES.source)


def test_entries_that_others_refer_to_stay_when_the_rest_are_removed():
    spells = shipped().catalogue(table_ids.SPELLS)
    new = evolve(spells, entries=[evolve(spells.entries[0], id="read", name="Hum")])
    merge = Merge(spells, new, shipped(), {"read": ["name"]})
    assert merge.result().removed == []
    merge.keeps_rest = False
    result = merge.result()
    gods = shipped().catalogue(table_ids.GODS).entries
    assert {ref for god in gods for ref in god.spells} <= {e.ref for e in result.file.entries}
    assert len(result.removed) > 100
    assert "because others refer to them" in result.warnings[1]


def test_a_removed_row_that_others_refer_to_is_named(tmp_path):
    sword = one_row_table(f'{{ do = "grant", rule = "{PROPERTIES.id}/flame" }}', name="Sword")
    library = with_pack(tmp_path, {"champions/swords": sword})
    notes = merge_unasked(PROPERTIES, pasted("D2", ("1-2", "Howl", "")), library).notes
    assert "Flame is gone, but others refer to it (Sword)." in notes


def test_a_new_row_takes_its_plain_changes_as_its_fellows_do_but_not_unasked():
    old = PROPERTIES
    row = evolve(old.entries[0], id="quick", name="Zeal", text="+10 Cl.", effects=())
    new = evolve(old, entries=[row])
    [effect] = Merge(old, new, shipped()).result().rows[0].entry.effects
    assert (effect.do, effect.stat, effect.amount) == ("bonus", Stat.CL, 10)
    assert merge_unasked(old, new, shipped()).rows[0].entry.effects == ()


def test_a_link_goes_with_the_words_that_made_it(tmp_path):
    link = '{ do = "roll", table = "champions/magic-items" }'
    name = f"Roll on {shipped().table('champions/magic-items').name}"
    text = one_row_table(link, more='source = "mine"').replace("As the GM wrote it.", name)
    library = with_pack(tmp_path, {"champions/own": text})
    old = library.table("champions/own")
    new = evolve(old, entries=[evolve(old.entries[0], text="Nothing of use.", effects=())])
    assert merge_unasked(old, new, library).file.entries[0].effects == ()


def test_names_with_other_endings_are_near():
    assert match_names(["Swiftness", "Ferocity"], ["Ferocious", "Swift"]) == [1, 0]


def test_a_small_whole_table_is_no_excerpt_for_having_the_same_ranges():
    old = pasted("D10", ("1-3", "Ash", ""), ("4-6", "Box", ""), ("7-10", "Elm", ""))
    whole = pasted("D6", ("1-3", "Smoke", ""), ("4-6", "Crows", ""))
    excerpt = pasted("D6", ("1-3", "Ash", ""), ("4-6", "Crows", ""))
    assert not Merge(old, whole, shipped()).keeps_rest
    assert Merge(old, excerpt, shipped()).keeps_rest
