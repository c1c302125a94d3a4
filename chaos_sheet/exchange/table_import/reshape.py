"""Bringing a grid into one form: a header apart, and then a row for each result."""

import re
from collections.abc import Sequence
from itertools import accumulate, takewhile

from attrs import evolve

from chaos_sheet.engine.span import Span
from chaos_sheet.exchange.table_import.headings import names_a_roll, says
from chaos_sheet.exchange.table_import.infer_dice import USUAL_SIZES, remember
from chaos_sheet.exchange.table_import.ranges import ends, orderliness, read_range
from chaos_sheet.exchange.table_import.types import CellGrid, GridRow, GridShape, noted


def reshape(grid: CellGrid, file_name: str) -> CellGrid:
    grid = _without_titles(grid)
    grid = _from_square(grid) or _with_header(_from_across(grid) or grid, file_name)
    return _from_two_dice(grid) or grid


def stack(grid: CellGrid, groups: Sequence[Sequence[int]]) -> CellGrid:
    """Put groups of columns that stand side by side one under another."""
    records = [
        GridRow(tuple(map(record.cell, group)), record.lines)
        for group in groups
        for record in grid.records
    ]
    return evolve(
        grid,
        records=[record for record in records if record.filled],
        header=tuple(map(grid.heading, groups[0])) if grid.header else (),
        notes=(*grid.notes, "Columns that stand side by side were read as one table."),
    )


def _without_titles(grid: CellGrid) -> CellGrid:
    if grid.width < 2 or grid.header:
        return grid
    above = list(takewhile(_is_title, grid.records))
    # A header may name only the roll, or only the results.
    if above and len(above) < len(grid.records) and _has_range(grid.records[len(above)]):
        above = above[:-1] if says(above[-1].filled[0]) or not above[-1].cell(0) else above
    if not above or len(above) == len(grid.records):
        return grid
    return _titled(evolve(grid, records=grid.records[len(above) :]), above)


def _is_title(record: GridRow) -> bool:
    return len(record.filled) == 1 and not _has_range(record)


def _titled(grid: CellGrid, above: Sequence[GridRow]) -> CellGrid:
    mentions = grid.mentions
    for record in above:
        mentions = remember(mentions, " ".join(record.filled))
    title = next((r for r in above if len(r.filled) == 1 and len(r.filled[0]) <= 80), None)
    if title is None:
        return evolve(grid, mentions=mentions)
    name = title.filled[0].strip("#: ")
    return evolve(grid, title=name, mentions=mentions, frame=(*grid.frame, *title.lines))


def _has_range(record: GridRow) -> bool:
    return any(map(read_range, record.filled))


def _with_header(grid: CellGrid, file_name: str) -> CellGrid:
    if grid.header or grid.shape is GridShape.LIST or len(grid.records) < 2:
        return grid
    records = grid.records
    notes = grid.notes
    # Settings such as "Author, Me" may stand above the real header.
    labelled = (n for n, r in enumerate(records[:10]) if any(map(_heads_rolls, r.cells[:3])))
    at = next(labelled, 0) if grid.width > 1 else 0
    if grid.width > 1 and 2 * sum(map(_has_range, records)) >= len(records) - at:
        first = next((n for n, record in enumerate(records) if _has_range(record)), 0)
        if at >= first and not _heads_rolls(records[at].cell(0)):
            at = first - 1
        elif at == 0 and not any(map(_heads_rolls, records[0].cells)):
            at = max(range(first), key=lambda n: (len(records[n].filled), n))
    elif not (grid.shape is GridShape.HEADED or at or _heads_list(grid, file_name)):
        at = -1
    if at < 0:
        return grid
    if grid.shape is not GridShape.HEADED and not any(map(says, records[at].cells)):
        notes += noted("A line was taken for a heading", [records[at].place])
    header = records[at].cells
    frame = (*grid.frame, *records[at].lines)
    headed = evolve(grid, records=records[at + 1 :], header=header, frame=frame, notes=notes)
    return _titled(headed, records[:at]) if at and not grid.title else headed


def _heads_rolls(cell: str) -> bool:
    return len(cell) < 20 and names_a_roll(cell) and says(cell) is not None


