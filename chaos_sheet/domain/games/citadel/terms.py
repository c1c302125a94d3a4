"""The game's fixed words, and where its catalogues are."""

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
    """A sort of hero."""

    alignment: Alignment | None = None
    classes: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{(self.alignment or '').title()} {' or '.join(self.classes) or 'hero'}".strip()

    def covers(self, alignment: Alignment, calling: str) -> bool:
        classes = [each.casefold() for each in self.classes] or [calling.casefold()]
        return self.alignment in (None, alignment) and calling.casefold() in classes


def has_word(name: str, word: str) -> bool:
    """A hatchet is no hat."""
    return bool(word and re.search(rf"(?<!\w){re.escape(word)}(?!\w)", name, re.IGNORECASE))
