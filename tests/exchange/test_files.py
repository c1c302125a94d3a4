"""Workbooks, Foundry's JSON, and files that must be refused."""

import json
from datetime import date
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from chaos_sheet.errors import UserError
from chaos_sheet.exchange.table_import.read import read_file, read_text


def rows(table):
    return [(str(row.span), row.name, row.text) for row in table.rows]


def refusal(path):
    with pytest.raises(UserError) as caught:
        read_file(path)
    assert str(caught.value).startswith(f"{path}: ")
    return str(caught.value)


def write_ods(path, body):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Trees">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return path


def ods_row(*texts, repeated=1):
    cells = "".join(
        f'<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
        for text in texts
    )
    rest = '<table:table-cell table:number-columns-repeated="1000"/>'
    return (
        f'<table:table-row table:number-rows-repeated="{repeated}">{cells}{rest}</table:table-row>'
    )


def test_a_workbook_of_several_sheets_with_dates_for_ranges(tmp_path):
    book = Workbook()
    book.active.title = "Trees"
    for row in (
        [],
        [None, "d100", "Tree"],
        [None, date(1940, 1, 1), "Ash"],
        [None, "41-00", "Box"],
    ):
        book.active.append(row)
    birds = book.create_sheet("Birds")
    for row in ([date(2025, 2, 1), "Jay"], [date(2025, 3, 5), "Owl"], [6.0, 7], ["Sum", "x"]):
        birds.append(row)
    book.create_sheet("Empty")
    book.save(tmp_path / "wood.xlsx")
    reading = read_file(tmp_path / "wood.xlsx")
    assert {table.name: rows(table) for table in reading.tables} == {
        "Trees": [("1-40", "Ash", ""), ("41-100", "Box", "")],
        "Birds": [("1-2", "Jay", ""), ("3-5", "Owl", ""), ("6", "7", "")],
    }
    assert [line.place for line in reading.unused()] == ['sheet "Birds" row 4']


def test_an_open_document_sheet_padded_with_empty_rows(tmp_path):
    body = ods_row("1-3", "Ash") + ods_row("4-6", "Box") + ods_row(repeated=1_048_000)
    [table] = read_file(write_ods(tmp_path / "wood.ods", body)).tables
    assert (table.name, rows(table)) == ("Trees", [("1-3", "Ash", ""), ("4-6", "Box", "")])


def test_a_far_off_cell_is_refused(tmp_path):
    book = Workbook()
    book.active["A1"], book.active["XFD1048576"] = "Ash", "stray"
    book.save(tmp_path / "wood.xlsx")
    assert "row 1,048,576, column 16,384" in refusal(tmp_path / "wood.xlsx")
    body = ods_row("1", "Ash") + ods_row(repeated=900_000) + ods_row("stray")
    assert "row 900,002" in refusal(write_ods(tmp_path / "wood.ods", body))


