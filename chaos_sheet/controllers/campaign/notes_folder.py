"""The export of a whole campaign as a folder of linked Markdown notes."""

from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from urllib.parse import quote

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.front_page.describe import front_page
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.note_links import LinkTargets
from chaos_sheet.domain.sheets.blocks import (
    Rule,
    RuleList,
    Section,
    Sheet,
    SheetPurpose,
    notes_of,
)
from chaos_sheet.domain.sheets.chronicle import chronicle_sheet
from chaos_sheet.domain.tree_parts import RETIRED, RETIRED_TITLE, UNGROUPED, tree_parts
from chaos_sheet.domain.world import Place
from chaos_sheet.exchange.sheet_export.markdown import markdown
from chaos_sheet.file_names import file_stem
from chaos_sheet.printing.pictures import image_bytes, token
from chaos_sheet.storage.files import encode, write_folder

_TOKEN_PIXELS = 192
_CHRONICLE = "Chronicle"


def save_notes(campaign: Campaign, within: Path, on_progress: Callable[[], object]) -> Path:
    """Writes the campaign as linked Markdown notes, and returns the folder that holds them.

    There is an index, the chronicle, and a note for each place, each top-level subject and each
    follower that a note links to. The folder is always a new one, so that no note of the GM's own
    is overwritten. `on_progress` is called once for each top-level subject.
    """
    name = file_stem(campaign.name or "Campaign")
    candidates = (within / stem for stem in _numbered_names(name))
    folder = next(path for path in candidates if not path.exists())
    notes = _NotesFolder(campaign)
    notes.write(name, on_progress)
    files = {file: encode(folder / file, text) for file, text in notes.texts.items()}
    write_folder(folder, files | notes.tokens)
    return folder


class _NotesFolder:
    """The files of the export, by name, as they are made."""

    def __init__(self, campaign: Campaign) -> None:
        self.texts: dict[str, str] = {}
        self.tokens: dict[str, bytes] = {}
        self._campaign = campaign
        self._targets = LinkTargets(campaign)
        self._taken: set[str] = set()
        self._files: dict[str, str] = {}
        """By the id of a subject or a place."""
        self._unwritten: list[str] = []

    def write(self, name: str, on_progress: Callable[[], object]) -> None:
        campaign = self._campaign
        parts = tree_parts(campaign)
        ids = [id for part in parts.values() for id in part]
        chronicle_file = self._claim_file_name(_CHRONICLE)
        for id in (*ids, *(place.id for place in campaign.world.places)):
            self._file_for(id)
        chronicle = chronicle_sheet(campaign, ids)
        index = evolve(chronicle, sections=tuple(self._index_sections(parts)))
        link = f"[{_CHRONICLE}]({quote(chronicle_file)})"
        self.texts[self._claim_file_name(name)] = f"{self._markdown(index)}\n{link}\n"
        self.texts[chronicle_file] = self._markdown(chronicle)
        while self._unwritten:
            id = self._unwritten.pop(0)
            if place := campaign.world.place(id):
                self.texts[self._files[id]] = self._markdown(self._place_sheet(place, chronicle))
            else:
                self._write_subject(id)
            if id in ids:
                on_progress()

    def _write_subject(self, id: str) -> None:
        game = game_of(self._campaign.subjects[id])
        sheet = game.sheets.sheet(self._campaign, id, SheetPurpose.SHEET)
        token_file = f"tokens/{Path(self._files[id]).stem}.png"
        self.texts[self._files[id]] = self._markdown(sheet, token_file)
        self.tokens[token_file] = image_bytes(token(sheet, _TOKEN_PIXELS))

    def _place_sheet(self, place: Place, model: Sheet) -> Sheet:
        sections = list(notes_of(place.text, place.notes))
        if holder := self._campaign.subjects.get(place.holder or ""):
            self._file_for(holder.id)
            held_by = Rule("Held by", holder.name, leads_to=holder.id)
            sections.insert(0, Section("holder", "", (RuleList((held_by,)),)))
        return Sheet(place.name, "", None, model.sigil, (), tuple(sections))

    def _index_sections(self, parts: dict[str, list[str]]) -> Iterator[Section]:
        campaign = self._campaign
        yield from front_page(campaign).sheet().sections
        titles = {UNGROUPED: "Sheets"}
        for group in campaign.tree_order.groups:
            titles[group.id] = group.name
        titles[RETIRED] = RETIRED_TITLE
        for part, title in titles.items():
            yield Section(part, title, (RuleList(tuple(map(self._index_line, parts[part]))),))
        places = (Rule("Place", place.name, leads_to=place.id) for place in campaign.world.places)
        yield Section("places", "Places", (RuleList(tuple(places)),))

    def _index_line(self, id: str) -> Rule:
        listing = game_of(self._campaign.subjects[id]).sheets.listing(self._campaign, id)
        return Rule(listing.caption, listing.title, leads_to=id)

    def _markdown(self, sheet: Sheet, picture: str = "") -> str:
        return markdown(sheet, self._files, picture, self._file_of_link)

    def _file_of_link(self, link: str) -> str | None:
        id = self._targets.find(link)
        return self._file_for(id) if id else None

    def _file_for(self, id: str) -> str:
        """Returns the file of a subject or a place. One that had none is now due to be written."""
        if id not in self._files:
            place = self._campaign.world.place(id)
            title = place.name if place else self._index_line(id).text
            self._files[id] = self._claim_file_name(title)
            self._unwritten.append(id)
        return self._files[id]

    def _claim_file_name(self, title: str) -> str:
        # Obsidian cannot link to a name with these in it, and most disks ignore case.
        plain = file_stem(title.translate(str.maketrans("#^[]", "    ")))
        stem = next(name for name in _numbered_names(plain) if name.casefold() not in self._taken)
        self._taken.add(stem.casefold())
        return f"{stem}.md"


def _numbered_names(stem: str) -> Iterator[str]:
    """Yields "Name", "Name (2)", "Name (3)" and so on, without end."""
    yield stem
    yield from (f"{stem} ({number})" for number in count(2))
