"""A TOML writer for the sections of a campaign, which puts one value on each line.

tomli-w gives every list several lines and every long item a header of its own, which makes a
campaign nearly twice as large and as slow to open.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_quoted = json.JSONEncoder(ensure_ascii=False).encode


def section(path: Sequence[str], data: Mapping[str, Any], sections_for: str = "") -> str:
    """Returns `[path]` and its keys, ending in a blank line.

    Each item of the list under the key `sections_for` gets a section of its own.
    """
    name = ".".join(map(_key, path))
    own_values = {key: value for key, value in data.items() if key != sections_for}
    lines = [f"[{name}]", *_lines(own_values), ""]
    for item in data.get(sections_for, ()):
        lines += [f"[[{name}.{sections_for}]]", *_lines(item), ""]
    return "\n".join(lines) + "\n"


def _lines(data: Mapping[str, Any]) -> Iterator[str]:
    for key, value in data.items():
        if _needs_line_per_item(value):
            yield f"{_key(key)} = ["
            yield from (f"  {_inline(item)}," for item in value)
            yield "]"
        else:
            yield f"{_key(key)} = {_inline(value)}"


def _needs_line_per_item(value: object) -> bool:
    if not isinstance(value, list) or len(value) <= 1:
        return False
    return any(isinstance(item, dict | list) for item in value)


def _inline(value: object) -> str:
    if isinstance(value, str):
        # TOML's escapes are JSON's, except that it also forbids a bare DEL.
        return _quoted(value).replace("\x7f", "\\u007f")
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_inline(item)}" for key, item in value.items())
        return f"{{{pairs}}}"
    raise TypeError(f"TOML has no way to write {value!r}")


def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else _inline(key)
