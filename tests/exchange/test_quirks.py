"""Each kind of quirk that real tables have, on invented ones."""

import pytest

from chaos_sheet.exchange.table_import.read import read_file, read_text

BOOK = """Gifts of the Pit
D100 Gift
01–40 Horns that grow by
2 inches each winter
41-99

Scaled skin
00 Roll twice
"""
THREE = "D6: 1-2 Ash; 3-5 Box; 6 Elm"
FOUR = "D4: 1 Ash; 2 Box; 3 Elm; 4 Fir"
TENS = "D100: 1-40 Ash; 41-99 Box; 100 Elm"


def brief(table):
    rows = (f"{row.span} {row.name}" + (f" / {row.text}" if row.text else "") for row in table.rows)
    return f"{table.dice}: {'; '.join(rows)}"


def test_a_table_pasted_from_a_book():
    reading = read_text(BOOK)
    [table] = reading.tables
    assert (table.name, table.dice_stated, reading.unused()) == ("Gifts of the Pit", True, [])
    assert brief(table) == (
        "D100: 1-40 Horns that grow by 2 inches each winter; 41-99 Scaled skin; 100 Roll twice"
    )
    assert "line 4, line 7" in table.notes[0]


TEXTS = {
    "spaced dash": ("01 - 40 Ash\n41 - 99 Box\n00 Elm", TENS),
    "arrows": ("01->40 Ash\n41->99 Box\n100 Elm", TENS),
    "percentile": ("d% Tree\n01—40: Ash\n41—99: Box\n00: Elm", TENS),
    "tabs": ("1-2\tAsh\n3-5\tBox\n6\tElm", THREE),
    "tabs and wrapping": ("D4\tTree\n1-2\tAsh of\nold\n3-4\tBox", "D4: 1-2 Ash of old; 3-4 Box"),
    "ranges on their own lines": ("D6\nTree\n1-2\nAsh\n3-5\nBox\n6\nElm", THREE),
    "numbers on their own lines": ("1\nAsh\n2\nBox\n3\nElm\n4\nFir", FOUR),
    "bulleted ranges": ("- **1-2** - Ash\n- **3-5** - Box\n- **6** - Elm", THREE),
    "numbered": ("1) Ash\n2) Box\n3) Elm\n4) Fir", FOUR),
    "numbered with no space": ("1.Ash\n2.Box\n3.Elm\n4.Fir", FOUR),
    "all numbered 1": ("1. Ash\n1. Box\n1. Elm\n1. Fir", FOUR),
    "small letters": ("1 ash\n2 box\n3 elm\n4 fir", FOUR.lower().replace("d4", "D4")),
    "small letters, a gap": ("1-2 ash\n4-5 box\n6 elm", "D6: 1-2 ash; 4-5 box; 6 elm"),
    "bare": ("Ash\nBox\nElm\nFir", FOUR),
    "bare and spaced": ("Ash\n\nBox\n\nElm\n\nFir", FOUR),
    "bare with dice": ("d4 Trees\nAsh\nBox\nElm\nFir", FOUR),
    "bare with a title": ("Trees\n\nAsh\nBox\nElm\nFir", FOUR),
    "bare, some numbers": (
        "Ash\n2 Boxes\nElm\n10 Firs",
        "D4: 1 Ash; 2 2 Boxes; 3 Elm; 4 10 Firs",
    ),
    "bullets, some numbers": (
        "- Ash\n- 3 Boxes\n- Elm\n- 10 Firs",
        "D4: 1 Ash; 2 3 Boxes; 3 Elm; 4 10 Firs",
    ),
    "repeated": ("- Ash\n- Ash\n- Box", "D3: 1 Ash; 2 Ash; 3 Box"),
    "front matter": ("---\ntags:\n - a\n - b\n---\n- Ash\n- Box\n- Elm\n- Fir", FOUR),
    "headings": ("## 1. Ash\nTall.\n## 2. Box\n## 3. Elm", "D3: 1 Ash / Tall.; 2 Box; 3 Elm"),
    "footers": ("1-2 Ash\nPage 7\n3-5 Box\n\n48\nTHE DEEP WOOD\n\n6 Elm", THREE),
    "running head": ("1-2 Ash\n112 The Deep Wood\n3-5 Box\n6 Elm", THREE),
    "header again": ("D6 Tree\n1-2 Ash\nD6 Tree\n3-5 Box\n6 Elm", THREE),
    "wrapped number": (
        "1 Ash of\n2 ells\n2 Box\n3 Elm",
        "D3: 1 Ash of 2 ells; 2 Box; 3 Elm",
    ),
    "wrapped range": (
        "1-3 Ash with\n2-5 limbs\n4-6 Box",
        "D6: 1-3 Ash with 2-5 limbs; 4-6 Box",
    ),
    "nested": (
        "1-3 Ash\n4-5 Box:\n1 Low\n2 Tall\n6 Elm",
        "D6: 1-3 Ash; 4-5 Box / 1 Low 2 Tall; 6 Elm",
    ),
    "nested by indent": (
        "1. Ash:\n   1. Low\n   2. Tall\n2. Box\n3. Elm",
        "D3: 1 Ash / 1. Low 2. Tall; 2 Box; 3 Elm",
    ),
    "overlap and gap": ("1-49 A\n50 B\n50 C\n53-100 D", "D100: 1-49 A; 50 B; 50 C; 53-100 D"),
    "open ends": (
        "6 or less: Ash\n7-9: Box\n10+: Elm",
        "2D6: 6 or less Ash; 7-9 Box; 10+ Elm",
    ),
    "beyond the dice": (
        "Roll a d6 and add his rank.\n\n1-3 Ash\n4-6 Box\n7-8 Elm",
        "D6: 1-3 Ash; 4-6 Box; 7-8 Elm",
    ),
    "other dice nearby": ("Each does 1d4 harm.\n\n1-2 Ash\n3-5 Box\n6 Elm", THREE),
    "below nought": ("-3--2 Ash\n-1--0 Box\n1--2 Elm", "D6-4: -3--2 Ash; -1-0 Box; 1-2 Elm"),
    "German": ("2W6 Baum\n2-6 Esche\n7-12 Ulme", "2D6: 2-6 Esche; 7-12 Ulme"),
    "odd spelling": ("%d8 Trees\n1-4 Ash\n5-6 Box", "D8: 1-4 Ash; 5-6 Box"),
    "digits": ("11-26 Ash\n31-46 Box\n51-66 Elm", "D66: 11-26 Ash; 31-46 Box; 51-66 Elm"),
    "66 sides": ("1-30 Ash\n31-66 Box", "D066: 1-30 Ash; 31-66 Box"),
    "from nought": ("0 Ash\n1 Box\n2 Elm\n3 Fir", "D4-1: 0 Ash; 1 Box; 2 Elm; 3 Fir"),
    "two columns of a page": ("1 Ash 3 Elm\n2 Box 4 Fir", FOUR),
    "two spaced columns": ("1   Ash     3   Elm\n2   Box     4   Fir", FOUR),
    "columns copied in turn": ("1 Ash\n3 Elm\n2 Box\n4 Fir", "D4: 1 Ash; 3 Elm; 2 Box; 4 Fir"),
    "a wrapped change": ("1-3 Ash\n+5 T\n4-6 Box\n-1 S", "D6: 1-3 Ash +5 T; 4-6 Box -1 S"),
    "paragraphs": ("1. Ash\n\nTall.\n\n2. Box\n\nLow.\n\nEnd.", "D2: 1 Ash / Tall.; 2 Box / Low."),
    "in two parts": ("d6|Tree\n-|-\n1-2|Ash\n\nd6|Tree\n-|-\n3-5|Box\n6|Elm", THREE),
    "boxed": ("+---+---+\n|d6|Tree|\n+===+===+\n|1-2|Ash|\n+---+---+\n|3-5|Box|\n|6|Elm|", THREE),
    "range last": ("Ash 1-2\nBox 3-5\nElm 6", THREE),
    "no outer pipes": ("d6 | Tree\n---|---\n1-2 | Ash\n3-5 | Box\n6 | Elm", THREE),
    "no rule": ("|d6|Tree|\n|1-2|Ash|\n|3-5|Box|\n|6|Elm|\n| | |", THREE),
    "blank header": ("| | |\n|-|-|\n|__Roll__|Tree|\n|**1-2**|Ash|\n|3-5|Box|\n|6|Elm|", THREE),
    "a row as header": ("|1-2|Ash|\n|-|-|\n|3-5|Box|\n|6|Elm|", THREE),
    "obsidian": (
        "| `dice: 1d8` | Tree |\n|---|---|\n| 1-4 | [[Trees|Ash]] |\n| 5-6 | [[Box]] |\n^trees",
        "D8: 1-4 Ash; 5-6 Box",
    ),
    "dice over a list": ("| dice: 1d4 |\n|---|\n| Ash |\n| Box |\n| Elm |\n| Fir |", FOUR),
    "markup": (
        "|d2|x|\n|-|-|\n|1|**Ash:** <i>2*3*4</i> [ells](u) &amp; <name>|\n|2|a\\|b|",
        "D2: 1 Ash / 2*3*4 ells & <name>; 2 a|b",
    ),
    "side by side": ("d4|Tree|d4|Tree\n-|-|-|-\n1|Ash|3|Elm\n2|Box|4|Fir", FOUR),
    "snaking": (
        "d4|Tree|d4|Tree\n-|-|-|-\n1|Ash|2|Box\n3|Elm|4|Fir",
        "D4: 1 Ash; 3 Elm; 2 Box; 4 Fir",
    ),
    "across": ("d6|1-2|3-5|6\n-|-|-|-\nTree|Ash|Box|Elm", THREE),
    "nested in pipes": (
        "|d2|Tree|\n|-|-|\n|1|Ash|\n||1-3 low|\n||4-6 tall|\n|2|Box|",
        "D2: 1 Ash / 1-3 low 4-6 tall; 2 Box",
    ),
    "inline dice": (
        "|d2|Foe|\n|-|-|\n|1|`dice: 2d6` rats|\n|2|[[Folk/Hag]]|",
        "D2: 1 2d6 rats; 2 Hag",
    ),
    "amounts": (
        "|d4|Tin|Jet|\n|-|-|-|\n|1-3|`dice: 3d6`|–|\n|4|2|1d4|",
        "D4: 1-3 3d6 Tin; 4 2 Tin, 1d4 Jet",
    ),
    "a long bold name": (
        "1. **The Ash at the End of the Long Lane.** Tall.\n2. **Box** hedges",
        "D2: 1 The Ash at the End of the Long Lane / Tall.; 2 Box hedges",
    ),
    "one prefix": ("1 Tree: Ash\n2 Tree: Box\n3 Tree: Elm\n4 Tree: Fir", FOUR),
    "no header": ("Ash\tTall\nBox\tLow\nElm\tOld", "D3: 1 Ash / Tall; 2 Box / Low; 3 Elm / Old"),
    "a record to a row": (
        "d2|Tree|Bark|Mood|Use\n-|-|-|-|-\n1|Ash|Grey|Sad|Makes a fine spear\n2|Box|Tan|Shy|Hedges",
        "D2: 1 Ash / Bark: Grey; Mood: Sad; Use: Makes a fine spear; "
        "2 Box / Bark: Tan; Mood: Shy; Use: Hedges",
    ),
    "control characters": ("1-2 \x1b[32mA\x00sh\x1b[0m\n\x073-5 B\x9box\n6 \u202eEl\x1fm", THREE),
    "html on one line": (
        "<table><tr><th>d6<th>Tree<tr><td>1&ndash;2<td><b>Ash</b><tr><td>3-5<td>Box<tr><td>6<td>Elm",
        THREE,
    ),
    "html with spans and a table in a cell": (
        "<table>\n<tr><td>1</td><td rowspan=2>Ash</td><td>Tall</td></tr>\n"
        "<tr><td>2</td><td>Box<table><tr><td>Low</td></tr></table></td></tr>\n</table>",
        "D2: 1 Ash / Tall; 2 Box / Low",
    ),
    "pasted cells": (
        '1-2\tAsh\t"Tall,\ngrey"\n3-4\tBox\tLow',
        "D4: 1-2 Ash / Tall,\ngrey; 3-4 Box / Low",
    ),
}
SHEETS = {
    "semicolons": ("W6;Baum\r\n1-2;Ash\r\n3-5;Box\r\n6;Elm\r\n", THREE),
    "pipes": ("1-2|Ash\n3-5|Box\n6|Elm", THREE),
    "told the separator": ("sep=;\nRoll;Tree\n1-2;Ash\n3-5;Box\n6;Elm", THREE),
    "titles and blanks": ("Trees,\nBy me,\n,\nRoll,Tree\n1-2,Ash\n,\n3-5,Box\n6,Elm\n,", THREE),
    "a setting above": ("replace,yes\nRoll,Tree\n1-2,Ash\n3-5,Box\n6,Elm", THREE),
    "a setting with a number": ("sides,6\nRoll,Tree\n1-2,Ash\n3-5,Box\n6,Elm", THREE),
    "quoted": ('1,"Ash, grey"\n2,"A ""box"""', 'D2: 1 Ash, grey; 2 A "box"'),
    "an open quote": ('1,"Ash\n2,Box', 'D2: 1 "Ash; 2 Box'),
    "roll last": ("Ash,1-2\nBox,3-5\nElm,6", THREE),
    "weights": ("Ash,2\nBox,3\nElm,1", THREE),
    "weights first": ("2,Ash\n3,Box\n1,Elm", THREE),
    "weights of one": ("Ash,1\nBox,1\nElm,1\nFir,1", FOUR),
    "weights, some unsaid": ("Ash,2\nBox,3\nElm", THREE),
    "named weights": ("Tree,Chance\nAsh,40%\nBox,59%\nElm,1%", TENS),
    "two ends": ("Min,Max,Tree\n1,2,Ash\n3,5,Box\n6,,Elm", THREE),
    "two unnamed ends": ("1,40,Ash\n41,99,Box\n00,00,Elm", TENS),
    "floats": ("1.0,Ash\n2.0,Box\n3.0,Elm\n4.0,Fir", FOUR),
    "00 became 0": ("1-40,Ash\n41-99,Box\n0,Elm", TENS),
    "dates": ("d6,Tree\n2-Jan,Ash\n03-May,Box\n6,Elm", THREE),
    "whole dates": ("01/02/2025,Ash\n2025-05-03,Box\n6,Elm", THREE),
    "months of years": ("Jan-40,Ash\n41-99,Box\n0,Elm", TENS),
    "date serials": ("d6,Tree\n45659,Ash\n45721,Box\n6,Elm", THREE),
    "name and text": ("d2,Name,Effect\n1,Ash,Tall\n2,Box,", "D2: 1 Ash / Tall; 2 Box"),
    "extra columns": (
        "Roll,Tree,Cost,Notes\n1,Ash,1,Tall\n2,Box,2,Low",
        "D2: 1 Ash / Cost: 1; Tall; 2 Box / Cost: 2; Low",
    ),
    "numbers appearing": (
        "Roll,Tree,Number\n1,Ash,1-4\n2,Box,2-12",
        "D2: 1 Ash / Number: 1-4; 2 Box / Number: 2-12",
    ),
    "one column": ('Name\nAsh\n"Box, low"\nElm, old', "D3: 1 Ash; 2 Box, low; 3 Elm, old"),
    "an export with its columns moved": (
        "Roll,EFFECTS AND LINKS,Name\n1,Roll twice.,Ash\n2,,Box",
        "D2: 1 Ash; 2 Box",
    ),
    "out of order": ("Roll,Tree\n3-4,Box\n1-2,Ash", "D4: 3-4 Box; 1-2 Ash"),
}


