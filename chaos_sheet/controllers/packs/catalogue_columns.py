"""A catalogue's fields as the columns of a spreadsheet: their headings, and their cells."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from attrs import frozen

from chaos_sheet.controllers.packs.effects_in_words import EffectReader, unambiguous
from chaos_sheet.controllers.packs.schema import Data, Field, Schema, Shape
from chaos_sheet.domain.name_matching import name_key
from chaos_sheet.engine.tables import Catalogue, Effect
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.table_import.markup import normalise_whitespace
from chaos_sheet.exchange.table_import.types import EFFECTS_HEADING
from chaos_sheet.storage.packs import plain_converter

_OTHER_HEADINGS = {
    "name": ("title", "item", "entry"),
    "text": ("description", "effect", "effects", "rule", "rules", "details", "notes"),
    "page": ("p", "pg", "pages", "page no", "page number"),
    "level": ("lvl", "lv", "spell level"),
    "cost": ("mp", "magic points", "mp cost"),
    "school": ("type", "lore"),
    "points": ("pts", "cost"),
}
_YES = ("yes", "y", "true", "x", "1", "✓")
_NO = ("no", "n", "false", "0")
_DASHES = ("-", "–", "—")
_IN_WORDS = (Shape.RECORD, Shape.EFFECT, Shape.MAPPING)
_MOST_CHOICES_LISTED = 12


@frozen(slots=False, eq=False)
class FieldColumn:
    """The column of one field, or of one `part` of a mapping, such as a profile's WS."""

    field: Field
    file: Catalogue
    schema: Schema
    part: str = ""

    @property
    def key(self) -> str:
        return f"{self.field.key}.{self.part}" if self.part else self.field.key

    @property
    def heading(self) -> str:
        if self.field.key == "effects":
            return EFFECTS_HEADING
        return self.part or self.field.key.replace("_", " ").capitalize()

    @property
    def is_in_words(self) -> bool:
        """Whether it holds effects or records, a line for each. Those are looked up, not parsed."""
        return self._item.shape in _IN_WORDS

    def value_in(self, data: Data) -> Any:
        value = data.get(self.field.key)
        return (value or {}).get(self.part) if self.part else value

    def with_value(self, data: Data, value: object) -> Data:
        """Returns an entry's data with this column's value set. None takes it out."""
        if self.part:
            parts = {**(data.get(self.field.key) or {}), self.part: value}
            value = {part: figure for part, figure in parts.items() if figure is not None}
        return data | {self.field.key: value}

    def cell(self, data: Data) -> str:
        """Returns the text of its cell for an entry."""
        words = [self._words(item) for item in self._items_in(data)]
        has_sentences = self.is_in_words or not self.field.one_line
        return normalise_whitespace(("\n" if has_sentences else "; ").join(words))

    def read(self, cell: str, old: Data | None) -> object:
        """Returns a cell's value, or None if it is blank. Raises `UserError` if it has none.

        `old` is the entry that the cell's row stands for, if any.
        """
        if not cell or (cell in _DASHES and self.field.shape is not Shape.TEXT):
            return None
        if self.is_in_words:
            own = dict(self._worded(old or {}))
            if self.field.shape is not Shape.LIST:
                return self._look_up(cell, own)
            return [self._look_up(line, own) for line in cell.splitlines()]
        if self.field.shape is not Shape.LIST:
            return self._read_item(cell)
        if not self.field.one_line:
            items = cell.splitlines()
        elif re.search("[;\n]", cell) or name_key(cell) in self._values:
            items = re.split("[;\n]", cell)
        else:
            items = cell.split(",")
        return [self._read_item(item.strip()) for item in items if item.strip()]

    @property
    def _item(self) -> Field:
        return self.field.item or self.field

    @cached_property
    def _labels(self) -> dict[str, str]:
        """The shortest words that tell each choice from the others, by its value."""
        short = {value: _without_file(label, value) for label, value in self._item.choices}
        uses = Counter(map(name_key, short.values()))
        return {
            value: label if uses[name_key(label)] == 1 else value for value, label in short.items()
        }

    @cached_property
    def _values(self) -> dict[str, str]:
        values = {name_key(value): value for value in self._labels}
        values |= {name_key(label): value for label, value in self._item.choices}
        return values | {name_key(label): value for value, label in self._labels.items()}

    @cached_property
    def _in_catalogue(self) -> dict[str, Any]:
        """The effects or records that the catalogue has in this column, by their words."""
        entries = map(self.schema.write, self.file.entries)
        return unambiguous(pair for data in entries for pair in self._worded(data))

    @property
    def _game(self) -> str:
        return self.file.id.partition("/")[0]

    @cached_property
    def _effect_reader(self) -> EffectReader:
        return EffectReader(self._game, self.schema.library)

    def _items_in(self, data: Data) -> list[Any]:
        value = self.value_in(data)
        if value is None:
            return []
        return value if isinstance(value, list) else [value]

    def _worded(self, data: Data) -> list[tuple[str, Any]]:
        return [(normalise_whitespace(self._words(item)), item) for item in self._items_in(data)]

    def _look_up(self, words: str, own: dict[str, Any]) -> object:
        if item := own.get(words) or self._in_catalogue.get(words):
            return item
        if self._item.shape is Shape.EFFECT and (effect := self._effect_reader.read(words)):
            return plain_converter(self._game).unstructure(effect, Effect)
        raise UserError(f'Take out "{words}", and make it in the row panel afterwards.')

    def _read_item(self, text: str) -> object:
        if self._item.shape is Shape.FLAG:
            if text.casefold() not in (*_YES, *_NO):
                raise UserError("It should be yes or no.")
            return text.casefold() in _YES
        if self._item.shape is not Shape.CHOICE:
            return self._item.read(text)
        if text in self._labels:
            return text
        if name_key(text) in self._values:
            return self._values[name_key(text)]
        if 0 < len(self._labels) <= _MOST_CHOICES_LISTED:
            raise UserError(f"It may be {', '.join(self._labels.values())}.")
        raise UserError(f'The tables have no "{text}".')

    def _words(self, value: Any) -> str:
        if self._item.shape is Shape.EFFECT:
            return self.schema.sentence(value)
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, str):
            return self._labels.get(value, value)
        return _record_in_words(value)


