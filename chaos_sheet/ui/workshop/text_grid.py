"""A grid of one-line texts, for the dialogs that import over a table or a catalogue."""

from collections.abc import Sequence

from attrs import frozen
from PySide6.QtCore import QObject, Qt, Signal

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


class TextGridModel(RowsModel[Sequence[TextCell]]):
    """Rows of cells. Typing in one only emits `edited`; the owner replaces the rows."""

    edited = Signal(int, int, str)

    def __init__(self, parent: QObject, is_editable: bool = False) -> None:
        super().__init__(parent)
        self._is_editable = is_editable

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        cell = self.rows[index.row()][index.column()]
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
        flags = super().flags(index)
        if index.isValid() and self._is_editable:
            flags |= Qt.ItemFlag.ItemIsEditable
        return flags

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        if role != Role.EditRole or not self.flags(index) & Qt.ItemFlag.ItemIsEditable:
            return False
        self.edited.emit(index.row(), index.column(), str(value))
        return True
