"""Sheets on their way out of the app, and warbands on their way in from another campaign."""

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
from chaos_sheet.printing.pages import endless_page
from chaos_sheet.printing.pictures import encoded, page_picture, token
from chaos_sheet.storage.campaign_file import CampaignFile
from chaos_sheet.storage.files import encode, write_folder, write_safely

_PICTURE_PIXELS = 1600
_TOKEN_IN_A_NOTE = 192
_CHRONICLE = "Chronicle"


@frozen
class Export:
    """One subject, as it stands in this campaign."""

    campaign: Campaign
    id: str

    def sheet(self, use: SheetPurpose = SheetPurpose.SHEET) -> Sheet:
        return game_of(self.campaign.subjects[self.id]).sheets.sheet(self.campaign, self.id, use)

    @property
    def has_secrets(self) -> bool:
        """Whether it or a follower has secret notes, or the GM's own entries in the chronicle."""
        family = {subject.id: subject for subject in self.campaign.family(self.id)}
        entries = (record for record in self.campaign.records if not record.sides)
        has_entries = any(family.keys() & record.about for record in entries)
        return has_entries or any(subject.notes.strip() for subject in family.values())

    def without_secrets(self) -> "Export":
        subjects = (evolve(subject, notes="") for subject in self.campaign.family(self.id))
        battles = tuple(record for record in self.campaign.records if record.sides)
        return Export(evolve(self.campaign.with_subjects(*subjects), records=battles), self.id)

    def stat_block(self, as_markdown: bool) -> str:
        return (markdown if as_markdown else stat_block)(self.sheet(SheetPurpose.STAT_BLOCK))

    def save_note(self, path: Path) -> None:
        write_safely(path, encode(path, markdown(self.sheet())))

    def save_picture(self, path: Path, players: bool = False) -> None:
        sheet = self.sheet(SheetPurpose.PLAYERS if players else SheetPurpose.SHEET)
        page = endless_page(sheet, paper_size("a4").width(), poster=players)
        write_safely(path, encoded(page_picture(page, _PICTURE_PIXELS)))

    def save_token(self, path: Path) -> None:
        write_safely(path, encoded(token(self.sheet())))

    def save_warband(self, path: Path) -> None:
        empty = evolve(self.campaign, name="", sequence=0, subjects={}, records=())
        CampaignFile(path).save_over(
            copy_between_campaigns(empty, self.campaign, [self.id]).campaign
        )


def read_other_campaign(path: Path) -> Campaign:
    """Returns a campaign to import from, without opening it."""
    return CampaignFile(path).load()


def save_notes(campaign: Campaign, within: Path, after_each: Callable[[], object]) -> Path:
    """Always into a new folder, so that no note of the GM's own is overwritten."""
    name = file_stem(campaign.name or "Campaign")
    folder = next(path for stem in _variants(name) if not (path := within / stem).exists())
    taken: set[str] = set()

    def note_for(title: str) -> str:
        # Obsidian cannot link to a name with these in it, and most disks ignore case.
        plain = file_stem(title.translate(str.maketrans("#^[]", "    ")))
        stem = next(each for each in _variants(plain) if each.casefold() not in taken)
        taken.add(stem.casefold())
        return f"{stem}.md"

    ids = [each.id for each in campaign.under(None)]
    listings = {id: game_of(campaign.subjects[id]).sheets.listing(campaign, id) for id in ids}
    links = {"": note_for(_CHRONICLE)} | {id: note_for(listings[id].title) for id in ids}
    story = chronicle_sheet(campaign, ids)
    cast = [Rule(each.caption, each.title, leads_to=id) for id, each in listings.items()]
    index = evolve(story, sections=(Section("cast", "", (RuleList(tuple(cast)),)),))
    chronicle = links.pop("")
    notes = {
        note_for(name): f"{markdown(index, links)}\n[{_CHRONICLE}]({chronicle})\n",
        chronicle: markdown(story),
    }
    files = {}
    for id in ids:
        sheet = Export(campaign, id).sheet()
        picture = f"tokens/{Path(links[id]).stem}.png"
        notes[links[id]] = markdown(sheet, links, picture)
        files[picture] = encoded(token(sheet, _TOKEN_IN_A_NOTE))
        after_each()
    write_folder(
        folder, files | {file: encode(folder / file, text) for file, text in notes.items()}
    )
    return folder


def _variants(stem: str) -> Iterator[str]:
    yield stem
    yield from (f"{stem} ({number})" for number in count(2))
