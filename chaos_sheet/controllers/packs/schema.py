"""What can be typed into a row or an effect, read from its class, so that one editor serves all."""

from collections.abc import Mapping
from enum import Enum, auto
from fractions import Fraction
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin

import attrs
from attrs import frozen
from cattrs.errors import BaseValidationError

from chaos_sheet.domain.games.registry import tables_of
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
_WRITTEN = {
    Dice: "a number, or dice such as 2D6",
    Span: "7, 1-40 or 12+",
    int | Fraction: "3, -10 or 1/2",
    int | Fraction | Dice: "3, -10, 1/2 or D6",
    int: "a whole number",
}


class Shape(Enum):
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
    key: str
    shape: Shape
    required: bool = False
    default: Any = None
    hint: str = ""
    choices: tuple[tuple[str, str], ...] = ()
    """Label and value. For a mapping, its keys."""
    item: "Field | None" = None
    """Of a list or a mapping."""
    parts: tuple["Field", ...] = ()
    caption: str = ""
    one_line: bool = True
    kind: Any = None
    """The type of a record."""

    @property
    def label(self) -> str:
        return self.caption or self.key.replace("_", " ").capitalize()

    @property
    def is_words(self) -> bool:
        """A list that is typed on one line, with commas between."""
        return (
            self.shape is Shape.LIST
            and self.item is not None
            and self.item.shape is Shape.TEXT
            and self.one_line
        )

    def label_of(self, value: object) -> str:
        return next((label for label, each in self.choices if each == value), str(value))

    def read(self, typed: str) -> object:
        """What is typed in a box, as data. None leaves the key out."""
        typed = typed.strip()
        if self.shape is Shape.LIST:
            return [word.strip() for word in typed.split(",") if word.strip()] or None
        number = typed.replace("−", "-").removeprefix("+")
        is_whole = number.removeprefix("-").isdecimal() and len(number) < 19
        # A range keeps its zeros, as 00 is 100.
        if self.shape is Shape.WRITTEN and is_whole and self.hint != _WRITTEN[Span]:
            return int(number)
        return typed or None


class Schema:
    def __init__(self, game: str, library: Library) -> None:
        self.library = library
        self.tables = tables_of(game)
        self._folder = game
        self.effects = {effect.do: effect for effect in self.tables.vocabulary.effects}
        self._converter = plain_converter(game)
        self._known: dict[type, tuple[Field, ...]] = {}

    def fields(self, kind: type) -> tuple[Field, ...]:
        if kind not in self._known:
            vocabulary = self.tables.vocabulary
            hidden = ["home", "id", *["tags"] * (not vocabulary.tags)]
            hidden += () if vocabulary.gives else ("gives", "limit", "looks")
            found = [self._field(each) for each in attrs.fields(kind) if each.name not in hidden]
            # A condition is inherited and so comes first, but it is the last thing to think of.
            self._known[kind] = tuple(sorted(found, key=lambda each: each.shape is Shape.RECORD))
        return self._known[kind]

    def fields_of(self, file: Catalogue) -> tuple[Field, ...]:
        return self.fields(self.tables.vocabulary.entry_type(file.id, isinstance(file, Table)))

    def check(self, field: Field, value: Any) -> None:
        if value is None:
            raise UserError("nothing is filled in.")
        if field.kind is not None:
            self.read(field.kind, value)

    def write(self, value: object) -> Data:
        data: Data = self._converter.unstructure(value)
        return data

    def read(self, kind: type[T], data: Data) -> T:
        try:
            return self._converter.structure({k: v for k, v in data.items() if v is not None}, kind)
        except (BaseValidationError, ValueError) as error:
            raise UserError(explain(error, "")) from error

    def changed(self, entry: T, changes: Data) -> T:
        return self.read(type(entry), self.write(entry) | changes)

    def sentence(self, data: Data) -> str:
        return self.tables.sentence(self.read(Effect, data), self.library)

    def _field(self, attribute: "attrs.Attribute[Any]") -> Field:
        field = self._shaped(attribute.name, attribute.type, attribute.metadata.get(REFERS))
        field = attrs.evolve(
            field,
            caption=self.tables.captions.get(field.key, ""),
            one_line=not attribute.metadata.get(SENTENCES),
        )
        if attribute.default is attrs.NOTHING:
            return attrs.evolve(field, required=True)
        default = attribute.default
        return attrs.evolve(
            field, default=default and self._converter.unstructure(default, attribute.type)
        )

    def _shaped(self, key: str, kind: Any, refers: Refers | None) -> Field:
        if isinstance(kind, UnionType):
            first, *others = (each for each in get_args(kind) if each is not NoneType)
            for other in others:
                first |= other
            kind = first
        if get_origin(kind) is tuple:
            return Field(
                key,
                Shape.LIST,
                item=attrs.evolve(self._shaped(key, get_args(kind)[0], refers), required=True),
            )
        if get_origin(kind) is Mapping:
            keys, values = get_args(kind)
            return Field(
                key, Shape.MAPPING, choices=_members(keys), item=self._shaped(key, values, None)
            )
        if kind in _WRITTEN:
            return Field(key, Shape.WRITTEN, hint=_WRITTEN[kind])
        if kind is Effect:
            return Field(key, Shape.EFFECT, kind=Effect)
        if attrs.has(kind):
            return Field(key, Shape.RECORD, parts=self.fields(kind), kind=kind)
        choices = self._choices(key, kind, refers)
        return Field(
            key,
            Shape.FLAG if kind is bool else Shape.TEXT if choices is None else Shape.CHOICE,
            choices=choices or (),
        )

    def _choices(
        self, key: str, kind: type, refers: Refers | None
    ) -> tuple[tuple[str, str], ...] | None:
        vocabulary = self.tables.vocabulary
        if issubclass(kind, Enum):
            return tuple((self.tables.captions.get(each, each), each) for each, _ in _members(kind))
        if key in ("gives", "tags"):
            return tuple((str(word), str(word)) for word in getattr(vocabulary, key))
        if refers is None:
            return None
        files = list(self.library.in_folder(self._folder))
        if refers.tables:
            return tuple(sorted((file.name, file.id) for file in files if isinstance(file, Table)))
        files = [file for file in files if not refers.homes or file.id in refers.homes]
        return tuple(
            (
                _label(entry, file.name if len(files) > 1 else ""),
                entry.id if refers.by_id else entry.ref,
            )
            for file in files
            for entry in file.entries
        )


def _label(entry: Entry, file: str) -> str:
    return f"{entry.name} ({file})" if file else entry.name


def _members(kind: type[Enum]) -> tuple[tuple[str, str], ...]:
    return tuple((member.value, member.value) for member in kind)
