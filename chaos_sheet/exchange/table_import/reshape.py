"""Brings a grid into the standard form: a separate header, then a row for each result."""

import re
from collections.abc import Sequence
from itertools import accumulate, takewhile

from attrs import evolve

from chaos_sheet.engine.span import Span
from chaos_sheet.exchange.table_import.headings import heading_kind, names_a_roll
from chaos_sheet.exchange.table_import.infer_dice import USUAL_SIZES, with_dice_mentions
from chaos_sheet.exchange.table_import.ranges import ends, orderliness, read_range
from chaos_sheet.exchange.table_import.types import CellGrid, GridRow, GridShape


def reshape(grid: CellGrid, file_name: str) -> CellGrid:
    """Returns the grid in the standard form, however its table was laid out."""
    grid = _without_titles(grid)
    if square := _from_square(grid):
        grid = square
    else:
        grid = _from_across(grid) or grid
        grid = _with_header(grid, file_name)
    return _from_two_dice(grid) or grid


def stack(grid: CellGrid, groups: Sequence[Sequence[int]]) -> CellGrid:
    """Returns a grid in which groups of columns that stood side by side are one under another."""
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
    """Moves the rows of one cell at the top of the grid into its title."""
    if grid.width < 2 or grid.header:
        return grid
    above = list(takewhile(_is_title, grid.records))
    if not above or len(above) == len(grid.records):
        return grid
    if _has_range(grid.records[len(above)]):
        # The last may be a header that names only the roll, or only the results.
        last = above[-1]
        if heading_kind(last.filled[0]) or not last.cell(0):
            above.pop()
    if not above:
        return grid
    return _titled(evolve(grid, records=grid.records[len(above) :]), above)


def _is_title(record: GridRow) -> bool:
    return len(record.filled) == 1 and not _has_range(record)


def _titled(grid: CellGrid, above: Sequence[GridRow]) -> CellGrid:
    """Returns the grid with the title and the dice that the rows above it give."""
    mentions = grid.mentions
    for record in above:
        mentions = with_dice_mentions(mentions, " ".join(record.filled))
    for record in above:
        cells = record.filled
        if len(cells) == 1 and len(cells[0]) <= 80 and "```" not in cells[0]:
            title = cells[0].strip("#: ")
            return evolve(grid, title=title, mentions=mentions, frame=(*grid.frame, *record.lines))
    return evolve(grid, mentions=mentions)


def _has_range(record: GridRow) -> bool:
    return any(map(read_range, record.filled))


def _with_header(grid: CellGrid, file_name: str) -> CellGrid:
    """Moves the header, if there is one, out of the grid's records."""
    if grid.header or grid.shape is GridShape.LIST or len(grid.records) < 2:
        return grid
    index = _header_index(grid, file_name)
    if index is None:
        return grid
    header = grid.records[index]
    headed = evolve(
        grid,
        records=grid.records[index + 1 :],
        header=header.cells,
        header_lines=header.lines,
    )
    if index > 0 and not grid.title:
        return _titled(headed, grid.records[:index])
    return headed


def _header_index(grid: CellGrid, file_name: str) -> int | None:
    """Returns which of the records is the header, or None if none is."""
    records = grid.records
    index = 0
    if grid.width > 1:
        # Settings such as "Author, Me" may stand above the real header.
        for candidate, record in enumerate(records[:10]):
            if any(map(_is_roll_heading, record.cells[:3])):
                index = candidate
                break
        with_range = [row for row, record in enumerate(records) if _has_range(record)]
        if 2 * len(with_range) >= len(records) - index:
            return _header_above_ranges(records, index, min(with_range, default=0))
    if grid.shape is GridShape.HEADED or index > 0 or _first_row_is_header(grid, file_name):
        return index
    return None


def _header_above_ranges(records: Sequence[GridRow], guess: int, first_range: int) -> int | None:
    """Corrects a `guess` at the header's index, given that of the first row with a range."""
    if guess >= first_range and not _is_roll_heading(records[guess].cell(0)):
        return first_range - 1 if first_range > 0 else None
    if guess == 0 and not any(map(_is_roll_heading, records[0].cells)):
        # The fullest row above the ranges, and of those the nearest.
        return max(range(first_range), key=lambda row: (len(records[row].filled), row))
    return guess


def _is_roll_heading(cell: str) -> bool:
    return len(cell) < 20 and names_a_roll(cell) and heading_kind(cell) is not None


def _first_row_is_header(grid: CellGrid, file_name: str) -> bool:
    """Returns whether the first line of a grid with no ranges names what is below it."""
    first = grid.records[0].filled
    count = len(grid.records)
    if any(
        heading_kind(cell) or names_a_roll(cell.split()[0]) or cell.endswith(":") for cell in first
    ):
        return True
    if all(map(str.isupper, first)) and not all(map(str.isupper, grid.records[1].filled)):
        return True
    if grid.width > 1:
        if any(cell.endswith(".") for cell in first):
            return False
        return count - 1 in USUAL_SIZES or _stands_over_numbers(grid)
    one_more_than_a_die = count in (21, 37, 51, 101)
    return not grid.title and (first[0].lower() == file_name.lower() or one_more_than_a_die)


