"""A framed table of one-line rows."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QTableView

from chaos_sheet.ui import theme


def row_height() -> int:
    return round(theme.font().pixelSize() * 1.5) + 5


class RowTable(QTableView):
    """A framed table of one-line rows, in which one whole row is selected at a time."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName("framed")
        self.setAccessibleName(name)
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(row_height())
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setHighlightSections(False)

    def fit_text(self) -> None:
        self.verticalHeader().setDefaultSectionSize(row_height())

    def moveCursor(
        self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        """Makes Tab from a cell's editor go to the next cell that can be typed in."""
        steps = {QTableView.CursorAction.MoveNext: 1, QTableView.CursorAction.MovePrevious: -1}
        current = self.currentIndex()
        if action not in steps or not current.isValid():
            return super().moveCursor(action, modifiers)
        model = self.model()
        column_count = model.columnCount()
        cell_count = model.rowCount() * column_count
        # Cells are numbered in reading order, and the search wraps round at either end.
        start = current.row() * column_count + current.column()
        for distance in range(1, cell_count):
            position = (start + steps[action] * distance) % cell_count
            row, column = divmod(position, column_count)
            cell = model.index(row, column)
            if cell.flags() & Qt.ItemFlag.ItemIsEditable:
                return cell
        return current