def field_columns_of(file: Catalogue, schema: Schema) -> list[FieldColumn]:
    """Returns the name's column, then those of the catalogue's own fields, then the common ones."""
    common = ("text", "page", "looks", "other_looks", "gives", "limit", "tags", "effects")
    fields = {field.key: field for field in schema.fields_of(file) if field.key != "source"}
    keys = [key for key in fields if key not in common] + [key for key in common if key in fields]
    columns = []
    for key in keys:
        if fields[key].shape is Shape.MAPPING:
            columns += [
                FieldColumn(fields[key], file, schema, part) for _, part in fields[key].choices
            ]
        else:
            columns.append(FieldColumn(fields[key], file, schema))
    return columns


def columns_headed(
    headings: Sequence[str], columns: Sequence[FieldColumn]
) -> list[FieldColumn | None]:
    """Returns the column that each heading names, if any. No column is used twice."""
    keys = [name_key(heading) for heading in headings]
    found: list[FieldColumn | None] = [None] * len(headings)
    # Every column's own heading is looked for first, so "Effect" cannot take the place of "Text".
    for is_first_pass in (True, False):
        for column in columns:
            names = [column.heading] if is_first_pass else _other_headings(column)
            for name in map(name_key, names):
                free = [at for at, key in enumerate(keys) if key == name and found[at] is None]
                if free and column not in found:
                    found[free[0]] = column
    return found


def _other_headings(column: FieldColumn) -> list[str]:
    # Another's column of "Effects" is prose.
    if column.part or column.is_in_words:
        return []
    headings = [column.field.label, *_OTHER_HEADINGS.get(column.key, ())]
    if column.key == "name":
        title = column.file.name
        noun = title.rpartition(" ")[2].removesuffix("s")
        headings = [f"{noun} name", noun, title, title.removesuffix("s"), *headings]
    return headings


def _without_file(label: str, value: str) -> str:
    """Returns an entry's name without the name of its file, which a picker puts in brackets."""
    if "/" not in value:
        return label
    return label.rpartition(" (")[0] or label


def _record_in_words(value: object) -> str:
    if isinstance(value, dict):
        parts = (f"{key.replace('_', ' ')} {_record_in_words(part)}" for key, part in value.items())
        return ", ".join(parts).removeprefix("name ")
    if isinstance(value, list):
        return " and ".join(map(_record_in_words, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)
