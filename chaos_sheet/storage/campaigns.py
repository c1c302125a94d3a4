"""A campaign as one TOML file, with its own copy of every rule that it uses."""

import hashlib
import json
from base64 import b64decode, b64encode
from collections.abc import Mapping
from contextlib import suppress
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Any

import tomli_w
from attrs import frozen
from cattrs import Converter
from cattrs.errors import BaseValidationError

from chaos_sheet.domain.campaign import USUAL_YEAR, Campaign, Record, Subject
from chaos_sheet.domain.game import Game
from chaos_sheet.domain.games import GAMES, game_of
from chaos_sheet.domain.sigil import Portrait
from chaos_sheet.engine.tables import Entry
from chaos_sheet.storage.converter import explain, strict_converter, tag_with
from chaos_sheet.storage.entries import read_entry
from chaos_sheet.storage.files import FileError, check_format, encode, read_toml, write_safely
from chaos_sheet.storage.packs import plain_converter

FORMAT = 1
MAX_MEGABYTES = 200
MAX_OWNERS = 50
_RULES = "rules"
_HOUSE_RULES = "house_rules"
_PORTRAITS = "portraits"
_JPEG = b"\xff\xd8\xff"
_END = "end"
"""An empty last section. TOML cut off at the end of a line is still valid TOML."""


@frozen(kw_only=True)
class _Heading:
    name: str = ""
    sequence: int
    day: int = 1
    year: int = USUAL_YEAR
    packs_off: tuple[str, ...] = ()
    chronicle: tuple[Record, ...] = ()


@frozen
class _Picture:
    jpeg: str


def save_campaign(campaign: Campaign, path: Path) -> None:
    write_safely(path, encode(path, write_campaign(campaign)))


def write_campaign(campaign: Campaign) -> str:
    copies = _Copies()
    converters = {game.id: copies.converter(game) for game in GAMES.values()}
    parts = []
    for subject in campaign.subjects.values():
        game = game_of(subject)
        data = converters[game.id].unstructure(subject)
        del data["id"]
        parts.append(tomli_w.dumps({game.id: {subject.id: data}}))
    parts += [tomli_w.dumps({_RULES: {key: data}}) for key, data in sorted(copies.written.items())]
    parts += [
        tomli_w.dumps({_PORTRAITS: {key: {"jpeg": b64encode(each.jpeg).decode()}}})
        for key, each in sorted(copies.portraits.items())
    ]
    heading = _Heading(
        name=campaign.name,
        sequence=campaign.sequence,
        day=campaign.day,
        year=campaign.year,
        packs_off=campaign.packs_off,
        chronicle=campaign.records,
    )
    top = {"format": FORMAT, **_any_converter().unstructure(heading)}
    if campaign.house_rules:
        top[_HOUSE_RULES] = {
            id: converters[id].unstructure(r) for id, r in campaign.house_rules.items()
        }
    return "\n".join([f"# A Chaos Sheet campaign\n{tomli_w.dumps(top)}", *parts, f"[{_END}]\n"])


def load_campaign(path: Path) -> Campaign:
    data = read_toml(path, MAX_MEGABYTES)
    if "format" not in data:
        raise FileError(path, 'this is not a campaign: "format" is missing.')
    check_format(path, data.pop("format"), FORMAT)
    if data.pop(_END, None) != {}:
        raise FileError(path, f"it is cut short: its last line should be [{_END}].")
    copies = _Copies()
    subjects: dict[str, Subject] = {}
    place = ""
    try:
        for key, entry in _section(data, place := _RULES).items():
            place = f'{_RULES}."{key}"'
            copies.read(key, entry)
        for key, entry in _section(data, place := _PORTRAITS).items():
            place = f"{_PORTRAITS}.{key}"
            copies.portraits[key] = _read_portrait(entry)
        for game in GAMES.values():
            converter = copies.converter(game)
            for id, entry in _section(data, place := game.id).items():
                place = f"{game.id}.{id}"
                if id in subjects:
                    raise ValueError("another game's sheet has the same id")
                subjects[id] = converter.structure({**entry, "id": id}, game.subject)
        house_rules: dict[str, object] = {}
        for id, rules in _section(data, place := _HOUSE_RULES).items():
            place = f"{_HOUSE_RULES}.{id}"
            if id not in GAMES or (kind := GAMES[id].house_rules) is None:
                raise ValueError("no such game has house rules")
            house_rules[id] = plain_converter(id).structure(rules, kind)
        place = ""
        heading = _any_converter().structure(data, _Heading)
        seqs = (*(each.last_seq for each in subjects.values()), *(r.seq for r in heading.chronicle))
        campaign = Campaign(
            name=heading.name,
            sequence=max([heading.sequence, *seqs]),
            day=heading.day,
            year=heading.year,
            subjects=subjects,
            packs_off=heading.packs_off,
            records=heading.chronicle,
            house_rules=house_rules,
        )
    except (BaseValidationError, ValueError) as error:
        raise FileError(path, explain(error, place)) from error
    _check_owners(path, subjects)
    return campaign


