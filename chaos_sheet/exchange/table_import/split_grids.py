"""Cuts rows of cells into grids, and joins up grids that are parts of one table."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import evolve

from chaos_sheet.engine.dice import DiceError, parse_dice
from chaos_sheet.engine.span import Span
from chaos_sheet.exchange.table_import.headings import names_a_roll
from chaos_sheet.exchange.table_import.markup import from_markdown, normalise_whitespace
from chaos_sheet.exchange.table_import.ranges import ends, follows, read_range
from chaos_sheet.exchange.table_import.types import (
    EFFECTS_HEADING,
    MAX_COLUMNS,
    CellGrid,
    GridRow,
    GridShape,
    note_with_places,
)
from chaos_sheet.exchange.text_cells import without_text_mark
from chaos_sheet.exchange.user_input import ReadError

OWN_HEADER = ("Roll ({})", "Name", "Text", EFFECTS_HEADING)
"""The header of a table that this program exported. The last is there only if it is needed."""
_OWN_DICE = re.compile(r"Roll \((.+)\)")


def cleaned(records: Sequence[GridRow]) -> list[GridRow]:
    """Returns the rows without Markdown, or the apostrophes that mark a cell as text."""
    # Our own exports have no markup, so whatever looks like it is meant literally.
    is_own_export = any(_exported_grid(record, ()) for record in records[:10])
    to_plain = normalise_whitespace if is_own_export else from_markdown

    def clean(cell: str) -> str:
        return to_plain(without_text_mark(cell)) if cell else ""

    return [GridRow(tuple(map(clean, record.cells)), record.lines) for record in records]


def cut(records: Sequence[GridRow], shape: GridShape = GridShape.CELLS) -> Iterator[CellGrid]:
    """Yields a grid for each table in the rows. `shape` applies to the first only.

    A new table starts where the ranges start again after a blank row, a title or a header.
    """
    for index, part in enumerate(_parts(records)):
        rows = _without_empty_columns([record for record in part if any(record.cells)])
        if not rows:
            continue
        if exported := _exported_grid(rows[0], rows[1:]):
            yield exported
        else:
            yield CellGrid(records=rows, shape=shape if index == 0 else GridShape.CELLS)


def rejoin(grids: Sequence[CellGrid]) -> list[CellGrid]:
    """Joins up a table printed in parts, each taking up the ranges where the last ended."""
    groups: list[list[CellGrid]] = []
    open_group: list[CellGrid] = []
    for grid in grids:
        if open_group and _continues(open_group[-1], grid):
            open_group.append(grid)
        else:
            groups.append([grid])
            # Plain lines between two parts do not end the table.
            if grid.shape is not GridShape.LINES:
                open_group = groups[-1]
    return [group[0] if len(group) == 1 else _joined(group) for group in groups]


def check_width(columns: int, place: str) -> None:
    if columns > MAX_COLUMNS:
        raise ReadError(f"{place}: the table has more than the limit of {MAX_COLUMNS} columns.")


def _continues(before: CellGrid, grid: CellGrid) -> bool:
    same_columns = before.width == grid.width and grid.width > 1
    if not before.records or not same_columns or grid.shape is GridShape.EXACT:
        return False
    end = read_range(before.records[-1].cell(0))
    # The first row may be a repeated header.
    first_spans = (read_range(record.cell(0)) for record in grid.records[:2])
    start = next(filter(None, first_spans), None)
    return bool(end and start and follows(end, start) and ends(start)[0] > 2)


def _joined(parts: Sequence[CellGrid]) -> CellGrid:
    records = list(parts[0].records)
    for part in parts[1:]:
        repeats_header = not read_range(part.records[0].cell(0))
        records += part.records[1:] if repeats_header else part.records
    notes = dict.fromkeys(note for part in parts for note in part.notes)
    whole = note_with_places(
        "Parts were joined into one table", [part.records[0].place for part in parts]
    )
    return evolve(parts[0], records=records, anchor=parts[-1].anchor, notes=(*notes, *whole))


def _exported_grid(header: GridRow, rows: Sequence[GridRow]) -> CellGrid | None:
    """Returns an exact grid if the header is the one that this program exports."""
    match = _OWN_DICE.fullmatch(header.cell(0))
    if not match or tuple(header.filled[1:]) not in (OWN_HEADER[1:], OWN_HEADER[1:-1]):
        return None
    if any(len(row.cells) > len(header.filled) for row in rows):
        return None
    try:
        dice = parse_dice(match[1])
    except DiceError:
        return None
    return CellGrid(
        records=rows,
        shape=GridShape.EXACT,
        header=header.cells,
        dice=dice,
        frame=header.lines,
        is_own_export=True,
    )


def _parts(records: Sequence[GridRow]) -> Iterator[Sequence[GridRow]]:
    """Splits the rows wherever the ranges start again."""
    roll_column = _roll_column(records)
    start = 0
    first_span = None
    last_span = Span(0, 0)
    last_index = 0
    for index, record in enumerate(records):
        cell = record.cell(roll_column)
        span = read_range(cell) if _is_range(cell) else None
        if span is None:
            continue
        between = records[last_index + 1 : index]
        interrupted = between and not follows(last_span, span)
        if first_span and interrupted and _restarts(first_span, span, between, roll_column):
            stop = last_index + 1 + _continuation_count(between, roll_column)
            yield records[start:stop]
            start = stop
            first_span = None
        first_span = first_span or span
        last_span = span
        last_index = index
    yield records[start:]


def _roll_column(records: Sequence[GridRow]) -> int:
    counts: Counter[int] = Counter()
    for record in records:
        counts.update(column for column, cell in enumerate(record.cells) if _is_range(cell))
    most = max(counts.values(), default=0)
    # Of columns with about as many ranges, the first: later ones are apt to be prices.
    return min((column for column, count in counts.items() if 2 * count > most), default=0)


def _continuation_count(between: Sequence[GridRow], roll_column: int) -> int:
    """Returns how many of the rows between two tables still belong to the first."""
    for count, record in enumerate(between):
        if record.cell(roll_column) or not record.filled:
            return count
    return 0


def _is_range(cell: str) -> bool:
    return bool(cell) and len(cell) < 40 and read_range(cell) is not None


def _restarts(first: Span, span: Span, between: Sequence[GridRow], roll_column: int) -> bool:
    """Returns whether `span` starts a new table, after one that began with `first`."""
    has_header = any(names_a_roll(record.cell(roll_column)) for record in between)
    low = ends(span)[0]
    # 2D6, 3D6 and D66 start at 2, 3 and 11.
    return low <= max(ends(first)[0], 1) or (has_header and low in (2, 3, 11))


def _without_empty_columns(records: Sequence[GridRow]) -> list[GridRow]:
    filled: set[int] = set()
    for record in records:
        filled.update(column for column, cell in enumerate(record.cells) if cell)
    if records:
        check_width(len(filled), records[0].place)
    columns = sorted(filled)
    rows = []
    for record in records:
        cells = tuple(record.cells[column] for column in columns if column < len(record.cells))
        rows.append(GridRow(cells, record.lines))
    return rows
