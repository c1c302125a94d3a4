"""The WFRP enums. Their values are spelt as in table and campaign files."""

from enum import StrEnum


class Kind(StrEnum):
    """The kind of a holding, which decides where it goes on the sheet."""

    DETAIL = "detail"
    ATTRIBUTE = "attribute"
    GIFT = "gift"
    ITEM = "item"
    FAMILIAR = "familiar"
    TRAIT = "trait"
    POWER = "power"
    SKILL = "skill"
    SPELL = "spell"
    TRAPPING = "trapping"
    MAGIC_LEVEL = "magic-level"
    PETTY_MAGIC = "petty-magic"
    INJURY = "injury"


NOTHING = "nothing"
"""The `gives` of a row that is not itself listed on the sheet."""
GIFTS = frozenset({Kind.GIFT, Kind.ITEM, Kind.FAMILIAR})
PARTS = frozenset({Kind.DETAIL, Kind.TRAIT, Kind.SPELL})
"""The kinds that belong to the holding that brought them, and are lost with it."""


class Tag(StrEnum):
    """A label on a row that the rules act on. docs/tables.md describes each."""

    BINDING = "binding"
    SPARE = "spare"
    PORTABLE = "portable"
    PLAIN = "plain"
    PSYCHOLOGY = "psychology"
    COMBAT = "combat"
    SHIELD = "shield"
    NO_ARMOUR = "no-armour"
    NO_WEAPONS = "no-weapons"
    ONE_HAND = "one-hand"
    NO_SPELLS = "no-spells"
    NO_GEAR = "no-gear"
    VEIL = "veil"
    FACE = "face"
    BUILD = "build"
    SIZE = "size"
    HEAD = "head"
    EYES = "eyes"
    SKIN = "skin"
    SOLID = "solid"
    FLESH = "flesh"
    LEGS = "legs"
    ON_LEGS = "on-legs"
    NO_ARMS = "no-arms"
    ON_ARMS = "on-arms"
    STRIDE = "stride"
    FEET = "feet"
    NO_FACE = "no-face"
    ON_FACE = "on-face"
    NO_HEAD = "no-head"
    ON_HEAD = "on-head"
    NO_BODY = "no-body"
    ON_BODY = "on-body"
    MUSCLE = "muscle"
    ARMS = "arms"
    COUNTED = "counted"
    PEACEFUL = "peaceful"
    DAEMON = "daemon"
    UNDEAD = "undead"
    DULL = "dull"
    LEATHER = "leather"


class Location(StrEnum):
    """A hit location."""

    HEAD = "head"
    ARMS = "arms"
    BODY = "body"
    LEGS = "legs"


class Rounding(StrEnum):
    DOWN = "down"
    NEAREST = "nearest"


class AttackSkill(StrEnum):
    """The characteristic that an attack is rolled against. AUTO hits without a roll."""

    WS = "WS"
    BS = "BS"
    AUTO = "auto"


class Blows(StrEnum):
    """How many of a round's blows a hand-to-hand attack may be used for."""

    ANY = "any"
    ONE = "one"
    FREE = "free"
    """One blow, on top of his A."""
    SPECIAL = "special"
    """Only as its notes say."""


class Tier(StrEnum):
    """Whether a career can be someone's first."""

    BASIC = "basic"
    ADVANCED = "advanced"


class Experience(StrEnum):
    """How far someone has gone in his careers. The order is from least to most."""

    GREEN = "green"
    SEASONED = "seasoned"
    VETERAN = "veteran"
    HERO = "hero"

    @property
    def advanced_careers(self) -> int:
        return {Experience.VETERAN: 1, Experience.HERO: 2}.get(self, 0)

    @property
    def one_less(self) -> "Experience":
        grades = list(Experience)
        return grades[max(0, grades.index(self) - 1)]


class Sex(StrEnum):
    MALE = "male"
    FEMALE = "female"


class Incapacity(StrEnum):
    """What a condition leaves someone unable to do. The order is from least to worst."""

    NONE = "none"
    NO_ATTACKS = "no-attacks"
    """He may still parry."""
    NO_ACTION = "no-action"
    HELPLESS = "helpless"
    """He is also hit without a roll, for double damage."""
    OUT = "out"
    DEAD = "dead"


class Moment(StrEnum):
    """When a rule takes effect in a fight."""

    EACH_TURN = "each-turn"
    END_OF_ROUND = "end-of-round"
    HITS = "hits"
    WOUNDS = "wounds"
    KILLS = "kills"
    IS_MISSED = "is-missed"
    IS_HIT = "is-hit"
    IS_WOUNDED = "is-wounded"
    MISSES = "misses"
    IS_SLAIN = "is-slain"
    GOES_BERSERK = "goes-berserk"
    CAST = "cast"


class Affected(StrEnum):
    """Whom a rule affects in a fight."""

    FOE = "foe"
    FOES = "foes"
    """All who are fighting him."""
    SELF = "self"


class Psychology(StrEnum):
    """What a condition may do to someone's mind, or to his foes'."""

    FRENZY = "frenzy"
    STUPIDITY = "stupidity"
    CAUSES_FEAR = "causes-fear"
    IMMUNE = "immune"


class Until(StrEnum):
    """What ends a condition early."""

    WOUNDED = "wounded"
    PASSES = "passes"
    """He takes the rule's test again at the end of each of his turns."""
