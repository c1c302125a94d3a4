"""Cutting rows of cells into grids, wherever the rows came from."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from attrs import evolve

from chaos_sheet.engine.dice import DiceError, parse_dice
from chaos_sheet.engine.span import Span
from chaos_sheet.exchange.table_import.headings import names_a_roll
from chaos_sheet.exchange.table_import.markup import from_markdown, tidy
from chaos_sheet.exchange.table_import.ranges import ends, follows, read_range
from chaos_sheet.exchange.table_import.types import (
    MAX_COLUMNS,
    CellGrid,
    GridRow,
    GridShape,
    ReadError,
    noted,
)

OWN_HEADER = ("Roll ({})", "Name", "Text")
"""What an export starts with."""
_OWN_DICE = re.compile(r"Roll \((.+)\)")
_GUARD = re.compile(r"^'(?=[-=+@'\d])")


def cleaned(records: Sequence[GridRow]) -> list[GridRow]:
    """Without the apostrophes that keep a cell text, and without markup unless we wrote it."""
    own = any(_own_grid(record, ()) for record in records[:10])
    clean = tidy if own else from_markdown
    return [
        GridRow(tuple(cell and clean(_GUARD.sub("", cell)) for cell in record.cells), record.lines)
        for record in records
    ]


def cut(records: Sequence[GridRow], shape: GridShape = GridShape.CELLS) -> Iterator[CellGrid]:
    """A new table starts where the ranges start again after a blank row, a title or a header."""
    for number, part in enumerate(_parts(records)):
        rows = _without_empty_columns([record for record in part if any(record.cells)])
        if rows:
            yield _own_grid(rows[0], rows[1:]) or CellGrid(
                records=rows, shape=GridShape.CELLS if number else shape
            )


def rejoin(grids: Sequence[CellGrid]) -> list[CellGrid]:
    """Join up a table that is printed in parts, each taking up the ranges where the last ended."""
    groups: list[list[CellGrid]] = []
    last: list[CellGrid] = []
    for grid in grids:
        if last and _continues(last[-1], grid):
            last.append(grid)
        else:
            groups.append([grid])
            last = last if grid.shape is GridShape.LINES else groups[-1]
    return [group[0] if len(group) == 1 else _joined(group) for group in groups]


def check_width(columns: int, place: str) -> None:
    if columns > MAX_COLUMNS:
        raise ReadError(f"{place}: the table has more than the limit of {MAX_COLUMNS} columns.")


def _continues(before: CellGrid, grid: CellGrid) -> bool:
    if not (before.records and before.width == grid.width > 1) or grid.shape is GridShape.EXACT:
        return False
    end = read_range(before.records[-1].cell(0))
    start = next(filter(None, (read_range(record.cell(0)) for record in grid.records[:2])), None)
    return bool(end and start and follows(end, start) and ends(start)[0] > 2)


def _joined(parts: Sequence[CellGrid]) -> CellGrid:
    records = list(parts[0].records)
    for part in parts[1:]:
        records += part.records[0 if read_range(part.records[0].cell(0)) else 1 :]
    notes = dict.fromkeys(note for part in parts for note in part.notes)
    whole = noted("Parts were joined into one table", [part.records[0].place for part in parts])
    return evolve(parts[0], records=records, notes=(*notes, *whole))


def _own_grid(header: GridRow, rows: Sequence[GridRow]) -> CellGrid | None:
    match = _OWN_DICE.fullmatch(header.cell(0))
    if match and tuple(header.filled[1:]) == OWN_HEADER[1:] and all(len(r.cells) < 4 for r in rows):
        with suppress(DiceError):
            dice = parse_dice(match[1])
            frame = header.lines
            return CellGrid(
                records=rows, shape=GridShape.EXACT, header=header.cells, dice=dice, frame=frame
            )
    return None


def _parts(records: Sequence[GridRow]) -> Iterator[Sequence[GridRow]]:
    counts = Counter(n for r in records for n, cell in enumerate(r.cells) if _is_range(cell))
    # Of columns with about as many ranges, the first: later ones are apt to be prices.
    key = min((n for n in counts if 2 * counts[n] > max(counts.values())), default=0)
    start = 0
    first = None
    last = Span(0, 0)
    last_at = 0
    for at, record in enumerate(records):
        span = read_range(record.cell(key)) if _is_range(record.cell(key)) else None
        if span is None:
            continue
        between = records[last_at + 1 : at]
        if first and between and not follows(last, span) and _restarts(first, span, between, key):
            # Lines with nothing in the roll's column still belong to the row above.
            kept = next((n for n, r in enumerate(between) if r.cell(key) or not r.filled), 0)
            yield records[start : last_at + 1 + kept]
            start = last_at + 1 + kept
            first = None
        first = first or span
        last = span
        last_at = at
    yield records[start:]


def _is_range(cell: str) -> bool:
    return bool(cell) and len(cell) < 40 and read_range(cell) is not None


def _restarts(first: Span, span: Span, between: Sequence[GridRow], key: int) -> bool:
    headed = any(names_a_roll(record.cell(key)) for record in between)
    return ends(span)[0] <= max(ends(first)[0], 1) or (headed and ends(span)[0] in (2, 3, 11))


def _without_empty_columns(records: Sequence[GridRow]) -> list[GridRow]:
    filled = sorted({n for record in records for n, cell in enumerate(record.cells) if cell})
    if records:
        check_width(len(filled), records[0].place)
    return [
        GridRow(tuple(record.cells[n] for n in filled if n < len(record.cells)), record.lines)
        for record in records
    ]
