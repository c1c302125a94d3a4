"""Matching a stat block's skills and trappings to the catalogues."""

import re
from collections.abc import Iterator, Sequence

from attrs import define, field

from chaos_sheet.domain.wfrp.by_name import find_by_name, find_general, find_trapping
from chaos_sheet.domain.wfrp.effects import Armour
from chaos_sheet.domain.wfrp.enums import Location, Tag
from chaos_sheet.engine.tables import Entry
from chaos_sheet.exchange.stat_blocks.armour_points import (
    Points,
    is_place,
    names_points,
    points_of_item,
)

_HAS_KINDS = re.compile(
    r"(specialist weapon|cast spell|secret sign|[a-z ]*language)s?\s*[-–—:]", re.IGNORECASE
)
_KIND = re.compile(
    r"(two|double|2)[- ]handed|fencing|parrying|throw|pole|fire ?arm|gunpowder|fist|artillery"
    r"|petty|battle|level|d(a?e)mon(ic|olog)|elemental|illusion|necroman|druid|magick|[1-4]$"
    r"|thie(f|ves)|ranger|classical|guilder|scout|templar|woodsm|khazalid|eltharin|dark tongue",
    re.IGNORECASE,
)
_AND = re.compile(r" (?:and|&) (?!a half)(?![^(]*\))")
_ENCHANTED = re.compile(r"^[^(]*\+ ?\d|\(\+\d|\bmagic", re.IGNORECASE)


@define
class Kit:
    names: list[str] = field(factory=list)
    armour: dict[str, Points] = field(factory=dict)
    """The points that were stated for a trapping, by its name."""
    unused: list[str] = field(factory=list)


def whole_skills(
    items: Sequence[str], skills: Sequence[Entry], trappings: Sequence[Entry]
) -> list[str]:
    """Returns the skills, with "Specialist Weapon - Net" and a following "Flail" as one."""
    names: list[str] = []
    for item in items:
        is_kind = _KIND.match(item) or find_trapping(trappings, item)
        if names and _HAS_KINDS.match(names[-1]) and is_kind and not find_general(skills, item):
            names[-1] += f", {item}"
        else:
            names.append(item)
    return names


def read_kit(items: Sequence[str], catalogue: Sequence[Entry]) -> Kit:
    kit = Kit()
    for name in _single_things(items, catalogue):
        kit.names.append(name)
        entry = find_trapping(catalogue, name)
        # Leather's "0/1 AP" is the rule that the catalogue has for it.
        is_leather = entry is not None and Tag.LEATHER in entry.tags and "0/1" in name
        if points := points_of_item(name, _covered_by(entry)):
            kit.armour[name] = points
        elif entry and not is_leather and (names_points(name) or _ENCHANTED.search(name)):
            kit.unused.append(f"{name} has only the usual figures of: {entry.name}")
    return kit


def _single_things(items: Sequence[str], catalogue: Sequence[Entry]) -> Iterator[str]:
    """Yields the items, with "sword and shield" as two, and "2 AP body" and "arms" as one."""
    joined: list[str] = []
    for item in items:
        if joined and names_points(joined[-1]) and is_place(item):
            joined[-1] += f", {item}"
        else:
            joined.append(item)
    for item in joined:
        parts = _AND.split(item)
        has_several = any(find_trapping(catalogue, part) for part in parts[1:])
        if has_several and not (_share_points(parts, catalogue) or find_by_name(catalogue, item)):
            yield from parts
        else:
            yield item


def _share_points(parts: Sequence[str], catalogue: Sequence[Entry]) -> bool:
    """Returns whether the points after the last part are also for an earlier piece of armour."""
    stated = points_of_item(parts[-1], _covered_by(find_trapping(catalogue, parts[-1])))
    for part in parts[:-1]:
        entry = find_trapping(catalogue, part)
        is_separate = entry is None or Tag.SHIELD in entry.tags or names_points(part)
        if not is_separate and stated.keys() & _covered_by(entry):
            return True
    return False


def _covered_by(entry: Entry | None) -> tuple[Location, ...]:
    effects = entry.effects if entry else ()
    return next((effect.locations for effect in effects if isinstance(effect, Armour)), ())