@pytest.fixture
def sheet(tmp_path):
    def sheet(text, encoding="utf-8"):
        (tmp_path / "trees.csv").write_bytes(text.encode(encoding))
        return read_file(tmp_path / "trees.csv")

    return sheet


@pytest.mark.parametrize("kind", TEXTS)
def test_text(kind):
    text, expected = TEXTS[kind]
    assert [brief(table) for table in read_text(text).tables] == [expected]


@pytest.mark.parametrize("kind", SHEETS)
def test_csv(kind, sheet):
    text, expected = SHEETS[kind]
    assert [brief(table) for table in sheet(text).tables] == [expected]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding, sheet):
    [table] = sheet("W4;Baum\n1–2;Föhre\n3–4;Große Eiche für Späher\n", encoding).tables
    assert brief(table) == "D4: 1-2 Föhre; 3-4 Große Eiche für Späher"


@pytest.mark.parametrize(
    "text",
    [
        "Tree,Hill,Fen\nAsh,1-3,-\nBox,4-6,1\nElm,,2-4",
        "Hill,Fen,Tree\n1-3,,Ash\n4-6,1,Box\n—,2-4,Elm",
        "d6,Hill,,d4,Fen\n1-3,Ash,,1,Box\n4-6,Box,,2-4,Elm",
        "Hill\nd6,Tree\n1-3,Ash\n4-6,Box\n\nFen\nd4,Tree\n1,Box\n2-4,Elm",
    ],
)
def test_several_tables_in_one_sheet(text, sheet):
    assert [(table.name, brief(table)) for table in sheet(text).tables] == [
        ("Hill", "D6: 1-3 Ash; 4-6 Box"),
        ("Fen", "D4: 1 Box; 2-4 Elm"),
    ]


