"""What each of a game's files is for, so that a long list of them can be grouped."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from functools import cache

_PURPOSES: Mapping[str, Mapping[str, str]] = {
    "champions": {
        "Rewards and gods": "rewards attributes gods gifts-* boons",
        "Fates": "fates daemonic-abilities",
        "Meanwhile": "meanwhile meanwhile-* place-*",
        "Weapons and armour": "weapon-* daemon-weapons armour-* trappings",
        "Magic": "spells spell-schools wizard-levels magic-items familiars",
        "Followers": "retinue retinue-* follower-rewards spawn-stock creatures",
        "Former lives": "races careers skills names",
        "Fights": "criticals-* traits",
        "Stories: Khorne": "story-khorne-*",
        "Stories: Slaanesh": "story-slaanesh-*",
        "Stories: Nurgle": "story-nurgle-*",
        "Stories: Tzeentch": "story-tzeentch-*",
        "Stories: Chaos Undivided": "story-undivided-*",
        "Stories: any god": "story-general-* story-detail-*",
        "Sub-tables": "attribute-* gift-*",
    },
    "warbands": {
        "Army books": "units-* mounts wargear magic-items marks special-rules names",
        "Games and advances": "scenarios eye-of-the-gods champion-advances gifts fates",
        "Spells": "lore-*",
    },
    "favoured": {"The search": "search guardians loot creatures items"},
    "crusade": {
        "The warband": "champions troops vehicles names",
        "Weapons and kit": "melee pistols basic special heavy grenades equipment",
        "Gods and rewards": "powers marks rewards vehicle-rewards",
        "Daemons": "daemons daemon-*",
        "Dice and codes": "dice codes",
    },
    "citadel": {
        "Places": "locations encounters shop",
        "Heroes and monsters": "heroes monsters mutation-* items spells",
    },
}
"""For each game and purpose, the patterns of the file names, with spaces between."""


def purposes_in(folder: str) -> list[str]:
    return list(_PURPOSES.get(folder, ()))


@cache
def purpose_of(file_id: str) -> str:
    """Returns what a file is for, or "" if it is no part of a game's rules."""
    folder, _, name = file_id.partition("/")
    for purpose, patterns in _PURPOSES.get(folder, {}).items():
        if any(fnmatchcase(name, pattern) for pattern in patterns.split()):
            return purpose
    return ""


def is_only_words(file_id: str) -> bool:
    """Returns whether a file has stories, events or places, and so stands in for no book."""
    return file_id.startswith(("champions/story-", "champions/meanwhile-", "champions/place-"))
