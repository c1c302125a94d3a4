"""What the GM orders from the printer, and how each layout is made."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from attrs import frozen

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.registry import GAMES, game_of, games_in
from chaos_sheet.domain.sheets import chronicle
from chaos_sheet.domain.sheets.blocks import RETINUE, Sheet, SheetPurpose
from chaos_sheet.domain.sheets.sigil import sigil_for
from chaos_sheet.engine.library import Library
from chaos_sheet.errors import UserError
from chaos_sheet.printing.booklet import Chapter, booklet, with_contents
from chaos_sheet.printing.cards import Card, card_pages, cards
from chaos_sheet.printing.output import paper_size
from chaos_sheet.printing.pages import numbered, poster_pages, sheet_pages
from chaos_sheet.printing.primitives import Page

Steps = Iterator[Sequence[Page]]
"""Each is a short piece of work, and gives the pages that it finished, if any."""


class Layout(StrEnum):
    SHEETS = "sheets"
    CARDS = "cards"
    GAME_NIGHT = "game-night"
    BLANK = "blank"
    CHRONICLE = "chronicle"
    BOOKLET = "booklet"


@frozen(kw_only=True)
class PrintOptions:
    subjects: Sequence[str] = ()
    layout: Layout = Layout.SHEETS
    players: bool = False
    paper: str = "a4"
    saving_ink: bool = False
    left_out: frozenset[str] = frozenset({chronicle.HISTORY})

    def __attrs_post_init__(self) -> None:
        if self.players and self.layout in (Layout.CHRONICLE, Layout.BOOKLET):
            raise UserError("The chronicle tells secrets, so it has no players' copy.")


class PageBuilder:
    """Sets one order in type."""

    def __init__(self, order: PrintOptions, campaign: Campaign, library: Library) -> None:
        self._order = order
        self._campaign = campaign
        self._library = library
        self._paper = paper_size(order.paper), order.saving_ink
        self.topics: dict[str, None] = {}
        """All that could be left out, in the order met so far."""

    @property
    def title(self) -> str:
        order = self._order
        campaign = self._campaign
        if order.layout is Layout.BLANK:
            return "Blank sheets"
        name = campaign.name or "Campaign"
        if len(order.subjects) == 1 and order.layout in (Layout.SHEETS, Layout.CARDS):
            [id] = order.subjects
            name = game_of(campaign.subjects[id]).sheets.listing(campaign, id).title
        kind = [] if order.layout is Layout.SHEETS else [order.layout.replace("-", " ")]
        return ", ".join([name, *kind, *["for the players"] * order.players])

    @property
    def advice(self) -> str:
        return {
            Layout.CARDS: "Cut along the lines, and fold along the dashes.",
            Layout.BOOKLET: "Print on both sides, flipped on the short edge, and fold.",
        }.get(self._order.layout, "")

    def steps(self) -> Steps:
        return {
            Layout.SHEETS: self._sheets,
            Layout.CARDS: self._cards,
            Layout.GAME_NIGHT: self._game_night,
            Layout.BLANK: self._blank,
            Layout.CHRONICLE: self._chronicle,
            Layout.BOOKLET: self._chronicle,
        }[self._order.layout]()

    def _sheets(self) -> Steps:
        for id in self._order.subjects:
            pages = self._chapter(id, SheetPurpose.SHEET).pages
            yield pages if self._order.players else numbered(pages)

    def _cards(self) -> Steps:
        dealt: list[Card] = []
        for id in self._order.subjects:
            leader = self._sheet(id, SheetPurpose.CARD)
            followers = leader.followers if leader.followers and self._wanted(RETINUE) else ()
            for sheet in (leader, *map(self._trimmed, followers)):
                dealt += cards(sheet, *self._paper, self._order.players)
            yield []
        yield card_pages(dealt, self._paper[0])

    def _game_night(self) -> Steps:
        campaign = self._campaign
        chapters = []
        for id in self._order.subjects:
            chapters.append(self._chapter(id, SheetPurpose.GAME_NIGHT))
            yield []
        for game in () if self._order.players else map(GAMES.__getitem__, games_in(campaign)):
            own = [id for id in self._order.subjects if game_of(campaign.subjects[id]) is game]
            for whole in game.sheets.appendices(campaign, self._library, own) if own else ():
                sheet = self._trimmed(whole)
                if any(section.blocks for section in sheet.sections):
                    pages = sheet_pages(sheet, *self._paper, notes=True)
                    chapters.append(Chapter(sheet, pages, itemised=True))
                yield []
        name = campaign.name or "Game night"
        cover = Sheet(name, campaign.write_day(campaign.day), None, sigil_for(name), (), ())
        yield with_contents(cover, chapters, *self._paper) if chapters else []

    def _blank(self) -> Steps:
        for sheet in (sheet for game in GAMES.values() for sheet in game.sheets.blanks()):
            if self._wanted(f"{sheet.title} sheet"):
                yield sheet_pages(sheet, *self._paper)

    def _chronicle(self) -> Steps:
        story = chronicle.chronicle_sheet(self._campaign, self._order.subjects)
        yield []
        if story.sections and self._order.layout is Layout.BOOKLET:
            cover = chronicle.chronicle_cover(self._campaign, self._order.subjects)
            yield booklet(cover, story, *self._paper)
        elif story.sections:
            yield numbered(sheet_pages(story, *self._paper))

    def _chapter(self, id: str, use: SheetPurpose) -> Chapter:
        sheet = self._sheet(id, use)
        if self._order.players:
            return Chapter(sheet, poster_pages(sheet, *self._paper))
        pages = sheet_pages(sheet, *self._paper, notes=True)
        if self._wanted(chronicle.HISTORY):
            events = game_of(self._campaign.subjects[id]).history.items(self._campaign, id)
            pages += sheet_pages(chronicle.history_sheet(sheet, events), *self._paper, notes=True)
        return Chapter(sheet, pages)

    def _sheet(self, id: str, use: SheetPurpose) -> Sheet:
        use = SheetPurpose.PLAYERS if self._order.players else use
        return self._trimmed(
            game_of(self._campaign.subjects[id]).sheets.sheet(self._campaign, id, use)
        )

    def _trimmed(self, sheet: Sheet) -> Sheet:
        self.topics |= (topics := dict.fromkeys(sheet.topics()))
        return (
            sheet.without(self._order.left_out) if self._order.left_out & topics.keys() else sheet
        )

    def _wanted(self, topic: str) -> bool:
        self.topics[topic] = None
        return topic not in self._order.left_out
