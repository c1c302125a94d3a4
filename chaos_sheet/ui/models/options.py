"""The list model of options to choose from."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QObject, Qt, Signal

from chaos_sheet.engine.requests import Option
from chaos_sheet.ui.models.base import Index, Role, RowsModel, tooltip


class OptionsModel(RowsModel[Option]):
    """A list of options, to pick one of or to tick several of."""

    ticks_changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._ticked: set[str] | None = None

    @property
    def ticked(self) -> tuple[str, ...]:
        """The ids of the ticked options, in the order shown."""
        if self._ticked is None:
            return ()
        return tuple(option.id for option in self.rows if option.id in self._ticked)

    def show(self, options: Sequence[Option], ticked: Iterable[str] | None = None) -> None:
        """Shows the options, with tick boxes if `ticked` is given.

        If only the ticks differ from what is shown, views keep their place.
        """
        only_ticks_differ = ticked is not None and options == self.rows
        self._ticked = None if ticked is None else set(ticked)
        if only_ticks_differ:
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
                is_ticked = option.id in self._ticked
                return Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        if index.isValid() and self._ticked is not None:
            flags |= Qt.ItemFlag.ItemIsUserCheckable
        return flags

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        if role != Role.CheckStateRole or self._ticked is None or not index.isValid():
            return False
        option = self.rows[index.row()]
        if Qt.CheckState(value) is Qt.CheckState.Checked:
            self._ticked.add(option.id)
        else:
            self._ticked.discard(option.id)
        self.dataChanged.emit(index, index)
        self.ticks_changed.emit()
        return True
