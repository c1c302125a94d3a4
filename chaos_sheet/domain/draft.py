"""A campaign while a procedure is changing it."""

from collections.abc import Callable
from typing import Protocol

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign, ChronicleEntry, Subject
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure


class Writer(Protocol):
    def snapshot(self) -> Subject:
        """The subject as it stands, half-written step included."""


class Draft:
    """Procedures write here. Reading it at any pause gives the wizard its preview."""

    def __init__(self, base: Campaign, library: Library, with_companions: bool = True) -> None:
        self.base = base
        self.library = library
        self.with_companions = with_companions
        """The odds of a career do not depend on them, and they are most of its dice."""
        self.writers: dict[str, Writer] = {}
        self.focus: str | None = None
        """Whom the play is about just now, if not the first to be written."""
        self.opened: set[int] = set()
        """The steps written here."""
        self._sequence = base.sequence

    def next_seq(self) -> int:
        self._sequence += 1
        return self._sequence

    def add_record(self, record: ChronicleEntry) -> None:
        self.base = evolve(self.base, records=(*self.base.records, record))

    def rebase(self, campaign: Campaign) -> None:
        """Start from a campaign that was changed outright. Nothing may have been written yet."""
        assert not self.writers
        self.base = campaign
        self._sequence = campaign.sequence

    def campaign(self) -> Campaign:
        written = (writer.snapshot() for writer in self.writers.values())
        return evolve(self.base.with_subjects(*written), sequence=self._sequence)


Command = Callable[[Draft], Procedure[str]]
"""A piece of play. It returns the id of the subject that it was about."""
