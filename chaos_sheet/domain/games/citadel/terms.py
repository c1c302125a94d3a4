"""The game's constants and basic types: catalogue ids, stats, combats and alignments."""

import re
from enum import StrEnum, auto

from attrs import frozen

GAME = "citadel"
LOCATIONS = "citadel/locations"
ENCOUNTERS = "citadel/encounters"
MONSTERS = "citadel/monsters"
ITEMS = "citadel/items"
SPELLS = "citadel/spells"
SHOP = "citadel/shop"
HEROES = "citadel/heroes"
CLASSES = ("warrior", "wizard", "priest", "thief")
MOST = 99


class Stat(StrEnum):
    ARMS = auto()
    MAGIC = auto()
    CRAFT = auto()
    VITAE = auto()


class Combat(StrEnum):
    """A kind of combat, which decides the stat that both sides add to their dice."""

    MELEE = auto()
    MAGICAL = auto()

    @property
    def stat(self) -> Stat:
        return Stat.ARMS if self is Combat.MELEE else Stat.MAGIC

    @property
    def other(self) -> "Combat":
        return Combat.MAGICAL if self is Combat.MELEE else Combat.MELEE


class Alignment(StrEnum):
    GOOD = auto()
    NEUTRAL = auto()
    EVIL = auto()


@frozen
class Creed:
    """A sort of hero, by alignment and class. A field that is left empty matches any hero."""

    alignment: Alignment | None = None
    classes: tuple[str, ...] = ()

    def __str__(self) -> str:
        alignment = self.alignment.title() if self.alignment else ""
        classes = " or ".join(self.classes) or "hero"
        return f"{alignment} {classes}".strip()

    def covers(self, alignment: Alignment, calling: str) -> bool:
        """Returns whether a hero of this alignment and class is of this sort."""
        if self.alignment not in (None, alignment):
            return False
        if not self.classes:
            return True
        return calling.casefold() in [name.casefold() for name in self.classes]


def has_word(name: str, word: str) -> bool:
    """Returns whether a name contains a whole word, in any case: "hat" is not in "Hatchet"."""
    return bool(word and re.search(rf"(?<!\w){re.escape(word)}(?!\w)", name, re.IGNORECASE))
