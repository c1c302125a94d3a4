"""Writing a campaign as TOML, at the cost of only what has changed."""

from collections.abc import Mapping
from pathlib import Path
from threading import Lock

import tomli_w
from attrs import frozen

from chaos_sheet.domain.campaign import USUAL_YEAR, Campaign, ChronicleEntry, Subject
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.sheets.sigil import Portrait
from chaos_sheet.storage import compact_toml
from chaos_sheet.storage.embedded_rules import Embedded, EmbeddedRules, any_converter
from chaos_sheet.storage.files import encode
from chaos_sheet.storage.packs import plain_converter
from chaos_sheet.storage.upgrades import FORMAT

HOUSE_RULES = "house_rules"
END = "end"
"""An empty last section. TOML cut off at the end of a line is still valid TOML."""


@frozen(kw_only=True)
class CampaignHeader:
    name: str = ""
    sequence: int
    day: int = 1
    year: int = USUAL_YEAR
    packs: tuple[str, ...] = ()
    edits_go_to: str = ""
    deleted: tuple[str, ...] = ()
    """So that a mention of one of them can be told from a slip."""
    chronicle: tuple[ChronicleEntry, ...] = ()

    def __attrs_post_init__(self) -> None:
        if self.edits_go_to and self.edits_go_to not in self.packs:
            raise ValueError(f'edits_go_to: "{self.edits_go_to}" is not among the "packs"')


@frozen
class SubjectText:
    """One subject's part of the file."""

    subject: Subject
    text: bytes
    copies: Mapping[str, Embedded]


class CampaignWriter:
    """Any thread may use it."""

    def __init__(self) -> None:
        self.copies = EmbeddedRules()
        self.items: dict[str, SubjectText] = {}
        self._lock = Lock()

    def parts(self, campaign: Campaign, path: Path) -> list[bytes]:
        """`path` is only for a message."""
        with self._lock:
            # A rule edited by hand is no longer what its key says, so all who name it are redone.
            if any(self.copies.key(copy) != key for key, copy in self.copies.read.items()):
                self.items = {}
            self.copies.read = {}
            self.items = {id: self._item(s, path) for id, s in campaign.subjects.items()}
            used: dict[str, Embedded] = {}
            for item in self.items.values():
                used.update(item.copies)
            keys = sorted(used, key=lambda key: (isinstance(used[key], Portrait), key))
            copies = "".join(self.copies.text(used[key]) for key in keys)
            sheets = (item.text for item in self.items.values())
            return [encode(path, _top(campaign)), *sheets, encode(path, f"{copies}[{END}]\n")]

    def _item(self, subject: Subject, path: Path) -> SubjectText:
        known = self.items.get(subject.id)
        if known is not None and known.subject is subject:
            return known
        game = game_of(subject)
        self.copies.used = {}
        data = self.copies.converter(game).unstructure(subject)
        del data["id"]
        text = compact_toml.section((game.id, subject.id), data, sections_for="steps")
        return SubjectText(subject, encode(path, text), self.copies.used)


def _top(campaign: Campaign) -> str:
    heading = CampaignHeader(
        name=campaign.name,
        sequence=campaign.sequence,
        day=campaign.day,
        year=campaign.year,
        packs=campaign.packs.used,
        edits_go_to=campaign.packs.edits_go_to,
        deleted=tuple(sorted(campaign.deleted())),
        chronicle=campaign.records,
    )
    top = {"format": FORMAT, **any_converter().unstructure(heading)}
    if rules := campaign.house_rules.items():
        top[HOUSE_RULES] = {id: plain_converter(id).unstructure(each) for id, each in rules}
    return f"# A Chaos Sheet campaign\n{tomli_w.dumps(top)}\n"
