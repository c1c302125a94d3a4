"""The effects that only this game has, beyond those of WFRP. docs/tables.md describes each."""

from collections.abc import Iterator

from attrs import field, frozen

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.enums import ProcedureName, Role
from chaos_sheet.domain.wfrp.effects import (
    Add,
    Armour,
    AtLeast,
    Attack,
    Bonus,
    Conditional,
    Defence,
    Edge,
    Fear,
    LoseRule,
    MagicPoints,
    Multiply,
    Points,
    Set,
)
from chaos_sheet.domain.wfrp.entries import Creature
from chaos_sheet.domain.wfrp.fight_effects import FightRule, Injury
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine import roll_on
from chaos_sheet.engine.dice import Dice, parse_dice
from chaos_sheet.engine.tables import Entry, Reference, refers_to

NONE = parse_dice("0")
ONE = parse_dice("1")


@frozen(kw_only=True)
class Crossbreed(Conditional):
    do = "crossbreed"
    about = "Average the profile with a creature's"
    creature: str = field(metadata=refers_to(table_ids.CREATURES, table_ids.RACES))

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
    in_text: bool = False
    """Whether the figure takes the place of these dice in the row's text."""


@frozen(kw_only=True)
class RollOn(Conditional, roll_on.RollOn):
    """The engine's further roll, with a condition and a number of times."""

    times: Dice = ONE

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield Reference(self.table, certain=self.when is None and self.times.low > 0)


@frozen(kw_only=True)
class ChooseFrom(Conditional):
    do = "choose"
    about = "Let the GM choose from a table"
    table: str = field(metadata=refers_to(tables=True))

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield Reference(self.table, certain=self.when is None)


@frozen(kw_only=True)
class Grant(Conditional):
    do = "grant"
    about = "Give a trait, item, skill or spell"
    rule: str = field(metadata=refers_to())
    optional: bool = False

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield Reference(self.rule, Entry, certain=self.when is None and not self.optional)


@frozen(kw_only=True)
class Follower(Conditional):
    do = "follower"
    about = "Add followers"
    creature: str = field(metadata=refers_to(table_ids.CREATURES, table_ids.RACES))
    role: Role
    name: str = ""
    count: Dice = ONE
    attributes: Dice = NONE
    optional: bool = False
    kit: tuple[str, ...] = field(default=(), metadata=refers_to())
    either: tuple[tuple[str, ...], ...] = field(default=(), metadata=refers_to())
    may_have: tuple[tuple[str, ...], ...] = field(default=(), metadata=refers_to())
    magic: Dice = NONE
    rewards: int = 0

    @property
    def offers_choices(self) -> bool:
        """Returns whether the GM has anything to decide about these followers."""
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

    @property
    def is_bloodless(self) -> bool:
        """Returns whether it amounts to no battle at all."""
        return not (self.won or self.slain or self.deeds.high or self.casualties.high)


@frozen(kw_only=True)
class RunProcedure(Conditional):
    do = "procedure"
    about = "Run a special rule"
    name: ProcedureName


EFFECTS = (
    # Changes to the profile.
    Add,
    Multiply,
    Set,
    AtLeast,
    Crossbreed,
    # Effects that last while the row is held.
    Bonus,
    Attack,
    Edge,
    Armour,
    Defence,
    Fear,
    MagicPoints,
    Points,
    FightRule,
    Injury,
    # The rest.
    Measure,
    RollOn,
    ChooseFrom,
    Grant,
    LoseRule,
    Follower,
    Skirmish,
    RunProcedure,
)
