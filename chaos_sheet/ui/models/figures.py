"""The table model of a grid of figures."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt, Signal

from chaos_sheet.domain.sheets.blocks import Figure
from chaos_sheet.ui.models.base import Index, Role, RowsModel, tooltip


class FigureModel(RowsModel[Sequence[Figure]]):
    """Rows of figures, each with a tooltip that explains its value.

    `editable_rows` holds the row titles of a grid that can be typed in.
    """

    edited = Signal(int, int, int)
    """Row, column and the whole number typed."""

    def __init__(self, parent: QObject | None = None, editable_rows: Sequence[str] = ()) -> None:
        super().__init__(parent)
        self.editable_rows = editable_rows
        self.editable = bool(editable_rows)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid() or index.column() >= len(self.rows[index.row()]):
            return None
        figure = self.rows[index.row()][index.column()]
        match role:
            case Role.DisplayRole:
                return figure.value
            case Role.EditRole if self.editable_rows:
                return int(figure.value)
            case Role.ToolTipRole:
                return tooltip(figure.why)
            case Role.AccessibleDescriptionRole:
                return figure.why
        return None

    def is_note(self, row: int) -> bool:
        """Returns whether a row is a note on the row above: one figure that spans every column."""
        return len(self.rows[row]) == 1 and len(self.columns) > 1

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        is_row_title = orientation is Qt.Orientation.Vertical and role == Role.DisplayRole
        if is_row_title and section < len(self.editable_rows):
            return self.editable_rows[section]
        return super().headerData(section, orientation, role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        if index.isValid() and self.editable:
            flags |= Qt.ItemFlag.ItemIsEditable
        return flags

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        editable = self.flags(index) & Qt.ItemFlag.ItemIsEditable
        if not (editable and role == Role.EditRole and isinstance(value, int)):
            return False
        if value != self.data(index, role):
            self.edited.emit(index.row(), index.column(), value)
        return True
