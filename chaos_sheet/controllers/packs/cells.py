"""The columns of the workshop's grid, and how the text of a cell is read."""

import re
from collections.abc import Mapping

from attrs import frozen

from chaos_sheet.controllers.packs.schema import Data, Field, Schema, Shape
from chaos_sheet.engine.span import Span, parse_span
from chaos_sheet.engine.tables import Catalogue, Entry, Table
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.cell_blocks import without_controls

_COMMON_KEYS = ("name", "text", "roll")
"""Fields whose columns have a fixed place."""
_PANEL_KEYS = ("looks", "other_looks", "limit", "page")
"""Fields that are typed, but are edited in the row panel and not the grid."""


@frozen(eq=False)
class Column:
    """A column of the grid. It has no `field` if its cells are computed, as the odds are."""

    title: str
    field: Field | None = None
    part: str | None = None
    """One key of a mapping, such as a profile's."""

    @property
    def key(self) -> str:
        return self.field.key if self.field else ""

    @property
    def is_editable(self) -> bool:
        return self.field is not None or self in (RANGE, WEIGHT)


RANGE = Column("Range")
WEIGHT = Column("Weight")
CHANCE = Column("Chance")
WAS = Column("Was")
EFFECTS = Column("Effects")


def is_in_grid(field: Field) -> bool:
    """Returns whether a field has a column in the grid. The rest are only in the row panel."""
    is_typed = field.shape in (Shape.TEXT, Shape.WRITTEN, Shape.MAPPING) or field.is_words
    return is_typed and field.key not in _PANEL_KEYS


def columns_of(file: Catalogue, schema: Schema) -> list[Column]:
    """Returns a file's columns. Computed ones come last, so that a pasted block lines up."""
    fields = {field.key: field for field in schema.fields_of(file)}
    columns = [Column("Name", fields["name"])]
    for field in fields.values():
        if field.shape is Shape.MAPPING:
            columns += [Column(title, field, key) for title, key in field.choices]
        elif is_in_grid(field) and field.key not in _COMMON_KEYS:
            columns.append(Column(field.key.replace("_", " ").capitalize(), field))
    columns.append(Column("Text", fields["text"]))
    if isinstance(file, Table):
        return [RANGE, *columns, WEIGHT, CHANCE, WAS, EFFECTS]
    return [*columns, EFFECTS]


def with_cells(schema: Schema, entry: Entry, cells: Mapping[Column, str]) -> Entry:
    """Returns the entry with these texts in its fields' cells. Raises if one is invalid."""
    data: Data = schema.write(entry)
    for column, typed in cells.items():
        field = column.field
        assert field is not None
        typed = without_controls(typed)
        if field.key != "text":
            typed = typed.replace("\n", " ")
        # An item may itself have a comma, so a list that reads the same is not split afresh.
        if field.is_words and typed == ", ".join(data.get(field.key, ())):
            continue
        if column.part is not None and field.item is not None:
            parts = {**data.get(field.key, {}), column.part: field.item.read(typed)}
            data[field.key] = {key: part for key, part in parts.items() if part is not None}
        else:
            data[field.key] = field.read(typed)
    return schema.read(type(entry), data)


def write_range(span: Span) -> str:
    """Returns a range in a form that a spreadsheet will not take for a date."""
    if span.low is None or span.high is None or span.low == span.high:
        return str(span)
    return f"{span.low} to {span.high}"


def read_range(typed: str) -> Span:
    """Returns the range that was typed, or that `write_range` wrote."""
    return parse_span(re.sub(r"(?<=\d) to (?=-?\d)", "-", typed))


def read_weight(typed: str) -> int:
    typed = typed.strip()
    if typed.isdecimal() and len(typed) < 10 and int(typed) > 0:
        return int(typed)
    raise UserError("A weight is a whole number, from 1 up.")
