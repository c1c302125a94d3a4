"""Reads text whose cells are separated by commas, semicolons, tabs or pipes."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chaos_sheet.exchange.table_import import split_grids
from chaos_sheet.exchange.table_import.free_text import read_text_cells
from chaos_sheet.exchange.table_import.headings import heading_kind
from chaos_sheet.exchange.table_import.ranges import read_range
from chaos_sheet.exchange.table_import.types import MAX_CELLS, Cells, GridRow, SourceLine
from chaos_sheet.exchange.user_input import ReadError

_SAMPLE = 300


class _Score(NamedTuple):
    """How well a delimiter splits some lines, as fractions of the rows."""

    with_range: float
    """Rows that have a range in a cell of its own."""
    usual_width: float
    """Rows that have the usual number of cells."""


def find_delimiter(lines: Sequence[SourceLine], expected: bool) -> str | None:
    """Returns the character between the cells, or None if the text is not delimited.

    Unless the file's name makes a delimiter `expected`, nearly every line must bear it out.
    """
    if declared := re.fullmatch(r'"?sep=(.)"?', lines[0].text):
        return declared[1]
    candidates = "\t;|," if expected else "\t;,"
    scores = {delimiter: _score(lines[:_SAMPLE], delimiter) for delimiter in candidates}
    best = max(scores, key=lambda delimiter: scores[delimiter])
    score = scores[best]
    if expected:
        return best if score.with_range > 0.3 or score.usual_width > 0.6 else ","
    has_header = all(map(heading_kind, lines[0].text.split(best)[:2]))
    looks_like_table = score.with_range >= 0.5 or has_header or best == "\t"
    return best if score.usual_width > 0.8 and looks_like_table else None


def read_delimited(lines: Sequence[SourceLine], delimiter: str) -> Cells:
    if sum(line.text.count(delimiter) for line in lines) > MAX_CELLS:
        raise ReadError(f"it has more than the limit of {MAX_CELLS:,} cells.")
    records = split_leniently(lines, delimiter)
    if _score(lines[:_SAMPLE], delimiter).with_range <= 0.3 and _is_ragged(records):
        return read_text_cells([_one_cell(record) for record in records])
    return read_records(records)


def split_strictly(lines: Sequence[SourceLine], delimiter: str) -> list[GridRow]:
    """Returns the rows of cells. Raises `ReadError` if a quotation mark is out of place."""
    return list(_records(lines, delimiter, strict=True))


def split_leniently(lines: Sequence[SourceLine], delimiter: str) -> list[GridRow]:
    """Returns the rows of cells. If a quotation mark is out of place, each line is one row."""
    try:
        return split_strictly(lines, delimiter)
    except ReadError:
        # Words that merely start with a quotation mark must not swallow the rows below them.
        return [_record_alone(line, delimiter) for line in lines]


def read_records(records: Sequence[GridRow]) -> Cells:
    """Returns the grids in rows of cells. A single column is read as free text."""
    if all(len(record.filled) < 2 for record in records):
        return read_text_cells(
            [SourceLine(record.place, "".join(record.filled)) for record in records]
        )
    lines: list[SourceLine] = []
    for record in records:
        if record.filled:
            lines += record.lines
    if lines[0].text.strip('"').startswith("sep="):
        records = records[1:]
    return Cells(lines, list(split_grids.cut(split_grids.cleaned(records))))


def _is_ragged(records: Sequence[GridRow]) -> bool:
    """Returns whether so many rows have one cell that the delimiter is only punctuation."""
    widths = [len(record.cells) for record in records if record.filled]
    return 5 * widths.count(1) > 2 * len(widths)


def _one_cell(record: GridRow) -> SourceLine:
    return SourceLine(record.place, record.cells[0]) if len(record.cells) == 1 else record.lines[0]


def _record_alone(line: SourceLine, delimiter: str) -> GridRow:
    try:
        return next(_records([line], delimiter, strict=True))
    except ReadError:
        return GridRow(tuple(map(str.strip, line.text.split(delimiter))), (line,))


def _records(
    lines: Sequence[SourceLine], delimiter: str, strict: bool = False
) -> Iterator[GridRow]:
    reader = csv.reader(
        (f"{line.text}\n" for line in lines),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=strict,
    )
    done = 0
    try:
        for cells in reader:
            yield GridRow(tuple(map(str.strip, cells)), tuple(lines[done : reader.line_num]))
            done = reader.line_num
    except csv.Error as error:
        raise ReadError(f"{lines[done].place}: the cells cannot be told apart: {error}.") from error


def _score(lines: Sequence[SourceLine], delimiter: str) -> _Score:
    try:
        rows = [record for record in _records(lines, delimiter) if record.filled]
    except ReadError:
        return _Score(0, 0)
    split_rows = [row for row in rows if len(row.cells) > 1]
    if not split_rows:
        return _Score(0, 0)
    with_range = sum(any(map(read_range, row.filled[:8])) for row in split_rows)
    if delimiter == "\t":
        usual_width = len(split_rows)
    else:
        usual_width = max(Counter(len(row.cells) for row in split_rows).values())
    return _Score(with_range / len(rows), usual_width / len(rows))
