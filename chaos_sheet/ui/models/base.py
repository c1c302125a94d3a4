"""What the flat models share."""

from collections.abc import Sequence
from html import escape
from typing import Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
T = TypeVar("T")
NOWHERE = QModelIndex()


def tooltip(text: str) -> str | None:
    """Qt reads a tooltip as HTML whenever it looks like it, so all are made so on purpose."""
    if not text:
        return None
    wrapping = "pre" if max(map(len, text.splitlines())) < 70 else "pre-wrap"
    return f'<p style="white-space:{wrapping}">{escape(text)}</p>'


class RowsModel(QAbstractTableModel, Generic[T]):
    """Rows of values, replaced without a reset so that views keep their place."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.rows: Sequence[T] = ()
        self.columns: Sequence[str] = ("",)

    def replace(self, rows: Sequence[T], columns: Sequence[str] | None = None) -> None:
        old = len(self.rows)
        new = len(rows)
        if columns is not None and tuple(columns) != tuple(self.columns):
            self.beginResetModel()
            self.rows = rows
            self.columns = columns
            self.endResetModel()
            return
        if new > old:
            self.beginInsertRows(NOWHERE, old, new - 1)
            self.rows = [*self.rows, *rows[old:]]
            self.endInsertRows()
        elif new < old:
            self.beginRemoveRows(NOWHERE, new, old - 1)
            self.rows = self.rows[:new]
            self.endRemoveRows()
        self.rows = rows
        self.redraw()

    def redraw(self) -> None:
        if self.rows:
            last = self.index(len(self.rows) - 1, len(self.columns) - 1)
            self.dataChanged.emit(self.index(0, 0), last)

    def rowCount(self, parent: Index = NOWHERE) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = NOWHERE) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        across = orientation is Qt.Orientation.Horizontal and role == Role.DisplayRole
        return self.columns[section] if across and section < len(self.columns) else None
