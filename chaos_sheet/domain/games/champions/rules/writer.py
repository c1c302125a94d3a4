"""Writing one character's steps."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from attrs import define, evolve, field, frozen

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.enums import Fate, Named, Role, StepKind
from chaos_sheet.domain.games.champions.house_rules import house_rules
from chaos_sheet.domain.games.champions.princes_table import gifts_table, reigning, table_id
from chaos_sheet.domain.games.champions.state import ChampionState
from chaos_sheet.domain.games.champions.steps import Step
from chaos_sheet.domain.history.renumbering import subject_id
from chaos_sheet.domain.history.writer import OpenStep, StepWriter
from chaos_sheet.domain.wfrp.entries import Creature
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.operations import Cap, Change, Gain, Operation
from chaos_sheet.domain.wfrp.profile import PERSONAL, STATS
from chaos_sheet.engine.procedure import (
    Procedure,
    SubProcedure,
    ask,
    limits_reached,
    roll_table,
)
from chaos_sheet.engine.requests import Choose, Option, RollTable
from chaos_sheet.engine.tables import Effect, Entry, Row, Table


class Context(NamedTuple):
    """Where an effect is happening. A tuple, as one is made for every row received."""

    because: str = ""
    """The name that a change is put down to."""
    holding: int | None = None
    time: int = 1
    depth: int = 0
    counts: bool = True
    """False if the rule at work does its own counting of gifts."""
    rule: str = ""
    """The ref of the row whose effect it is."""


RuleResult = Procedure[None] | None
"""A rule that asks nothing is a plain function."""


@frozen
class Rulebook:
    """How each effect and named procedure is carried out."""

    effects: Mapping[type[Effect], Callable[["CharacterWriter", Any, Context], RuleResult]]
    procedures: Mapping[Named, Callable[["CharacterWriter", Context], RuleResult]]
    aftermath: Callable[["CharacterWriter", int], Procedure[None]]
    """What a fate means for everyone else. It may mark an heir, and so begin the rules anew."""


@frozen
class PendingFate:
    fate: Fate
    reason: str


@define(kw_only=True)
class OpenCharacterStep(OpenStep):
    kind: StepKind | None = None
    ops: list[Operation] = field(factory=list)
    afterwards: list[SubProcedure] = field(factory=list)
    """What it does to other characters, which waits so that steps never interleave."""
    doom: PendingFate | None = None
    rules_applied: int = 0
    copied: bool = False

    def copy(self) -> "OpenCharacterStep":
        return evolve(
            self,
            notes=list(self.notes),
            throws=list(self.throws),
            ops=list(self.ops),
            afterwards=list(self.afterwards),
        )

    def closed(self) -> Step:
        return Step(**self.header(), kind=self.kind, ops=tuple(self.ops), copied=self.copied)


class CharacterWriter(StepWriter[OpenCharacterStep]):
    """Keeps a character's standing up to date while a rule adds to his open step."""

    def __init__(self, draft: Draft, rulebook: Rulebook, character: ChaosCharacter) -> None:
        super().__init__(draft, character.id)
        self.rulebook = rulebook
        self.house = house_rules(draft.base)
        self.character = character
        """As he was found or last revised; `snapshot` has the new steps too."""
        self.state = ChampionState(character.profile, character.steps)
        self.at_creation = False
        self._steps = list(character.steps)
        self._later: list[Step] = []
        self._last_holding = max(self.state.ever_held, default=0)
        self._writing = self._has_written = False

    @classmethod
    def of(cls, draft: Draft, rulebook: Rulebook, id: str) -> "CharacterWriter":
        writer = draft.writers.get(id)
        if isinstance(writer, CharacterWriter):
            return writer
        return cls(draft, rulebook, draft.base.get(id, ChaosCharacter))

    @classmethod
    def newcomer(
        cls, draft: Draft, rulebook: Rulebook, name: str, god: God, creature: Creature, role: Role
    ) -> "CharacterWriter":
        """A character whose profile is yet to be rolled, with his first step open."""
        seq = draft.next_seq()
        id = subject_id(name, seq)
        blank = dict.fromkeys(STATS, 0)
        character = ChaosCharacter(
            id=id, name=name, god=god, creature=creature, role=role, profile=blank
        )
        writer = cls(draft, rulebook, character)
        writer._open(seq, "Former life" if role is Role.CHAMPION else "Joins", None)
        if writer.house.capped:
            writer.do(Cap(on=True))
        return writer

    @property
    def id(self) -> str:
        return self.character.id

    @property
    def god(self) -> God:
        return self.character.god

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def is_champion(self) -> bool:
        return self.character.role is Role.CHAMPION or self.state.promoted

    @property
    def leader(self) -> "CharacterWriter | None":
        return self.other(self.state.joined.leader) if self.state.joined else None

    @property
    def head(self) -> "CharacterWriter":
        """The champion of his warband."""
        return self.leader.head if self.leader else self

    @property
    def gifts_table(self) -> Table | None:
        return gifts_table(self.library, self.draft.base, self.god, self.state.sponsor)

    @property
    def gifts_id(self) -> str | None:
        prince = reigning(self.draft.base, self.state.sponsor)
        return table_id(prince.id) if prince else self.god.gifts

    def other(self, id: str) -> "CharacterWriter":
        return CharacterWriter.of(self.draft, self.rulebook, id)

    def snapshot(self) -> ChaosCharacter:
        steps = (*self._steps, *([self.step.closed()] if self._writing else []), *self._later)
        return evolve(self.character, steps=steps) if self._has_written else self.character

    def revise(self, character: ChaosCharacter) -> None:
        self.character = character
        self._refold()

    def followers(self) -> list["CharacterWriter"]:
        """His whole retinue, each straight after his own leader."""
        led: dict[str, list[CharacterWriter]] = {}
        for writer in self.draft.writers.values():
            if isinstance(writer, CharacterWriter) and writer.state.joined:
                led.setdefault(writer.state.joined.leader, []).append(writer)

        def under(id: str) -> "Iterator[CharacterWriter]":
            unread = [
                each.id for each in self.draft.base.under(id) if each.id not in self.draft.writers
            ]
            for follower in (*led.get(id, ()), *map(self.other, unread)):
                yield follower
                yield from under(follower.id)

        return list(under(self.id))

    def charges(self) -> list["CharacterWriter"]:
        """Those who answer directly to him."""
        return [each for each in self.followers() if each.leader is self]

    def begin(self, occasion: StepKind | str, cause: int | None = None) -> None:
        self._open(self.draft.next_seq(), occasion, cause)

    def begin_in_place_of(self, old: Step) -> None:
        """Write a step where a removed one stood. Until it closes, he is as he was then."""
        self._later = [step for step in self._steps if step.seq > old.seq]
        del self._steps[len(self._steps) - len(self._later) :]
        self._open(old.seq, old.kind or old.occasion, old.cause)
        self.step.day = old.day
        self.step.copied = old.copied
        self._refold()

    def rewrite(self, old: Step) -> None:
        """Open one of his steps again, with its dice and notes but none of its operations."""
        self._steps.remove(old)
        self.begin_in_place_of(old)
        self.step.notes = list(old.notes)
        self.step.throws = list(old.throws)

    def close(self) -> Procedure[None]:
        self.end()
        yield from self.step.afterwards

    def end(self) -> None:
        """Close a step that has nothing waiting on it."""
        self._steps.append(self.step.closed())
        self._writing = False
        if self._later:
            self._steps = self._steps + self._later
            self._later = []
            self._refold()

    def write(
        self, occasion: StepKind | str, cause: int | None, *ops: Operation, note: str = ""
    ) -> int:
        """A whole step that asks nothing."""
        self.begin(occasion, cause)
        for op in ops:
            self.do(op)
        if note:
            self.note(note)
        self.end()
        return self.step.seq

    def later(self, procedure: Procedure[Any], unwatched_as: str = "") -> None:
        self.step.afterwards.append(SubProcedure(unwatched_as, procedure))

    def go_back_to(self, earlier: OpenCharacterStep, reason: str) -> None:
        """Undo all since `earlier` was copied, but keep the dice on record."""
        since = self.step.throws[len(earlier.throws) :]
        earlier.throws += [evolve(throw, set_aside=throw.set_aside or reason) for throw in since]
        earlier.rules_applied = self.step.rules_applied
        self.step = earlier
        self._refold()

    def do(self, op: Operation) -> None:
        self.step.ops.append(op)
        self.state.fold(op, self.step.seq)

    def change(self, change: Change) -> None:
        """Change a characteristic as a rule does, which may seal his fate."""
        before = self.state.innate[change.stat]
        self.do(change)
        if before >= 1 > self.state.innate[change.stat]:
            reason = f"{change.because} took {change.stat} to 0."
            if change.stat in PERSONAL:
                self.doom(Fate.SPAWN, reason)
            elif change.fatal:
                self.doom(Fate.DEAD, reason)

    def doom(self, fate: Fate, reason: str) -> None:
        """He meets this fate when the step ends. He can meet only one, and death comes first."""
        if self.state.fate is None and (self.step.doom is None or fate is Fate.DEAD):
            self.step.doom = PendingFate(fate, reason)

    def gain(
        self,
        kind: Kind,
        rule: Entry | None = None,
        *,
        name: str = "",
        text: str = "",
        within: int | None = None,
        lasting: tuple[Effect, ...] = (),
        spare: bool = False,
    ) -> int:
        self._last_holding += 1
        self.do(Gain(self._last_holding, rule, kind, name, text, within, lasting, spare))
        return self._last_holding

    def barred(self, table: Table) -> dict[str, str]:
        """The rows that he holds as often as he may, and those that the GM never accepts."""
        held = self.state.held
        barred = (
            limits_reached(table, lambda row: held.get(row.ref, 0)) if table.limited_rows else {}
        )
        for row in table.entries if self.house.never else ():
            if row.ref in self.house.never:
                barred[row.id] = f"{row.name} is never accepted in this campaign."
        return barred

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

    def _open(self, seq: int, occasion: StepKind | str, cause: int | None) -> None:
        assert not self._writing
        kind = occasion if isinstance(occasion, StepKind) else None
        title = "" if kind else occasion
        day = self.draft.base.day
        self.open_step(OpenCharacterStep(seq=seq, kind=kind, occasion=title, cause=cause, day=day))
        self._writing = True
        self._has_written = True

    def _refold(self) -> None:
        unfinished = [self.step.closed()] if self._writing else []
        self.state = ChampionState(self.character.profile, self._steps + unfinished)
