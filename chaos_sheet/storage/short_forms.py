"""The short forms of throws and operations, which are most of a campaign file."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import attrs
from cattrs import Converter

from chaos_sheet.engine.procedure import Throw
from chaos_sheet.storage.converter import tag_with

_KEYS = ("dice", "value", "result", "table")
_REQUIRED = 3
_NESTED = frozenset((list, dict))


def register_short_throws(converter: Converter) -> None:
    """A throw is `["D100", 64, "Strength", "champions/rewards"]`.

    One that was picked or set aside has more to say, and is written with its keys.
    """
    read_keys = converter.get_structure_hook(Throw)
    write_keys = converter.get_unstructure_hook(Throw)

    # A campaign has the same few thousand throws many times over.
    @lru_cache(maxsize=None, typed=True)
    def read_short(*values: Any) -> Any:
        return read_keys(dict(zip(_KEYS, values, strict=False)), Throw)

    def read(data: Any, _type: type) -> Any:
        if not isinstance(data, list):
            return read_keys(data, Throw)
        if not (_REQUIRED <= len(data) <= len(_KEYS) and _NESTED.isdisjoint(map(type, data))):
            raise ValueError("expected dice, a value, a result and perhaps a table")
        return read_short(*data)

    def write(throw: Throw) -> Any:
        data = write_keys(throw)
        return data if throw.picked or throw.set_aside else list(data.values())

    converter.register_structure_hook(Throw, read)
    converter.register_unstructure_hook(Throw, write)


def register_short_operations(converter: Converter, classes: Sequence[type[Any]]) -> None:
    """An operation's name stands for its first required key, as in `{lose = 4}`, or else alone.

    One with only optional keys has the long form when it uses any: `{op = "lead", ...}`.
    """
    base = classes[0].__base__

    def is_operation(kind: Any) -> bool:
        return bool(kind is base)

    tag_with(converter, is_operation, classes, "op")
    read_long = converter.get_structure_hook(base)
    fields = {cls.op: attrs.fields(cls) for cls in classes}
    first_keys = {
        name: own[0].name for name, own in fields.items() if own and own[0].default is attrs.NOTHING
    }
    readers = {cls.op: converter.get_structure_hook(cls) for cls in classes}

    @cache
    def read_name(name: str) -> Any:
        return read_long({"op": name}, base)

    def read(data: Any, _type: Any) -> Any:
        if isinstance(data, str):
            return read_name(data)
        if isinstance(data, dict) and "op" not in data:
            for name in data.keys() & first_keys.keys():
                keys = dict(data)
                keys[first_keys[name]] = keys.pop(name)
                return readers[name](keys, None)
            if data:
                raise ValueError(
                    f'"{next(iter(data))}" is no operation. It may be {", ".join(fields)}'
                )
        return read_long(data, base)

    def write(operation: Any) -> Any:
        data = converter.unstructure(operation)
        first_key = first_keys.get(operation.op)
        if first_key in data:
            return {operation.op: data.pop(first_key), **data}
        return {"op": operation.op, **data} if data else operation.op

    converter.register_structure_hook_func(is_operation, read)
    converter.register_unstructure_hook_func(is_operation, write)
