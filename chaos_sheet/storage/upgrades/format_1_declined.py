"""The upgrade of the keys of rule updates that a GM declined in format 1.

Format 1 stored a hash of the declined row as Python printed it. The row itself is in the GM's
packs and not in the campaign, so such a key is only marked when the file is read. Once the packs
are at hand, the row is printed again from a frozen description of those classes. If the hashes
agree, the key becomes one of today's. If not it stays, as its pack may be missing only for now.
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
    """Returns the key with a mark that `with_declined_recognised` looks for later."""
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
    """Returns today's key for a marked key whose hash matches, or else the key unchanged."""
    ref, mark, digest = key.rpartition(_MARK)
    if not mark:
        return key
    entry = library.find_entry(ref, Entry)
    # None stands for a declined removal, which is recognised whatever the tables have now.
    for declined in (None, entry):
        if format_1_hash(ref, declined) == digest:
            return change_key(subject, ref, declined)
    return key


def format_1_hash(ref: str, entry: Entry | None) -> str:
    """Returns the hash that format 1 stored for this row, or for its absence."""
    game = ref.partition("/")[0]
    class_name = ""
    fields: dict[str, str] = {}
    if entry:
        class_name, fields = _entry_class(game, entry)
    if game == "champions":
        values = [fields.get(key, "None") for key in _HASHED_FOR_CHAMPIONS]
        printed = f"[{', '.join(values)}]"
    elif entry:
        printed = _printed_instance(class_name, fields)
    else:
        printed = "None"
    return hashlib.sha256(printed.encode()).hexdigest()[:8]


@cache
def _classes() -> dict[str, Any]:
    """Returns the description of format 1's classes. Each is a list: its name, then its fields."""
    return read_toml(RESOURCES / "upgrades" / "format-1-classes.toml", max_megabytes=1)


def _entry_class(game: str, entry: Entry) -> tuple[str, dict[str, str]]:
    """Returns the name of its class in format 1, and its printed fields."""
    data = plain_converter(game).unstructure(entry)
    if "roll" in data:
        name = "Row"
        own_fields = ["roll: range"]
    else:
        name, *own_fields = _catalogue_class(entry.home)
    _, *common_fields = _classes()["records"]["Entry"]
    return name, _printed_fields(game, [*common_fields, *own_fields], data)


def _catalogue_class(home: str) -> list[str]:
    """Returns the description of the class that this catalogue's entries had in format 1."""
    catalogues: dict[str, list[str]] = _classes()["catalogues"]
    for pattern, description in catalogues.items():
        if fnmatchcase(home, pattern):
            return description
    return ["Entry"]


def _printed_fields(game: str, fields: list[str], data: dict[str, Any]) -> dict[str, str]:
    """Returns each field's printed value. A field is described as `key: kind = default`."""
    printed = {}
    for field in fields:
        key, _, rest = field.partition(": ")
        kind, _, default = rest.partition(" = ")
        printed[key] = _printed(game, kind, data[key]) if key in data else default
    return printed


def _printed(game: str, kind: str, value: Any) -> str:
    """Returns the `repr` that a value of this kind had in format 1."""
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
        figure_kind = "dice" if kind == "profile" else "plain"
        pairs = (
            f"{_printed(game, 'Stat', stat)}: {_printed(game, figure_kind, figure)}"
            for stat, figure in value.items()
        )
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, dict):
        classes = _classes()["effects"][game] if kind == "effect" else _classes()["records"]
        # An effect that format 1 did not have matches no hash.
        name, *fields = classes.get(value.get("do", kind), [""])
        return _printed_instance(name, _printed_fields(game, fields, value))
    # Any other kind is the name of an enum.
    member = _ODD_MEMBER_NAMES.get(value, value.upper().replace("-", "_"))
    return f"<{kind}.{member}: {str(value)!r}>"


def _printed_instance(name: str, fields: dict[str, str]) -> str:
    arguments = ", ".join(f"{key}={value}" for key, value in fields.items())
    return f"{name}({arguments})"
