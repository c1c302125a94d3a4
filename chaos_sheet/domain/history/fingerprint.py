"""A short hash of what a row says and does, for telling one version of it from another."""

import hashlib
import json
from collections.abc import Mapping
from enum import Enum
from fractions import Fraction
from typing import Any

import attrs

from chaos_sheet.engine.dice import Dice
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import ONLY_WHEN_GAINED, Effect, Entry, Row


def fingerprint(entry: Entry, with_range: bool = False) -> str:
    """Returns a hash of all in the entry that matters to a sheet that holds it.

    Campaigns store these. They are made from the keys and values of a table file, leaving out
    defaults, so that renaming a class or adding an optional key changes none of them.
    """
    content = _fields_as_data(entry)
    if with_range and isinstance(entry, Row):
        content["roll"] = str(entry.roll)
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:8]


def _fields_as_data(record: Any) -> dict[str, object]:
    content: dict[str, object] = {}
    if isinstance(record, Effect):
        content["do"] = record.do
    for field in attrs.fields(type(record)):
        value = getattr(record, field.name)
        if value != field.default and ONLY_WHEN_GAINED not in field.metadata:
            content[field.name] = _as_data(value)
    return content


def _as_data(value: object) -> object:
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, Dice):
        return value.notation if value.pools else value.constant
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else str(value)
    if isinstance(value, Span):
        return str(value)
    if isinstance(value, tuple):
        return [_as_data(item) for item in value]
    if isinstance(value, Mapping):
        return {_as_data(key): _as_data(item) for key, item in value.items()}
    if attrs.has(type(value)):
        return _fields_as_data(value)
    return value
