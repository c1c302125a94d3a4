"""A subject whose steps each record what they left changed, for games with no use for more."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

import attrs
from attrs import evolve, field, frozen

from chaos_sheet.domain.campaign import Campaign, Subject, comes_earlier
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.game import Game, HistoryItem, StepSummary
from chaos_sheet.domain.history.renumbering import Renumbering
from chaos_sheet.domain.history.rule_updates import Outdated
from chaos_sheet.domain.sheets.blocks import Rule
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure, Throw
from chaos_sheet.engine.tables import Entry


@frozen(kw_only=True)
class SnapshotStep:
    """Each game adds fields for what changed."""

    seq: int
    occasion: str
    day: int = 1
    cause: int | None = field(default=None, validator=comes_earlier)
    notes: tuple[str, ...] = ()
    throws: tuple[Throw, ...] = ()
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

    @property
    def seqs(self) -> list[int]:
        return [step.seq for step in self.steps]

    def rules_held(self) -> Iterator[Entry]:
        return entries_in(self.held)

    def until(self, seq: int) -> Self | None:
        steps = tuple(step for step in self.steps if step.seq <= seq)
        return (
            self if len(steps) == len(self.steps) else evolve(self, steps=steps) if steps else None
        )


@frozen
class Assembled:
    """Holds a row beside the rows that it names, which an update to it may change."""

    def reassembled(self, changed: Entry, library: Library) -> "Assembled":
        raise NotImplementedError


J = TypeVar("J", bound=SnapshotSubject)
T = TypeVar("T")


class SnapshotWriter(Generic[J]):
    """Writes a subject's steps in a draft."""

    def __init__(self, draft: Draft, subject: J) -> None:
        self.draft, self.subject = draft, subject
        self.throws: list[Throw] = []
        self.gained: list[Entry] = []
        self._notes: list[str] = []
        self._open: SnapshotStep | None = None
        draft.writers[subject.id] = self

    @classmethod
    def of(cls, draft: Draft, id: str) -> Self:
        """The one that is writing this subject already, if any is."""
        writer, subject = draft.writers.get(id), draft.base.subjects.get(id)
        return writer if isinstance(writer, cls) else cls(draft, cast(J, subject))

    @property
    def library(self) -> Library:
        return self.draft.library

    def begin(self, occasion: str, cause: int | None = None) -> int:
        """Close the open step, and open another."""
        self.subject = self.snapshot()
        seq = self.draft.next_seq()
        self.draft.opened.add(seq)
        self.draft.focus = self.subject.id
        kind, day = self.subject.step_kind, self.draft.base.day
        self._open = kind(seq=seq, occasion=occasion, day=day, cause=cause)
        self.throws, self.gained, self._notes = [], [], []
        return seq

    def begin_trial(self) -> None:
        """So that only what is tried is shown, and not the making of the sample."""
        self.draft.opened.clear()
        self.begin("Try it")

    def note(self, text: str) -> None:
        self._notes.append(text)

    def note_fault(self, rule: str) -> None:
        self.note(f"Against the rules: {rule}")

    def changes(self) -> dict[str, Any]:
        """The game's own fields of the open step: how things differ from `subject`."""
        return {}

    def snapshot(self) -> J:
        if self._open is None:
            return self.subject
        told: dict[str, Sequence[object]] = {
            "notes": self._notes,
            "throws": self.throws,
            "gained": self.gained,
        }
        fields: dict[str, Any] = {key: tuple(each) for key, each in told.items()} | self.changes()
        return evolve(self.subject, steps=(*self.subject.steps, evolve(self._open, **fields)))


def history(campaign: Campaign, id: str) -> list[HistoryItem]:
    steps = campaign.get(id, SnapshotSubject).steps
    own = {step.seq for step in steps}
    return [
        HistoryItem(
            step.seq,
            step.occasion,
            "; ".join(f"{t.dice}: {'picked' if t.picked else t.value}" for t in step.throws),
            tuple(Rule(entry.name, entry.text) for entry in step.gained),
            "",
            step.notes,
            stands_alone=step.cause not in own,
        )
        for step in steps
    ]


def step_summaries(subject: SnapshotSubject) -> Iterator[StepSummary]:
    for step in subject.steps:
        said = " ".join((*(f"{entry.name}." for entry in step.gained), *step.notes))
        yield StepSummary(step.seq, step.day, step.cause, f"{step.occasion}: {said}".rstrip(": "))


def words(subject: SnapshotSubject) -> list[str]:
    rows = (f"{entry.name}: {entry.text}".rstrip(": ") for entry in entries_in(subject.held))
    notes = (*subject.public_notes.splitlines(), *subject.notes.splitlines())
    return list(dict.fromkeys((subject.name, *rows, *notes)))


def copy_snapshot_subject(subject: J, renumbering: Renumbering) -> J:
    steps = tuple(
        evolve(
            step,
            seq=renumbering.seqs[step.seq],
            cause=renumbering.cause(step.cause),
            day=renumbering.day(step.day),
        )
        for step in subject.steps
    )
    return evolve(subject, id=renumbering.ids[subject.id], steps=steps)


def update_rules(draft: Draft, changes: Sequence[Outdated]) -> Procedure[None]:
    yield from ()
    for id in dict.fromkeys(change.subject for change in changes):
        subject = draft.base.get(id, SnapshotSubject)
        names = []
        for change in changes:
            if change.subject == id and change.new is not None:
                subject = _swapped(subject, change.old, change.new, draft.library)
                names.append(change.new.name)
        journal = SnapshotWriter(draft, subject)
        journal.begin("Updated")
        journal.note(f"As the tables now have it: {', '.join(names)}.")


snapshot_game = partial(
    Game,
    history=history,
    step_summaries=step_summaries,
    words=words,
    copy=copy_snapshot_subject,
    update_rules=update_rules,
)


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
