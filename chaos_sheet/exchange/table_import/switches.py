"""The GM's corrections to where a table starts and ends."""

from attrs import evolve

from chaos_sheet.exchange.table_import.infer_dice import without_dice
from chaos_sheet.exchange.table_import.types import CellGrid, GridRow, GridShape


def can_switch_header(grid: CellGrid) -> bool:
    """Returns whether the grid's first line could be either a header or a row."""
    if grid.shape is GridShape.EXACT:
        return False
    return bool(grid.header_lines) if grid.header else len(grid.records) > 1


def with_header_switched(grid: CellGrid) -> CellGrid:
    """Returns the grid with its header as a row or, if it has none, its first row as the header."""
    if grid.header_lines:
        records = [GridRow(grid.header, grid.header_lines), *grid.records]
        return evolve(grid, records=records, header=(), header_lines=())
    first, *rest = grid.records
    return evolve(grid, records=rest, header=first.cells, header_lines=first.lines)


def split_before(grid: CellGrid, record: int) -> tuple[CellGrid, CellGrid]:
    """Returns the records above this one, and the rest, as two grids."""
    # The title and the dice were written for the first table.
    second = evolve(
        grid,
        records=grid.records[record:],
        title="",
        text="",
        anchor="",
        dice=None,
        header=tuple(map(without_dice, grid.header)),
        header_lines=(),
    )
    return evolve(grid, records=grid.records[:record]), second
