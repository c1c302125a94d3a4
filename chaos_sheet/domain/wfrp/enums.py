"""The fixed words of WFRP, as tables and campaigns spell them."""

from enum import StrEnum


class Kind(StrEnum):
    """Where something held goes on the sheet."""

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


NOTHING = "nothing"
GIFTS = frozenset({Kind.GIFT, Kind.ITEM, Kind.FAMILIAR})
PARTS = frozenset({Kind.DETAIL, Kind.TRAIT, Kind.SPELL})
"""These belong to whatever brought them, and go when it goes."""


class Tag(StrEnum):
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


class Location(StrEnum):
    HEAD = "head"
    ARMS = "arms"
    BODY = "body"
    LEGS = "legs"


class Rounding(StrEnum):
    DOWN = "down"
    NEAREST = "nearest"


class AttackSkill(StrEnum):
    WS = "WS"
    BS = "BS"
    AUTO = "auto"