def test_a_workbook_that_unpacks_huge_is_refused(tmp_path):
    with ZipFile(tmp_path / "wood.xlsx", "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(100_000_001))
    assert "unpacks to more than" in refusal(tmp_path / "wood.xlsx")


@pytest.mark.parametrize(
    ("name", "make", "message"),
    [
        ("a.txt", lambda: b"", "it is empty"),
        ("a.txt", lambda: b"One line of prose.", "no table was found"),
        ("a.csv", lambda: b"Roll,Name,Text", "no table was found"),
        ("a.md", lambda: b"# A\n1-3 Ash\n4-6 Box\n" * 1_100, "1,000 tables"),
        ("a.csv", lambda: bytes(range(256)), "not plain text"),
        ("a.html", lambda: b"<table>\n<tr>\n<td>", "no table was found"),
        ("a.xlsx", lambda: b"PK\x03\x04 cut short", "damaged"),
        ("a.json", lambda: b'{"name": "A",\n"results": [', "line 2, column 13"),
        ("a.json", lambda: b'{"name": "A"}', "no Foundry RollTable"),
        ("a.json", lambda: b"[" * 100_000, "nested too deeply"),
        ("a.txt", lambda: b"a" * 20_000_001, "20 MB"),
        ("a.txt", lambda: b"a\n" * 100_001, "100,000 lines"),
        ("a.csv", lambda: b"1-2,Ash\n" * 20_001, "20,000 rows"),
        ("a.txt", lambda: b"Ash\n" * 20_001, "20,000 rows"),
        ("a.csv", lambda: b"Ash,9999\nBox,5000", "limit is 10,000"),
    ],
)
def test_refusals(tmp_path, name, make, message):
    (tmp_path / name).write_bytes(make())
    assert message in refusal(tmp_path / name)


def test_a_missing_file(tmp_path):
    assert "cannot be read" in refusal(tmp_path / "none.csv")


@pytest.mark.parametrize(
    "result",
    [
        {"type": 0, "text": "<b>Ash</b>: [[/r 1d4]] ells", "weight": None},
        {"type": "text", "text": "<p>Ash: 1d4&nbsp;@UUID[Item.x]{ells}</p>", "weight": 1},
        {"type": "text", "name": "Ash", "description": "<p>1d4\tells</p>"},
        {"type": "text", "name": "", "description": "Ash: 1d4 ells"},
    ],
)
def test_foundry_results_of_every_version(result):
    link = {"type": 2, "text": "Box", "range": [5, 6], "collection": "trees"}
    data = {"name": "Trees", "formula": "d8", "results": [result | {"range": [1, 4]}, link]}
    [table] = read_text(json.dumps(data).replace("\\t", "\t")).tables
    assert (table.name, str(table.dice)) == ("Trees", "D8")
    assert rows(table) == [("1-4", "Ash", "1d4 ells"), ("5-6", "Box", "")]
    assert "links" in table.notes[0]


def test_a_formula_that_cannot_be_rolled_and_a_result_that_cannot_be_read():
    results = [{"text": "Ash", "range": [1, 6]}, {"text": "Box", "range": [None, None]}, 7]
    reading = read_text(json.dumps({"name": "T", "formula": "@luck", "results": results}))
    [table] = reading.tables
    assert (str(table.dice), table.dice_stated) == ("D6", False)
    assert '"@luck"' in table.notes[0]
    assert [line.place for line in reading.unused()] == ["result 2", "result 3"]


def foundry_table(name, *results):
    listed = [{"text": text, "range": [low, high]} for low, high, text in results]
    return {"_id": name, "name": name, "formula": "1d2", "results": listed}


def test_a_compendium_as_an_export_and_as_a_log(tmp_path):
    hill, fen, moor = (foundry_table(name, (1, 2, "Ash")) for name in ("Hill", "Fen", "Moor"))
    log = [hill | {"name": "Old"}, moor, fen, hill, {"_id": "Moor", "$$deleted": True}]
    (tmp_path / "a.db").write_text("\n".join(map(json.dumps, log)))
    (tmp_path / "a.json").write_text(json.dumps({"type": "RollTable", "items": [hill, fen]}))
    for name in ("a.db", "a.json"):
        assert [table.name for table in read_file(tmp_path / name).tables] == ["Hill", "Fen"]


def test_results_that_share_a_range_or_repeat_it():
    data = foundry_table("Trees", (1, 1, "1: Ash"), (2, 2, "Box"), (2, 2, "Elm: Old"))
    [table] = read_text(json.dumps(data)).tables
    assert rows(table) == [("1", "Ash", ""), ("2", "Box and Elm", "Old")]


def test_the_older_tables_of_wfrp4e():
    listed = [
        {"name": "Ash", "range": {"hill": [1, 6], "fen": []}},
        {"name": "Box", "description": "Low", "range": {"hill": [7, 10], "fen": [1, 10]}},
    ]
    hill, fen = read_text(json.dumps({"name": "Trees", "die": "1d10", "rows": listed})).tables
    assert (hill.name, rows(hill)) == ("Trees: hill", [("1-6", "Ash", ""), ("7-10", "Box", "Low")])
    assert rows(fen) == [("1-10", "Box", "Low")]


PIECES = [
    *'\n\n\n\t|,;"#-*+>:. 0126',
    "1-3",
    "00",
    "d6",
    "Ash",
    "---",
    "\n1. ",
    "\n|",
    "2-Jan",
    "Roll",
    "<table>",
    "</table>",
    "<tr>",
    "<td>",
    "<![",
    "[[",
    "]]",
    "^a",
    "**",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_gives_rows_or_a_message(text):
    try:
        tables = read_text(text).tables
    except UserError as error:
        assert str(error).startswith("The pasted text: ")
    else:
        assert tables and all(table.rows and all(r.name for r in table.rows) for table in tables)
