"""Catalogue entries that have keys of their own."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from attrs import field, frozen
from attrs.validators import ge, matches_re, min_len

from chaos_sheet.domain.games.warbands import terms
from chaos_sheet.domain.games.warbands.terms import Contest, Place, Slot, Stat, Troop
from chaos_sheet.engine.dice import Dice
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Entry, Reference, naming

E = TypeVar("E", bound=Entry)


@frozen(kw_only=True)
class Beast(Entry):
    """A mount, or anything else with a profile. A characteristic left out prints as a dash."""

    points: int = field(default=0, validator=ge(0))
    troop: Troop = Troop.INFANTRY
    profile: Mapping[Stat, Dice]


@frozen(kw_only=True)
class Wargear(Entry):
    slot: Place = Place.WEAPON
    points: int = field(default=0, validator=ge(0))


@frozen(kw_only=True)
class Item(Wargear):
    book: str = ""
    """Empty for the rulebook's."""


@frozen(kw_only=True)
class Mark(Entry):
    colour: str = field(default="#7a5416", validator=matches_re("#[0-9a-fA-F]{6}"))
    number: int = 8
    points: int = field(default=2, validator=ge(0))
    opposed: str | None = field(default=None, metadata=naming(terms.MARKS, by_id=True))
    uneasy: str | None = field(default=None, metadata=naming(terms.MARKS, by_id=True))
    mount: str = field(default=terms.UNMARKED_MOUNT, metadata=naming(terms.MOUNTS, by_id=True))
    lore: str = field(default=terms.UNMARKED_LORE, metadata=naming(tables=True))

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield from (Reference(f"{terms.MOUNTS}/{self.mount}", Beast), Reference(self.lore))


@frozen
class GearPrice:
    gear: str = field(metadata=naming(terms.WARGEAR, by_id=True))
    points: int = field(validator=ge(0))


@frozen
class MarkPrice:
    mark: str = field(metadata=naming(terms.MARKS, by_id=True))
    points: int = field(validator=ge(0))


@frozen
class UnitChampion:
    name: str
    points: int = field(validator=ge(0))
    stat: Stat = Stat.A


@frozen(kw_only=True)
class Unit(Beast):
    slot: Slot = Slot.CORE
    plural: str = ""
    kit: tuple[str, ...] = field(default=(), metadata=naming(terms.WARGEAR, by_id=True))
    rules: tuple[str, ...] = field(default=(), metadata=naming(terms.SPECIAL_RULES, by_id=True))
    options: tuple[GearPrice, ...] = ()
    marks: tuple[MarkPrice, ...] = ()
    mark: str | None = field(default=None, metadata=naming(terms.MARKS, by_id=True))
    """One that it always bears."""
    steed: str | None = field(default=None, metadata=naming(terms.MOUNTS, by_id=True))
    champion: UnitChampion | None = None

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        for home, kind, ids in (
            (terms.WARGEAR, Wargear, (*self.kit, *(each.gear for each in self.options))),
            (terms.SPECIAL_RULES, Entry, self.rules),
            (terms.MARKS, Mark, (self.mark, *(each.mark for each in self.marks))),
            (terms.MOUNTS, Beast, (self.steed,)),
        ):
            yield from (Reference(f"{home}/{id}", kind) for id in ids if id)


@frozen(kw_only=True)
class Scenario(Entry):
    """Its text is the set-up."""

    contest: Contest = Contest.CLASH
    victory: str = ""
    no_quarter: int = 0
    """For the first Rout test that a foe passes."""
    seize_ground: bool = False
    desecration: int = 0
    defence: int = 0


@frozen(kw_only=True)
class Names(Entry):
    book: str = ""
    starts: tuple[str, ...] = field(validator=min_len(1))
    ends: tuple[str, ...] = field(validator=min_len(1))
    adjectives: tuple[str, ...] = field(validator=min_len(1))
    nouns: tuple[str, ...] = field(validator=min_len(1))


def look_up(library: Library, home: str, id: str, kind: type[E]) -> E:
    return library.entry(f"{home}/{id}", kind)
