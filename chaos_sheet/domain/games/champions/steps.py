"""A history: steps, and the operations in them. They hold all that was rolled."""

from enum import StrEnum
from fractions import Fraction
from math import floor

from attrs import field, frozen

from chaos_sheet.domain.campaign import comes_earlier
from chaos_sheet.domain.games.champions.effects import Lasting
from chaos_sheet.domain.games.champions.enums import STEP_TITLES, Fate, Kind, Rounding, StepKind
from chaos_sheet.domain.games.champions.profile import BODILY, Number, Stat
from chaos_sheet.engine.procedure import Throw
from chaos_sheet.engine.tables import Effect, Entry

_KINDS = {kind.value: kind for kind in Kind}


class How(StrEnum):
    ADD = "add"
    MULTIPLY = "multiply"
    SET = "set"
    MEAN = "mean"
    FLOOR = "floor"


@frozen
class Change:
    op = "change"
    stat: Stat
    how: How
    value: Number
    because: str
    min: Number | None = None
    max: Number | None = None
    round: Rounding | None = None
    fatal: bool = False
    holding: int | None = None
    """The gift or attribute whose own effect it is."""

    def applied_to(self, old: Number) -> Number:
        new = self._unbounded(old)
        if self.round is not None:
            new = floor(new if self.round is Rounding.DOWN else new + Fraction(1, 2))
        least = max(self.min or 0, 1 if self.stat in BODILY and not self.fatal else 0)
        # A limit stops a change; it never pulls back a value that is already past it.
        new = max(new, min(old, least))
        return new if self.max is None else min(new, max(old, self.max))

    def _unbounded(self, old: Number) -> Number:
        match self.how:
            case How.ADD:
                return old + self.value
            case How.MULTIPLY:
                return old * self.value
            case How.SET:
                return self.value
            case How.MEAN:
                return Fraction(old + self.value, 2)
            case How.FLOOR:
                return max(old, self.value)


@frozen
class Lock:
    """The characteristic ignores later changes, until `holding` is lost."""

    op = "lock"
    stat: Stat
    because: str
    holding: int | None = None


@frozen
class Gain:
    """`name` and `text` are for what has no rule behind it, such as the GM's own inventions."""

    op = "gain"
    id: int
    rule: Entry | None = None
    kind: Kind = field()
    name: str = ""
    text: str = ""
    within: int | None = None
    lasting: tuple[Effect, ...] = field()
    """The effects that go on while it is held, with their dice rolled and conditions tested."""
    spare: bool = False
    """This detail marks what it is within as a second copy, which does nothing until given away."""

    # Most gains are at these two defaults, which a campaign file then leaves out.
    @kind.default
    def _rules_own_kind(self) -> Kind:
        return _KINDS.get(self.rule.gives, Kind.DETAIL) if self.rule else Kind.DETAIL

    @lasting.default
    def _rules_own_lasting_effects(self) -> tuple[Effect, ...]:
        effects = self.rule.effects if self.rule else ()
        return tuple(
            effect for effect in effects if isinstance(effect, Lasting) and not effect.when
        )


@frozen
class Lose:
    op = "lose"
    id: int


@frozen
class Forge:
    """One weapon's powers pass into another, and it is gone."""

    op = "forge"
    id: int
    into: int


@frozen
class Reword:
    op = "reword"
    id: int
    name: str
    text: str


@frozen
class CountReward:
    op = "count-reward"
    refused: bool = False
    from_god: bool = False
    """It came from his god's own table."""


@frozen
class CountGift:
    op = "count-gift"
    change: int = 1


@frozen
class Become:
    op = "become"
    fate: Fate


@frozen
class Join:
    op = "join"
    leader: str
    gift: int | None = None
    """The leader's holding that brought it."""


@frozen
class Leave:
    op = "leave"


@frozen
class ChangeCount:
    op = "muster"
    change: int
    afresh: bool = False
    """Count from nothing, as for those parted from a unit."""


@frozen
class Lead:
    """He becomes a champion with no master."""

    op = "lead"
    succeeding: str | None = None


@frozen
class Serve:
    """He is a Daemon Prince's champion."""

    op = "serve"
    sponsor: str


@frozen
class Patronage:
    """What sponsoring has just brought a Prince, and how much of it he owes his own sponsor."""

    op = "patronage"
    wounds: int = 0
    passed_up: int = 0
    fallen: int = 0


@frozen
class Hold:
    """The part of a reward that he now has in hand."""

    op = "hold"
    part: Number


@frozen
class Cap:
    """The house rule that caps characteristics starts or stops applying to him."""

    op = "cap"
    on: bool


Operation = (
    (Change | Lock | Gain | Lose | Forge | Reword | Cap)
    | (CountReward | CountGift | Hold | Become | Serve | Patronage)
    | (Join | Leave | Lead | ChangeCount)
)


@frozen(kw_only=True)
class Step:
    seq: int
    kind: StepKind | None = None
    occasion: str = ""
    """Its title, if it is of no particular kind. No rule reads it."""
    cause: int | None = field(default=None, validator=comes_earlier)
    """The `seq` of the step that led to this one."""
    notes: tuple[str, ...] = ()
    throws: tuple[Throw, ...] = ()
    ops: tuple[Operation, ...] = ()
    day: int = 1
    copied: bool = False
    """It happened to the unit that he was split from, and is told there."""

    @property
    def title(self) -> str:
        return STEP_TITLES[self.kind] if self.kind else self.occasion
