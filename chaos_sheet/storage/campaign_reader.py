"""The reader of campaign files. Each is TOML, with its own copy of every rule that it uses."""

import gzip
import re
import zlib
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
    IN_PLAY,
    CampaignHeader,
    CampaignWriter,
    SubjectText,
)
from chaos_sheet.storage.converter import explain
from chaos_sheet.storage.embedded_rules import PORTRAITS, RULES, general_converter
from chaos_sheet.storage.files import FileError, check_format, parse_toml
from chaos_sheet.storage.packs import plain_converter
from chaos_sheet.storage.references import check_references
from chaos_sheet.storage.step_lists import StepListReader, cut_out_lists
from chaos_sheet.storage.upgrades import FORMAT, Upgrade, upgrades_from

MAX_MEGABYTES = 500
Progress = Callable[[float], object]
"""Called with the fraction read so far, from 0 to 1."""
_SECTION_START = re.compile(rb"\n\n(?=\[(?:(\w+)\.[^.\]\n]+|end)\]\n)")
"""Matches the blank line before `[group.id]` or `[end]`, and captures the group."""


class _CannotSplit(Exception):
    """A signal that the sheets cannot be read one at a time, so the file must be parsed whole."""


@frozen
class Loaded:
    """A campaign just read, and a writer that has cached the text of its sheets."""

    campaign: Campaign
    campaign_writer: CampaignWriter
    format: int
    """The format that the file is in. The campaign has been upgraded from it."""


def read_campaign(
    path: Path, raw: bytes, on_progress: Progress | None = None, format_1_packs: Sequence[str] = ()
) -> Loaded:
    """Reads a campaign, a sheet at a time if the file is laid out as the app writes it.

    That takes a third of the memory of one `tomli.loads`, can show progress, and keeps each
    sheet's text, so that the first save is ten times as fast.

    `format_1_packs` names the GM's packs that a file in format 1 uses unless it says otherwise.
    """
    with suppress(_CannotSplit):
        rest, sheets = _split_sheets(raw)
        return _CampaignReader(path, on_progress, format_1_packs).read(rest, sheets)
    return _CampaignReader(path, on_progress, format_1_packs).read(raw, sheets=())


def read_packs_used(
    path: Path, format_1_packs: Sequence[str], is_backup: bool = False
) -> tuple[str, ...]:
    """Returns the names of the packs that a campaign uses, reading only the top of its file."""
    try:
        with gzip.open(path) if is_backup else path.open("rb") as file:
            lines = list(takewhile(lambda line: not line.lstrip().startswith(b"["), file))
    except (OSError, EOFError, zlib.error) as error:
        raise FileError(path, f"cannot be read: {error}.") from error
    data = parse_toml(path, b"".join(lines))
    try:
        for upgrade in upgrades_from(_pop_format(path, data)):
            upgrade.change_header(data, format_1_packs)
        return general_converter().structure(data.get("packs", []), tuple[str, ...])
    except (BaseValidationError, ValueError) as error:
        raise FileError(path, explain(error, "")) from error


def _pop_format(path: Path, data: dict[str, Any]) -> int:
    """Removes the format number from `data`, checks it and returns it."""
    if "format" not in data:
        raise FileError(path, 'this is not a campaign: "format" is missing.')
    format: int = data.pop("format")
    check_format(path, format, FORMAT)
    return format


def _split_sheets(raw: bytes) -> tuple[bytes, list[bytes]]:
    """Returns the file's text without its sheets, and the text of each sheet."""
    # Within a multi-line string, a line could look like a header without being one.
    if b'"""' in raw or b"'''" in raw:
        raise _CannotSplit
    boundaries = [(0, b"")]
    for match in _SECTION_START.finditer(raw):
        group = match[1] or b""
        boundaries.append((match.end(), group))
    boundaries.append((len(raw), b""))
    rest = []
    sheets = []
    for (start, group), (stop, _) in pairwise(boundaries):
        if group.decode() in GAMES:
            sheets.append(raw[start:stop])
        else:
            rest.append(raw[start:stop])
    return b"".join(rest), sheets


