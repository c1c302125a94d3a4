"""Finding a catalogue's entry by the name that someone typed."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from chaos_sheet.domain.wfrp.entries import Creature
from chaos_sheet.domain.wfrp.enums import Tag
from chaos_sheet.engine.tables import Entry

EntryT = TypeVar("EntryT", bound=Entry)
_KIND_OF = re.compile(r"\s*(?:[(:–—]| - ).*")
_BEFORE_THE_NOUN = re.compile(r"^(?:an? )?(?:(?:pair|brace|suit) of|\+\d+) ", re.IGNORECASE)
_AFTER_THE_NOUN = re.compile(
    r"(?:[(,:+&]| [-–—] | [x×]?\d+(?![-\d])|(?<!-)\b(?:of|with|for|from|and)\b).*", re.IGNORECASE
)
_OTHER_WORDS = {
    r"\barmor\b": "armour",
    r"\bhelms?\b": "helmet",
    r"\bchain ?mail\b": "mail",
    r"\bfull plate\b(?! armour)": "plate armour",
    r"\b2[- ]handed\b": "two-handed",
}


def find_by_name(entries: Sequence[EntryT], name: str) -> EntryT | None:
    """Returns the entry with this name, whatever its capitals, spaces and hyphens."""
    wanted = _letters(name)
    return next((entry for entry in entries if _letters(entry.name) == wanted), None)


def find_general(entries: Sequence[EntryT], name: str) -> EntryT | None:
    """Returns the entry with this name, or the one that it is a kind of.

    "Specialist Weapon - Flail" is a kind of Specialist Weapon, and "Ride (horse)" of Ride.
    """
    return find_by_name(entries, name) or find_by_name(entries, _KIND_OF.sub("", name))


def find_creature(creatures: Sequence[Creature], name: str) -> Creature | None:
    """Returns the creature with this name, in the singular or the plural."""
    wanted = _letters(name)
    wanted = re.sub(r"(el|dwar)(?:ve[ns]|v?ish)$", r"\1f", wanted)
    for creature in creatures:
        if wanted and wanted in (_letters(creature.name), _letters(creature.plural)):
            return creature
    return None


def find_trapping(entries: Sequence[EntryT], name: str) -> EntryT | None:
    """Returns the trapping with this name, or else the weapon or armour that the name ends in.

    "Rusty great axes", "Great axe +1" and "Great axe of my fathers" are all a Great axe.
    """
    if entry := find_by_name(entries, name):
        return entry
    name = _BEFORE_THE_NOUN.sub("", name)
    for pattern, word in _OTHER_WORDS.items():
        name = re.sub(pattern, word, name, flags=re.IGNORECASE)
    words = _AFTER_THE_NOUN.sub("", name).split()
    for start in range(len(words)):
        ending = " ".join(words[start:])
        if entry := find_by_name(entries, ending) or find_by_name(entries, _singular(ending)):
            # Stopping at an entry with no figures keeps "3 lock picks" from being a Pick.
            return entry if entry.effects or Tag.LEATHER in entry.tags else None
    return None


def _singular(name: str) -> str:
    name = name.casefold().replace("knives", "knife").replace("staves", "staff")
    return re.sub(r"(?<=ss)es$|s$", "", name)


@lru_cache(maxsize=4096)
def _letters(name: str) -> str:
    return re.sub(r"[\s'’-]", "", name.casefold())
