"""A campaign while a procedure is changing it."""

from collections.abc import Callable
from typing import Protocol

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign, ChronicleEntry, Subject
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.tables import Table


class Writer(Protocol):
    """What a draft needs of the object that writes one subject's steps."""

    def snapshot(self) -> Subject:
        """Returns the subject as it stands, half-written step included."""


class Draft:
    """The changes that a command has made so far, over a `base` campaign.

    It can be read whenever the command is paused, which is how the wizard shows its preview.
    """

    def __init__(self, base: Campaign, library: Library, with_companions: bool = True) -> None:
        self.base = base
        self.library = library
        self.with_companions = with_companions
        """Whether to roll companions, which take most of the dice and change no career odds."""
        self.writers: dict[str, Writer] = {}
        self.focus: str | None = None
        """The id of the subject that the command is now about, if not the first one written."""
        self.part: int | None = None
        """The id of the part of that subject, such as one model, that is being asked about."""
        self.table: Table | None = None
        """The table on which the dice now asked for will be read, if the request has none."""
        self.opened: set[int] = set()
        """The `seq` of each step written in this draft."""
        self._sequence = base.sequence

    def next_seq(self) -> int:
        self._sequence += 1
        return self._sequence

    def add_record(self, record: ChronicleEntry) -> None:
        self.base = evolve(self.base, records=(*self.base.records, record))

    def rebase(self, campaign: Campaign) -> None:
        """Replaces the base campaign. Nothing may have been written yet."""
        assert not self.writers
        self.base = campaign
        self._sequence = campaign.sequence

    def campaign(self) -> Campaign:
        """Returns the base campaign with everything written so far."""
        written = (writer.snapshot() for writer in self.writers.values())
        return evolve(self.base.with_subjects(*written), sequence=self._sequence)


Command = Callable[[Draft], Procedure[str]]
"""An action that changes a draft. It returns the id of the subject that it was about."""
