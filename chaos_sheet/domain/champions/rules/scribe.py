"""Writing one character's steps."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from attrs import define, evolve, field, frozen

from chaos_sheet.domain.champions.character import Character
from chaos_sheet.domain.champions.entries import Creature, God
from chaos_sheet.domain.champions.profile import PERSONAL, Stat
from chaos_sheet.domain.champions.standing import Standing
from chaos_sheet.domain.champions.steps import Change, Gain, Operation, Step
from chaos_sheet.domain.champions.terms import Fate, Kind, Named, Role
from chaos_sheet.domain.draft import Draft
from chaos_sheet.engine.dice import Dice
from chaos_sheet.engine.procedure import Aside, Procedure, Throw, ask, roll_dice, roll_table
from chaos_sheet.engine.requests import Choose, Option, RollTable
from chaos_sheet.engine.tables import Effect, Entry, Row


@frozen
class Context:
    """Where an effect is happening."""

    because: str = ""
    """The name that a change is put down to."""
    holding: int | None = None
    time: int = 1
    depth: int = 0


Outcome = Procedure[None] | None
"""A rule that asks nothing is a plain function."""


@frozen
class Rulebook:
    """How each effect and named procedure is carried out."""

    effects: Mapping[type[Effect], Callable[["Scribe", Any, Context], Outcome]]
    procedures: Mapping[Named, Callable[["Scribe", Context], Outcome]]


@frozen
class Doom:
    fate: Fate
    reason: str


@define
class OpenStep:
    seq: int
    occasion: str
    cause: int | None
    notes: list[str] = field(factory=list)
    throws: list[Throw] = field(factory=list)
    ops: list[Operation] = field(factory=list)
    afterwards: list[Aside] = field(factory=list)
    """What it does to other characters, which waits so that steps never interleave."""
    doom: Doom | None = None
    rules_applied: int = 0

    def copy(self) -> "OpenStep":
        lists = self.notes[:], self.throws[:], self.ops[:], self.afterwards[:]
        return OpenStep(self.seq, self.occasion, self.cause, *lists, self.doom)

    def closed(self) -> Step:
        parts = tuple(self.notes), tuple(self.throws), tuple(self.ops)
        return Step(self.seq, self.occasion, self.cause, *parts)


class Scribe:
    """Keeps a character's standing up to date while a rule adds to his open step."""

    step: OpenStep

    def __init__(self, draft: Draft, rulebook: Rulebook, character: Character) -> None:
        self.draft = draft
        self.library = draft.library
        self.rulebook = rulebook
        self.character = character
        """As he was found or last revised; `snapshot` has the new steps too."""
        self.standing = Standing(character.profile, character.steps)
        self.at_creation = False
        self._steps = list(character.steps)
        self._writing = False
        draft.writers[character.id] = self

    @classmethod
    def of(cls, draft: Draft, rulebook: Rulebook, id: str) -> "Scribe":
        writer = draft.writers.get(id)
        if isinstance(writer, Scribe):
            return writer
        return cls(draft, rulebook, draft.base.get(id, Character))

    @classmethod
    def newcomer(
        cls, draft: Draft, rulebook: Rulebook, name: str, god: God, creature: Creature, role: Role
    ) -> "Scribe":
        """A character whose profile is yet to be rolled, with his first step open."""
        seq = draft.next_seq()
        # Small letters and digits only, so that the id needs no quotes in the file.
        id = "-".join([*re.findall("[a-z0-9]+", name.lower()[:24]), str(seq)])
        blank = dict.fromkeys(Stat, 0)
        character = Character(
            id=id, name=name, god=god, creature=creature, role=role, profile=blank
        )
        scribe = cls(draft, rulebook, character)
        scribe._open(OpenStep(seq, "Former life" if role is Role.CHAMPION else "Joins", None))
        return scribe

    @property
    def id(self) -> str:
        return self.character.id

    @property
    def god(self) -> God:
        return self.character.god

    def snapshot(self) -> Character:
        unfinished = [self.step.closed()] if self._writing else []
        if not unfinished and len(self._steps) == len(self.character.steps):
            return self.character
        return evolve(self.character, steps=(*self._steps, *unfinished))

    def revise(self, character: Character) -> None:
        self.character = character
        self._refold()

    def followers(self) -> list["Scribe"]:
        ids = dict.fromkeys([*(f.id for f in self.draft.base.under(self.id)), *self.draft.writers])
        scribes = (Scribe.of(self.draft, self.rulebook, id) for id in ids)
        return [s for s in scribes if s.standing.joined and s.standing.joined.leader == self.id]

    def begin(self, occasion: str, cause: int | None = None) -> None:
        self._open(OpenStep(self.draft.next_seq(), occasion, cause))

    def close(self) -> Procedure[None]:
        self._steps.append(self.step.closed())
        self._writing = False
        yield from self.step.afterwards

    def go_back_to(self, earlier: OpenStep, reason: str) -> None:
        """Undo all since `earlier` was copied, but keep the dice on record."""
        since = self.step.throws[len(earlier.throws) :]
        earlier.throws += [evolve(throw, set_aside=throw.set_aside or reason) for throw in since]
        earlier.rules_applied = self.step.rules_applied
        self.step = earlier
        self._refold()

    def do(self, op: Operation) -> None:
        self.step.ops.append(op)
        self.standing.fold(op, self.step.seq)

    def change(self, change: Change) -> None:
        """Change a characteristic as a rule does, which may seal his fate."""
        before = self.standing.innate[change.stat]
        self.do(change)
        if before >= 1 > self.standing.innate[change.stat]:
            reason = f"{change.because} took {change.stat} to 0."
            if change.stat in PERSONAL:
                self.doom(Fate.SPAWN, reason)
            elif change.fatal:
                self.doom(Fate.DEAD, reason)

    def doom(self, fate: Fate, reason: str) -> None:
        """He meets this fate when the step ends. He can meet only one, and death comes first."""
        if self.standing.fate is None and (self.step.doom is None or fate is Fate.DEAD):
            self.step.doom = Doom(fate, reason)

    def gain(
        self,
        kind: Kind,
        rule: Entry | None = None,
        *,
        name: str = "",
        text: str = "",
        within: int | None = None,
        lasting: tuple[Effect, ...] = (),
    ) -> int:
        id = max(self.standing.ever_held, default=0) + 1
        self.do(Gain(id, kind, rule, name, text, within, lasting))
        return id

    def note(self, text: str) -> None:
        self.step.notes.append(text)

    def roll(self, dice: Dice, prompt: str, purpose: str) -> Procedure[int]:
        return roll_dice(dice, prompt, purpose, self.step.throws)

    def roll_on(self, request: RollTable) -> Procedure[Row]:
        row = yield from roll_table(request, self.step.throws)
        self._note_breach(request.barred.get(row.id, ""))
        return row

    def choose(self, prompt: str, purpose: str, *options: Option) -> Procedure[str]:
        chosen = yield from ask(Choose(prompt, options, purpose))
        self._note_breach(next(option.breaks for option in options if option.id == chosen))
        return chosen

    def _note_breach(self, rule: str) -> None:
        if rule:
            self.note(f"The GM overruled: {rule}")

    def _open(self, step: OpenStep) -> None:
        assert not self._writing
        self.step, self._writing = step, True

    def _refold(self) -> None:
        self.standing = Standing(self.character.profile, self.snapshot().steps)
