"""What a game gives the rest of the app."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import frozen

from chaos_sheet.domain.campaign import Campaign, Subject
from chaos_sheet.domain.sheet import Rule, Sheet
from chaos_sheet.domain.sigil import Sigil
from chaos_sheet.engine.library import Vocabulary


@frozen
class Listing:
    """A subject's line in the campaign tree."""

    title: str
    caption: str
    colour: str
    sigil: Sigil


@frozen
class Event:
    """One step of a history, in words."""

    seq: int
    occasion: str
    dice: str
    gained: tuple[Rule, ...]
    changes: str
    notes: tuple[str, ...]


@frozen(kw_only=True)
class Game:
    id: str
    """Its folder in a pack, and its section in a campaign file and in JSON."""
    vocabulary: Vocabulary
    subject: type[Subject]
    operations: Sequence[type]
    """The kinds of operation that its steps hold, each with an `op` name."""
    listing: Callable[[Campaign, str], Listing]
    sheet: Callable[[Campaign, str], Sheet]
    history: Callable[[Campaign, str], Sequence[Event]]
    export: Callable[[Campaign, str], dict[str, Any]]
