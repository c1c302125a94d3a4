"""The effects that do something during a fight. docs/tables.md describes each."""

from collections.abc import Mapping

from attrs import field, frozen
from attrs.validators import ge, le

from chaos_sheet.domain.wfrp.effects import Lasting
from chaos_sheet.domain.wfrp.enums import Affected, Incapacity, Moment, Psychology, Until
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.dice import Dice


@frozen(kw_only=True)
class Impairment(Lasting):
    """The keys that describe a condition, such as being stunned or bleeding."""

    name: str = ""
    leaves: Incapacity = Incapacity.NONE
    hit: int = 0
    tests: int = 0
    """The modifier to all his tests, those to hit included."""
    damage: int = 0
    armour: int = 0
    defence: int = 0
    """The modifier to his foes' chance to hit him."""
    psychology: Psychology | None = None
    changes: Mapping[Stat, int] = field(factory=dict)
    halves: tuple[Stat, ...] = ()
    doubles: tuple[Stat, ...] = ()
    until: Until | None = None
    bleed: Dice | None = None
    rounds: Dice | None = None
    """Without it, the condition goes on for the rest of the fight."""


@frozen(kw_only=True)
class Injury(Impairment):
    do = "injury"
    about = "Give a condition, as a critical hit does"
    sudden_death: bool = False
    """Whether his later criticals use the sudden-death chart."""
    fatal: bool = False
    """Whether he dies when its rounds run out."""
    lasting: bool = False
    """Whether it stays on his sheet after the fight."""
    wounds: int = 0
    """How many W he lacks at the start of a fight, while it is on his sheet."""


@frozen(kw_only=True)
class FightRule(Impairment):
    """Something that happens at a moment in a fight. With a `name`, it gives that condition."""

    do = "in-fight"
    about = "Make something happen in a fight"
    on: Moment
    to: Affected = Affected.FOE
    chance: int = field(default=1, validator=[ge(1), le(6)])
    """It happens on a D6 roll of this or more."""
    dice: int = field(default=1, validator=[ge(1), le(10)])
    """How many D6 are rolled for the `chance`, of which the best counts."""
    test: Stat | None = None
    """The one affected avoids it by passing a test on this."""
    modifier: int = 0
    once: bool = False
    """Whether it happens to each at most once in a fight."""
    uses: int = 0
    """How often its holder can use it in a fight. 0 is without limit."""
    cost: int = 0
    """The magic points that it costs its holder."""
    against: tuple[str, ...] = ()
    """If any are given, it affects only one who holds something with one of these tags."""
    attack: str | None = None
    """The name of the only attack that sets it off, or a word in that attack's notes."""
    strength: int | None = None
    """The S of a hit that it deals."""
    wounds: Dice | None = None
    """W lost, whatever his T and armour."""
    heals: Dice | None = None
    even_if_slain: bool = False
    again: bool = False
    """Whether the blow that missed is rolled again."""
    summons: Dice | None = None
    """How many creatures join his side, each called `name`, and with this `profile`."""
    profile: Mapping[Stat, int] = field(factory=dict)
    magical: bool = False
    """Whether the blows of those who are summoned are magical."""
