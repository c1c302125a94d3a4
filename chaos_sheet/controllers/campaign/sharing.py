"""Exports of sheets as notes, pictures and warband files, and the reading of such a warband."""

from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from attrs import evolve, frozen

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.history.copying import copy_between_campaigns
from chaos_sheet.domain.sheets.blocks import Rule, RuleList, Section, Sheet, SheetPurpose
from chaos_sheet.domain.sheets.chronicle import chronicle_sheet
from chaos_sheet.exchange.sheet_export.markdown import markdown
from chaos_sheet.exchange.sheet_export.stat_block import stat_block
from chaos_sheet.file_names import file_stem
from chaos_sheet.printing.output import paper_size
from chaos_sheet.printing.pages import single_long_page
from chaos_sheet.printing.pictures import image_bytes, page_picture, token
from chaos_sheet.storage.campaign_file import CampaignFile
from chaos_sheet.storage.files import encode, write_atomically, write_folder

_PICTURE_PIXELS = 1600
_NOTE_TOKEN_PIXELS = 192
_CHRONICLE = "Chronicle"


@frozen
class Export:
    """One subject of a campaign, with a method for each format that it can be exported in."""

    campaign: Campaign
    id: str

    def sheet(self, purpose: SheetPurpose = SheetPurpose.SHEET) -> Sheet:
        game = game_of(self.campaign.subjects[self.id])
        return game.sheets.sheet(self.campaign, self.id, purpose)

    @property
    def has_secrets(self) -> bool:
        """Returns whether it or a follower has secret notes, or a chronicle entry by the GM."""
        family = {subject.id: subject for subject in self.campaign.family(self.id)}
        # An entry with sides is a battle, which is no secret.
        gm_entries = (record for record in self.campaign.records if not record.sides)
        has_entries = any(family.keys() & record.about for record in gm_entries)
        return has_entries or any(subject.notes.strip() for subject in family.values())

    def without_secrets(self) -> "Export":
        """Returns this export without the secret notes and the GM's own chronicle entries."""
        subjects = (evolve(subject, notes="") for subject in self.campaign.family(self.id))
        battles = tuple(record for record in self.campaign.records if record.sides)
        return Export(evolve(self.campaign.with_subjects(*subjects), records=battles), self.id)

    def stat_block(self, as_markdown: bool) -> str:
        sheet = self.sheet(SheetPurpose.STAT_BLOCK)
        if as_markdown:
            return markdown(sheet)
        return stat_block(sheet)

    def save_note(self, path: Path) -> None:
        write_atomically(path, encode(path, markdown(self.sheet())))

    def save_picture(self, path: Path, players: bool = False) -> None:
        sheet = self.sheet(SheetPurpose.PLAYERS if players else SheetPurpose.SHEET)
        page = single_long_page(sheet, paper_size("a4").width(), poster=players)
        write_atomically(path, image_bytes(page_picture(page, _PICTURE_PIXELS)))

    def save_token(self, path: Path) -> None:
        write_atomically(path, image_bytes(token(self.sheet())))

    def save_warband(self, path: Path) -> None:
        """Writes a campaign file that holds only this subject and its followers."""
        empty = evolve(self.campaign, name="", sequence=0, subjects={}, records=())
        copied = copy_between_campaigns(empty, self.campaign, [self.id])
        CampaignFile(path).save_over(copied.campaign)


def read_other_campaign(path: Path) -> Campaign:
    """Returns a campaign to import from, without opening it."""
    return CampaignFile(path).load()


def save_notes(campaign: Campaign, within: Path, on_progress: Callable[[], object]) -> Path:
    """Writes the campaign as linked Markdown notes, and returns the folder that holds them.

    There is an index, the chronicle, and a note and a token for each top-level subject. The folder
    is always a new one, so that no note of the GM's own is overwritten.
    """
    name = file_stem(campaign.name or "Campaign")
    candidates = (within / stem for stem in _numbered_names(name))
    folder = next(path for path in candidates if not path.exists())
    taken: set[str] = set()

    def claim_file_name(title: str) -> str:
        # Obsidian cannot link to a name with these in it, and most disks ignore case.
        plain = file_stem(title.translate(str.maketrans("#^[]", "    ")))
        stem = next(option for option in _numbered_names(plain) if option.casefold() not in taken)
        taken.add(stem.casefold())
        return f"{stem}.md"

    ids = [subject.id for subject in campaign.under(None)]
    listings = {id: game_of(campaign.subjects[id]).sheets.listing(campaign, id) for id in ids}
    chronicle_file = claim_file_name(_CHRONICLE)
    links = {id: claim_file_name(listings[id].title) for id in ids}
    index_file = claim_file_name(name)

    chronicle = chronicle_sheet(campaign, ids)
    index_lines = tuple(
        Rule(listing.caption, listing.title, leads_to=id) for id, listing in listings.items()
    )
    index = evolve(chronicle, sections=(Section("cast", "", (RuleList(index_lines),)),))
    notes = {
        index_file: f"{markdown(index, links)}\n[{_CHRONICLE}]({chronicle_file})\n",
        chronicle_file: markdown(chronicle),
    }
    files = {}
    for id in ids:
        sheet = Export(campaign, id).sheet()
        token_file = f"tokens/{Path(links[id]).stem}.png"
        notes[links[id]] = markdown(sheet, links, token_file)
        files[token_file] = image_bytes(token(sheet, _NOTE_TOKEN_PIXELS))
        on_progress()
    for note_file, text in notes.items():
        files[note_file] = encode(folder / note_file, text)
    write_folder(folder, files)
    return folder


def _numbered_names(stem: str) -> Iterator[str]:
    """Yields "Name", "Name (2)", "Name (3)" and so on, without end."""
    yield stem
    yield from (f"{stem} ({number})" for number in count(2))