def test_each_column_of_results_is_a_table(sheet):
    tables = sheet("Roll,Tree,Bird\n1,Ash,Jay\n2,Box,Owl\n3,Elm,").tables
    assert [(table.name, brief(table)) for table in tables] == [
        ("Tree", "D3: 1 Ash; 2 Box; 3 Elm"),
        ("Bird", "D2: 1 Jay; 2 Owl"),
    ]


HILL = "|d2|Hill|\n|-|-|\n|1|Ash|\n|2|Box|\n"
HTML = "<tr><td>1-3</td><td>Ash</td></tr>\n<tr><td>4-6</td><td>Box</td></tr></table>\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "**Hill**\n\n1. A\n1. B\n1. C\n1. D\n\n**Fen**\n\n1. A\n1. B\n1. C\n1. D",
            "Hill D4; Fen D4",
        ),
        ("Hill\n1 A\n2 B\n3 C\n4 D\n\nFen (2D6)\n2-4 A\n5-7 B\n8-12 C", "Hill D4; Fen 2D6"),
        (f"# Wood\n\n{HILL}\n{HILL.replace('Hill', 'Fen')}", "Hill D2; Fen D2"),
        (f"<table><caption>Hill</caption>\n{HTML}\n## Fen\n<table>\n{HTML}", "Hill D6; Fen D6"),
        (f"<html>\n<h2>Hill</h2><table>{HTML}<h2>Fen</h2><p>Wet.<table>{HTML}", "Hill D6; Fen D6"),
        (f"# Wood\n\n**Source:** my notes\n\n{HILL}", "Wood D2"),
        ("# Wood\n### 1-2\n1. Ash\n2. Box\n### 3-4\n3. Elm\n4. Fir", "Wood D4"),
        (f"NPC OF THE WOOD\nThey live\nunder it, and\nwait.\n{HILL}", "NPC of the Wood D2"),
    ],
)
def test_where_tables_start_and_what_they_are_called(text, expected):
    assert "; ".join(f"{table.name} {table.dice}" for table in read_text(text).tables) == expected


