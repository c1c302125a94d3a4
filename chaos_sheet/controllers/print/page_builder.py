"""The print options, and the code that builds the pages of each layout."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from attrs import evolve, frozen

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.front_page.describe import front_page
from chaos_sheet.domain.front_page.recap import recap
from chaos_sheet.domain.game import Game
from chaos_sheet.domain.games.registry import GAMES, game_of, games_in
from chaos_sheet.domain.sheets import chronicle
from chaos_sheet.domain.sheets.blocks import (
    ATTRIBUTES_TABLE,
    RETINUE,
    REWARD_TABLES,
    Sheet,
    SheetPurpose,
)
from chaos_sheet.engine.library import Library
from chaos_sheet.errors import UserError
from chaos_sheet.printing.booklet import booklet
from chaos_sheet.printing.card_pages import Card, card_pages
from chaos_sheet.printing.cards import cards
from chaos_sheet.printing.contents import Chapter, with_contents
from chaos_sheet.printing.output import paper_size
from chaos_sheet.printing.pages import poster_pages, sheet_pages, with_page_numbers
from chaos_sheet.printing.primitives import Page

Steps = Iterator[Sequence[Page]]
"""An iterator whose every step does a little work, and yields the pages that it finished."""

OPTIONAL_TABLES = (REWARD_TABLES, ATTRIBUTES_TABLE)
"""The topics of a game night that are printed only if the GM asks."""
_FIGHT_SHEET = "Fight sheet"
_RECAP = "Players' recap"


class Layout(StrEnum):
    """The kinds of document that can be printed."""

    SHEETS = "sheets"
    CARDS = "cards"
    GAME_NIGHT = "game-night"
    FIGHT = "fight"
    BLANK = "blank"
    CHRONICLE = "chronicle"
    BOOKLET = "booklet"


@frozen(kw_only=True)
class PrintOptions:
    """What to print and how. `players` asks for the players' copy; `left_out` names topics."""

    subjects: Sequence[str] = ()
    layout: Layout = Layout.SHEETS
    players: bool = False
    paper: str = "a4"
    saving_ink: bool = False
    left_out: frozenset[str] = frozenset({chronicle.HISTORY, *OPTIONAL_TABLES})

    def __attrs_post_init__(self) -> None:
        if self.players and self.layout in (Layout.CHRONICLE, Layout.BOOKLET):
            raise UserError("The chronicle tells secrets, so it has no players' copy.")
        if self.players and self.layout is Layout.FIGHT:
            raise UserError("The fight sheet is all figures, so it has no players' copy.")


