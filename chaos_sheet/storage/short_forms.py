"""The short forms of throws and operations, which are most of a campaign file."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import attrs
from cattrs import Converter

from chaos_sheet.engine.procedure import Throw
from chaos_sheet.storage.converter import tag_with

_THROW_KEYS = ("dice", "value", "result", "table")
_REQUIRED_KEY_COUNT = 3
_CONTAINER_TYPES = frozenset((list, dict))
_BAD_THROW = "expected dice, a value, a result and perhaps a table"


def register_short_throws(converter: Converter) -> None:
    """Registers hooks that store a throw as `["D100", 64, "Strength", "champions/rewards"]`.

    A throw that was picked or set aside has more fields, and keeps the long form, with keys.
    """
    read_long = converter.get_structure_hook(Throw)
    write_long = converter.get_unstructure_hook(Throw)

    # A campaign has the same few thousand throws many times over.
    @lru_cache(maxsize=None, typed=True)
    def read_short(*values: Any) -> Any:
        return read_long(dict(zip(_THROW_KEYS, values, strict=False)), Throw)

    def read(data: Any, _type: type) -> Any:
        # A `StepListReader` may have read it already.
        if type(data) is Throw:
            return data
        if not isinstance(data, list):
            return read_long(data, Throw)
        if not _REQUIRED_KEY_COUNT <= len(data) <= len(_THROW_KEYS):
            raise ValueError(_BAD_THROW)
        if not _CONTAINER_TYPES.isdisjoint(map(type, data)):
            raise ValueError(_BAD_THROW)
        return read_short(*data)

    def write(throw: Throw) -> Any:
        data = write_long(throw)
        return data if throw.picked or throw.set_aside else list(data.values())

    converter.register_structure_hook(Throw, read)
    converter.register_unstructure_hook(Throw, write)


def operation_base(classes: Sequence[type[Any]]) -> type:
    """Returns the class that a game's operations share, by which its steps declare them."""
    return classes[0].__bases__[0]


def register_short_operations(converter: Converter, classes: Sequence[type[Any]]) -> None:
    """Registers hooks that store each operation in the shortest of three forms.

    - `{lose = 4}`: the operation's name takes the place of its first key, if that is required.
    - `"lead"`: the name alone, if there is no key to write.
    - `{op = "lead", ...}`: the long form, if it has only optional keys and uses any.
    """
    base = operation_base(classes)

    def is_operation(kind: Any) -> bool:
        return bool(kind is base)

    tag_with(converter, is_operation, classes, "op")
    read_long = converter.get_structure_hook(base)
    fields_by_name = {cls.op: attrs.fields(cls) for cls in classes}
    first_keys = {}
    for name, fields in fields_by_name.items():
        if fields and fields[0].default is attrs.NOTHING:
            first_keys[name] = fields[0].name
    readers = {cls.op: converter.get_structure_hook(cls) for cls in classes}

    @cache
    def read_name(name: str) -> Any:
        return read_long({"op": name}, base)

    def read(data: Any, _type: Any) -> Any:
        # A `StepListReader` may have read it already.
        if isinstance(data, base):
            return data
        if isinstance(data, str):
            return read_name(data)
        if isinstance(data, dict) and "op" not in data:
            for name in data.keys() & first_keys.keys():
                long_form = dict(data)
                long_form[first_keys[name]] = long_form.pop(name)
                return readers[name](long_form, None)
            if data:
                unknown = next(iter(data))
                choices = ", ".join(fields_by_name)
                raise ValueError(f'"{unknown}" is no operation. It may be {choices}')
        return read_long(data, base)

    def write(operation: Any) -> Any:
        data = converter.unstructure(operation)
        first_key = first_keys.get(operation.op)
        if first_key in data:
            return {operation.op: data.pop(first_key), **data}
        return {"op": operation.op, **data} if data else operation.op

    converter.register_structure_hook_func(is_operation, read)
    converter.register_unstructure_hook_func(is_operation, write)
