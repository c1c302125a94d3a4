"""Descriptions of the editable fields of rows and effects.

They are read from the attrs classes, so that one editor serves every kind of row and effect.
"""

import re
from collections.abc import Mapping
from enum import Enum, auto
from fractions import Fraction
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin

import attrs
from attrs import frozen
from cattrs.errors import BaseValidationError

from chaos_sheet.domain.field_notes import Note
from chaos_sheet.domain.games.registry import tables_of
from chaos_sheet.domain.phrases import capitalised
from chaos_sheet.engine.dice import Dice
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import REFERS, SENTENCES, Catalogue, Effect, Entry, Refers, Table
from chaos_sheet.errors import UserError
from chaos_sheet.storage.converter import explain
from chaos_sheet.storage.packs import plain_converter

T = TypeVar("T")
Data = dict[str, Any]
"""A value as its file has it."""
_HINTS = {
    Dice: "a number, or dice such as 2D6",
    Span: "7, 1-40 or 12+",
    int | Fraction: "3, -10 or 1/2",
    int | Fraction | Dice: "3, -10, 1/2 or D6",
    int: "a whole number",
}
"""The types that have `Shape.WRITTEN`, each with a hint at how to type it."""
_NO_NOTE = Note("")


class Shape(Enum):
    """The kind of value that a field holds, which decides how it is edited."""

    TEXT = auto()
    WRITTEN = auto()
    """A number, dice or a range, typed as the file would have it."""
    FLAG = auto()
    CHOICE = auto()
    LIST = auto()
    RECORD = auto()
    MAPPING = auto()
    EFFECT = auto()


@frozen
class Field:
    """A description of one editable field. `key` is its name in the file."""

    key: str
    shape: Shape
    required: bool = False
    default: Any = None
    hint: str = ""
    choices: tuple[tuple[str, str], ...] = ()
    """Pairs of a label and a value. For a mapping, the values are its possible keys."""
    item: "Field | None" = None
    """The description of a list's items or a mapping's values."""
    parts: tuple["Field", ...] = ()
    """The fields of a record."""
    caption: str = ""
    one_line: bool = True
    kind: Any = None
    """The type of a record."""
    refers: Refers | None = None
    """What its choices are, if they are tables or entries."""
    note: Note = attrs.field(default=_NO_NOTE, eq=False)

    @property
    def label(self) -> str:
        return self.caption or self.key.replace("_", " ").capitalize()

    @property
    def is_words(self) -> bool:
        """Returns whether it is a list that is typed on one line, with commas between."""
        return (
            self.shape is Shape.LIST
            and self.item is not None
            and self.item.shape is Shape.TEXT
            and self.one_line
        )

    def read(self, typed: str) -> object:
        """Returns the text typed in a box as data. None means that the key is to be left out."""
        typed = typed.strip()
        if self.shape is Shape.LIST:
            words = [word.strip() for word in typed.split(",") if word.strip()]
            return words or None
        if self.shape is Shape.MAPPING:
            return self._read_pairs(typed) or None
        number = typed.replace("−", "-").removeprefix("+")
        # Up to 18 digits always fit the 64-bit integers of a TOML file.
        is_whole = number.removeprefix("-").isdecimal() and len(number) < 19
        # A range keeps its zeros, as 00 is 100.
        if self.shape is Shape.WRITTEN and is_whole and self.hint != _HINTS[Span]:
            return int(number)
        return typed or None

    def _read_pairs(self, typed: str) -> dict[str, object]:
        """Reads text such as "WS -10, S 1". What it cannot part is left for the check to refuse."""
        assert self.item is not None
        keys = {key.casefold(): key for _, key in self.choices}
        pairs = {}
        for pair in filter(str.strip, typed.split(",")):
            match = re.fullmatch(r"\s*([^\W\d]*)[\s:=]*(.*)", pair, re.DOTALL)
            assert match is not None
            pairs[keys.get(match[1].casefold(), match[1])] = self.item.read(match[2]) or 0
        return pairs


