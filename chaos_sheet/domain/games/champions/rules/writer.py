"""The writer through which the rules add steps to one character's history."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from attrs import define, evolve, field, frozen

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.enums import Fate, ProcedureName, Role, StepKind
from chaos_sheet.domain.games.champions.house_rules import house_rules
from chaos_sheet.domain.games.champions.princes_table import gifts_table, reigning_sponsor, table_id
from chaos_sheet.domain.games.champions.state import ChampionState
from chaos_sheet.domain.games.champions.steps import Step
from chaos_sheet.domain.history.renumbering import subject_id
from chaos_sheet.domain.history.writer import OpenStep, StepWriter
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.operations import Cap, Change, Gain, Operation
from chaos_sheet.domain.wfrp.profile import PERSONAL, STATS
from chaos_sheet.engine.procedure import Procedure, SubProcedure, roll_table
from chaos_sheet.engine.requests import Choose, Option, RollTable
from chaos_sheet.engine.tables import Effect, Entry, Row, Table


@define
class Context:
    """The circumstances of an effect. Never change one: it is unfrozen only to be quick to make."""

    because: str = ""
    """The name recorded as the cause of a change."""
    holding: int | None = None
    """The id of the holding that the effect belongs to."""
    time: int = 1
    """1 for the first of this row that the character holds, 2 for the second, and so on."""
    depth: int = 0
    """How many rows led to this one. It is limited, to catch tables that loop."""
    counts: bool = True
    """False if the rule at work does its own counting of gifts."""
    rule: str = ""
    """The ref of the row whose effect it is."""
    by_hand: bool = False
    """True if the GM asked for this very effect, so that no limit on followers applies."""


RuleResult = Procedure[None] | None
"""What a rule returns: a procedure to run, or None if it asks nothing and is already done."""


@frozen
class Rulebook:
    """The functions that carry out effects and named procedures.

    The rules reach them through the writer, because importing them would be circular.
    """

    effects: Mapping[type[Effect], Callable[["CharacterWriter", Any, Context], RuleResult]]
    procedures: Mapping[ProcedureName, Callable[["CharacterWriter", Context], RuleResult]]
    aftermath: Callable[["CharacterWriter", int], Procedure[None]]
    """Applies a character's fate to everyone else, which may include marking an heir."""


@frozen
class PendingFate:
    """A fate that a character is about to meet, and the reason to record for it."""

    fate: Fate
    reason: str


@define(kw_only=True)
class OpenCharacterStep(OpenStep):
    """A step of a character's history that is still being written."""

    kind: StepKind | None = None
    ops: list[Operation] = field(factory=list)
    afterwards: list[SubProcedure] = field(factory=list)
    """Procedures that run once this step has closed, so that steps never interleave."""
    doom: PendingFate | None = None
    """The fate that he meets when this step ends."""
    rules_applied: int = 0
    """How many rows this step has received. It is limited, to catch tables that loop."""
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
        """Returns the step so far, in the immutable form that history keeps."""
        return Step(**self.header(), kind=self.kind, ops=tuple(self.ops), copied=self.copied)


