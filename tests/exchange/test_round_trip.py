import csv
import json
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chaos_sheet.controllers.packs.effects_in_words import effects_in_words
from chaos_sheet.controllers.packs.table_exchange import (
    Incoming,
    export_table,
    export_text,
    link_targets,
    prepare,
)
from chaos_sheet.domain.games.registry import tables_of
from chaos_sheet.domain.sheets.tables import table_sheet
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.roll_on import RollOn
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import Row, Source, Table
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.table_import.markup import normalise_whitespace
from chaos_sheet.exchange.table_import.read import read_file, read_text
from chaos_sheet.ui.workshop.commands import EXPORT_FORMATS

DICE = ["D6", "2D6", "D10", "D100", "D1000", "D66", "D066", "D6x10+D6", "D6-4", "4D6kh3", "D4-D6"]
DICE += ["3D6dh1", "D4x10", "7"]
PIECES = [
    *"|*_`\\<>[]{}()&#'\",;=+-@~:.!\n\t 01é火",
    "<b>",
    "</p>",
    "<br>",
    "&amp;",
    "[[1d4]]",
    "1-2",
]
PIECES += ["Ash", " ### ", "---", "d6", "Name", "@UUID[a]{b}", "[a](b)"]
words = st.lists(st.sampled_from(PIECES), max_size=8).map("".join).map(normalise_whitespace)


EMPTY = Library([])


def imported(read, id, library, replaces=None):
    incoming = Incoming(read=read, id=id, name=read.name, replaces=replaces)
    return prepare(incoming, link_targets(library, id.partition("/")[0], [incoming]), library).table


def table_of(dice, rows, name="Trees"):
    about = {"source": Source.HOUSE, "home": "champions/trees"}
    entries = [Row(id=f"r{n}", roll=s, name=a, text=b, **about) for n, (s, a, b) in enumerate(rows)]
    return Table(
        id=about["home"], name=name, source=Source.HOUSE, dice=parse_dice(dice), entries=entries
    )


@st.composite
def tables(draw):
    """With gaps, overlaps, open ends and rows out of order or out of reach."""
    dice = draw(st.sampled_from(DICE))
    ends = st.integers(parse_dice(dice).low - 2, parse_dice(dice).high + 2)
    spans = st.one_of(
        st.tuples(ends, ends).map(lambda pair: Span(*sorted(pair))),
        ends.map(lambda end: Span(end, None)),
        ends.map(lambda end: Span(None, end)),
    )
    rows = st.lists(st.tuples(spans, words.filter(bool), words), min_size=1, max_size=6)
    return table_of(dice, draw(rows), draw(words.filter(bool)))


def essence(table):
    return table.dice, [(table.totals_of(row), row.name, row.text) for row in table.entries]


@pytest.mark.parametrize("format", EXPORT_FORMATS)
@given(table=tables())
def test_export_then_import_changes_nothing(tmp_path_factory, format, table):
    path = tmp_path_factory.getbasetemp() / f"trees{EXPORT_FORMATS[format][1]}"
    export_table(table, EMPTY, format, path)
    [read] = read_file(path).tables
    assert essence(imported(read, table.id, EMPTY)) == essence(table)


@pytest.mark.parametrize("format", EXPORT_FORMATS)
def test_every_shipped_table_comes_back_with_its_ids_and_effects(library, format, thorough):
    def roles(table):
        return [(r.id, r.effects, r.gives, r.tags, r.limit) for r in table.entries]

    tables = [file for file in library if isinstance(file, Table)]
    # A quick run takes each table in one of the formats.
    share = tables[list(EXPORT_FORMATS).index(format) :: len(EXPORT_FORMATS)]
    for table in tables if thorough else share:
        [read] = read_text(export_text(table, library, format)).tables
        back = imported(read, table.id, library, table)
        assert (essence(back), roles(back)) == (essence(table), roles(table))


