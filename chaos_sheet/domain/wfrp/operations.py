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


class ChangeMode(StrEnum):
    """The way in which a Change combines its value with the old one."""

    ADD = "add"
    MULTIPLY = "multiply"
    SET = "set"
    MEAN = "mean"
    FLOOR = "floor"


@frozen
class Change(Operation):
    """A change to one characteristic. `because` names its cause, for the sheet."""

    op = "change"
    stat: Stat
    how: ChangeMode
    value: Number
    because: str
    min: Number | None = None
    max: Number | None = None
    round: Rounding | None = None
    fatal: bool = False
    holding: int | None = None
    """The gift or attribute whose own effect it is."""

    def applied_to(self, old: Number) -> Number:
        """Returns the characteristic's new value, rounded and kept within the limits."""
        new = self._unbounded(old)
        if self.round is not None:
            new = floor(new) if self.round is Rounding.DOWN else floor(new + Fraction(1, 2))
        natural_minimum = 1 if self.stat in BODILY and not self.fatal else 0
        minimum = max(self.min or 0, natural_minimum)
        # A limit stops a change; it never pulls back a value that is already past it.
        if new < minimum:
            new = max(new, min(old, minimum))
        if self.max is not None:
            new = min(new, max(old, self.max))
        return new

    def _unbounded(self, old: Number) -> Number:
        match self.how:
            case ChangeMode.ADD:
                return old + self.value
            case ChangeMode.MULTIPLY:
                return old * self.value
            case ChangeMode.SET:
                return self.value
            case ChangeMode.MEAN:
                return Fraction(old + self.value, 2)
            case ChangeMode.FLOOR:
                return max(old, self.value)


@frozen
class Lock(Operation):
    """A lock on a characteristic, which then ignores changes until `holding` is lost."""

    op = "lock"
    stat: Stat
    because: str
    holding: int | None = None


@frozen
class Gain(Operation):
    """The gaining of a holding, which is part of another if `within` gives that one's id.

    `name` and `text` are for what has no rule behind it, such as the GM's own inventions.
    """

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
    """Whether this detail marks its parent as a second copy, of no use until given away."""

    # Most gains are at these two defaults, which a campaign file then leaves out.
    @kind.default
    def _default_kind(self) -> Kind:
        if self.rule is None:
            return Kind.DETAIL
        return _KINDS.get(self.rule.gives, Kind.DETAIL)

    @lasting.default
    def _default_lasting(self) -> tuple[Effect, ...]:
        effects = self.rule.effects if self.rule else ()
        return tuple(
            effect for effect in effects if isinstance(effect, Lasting) and not effect.when
        )


@frozen
class Lose(Operation):
    """The loss of a holding and all its parts."""

    op = "lose"
    id: int


@frozen
class Forge(Operation):
    """The merging of two weapons: the powers of `id` pass to `into`, and `id` is lost."""

    op = "forge"
    id: int
    into: int


@frozen
class Reword(Operation):
    """A new name and text for a holding."""

    op = "reword"
    id: int
    name: str
    text: str


@frozen
class SetAttack(Operation):
    """The GM's own attack for a holding, in place of the one called `replaces`, if it has that.

    With no `attack`, the old one is only taken away.
    """

    op = "set-attack"
    id: int
    replaces: str = ""
    attack: Effect | None = None


@frozen
class ChangeCount(Operation):
    """A change in the number of creatures that share the sheet."""

    op = "muster"
    change: int
    afresh: bool = False
    """Whether to count from 0, as for creatures that were split from a unit."""


@frozen
class Cap(Operation):
    """The switching on or off, for him, of the house rule that caps characteristics."""

    op = "cap"
    on: bool


OPERATIONS = (Change, Lock, Gain, Lose, Forge, Reword, SetAttack, Cap, ChangeCount)


@frozen(kw_only=True)
class CharacterStep(StepHeader):
    """One event in a character's history, with the operations that it applied."""

    ops: tuple[Operation, ...] = ()
