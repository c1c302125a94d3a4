"""Finding a catalogue's entry by the name that someone typed."""

import re
from collections.abc import Sequence
from typing import TypeVar

from chaos_sheet.engine.tables import Entry

EntryT = TypeVar("EntryT", bound=Entry)
_KIND_OF = re.compile(r"\s*(?:[(:–—]| - ).*")
_AFTER_THE_NOUN = re.compile(r"\s*(?:[(,]|\b(?:of|with|for|from|and)\b).*", re.IGNORECASE)


def find_by_name(entries: Sequence[EntryT], name: str) -> EntryT | None:
    """Returns the entry with this name, whatever its capitals, spaces and hyphens."""
    wanted = _letters(name)
    return next((entry for entry in entries if _letters(entry.name) == wanted), None)


def find_general(entries: Sequence[EntryT], name: str) -> EntryT | None:
    """Returns the entry with this name, or the one that it is a kind of.

    "Specialist Weapon - Flail" is a kind of Specialist Weapon, and "Ride (horse)" of Ride.
    """
    return find_by_name(entries, name) or find_by_name(entries, _KIND_OF.sub("", name))


def find_trapping(entries: Sequence[EntryT], name: str) -> EntryT | None:
    """Returns the trapping with this name, or else the weapon or armour that the name ends in.

    "Rusty great axe" and "Great axe of my fathers" are both a Great axe.
    """
    if entry := find_by_name(entries, name):
        return entry
    with_figures = [entry for entry in entries if entry.effects]
    words = _AFTER_THE_NOUN.sub("", name).split()
    for start in range(len(words)):
        if entry := find_by_name(with_figures, " ".join(words[start:])):
            return entry
    return None


def _letters(name: str) -> str:
    return re.sub(r"[\s'’-]", "", name.casefold())
