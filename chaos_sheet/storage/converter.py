"""A strict converter between TOML data and values. By default, cattrs reads "false" as True."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import Enum, StrEnum
from fractions import Fraction
from functools import cache
from sys import intern
from typing import Any, get_args, get_origin

import attrs
from cattrs import Converter
from cattrs.cols import homogenous_tuple_structure_factory, mapping_structure_factory
from cattrs.errors import (
    AttributeValidationNote,
    BaseValidationError,
    ForbiddenExtraKeysError,
    IterableValidationNote,
)

from chaos_sheet.engine.dice import Dice, parse_dice
from chaos_sheet.engine.library import Vocabulary
from chaos_sheet.engine.span import Span, parse_span
from chaos_sheet.engine.tables import Effect

_FRACTION = re.compile(r"[+-]?\d{1,18}(/[1-9]\d{0,17}|\.\d{1,6})?")
_LARGEST_INT = 2**63 - 1
_Number = int | Fraction


def strict_converter(vocabulary: Vocabulary) -> Converter:
    """Returns a converter that rejects unknown keys and wrong types, and omits defaults."""
    converter = Converter(
        forbid_extra_keys=True, omit_if_default=True, unstruct_collection_overrides={tuple: list}
    )
    default_hook_for = converter.gen_structure_attrs_fromdict
    converter.register_structure_hook_factory(
        attrs.has, lambda cls: _requiring(dict, default_hook_for(cls))
    )
    _check_containers(converter)
    converter.register_structure_hook(str, _text)
    converter.register_structure_hook(StrEnum, _member)
    converter.register_structure_hook(int, _whole_number)
    converter.register_structure_hook(bool, _true_or_false)
    converter.register_unstructure_hook_func(_is_enum, lambda member: member.value)
    for kind, read, write in (
        (_Number, _number, _write_number),
        (_Number | None, _number, _write_number),
        (_Number | Dice, _number_or_dice, _write_number),
        (Dice, _dice, lambda dice: dice.notation if dice.pools else dice.constant),
        (Span, lambda data: parse_span(_as_text(data, "a range")), str),
    ):
        converter.register_structure_hook_func(_is_type(kind), _ignoring_type(read))
        converter.register_unstructure_hook_func(_is_type(kind), write)
    tag_with(converter, _is_type(Effect), vocabulary.effects, "do")
    return converter


def tag_with(
    converter: Converter, applies: Callable[[Any], bool], classes: Iterable[type], key: str
) -> None:
    """Registers hooks that tell `classes` apart by a tag, for the types that `applies` accepts.

    The tag is saved under `key`, and its value is the class attribute of the same name.
    """
    by_tag = {getattr(cls, key): cls for cls in classes}

    def structure(data: dict[str, Any], _type: Any) -> Any:
        tag = data[key]
        if not isinstance(tag, str) or tag not in by_tag:
            raise ValueError(f'{key} = "{tag}" is unknown. It may be {", ".join(by_tag)}.')
        fields = {name: value for name, value in data.items() if name != key}
        return converter.structure(fields, by_tag[tag])

    def unstructure(value: Any) -> dict[str, Any]:
        return {key: getattr(value, key), **converter.unstructure(value)}

    converter.register_structure_hook_func(applies, _requiring(dict, structure))
    converter.register_unstructure_hook_func(applies, unstructure)


def explain(error: BaseException, place: str) -> str:
    """Returns a message for the first problem in `error`, with its key path below `place`."""
    where, cause = next(_causes(error, place))
    if isinstance(cause, ForbiddenExtraKeysError):
        problem = f'unknown key "{min(cause.extra_fields)}"'
    elif isinstance(cause, KeyError):
        where = where.removesuffix(f".{cause.args[0]}")
        problem = f'"{cause.args[0]}" is missing'
    else:
        problem = str(cause.args[0])
    where = where.lstrip(".")
    sentence = problem.removesuffix(".") + "."
    # With no place to name, the message begins with the problem.
    return f"{where}: {sentence}".removeprefix(": ")


def _causes(error: BaseException, place: str) -> Iterator[tuple[str, BaseException]]:
    """Yields the key path and the exception of each problem in a tree of cattrs errors."""
    for note in getattr(error, "__notes__", ()):
        if isinstance(note, AttributeValidationNote):
            place += f".{note.name}"
        elif isinstance(note, IterableValidationNote):
            place += f"[{note.index + 1}]" if isinstance(note.index, int) else f".{note.index}"
    if not isinstance(error, BaseValidationError):
        yield place, error
        return
    # A misspelt key is also a missing one, and the misspelling is the more useful to hear of.
    unknown_keys_first = sorted(
        error.exceptions, key=lambda cause: not isinstance(cause, ForbiddenExtraKeysError)
    )
    for cause in unknown_keys_first:
        yield from _causes(cause, place)


def _check_containers(converter: Converter) -> None:
    """Makes the converter accept only a list for a tuple, and only a dict for a mapping."""
    converter.register_structure_hook_factory(
        _is_variable_length_tuple,
        lambda kind: _requiring(list, homogenous_tuple_structure_factory(kind, converter)),
    )
    converter.register_structure_hook_factory(
        _is_mapping,
        lambda kind: _requiring(dict, mapping_structure_factory(kind, converter)),
    )


def _is_variable_length_tuple(kind: Any) -> bool:
    return get_origin(kind) is tuple and get_args(kind)[-1] is ...


def _is_mapping(kind: Any) -> bool:
    return get_origin(kind) is Mapping


def _requiring(shape: type, hook: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """Returns `hook`, preceded by a check that the data is a `shape`: a list or a dict."""

    def checked(data: Any, kind: Any) -> Any:
        if not isinstance(data, shape):
            raise ValueError("expected a list in [ ]" if shape is list else "expected keys in { }")
        return hook(data, kind)

    return checked


def _is_type(kind: Any) -> Callable[[Any], bool]:
    """Returns a predicate that accepts only this type."""
    return lambda candidate: bool(candidate == kind)


def _is_enum(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Enum)


def _ignoring_type(read: Callable[[Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda data, _type: read(data)


def _text(data: Any, _kind: type) -> str:
    if type(data) is not str:
        raise ValueError(f"expected text in quotes, not {_describe(data)}")
    # Interned to save memory: a campaign repeats the same few words many times.
    return intern(data)


def _whole_number(data: Any, _kind: type = int) -> int:
    if type(data) is not int:
        raise ValueError(f"expected a whole number, not {_describe(data)}")
    if not -_LARGEST_INT <= data <= _LARGEST_INT:
        raise ValueError("the number is too large")
    return data


def _true_or_false(data: Any, _kind: type) -> bool:
    if type(data) is not bool:
        raise ValueError(f"expected true or false, not {_describe(data)}")
    return data


def _member(data: Any, kind: type[StrEnum]) -> StrEnum:
    members = _members_by_value(kind)
    if not isinstance(data, str) or data not in members:
        raise ValueError(f"{_describe(data)} is unknown. It may be {', '.join(members)}")
    return members[data]


@cache
def _members_by_value(kind: type[StrEnum]) -> dict[str, StrEnum]:
    return {member.value: member for member in kind}


def _number(data: Any) -> _Number:
    if type(data) is int:
        return _whole_number(data)
    if not (type(data) in (str, float) and _FRACTION.fullmatch(str(data))):
        raise ValueError(f'expected a number such as 3 or "1/2", not {_describe(data)}')
    number = Fraction(str(data))
    return number.numerator if number.denominator == 1 else number


def _number_or_dice(data: Any) -> _Number | Dice:
    if isinstance(data, str) and "D" in data.upper():
        return _dice(data)
    return _number(data)


def _write_number(number: _Number | Dice) -> int | str:
    if isinstance(number, _Number) and number % 1 == 0:
        return int(number)
    return str(number)


def _dice(data: Any) -> Dice:
    return parse_dice(_as_text(data, "dice"))


def _as_text(data: Any, what: str) -> str:
    if type(data) not in (str, int):
        raise ValueError(f"expected {what}, not {_describe(data)}")
    return str(data)


def _describe(data: Any) -> str:
    """Returns a short description of a wrong value, for an error message."""
    if isinstance(data, list):
        return "a list"
    if isinstance(data, dict):
        return "a set of keys"
    if isinstance(data, bool):
        return str(data).lower()
    text = str(data)[:40]
    return f'"{text}"' if isinstance(data, str) else text
