"""What a game gives the rest of the app."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from attrs import frozen

from chaos_sheet.domain.adjustments.vocabulary import AdjustmentVocabulary
from chaos_sheet.domain.campaign import Campaign, Subject
from chaos_sheet.domain.draft import Command, Draft
from chaos_sheet.domain.history.renumbering import Renumbering
from chaos_sheet.domain.history.rule_updates import Outdated
from chaos_sheet.domain.sheets.blocks import Rule, Sheet, SheetPurpose
from chaos_sheet.domain.sheets.sigil import Sigil
from chaos_sheet.engine.check import Problem
from chaos_sheet.engine.library import Library, Vocabulary
from chaos_sheet.engine.outcomes import Onward
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.tables import Effect, Row


@frozen
class Listing:
    """A subject's line in the campaign tree."""

    title: str
    caption: str
    colour: str
    sigil: Sigil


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
    """What it meant for others."""
    stands_alone: bool = True
    """It is no mere consequence of the event before, so the sheet can be wound back to it."""


@frozen
class StepSummary:
    """One step, as a line of the chronicle."""

    seq: int
    day: int
    cause: int | None
    text: str


@frozen
class Dragged:
    subject: str
    keys: tuple[int, ...] = ()
    """Those of a rule on its sheet, if that is what is dragged rather than the subject."""


@frozen
class DropCommand:
    title: str
    play: Command


@frozen(kw_only=True)
class Game:
    id: str
    """Its folder in a pack, and its section in a campaign file and in JSON."""
    name: str
    main_tables: Sequence[str]
    """Listed first in the workshop, even if other tables roll on them."""
    vocabulary: Vocabulary
    subject: type[Subject]
    operations: Sequence[type] = ()
    """The kinds of operation that its steps hold, each with an `op` name."""
    listing: Callable[[Campaign, str], Listing]
    sheet: Callable[[Campaign, str, SheetPurpose], Sheet]
    blanks: Callable[[], Sequence[Sheet]] = tuple
    """Sheets to fill in with a pencil."""
    appendices: Callable[[Campaign, Library, Sequence[str]], Sequence[Sheet]] = lambda *_: ()
    """What a game night with these subjects needs beside their sheets."""
    history: Callable[[Campaign, str], Sequence[HistoryItem]]
    export: Callable[[Campaign, str], dict[str, Any]]
    house_rules: type | None = None
    step_summaries: Callable[[Any], Iterable[StepSummary]]
    words: Callable[[Any], Sequence[str]]
    """The lines of a subject's sheet that search looks through."""
    drop: Callable[[Campaign, Dragged, str | None], DropCommand | str] = lambda *_: (
        "That stays where it is."
    )
    """What dropping on a subject, or on none, would do; or why it cannot be done."""
    new_day: Callable[[Draft], Procedure[None]] | None = None
    """Whatever falls due now that the date has moved."""
    copy: Callable[[Any, Renumbering], Subject]
    """Returns a subject as it will stand among the copies, with its new id and step numbers."""
    sentence: Callable[[Effect, Library], str]
    """An effect, read back in words."""
    captions: Mapping[str, str]
    """What an editor calls the keys and fixed words that are not plain enough by themselves."""
    adjustments: AdjustmentVocabulary
    check_tables: Callable[[Library], Iterable[Problem]] = lambda _: ()
    """Finds what only its own rules can tell is wrong."""
    variants: Callable[[Library], Sequence[tuple[str, str]]]
    """Label and id of each kind of subject for whom a table may turn out differently."""
    onward: Callable[[Library, str, Row], Onward | None] = lambda *_: None
    trial: Callable[[str, str, str | None], Command]
    """For a variant, a file's id and perhaps a row's: try it on a sample subject."""
    update_rules: Callable[[Draft, Sequence[Outdated]], Procedure[None]]
    """Bring these sheets up to date with these rows."""
