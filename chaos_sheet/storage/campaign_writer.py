"""The writer of campaign files, which converts only the sheets that have changed."""

from collections.abc import Mapping
from pathlib import Path
from threading import Lock

import tomli_w
from attrs import field, frozen

from chaos_sheet.domain.campaign import Campaign, ChronicleEntry, Subject
from chaos_sheet.domain.dates import USUAL_YEAR
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.next_game import NextGame
from chaos_sheet.domain.sheets.sigil import Portrait
from chaos_sheet.domain.tree_order import TreeOrder
from chaos_sheet.domain.world import World
from chaos_sheet.storage import compact_toml
from chaos_sheet.storage.embedded_rules import Embedded, EmbeddedRules, general_converter
from chaos_sheet.storage.files import encode
from chaos_sheet.storage.packs import plain_converter
from chaos_sheet.storage.upgrades import FORMAT

HOUSE_RULES = "house_rules"
IN_PLAY = "in_play"
END = "end"
"""An empty last section. It reveals truncation, as TOML cut at a line's end is still valid."""


@frozen(kw_only=True)
class CampaignHeader:
    """The campaign's own keys, at the top of its file."""

    name: str = ""
    sequence: int
    day: int = 1
    year: int = USUAL_YEAR
    imperial_year: int | None = None
    packs: tuple[str, ...] = ()
    edits_go_to: str = ""
    deleted: tuple[str, ...] = ()
    """The ids of deleted subjects, so that a reference to one is not taken for a typo."""
    chronicle: tuple[ChronicleEntry, ...] = ()
    world: World = field(factory=World)
    next_game: NextGame = field(factory=NextGame)
    tree_order: TreeOrder = field(factory=TreeOrder)

    def __attrs_post_init__(self) -> None:
        if self.edits_go_to and self.edits_go_to not in self.packs:
            raise ValueError(f'edits_go_to: "{self.edits_go_to}" is not among the "packs"')


@frozen
class SubjectText:
    """One subject's part of the file, and the embedded rules and portraits that it refers to."""

    subject: Subject
    text: bytes
    copies: Mapping[str, Embedded]


class CampaignWriter:
    """A converter of campaigns to TOML, which caches each subject's text between saves.

    Any thread may call `parts`.
    """

    def __init__(self) -> None:
        self.embedded = EmbeddedRules()
        self.subject_texts: dict[str, SubjectText] = {}
        self._lock = Lock()

    def parts(self, campaign: Campaign, path: Path) -> list[bytes]:
        """Returns the file's content in consecutive pieces. `path` is only for error messages."""
        with self._lock:
            # A rule edited by hand gets a new key, so cached text may refer to a stale one.
            if any(self.embedded.key(copy) != key for key, copy in self.embedded.read.items()):
                self.subject_texts = {}
            self.embedded.read = {}
            self.subject_texts = {
                id: self._subject_text(subject, path) for id, subject in campaign.subjects.items()
            }
            embedded_text = self._embedded_text()
            header = encode(path, _header_text(campaign))
            sheets = [subject_text.text for subject_text in self.subject_texts.values()]
            ending = encode(path, f"{embedded_text}[{END}]\n")
            return [header, *sheets, ending]

    def _embedded_text(self) -> str:
        """Returns the sections of the rules that the sheets use, and then of the portraits."""
        used: dict[str, Embedded] = {}
        for subject_text in self.subject_texts.values():
            used.update(subject_text.copies)
        keys = sorted(used, key=lambda key: (isinstance(used[key], Portrait), key))
        return "".join(self.embedded.text(used[key]) for key in keys)

    def _subject_text(self, subject: Subject, path: Path) -> SubjectText:
        cached = self.subject_texts.get(subject.id)
        if cached is not None and cached.subject is subject:
            return cached
        game = game_of(subject)
        self.embedded.used = {}
        data = self.embedded.converter(game).unstructure(subject)
        del data["id"]
        text = compact_toml.section((game.id, subject.id), data, sections_for="steps")
        return SubjectText(subject, encode(path, text), self.embedded.used)


def _header_text(campaign: Campaign) -> str:
    header = CampaignHeader(
        name=campaign.name,
        sequence=campaign.sequence,
        day=campaign.day,
        year=campaign.year,
        imperial_year=campaign.imperial_year,
        packs=campaign.packs.used,
        edits_go_to=campaign.packs.edits_go_to,
        deleted=tuple(sorted(campaign.deleted())),
        chronicle=campaign.records,
        world=campaign.world,
        next_game=campaign.next_game,
        tree_order=campaign.tree_order,
    )
    data = {"format": FORMAT, **general_converter().unstructure(header)}
    for section, by_game in ((HOUSE_RULES, campaign.house_rules), (IN_PLAY, campaign.in_play)):
        if by_game:
            data[section] = {
                game_id: plain_converter(game_id).unstructure(value)
                for game_id, value in by_game.items()
            }
    return f"# A Chaos Sheet campaign\n{tomli_w.dumps(data)}\n"
