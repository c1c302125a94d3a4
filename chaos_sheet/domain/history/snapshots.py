"""Histories whose steps each record what they left changed.

Every game but Champions keeps these. They are simpler than operations, and serve as long as no
past step is ever taken out.
"""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

import attrs
from attrs import evolve, frozen

from chaos_sheet.domain.campaign import Campaign, Subject
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.game import GameHistory, HistoryItem, StepSummary
from chaos_sheet.domain.history.renumbering import Renumbering
from chaos_sheet.domain.history.rule_updates import Outdated
from chaos_sheet.domain.history.step import StepHeader
from chaos_sheet.domain.history.writer import OpenStep, StepWriter
from chaos_sheet.domain.sheets.blocks import Rule
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure, Throw
from chaos_sheet.engine.tables import Entry


@frozen(kw_only=True)
class SnapshotStep(StepHeader):
    """Each game adds fields for what changed."""

    gained: tuple[Entry, ...] = ()


@frozen(kw_only=True)
class SnapshotSubject(Subject):
    step_kind: ClassVar[type[SnapshotStep]]

    seed: int = 0
    steps: tuple[SnapshotStep, ...] = ()

    @property
    def held(self) -> object:
        """Whatever now holds its copies of rows."""
        raise NotImplementedError

    def rules_held(self) -> Iterator[Entry]:
        return entries_in(self.held)


@frozen
class Assembled:
    """Holds a row beside the rows that it names, which an update to it may change."""

    def reassembled(self, changed: Entry, library: Library) -> "Assembled":
        raise NotImplementedError


J = TypeVar("J", bound=SnapshotSubject)
T = TypeVar("T")


class SnapshotWriter(StepWriter[OpenStep], Generic[J]):
    """Writes a subject's steps in a draft."""

    def __init__(self, draft: Draft, subject: J) -> None:
        super().__init__(draft, subject.id)
        self.subject = subject
        """As it stood before the open step."""
        self.gained: list[Entry] = []
        self._is_open = False

    @classmethod
    def of(cls, draft: Draft, id: str) -> Self:
        """The one that is writing this subject already, if any is."""
        writer = draft.writers.get(id)
        subject = draft.base.subjects.get(id)
        return writer if isinstance(writer, cls) else cls(draft, cast(J, subject))

    @property
    def throws(self) -> list[Throw]:
        """Those of the open step."""
        return self.step.throws

    def begin(self, occasion: str, cause: int | None = None) -> int:
        """Close the open step, and open another."""
        self.subject = self.snapshot()
        seq = self.draft.next_seq()
        self.open_step(OpenStep(seq=seq, occasion=occasion, cause=cause, day=self.draft.base.day))
        self.draft.focus = self.subject.id
        self.gained = []
        self._is_open = True
        return seq

    def begin_trial(self) -> None:
        """So that only what is tried is shown, and not the making of the sample."""
        self.draft.opened.clear()
        self.begin("Try it")

    def note_fault(self, rule: str) -> None:
        self.note(f"Against the rules: {rule}")

    def changes(self) -> dict[str, Any]:
        """The game's own fields of the open step: how things differ from `subject`."""
        return {}

    def snapshot(self) -> J:
        if not self._is_open:
            return self.subject
        fields = {**self.step.header(), "gained": tuple(self.gained), **self.changes()}
        return evolve(self.subject, steps=(*self.subject.steps, self.subject.step_kind(**fields)))


class SnapshotHistory(GameHistory):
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

    def step_summaries(self, subject: SnapshotSubject) -> Iterator[StepSummary]:
        for step in subject.steps:
            words = " ".join((*(f"{entry.name}." for entry in step.gained), *step.notes))
            text = f"{step.occasion}: {words}".rstrip(": ")
            yield StepSummary(step.seq, step.day, step.cause, text)

    def searched_lines(self, subject: SnapshotSubject) -> list[str]:
        rows = (f"{entry.name}: {entry.text}".rstrip(": ") for entry in subject.rules_held())
        notes = (*subject.public_notes.splitlines(), *subject.notes.splitlines())
        return list(dict.fromkeys((subject.name, *rows, *notes)))

    def copy(self, subject: Any, renumbering: Renumbering, /) -> Subject:
        copy: Subject = copy_snapshot_subject(subject, renumbering)
        return copy

    def update_rules(self, draft: Draft, changes: Sequence[Outdated]) -> Procedure[None]:
        yield from ()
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
    return f"{throw.dice}: {'picked' if throw.picked else throw.value}"


def entries_in(value: object) -> Iterator[Entry]:
    if isinstance(value, Entry):
        yield value
    elif isinstance(value, tuple):
        yield from (entry for each in value for entry in entries_in(each))
    elif attrs.has(kind := type(value)):
        yield from (e for each in attrs.fields(kind) for e in entries_in(getattr(value, each.name)))


def _swapped(value: T, old: Entry, new: Entry, library: Library) -> T:
    anything: Any = value
    if isinstance(value, Entry):
        anything = new if value == old else value
    elif isinstance(value, tuple):
        anything = tuple(_swapped(each, old, new, library) for each in value)
    elif attrs.has(kind := type(value)) and any(each == old for each in entries_in(value)):
        fields = attrs.fields(kind)
        anything = evolve(
            anything,
            **{f.name: _swapped(getattr(value, f.name), old, new, library) for f in fields},
        )
        if isinstance(anything, Assembled):
            anything = anything.reassembled(new, library)
    swapped: T = anything
    return swapped
