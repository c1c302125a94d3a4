"""The model behind the workshop's grid, with one line for each entry of a table or catalogue."""

from collections.abc import Callable, Mapping, Sequence

from attrs import evolve
from PySide6.QtCore import QObject, Qt, Signal

from chaos_sheet.controllers.packs.cells import (
    EFFECTS,
    RANGE,
    WAS,
    WEIGHT,
    Column,
    columns_of,
    read_range,
    read_weight,
    with_cells,
)
from chaos_sheet.controllers.packs.schema import Schema
from chaos_sheet.engine import editing
from chaos_sheet.engine.tables import Catalogue, Entry, Row, Table
from chaos_sheet.errors import UserError
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import Index, Role, RowsModel, tooltip
from chaos_sheet.ui.widgets.verdicts import fine_percent
from chaos_sheet.ui.workshop.value_editors import as_typed

_MOST_MOVES_NAMED = 3


def with_entry(file: Catalogue, number: int, entry: Entry) -> Catalogue:
    """Returns a copy of the file with `entry` in place of the one at position `number`."""
    return evolve(file, entries=[*file.entries[:number], entry, *file.entries[number + 1 :]])


class EntriesModel(RowsModel[Entry]):
    """The entries of one table or catalogue, as editable cells.

    An edit does not change the model. It calls `put` with a name for the undo step and the edited
    file, which comes back through `show`.
    """

    refused = Signal(str)
    """The reason why an edit was not accepted."""
    reported = Signal(str)
    """What an accepted edit did, beyond the cell that was typed in."""

    def __init__(
        self, put: Callable[[str, Catalogue], object], parent: QObject | None = None
    ) -> None:
        super().__init__(parent)
        self._put = put
        self.file: Catalogue | None = None
        self.layout: Sequence[Column] = ()

    def show(
        self, file: Catalogue, schema: Schema, before: Catalogue | None, faults: Mapping[str, str]
    ) -> None:
        """Shows a file.

        `before` is the file that the Was column compares with. `faults` has a message for each
        entry that has a problem, by id.
        """
        self.file = file
        self.schema = schema
        self._before = before
        self._faults = faults
        self._weights = editing.weights(file) if isinstance(file, Table) else []
        self.layout = columns_of(file, schema)
        self.replace(file.entries, [column.title for column in self.layout])

    @property
    def odds_have_changed(self) -> bool:
        """Whether any cell of the Was column has text."""
        table = self.file
        if not isinstance(table, Table) or table is self._before:
            return False
        return any(self._earlier_chance(table, row) for row in table.entries)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        entry = self.rows[index.row()]
        column = self.layout[index.column()]
        is_name = column.key == "name"
        match role:
            case Role.DisplayRole | Role.EditRole:
                return self.text(index.row(), column)
            case Role.ToolTipRole if column == EFFECTS:
                sentence = self.schema.tables.sentence
                library = self.schema.library
                return tooltip("\n".join(sentence(effect, library) for effect in entry.effects))
            case Role.ToolTipRole:
                return tooltip(self._faults.get(entry.id) or self.text(index.row(), column))
            case Role.ForegroundRole if entry.id in self._faults and (column == RANGE or is_name):
                return theme.colour("warning")
            case Role.ForegroundRole if not column.is_editable:
                return theme.colour("faint")
            case Role.DecorationRole if entry.id in self._faults and is_name:
                return theme.icon("triangle-alert")
            case Role.FontRole if is_name:
                return theme.font(bold=True)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if orientation is Qt.Orientation.Vertical:
            return section + 1 if role == Role.DisplayRole else None
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignLeft
        return super().headerData(section, orientation, role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        if index.isValid() and self.layout[index.column()].is_editable:
            flags |= Qt.ItemFlag.ItemIsEditable
        return flags

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        if role != Role.EditRole or not self.flags(index) & Qt.ItemFlag.ItemIsEditable:
            return False
        if value == self.data(index):
            return True
        old_file = self.file
        column = self.layout[index.column()]
        try:
            edited = self.with_typed(index, str(value))
            self._put(f"Edit {self.rows[index.row()].name}", edited)
        except UserError as error:
            self.refused.emit(str(error))
            return False
        if isinstance(old_file, Table) and isinstance(edited, Table):
            if column == RANGE:
                self.reported.emit(_moves(old_file, edited, index.row()))
            elif column == WEIGHT and read_weight(str(value)) != self._weights[index.row()]:
                nearest = self._weights[index.row()]
                self.reported.emit(f"The nearest weight that {edited.dice} allows is {nearest}.")
        return True

    def with_typed(self, index: Index, typed: str) -> Catalogue:
        """Returns the file as it would be with `typed` in this cell. Raises if that is invalid."""
        file = self.file
        number = index.row()
        column = self.layout[index.column()]
        assert file is not None
        if isinstance(file, Table) and column == RANGE:
            return editing.set_range(file, number, read_range(typed))
        if isinstance(file, Table) and column == WEIGHT:
            return editing.set_weights(file, {number: read_weight(typed)})
        return with_entry(file, number, with_cells(self.schema, self.rows[number], {column: typed}))

    def text(self, number: int, column: Column) -> str:
        """Returns what the cell in this row and column shows."""
        entry = self.rows[number]
        file = self.file
        if column.field is not None:
            if column.field.key in ("name", "text"):
                return str(getattr(entry, column.field.key))
            value = self.schema.write(entry).get(column.field.key, column.field.default)
            if column.part is not None:
                value = (value or {}).get(column.part)
            return "" if value == () else as_typed(value)
        if column == EFFECTS:
            return str(len(entry.effects)) if entry.effects else ""
        # Views may ask for a row that is being removed.
        if not (isinstance(file, Table) and isinstance(entry, Row) and number < len(self._weights)):
            return ""
        if column == WAS:
            return self._earlier_chance(file, entry)
        if column == RANGE:
            return file.write(entry.roll)
        if column == WEIGHT:
            return str(self._weights[number])
        return fine_percent(file.chance(entry))

    def _earlier_chance(self, table: Table, row: Row) -> str:
        """Returns the text of the Was column, which is empty if the chance has not changed."""
        old_table = self._before
        if not isinstance(old_table, Table):
            return ""
        old_row = old_table.by_id.get(row.id)
        if not isinstance(old_row, Row):
            return "new"
        if old_row.roll == row.roll and old_table.dice == table.dice:
            return ""
        old_chance = old_table.chance(old_row)
        return "" if old_chance == table.chance(row) else fine_percent(old_chance)


def _moves(old: Table, new: Table, typed_in: int) -> str:
    """Returns sentences that give the new ranges of the rows that made way for a typed one."""
    sentences = []
    for number, (old_row, row) in enumerate(zip(old.entries, new.entries, strict=True)):
        if number != typed_in and row.roll != old_row.roll:
            sentences.append(f"{row.name} is now {new.write(row.roll)}.")
    shown = sentences[:_MOST_MOVES_NAMED]
    if len(sentences) > len(shown):
        shown.append(f"And {len(sentences) - len(shown)} more moved.")
    return " ".join(shown)
