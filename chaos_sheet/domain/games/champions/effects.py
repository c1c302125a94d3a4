"""What a row may do. docs/tables.md describes each."""

from collections.abc import Iterator

from attrs import field, frozen

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.entries import Creature, God
from chaos_sheet.domain.games.champions.enums import AttackSkill, Location, Named, Role, Rounding
from chaos_sheet.domain.games.champions.profile import Number, Stat
from chaos_sheet.engine.dice import Dice, parse_dice
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import Effect, Entry, Reference, naming

NONE = parse_dice("0")
ONE = parse_dice("1")


@frozen(kw_only=True)
class Condition:
    patron: tuple[str, ...] = field(default=(), metadata=naming(table_ids.GODS, by_id=True))
    not_patron: tuple[str, ...] = field(default=(), metadata=naming(table_ids.GODS, by_id=True))
    time: Span | None = None
    has: str | None = field(default=None, metadata=naming())
    lacks: str | None = field(default=None, metadata=naming())
    has_attack: str | None = None
    lacks_attack: str | None = None


@frozen(kw_only=True)
class Conditional(Effect):
    when: Condition | None = None

    def references(self) -> Iterator[Reference]:
        if self.when is not None:
            gods = (f"{table_ids.GODS}/{id}" for id in self.when.patron + self.when.not_patron)
            yield from (Reference(god, God) for god in gods)
            yield from (Reference(ref, Entry) for ref in (self.when.has, self.when.lacks) if ref)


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
    text: str = ""


@frozen(kw_only=True)
class Edge(Lasting):
    do = "edge"
    about = "Improve an attack"
    hit: int = 0
    damage: int = 0
    attack: str | None = None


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
    points: int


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
    plus_each: str | None = field(default=None, metadata=naming())

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield from (Reference(ref, Entry) for ref in [self.plus_each] if ref)


@frozen(kw_only=True)
class LoseRule(Conditional):
    do = "lose"
    about = "Take away a trait or anything else"
    rule: str = field(metadata=naming())

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield Reference(self.rule, Entry)


@frozen(kw_only=True)
class Crossbreed(Conditional):
    do = "crossbreed"
    about = "Average the profile with a creature's"
    creature: str = field(metadata=naming(table_ids.CREATURES, table_ids.RACES))

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield Reference(self.creature, Creature)


@frozen(kw_only=True)
class Measure(Conditional):
    do = "measure"
    about = "Note a rolled figure"
    name: str
    dice: Dice = NONE
    stat: Stat | None = None


@frozen(kw_only=True)
class RollOn(Conditional):
    do = "roll"
    about = "Roll on a table"
    table: str = field(metadata=naming(tables=True))
    times: Dice = ONE

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield Reference(self.table, certain=self.when is None and self.times.low > 0)


@frozen(kw_only=True)
class ChooseFrom(Conditional):
    do = "choose"
    about = "Let the GM choose from a table"
    table: str = field(metadata=naming(tables=True))

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield Reference(self.table, certain=self.when is None)


@frozen(kw_only=True)
class Grant(Conditional):
    do = "grant"
    about = "Give a trait, item, skill or spell"
    rule: str = field(metadata=naming())
    optional: bool = False

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield Reference(self.rule, Entry, certain=self.when is None and not self.optional)


@frozen(kw_only=True)
class Follower(Conditional):
    do = "follower"
    about = "Add followers"
    creature: str = field(metadata=naming(table_ids.CREATURES, table_ids.RACES))
    role: Role
    name: str = ""
    count: Dice = ONE
    attributes: Dice = NONE
    optional: bool = False
    kit: tuple[str, ...] = field(default=(), metadata=naming())
    either: tuple[tuple[str, ...], ...] = field(default=(), metadata=naming())
    may_have: tuple[tuple[str, ...], ...] = field(default=(), metadata=naming())
    magic: Dice = NONE
    rewards: int = 0

    @property
    def offers_choices(self) -> bool:
        return bool(self.optional or self.either or self.may_have)

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield Reference(self.creature, Creature)
        for group in (self.kit, *self.either, *self.may_have):
            yield from (Reference(ref, Entry) for ref in group)


@frozen(kw_only=True)
class Skirmish(Conditional):
    do = "skirmish"
    about = "Settle an off-screen battle"
    won: bool = False
    deeds: Dice = NONE
    taboo: bool = False
    casualties: Dice = NONE
    slain: bool = False


@frozen(kw_only=True)
class RunProcedure(Conditional):
    do = "procedure"
    about = "Run a special rule"
    name: Named


EFFECTS = (
    *(Add, Multiply, Set, AtLeast, Crossbreed),
    *(Bonus, Attack, Edge, Armour, Fear, MagicPoints),
    *(Measure, RollOn, ChooseFrom, Grant, LoseRule, Follower, Skirmish, RunProcedure),
)
