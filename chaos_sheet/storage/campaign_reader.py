"""Reading a campaign: one TOML file, with its own copy of every rule that it uses."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any

from attrs import frozen
from cattrs.errors import BaseValidationError

from chaos_sheet.domain.campaign import Campaign, CampaignPacks, Subject
from chaos_sheet.domain.game import Game
from chaos_sheet.domain.games.registry import GAMES
from chaos_sheet.storage.campaign_writer import (
    END,
    HOUSE_RULES,
    CampaignHeader,
    CampaignWriter,
    SubjectText,
)
from chaos_sheet.storage.converter import explain
from chaos_sheet.storage.embedded_rules import PORTRAITS, RULES, any_converter
from chaos_sheet.storage.files import FileError, check_format, parse_toml
from chaos_sheet.storage.packs import plain_converter
from chaos_sheet.storage.references import check_references
from chaos_sheet.storage.upgrades import FORMAT, Upgrade, upgrades_from

MAX_MEGABYTES = 500
Progress = Callable[[float], object]
"""Told the share that is done."""
_HEADER = re.compile(rb"\n\n(?=\[(?:(\w+)\.[^.\]\n]+|end)\]\n)")


class _Rearranged(Exception):
    """The file's sheets cannot be read one at a time."""


@frozen
class Loaded:
    campaign: Campaign
    campaign_writer: CampaignWriter
    format: int
    """The one that the file is in. The campaign has been upgraded from it."""


def read_campaign(
    path: Path, raw: bytes, told: Progress = float, format_1_packs: Sequence[str] = ()
) -> Loaded:
    """Reads a campaign, a sheet at a time if the file is laid out as the app writes it.

    That takes a third of the memory of one `tomli.loads`, can show progress, and keeps each
    sheet's text, so that the first save is ten times as fast.

    `format_1_packs` names the GM's packs that a file in format 1 uses unless it says otherwise.
    """
    with suppress(_Rearranged):
        return _Reading(path, told, format_1_packs).campaign(*_apart(raw))
    return _Reading(path, told, format_1_packs).campaign(raw, ())


def read_packs_used(path: Path, format_1_packs: Sequence[str]) -> tuple[str, ...]:
    """Returns the names of the packs that a campaign uses, reading only the top of its file."""
    try:
        with path.open("rb") as file:
            lines = list(takewhile(lambda line: not line.lstrip().startswith(b"["), file))
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}.") from error
    data = parse_toml(path, b"".join(lines))
    try:
        for upgrade in upgrades_from(_format_of(path, data)):
            upgrade.heading(data, format_1_packs)
        return any_converter().structure(data.get("packs", []), tuple[str, ...])
    except (BaseValidationError, ValueError) as error:
        raise FileError(path, explain(error, "")) from error


def _format_of(path: Path, data: dict[str, Any]) -> int:
    if "format" not in data:
        raise FileError(path, 'this is not a campaign: "format" is missing.')
    format: int = data.pop("format")
    check_format(path, format, FORMAT)
    return format


def _apart(raw: bytes) -> tuple[bytes, list[bytes]]:
    """All that is no sheet, and each sheet."""
    # Within one of these, a line could look like a header without being one.
    if b'"""' in raw or b"'''" in raw:
        raise _Rearranged
    starts = [(0, b""), *((m.end(), m[1] or b"") for m in _HEADER.finditer(raw)), (len(raw), b"")]
    rest = list[bytes]()
    sheets = list[bytes]()
    for (start, section), (stop, _) in pairwise(starts):
        (sheets if section.decode() in GAMES else rest).append(raw[start:stop])
    return b"".join(rest), sheets