def test_a_spreadsheet_finds_no_formula_or_date_in_csv():
    rows = [(Span(-2, 0), "=1+1", "@x"), (Span(1, 2), "+1 T", "-1 S"), (Span(3, None), "1-2", "")]
    assert list(csv.reader(export_text(table_of("D6-3", rows), EMPTY, "csv").splitlines()))[1:] == [
        ["'-2 to 0", "'=1+1", "'@x"],
        ["1 to 2", "'+1 T", "'-1 S"],
        ["3+", "'1-2", ""],
    ]


def test_foundry_gets_closed_ranges_weights_and_dice_that_it_can_roll():
    rows = [(Span(None, 36), "Ash", "a < b"), (Span(41, None), "Box", "")]
    data = json.loads(export_text(table_of("D66", rows), EMPTY, "foundry"))
    assert data["formula"] == "1d6*10+1d6"
    assert [(result["range"], result["weight"]) for result in data["results"]] == [
        ([11, 36], 26),
        ([41, 66], 26),
    ]
    [changed] = read_text(json.dumps(data | {"formula": "1d100"})).tables
    assert str(changed.dice) == "D100"


@pytest.mark.parametrize(
    "words",
    [{"text": "<strong>Ash</strong>: a &lt; b"}, {"name": "Ash", "description": "a &lt; b"}],
    ids=["version 12", "versions 13 and 14"],
)
def test_each_foundry_keeps_the_fields_in_its_schema_and_those_read_back(words):
    table = table_of("D6", [(Span(1, 6), "Ash", "a < b")])
    data = json.loads(export_text(table, EMPTY, "foundry"))
    [result] = data["results"]
    kept = {key: result[key] for key in ("type", "range", "weight", *words)}
    assert kept == {"type": "text", "range": [1, 6], "weight": 6, **words}
    [row] = read_text(json.dumps(data | {"results": [kept]})).tables[0].rows
    assert (row.name, row.text) == ("Ash", "a < b")


def test_dice_with_their_own_faces_go_anywhere_but_to_foundry():
    table = table_of("2D{0,0,1}", [(Span(0, 2), "Ash", "")])
    for format in ("md", "csv"):
        assert read_text(export_text(table, EMPTY, format)).tables[0].dice == table.dice
    with pytest.raises(UserError, match="own faces"):
        export_text(table, EMPTY, "foundry")


def plain_links(row):
    links = []
    for effect in row.effects:
        if isinstance(effect, RollOn) and not getattr(effect, "when", None):
            times = str(getattr(effect, "times", 1))
            links += [effect.table] * int(times) if times.isdecimal() else [(effect.table, times)]
    return links


@pytest.mark.parametrize("format", EXPORT_FORMATS)
def test_a_shipped_table_imported_as_a_new_one_has_its_links(library, format):
    tables = [file for file in library if isinstance(file, Table)]
    linking = [table for table in tables if any(map(plain_links, table.entries))]
    assert len(linking) > 10
    for table in linking:
        [read] = read_text(export_text(table, library, format)).tables
        back = imported(read, table.id, library)
        row_effects = dict.fromkeys(table.by_id, "") | effects_in_words(table, library)
        assert essence(back) == essence(table)
        for row, old in zip(back.entries, table.entries, strict=True):
            # The procedure that rolls a retinue reads as a link, and comes back as one.
            if "Roll on the Retinue Table." not in row_effects[old.id]:
                assert plain_links(row) == plain_links(old)


def test_exports_and_printed_tables_say_what_a_row_does(library):
    table = library.table("champions/attributes")
    effects = effects_in_words(table, library)
    row = next(row for row in table.entries if len(row.effects) == 1)
    assert effects[row.id] == tables_of(table.id).sentence(row.effects[0], library)
    cells = list(csv.reader(StringIO(export_text(table, library, "csv"))))
    assert cells[0][1:] == ["Name", "Text", "Effects and links"]
    assert cells[table.entries.index(row) + 1][3].lstrip("'") == effects[row.id]
    [grid] = table_sheet(table, effects, {}).sections[1].blocks
    assert grid.columns[2:] == ("Text", "Effects and links")
    assert grid.rows[table.entries.index(row)][3].value == effects[row.id]
