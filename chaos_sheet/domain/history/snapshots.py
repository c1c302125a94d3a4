"""Histories whose steps each record what they left changed.

Every game but Champions keeps these. They are simpler than operations, and serve as long as no
past step is ever taken out.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

import attrs
from attrs import evolve, frozen

from chaos_sheet.domain.campaign import Campaign, Subject
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.game import GameHistory, HistoryItem
from chaos_sheet.domain.history.renumbering import Renumbering
from chaos_sheet.domain.history.rule_updates import Outdated
from chaos_sheet.domain.history.sentences import Sentence, Setting, SubjectStep
from chaos_sheet.domain.history.snapshot_sentences import folded_details
from chaos_sheet.domain.history.step import StepHeader
from chaos_sheet.domain.history.writer import OpenStep, StepWriter
from chaos_sheet.domain.sheets.blocks import Rule
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure, Throw
from chaos_sheet.engine.tables import Entry


@frozen(kw_only=True)
class SnapshotStep(StepHeader):
    """A step that records its results. Each game adds fields for what changed."""

    gained: tuple[Entry, ...] = ()


@frozen(kw_only=True)
class SnapshotSubject(Subject):
    """A subject whose history is made of `SnapshotStep`s."""

    step_kind: ClassVar[type[SnapshotStep]]

    seed: int = 0
    steps: tuple[SnapshotStep, ...] = ()

    @property
    def held(self) -> object:
        """The entries that it now holds, in any nesting of tuples and attrs classes."""
        raise NotImplementedError

    def rules_held(self) -> Iterator[Entry]:
        return entries_in(self.held)


@frozen
class Assembled:
    """A row held together with the rows that it names, which an update to it may change."""

    def reassembled(self, changed: Entry, library: Library) -> "Assembled":
        """Returns this with the named rows brought into line with a row that was updated."""
        raise NotImplementedError


J = TypeVar("J", bound=SnapshotSubject)


class SnapshotWriter(StepWriter[OpenStep], Generic[J]):
    """Writes a subject's steps in a draft."""

    def __init__(self, draft: Draft, subject: J) -> None:
        super().__init__(draft, subject.id)
        self.subject = subject
        """The subject as it stood before the open step."""
        self.gained: list[Entry] = []
        self._is_open = False

    @classmethod
    def of(cls, draft: Draft, id: str) -> Self:
        """Returns the draft's writer for this subject, making one if there is none."""
        writer = draft.writers.get(id)
        if isinstance(writer, cls):
            return writer
        return cls(draft, cast(J, draft.base.subjects.get(id)))

    @property
    def throws(self) -> list[Throw]:
        """The throws of the open step."""
        return self.step.throws

    def begin(self, occasion: str, cause: int | None = None) -> int:
        """Closes the open step, opens another, and returns the new step's `seq`."""
        self.subject = self.snapshot()
        seq = self.draft.next_seq()
        self.open_step(OpenStep(seq=seq, occasion=occasion, cause=cause, day=self.draft.base.day))
        self.draft.focus = self.subject.id
        self.gained = []
        self._is_open = True
        return seq

    def begin_trial(self) -> None:
        """Opens the step for a trial, and hides the steps that made the sample subject."""
        self.draft.opened.clear()
        self.begin("Try it")

    def note_fault(self, rule: str) -> None:
        self.note(f"Against the rules: {rule}")

    def changes(self) -> dict[str, Any]:
        """Returns the game's own fields of the open step: how things differ from `subject`."""
        return {}

    def snapshot(self) -> J:
        if not self._is_open:
            return self.subject
        fields = {**self.step.header(), "gained": tuple(self.gained), **self.changes()}
        step = self.subject.step_kind(**fields)
        return evolve(self.subject, steps=(*self.subject.steps, step))