class CharacterWriter(StepWriter[OpenCharacterStep]):
    """The writer of one character's steps, which keeps `state` up to date as they are added.

    A rule opens a step with `begin`, adds operations with `do`, `change` and `gain`, and finishes
    with `close` or `end`. Only one step is open at a time. Get a writer with `of`, so that a draft
    has only one for each character.
    """

    def __init__(self, draft: Draft, rulebook: Rulebook, character: ChaosCharacter) -> None:
        super().__init__(draft, character.id)
        self.rulebook = rulebook
        self.house = house_rules(draft.base)
        self.character = character
        """The character without the steps written here. `snapshot` includes them."""
        self.state = ChampionState(character.profile, character.steps)
        self.at_creation = False
        self._steps = list(character.steps)
        self._later_steps: list[Step] = []
        """The steps that follow the open one, when that is in the middle of his history."""
        self._last_holding_id = max(self.state.ever_held, default=0)
        self._writing = False
        self._has_written = False

    @classmethod
    def of(cls, draft: Draft, rulebook: Rulebook, id: str) -> "CharacterWriter":
        """Returns the draft's writer for a character, creating it if there is none yet."""
        writer = draft.writers.get(id)
        if isinstance(writer, CharacterWriter):
            return writer
        return cls(draft, rulebook, draft.base.get(id, ChaosCharacter))

    @classmethod
    def newcomer(
        cls, draft: Draft, rulebook: Rulebook, name: str, role: Role, **details: Any
    ) -> "CharacterWriter":
        """Returns a writer for a new character, with a blank profile and his first step open.

        The `details` are further fields of `ChaosCharacter`.
        """
        seq = draft.next_seq()
        id = subject_id(name, seq)
        blank_profile = dict.fromkeys(STATS, 0)
        character = ChaosCharacter(id=id, name=name, role=role, profile=blank_profile, **details)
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
        """The champion at the top of his warband, who may be himself."""
        leader = self.leader
        return leader.head if leader else self

    @property
    def gifts_table(self) -> Table | None:
        return gifts_table(self.library, self.draft.base, self.god, self.state.sponsor)

    @property
    def gifts_id(self) -> str | None:
        """The id of his patron's table of gifts: his sponsor's, or else his god's."""
        if self.state.sponsor is None:
            return self.god.gifts
        prince = reigning_sponsor(self.draft.base, self.state.sponsor)
        return table_id(prince.id) if prince else self.god.gifts

    @property
    def room_for_followers(self) -> int | None:
        """How many more models his warband may have, or None if it has no limit."""
        head = self.head
        limit = head.character.max_followers
        if limit is None:
            return None
        return max(0, limit - sum(follower.state.count for follower in head.followers()))

    def within_room(self, count: int) -> int:
        """Returns how many of so many new followers his warband has room for."""
        room = self.room_for_followers
        return count if room is None else min(count, room)

    def reword(self, text: str) -> str:
        """Returns words about a man with the pronouns that suit this character."""
        return self.character.pronouns_in(self.state).reword(text)

    def other(self, id: str) -> "CharacterWriter":
        """Returns the writer for another character in the same draft."""
        return CharacterWriter.of(self.draft, self.rulebook, id)

    def snapshot(self) -> ChaosCharacter:
        """Returns the character with every step written so far, including the open one."""
        if not self._has_written:
            return self.character
        steps = self._steps_so_far() + self._later_steps
        return evolve(self.character, steps=tuple(steps))

    def revise(self, character: ChaosCharacter) -> None:
        """Replaces the details that no step records, such as his name and starting profile."""
        self.character = character
        if character.profile is not self.state.start:
            self._rebuild_state()

    def followers(self) -> list["CharacterWriter"]:
        """Returns his whole retinue, depth first: each leader is followed by those he leads."""
        writers_by_leader: dict[str, list[CharacterWriter]] = {}
        for writer in self.draft.writers.values():
            if isinstance(writer, CharacterWriter) and writer.state.joined:
                writers_by_leader.setdefault(writer.state.joined.leader, []).append(writer)
        return list(self._under(writers_by_leader))

    def _under(
        self, writers_by_leader: Mapping[str, list["CharacterWriter"]]
    ) -> Iterator["CharacterWriter"]:
        # Anyone with a writer may have changed leader, so the base is asked only for the rest.
        direct_followers = list(writers_by_leader.get(self.id, ()))
        for subject in self.draft.base.under(self.id):
            if subject.id not in self.draft.writers:
                direct_followers.append(self.other(subject.id))
        for follower in direct_followers:
            yield follower
            yield from follower._under(writers_by_leader)

    def direct_followers(self) -> list["CharacterWriter"]:
        """Returns those who answer directly to him."""
        return [follower for follower in self.followers() if follower.leader is self]

    def begin(self, occasion: StepKind | str, cause: int | None = None) -> None:
        """Opens a step of a given kind or title. `cause` is the seq of the step that led to it."""
        self._open(self.draft.next_seq(), occasion, cause)

    def begin_in_place_of(self, old: Step) -> None:
        """Opens a step where a removed one stood. Until it closes, he is as he was then."""
        self._later_steps = [step for step in self._steps if step.seq > old.seq]
        del self._steps[len(self._steps) - len(self._later_steps) :]
        self._open(old.seq, old.kind or old.occasion, old.cause)
        self.step.day = old.day
        self.step.copied = old.copied
        self._rebuild_state()

    def rewrite(self, old: Step) -> None:
        """Reopens one of his steps, with its dice and notes but none of its operations."""
        self._steps.remove(old)
        self.begin_in_place_of(old)
        self.step.notes = list(old.notes)
        self.step.throws = list(old.throws)

    def close(self) -> Procedure[None]:
        """Closes the open step, and then runs the procedures queued by `later`."""
        self.end()
        yield from self.step.afterwards

    def end(self) -> None:
        """Closes the open step, without running anything queued by `later`."""
        self._steps.append(self.step.closed())
        self._writing = False
        if self._later_steps:
            self._steps = self._steps + self._later_steps
            self._later_steps = []
            self._rebuild_state()

    def write(
        self, occasion: StepKind | str, cause: int | None, *ops: Operation, note: str = ""
    ) -> int:
        """Writes a whole step that asks nothing, and returns its seq."""
        self.begin(occasion, cause)
        for op in ops:
            self.do(op)
        if note:
            self.note(note)
        self.end()
        return self.step.seq

    def later(self, procedure: Procedure[Any], unwatched_as: str = "") -> None:
        """Queues a procedure to run when the open step has closed.

        With `unwatched_as`, it is a sub-procedure of that title which the GM need not watch.
        """
        self.step.afterwards.append(SubProcedure(unwatched_as, procedure))

    def go_back_to(self, earlier: OpenCharacterStep, reason: str) -> None:
        """Undoes everything since `earlier` was copied. The dice stay on record, set aside."""
        for throw in self.step.throws[len(earlier.throws) :]:
            earlier.throws.append(evolve(throw, set_aside=throw.set_aside or reason))
        earlier.rules_applied = self.step.rules_applied
        self.step = earlier
        self._rebuild_state()

    def do(self, op: Operation) -> None:
        """Adds an operation to the open step, and applies it to `state`."""
        self.step.ops.append(op)
        self.state.apply(op, self.step.seq)

    def change(self, change: Change) -> None:
        """Changes a characteristic. Taking it to 0 may doom him to Spawnhood or death."""
        before = self.state.innate[change.stat]
        self.do(change)
        after = self.state.innate[change.stat]
        if before >= 1 and after < 1:
            reason = f"{change.because} took {change.stat} to 0."
            if change.stat in PERSONAL:
                self.doom(Fate.SPAWN, reason)
            elif change.fatal:
                self.doom(Fate.DEAD, reason)

    def doom(self, fate: Fate, reason: str) -> None:
        """Sets the fate that he meets when the step ends. Only death replaces one already set."""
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
        """Gives him a new holding, and returns its id."""
        self._last_holding_id += 1
        self.do(Gain(self._last_holding_id, rule, kind, name, text, within, lasting, spare))
        return self._last_holding_id

    def roll_on(self, request: RollTable) -> Procedure[Row]:
        """Rolls on a table and returns the row, with a note if the GM took a barred one."""
        if request.barred:
            return self._roll_with_barred_rows(request)
        return roll_table(request, self.step.throws)

    def _roll_with_barred_rows(self, request: RollTable) -> Procedure[Row]:
        row = yield from roll_table(request, self.step.throws)
        if row.id in request.barred:
            self._note_overruling(request.barred[row.id])
        return row

    def choose(self, prompt: str, purpose: str, *options: Option) -> Procedure[str]:
        """Asks for a choice and returns the option's id, with a note if it breaks a rule."""
        chosen: str = yield Choose(prompt, options, purpose)
        for option in options:
            if option.id == chosen and option.breaks:
                self._note_overruling(option.breaks)
        return chosen

    def _note_overruling(self, rule: str) -> None:
        self.note(f"The GM overruled: {rule}")

    def _open(self, seq: int, occasion: StepKind | str, cause: int | None) -> None:
        assert not self._writing
        kind = occasion if isinstance(occasion, StepKind) else None
        title = "" if kind else occasion
        day = self.draft.base.day
        self.open_step(OpenCharacterStep(seq=seq, kind=kind, occasion=title, cause=cause, day=day))
        self._writing = True
        self._has_written = True

    def _steps_so_far(self) -> list[Step]:
        """Returns his steps up to and including the open one, if any is open."""
        if self._writing:
            return [*self._steps, self.step.closed()]
        return list(self._steps)

    def _rebuild_state(self) -> None:
        self.state = ChampionState(self.character.profile, self._steps_so_far())
