"""What a game gives the rest of the app."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any

from attrs import frozen

from chaos_sheet.domain.campaign import Campaign, Subject
from chaos_sheet.domain.draft import Command, Draft
from chaos_sheet.domain.front_page.parts import GameFrontPage
from chaos_sheet.domain.game_tables import GameTables
from chaos_sheet.domain.history.renumbering import Renumbering
from chaos_sheet.domain.history.rule_updates import Outdated
from chaos_sheet.domain.history.sentences import Sentence, Setting, SubjectStep
from chaos_sheet.domain.sheets.blocks import Rule, Sheet, SheetPurpose
from chaos_sheet.domain.sheets.sigil import Sigil
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure


@frozen
class Listing:
    """A subject's line in the campaign tree."""

    title: str
    caption: str
    colour: str
    sigil: Sigil
    short_title: str = ""
    """What to show where the title has no room, if he has a shorter name."""


@frozen
class HistoryItem:
    """One step of a history, in words."""

    seq: int
    occasion: str
    dice: str
    gained: tuple[Rule, ...]
    changes: str
    notes: tuple[str, ...]
    echoes: tuple[str, ...] = ()
    """What it meant for other subjects."""
    stands_alone: bool = True
    """It is not a consequence of an earlier step, so the sheet can be wound back to it."""


@frozen
class Dragged:
    """A subject, or a rule on its sheet, that is being dragged."""

    subject: str
    keys: tuple[int, ...] = ()
    """The rule's `keys`, if a rule is dragged rather than the subject."""


@frozen
class DropCommand:
    """The command that a drop would run, with its title."""

    title: str
    command: Command


class GameSheets(ABC):
    """How a game's subjects are shown, printed and exported."""

    other_export_lists: Sequence[str] = ()
    """The names that `export_list` may return, besides the game's id."""
    front_page = GameFrontPage()

    @abstractmethod
    def listing(self, campaign: Campaign, id: str, /) -> Listing: ...

    @abstractmethod
    def sheet(self, campaign: Campaign, id: str, purpose: SheetPurpose, /) -> Sheet: ...

    @abstractmethod
    def export(self, campaign: Campaign, id: str, /) -> dict[str, Any]:
        """Returns the JSON that `chaos-sheet show` prints."""

    def export_list(self, subject: Any, /) -> str:
        """Returns the name of the list in that JSON where a subject goes."""
        game: str = subject.game
        return game

    def part_sheet(self, campaign: Campaign, id: str, part: int, /) -> Sheet | None:
        """Returns the sheet of the part of a subject that `Draft.part` names, if it is there."""
        return None

    def fight_sheet(self, campaign: Campaign, ids: Sequence[str], /) -> Sheet | None:
        """Returns the one page from which to run a fight with these subjects, if it has one."""
        return None

    def blanks(self) -> Sequence[Sheet]:
        """Returns sheets to fill in with a pencil."""
        return ()

    def appendices(
        self, campaign: Campaign, library: Library, ids: Sequence[str], /
    ) -> Sequence[Sheet]:
        """Returns what a game night with these subjects needs beside their sheets."""
        return ()


class GameHistory(ABC):
    """How a game's steps are described, searched, copied and brought up to date."""

    @abstractmethod
    def items(self, campaign: Campaign, id: str, /) -> Sequence[HistoryItem]:
        """Returns a subject's history in words, earliest first."""

    @abstractmethod
    def sentences(
        self, setting: Setting, steps: Sequence[SubjectStep[Any, Any]], /
    ) -> Iterable[Sentence]:
        """Returns the chronicle's sentences for steps of one battle, event or day, in order."""

    @abstractmethod
    def searched_lines(self, campaign: Campaign, subject: Any, /) -> Sequence[str]:
        """Returns the lines of a subject's sheet that search looks through.

        They may depend on its followers and its sponsor, but on no other subject.
        """

    @abstractmethod
    def copy(self, subject: Any, renumbering: Renumbering, /) -> Subject:
        """Returns a subject as it will stand among the copies, with its new id and step numbers."""

    @abstractmethod
    def update_rules(self, draft: Draft, changes: Sequence[Outdated], /) -> Procedure[None]:
        """Brings these sheets up to date with these rows."""

    def new_day(self, draft: Draft, /) -> Procedure[None]:
        """Carries out whatever falls due now that the date has moved."""
        yield from ()

    def drop(
        self, campaign: Campaign, dragged: Dragged, target: str | None, /
    ) -> DropCommand | str:
        """Returns what dropping on a subject, or on none, would do; or why it cannot be done."""
        return "That stays where it is."


@frozen(kw_only=True)
class Game:
    """All that the rest of the app knows of a game."""

    id: str
    """Its folder in a pack, and its section in a campaign file and in JSON."""
    subject: type[Subject]
    operations: Sequence[type] = ()
    """The kinds of operation that its steps hold, each with an `op` name."""
    house_rules: type | None = None
    in_play: type | None = None
    """The class of what it may have in `Campaign.in_play`."""
    tables: GameTables
    sheets: GameSheets
    history: GameHistory