def _heads_list(grid: CellGrid, file_name: str) -> bool:
    """With no ranges to go by, whether the first line names what is below it."""
    first = grid.records[0].filled
    count = len(grid.records)
    if any(says(cell) or names_a_roll(cell.split()[0]) or cell.endswith(":") for cell in first):
        return True
    if all(map(str.isupper, first)) and not all(map(str.isupper, grid.records[1].filled)):
        return True
    if grid.width > 1:
        return count not in USUAL_SIZES
    return not grid.title and (first[0].lower() == file_name.lower() or count in (21, 37, 51, 101))


def _from_square(grid: CellGrid) -> CellGrid | None:
    """Tens along one side and units along the other."""
    top, body = _top_and_body(grid)
    across = [_digit(cell) for cell in top.cells[-(grid.width - 1) :]]
    down = [_digit(record.cell(0)) for record in body]
    if min(len(across), len(down)) < 3 or -1 in (*across, *down) or len(set(across)) < len(across):
        return None
    if all(map(read_range, body[0].filled)) or len(set(down)) < len(down):
        return None
    scales = _scales(across, down)
    if scales is None:
        return None
    found = {
        a * scales[0] + d * scales[1] or 100: GridRow((record.cell(n),), record.lines)
        for d, record in zip(down, body, strict=True)
        for n, a in enumerate(across, start=1)
    }
    records = [GridRow((str(n), *found[n].cells), found[n].lines) for n in sorted(found)]
    tens = "across" if max(across) * scales[0] > max(down) * scales[1] else "down"
    note = f"It was read as a square, with the tens {tens}."
    frame = (*grid.frame, *top.lines)
    return evolve(
        grid, records=records, header=("Roll", ""), frame=frame, notes=(*grid.notes, note)
    )


def _top_and_body(grid: CellGrid) -> tuple[GridRow, Sequence[GridRow]]:
    if grid.header or not grid.records:
        return GridRow(grid.header, ()), grid.records
    return grid.records[0], grid.records[1:]


def _digit(cell: str) -> int:
    """The number that heads a row or column of a square, such as 3, 30 or "3x"; or else -1."""
    tens = len(cell) == 2 and cell[1] in "xX_*"
    digits = cell[0] + "0" if tens else cell.removesuffix("s").removesuffix("+")
    return int(digits) if digits.isdecimal() and len(digits) < 4 else -1


def _scales(across: Sequence[int], down: Sequence[int]) -> tuple[int, int] | None:
    for tens, units in ((across, down), (down, across)):
        if all(n % 10 == 0 for n in tens) and max(units) <= 10:
            return 1, 1
    if max(across) == max(down) == 6:
        return 1, 10
    return (10, 1) if min(across) == 0 and max(across) <= 9 and max(down) <= 10 else None


def _from_across(grid: CellGrid) -> CellGrid | None:
    """The ranges run along the top, with the results under them."""
    top, body = _top_and_body(grid)
    spans = [span for span in map(read_range, top.cells) if span]
    if len(spans) < max(3, grid.width - 1) or orderliness(spans) < 1 or not _starts_low(spans):
        return None
    if not body or any(read_range(record.cell(0)) for record in body):
        return None
    rows = (top, *body)
    lines = tuple(line for row in rows for line in row.lines)
    records = [GridRow(tuple(row.cell(n) for row in rows), lines) for n in range(grid.width)]
    note = "The ranges run across, so each column was read as a row."
    return evolve(grid, records=records, header=(), notes=(*grid.notes, note))


def _from_two_dice(grid: CellGrid) -> CellGrid | None:
    """A column for each D6 of a D66. The first may be filled in only where it changes."""
    if grid.width < 3 or not 6 < len(grid.records) <= 36:
        return None
    tens = accumulate(grid.column(0), _or_above)
    totals = [f"{ten}{unit}" for ten, unit in zip(tens, grid.column(1), strict=True)]
    if not all(re.fullmatch("[1-6]{2}", n) for n in totals) or totals != sorted(set(totals)):
        return None
    pairs = zip(totals, grid.records, strict=True)
    return evolve(
        grid,
        records=[GridRow((total, *record.cells[2:]), record.lines) for total, record in pairs],
        header=("D66", *grid.header[2:]),
        notes=(*grid.notes, "The first two columns were read as the digits of a D66."),
    )


def _or_above(above: str, cell: str) -> str:
    return cell or above


def _starts_low(spans: Sequence[Span]) -> bool:
    return spans[0].low is None or ends(spans[0])[0] <= 3
