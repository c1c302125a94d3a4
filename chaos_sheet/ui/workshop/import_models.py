"""The models behind the import dialog's lists and preview."""

from bisect import bisect_left
from collections.abc import Iterator

from attrs import evolve, frozen
from PySide6.QtCore import QObject, Qt, Signal

from chaos_sheet.engine.tables import Row, Table
from chaos_sheet.exchange.table_import.ranges import ends
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import Index, Role, RowsModel, tooltip
from chaos_sheet.ui.widgets.verdicts import fine_percent

_LONGEST_CELL = 300
"""Characters of one cell. Qt lays out all that it is given, though it draws only the start."""
_LONGEST_TOOLTIP = 10 * _LONGEST_CELL
_CHANCE_COLUMN = 1
_NAME_COLUMN = 2


@frozen
class Item:
    """One line of a list. It has no check box if `ticked` is None."""

    text: str
    ticked: bool | None = None
    faint: bool = False


class ItemsModel(RowsModel[Item]):
    """A list of items. Clicking a check box only emits `toggled`; the owner updates the items."""

    toggled = Signal(int, bool)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        item = self.rows[index.row()]
        match role:
            case Role.DisplayRole:
                return _one_line(item.text)
            case Role.ToolTipRole:
                return tooltip(item.text[:_LONGEST_TOOLTIP])
            case Role.CheckStateRole if item.ticked is not None:
                return Qt.CheckState.Checked if item.ticked else Qt.CheckState.Unchecked
            case Role.ForegroundRole if item.faint:
                return theme.colour("faint")
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        if index.isValid() and self.rows[index.row()].ticked is not None:
            flags |= Qt.ItemFlag.ItemIsUserCheckable
        return flags

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        if role != Role.CheckStateRole or not self.flags(index) & Qt.ItemFlag.ItemIsUserCheckable:
            return False
        self.toggled.emit(index.row(), Qt.CheckState(value) is Qt.CheckState.Checked)
        return True


@frozen
class PreviewRow:
    """One line of the preview: its roll, chance, name and text."""

    cells: tuple[str, str, str, str]
    is_faulty: bool = False
    number: int | None = None
    """Its index among the table's rows. None for a gap."""


class PreviewModel(RowsModel[PreviewRow]):
    """The rows as they were read, with a line of its own for each gap."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.columns = ("Roll", "Chance", "Name", "Text")

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        row = self.rows[index.row()]
        column = index.column()
        match role:
            case Role.DisplayRole:
                return _one_line(row.cells[column])
            case Role.ToolTipRole:
                return tooltip(row.cells[column][:_LONGEST_TOOLTIP])
            case Role.ForegroundRole if row.is_faulty:
                return theme.colour("warning")
            case Role.ForegroundRole if column == _CHANCE_COLUMN:
                return theme.colour("faint")
            case Role.FontRole if column == _NAME_COLUMN:
                return theme.font(bold=True)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignLeft
        return super().headerData(section, orientation, role)


def preview_rows(table: Table) -> Iterator[PreviewRow]:
    """Yields a line for each row, with a line for each gap at its place among them."""
    gap_rows = [
        PreviewRow((table.write(gap), "Gap", "No row", ""), is_faulty=True) for gap in table.gaps
    ]
    gap_starts = [ends(gap)[0] for gap in table.gaps]
    overlaps = [ends(overlap) for overlap in table.overlaps]
    gaps_shown = 0
    for number, row in enumerate(table.entries):
        row_start = ends(row.roll)[0]
        gaps_before_row = bisect_left(gap_starts, row_start)
        if gaps_before_row > gaps_shown:
            yield from gap_rows[gaps_shown:gaps_before_row]
            gaps_shown = gaps_before_row
        yield evolve(_preview_row(table, row, overlaps), number=number)
    yield from gap_rows[gaps_shown:]


def _preview_row(table: Table, row: Row, overlaps: list[tuple[int, int]]) -> PreviewRow:
    """Returns a row's line. `overlaps` has the first and last total of each overlap, in order."""
    totals = table.totals_of(row)
    if not totals:
        return PreviewRow((str(row.roll), "Never", row.name, row.text))
    # Find the first overlap that does not end before the row starts.
    position = bisect_left(overlaps, totals[0], key=lambda overlap: overlap[1])
    is_overlapped = position < len(overlaps) and overlaps[position][0] <= totals[-1]
    chance = "Overlap" if is_overlapped else fine_percent(table.chance(row))
    return PreviewRow((table.write(row.roll), chance, row.name, row.text), is_overlapped)


def _one_line(text: str) -> str:
    return " ".join(text[:_LONGEST_CELL].replace("\n", " · ").split())
