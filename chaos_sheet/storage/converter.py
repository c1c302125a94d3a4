"""TOML data to values and back, strictly. Left alone, cattrs reads "false" as True."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import Enum
from fractions import Fraction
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
_LARGEST = 2**63 - 1
_Number = int | Fraction


def strict_converter(vocabulary: Vocabulary) -> Converter:
    converter = Converter(
        forbid_extra_keys=True, omit_if_default=True, unstruct_collection_overrides={tuple: list}
    )
    stock_class = converter.gen_structure_attrs_fromdict
    converter.register_structure_hook_factory(attrs.has, lambda t: _only(dict, stock_class(t)))
    _check_containers(converter)
    converter.register_structure_hook(str, _text)
    converter.register_structure_hook(int, _whole_number)
    converter.register_structure_hook(bool, _true_or_false)
    converter.register_unstructure_hook_func(_is_enum, lambda member: member.value)
    for kind, read, write in (
        (_Number, _number, _write_number),
        (_Number | None, _number, _write_number),
        (_Number | Dice, _number_or_dice, _write_number),
        (Dice, _dice, lambda dice: dice.notation if dice.pools else dice.constant),
        (Span, lambda data: parse_span(_written(data, "a range")), str),
    ):
        converter.register_structure_hook_func(_is(kind), _ignoring_type(read))
        converter.register_unstructure_hook_func(_is(kind), write)
    tag_with(converter, _is(Effect), vocabulary.effects, "do")
    return converter


def tag_with(
    converter: Converter, applies: Callable[[Any], bool], classes: Iterable[type], key: str
) -> None:
    """Tell these classes apart by a key, whose value is their attribute of that name."""
    by_tag = {getattr(each, key): each for each in classes}

    def structure(data: dict[str, Any], _type: Any) -> Any:
        tag = data[key]
        if not isinstance(tag, str) or tag not in by_tag:
            raise ValueError(f'{key} = "{tag}" is unknown. It may be {", ".join(by_tag)}.')
        return converter.structure({k: v for k, v in data.items() if k != key}, by_tag[tag])

    converter.register_structure_hook_func(applies, _only(dict, structure))
    converter.register_unstructure_hook_func(
        applies, lambda value: {key: getattr(value, key), **converter.unstructure(value)}
    )


def explain(error: BaseException, place: str) -> str:
    """The first thing wrong, and where."""
    where, cause = next(_causes(error, place))
    if isinstance(cause, ForbiddenExtraKeysError):
        problem = f'unknown key "{min(cause.extra_fields)}"'
    elif isinstance(cause, KeyError):
        where = where.removesuffix(f".{cause.args[0]}")
        problem = f'"{cause.args[0]}" is missing'
    else:
        problem = str(cause.args[0])
    return f"{where.lstrip('.')}: {problem.removesuffix('.')}.".removeprefix(": ")


def _causes(error: BaseException, place: str) -> Iterator[tuple[str, BaseException]]:
    for note in getattr(error, "__notes__", ()):
        if isinstance(note, AttributeValidationNote):
            place += f".{note.name}"
        elif isinstance(note, IterableValidationNote):
            place += f"[{note.index + 1}]" if isinstance(note.index, int) else f".{note.index}"
    if not isinstance(error, BaseValidationError):
        yield place, error
        return
    # A misspelt key is also a missing one, and the misspelling is the more useful to hear of.
    for cause in sorted(error.exceptions, key=lambda e: not isinstance(e, ForbiddenExtraKeysError)):
        yield from _causes(cause, place)


def _check_containers(converter: Converter) -> None:
    converter.register_structure_hook_factory(
        lambda t: _is(tuple)(get_origin(t)) and get_args(t)[-1] is ...,
        lambda t: _only(list, homogenous_tuple_structure_factory(t, converter)),
    )
    converter.register_structure_hook_factory(
        lambda t: _is(Mapping)(get_origin(t)),
        lambda t: _only(dict, mapping_structure_factory(t, converter)),
    )


def _only(shape: type, hook: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def checked(data: Any, kind: Any) -> Any:
        if not isinstance(data, shape):
            raise ValueError("expected a list in [ ]" if shape is list else "expected keys in { }")
        return hook(data, kind)

    return checked


def _is(kind: Any) -> Callable[[Any], bool]:
    return lambda candidate: bool(candidate == kind)


def _is_enum(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Enum)


def _ignoring_type(read: Callable[[Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda data, _type: read(data)


def _text(data: Any, kind: type) -> str | Enum:
    # cattrs hands a StrEnum to the hook for str.
    if kind is not str and issubclass(kind, Enum):
        return _member(data, kind)
    if type(data) is not str:
        raise ValueError(f"expected text in quotes, not {_brief(data)}")
    # The same few words fill a campaign.
    return intern(data)


def _whole_number(data: Any, _kind: type = int) -> int:
    if type(data) is not int:
        raise ValueError(f"expected a whole number, not {_brief(data)}")
    if not -_LARGEST <= data <= _LARGEST:
        raise ValueError("the number is too large")
    return data


def _true_or_false(data: Any, _kind: type) -> bool:
    if type(data) is not bool:
        raise ValueError(f"expected true or false, not {_brief(data)}")
    return data


def _member(data: Any, kind: type[Enum]) -> Enum:
    try:
        return kind(data)
    except ValueError:
        known = ", ".join(member.value for member in kind)
        raise ValueError(f"{_brief(data)} is unknown. It may be {known}") from None


def _number(data: Any) -> _Number:
    if type(data) is int:
        return _whole_number(data)
    if not (type(data) in (str, float) and _FRACTION.fullmatch(str(data))):
        raise ValueError(f'expected a number such as 3 or "1/2", not {_brief(data)}')
    number = Fraction(str(data))
    return number.numerator if number.denominator == 1 else number


def _number_or_dice(data: Any) -> _Number | Dice:
    return _dice(data) if isinstance(data, str) and "D" in data.upper() else _number(data)


def _write_number(number: _Number | Dice) -> int | str:
    return int(number) if isinstance(number, _Number) and number % 1 == 0 else str(number)


def _dice(data: Any) -> Dice:
    return parse_dice(_written(data, "dice"))


def _written(data: Any, what: str) -> str:
    if type(data) not in (str, int):
        raise ValueError(f"expected {what}, not {_brief(data)}")
    return str(data)


def _brief(data: Any) -> str:
    if isinstance(data, list | dict):
        return "a list" if isinstance(data, list) else "a set of keys"
    text = str(data).lower() if isinstance(data, bool) else str(data)[:40]
    return f'"{text}"' if isinstance(data, str) else text