def test_tables_that_follow_one_another_in_text():
    reading = read_text("Hill\nD6 Tree\n1-3 Ash\n4-6 Box\nFen\nD4 Tree\n1 Box\n2-4 Elm\n\nThe end.")
    assert [(table.name, brief(table)) for table in reading.tables] == [
        ("Hill", "D6: 1-3 Ash; 4-6 Box"),
        ("Fen", "D4: 1 Box; 2-4 Elm"),
    ]
    assert [(line.place, line.text) for line in reading.unused()] == [("line 10", "The end.")]


@pytest.mark.parametrize("tens", [range(0, 100, 10), range(10)])
def test_a_square_of_tens_and_units(tens, sheet):
    rows = [f"{unit}," + ",".join(f"tree {ten}{unit}" for ten in range(10)) for unit in range(10)]
    [table] = sheet("\n".join(["," + ",".join(map(str, tens)), *rows])).tables
    names = {row.span.low: row.name for row in table.rows}
    assert (str(table.dice), len(names)) == ("D100", 100)
    assert (names[7], names[70], names[100]) == ("tree 07", "tree 70", "tree 00")


def test_a_column_for_each_digit(sheet):
    rows = (f"{a if b == 1 else ''},{b},tree {a}{b}" for a in range(1, 7) for b in range(1, 7))
    [table] = sheet("\n".join(["d6,d6,Tree", *rows])).tables
    assert str(table.dice) == "D66"
    assert [row.name for row in table.rows] == [f"tree {n}" for n in table.dice.totals]


