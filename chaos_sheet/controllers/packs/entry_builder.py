"""Building a catalogue's entries from cells, some of which may be missing or unreadable."""

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from attrs import evolve

from chaos_sheet.controllers.packs.catalogue_columns import FieldColumn
from chaos_sheet.controllers.packs.schema import Data, Schema, Shape
from chaos_sheet.engine.tables import Catalogue, Entry, Source
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.table_import.types import note_with_places

_PROSE_KEYS = ("name", "text", "page", "looks", "plural")


class EntryBuilder:
    """Builds one entry after another, cell by cell, and notes what had to be guessed."""

    def __init__(self, schema: Schema, old: Catalogue, columns: Sequence[FieldColumn]) -> None:
        self._schema = schema
        self._kind = schema.tables.vocabulary.entry_type(old.id, rolled=False)
        self._old_data = [schema.write(entry) for entry in old.entries]
        self._blank: Data = {"home": old.id, "id": "blank", "name": "", "source": Source.MINE.value}
        if gives := schema.tables.vocabulary.default_gives(old.id):
            self._blank["gives"] = gives
        self._filled_in: list[FieldColumn] = []
        self._fill_required([column for column in columns if column.key != "name"])
        self._keywords = {column.key: self._keywords_of(column) for column in columns}
        self._lacking: dict[FieldColumn, list[str]] = {column: [] for column in self._filled_in}
        self._keyword_notes: dict[str, None] = {}

    def start(self, id: str, namesake: int | None) -> None:
        """Begins an entry. `namesake` is the position of the old one of its name, if any."""
        self._data = self._blank | {"id": id}
        self._namesake = None if namesake is None else self._old_data[namesake]
        self._keys: list[str] = []

    def take(self, column: FieldColumn, cell: str) -> None:
        """Puts a cell into the entry. Raises `UserError`, and changes nothing, if it is invalid."""
        if self._namesake and cell == column.cell(self._namesake):
            # Not read, so that an export comes back exactly, whatever its cells could not say.
            value = column.value_in(self._namesake)
        else:
            value = self._as_keyword(column, column.read(cell, self._namesake))
        if value is None and cell and column.part and column in self._lacking:
            # A dash in a profile is a nought.
            value = 0
        if value is None and (column in self._lacking or (column.key == "gives" and not cell)):
            return
        data = column.with_value(self._data, value)
        if value is not None:
            self._check(column, data)
        self._data = data
        self._keys.append(column.key)

    def finish(self, source: Source, page: str) -> tuple[Entry, list[str]]:
        """Returns the entry, and the keys that were read for it."""
        if page and not self._data.get("page"):
            self._data["page"] = page
            self._keys.append("page")
        entry = evolve(self._schema.read(self._kind, self._data), source=source)
        if self._namesake is None:
            for column, names in self._lacking.items():
                if column.key not in self._keys:
                    names.append(entry.name)
        return entry, self._keys

    def notes(self) -> Iterator[str]:
        for column, names in self._lacking.items():
            value = column.cell(self._blank)
            outcome = f"get {value}" if value else "have it blank"
            yield from note_with_places(f"New entries with no {column.heading} {outcome}", names)
        yield from self._keyword_notes

    def _check(self, column: FieldColumn, data: Data) -> None:
        try:
            self._schema.read(self._kind, data)
        except UserError as error:
            field = column.field.item or column.field
            if field.shape is Shape.WRITTEN:
                raise UserError(f"It should be {field.hint}.") from error
            raise

    def _fill_required(self, columns: Sequence[FieldColumn]) -> None:
        """Gives the blank entry the commonest value of each field that no entry can lack."""
        for column in columns:
            values = [column.value_in(data) for data in self._old_data]
            if column.field.required and values and None not in values:
                commonest, _ = Counter(map(repr, values)).most_common(1)[0]
                value = next(value for value in values if repr(value) == commonest)
                self._blank = column.with_value(self._blank, 0 if column.part else value)
                self._filled_in.append(column)
        for column in self._filled_in:
            if column.field.shape is Shape.TEXT:
                without_words = column.with_value(self._blank, "")
                try:
                    self._schema.read(self._kind, without_words)
                except UserError:
                    continue
                self._blank = without_words

    def _keywords_of(self, column: FieldColumn) -> list[str]:
        """Returns a field's values if they are words that the rules compare, as schools are."""
        if column.field.shape is not Shape.TEXT or column.key in _PROSE_KEYS:
            return []
        values = {column.value_in(data) for data in self._old_data} - {None, ""}
        are_keywords = all(value.isalpha() and value.islower() for value in values)
        return sorted(values) if are_keywords else []

    def _as_keyword(self, column: FieldColumn, value: object) -> object:
        keywords = self._keywords[column.key]
        if not (keywords and isinstance(value, str)):
            return value
        typed = value.casefold()
        if typed in keywords:
            return typed
        if near := get_close_matches(typed.split()[0], keywords, n=1, cutoff=0.8):
            self._keyword_notes[f'{column.heading} "{value}" was taken for {near[0]}.'] = None
            return near[0]
        others = ", ".join(keywords)
        self._keyword_notes[f'{column.heading} "{value}" is new. The others are {others}.'] = None
        return typed
