"""Options to pick one of, or to tick several of."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QObject, Qt, Signal

from chaos_sheet.engine.requests import Option
from chaos_sheet.ui.models.base import Index, Role, RowsModel, tooltip


class OptionsModel(RowsModel[Option]):
    ticks_changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._ticked: set[str] | None = None

    @property
    def ticked(self) -> tuple[str, ...]:
        return tuple(option.id for option in self.rows if option.id in (self._ticked or ()))

    def show(self, options: Sequence[Option], ticked: Iterable[str] | None = None) -> None:
        """A list that is as it was keeps its place."""
        is_same = ticked is not None and options == self.rows
        self._ticked = None if ticked is None else set(ticked)
        if is_same:
            self.redraw()
        else:
            self.beginResetModel()
            self.rows = options
            self.endResetModel()

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        option = self.rows[index.row()]
        match role:
            case Role.DisplayRole:
                return f"{option.label}: {option.text}" if option.text else option.label
            case Role.ToolTipRole:
                return tooltip(option.text)
            case Role.CheckStateRole if self._ticked is not None:
                return (
                    Qt.CheckState.Checked if option.id in self._ticked else Qt.CheckState.Unchecked
                )
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        ticks = index.isValid() and self._ticked is not None
        return super().flags(index) | (Qt.ItemFlag.ItemIsUserCheckable if ticks else Qt.ItemFlag(0))

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        if role != Role.CheckStateRole or self._ticked is None or not index.isValid():
            return False
        id = self.rows[index.row()].id
        ticked = Qt.CheckState(value) is Qt.CheckState.Checked
        self._ticked = self._ticked | {id} if ticked else self._ticked - {id}
        self.dataChanged.emit(index, index)
        self.ticks_changed.emit()
        return True
