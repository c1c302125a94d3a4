"""Reading grids of cells that have no dice and no ranges, such as a list of spells.

The cells are split as a table's are. But `table_import` then cuts a grid wherever a column of
numbers starts again, and closes up empty columns. Here every cell stays where it was.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from attrs import frozen

from chaos_sheet.exchange.table_import.csv_text import (
    find_delimiter,
    split_leniently,
    split_strictly,
)
from chaos_sheet.exchange.table_import.markup import from_markdown, normalise_whitespace
from chaos_sheet.exchange.table_import.source import (
    DELIMITED_SUFFIXES,
    check_size,
    file_bytes,
    is_workbook,
    source_lines,
)
from chaos_sheet.exchange.table_import.split_grids import check_width
from chaos_sheet.exchange.table_import.types import GridRow, SourceLine, check_rows
from chaos_sheet.exchange.table_import.workbook import sheets_in
from chaos_sheet.exchange.text_cells import without_text_mark
from chaos_sheet.exchange.user_input import (
    PASTED_TEXT,
    ReadError,
    decoded,
    errors_naming,
    without_surrogates,
)

_NOT_TEXT = "it is not plain text, and no .xlsx or .ods workbook. Copy the cells and paste them."
_UNDERLINE = re.compile(r"(?=.*\|)(?=.*-)[-|:> \t]+")
"""The line under the header of a Markdown table."""

Grid = Sequence[GridRow]


@frozen
class Grids:
    """The grids that were found, and a note if the encoding of their file had to be guessed."""

    grids: Sequence[Grid]
    notes: Sequence[str] = ()


def grids_in_file(path: Path, encoding: str | None = None) -> Grids:
    """Returns a grid for each sheet or Markdown table in a file, without its blank rows."""
    with errors_naming(path):
        data = file_bytes(path)
        if is_workbook(data):
            sheets = sheets_in(data, from_first_cell=True)
            return Grids(_checked(_cleaned(rows) for _, rows in sheets))
        text, notes = decoded(data, encoding, _NOT_TEXT)
        return Grids(_checked(_text_grids(text, path.suffix.lower() in DELIMITED_SUFFIXES)), notes)


def grids_in_text(text: str) -> Grids:
    """Returns the grids in pasted cells or Markdown, without their blank rows."""
    with errors_naming(PASTED_TEXT):
        check_size(len(text))
        return Grids(_checked(_text_grids(without_surrogates(text), is_delimited=False)))


def _checked(grids: Iterable[Grid]) -> list[Grid]:
    checked: list[Grid] = []
    for grid in grids:
        if rows := [row for row in grid if any(row.cells)]:
            check_rows(len(rows), rows[0].place)
            check_width(max(len(row.cells) for row in rows), rows[0].place)
            checked.append(rows)
    if not checked:
        raise ReadError("it has no cells.")
    return checked


def _cleaned(grid: Grid) -> Grid:
    rows = []
    for row in grid:
        cells = tuple(without_text_mark(normalise_whitespace(cell)) for cell in row.cells)
        rows.append(GridRow(cells, row.lines))
    return rows


def _text_grids(text: str, is_delimited: bool) -> Iterator[Grid]:
    text = text.removeprefix("\ufeff")
    lines = source_lines(text)
    if not is_delimited and any(_UNDERLINE.fullmatch(line.text) for line in lines):
        yield from _markdown_tables(lines)
    elif text.strip():
        delimiter = _delimiter(lines, is_delimited)
        # Copied cells may merely start with a quotation mark.
        split = split_leniently if delimiter == "\t" else split_strictly
        yield _cleaned(split(lines, delimiter))


def _delimiter(lines: Sequence[SourceLine], is_delimited: bool) -> str:
    filled = [line for line in lines if line.text.strip()]
    if not is_delimited and any("\t" in line.text for line in filled[:3]):
        return "\t"
    # The header decides if it can, since the words below it have commas and semicolons too.
    sample = filled[:1] if re.search("[\t;,]", filled[0].text) else filled
    return find_delimiter(sample, expected=True) or ","


def _markdown_tables(lines: Sequence[SourceLine]) -> Iterator[Grid]:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").enable("table").disable("inline")
    rows: list[GridRow] = []
    cells: list[str] = []
    line = lines[0]
    for token in parser.parse("\n".join(line.text for line in lines)):
        match token.type:
            case "tr_open" if token.map:
                line = lines[token.map[0]]
                cells = []
            case "inline":
                cells.append(from_markdown(token.content))
            case "tr_close":
                rows.append(GridRow(tuple(cells), (line,)))
            case "table_close":
                yield rows
                rows = []
