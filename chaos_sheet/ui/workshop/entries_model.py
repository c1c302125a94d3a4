"""The model behind the workshop's grid, with one line for each entry of a table or catalogue."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from attrs import evolve, frozen
from PySide6.QtCore import QObject, Qt, Signal

from chaos_sheet.controllers.packs.schema import Field, Schema, Shape
from chaos_sheet.engine import editing
from chaos_sheet.engine.span import parse_span
from chaos_sheet.engine.tables import Catalogue, Entry, Row, Table
from chaos_sheet.errors import UserError
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import Index, Role, RowsModel, tooltip
from chaos_sheet.ui.widgets.verdicts import fine_percent
from chaos_sheet.ui.workshop.value_editors import as_typed

RANGE = "Range"
WEIGHT = "Weight"
CHANCE = "Chance"
WAS = "Was"
NAME = "Name"
TEXT = "Text"
EFFECTS = "Effects"
_COMMON_KEYS = ("name", "text", "roll")
"""Fields whose columns have a fixed place."""
_PANEL_KEYS = ("looks", "other_looks", "limit", "page")
"""Fields that are typed, but are edited in the row panel and not the grid."""


@frozen
class Column:
    """A column of the grid. It has no `field` if its cells are computed, as the odds are."""

    title: str
    field: Field | None = None
    part: str | None = None
    """One key of a mapping, such as a profile's."""


def is_in_grid(field: Field) -> bool:
    """Returns whether a field is edited in the grid. The rest are edited in the row panel."""
    is_typed = field.shape in (Shape.TEXT, Shape.WRITTEN, Shape.MAPPING) or field.is_words
    return is_typed and field.key not in _PANEL_KEYS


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

    def __init__(
        self, put: Callable[[str, Catalogue], object], parent: QObject | None = None
    ) -> None:
        super().__init__(parent)
        self._put = put
        self.file: Catalogue | None = None
        self._columns: Sequence[Column] = ()

    def show(
        self, file: Catalogue, schema: Schema, before: Catalogue | None, faults: Mapping[str, str]
    ) -> None:
        """Shows a file.

        `before` is the file that the Was column compares with. `faults` has a message for each
        entry that has a problem, by id.
        """
        self.file = file
        self._schema = schema
        self._before = before
        self._faults = faults
        self._weights = editing.weights(file) if isinstance(file, Table) else []
        self._columns = _columns(file, schema)
        self.replace(file.entries, [column.title for column in self._columns])

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        entry = self.rows[index.row()]
        column = self._columns[index.column()]
        match role:
            case Role.DisplayRole | Role.EditRole:
                return self._text(index.row(), column)
            case Role.ToolTipRole if column.title == EFFECTS:
                sentence = self._schema.tables.sentence
                library = self._schema.library
                return tooltip("\n".join(sentence(effect, library) for effect in entry.effects))
            case Role.ToolTipRole:
                return tooltip(self._faults.get(entry.id) or self._text(index.row(), column))
            case Role.ForegroundRole if entry.id in self._faults and column.title in (RANGE, NAME):
                return theme.colour("warning")
            case Role.ForegroundRole if column.title in (CHANCE, WAS, EFFECTS):
                return theme.colour("faint")
            case Role.DecorationRole if entry.id in self._faults and column.title == NAME:
                return theme.icon("triangle-alert")
            case Role.FontRole if column.title == NAME:
                return theme.font(bold=True)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignLeft
        return super().headerData(section, orientation, role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        if index.isValid() and self.columns[index.column()] not in (CHANCE, WAS, EFFECTS):
            flags |= Qt.ItemFlag.ItemIsEditable
        return flags

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        if role != Role.EditRole or not self.flags(index) & Qt.ItemFlag.ItemIsEditable:
            return False
        if value != self.data(index):
            try:
                self._put(f"Edit {self.rows[index.row()].name}", self.with_typed(index, str(value)))
            except UserError as error:
                self.refused.emit(str(error))
                return False
        return True

    def with_typed(self, index: Index, typed: str) -> Catalogue:
        """Returns the file as it would be with `typed` in this cell. Raises if that is invalid."""
        file = self.file
        number = index.row()
        column = self._columns[index.column()]
        assert file is not None
        if isinstance(file, Table) and column.title == RANGE:
            row = evolve(file.entries[number], roll=parse_span(typed))
            return with_entry(file, number, row)
        if isinstance(file, Table) and column.title == WEIGHT:
            weights = list(self._weights)
            weights[number] = _parse_weight(typed)
            return editing.with_weights(file, file.entries, weights)
        field = column.field
        entry = self.rows[number]
        assert field is not None
        value: Any = field.read(typed)
        if column.part is not None and field.item is not None:
            parts = dict(self._schema.write(entry).get(field.key, {}))
            parts[column.part] = field.item.read(typed)
            value = {key: part for key, part in parts.items() if part is not None}
        return with_entry(file, number, self._schema.changed(entry, {field.key: value}))

    def _text(self, number: int, column: Column) -> str:
        entry = self.rows[number]
        file = self.file
        if column.field is not None:
            if column.field.key in ("name", "text"):
                return str(getattr(entry, column.field.key))
            value = self._schema.write(entry).get(column.field.key, column.field.default)
            if column.part is not None:
                value = (value or {}).get(column.part)
            return as_typed(value)
        if column.title == EFFECTS:
            return str(len(entry.effects)) if entry.effects else ""
        # Views may ask for a row that is being removed.
        if not (isinstance(file, Table) and isinstance(entry, Row) and number < len(self._weights)):
            return ""
        if column.title == WAS:
            return self._earlier_chance(file, entry)
        if column.title == RANGE:
            return file.write(entry.roll)
        if column.title == WEIGHT:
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
        old_chance = old_table.chance(old_row)
        return "" if old_chance == table.chance(row) else fine_percent(old_chance)


def _parse_weight(typed: str) -> int:
    if typed.strip().isdecimal() and len(typed) < 10 and int(typed) > 0:
        return int(typed)
    raise UserError("A weight is a whole number, from 1 up.")


def _columns(file: Catalogue, schema: Schema) -> list[Column]:
    fields = {field.key: field for field in schema.fields_of(file)}
    columns: list[Column] = []
    if isinstance(file, Table):
        columns += [Column(title) for title in (RANGE, WEIGHT, CHANCE, WAS)]
    columns.append(Column(NAME, fields["name"]))
    for field in fields.values():
        if field.shape is Shape.MAPPING:
            columns += [Column(title, field, key) for title, key in field.choices]
        elif is_in_grid(field) and field.key not in _COMMON_KEYS:
            columns.append(Column(field.key.replace("_", " ").capitalize(), field))
    columns.append(Column(EFFECTS))
    columns.append(Column(TEXT, fields["text"]))
    return columns
