"""What a procedure can ask. Each request knows how it is answered when nobody is there."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from attrs import define, field, frozen

from chaos_sheet.engine.dice import Dice, DiceError, Roll
from chaos_sheet.engine.tables import Table

A = TypeVar("A")


@define
class Request(Generic[A]):
    """Something that a procedure asks. `A` is the type of the answer.

    Nothing changes a request. They are not frozen because that takes twice as long to make, and
    a simulation makes millions.
    """

    prompt: str

    def unattended(self, random: Random) -> A:
        """Returns the answer to use when no person is there."""
        raise NotImplementedError

    def obvious(self, random: Random) -> A:
        """Returns the answer for a person who lets the rest play out."""
        return self.unattended(random)

    @property
    def is_foregone(self) -> bool:
        """Whether every answer comes to the same, so that a person need not be asked."""
        return False


@define
class RollDice(Request[Roll]):
    """A request for a roll of dice."""

    dice: Dice
    purpose: str
    """A stable name for scripts, such as "skill-loss"."""
    apart: bool = False
    """The rule looks at each die, so a sum will not do."""

    def read(self, typed: str) -> Roll:
        roll = self.dice.read_thrown(typed)
        if self.apart and not roll.faces:
            raise DiceError("Each die matters here, so type them all, with spaces between.")
        return roll

    def unattended(self, random: Random) -> Roll:
        return self.dice.roll(random)

    @property
    def is_foregone(self) -> bool:
        return self.dice.low == self.dice.high


@frozen
class Picked:
    """A row that the GM pointed at instead of rolling."""

    row_id: str


@define
class RollTable(Request[Roll | Picked]):
    """A request for a roll on a table. The GM may pick a row instead."""

    table: Table
    barred: Mapping[str, str] = field(factory=dict)
    """The rule that each of these row ids would break. Rolled, they are rolled again."""
    free_choice: bool = False

    @property
    def dice(self) -> Dice:
        return self.table.dice

    def read(self, typed: str) -> Roll:
        return self.dice.read_thrown(typed)

    def unattended(self, random: Random) -> Roll:
        return self.table.dice.roll(random)

    @property
    def is_foregone(self) -> bool:
        return len(self.table.entries) == 1 and not self.barred and not self.table.gaps


class Option(NamedTuple):
    """One of the answers offered in a choice."""

    id: str
    label: str
    text: str = ""
    breaks: str = ""
    """The rule against it. The GM may take it anyway."""


@define
class Choose(Request[str]):
    """A choice of one option, answered with its id. The first option is the obvious one."""

    options: Sequence[Option]
    purpose: str
    unasked: str | None = None
    """The answer when no person is there, if that is not the obvious one."""

    def unattended(self, random: Random) -> str:
        return self.options[0].id if self.unasked is None else self.unasked

    def obvious(self, random: Random) -> str:
        return self.unattended(random) if self.unasked is None else self.options[0].id

    @property
    def is_foregone(self) -> bool:
        return len(self.options) == 1 and not self.options[0].breaks


@define
class Draw(Choose):
    """A choice that the rules leave to chance, with no particular dice."""

    among: int | None = None
    """Chance draws from only the first so many options. The GM may still pick a later one."""

    def unattended(self, random: Random) -> str:
        return random.choice(self.options[: self.among]).id


@define
class ChooseSome(Request[tuple[str, ...]]):
    """A choice of exactly `count` options, answered with their ids. The first are obvious."""

    options: Sequence[Option]
    count: int
    purpose: str

    def unattended(self, random: Random) -> tuple[str, ...]:
        return tuple(option.id for option in self.options[: self.count])

    @property
    def is_foregone(self) -> bool:
        return not 0 < self.count < len(self.options)


@define
class AskText(Request[str]):
    """A request for a piece of text, such as a name."""

    purpose: str
    suggestion: str = ""

    def unattended(self, random: Random) -> str:
        return self.suggestion


@define
class Seed(Request[int]):
    """Randomness for names and sigils. No person is ever asked for it."""

    def unattended(self, random: Random) -> int:
        return random.getrandbits(32)


AnyRequest = Request[Any]
RandomRequest = RollTable | RollDice | Draw
