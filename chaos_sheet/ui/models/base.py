"""The base class and helpers that the item models share."""

from collections.abc import Sequence
from html import escape
from typing import Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
T = TypeVar("T")
NOWHERE = QModelIndex()


def tooltip(text: str) -> str | None:
    """Returns plain text as an HTML tooltip, or None if there is no text.

    Qt reads a tooltip as HTML whenever it looks like HTML, so every tooltip is escaped.
    """
    if not text:
        return None
    longest_line = max(map(len, text.splitlines()))
    wrapping = "pre" if longest_line < 70 else "pre-wrap"
    return f'<p style="white-space:{wrapping}">{escape(text)}</p>'


class RowsModel(QAbstractTableModel, Generic[T]):
    """A table model over a sequence of values, one to a row."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.rows: Sequence[T] = ()
        self.columns: Sequence[str] = ("",)

    def replace(self, rows: Sequence[T], columns: Sequence[str] | None = None) -> None:
        """Replaces the rows. Views keep their place, unless the columns change too."""
        old_count = len(self.rows)
        new_count = len(rows)
        if columns is not None and tuple(columns) != tuple(self.columns):
            self.beginResetModel()
            self.rows = rows
            self.columns = columns
            self.endResetModel()
            return
        if new_count > old_count:
            self.beginInsertRows(NOWHERE, old_count, new_count - 1)
            self.rows = [*self.rows, *rows[old_count:]]
            self.endInsertRows()
        elif new_count < old_count:
            self.beginRemoveRows(NOWHERE, new_count, old_count - 1)
            self.rows = self.rows[:new_count]
            self.endRemoveRows()
        self.rows = rows
        self.redraw()

    def redraw(self) -> None:
        """Signals that every cell has changed."""
        if self.rows:
            last = self.index(len(self.rows) - 1, len(self.columns) - 1)
            self.dataChanged.emit(self.index(0, 0), last)

    def rowCount(self, parent: Index = NOWHERE) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = NOWHERE) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        is_column_title = orientation is Qt.Orientation.Horizontal and role == Role.DisplayRole
        if is_column_title and section < len(self.columns):
            return self.columns[section]
        return None