def test_a_price_list_is_passed_over_and_its_lines_are_reported():
    reading = read_text(
        "# Prices\n\n|Tree|Cost|\n|-|-|\n|Ash|5|\n|Box|12|\n|Elm|3|\n\n"
        "# Ranks\n\n|Level|XP|\n|-|-|\n|1|0|\n|2|500|\n|3|900|\n\n"
        "# Trees\n\n|d6|Tree|\n|-|-|\n|1-2|Ash|\n|3-5|Box|\n|oops|Yew|\n|6|Elm|"
    )
    assert [brief(table) for table in reading.tables] == [THREE]
    assert [table.name for table in reading.doubtful] == ["Prices", "Ranks"]
    unused = [line.text for line in reading.unused()]
    assert len(unused) == 13 and {"|Ash|5|", "|oops|Yew|"} < set(unused)
    assert "line 23" in reading.tables[0].notes[0]


def test_guesses_are_noted(sheet):
    [table] = sheet("2-Jan,Ash\n3-9,Box\n0,Elm").tables
    assert not table.dice_stated
    assert table.notes == (
        "No dice are named. D10 was inferred from the ranges.",
        "A spreadsheet had turned ranges into dates, and they were turned back (line 1).",
        "The last 0 was read as 10 (line 3).",
    )
