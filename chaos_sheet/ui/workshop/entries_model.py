"""The grid: any table or catalogue, one row a line."""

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
from chaos_sheet.ui.workshop.field_editors import as_typed

RANGE = "Range"
WEIGHT = "Weight"
CHANCE = "Chance"
WAS = "Was"
NAME = "Name"
TEXT = "Text"
EFFECTS = "Effects"
_COMMON = ("name", "text", "roll")
_ASIDE = ("looks", "limit")


@frozen
class Column:
    title: str
    field: Field | None = None
    part: str | None = None
    """One key of a mapping, such as a profile's."""


def in_the_grid(field: Field) -> bool:
    typed = field.shape in (Shape.TEXT, Shape.WRITTEN, Shape.MAPPING) or field.is_words
    return typed and field.key not in _ASIDE


def with_entry(file: Catalogue, number: int, entry: Entry) -> Catalogue:
    return evolve(file, entries=[*file.entries[:number], entry, *file.entries[number + 1 :]])


class EntriesModel(RowsModel[Entry]):
    refused = Signal(str)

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
        editable = index.isValid() and self.columns[index.column()] not in (CHANCE, WAS, EFFECTS)
        return super().flags(index) | (Qt.ItemFlag.ItemIsEditable if editable else Qt.ItemFlag(0))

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
        """The file as it would be if this were entered."""
        file = self.file
        number = index.row()
        column = self._columns[index.column()]
        assert file is not None
        if isinstance(file, Table) and column.title == RANGE:
            return with_entry(file, number, evolve(file.entries[number], roll=parse_span(typed)))
        if isinstance(file, Table) and column.title == WEIGHT:
            if not (typed.strip().isdecimal() and len(typed) < 10 and int(typed) > 0):
                raise UserError("A weight is a whole number, from 1 up.")
            shares = [int(typed) if n == number else each for n, each in enumerate(self._weights)]
            return editing.with_weights(file, file.entries, shares)
        field = column.field
        entry = self.rows[number]
        assert field is not None
        value: Any = field.read(typed)
        if column.part is not None and field.item is not None:
            parts = {
                **self._schema.write(entry).get(field.key, {}),
                column.part: field.item.read(typed),
            }
            value = {key: each for key, each in parts.items() if each is not None}
        return with_entry(file, number, self._schema.changed(entry, {field.key: value}))

    def _text(self, number: int, column: Column) -> str:
        entry = self.rows[number]
        file = self.file
        if column.field is not None:
            if column.field.key in ("name", "text"):
                return str(getattr(entry, column.field.key))
            value = self._schema.write(entry).get(column.field.key, column.field.default)
            return as_typed(value if column.part is None else (value or {}).get(column.part))
        if column.title == EFFECTS:
            return str(len(entry.effects) or "")
        # Views may ask for a row that is on its way out.
        if not (isinstance(file, Table) and isinstance(entry, Row) and number < len(self._weights)):
            return ""
        if column.title == WAS:
            return self._earlier_chance(file, entry)
        return {
            RANGE: file.write(entry.roll),
            WEIGHT: str(self._weights[number]),
            CHANCE: fine_percent(file.chance(entry)),
        }[column.title]

    def _earlier_chance(self, table: Table, row: Row) -> str:
        before = self._before
        if not isinstance(before, Table):
            return ""
        was = before.by_id.get(row.id)
        if not isinstance(was, Row):
            return "new"
        return "" if before.chance(was) == table.chance(row) else fine_percent(before.chance(was))


def _columns(file: Catalogue, schema: Schema) -> list[Column]:
    fields = {field.key: field for field in schema.fields_of(file)}
    odds = (
        [Column(title) for title in (RANGE, WEIGHT, CHANCE, WAS)] if isinstance(file, Table) else []
    )
    own: list[Column] = []
    for field in fields.values():
        if field.shape is Shape.MAPPING:
            own += [Column(title, field, key) for title, key in field.choices]
        elif in_the_grid(field) and field.key not in _COMMON:
            own.append(Column(field.key.replace("_", " ").capitalize(), field))
    return [
        *odds,
        Column(NAME, fields["name"]),
        *own,
        Column(EFFECTS),
        Column(TEXT, fields["text"]),
    ]