class _CampaignReader:
    """The state of one attempt to read a campaign file."""

    def __init__(
        self, path: Path, on_progress: Progress | None, format_1_packs: Sequence[str]
    ) -> None:
        self._format_1_packs = format_1_packs
        self._upgrades: list[Upgrade] = []
        self._data: dict[str, Any] = {}
        """The parts of the file that are not yet read, for the upgrades."""
        self._path = path
        self._on_progress = on_progress
        self._campaign_writer = CampaignWriter()
        self._list_readers: dict[str, StepListReader] = {}
        self._subjects: dict[str, Subject] = {}
        self._deleted: tuple[str, ...] = ()
        self._place = ""
        """The section being read, for error messages."""

    def read(self, rest: bytes, sheets: Sequence[bytes]) -> Loaded:
        """Reads the parts from `_split_sheets`, or the whole file as `rest` with no `sheets`."""
        data = self._parse(rest, is_part=bool(sheets))
        rest_has_sheets = any(game_id in data for game_id in GAMES)
        if sheets and (rest_has_sheets or END not in data):
            raise _CannotSplit
        format = _pop_format(self._path, data)
        self._upgrades = upgrades_from(format)
        self._data = data
        if data.pop(END, None) != {}:
            raise FileError(self._path, f"it is cut short: its last line should be [{END}].")
        try:
            for upgrade in self._upgrades:
                upgrade.change_header(data, self._format_1_packs)
            for key, rule in self._pop_sections(data, RULES, quote='"'):
                self._campaign_writer.embedded.read_rule(key, rule)
            for key, picture in self._pop_sections(data, PORTRAITS):
                self._campaign_writer.embedded.read_portrait(key, picture)
            for done, text in enumerate(sheets):
                self._read_sheet(text)
                if self._on_progress:
                    self._on_progress(done / len(sheets))
            for game_id in GAMES:
                for id, sheet in self._pop_sections(data, game_id):
                    self._add_subject(GAMES[game_id], id, sheet)
            campaign = self._build_campaign(data)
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
                raise _CannotSplit from None
            raise

    def _pop_sections(
        self, data: dict[str, Any], name: str, quote: str = ""
    ) -> Iterator[tuple[str, Any]]:
        """Removes the sections `[name.key]` from `data`, and yields the key and data of each.

        Keeps `_place` at the current section, with its key between `quote`s.
        """
        self._place = name
        sections = data.pop(name, {})
        is_well_formed = isinstance(sections, dict) and all(
            isinstance(section, dict) for section in sections.values()
        )
        if not is_well_formed:
            raise ValueError(f"expected sections such as [{name}.some-id]")
        for key, section in sections.items():
            self._place = f"{name}.{quote}{key}{quote}"
            yield key, section

    def _read_sheet(self, text: bytes) -> None:
        """Reads the text of exactly one sheet, and caches it for the next save."""
        # An upgrade must be given the lists as they are written.
        remainder, lists = (text, {}) if self._upgrades else cut_out_lists(text)
        (game_id, sheets), *other_groups = self._parse(remainder, is_part=True).items()
        (id, sheet), *other_sheets = sheets.items()
        if other_groups or other_sheets or id in self._subjects:
            raise _CannotSplit
        self._place = f"{game_id}.{id}"
        embedded = self._campaign_writer.embedded
        embedded.used = {}
        if lists:
            self._put_back_lists(GAMES[game_id], sheet, lists)
        try:
            subject = self._add_subject(GAMES[game_id], id, sheet)
        except BaseValidationError:
            # The rest of this sheet may be elsewhere in the file.
            raise _CannotSplit from None
        if not self._upgrades:
            self._campaign_writer.subject_texts[id] = SubjectText(subject, text, embedded.used)
        embedded.used = {}

    def _put_back_lists(self, game: Game, sheet: dict[str, Any], lists: dict[int, bytes]) -> None:
        if game.id not in self._list_readers:
            self._list_readers[game.id] = StepListReader(game, self._campaign_writer.embedded)
        try:
            self._list_readers[game.id].put_back(sheet, lists)
        except (BaseValidationError, RecursionError, ValueError):
            # Reading the file whole will name the place, if there is a mistake.
            raise _CannotSplit from None

    def _add_subject(self, game: Game, id: str, sheet: dict[str, Any]) -> Subject:
        if id in self._subjects:
            raise ValueError("another game's sheet has the same id")
        sheet = {**sheet, "id": id}
        for upgrade in self._upgrades:
            upgrade.change_sheet(game.id, sheet, self._data)
        converter = self._campaign_writer.embedded.converter(game)
        subject = converter.structure(sheet, game.subject)
        self._subjects[id] = subject
        if not subject.last_seq:
            raise ValueError('it has no "steps"')
        return subject

    def _build_campaign(self, data: dict[str, Any]) -> Campaign:
        """Returns the campaign, from the subjects already read and the keys left in `data`."""
        house_rules: dict[str, object] = {}
        for game_id, rules in self._pop_sections(data, HOUSE_RULES):
            rules_class = GAMES[game_id].house_rules if game_id in GAMES else None
            if rules_class is None:
                raise ValueError("no such game has house rules")
            house_rules[game_id] = plain_converter(game_id).structure(rules, rules_class)
        in_play: dict[str, object] = {}
        for game_id, state in self._pop_sections(data, IN_PLAY):
            state_class = GAMES[game_id].in_play if game_id in GAMES else None
            if state_class is None:
                raise ValueError("no such game has anything in play")
            in_play[game_id] = plain_converter(game_id).structure(state, state_class)
        self._place = ""
        header = general_converter().structure(data, CampaignHeader)
        self._deleted = header.deleted
        sequence_numbers = [header.sequence]
        sequence_numbers.extend(subject.last_seq for subject in self._subjects.values())
        sequence_numbers.extend(record.seq for record in header.chronicle)
        unique_packs = tuple(dict.fromkeys(header.packs))
        return Campaign(
            name=header.name,
            sequence=max(sequence_numbers),
            day=header.day,
            year=header.year,
            imperial_year=header.imperial_year,
            subjects=self._subjects,
            packs=CampaignPacks(unique_packs, header.edits_go_to),
            records=header.chronicle,
            world=header.world,
            next_game=header.next_game,
            tree_order=header.tree_order,
            house_rules=house_rules,
            in_play=in_play,
        )
