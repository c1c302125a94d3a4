"""The slots and needs that a row of a story table may have."""

from enum import StrEnum

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.slots import filled


class Slot(StrEnum):
    """What a row may name in braces. A row is not told of someone who lacks what it names."""

    NAME = "name"
    GOD = "god"
    CAREER = "career"
    A_CAREER = "a_career"
    WEAPON = "weapon"
    SECOND_ATTACK = "second_attack"
    BLOWS = "blows"
    MISSILE = "missile"
    POWER = "power"
    SPELL = "spell"
    BATTLE_SPELL = "battle_spell"
    FOLLOWERS = "followers"
    BEASTS = "beasts"
    MOUNT = "mount"
    SCHEME = "scheme"
    LAIR = "lair"


class Need(StrEnum):
    """What a row may ask of him, besides a race, a career or an attribute."""

    WIZARD = "wizard"
    NO_MAGIC = "no-magic"
    FOLLOWERS = "followers"
    ALONE = "alone"
    MOUNTED = "mounted"
    FLIES = "flies"
    RANGED = "ranged"
    ARMOURED = "armoured"
    FRENZY = "frenzy"
    FEAR = "fear"
    SPEECH = "speech"
    HANDS = "hands"


NEEDS_BY_ID = {
    "race": (table_ids.RACES, table_ids.CREATURES),
    "career": (table_ids.CAREERS,),
    "attribute": (table_ids.ATTRIBUTES,),
}
"""The needs that are written like "race:dwarf", each with the files that hold its ids."""
HOOK_SLOTS = frozenset({Slot.SCHEME, Slot.LAIR})
GENERAL_WORDS = {
    Slot.NAME: "the champion",
    Slot.GOD: "his god",
    Slot.CAREER: "mortal",
    Slot.A_CAREER: "a mortal",
    Slot.WEAPON: "weapon",
    Slot.SECOND_ATTACK: "other attack",
    Slot.BLOWS: "blows",
    Slot.MISSILE: "missile weapon",
    Slot.POWER: "uncanny power",
    Slot.SPELL: "a spell",
    Slot.BATTLE_SPELL: "a spell",
    Slot.FOLLOWERS: "followers",
    Slot.BEASTS: "beasts",
    Slot.MOUNT: "mount",
    Slot.SCHEME: "get what he is after",
    Slot.LAIR: "his lair",
}
"""What each slot reads as when there is nothing better to say, as in the table roller."""


def in_general_words(text: str) -> str:
    """Returns the text as it reads for nobody in particular."""
    general_words = {slot.value: words for slot, words in GENERAL_WORDS.items()}
    return filled(text, lambda slot: general_words.get(slot, slot))