class PageBuilder:
    """Builds the pages for one set of options, in short steps so that the window stays live."""

    def __init__(self, options: PrintOptions, campaign: Campaign, library: Library) -> None:
        self._options = options
        self._campaign = campaign
        self._library = library
        self._paper = paper_size(options.paper)
        self._saving_ink = options.saving_ink
        self.topics: dict[str, None] = {}
        """The topics met so far that could be left out. The keys serve as an ordered set."""

    @property
    def title(self) -> str:
        options = self._options
        campaign = self._campaign
        if options.layout is Layout.BLANK:
            return "Blank sheets"
        name = campaign.name or "Campaign"
        if len(options.subjects) == 1 and options.layout in (Layout.SHEETS, Layout.CARDS):
            [id] = options.subjects
            name = game_of(campaign.subjects[id]).sheets.listing(campaign, id).title
        parts = [name]
        if options.layout is not Layout.SHEETS:
            parts.append(options.layout.replace("-", " "))
        if options.players:
            parts.append("for the players")
        return ", ".join(parts)

    @property
    def advice(self) -> str:
        """Returns how to print, cut or fold this layout, or "" if it needs no advice."""
        advice_by_layout = {
            Layout.CARDS: "Cut along the lines, and fold along the dashes.",
            Layout.BOOKLET: "Print on both sides, flipped on the short edge, and fold.",
        }
        return advice_by_layout.get(self._options.layout, "")

    def steps(self) -> Steps:
        """Returns the steps that build the pages. No work is done until they are taken."""
        builders = {
            Layout.SHEETS: self._sheets,
            Layout.CARDS: self._cards,
            Layout.GAME_NIGHT: self._game_night,
            Layout.FIGHT: self._fight,
            Layout.BLANK: self._blank,
            Layout.CHRONICLE: self._chronicle,
            Layout.BOOKLET: self._chronicle,
        }
        build = builders[self._options.layout]
        return build()

    def _sheets(self) -> Steps:
        for id in self._options.subjects:
            pages = self._chapter(id, SheetPurpose.SHEET).pages
            yield pages if self._options.players else with_page_numbers(pages)

    def _cards(self) -> Steps:
        all_cards: list[Card] = []
        for id in self._options.subjects:
            leader = self._sheet(id, SheetPurpose.CARD)
            sheets = [leader]
            if leader.followers and self._offer_topic(RETINUE):
                sheets += [self._trimmed(follower) for follower in leader.followers]
            for sheet in sheets:
                all_cards += cards(sheet, self._paper, self._saving_ink, self._options.players)
            yield []
        yield card_pages(all_cards, self._paper, self._saving_ink)

    def _game_night(self) -> Steps:
        """Builds the front page, or for the players the recap, and then the chapters."""
        campaign = self._campaign
        if not campaign.subjects:
            return
        players = self._options.players
        front = self._trimmed(recap(campaign) if players else front_page(campaign).sheet())
        chapters = []
        for id in self._options.subjects:
            chapters.append(self._chapter(id, SheetPurpose.GAME_NIGHT))
            yield []
        if not players:
            for chapter in self._back_matter():
                chapters.append(chapter)
                yield []
        yield with_contents(front, chapters, self._paper, self._saving_ink)

    def _back_matter(self) -> Iterator[Chapter]:
        """Yields what follows the sheets in the GM's game night."""
        for sheet in self._fight_sheets():
            if self._offer_topic(_FIGHT_SHEET):
                yield Chapter(sheet, self._pages_with_notes(sheet))
        for appendix in self._appendices():
            sheet = self._trimmed(appendix)
            if any(section.blocks for section in sheet.sections):
                yield Chapter(sheet, self._pages_with_notes(sheet), itemised=True)
        handout = recap(self._campaign)
        if handout.sections and self._offer_topic(_RECAP):
            handout = self._trimmed(handout)
            pages = self._pages_with_notes(handout)
            yield Chapter(evolve(handout, title=_RECAP, subtitle="To hand out"), pages)

    def _fight(self) -> Steps:
        for sheet in self._fight_sheets():
            yield with_page_numbers(self._pages_with_notes(sheet))

    def _fight_sheets(self) -> Iterator[Sheet]:
        for game, ids in self._ids_by_game():
            if sheet := game.sheets.fight_sheet(self._campaign, ids):
                yield sheet

    def _appendices(self) -> Iterator[Sheet]:
        for game, ids in self._ids_by_game():
            yield from game.sheets.appendices(self._campaign, self._library, ids)

    def _ids_by_game(self) -> Iterator[tuple[Game, list[str]]]:
        """Yields each game that has subjects among those being printed, with their ids."""
        campaign = self._campaign
        for game_id in games_in(campaign):
            game = GAMES[game_id]
            ids = [id for id in self._options.subjects if game_of(campaign.subjects[id]) is game]
            if ids:
                yield game, ids

    def _blank(self) -> Steps:
        for game in GAMES.values():
            for sheet in game.sheets.blanks():
                if self._offer_topic(f"{sheet.title} sheet"):
                    yield sheet_pages(sheet, self._paper, self._saving_ink)

    def _chronicle(self) -> Steps:
        sheet = chronicle.chronicle_sheet(self._campaign, self._options.subjects)
        yield []
        if not sheet.sections:
            return
        if self._options.layout is Layout.BOOKLET:
            cover = chronicle.chronicle_cover(self._campaign, self._options.subjects)
            yield booklet(cover, sheet, self._paper, self._saving_ink)
        else:
            yield with_page_numbers(sheet_pages(sheet, self._paper, self._saving_ink))

    def _chapter(self, id: str, purpose: SheetPurpose) -> Chapter:
        """Returns a subject's pages: a poster for the players, or else its sheet and history."""
        sheet = self._sheet(id, purpose)
        if self._options.players:
            return Chapter(sheet, poster_pages(sheet, self._paper, self._saving_ink))
        pages = self._pages_with_notes(sheet)
        if self._offer_topic(chronicle.HISTORY):
            events = game_of(self._campaign.subjects[id]).history.items(self._campaign, id)
            pages += self._pages_with_notes(chronicle.history_sheet(sheet, events))
        return Chapter(sheet, pages)

    def _pages_with_notes(self, sheet: Sheet) -> list[Page]:
        return sheet_pages(sheet, self._paper, self._saving_ink, notes=True)

    def _sheet(self, id: str, purpose: SheetPurpose) -> Sheet:
        if self._options.players:
            purpose = SheetPurpose.PLAYERS
        game = game_of(self._campaign.subjects[id])
        return self._trimmed(game.sheets.sheet(self._campaign, id, purpose))

    def _trimmed(self, sheet: Sheet) -> Sheet:
        """Adds the sheet's topics to `topics`, and returns it without those that are left out."""
        sheet_topics = dict.fromkeys(sheet.topics())
        self.topics.update(sheet_topics)
        if self._options.left_out & sheet_topics.keys():
            return sheet.without(self._options.left_out)
        return sheet

    def _offer_topic(self, topic: str) -> bool:
        """Adds a topic to `topics`, and returns whether it is to be printed."""
        self.topics[topic] = None
        return topic not in self._options.left_out
