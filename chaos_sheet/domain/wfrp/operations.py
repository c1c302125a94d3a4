"""The operations that change a character. Applied in order, they give its state."""

from enum import StrEnum
from fractions import Fraction
from math import floor
from typing import ClassVar

from attrs import field, frozen

from chaos_sheet.domain.history.step import StepHeader
from chaos_sheet.domain.wfrp.effects import Lasting
from chaos_sheet.domain.wfrp.enums import Kind, Rounding
from chaos_sheet.domain.wfrp.profile import BODILY, Number, Stat
from chaos_sheet.engine.tables import Effect, Entry

_KINDS = {kind.value: kind for kind in Kind}


@frozen
class Operation:
    """One change to a character, with whatever was rolled for it. A step holds a list of them."""

    op: ClassVar[str]
    """Its name in a campaign file."""


class How(StrEnum):
    ADD = "add"
    MULTIPLY = "multiply"
    SET = "set"
    MEAN = "mean"
    FLOOR = "floor"


@frozen
class Change(Operation):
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
class Lock(Operation):
    """The characteristic ignores later changes, until `holding` is lost."""

    op = "lock"
    stat: Stat
    because: str
    holding: int | None = None


@frozen
class Gain(Operation):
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
class Lose(Operation):
    op = "lose"
    id: int


@frozen
class Forge(Operation):
    """One weapon's powers pass into another, and it is gone."""

    op = "forge"
    id: int
    into: int


@frozen
class Reword(Operation):
    op = "reword"
    id: int
    name: str
    text: str


@frozen
class ChangeCount(Operation):
    op = "muster"
    change: int
    afresh: bool = False
    """Count from nothing, as for those parted from a unit."""


@frozen
class Cap(Operation):
    """The house rule that caps characteristics starts or stops applying to him."""

    op = "cap"
    on: bool


OPERATIONS = (Change, Lock, Gain, Lose, Forge, Reword, Cap, ChangeCount)


@frozen(kw_only=True)
class CharacterStep(StepHeader):
    ops: tuple[Operation, ...] = ()