class _Reading:
    def __init__(self, path: Path, told: Progress, format_1_packs: Sequence[str]) -> None:
        self._format_1_packs = format_1_packs
        self._upgrades: list[Upgrade] = []
        self._path = path
        self._told = told
        self._campaign_writer = CampaignWriter()
        self._subjects: dict[str, Subject] = {}
        self._deleted: tuple[str, ...] = ()
        self._place = ""

    def campaign(self, rest: bytes, sheets: Sequence[bytes]) -> Loaded:
        data = self._parse(rest, is_part=bool(sheets))
        if sheets and (data.keys() & GAMES.keys() or END not in data):
            raise _Rearranged
        format = _format_of(self._path, data)
        self._upgrades = upgrades_from(format)
        if data.pop(END, None) != {}:
            raise FileError(self._path, f"it is cut short: its last line should be [{END}].")
        try:
            for upgrade in self._upgrades:
                upgrade.heading(data, self._format_1_packs)
            for key, rule in self._each(data, RULES, '"'):
                self._campaign_writer.copies.read_rule(key, rule)
            for key, picture in self._each(data, PORTRAITS):
                self._campaign_writer.copies.read_portrait(key, picture)
            for done, text in enumerate(sheets):
                self._read_sheet(text)
                self._told(done / len(sheets))
            for game in GAMES:
                for id, sheet in self._each(data, game):
                    self._add(GAMES[game], id, sheet)
            campaign = self._whole(data)
        except (BaseValidationError, ValueError) as error:
            raise FileError(self._path, explain(error, self._place)) from error
        check_references(self._path, campaign, self._deleted)
        return Loaded(campaign, self._campaign_writer, format)

    def _parse(self, text: bytes, is_part: bool) -> dict[str, Any]:
        try:
            return parse_toml(self._path, text)
        except FileError:
            if is_part:
                # The whole file's own error has the right line.
                raise _Rearranged from None
            raise

    def _each(self, data: dict[str, Any], name: str, quote: str = "") -> Iterator[tuple[str, Any]]:
        self._place = name
        section = data.pop(name, {})
        if not (isinstance(section, dict) and all(isinstance(e, dict) for e in section.values())):
            raise ValueError(f"expected sections such as [{name}.some-id]")
        for key, each in section.items():
            self._place = f"{name}.{quote}{key}{quote}"
            yield key, each

    def _read_sheet(self, text: bytes) -> None:
        (game, sheets), *others = self._parse(text, is_part=True).items()
        (id, sheet), *more = sheets.items()
        if others or more or id in self._subjects:
            raise _Rearranged
        self._place = f"{game}.{id}"
        copies = self._campaign_writer.copies
        copies.used = {}
        try:
            subject = self._add(GAMES[game], id, sheet)
        except BaseValidationError:
            # The rest of it may lie elsewhere.
            raise _Rearranged from None
        if not self._upgrades:
            self._campaign_writer.items[id] = SubjectText(subject, text, copies.used)
        copies.used = {}

    def _add(self, game: Game, id: str, sheet: dict[str, Any]) -> Subject:
        if id in self._subjects:
            raise ValueError("another game's sheet has the same id")
        for upgrade in self._upgrades:
            upgrade.sheet(game.id, sheet)
        converter = self._campaign_writer.copies.converter(game)
        subject = self._subjects[id] = converter.structure({**sheet, "id": id}, game.subject)
        if not subject.last_seq:
            raise ValueError('it has no "steps"')
        return subject

    def _whole(self, data: dict[str, Any]) -> Campaign:
        house_rules: dict[str, object] = {}
        for id, rules in self._each(data, HOUSE_RULES):
            if id not in GAMES or (kind := GAMES[id].house_rules) is None:
                raise ValueError("no such game has house rules")
            house_rules[id] = plain_converter(id).structure(rules, kind)
        self._place = ""
        heading = any_converter().structure(data, CampaignHeader)
        self._deleted = heading.deleted
        last = (each.last_seq for each in self._subjects.values())
        return Campaign(
            name=heading.name,
            sequence=max([heading.sequence, *last, *(each.seq for each in heading.chronicle)]),
            day=heading.day,
            year=heading.year,
            subjects=self._subjects,
            packs=CampaignPacks(tuple(dict.fromkeys(heading.packs)), heading.edits_go_to),
            records=heading.chronicle,
            house_rules=house_rules,
        )
