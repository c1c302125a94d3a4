"""A read-only table whose rows each stand for a value."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import frozen
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QHeaderView

from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import Index, Role, RowsModel, tooltip
from chaos_sheet.ui.widgets.row_table import RowTable

_GUTTER = 12


@frozen
class TableLine:
    """One row of a `LineTable`: the text of its cells, and the value that it stands for."""

    value: Any
    cells: Sequence[str]
    faint: bool = False
    strong: bool = False


class LinesModel(RowsModel[TableLine]):
    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        line = self.rows[index.row()]
        match role:
            case Role.DisplayRole:
                return line.cells[index.column()]
            case Role.ToolTipRole:
                return tooltip(line.cells[index.column()])
            case Role.ForegroundRole if line.faint:
                return theme.colour("faint")
            case Role.FontRole if line.strong or line.faint:
                return theme.font(bold=line.strong, italic=line.faint)
        return None


class LineTable(RowTable):
    """A read-only table of `TableLine`s. The column numbered `widest` takes the spare width."""

    chosen = Signal()

    def __init__(self, name: str, columns: Sequence[str], widest: int = -1) -> None:
        super().__init__(name)
        self.lines = LinesModel(self)
        self.lines.columns = columns
        self.setModel(self.lines)
        header = self.horizontalHeader()
        header.setStretchLastSection(False)
        header.setVisible(any(columns))
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(widest % len(columns), QHeaderView.ResizeMode.Stretch)
        self.selectionModel().currentRowChanged.connect(self.chosen)

    @property
    def value(self) -> Any:
        """The value of the highlighted row, or None."""
        index = self.currentIndex()
        return self.lines.rows[index.row()].value if index.isValid() else None

    def show_lines(
        self, lines: Sequence[TableLine], wanted: Callable[[Any], bool] | None = None
    ) -> None:
        """Shows the lines without emitting `chosen`.

        It highlights the first whose value is `wanted`, or else keeps its place.
        """
        current_row = max(0, min(self.currentIndex().row(), len(lines) - 1))
        with QSignalBlocker(self):
            self.lines.replace(lines)
            if wanted:
                wanted_rows = (row for row, line in enumerate(lines) if wanted(line.value))
                current_row = next(wanted_rows, current_row)
            self.setCurrentIndex(self.lines.index(current_row, 0))
        self.scrollTo(self.currentIndex())

    def sizeHintForColumn(self, column: int) -> int:
        return super().sizeHintForColumn(column) + _GUTTER