class Schema:
    """Describes the fields of a game's entries and effects, and converts them to and from data."""

    def __init__(self, game: str, library: Library) -> None:
        self.library = library
        self.tables = tables_of(game)
        self._folder = game
        self.effects = {effect.do: effect for effect in self.tables.vocabulary.effects}
        self._converter = plain_converter(game)
        self._fields_by_type: dict[type, tuple[Field, ...]] = {}
        self._choices_by_refers: dict[Refers, tuple[tuple[str, str], ...]] = {}

    def use_library(self, library: Library) -> None:
        """Takes names and choices from this library from now on."""
        if library is not self.library:
            self.library = library
            self._fields_by_type.clear()
            self._choices_by_refers.clear()

    def fields(self, kind: type) -> tuple[Field, ...]:
        """Returns the editable fields of an attrs class, in the order to show them."""
        if kind not in self._fields_by_type:
            vocabulary = self.tables.vocabulary
            hidden = ["home", "id"]
            if not vocabulary.tags:
                hidden.append("tags")
            if not vocabulary.gives:
                hidden += ["gives", "limit", "looks", "other_looks"]
            attributes = [
                attribute for attribute in attrs.fields(kind) if attribute.name not in hidden
            ]
            notes = self.tables.notes_on(kind)
            if not issubclass(kind, Entry):
                places = {key: place for place, key in enumerate(notes)}
                attributes.sort(key=lambda attribute: places.get(attribute.name, len(places)))
            fields = [
                self._field(attribute, notes.get(attribute.name, _NO_NOTE))
                for attribute in attributes
            ]
            # Records go last: a condition is inherited and so comes first, but matters least.
            fields.sort(key=lambda field: field.shape is Shape.RECORD)
            self._fields_by_type[kind] = tuple(fields)
        return self._fields_by_type[kind]

    def fields_of(self, file: Catalogue) -> tuple[Field, ...]:
        """Returns the editable fields of the entries in a table or a catalogue."""
        vocabulary = self.tables.vocabulary
        fields = self.fields(vocabulary.entry_type(file.id, isinstance(file, Table)))
        if not vocabulary.takes_needs(file.id):
            return tuple(field for field in fields if field.key != "needs")
        notes = self.tables.notes_with_needs
        return tuple(attrs.evolve(field, note=notes.get(field.key, field.note)) for field in fields)

    def choices(self, field: Field) -> tuple[tuple[str, str], ...]:
        """Returns a field's choices as they now are. The field may be from an earlier library."""
        return self._referable(field.refers) if field.refers else field.choices

    def check(self, field: Field, value: Any) -> None:
        """Raises `UserError` if the value is missing, or is not a valid record or effect."""
        if value is None:
            raise UserError("nothing is filled in.")
        if field.kind is not None:
            self.read(field.kind, value)

    def write(self, value: object) -> Data:
        """Returns an entry or an effect as data."""
        data: Data = self._converter.unstructure(value)
        return data

    def read(self, kind: type[T], data: Data) -> T:
        """Returns the object that the data describes. Raises `UserError` if it is invalid."""
        filled_in = {key: value for key, value in data.items() if value is not None}
        try:
            return self._converter.structure(filled_in, kind)
        except (BaseValidationError, ValueError) as error:
            raise UserError(explain(error, "")) from error

    def changed(self, entry: T, changes: Data) -> T:
        """Returns the entry with some keys changed. A value of None leaves its key out."""
        return self.read(type(entry), self.write(entry) | changes)

    def sentence(self, data: Data) -> str:
        """Returns an effect, given as data, in words."""
        return self.tables.sentence(self.read(Effect, data), self.library)

    def _field(self, attribute: "attrs.Attribute[Any]", note: Note) -> Field:
        refers = attribute.metadata.get(REFERS, note.refers)
        field = self._field_for_type(attribute.name, attribute.type, refers, note)
        field = attrs.evolve(
            field,
            caption=note.caption or self.tables.captions.get(field.key, ""),
            note=note,
            one_line=not attribute.metadata.get(SENTENCES),
        )
        if attribute.default is attrs.NOTHING:
            return attrs.evolve(field, required=True)
        default: Any = attribute.default
        if isinstance(default, attrs.Factory):  # type: ignore[arg-type]
            default = default.factory()
        if default:
            default = self._converter.unstructure(default, attribute.type)
        return attrs.evolve(field, default=default)

    def _field_for_type(self, key: str, kind: Any, refers: Refers | None, note: Note) -> Field:
        """Returns as much of a field's description as follows from its type annotation."""
        kind = _without_none(kind)
        if get_origin(kind) is tuple:
            item = self._field_for_type(key, get_args(kind)[0], refers, note)
            caption = note.caption or self.tables.captions.get(key, "")
            item_note = Note(note.explanation) if item.shape is not Shape.EFFECT else _NO_NOTE
            item = attrs.evolve(item, required=True, caption=caption, note=item_note)
            return Field(key, Shape.LIST, item=item)
        if get_origin(kind) is Mapping:
            key_type, value_type = get_args(kind)
            item = self._field_for_type(key, value_type, None, note)
            return Field(
                key, Shape.MAPPING, hint="WS 10, S -1", choices=_enum_choices(key_type), item=item
            )
        if kind in _HINTS:
            return Field(key, Shape.WRITTEN, hint=_HINTS[kind])
        if kind is Effect:
            return Field(key, Shape.EFFECT, kind=Effect)
        if attrs.has(kind):
            return Field(key, Shape.RECORD, parts=self.fields(kind), kind=kind)
        choices = self._choices(key, kind, refers, note)
        if kind is bool:
            shape = Shape.FLAG
        elif choices is None:
            shape = Shape.TEXT
        else:
            shape = Shape.CHOICE
        return Field(key, shape, choices=choices or (), refers=refers)

    def _choices(
        self, key: str, kind: type, refers: Refers | None, note: Note
    ) -> tuple[tuple[str, str], ...] | None:
        """Returns the labels and values that a field offers, or None if it takes any text."""
        vocabulary = self.tables.vocabulary
        if issubclass(kind, Enum):
            captions = self.tables.captions
            values = [member.value for member in kind]
            words = {**captions, **note.choices}
            return tuple((words.get(value) or _in_words(value), value) for value in values)
        if key in ("gives", "tags"):
            values = [str(word) for word in getattr(vocabulary, key)]
            return tuple((note.choices.get(value) or _in_words(value), value) for value in values)
        return self._referable(refers) if refers else None

    def _referable(self, refers: Refers) -> tuple[tuple[str, str], ...]:
        """Returns the label and value of each table or entry that a field may name."""
        if refers not in self._choices_by_refers:
            self._choices_by_refers[refers] = self._find_referable(refers)
        return self._choices_by_refers[refers]

    def _find_referable(self, refers: Refers) -> tuple[tuple[str, str], ...]:
        files = list(self.library.in_folder(self._folder))
        if refers.tables:
            return tuple(sorted((file.name, file.id) for file in files if isinstance(file, Table)))
        if refers.homes:
            # These may be another game's, as the special rules of Favoured's creatures are.
            files = list(filter(None, map(self.library.find, sorted(refers.homes))))
        choices = []
        for file in files:
            file_name = file.name if len(files) > 1 else ""
            for entry in file.entries:
                value = entry.id if refers.by_id else entry.ref
                choices.append((_label(entry, file_name), value))
        return tuple(choices)


def _without_none(kind: Any) -> Any:
    """Returns a type annotation without its `| None`, if it has one."""
    if not isinstance(kind, UnionType):
        return kind
    union, *others = (member for member in get_args(kind) if member is not NoneType)
    for other in others:
        union |= other
    return union


def _in_words(value: str) -> str:
    return capitalised(value.replace("-", " "))


def _label(entry: Entry, file_name: str) -> str:
    return f"{entry.name} ({file_name})" if file_name else entry.name


def _enum_choices(kind: type[Enum]) -> tuple[tuple[str, str], ...]:
    return tuple((member.value, member.value) for member in kind)
