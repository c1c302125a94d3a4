"""What a game is given to tell in the chronicle, and what it gives back."""

from typing import Generic, NamedTuple, TypeVar

from attrs import frozen

from chaos_sheet.domain.campaign import Campaign, ChronicleEntry, Subject
from chaos_sheet.domain.history.step import StepHeader

_Subject = TypeVar("_Subject", bound=Subject, covariant=True)
_Step = TypeVar("_Step", bound=StepHeader, covariant=True)


class SubjectStep(NamedTuple, Generic[_Subject, _Step]):
    """A step, with the subject whose it is."""

    subject: _Subject
    step: _Step


@frozen
class Setting:
    """The circumstances in which some steps are told."""

    campaign: Campaign
    record: ChronicleEntry | None
    """The battle or off-screen event that led to them, if any. It has been told already."""
    unfolded: bool
    """Whether folded sentences are wanted. If not, a game need not spend time on them."""


@frozen
class Sentence:
    """One thing that the chronicle says, in a sentence or a few. It can be read by itself."""

    text: str
    seq: int
    """That of its entry, or of a step of the first subject that it is about."""
    about: tuple[str, ...]
    notable: bool = False
    """Whether it tells of a death, a fate or a succession."""
    folded: bool = False
    """Whether it is a hand edit, or a detail of what another sentence sums up."""
    secret: bool = True
    """False only for what anyone saw at a battle: who fought, who won and who was slain."""
    record: ChronicleEntry | None = None
    """The entry that it comes from, unless it tells of steps."""
    is_quoted: bool = False
    """Whether it is its entry's `text`, word for word."""

    @property
    def is_gms_own(self) -> bool:
        return self.is_quoted and self.record is not None and not self.record.off_screen


def full_stop(text: str) -> str:
    """Returns text that ends as a sentence does."""
    text = text.strip()
    has_ending = text.rstrip("\"'”’)").endswith((".", "!", "?", "…"))
    return text if has_ending or not text else f"{text}."
