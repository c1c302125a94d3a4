"""Reading tables from a file or from pasted text."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from attrs import evolve

from chaos_sheet.exchange.table_import.build_table import build
from chaos_sheet.exchange.table_import.csv_text import find_delimiter, read_delimited
from chaos_sheet.exchange.table_import.detect_columns import plans, result_heading
from chaos_sheet.exchange.table_import.foundry import read_foundry
from chaos_sheet.exchange.table_import.free_text import read_text_cells
from chaos_sheet.exchange.table_import.html_tables import HTML_START
from chaos_sheet.exchange.table_import.markup import without_control_characters
from chaos_sheet.exchange.table_import.source import (
    DELIMITED_SUFFIXES,
    check_size,
    file_bytes,
    is_workbook,
    source_lines,
)
from chaos_sheet.exchange.table_import.types import (
    MAX_ROWS,
    MAX_TABLES,
    CellGrid,
    Cells,
    GridShape,
    ImportedTable,
    ImportResult,
    check_rows,
)
from chaos_sheet.exchange.table_import.workbook import read_workbook
from chaos_sheet.exchange.user_input import (
    PASTED_TEXT,
    ReadError,
    decoded,
    errors_naming,
    without_surrogates,
)

_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_SAVE_AS = "Save it as one of those, or copy the table and paste it."
_NOT_TEXT = f"it is not plain text, and no .xlsx or .ods workbook. {_SAVE_AS}"


def read_file(
    path: Path, encoding: str | None = None, by_column: bool | None = None
) -> ImportResult:
    """Returns the tables in a file. Without an `encoding`, that of a text file is detected.

    `by_column` says whether each column of results is a table. None leaves it to a guess.
    """
    with errors_naming(path):
        data = file_bytes(path)
        name = " ".join(re.split(r"[\s_\ud800-\udfff]+", path.stem)).strip()
        if is_workbook(data):
            return _tables(read_workbook(data), name, by_column)
        text, notes = decoded(data, encoding, _NOT_TEXT)
        cells = _cells(text, path.suffix.lower())
        grids = [evolve(grid, notes=(*notes, *grid.notes)) for grid in cells.grids]
        return _tables(Cells(cells.lines, grids), name, by_column)


def read_text(text: str) -> ImportResult:
    """Returns the tables in pasted text."""
    with errors_naming(PASTED_TEXT):
        check_size(len(text))
        return _tables(_cells(without_surrogates(text), ""), "Pasted table")


def _cells(text: str, suffix: str) -> Cells:
    """Splits the text into grids, with the reader that suits its format."""
    text = without_control_characters(text)
    if not text.strip():
        raise ReadError("it is empty.")
    if suffix == ".json" or _JSON.match(text):
        return read_foundry(text)
    lines = source_lines(text)
    is_delimited = suffix in DELIMITED_SUFFIXES
    if not is_delimited and any(HTML_START.match(line.text) for line in lines):
        return read_text_cells(lines)
    delimiter = find_delimiter(lines, expected=is_delimited)
    if delimiter:
        return read_delimited(lines, delimiter)
    return read_text_cells(lines)


def _tables(cells: Cells, name: str, by_column: bool | None = None) -> ImportResult:
    """Builds the tables, and separates the likely ones from the doubtful."""
    found = _build_all(cells.grids, name, by_column)
    sure = [table for table in found if not table.plan.doubtful]
    chosen = sure or _likeliest(found)
    taken = set(chosen)
    doubtful = [table for table in found if table not in taken and _worth_offering(table)]
    if not sure:
        chosen = [_with_warning(table) for table in chosen]
    return ImportResult(_told_apart(chosen), doubtful, cells.lines)


def _told_apart(tables: Sequence[ImportedTable]) -> list[ImportedTable]:
    """Names the tables that stand under one title by the headings of their results."""
    name_uses = Counter(table.name for table in tables)
    headings = [result_heading(table.plan.grid, table.plan.columns) for table in tables]
    heading_uses = Counter(headings)
    named = []
    for table, heading in zip(tables, headings, strict=True):
        if heading and name_uses[table.name] > 1 and heading_uses[heading] == 1:
            table = evolve(table, plan=evolve(table.plan, name=heading))
        named.append(table)
    return named


def _build_all(grids: Sequence[CellGrid], name: str, by_column: bool | None) -> list[ImportedTable]:
    """Returns every table that can be built. Raises `ReadError` if there is none."""
    found: list[ImportedTable] = []
    failures: list[ReadError] = []
    for grid in grids:
        if _is_paragraph(grid):
            continue
        if len(found) > MAX_TABLES:
            raise ReadError(f"it holds more than the limit of {MAX_TABLES:,} tables and lists.")
        if grid.records:
            # Checked before the slow work. Some of the records may yet be a title or a header.
            check_rows(len(grid.records) - 10, grid.records[0].place)
        for plan in plans(grid, name, by_column):
            try:
                found.append(build(plan))
            except ReadError as error:
                if len(plan.grid.records) > MAX_ROWS:
                    raise
                failures.append(error)
    if found:
        return found
    if failures:
        raise failures[0]
    raise ReadError("no table was found in it.")


def _is_paragraph(grid: CellGrid) -> bool:
    """Returns whether the grid is only prose: long lines that run on into one another."""
    if grid.shape is not GridShape.LINES or grid.width > 1:
        return False
    lines = grid.column(0)
    run_on = sum(
        len(line) > 45 and line[-1] != "." and next_line[:1].islower()
        for line, next_line in pairwise(lines)
    )
    return 3 * run_on >= len(lines) and not lines[0][0].islower() and lines[-1][-1] in ".:!?"


def _likeliest(found: list[ImportedTable]) -> list[ImportedTable]:
    """Returns the best of the doubtful tables, for a file that has nothing better."""
    marked = [table for table in found if table.plan.grid.shape is not GridShape.LINES]
    most_rows = max(len(table.rows) for table in found)
    if marked and 2 * max(len(table.rows) for table in marked) >= most_rows:
        long_enough = [table for table in marked if len(table.rows) >= min(3, most_rows)]
        return long_enough or marked
    return [table for table in found if len(table.rows) >= min(4, most_rows)]


def _worth_offering(table: ImportedTable) -> bool:
    if table.plan.grid.shape is GridShape.LINES:
        return len(table.rows) > 5 and not any(row.text for row in table.rows)
    return len(table.rows) > 2


def _with_warning(table: ImportedTable) -> ImportedTable:
    return evolve(table, notes=("Nothing here is plainly a table to roll on.", *table.notes))
