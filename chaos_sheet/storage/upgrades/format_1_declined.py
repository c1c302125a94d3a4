"""Recognising the updates that a GM declined in format 1.

Format 1 stored a hash of the declined row as Python printed it. The row itself is in the GM's
packs and not in the campaign, so such a key is only marked when the file is read. Once the packs
are at hand, the row is printed again from a frozen description of those classes. If the hashes
agree, the key becomes one of today's. If not it stays, as its pack may only be away.
"""

import hashlib
from fnmatch import fnmatchcase
from fractions import Fraction
from functools import cache
from typing import Any

from attrs import evolve

from chaos_sheet.bundled import RESOURCES
from chaos_sheet.domain.campaign import Campaign, Subject
from chaos_sheet.domain.history.rule_updates import change_key
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.span import parse_span
from chaos_sheet.engine.tables import Entry
from chaos_sheet.storage.files import read_toml
from chaos_sheet.storage.packs import plain_converter

_MARK = "@format-1-"
_HASHED_FOR_CHAMPIONS = ("name", "text", "tags", "gives", "effects", "deeds", "colour")
_ODD_MEMBER_NAMES = {"re-roll": "REROLL"}


def mark_as_format_1(key: str) -> str:
    ref, _, digest = key.rpartition("@")
    return f"{ref}{_MARK}{digest}"


def with_declined_recognised(campaign: Campaign, library: Library) -> Campaign:
    """Returns the campaign with each marked key that fits these tables turned into today's."""
    revised = []
    for subject in campaign.subjects.values():
        keys = tuple(_recognised(subject, key, library) for key in subject.declined)
        if keys != subject.declined:
            revised.append(evolve(subject, declined=keys))
    return campaign.with_subjects(*revised) if revised else campaign


def _recognised(subject: Subject, key: str, library: Library) -> str:
    ref, mark, digest = key.rpartition(_MARK)
    if not mark:
        return key
    entry = library.find_entry(ref, Entry)
    # That it was missing holds whatever the tables have now.
    for declined in (None, entry):
        if format_1_hash(ref, declined) == digest:
            return change_key(subject, ref, declined)
    return key


def format_1_hash(ref: str, entry: Entry | None) -> str:
    """Returns the hash that format 1 stored for this row, or for its absence."""
    game = ref.partition("/")[0]
    name, fields = _entry_class(game, entry) if entry else ("", {})
    if game == "champions":
        printed = f"[{', '.join(fields.get(key, 'None') for key in _HASHED_FOR_CHAMPIONS)}]"
    else:
        printed = _instance(name, fields) if entry else "None"
    return hashlib.sha256(printed.encode()).hexdigest()[:8]


@cache
def _classes() -> dict[str, Any]:
    return read_toml(RESOURCES / "upgrades" / "format-1-classes.toml", most_megabytes=1)


def _entry_class(game: str, entry: Entry) -> tuple[str, dict[str, str]]:
    """Returns the name of its class in format 1, and its printed fields."""
    data = plain_converter(game).unstructure(entry)
    catalogues = _classes()["catalogues"]
    matching = (catalogues[homes] for homes in catalogues if fnmatchcase(entry.home, homes))
    name, *own = ["Row", "roll: range"] if "roll" in data else next(matching, ["Entry"])
    _, *common = _classes()["records"]["Entry"]
    return name, _printed_fields(game, [*common, *own], data)


def _printed_fields(game: str, fields: list[str], data: dict[str, Any]) -> dict[str, str]:
    printed = {}
    for field in fields:
        key, _, rest = field.partition(": ")
        kind, _, default = rest.partition(" = ")
        printed[key] = _printed(game, kind, data[key]) if key in data else default
    return printed


def _printed(game: str, kind: str, value: Any) -> str:
    if isinstance(value, list):
        items = [_printed(game, kind, item) for item in value]
        return f"({items[0]},)" if len(items) == 1 else f"({', '.join(items)})"
    if kind == "plain":
        return repr(str(value) if isinstance(value, str) else value)
    if kind == "dice" or (kind == "number" and "D" in str(value)):
        return f"Dice(notation={str(value)!r})"
    if kind == "number":
        return str(value) if isinstance(value, int) else repr(Fraction(value))
    if kind == "range":
        span = parse_span(value)
        return f"Span(low={span.low}, high={span.high})"
    if kind in ("profile", "advances"):
        values = "dice" if kind == "profile" else "plain"
        pairs = (
            f"{_printed(game, 'Stat', stat)}: {_printed(game, values, figure)}"
            for stat, figure in value.items()
        )
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, dict):
        classes = _classes()["effects"][game] if kind == "effect" else _classes()["records"]
        # An effect that format 1 did not have matches no hash.
        name, *fields = classes.get(value.get("do", kind), [""])
        return _instance(name, _printed_fields(game, fields, value))
    member = _ODD_MEMBER_NAMES.get(value, value.upper().replace("-", "_"))
    return f"<{kind}.{member}: {str(value)!r}>"


def _instance(name: str, fields: dict[str, str]) -> str:
    return f"{name}({', '.join(f'{key}={value}' for key, value in fields.items())})"