def _stands_over_numbers(grid: CellGrid) -> bool:
    """Returns whether some column has words in its first row, and figures in all the others."""
    for column in range(grid.width):
        first, *rest = (bool(re.search(r"\d", cell)) for cell in grid.column(column))
        if not first and all(rest):
            return True
    return False


def _from_square(grid: CellGrid) -> CellGrid | None:
    """Reshapes a grid with tens along one side and units along the other, or returns None."""
    top, body = _top_and_body(grid)
    across = [_digit(cell) for cell in top.cells[-(grid.width - 1) :]]
    down = [_digit(record.cell(0)) for record in body]
    if not (_is_axis(across) and _is_axis(down)) or all(map(read_range, body[0].filled)):
        return None
    scales = _scales(across, down)
    if scales is None:
        return None
    across_scale, down_scale = scales
    by_total = {}
    for down_digit, record in zip(down, body, strict=True):
        for column, across_digit in enumerate(across, start=1):
            total = across_digit * across_scale + down_digit * down_scale
            if total == 0:
                total = 100
            by_total[total] = GridRow((str(total), record.cell(column)), record.lines)
    records = [by_total[total] for total in sorted(by_total)]
    tens = "across" if max(across) * across_scale > max(down) * down_scale else "down"
    note = f"It was read as a square, with the tens {tens}."
    frame = (*grid.frame, *top.lines)
    return evolve(
        grid, records=records, header=("Roll", ""), frame=frame, notes=(*grid.notes, note)
    )


def _is_axis(digits: Sequence[int]) -> bool:
    """Returns whether these can head a side of a square: three or more different numbers."""
    return len(digits) >= 3 and -1 not in digits and len(set(digits)) == len(digits)


def _top_and_body(grid: CellGrid) -> tuple[GridRow, Sequence[GridRow]]:
    if grid.header or not grid.records:
        return GridRow(grid.header, ()), grid.records
    return grid.records[0], grid.records[1:]


def _digit(cell: str) -> int:
    """Returns the number in a square's heading: 3 for "3", 30 for "30" or "3x", or else -1."""
    tens = len(cell) == 2 and cell[1] in "xX_*"
    digits = cell[0] + "0" if tens else cell.removesuffix("s").removesuffix("+")
    return int(digits) if digits.isdecimal() and len(digits) < 4 else -1


def _scales(across: Sequence[int], down: Sequence[int]) -> tuple[int, int] | None:
    """Returns what to multiply the numbers across and down by, so that they add up to a roll."""
    for tens, units in ((across, down), (down, across)):
        if all(number % 10 == 0 for number in tens) and max(units) <= 10:
            return 1, 1
    if max(across) == 6 and max(down) == 6:
        return 1, 10
    if min(across) == 0 and max(across) <= 9 and max(down) <= 10:
        return 10, 1
    return None


def _from_across(grid: CellGrid) -> CellGrid | None:
    """Transposes a grid whose ranges run along the top, or returns None."""
    top, body = _top_and_body(grid)
    spans = [span for span in map(read_range, top.cells) if span]
    if len(spans) < max(3, grid.width - 1) or orderliness(spans) < 1 or not _starts_low(spans):
        return None
    if not body or any(read_range(record.cell(0)) for record in body):
        return None
    rows = (top, *body)
    lines = tuple(line for row in rows for line in row.lines)
    records = [
        GridRow(tuple(row.cell(column) for row in rows), lines) for column in range(grid.width)
    ]
    note = "The ranges run across, so each column was read as a row."
    return evolve(grid, records=records, header=(), notes=(*grid.notes, note))


def _from_two_dice(grid: CellGrid) -> CellGrid | None:
    """Merges the columns of a grid that has one for each D6 of a D66, or returns None."""
    if grid.width < 3 or not 6 < len(grid.records) <= 36:
        return None
    # The first die may be filled in only where it changes.
    tens = accumulate(grid.column(0), _or_above)
    totals = [f"{ten}{unit}" for ten, unit in zip(tens, grid.column(1), strict=True)]
    are_d66_totals = all(re.fullmatch("[1-6]{2}", total) for total in totals)
    if not are_d66_totals or totals != sorted(set(totals)):
        return None
    pairs = zip(totals, grid.records, strict=True)
    return evolve(
        grid,
        records=[GridRow((total, *record.cells[2:]), record.lines) for total, record in pairs],
        header=("D66", *grid.header[2:]),
        header_lines=(),
        frame=(*grid.frame, *grid.header_lines),
        notes=(*grid.notes, "The first two columns were read as the digits of a D66."),
    )


def _or_above(above: str, cell: str) -> str:
    return cell or above


def _starts_low(spans: Sequence[Span]) -> bool:
    return spans[0].low is None or ends(spans[0])[0] <= 3
