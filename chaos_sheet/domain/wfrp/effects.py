"""The effects that a row may have on any WFRP character. docs/tables.md describes each."""

import re
from collections.abc import Iterator

from attrs import evolve, field, frozen
from attrs.validators import ge, le

from chaos_sheet.domain.wfrp import table_ids
from chaos_sheet.domain.wfrp.enums import AttackSkill, Blows, Location, Rounding
from chaos_sheet.domain.wfrp.profile import Number, Stat
from chaos_sheet.engine.dice import Dice
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import Effect, Entry, Reference, refers_to

ALL_ARMOUR = 99
"""The `pierce` of an attack that ignores armour altogether."""


def pierce_note(points: int) -> str:
    """Returns the words for an attack that ignores so many armour points."""
    if points >= ALL_ARMOUR:
        return "ignores armour"
    return f"ignores {points} armour point{'s' if points > 1 else ''}"


def _check_range(_attack: object, _field: object, yards: str) -> None:
    if not re.fullmatch(r"(\d+(/\d+/\d+)?)?", yards):
        raise ValueError('a range is in yards, written as "24" or as "24/48/250"')


@frozen(kw_only=True)
class Condition:
    """The tests that decide whether an effect applies. All that are given must pass."""

    patron: tuple[str, ...] = field(default=(), metadata=refers_to(table_ids.PATRONS, by_id=True))
    not_patron: tuple[str, ...] = field(
        default=(), metadata=refers_to(table_ids.PATRONS, by_id=True)
    )
    race: tuple[str, ...] = field(default=(), metadata=refers_to(table_ids.RACES, by_id=True))
    not_race: tuple[str, ...] = field(default=(), metadata=refers_to(table_ids.RACES, by_id=True))
    stat: Stat | None = None
    value: Span | None = None
    """The range that `stat` must be in."""
    rewards: Span | None = None
    """The range for the rewards that he has already had, after the opening pair."""
    time: Span | None = None
    has: str | None = field(default=None, metadata=refers_to())
    lacks: str | None = field(default=None, metadata=refers_to())
    has_attack: str | None = None
    lacks_attack: str | None = None

    def __attrs_post_init__(self) -> None:
        if (self.stat is None) != (self.value is None):
            raise ValueError("a test of a characteristic needs both its stat and its value")

    def allows_patron(self, god_id: str) -> bool:
        """Returns whether a champion of this god passes the tests of his patron."""
        is_wanted = not self.patron or god_id in self.patron
        return is_wanted and god_id not in self.not_patron

    @property
    def is_only_about_patron(self) -> bool:
        return evolve(self, patron=(), not_patron=()) == Condition()


@frozen(kw_only=True)
class Conditional(Effect):
    """An effect that applies only if its condition, `when`, is met or absent."""

    when: Condition | None = None

    def references(self) -> Iterator[Reference]:
        if self.when is None:
            return
        for god_id in self.when.patron + self.when.not_patron:
            yield Reference(f"{table_ids.PATRONS}/{god_id}", Entry)
        for race_id in self.when.race + self.when.not_race:
            yield Reference(f"{table_ids.RACES}/{race_id}", Entry)
        for ref in (self.when.has, self.when.lacks):
            if ref:
                yield Reference(ref, Entry)


@frozen(kw_only=True)
class Lasting(Conditional):
    """An effect that goes on for as long as its row is held."""


@frozen(kw_only=True)
class Attack(Lasting):
    do = "attack"
    about = "Give an attack or weapon"
    name: str
    skill: AttackSkill = AttackSkill.WS
    hit: int = 0
    damage: int = 0
    strength: int | None = None
    weapon: bool = False
    two_handed: bool = False
    blows: Blows = Blows.ANY
    hits: int = field(default=1, validator=[ge(1), le(20)])
    """How many shots or hits it makes at a time, if it is not struck with WS."""
    uses: int = 0
    """How often a special attack can be made in a fight, in place of all his blows."""
    initiative: int = 0
    parry: int = 0
    pierce: int = 0
    """How many armour points it ignores."""
    range: str = field(default="", validator=_check_range)
    """In yards: the longest, or short, long and extreme, as in 24/48/250."""
    text: str = ""


@frozen(kw_only=True)
class Edge(Lasting):
    """A modifier to the attack named, or else to its own weapon, or else to melee attacks."""

    do = "edge"
    about = "Improve an attack"
    hit: int = 0
    damage: int = 0
    pierce: int = 0
    attack: str | None = None
    missiles: bool = False
    """Whether it is for his missile attacks, in place of his melee attacks."""
    text: str = ""
    """Words for the notes of the attacks that it improves."""


@frozen(kw_only=True)
class Defence(Lasting):
    do = "defence"
    about = "Make harder to hit or to wound"
    hit: int = 0
    """The modifier to a foe's chance to hit him in melee."""
    missiles: int = 0
    """The same, for missiles."""
    only_magic: bool = False
    """Whether only magical attacks can wound him."""
    spells: int = field(default=0, validator=[ge(0), le(6)])
    """A spell aimed at him fails on a D6 roll of this or more. 0 is never, and 1 always."""
    resists: int = 0
    """The modifier to his tests against spells."""
    immune_to: tuple[str, ...] = ()
    """The names of rules that cannot affect him, such as Poison."""


@frozen(kw_only=True)
class Armour(Lasting):
    do = "armour"
    about = "Give armour"
    points: int
    locations: tuple[Location, ...] = tuple(Location)
    suit: bool = False


@frozen(kw_only=True)
class Fear(Lasting):
    do = "fear"
    about = "Give fear points"
    points: int = 0
    test: int = 0
    """The modifier to the test against the fear that he causes."""


@frozen(kw_only=True)
class Bonus(Lasting):
    do = "bonus"
    about = "Add to a characteristic while held"
    stat: Stat
    amount: Number


@frozen(kw_only=True)
class MagicPoints(Lasting):
    do = "magic-points"
    about = "Give magic points"
    amount: Dice


@frozen(kw_only=True)
class Points(Lasting):
    do = "points"
    about = "Give points to spend, with boxes"
    name: str
    amount: Dice


ROLLED_POINTS = (MagicPoints, Points)
"""The lasting effects whose dice are rolled when they are gained."""


@frozen(kw_only=True)
class Add(Conditional):
    do = "add"
    about = "Add to a characteristic"
    stat: Stat
    amount: Number | Dice
    min: Number | None = None
    max: Number | None = None
    fatal: bool = False


@frozen(kw_only=True)
class Multiply(Conditional):
    do = "multiply"
    about = "Multiply a characteristic"
    stat: Stat
    by: Number
    round: Rounding | None = None


@frozen(kw_only=True)
class Set(Conditional):
    do = "set"
    about = "Set a characteristic"
    stat: Stat
    to: Number
    lock: bool = False


@frozen(kw_only=True)
class AtLeast(Conditional):
    do = "at-least"
    about = "Raise a characteristic to a floor"
    stat: Stat
    value: Number
    plus_each: str | None = field(default=None, metadata=refers_to())

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        if self.plus_each:
            yield Reference(self.plus_each, Entry)


@frozen(kw_only=True)
class LoseRule(Conditional):
    do = "lose"
    about = "Take away a trait or anything else"
    rule: str = field(metadata=refers_to())

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield Reference(self.rule, Entry)
