import csv
import json
from argparse import Namespace
from io import StringIO

import pytest
from attrs import evolve
from openpyxl import Workbook

from chaos_sheet.cli.table_exchange import run_exchange
from chaos_sheet.controllers.packs.catalogue_exchange import (
    catalogue_text,
    figures_in_words,
    import_catalogue,
)
from chaos_sheet.controllers.packs.catalogue_reader import CatalogueReader
from chaos_sheet.controllers.packs.merge import merge_unasked
from chaos_sheet.domain.sheets.tables import table_sheet
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Source, Table
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.plain_grids import grids_in_file, grids_in_text
from chaos_sheet.storage.packs import read_pack
from tests.helpers import shipped, shipped_pack

SPELLS = "champions/spells"
ROWS = [
    ["Name", "School", "Level", "Cost", "Range", "Duration", "Text"],
    ["Soot Cloak", "Battle", 1, "2 MP", "12 yards", "D6 rounds", "Hides him, mostly; 2*3*4 feet."],
    ["Grave Hum", "Necromantic", 3, "3 MP", "24 yards", "Instant", "One foe tests Cl."],
]
READ = [
    ("Soot Cloak", "battle", 1, "2 MP", "12 yards", "D6 rounds", ROWS[1][6]),
    ("Grave Hum", "necromantic", 3, "3 MP", "24 yards", "Instant", ROWS[2][6]),
]
CATALOGUES = [file for file in shipped_pack().files if not isinstance(file, Table)]


def as_text(rows, delimiter=","):
    out = StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue()


def read(text, id=SPELLS):
    return CatalogueReader(grids_in_text(text), shipped().catalogue(id), shipped()).read()


def figures(entries):
    return [tuple(getattr(entry, key.lower()) for key in ROWS[0]) for entry in entries]


def merged(text, id=SPELLS):
    result = read(text, id)
    assert result.problems == []
    return merge_unasked(shipped().catalogue(id), result.file, shipped(), result.given)


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("step", [1, -1])
def test_columns_are_found_in_any_order(delimiter, step):
    result = read(as_text([row[::step] for row in ROWS], delimiter))
    assert (figures(result.file.entries), result.problems, result.notes) == (READ, [], [])
    assert {(spell.source, spell.gives) for spell in result.file.entries} == {("mine", "spell")}


def test_a_workbook_with_titles_an_extra_column_and_a_sheet_for_each_school(tmp_path):
    book = Workbook()
    book.active.append(["About", "my spells"])
    for row in ROWS[1:]:
        sheet = book.create_sheet(row[1])
        for cells in (["My spells"], [], [None, "Ingredient", *ROWS[0]], [None, "Ash", *row]):
            sheet.append(cells)
    book.save(tmp_path / "spells.xlsx")
    grids = grids_in_file(tmp_path / "spells.xlsx")
    result = CatalogueReader(grids, shipped().catalogue(SPELLS), shipped()).read()
    assert figures(result.file.entries) == READ
    assert "left out (Ingredient)" in result.notes[0]
    assert 'all from sheet "Sheet" row 1' in result.notes[1]


def test_a_markdown_table_with_other_headings():
    text = "# Mine\n\n| Spell | Lvl | MP | Type | Effect |\n|-|-|-|-|-|\n"
    result = read(text + "| **Hum** | 2 | 4 | Battle Magic | a \\| b |")
    assert figures(result.file.entries) == [("Hum", "battle", 2, "4", "", "", "a | b")]
    assert 'School "Battle Magic" was taken for battle.' in result.notes


def test_missing_columns_leave_old_entries_alone_and_are_noted_for_new_ones():
    text = "Name,Cost\nAcquiescence,9 MP\nHum,1 MP"
    old = shipped().catalogue(SPELLS).by_id["acquiescence"]
    file = merged(text).file
    assert file.by_id["acquiescence"] == evolve(old, cost="9 MP", source=Source.MINE)
    assert f"New entries with no Level get {file.by_id['hum'].level} (Hum)." in read(text).notes


def test_one_figure_of_a_profile_can_be_changed():
    old = shipped().catalogue("champions/creatures").by_id["chaos-hound"]
    new = merged("Creature\tWS\nChaos Hounds\t77", old.home).file.by_id[old.id]
    assert {stat: str(dice) for stat, dice in new.profile.items() if dice != old.profile[stat]} == {
        "WS": "77"
    }


