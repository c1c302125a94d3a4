"""A grid of one-line texts, for the dialogs that import over a table or a catalogue."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import frozen
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QAbstractItemView

from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import Index, Role, RowsModel, tooltip

_LONGEST_CELL = 300
"""Characters. Qt lays out all that it is given, though it draws only the start."""


@frozen
class TextCell:
    """A cell's text, with the name of its colour in the theme."""

    text: str
    colour: str = "ink"
    is_bold: bool = False


def selected_rows(view: QAbstractItemView) -> list[int]:
    """Returns the rows that have a selected cell, in order. Qt's own ways visit every cell."""
    rows: set[int] = set()
    selection = view.selectionModel().selection()
    for number in range(selection.count()):
        block = selection.at(number)
        rows.update(range(block.top(), block.bottom() + 1))
    return sorted(rows)


class TextGridModel(RowsModel[Any]):
    """Rows of cells. Typing in one only emits `edited`; the owner replaces the rows.

    With `cells_of`, the rows may be of any kind, and only those on show are turned into cells.
    """

    edited = Signal(int, int, str)

    def __init__(
        self,
        parent: QObject,
        is_editable: bool = False,
        cells_of: Callable[[Any], Sequence[TextCell]] = list,
    ) -> None:
        super().__init__(parent)
        self._cells_of = cells_of
        self._flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        if is_editable:
            self._flags |= Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        cell = self._cells_of(self.rows[index.row()])[index.column()]
        match role:
            case Role.DisplayRole:
                return cell.text[:_LONGEST_CELL].replace("\n", " · ")
            case Role.EditRole:
                return cell.text
            case Role.ToolTipRole:
                return tooltip(cell.text[: 10 * _LONGEST_CELL])
            case Role.ForegroundRole:
                return theme.colour(cell.colour)
            case Role.FontRole if cell.is_bold:
                return theme.font(bold=True)
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return self._flags if index.isValid() else Qt.ItemFlag.NoItemFlags

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        if role != Role.EditRole or not self.flags(index) & Qt.ItemFlag.ItemIsEditable:
            return False
        self.edited.emit(index.row(), index.column(), str(value))
        return True
