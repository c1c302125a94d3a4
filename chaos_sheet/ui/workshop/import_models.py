"""The lists and the preview in the import dialog."""

from bisect import bisect_left
from collections.abc import Iterator

from attrs import frozen
from PySide6.QtCore import QObject, Qt, Signal

from chaos_sheet.engine.tables import Row, Table
from chaos_sheet.exchange.table_import.ranges import ends
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import Index, Role, RowsModel, tooltip
from chaos_sheet.ui.widgets.verdicts import fine_percent

_SHOWN = 300
"""Characters of one cell. Qt lays out all that it is given, though it draws only the start."""


@frozen
class Item:
    text: str
    ticked: bool | None = None
    faint: bool = False


class ItemsModel(RowsModel[Item]):
    toggled = Signal(int, bool)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        item = self.rows[index.row()]
        match role:
            case Role.DisplayRole:
                return _one_line(item.text)
            case Role.ToolTipRole:
                return tooltip(item.text[: 10 * _SHOWN])
            case Role.CheckStateRole if item.ticked is not None:
                return Qt.CheckState.Checked if item.ticked else Qt.CheckState.Unchecked
            case Role.ForegroundRole if item.faint:
                return theme.colour("faint")
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        tickable = index.isValid() and self.rows[index.row()].ticked is not None
        return flags | Qt.ItemFlag.ItemIsUserCheckable if tickable else flags

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        if role != Role.CheckStateRole or not self.flags(index) & Qt.ItemFlag.ItemIsUserCheckable:
            return False
        self.toggled.emit(index.row(), Qt.CheckState(value) is Qt.CheckState.Checked)
        return True


@frozen
class PreviewRow:
    cells: tuple[str, str, str, str]
    wrong: bool = False


class PreviewModel(RowsModel[PreviewRow]):
    """The rows as they were read, with a line of its own for each gap."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.columns = ("Roll", "Chance", "Name", "Text")

    def show(self, table: Table | None) -> None:
        self.replace(list(_preview(table)) if table else [])

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        row = self.rows[index.row()]
        column = index.column()
        match role:
            case Role.DisplayRole:
                return _one_line(row.cells[column])
            case Role.ToolTipRole:
                return tooltip(row.cells[column][: 10 * _SHOWN])
            case Role.ForegroundRole if row.wrong:
                return theme.colour("warning")
            case Role.ForegroundRole if column == 1:
                return theme.colour("faint")
            case Role.FontRole if column == 2:
                return theme.font(bold=True)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignLeft
        return super().headerData(section, orientation, role)


def _preview(table: Table) -> Iterator[PreviewRow]:
    gaps = [PreviewRow((table.write(gap), "Gap", "No row", ""), True) for gap in table.gaps]
    gap_starts = [ends(gap)[0] for gap in table.gaps]
    overlaps = [ends(overlap) for overlap in table.overlaps]
    done = 0
    for row in table.entries:
        before = max(done, bisect_left(gap_starts, ends(row.roll)[0]))
        yield from gaps[done:before]
        done = before
        yield _row(table, row, overlaps)
    yield from gaps[done:]


def _row(table: Table, row: Row, overlaps: list[tuple[int, int]]) -> PreviewRow:
    totals = table.totals_of(row)
    if not totals:
        return PreviewRow((str(row.roll), "Never", row.name, row.text))
    at = bisect_left(overlaps, totals[0], key=lambda overlap: overlap[1])
    shared = at < len(overlaps) and overlaps[at][0] <= totals[-1]
    chance = "Overlap" if shared else fine_percent(table.chance(row))
    return PreviewRow((table.write(row.roll), chance, row.name, row.text), shared)


def _one_line(text: str) -> str:
    return " ".join(text[:_SHOWN].replace("\n", " · ").split())