def _any_converter() -> Converter:
    """For what belongs to no game."""
    return plain_converter(next(iter(GAMES)))


class _Copies:
    """The rules and portraits in one file. A sheet names each by a hash of what is in it."""

    def __init__(self) -> None:
        self.written: dict[str, dict[str, Any]] = {}
        self.portraits: dict[str, Portrait] = {}
        self._keys: dict[int, str] = {}
        self._entries: dict[str, Entry] = {}

    def converter(self, game: Game) -> Converter:
        converter = strict_converter(game.vocabulary)
        if game.operations:
            operation = reduce(or_, game.operations)
            tag_with(converter, lambda kind: bool(kind == operation), game.operations, "op")
        converter.register_structure_hook_func(_is_entry, self._find)
        converter.register_unstructure_hook_func(_is_entry, self._key)
        converter.register_structure_hook(Portrait, self._find_portrait)
        converter.register_unstructure_hook(Portrait, self._portrait_key)
        return converter

    def read(self, key: str, data: dict[str, Any]) -> None:
        game = GAMES.get(key.partition("/")[0])
        home, _, id = key.rpartition("@")[0].rpartition("/")
        if game is None or not home:
            raise ValueError("expected a key like champions/rewards/frenzy@0123abcd")
        whole = {**data, "home": home, "id": id}
        self._entries[key] = read_entry(plain_converter(game.id), game.vocabulary, whole)

    def _key(self, entry: Entry) -> str:
        if id(entry) not in self._keys:
            data = plain_converter(entry.home.partition("/")[0]).unstructure(entry)
            del data["home"], data["id"]
            digest = hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()
            key = self._keys[id(entry)] = f"{entry.ref}@{digest[:8]}"
            self.written[key] = data
        return self._keys[id(entry)]

    def _find(self, key: object, kind: type[Entry]) -> Entry:
        entry = self._entries.get(key) if isinstance(key, str) else None
        if entry is None:
            raise ValueError(f'the file has no [{_RULES}."{key}"]')
        if not isinstance(entry, kind):
            raise ValueError(f'"{key}" is not a {kind.__name__.lower()}')
        return entry

    def _portrait_key(self, portrait: Portrait) -> str:
        key = hashlib.sha256(portrait.jpeg).hexdigest()[:16]
        self.portraits[key] = portrait
        return key

    def _find_portrait(self, key: object, _kind: type) -> Portrait:
        if not isinstance(key, str) or key not in self.portraits:
            raise ValueError(f"the file has no [{_PORTRAITS}.{key}]")
        return self.portraits[key]


def _read_portrait(entry: dict[str, Any]) -> Portrait:
    with suppress(ValueError):
        jpeg = b64decode(_any_converter().structure(entry, _Picture).jpeg)
        if jpeg.startswith(_JPEG):
            return Portrait(jpeg)
    raise ValueError("jpeg: expected a JPEG picture in base64")


def _is_entry(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Entry)


def _section(data: dict[str, Any], name: str) -> dict[str, dict[str, Any]]:
    section = data.pop(name, {})
    if not (isinstance(section, dict) and all(isinstance(each, dict) for each in section.values())):
        raise ValueError(f"expected sections such as [{name}.some-id]")
    return section


def _check_owners(path: Path, subjects: Mapping[str, Subject]) -> None:
    for subject in subjects.values():
        place, owner = f"{game_of(subject).id}.{subject.id}", subject.owner
        for _ in range(MAX_OWNERS):
            if owner is not None and owner not in subjects:
                raise FileError(path, f'{place}: its leader "{owner}" is not in the file.')
            owner = subjects[owner].owner if owner is not None else None
            if owner is None:
                break
        else:
            raise FileError(path, f"{place}: its leaders follow one another in a circle.")
