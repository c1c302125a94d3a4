"""Cells parted by commas, semicolons, tabs or pipes."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from chaos_sheet.exchange.table_import import split_grids
from chaos_sheet.exchange.table_import.free_text import read_text_cells
from chaos_sheet.exchange.table_import.headings import says
from chaos_sheet.exchange.table_import.ranges import read_range
from chaos_sheet.exchange.table_import.types import MAX_CELLS, Cells, GridRow, ReadError, SourceLine

_SAMPLE = 300


def find_delimiter(lines: Sequence[SourceLine], expected: bool) -> str | None:
    """Unless the file's name makes one `expected`, nearly every line must bear it out."""
    if said := re.fullmatch(r'"?sep=(.)"?', lines[0].text):
        return said[1]
    scores = {mark: _score(lines[:_SAMPLE], mark) for mark in "\t;|," if expected or mark != "|"}
    best = max(scores, key=lambda mark: scores[mark])
    ranged, even = scores[best]
    if expected:
        return best if ranged > 0.3 or even > 0.6 else ","
    headed = all(map(says, lines[0].text.split(best)[:2]))
    return best if even > 0.8 and (ranged >= 0.5 or headed or best == "\t") else None


def read_delimited(lines: Sequence[SourceLine], delimiter: str) -> Cells:
    if sum(line.text.count(delimiter) for line in lines) > MAX_CELLS:
        raise ReadError(f"it has more than the limit of {MAX_CELLS:,} cells.")
    try:
        records = list(_records(lines, delimiter, strict=True))
    except ReadError:
        # Words that merely start with a quotation mark must not swallow the rows below them.
        records = [_record_alone(line, delimiter) for line in lines]
    if _score(lines[:_SAMPLE], delimiter)[0] <= 0.3 and _is_ragged(records):
        return read_text_cells([_one_cell(record) for record in records])
    return read_records(records)


def read_records(records: Sequence[GridRow]) -> Cells:
    if all(len(record.filled) < 2 for record in records):
        return read_text_cells([SourceLine(r.place, "".join(r.filled)) for r in records])
    lines = [line for record in records if record.filled for line in record.lines]
    if lines[0].text.strip('"').startswith("sep="):
        records = records[1:]
    return Cells(lines, list(split_grids.cut(split_grids.cleaned(records))))


def _is_ragged(records: Sequence[GridRow]) -> bool:
    """One column, in which a comma is only a comma."""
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


def _score(lines: Sequence[SourceLine], delimiter: str) -> tuple[float, float]:
    """The share of rows with a range in a cell of its own, and of those with the usual width."""
    try:
        rows = [r for r in _records(lines, delimiter) if r.filled]
    except ReadError:
        return 0, 0
    split = [row for row in rows if len(row.cells) > 1]
    if not split:
        return 0, 0
    ranged = sum(any(map(read_range, row.filled[:8])) for row in split)
    usual = max(Counter(len(row.cells) for row in split).values())
    return ranged / len(rows), (len(split) if delimiter == "\t" else usual) / len(rows)
