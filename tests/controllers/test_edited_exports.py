"""An export, edited in a spreadsheet and imported again, loses nothing."""

import csv
from io import StringIO

import pytest
from attrs import evolve

from chaos_sheet.controllers.packs.catalogue_reader import CatalogueReader
from chaos_sheet.controllers.packs.effects_in_words import worded_effects
from chaos_sheet.controllers.packs.merge import merge_unasked
from chaos_sheet.controllers.packs.row_edits import copy_of_table
from chaos_sheet.controllers.packs.table_exchange import (
    Incoming,
    export_text,
    link_targets,
    prepare,
)
from chaos_sheet.engine.library import Library, Pack
from chaos_sheet.engine.tables import Source, Table
from chaos_sheet.exchange.plain_grids import grids_in_text
from chaos_sheet.exchange.table_import.read import read_text
from tests.helpers import shipped, shipped_pack

ATTRIBUTES = "champions/attributes"
EFFECTS = "Effects and links"


def edited(id, changes):
    """The CSV of a shipped file, with some cells of the rows of these names changed."""
    rows = list(csv.DictReader(StringIO(export_text(shipped().catalogue(id), shipped(), "csv"))))
    assert changes.keys() <= {row["Name"] for row in rows}
    out = StringIO()
    writer = csv.DictWriter(out, rows[0])
    writer.writeheader()
    writer.writerows(row | changes.get(row["Name"], {}) for row in rows)
    return out.getvalue()


def imported(text, id, library=None):
    library = library or shipped()
    [read] = read_text(text).tables
    incoming = Incoming(read=read, id=id, name="Copy", replaces=library.find(id))
    return prepare(incoming, link_targets(library, id.partition("/")[0], [incoming]), library)


def sentences(entry):
    return [sentence for sentence, _ in worded_effects(entry, shipped())]


def check_comes_back_as_a_copy(table, format):
    id = f"{table.id}-copy"
    back = imported(export_text(table, shipped(), format), id)
    copy = copy_of_table(table, id, "Copy")
    for row, old in zip(back.table.entries, copy.entries, strict=True):
        assert evolve(row, roll=old.roll) == old
    assert not any(back.suggested)


@pytest.mark.parametrize("format", ["csv", "md", "foundry"])
def test_an_export_imported_as_a_new_table_is_a_whole_copy(format):
    check_comes_back_as_a_copy(shipped().table("champions/rewards"), format)


@pytest.mark.thorough
def test_every_shipped_table_comes_back_as_a_whole_copy():
    for file in shipped():
        if isinstance(file, Table):
            check_comes_back_as_a_copy(file, "csv")


@pytest.mark.parametrize("id", [ATTRIBUTES, "champions/copy"])
def test_renamed_rows_and_edited_effects_of_a_table(id):
    rows = shipped().table(ATTRIBUTES).entries
    renamed, changed, emptied, garbled = [row for row in rows if row.effects and row.looks][:4]
    changes = {
        renamed.name: {"Name": "Something else"},
        changed.name: {EFFECTS: "+7 T\nRoll on Teleport."},
        emptied.name: {EFFECTS: ""},
        garbled.name: {EFFECTS: "Be ever so grand."},
    }
    back = imported(edited(ATTRIBUTES, changes), id)
    new = back.table.by_id
    assert new[renamed.id] == evolve(renamed, home=id, name="Something else", source=Source.MINE)
    assert sentences(new[changed.id]) == ["+7 Toughness.", "Roll on Teleport."]
    assert (new[emptied.id].effects, new[emptied.id].looks) == ((), emptied.looks)
    assert new[garbled.id].effects == garbled.effects
    assert any(f'{garbled.name}: "Be ever so grand."' in note for note in back.notes)


@pytest.mark.parametrize("heading", [EFFECTS, EFFECTS.upper()])
def test_effects_are_read_where_the_original_is_not_installed(heading):
    others = Library([Pack([file for file in shipped_pack().files if file.id != ATTRIBUTES])])
    text = f"Roll (D2),Name,Text,{heading}\n1,Sting,,Gain Poison.\n2,Hide,,'+9 Toughness."
    rows = imported(text, "champions/new", others).table.entries
    assert list(map(sentences, rows)) == [["Gain Poison."], ["+9 Toughness."]]


def read_catalogue(id, changes):
    old = shipped().catalogue(id)
    read = CatalogueReader(grids_in_text(edited(id, changes)), old, shipped()).read()
    return read, merge_unasked(old, read.file, shipped(), read.given).file.by_id


def test_a_god_under_a_new_name_has_his_deeds_and_effects_and_they_can_be_edited():
    khorne = shipped().catalogue("champions/gods").by_id["khorne"]
    changes = {"Khorne": {"Name": "Grom", "Mark": "+2 S"}, "Nurgle": {"Deeds": ""}}
    read, gods = read_catalogue(khorne.home, changes)
    assert read.problems == []
    assert (gods["grom"].deeds, gods["grom"].favour) == (khorne.deeds, khorne.favour)
    assert sentences(evolve(khorne, effects=gods["grom"].mark)) == ["+2 Strength."]
    assert (gods["khorne"], gods["nurgle"].deeds) == (khorne, ())


def test_words_that_are_no_known_deed_are_a_bad_cell():
    read, _ = read_catalogue("champions/gods", {"Khorne": {"Deeds": "Bake"}})
    [problem] = read.problems
    assert 'Take out "Bake", and make it in the row panel' in problem.text


def test_a_table_that_only_shares_its_names_takes_no_effects():
    first, second = [row for row in shipped().table(ATTRIBUTES).entries if row.effects][:2]
    text = f"Roll (D2),Name,Text\n1,{first.name},\n2,{second.name},"
    assert [row.effects for row in imported(text, "champions/new").table.entries] == [(), ()]