def test_each_bad_cell_is_named_and_the_rows_after_it_stay_in_their_columns():
    result = read("Name,Level,Ignores armour,Text\nA,1,,\nB,two,perhaps,\nC,1,yes,Words.")
    assert [problem.text for problem in result.problems] == [
        'line 3, column B (Level): "two" cannot be read. It should be a whole number.',
        'line 3, column C (Ignores armour): "perhaps" cannot be read. It should be yes or no.',
    ]
    last = result.file.entries[-1]
    assert (last.level, last.ignores_armour, last.text) == (1, True, "Words.")


@pytest.mark.parametrize("format", ["csv", "md"])
def test_importing_the_export_of_any_catalogue_changes_nothing(format, thorough):
    # A quick run takes each catalogue in one of the formats.
    share = CATALOGUES[::2] if format == "csv" else CATALOGUES[1::2]
    for file in CATALOGUES if thorough else share:
        result = merged(catalogue_text(file, format, shipped()), file.id)
        assert list(result.file.entries) == list(file.entries), file.id
        assert (result.file.text, result.file.credit) == (file.text, file.credit)


def test_an_export_under_other_names_gives_the_same_fields():
    for file in CATALOGUES:
        renamed = [evolve(entry, name=f"Other {n}") for n, entry in enumerate(file.entries[:5])]
        text = catalogue_text(evolve(file, entries=renamed), "csv", shipped())
        reader = CatalogueReader(grids_in_text(text), file, shipped())
        result = reader.read()
        assert (result.problems, len(result.file.entries)) == ([], len(renamed)), file.id
        for before, after in zip(renamed, result.file.entries, strict=True):
            for column in filter(None, reader.columns):
                key = column.field.key
                assert getattr(after, key) == getattr(before, key), (before.ref, key)


def test_effects_are_exported_in_words_and_formulas_as_text():
    spells = shipped().catalogue(SPELLS)
    file = evolve(spells, entries=[evolve(spells.entries[0], name="=1+1")])
    [row] = csv.DictReader(StringIO(catalogue_text(file, "csv", shipped())))
    assert row["Name"] == "'=1+1"
    assert "Blissful" in row["Effects and links"]


def test_the_command_adds_to_what_the_pack_has_and_writes_nothing_twice(tmp_path, capsys):
    path = tmp_path / "spells.csv"
    pack = tmp_path / "pack"
    arguments = Namespace(
        action="import", file=path, into=pack, id=SPELLS, encoding=None, json=True
    )
    written = []
    for row in (ROWS[1], ROWS[2], ROWS[2]):
        path.write_text(as_text([ROWS[0], row]), newline="")
        assert run_exchange(arguments, shipped()) == 0
        written.append(len(json.loads(capsys.readouterr().out)["written"]))
    assert written == [1, 1, 0]
    assert figures(read_pack(pack).by_id[SPELLS].entries) == READ

    library = Library([shipped_pack(), read_pack(pack)])
    run_exchange(Namespace(action="export", id=SPELLS, format="csv", out=path), library)
    assert "Grave Hum" in path.read_text(encoding="utf-8")
    assert import_catalogue(path, SPELLS, library, pack)[1] is None


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"Name,Level\nHum,high", r"line 2, column B \(Level\)"),
        (b"Name,Level\n", "no entries"),
        (b'Name,Level\n"Hum,1', "line 2: the cells cannot be told apart"),
        (b"PK\x03\x04 broken", "damaged"),
        (b"", "no cells"),
    ],
)
def test_a_bad_file_is_named_and_nothing_is_written(tmp_path, data, message):
    (tmp_path / "bad.csv").write_bytes(data)
    with pytest.raises(UserError, match=f"bad.csv: .*{message}"):
        import_catalogue(tmp_path / "bad.csv", SPELLS, shipped(), tmp_path / "pack")
    assert not (tmp_path / "pack").exists()


def test_a_printed_catalogue_has_the_figures_of_its_entries():
    races = shipped().catalogue("champions/races")
    [rules] = table_sheet(races, {}, figures_in_words(races, shipped())).sections[1].blocks
    [figures] = rules.rules[0].details
    assert figures.text.replace("\xa0", " ").startswith("M D3+2 · WS 2D10+20 · BS 2D10+20 · S D3+1")