class SnapshotHistory(GameHistory):
    """The `GameHistory` of a game whose subjects are `SnapshotSubject`s."""

    def items(self, campaign: Campaign, id: str) -> list[HistoryItem]:
        steps = campaign.get(id, SnapshotSubject).steps
        own_seqs = {step.seq for step in steps}
        return [
            HistoryItem(
                seq=step.seq,
                occasion=step.occasion,
                dice="; ".join(map(_throw_in_words, step.throws)),
                gained=tuple(Rule(entry.name, entry.text) for entry in step.gained),
                changes="",
                notes=step.notes,
                stands_alone=step.cause not in own_seqs,
            )
            for step in steps
        ]

    def sentences(
        self, setting: Setting, steps: Sequence[SubjectStep[Any, Any]], /
    ) -> Iterator[Sentence]:
        """Yields a summary of each run of a subject's steps, followed by their details."""
        for _, items in groupby(steps, lambda item: (item.subject.id, self.run_key(item.step))):
            run = list(items)
            subject = run[0].subject
            run_steps = [item.step for item in run]
            if summary := self.summary(subject, run_steps[0].seq, run_steps[-1].seq):
                yield summary
            yield from folded_details(setting, subject, run_steps)

    def run_key(self, step: SnapshotStep) -> object:
        """Returns what neighbouring steps have in common if one sentence sums them up."""
        return step.seq

    def summary(self, subject: Any, first_seq: int, last_seq: int, /) -> Sentence | None:
        """Returns what came of a run of steps, or None if nothing is worth telling."""
        return None

    def searched_lines(self, _campaign: Campaign, subject: SnapshotSubject) -> list[str]:
        rows = (f"{entry.name}: {entry.text}".rstrip(": ") for entry in subject.rules_held())
        notes = (*subject.public_notes.splitlines(), *subject.notes.splitlines())
        return list(dict.fromkeys((subject.name, *rows, *notes)))

    def copy(self, subject: Any, renumbering: Renumbering, /) -> Subject:
        return cast(Subject, copy_snapshot_subject(subject, renumbering))

    def update_rules(self, draft: Draft, changes: Sequence[Outdated]) -> Procedure[None]:
        yield from ()  # Makes this a procedure, though it asks nothing.
        for id in dict.fromkeys(change.subject for change in changes):
            subject = draft.base.get(id, SnapshotSubject)
            names = []
            for change in changes:
                if change.subject == id and change.new is not None:
                    subject = _swapped(subject, change.old, change.new, draft.library)
                    names.append(change.new.name)
            writer = SnapshotWriter(draft, subject)
            writer.begin("Updated")
            writer.note(f"As the tables now have it: {', '.join(names)}.")


def copy_snapshot_subject(subject: J, renumbering: Renumbering) -> J:
    steps = tuple(map(renumbering.step, subject.steps))
    return evolve(subject, id=renumbering.ids[subject.id], steps=steps)


def _throw_in_words(throw: Throw) -> str:
    if throw.picked:
        return f"{throw.dice}: picked"
    return f"{throw.dice}: {throw.value}"


def entries_in(value: object) -> Iterator[Entry]:
    """Yields every entry in a value, looking inside tuples and attrs classes."""
    if isinstance(value, Entry):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from entries_in(item)
    elif attrs.has(kind := type(value)):
        for field in attrs.fields(kind):
            yield from entries_in(getattr(value, field.name))


def _swapped(value: Any, old: Entry, new: Entry, library: Library) -> Any:
    """Returns the value with `new` in place of `old`, looking inside tuples and attrs classes."""
    if isinstance(value, Entry):
        return new if value == old else value
    if isinstance(value, tuple):
        return tuple(_swapped(item, old, new, library) for item in value)
    if not any(entry == old for entry in entries_in(value)):
        return value
    fields = {
        field.name: _swapped(getattr(value, field.name), old, new, library)
        for field in attrs.fields(type(value))
    }
    swapped = evolve(value, **fields)
    if isinstance(swapped, Assembled):
        return swapped.reassembled(new, library)
    return swapped
