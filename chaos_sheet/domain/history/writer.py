"""Writing a subject's steps while a command runs."""

from typing import Any, Generic, TypeVar

from attrs import define, field

from chaos_sheet.domain.campaign import Subject
from chaos_sheet.domain.draft import Draft
from chaos_sheet.engine.dice import Dice
from chaos_sheet.engine.procedure import Procedure, Throw, roll_dice


@define(kw_only=True)
class OpenStep:
    """A step that is still being written."""

    seq: int
    occasion: str
    cause: int | None
    day: int
    notes: list[str] = field(factory=list)
    throws: list[Throw] = field(factory=list)

    def header(self) -> dict[str, Any]:
        """Returns the arguments for a `StepHeader`."""
        return {
            "seq": self.seq,
            "occasion": self.occasion,
            "cause": self.cause,
            "day": self.day,
            "notes": tuple(self.notes),
            "throws": tuple(self.throws),
        }


S = TypeVar("S", bound=OpenStep)


class StepWriter(Generic[S]):
    """Adds steps to one subject in a draft. A draft has at most one writer for each subject."""

    step: S
    """The open step, or else the latest that this writer opened."""

    def __init__(self, draft: Draft, id: str) -> None:
        self.draft = draft
        self.library = draft.library
        draft.writers[id] = self

    def snapshot(self) -> Subject:
        """Returns the subject as it stands, with the open step as far as it is written."""
        raise NotImplementedError

    def open_step(self, step: S) -> None:
        self.step = step
        self.draft.opened.add(step.seq)

    def note(self, text: str) -> None:
        self.step.notes.append(text)

    def roll(self, dice: Dice, prompt: str, purpose: str) -> Procedure[int]:
        """Asks for a roll, and keeps it in the open step."""
        return roll_dice(dice, prompt, purpose, self.step.throws)
