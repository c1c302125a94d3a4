"""The kinds of catalogue entry that have fields of their own."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from attrs import field, frozen
from attrs.validators import ge, matches_re, min_len

from chaos_sheet.domain.games.warbands import table_ids
from chaos_sheet.domain.games.warbands.enums import Place, ScenarioKind, Slot, Stat, Troop
from chaos_sheet.engine.dice import Dice
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Entry, Reference, refers_to

E = TypeVar("E", bound=Entry)


@frozen(kw_only=True)
class Beast(Entry):
    """A mount, or anything else with a profile. A characteristic left out prints as a dash."""

    points: int = field(default=0, validator=ge(0))
    troop: Troop = Troop.INFANTRY
    profile: Mapping[Stat, Dice]


@frozen(kw_only=True)
class Wargear(Entry):
    """A weapon, a piece of armour or other equipment."""

    slot: Place = Place.WEAPON
    points: int = field(default=0, validator=ge(0))


@frozen(kw_only=True)
class Item(Wargear):
    """A magic item."""

    book: str = ""
    """The id of the army book that it comes from. Empty for an item from the rulebook."""


@frozen(kw_only=True)
class Mark(Entry):
    """The mark of one Chaos god."""

    colour: str = field(default="#7a5416", validator=matches_re("#[0-9a-fA-F]{6}"))
    number: int = 8
    points: int = field(default=2, validator=ge(0))
    opposed: str | None = field(default=None, metadata=refers_to(table_ids.MARKS, by_id=True))
    uneasy: str | None = field(default=None, metadata=refers_to(table_ids.MARKS, by_id=True))
    mount: str = field(
        default=table_ids.UNMARKED_MOUNT, metadata=refers_to(table_ids.MOUNTS, by_id=True)
    )
    lore: str = field(default=table_ids.UNMARKED_LORE, metadata=refers_to(tables=True))

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield Reference(f"{table_ids.MOUNTS}/{self.mount}", Beast)
        yield Reference(self.lore)


@frozen
class GearPrice:
    """A piece of wargear that a unit may buy, and its price."""

    gear: str = field(metadata=refers_to(table_ids.WARGEAR, by_id=True))
    points: int = field(validator=ge(0))


@frozen
class MarkPrice:
    """A mark that a unit may buy, and its price."""

    mark: str = field(metadata=refers_to(table_ids.MARKS, by_id=True))
    points: int = field(validator=ge(0))


@frozen
class UnitChampion:
    """The upgrade to a unit's champion, which adds 1 to `stat`."""

    name: str
    points: int = field(validator=ge(0))
    stat: Stat = Stat.A


@frozen(kw_only=True)
class Unit(Beast):
    """A troop type in an army book."""

    slot: Slot = Slot.CORE
    plural: str = ""
    kit: tuple[str, ...] = field(default=(), metadata=refers_to(table_ids.WARGEAR, by_id=True))
    rules: tuple[str, ...] = field(
        default=(), metadata=refers_to(table_ids.SPECIAL_RULES, by_id=True)
    )
    options: tuple[GearPrice, ...] = ()
    marks: tuple[MarkPrice, ...] = ()
    mark: str | None = field(default=None, metadata=refers_to(table_ids.MARKS, by_id=True))
    """The mark that it always bears, if any."""
    steed: str | None = field(default=None, metadata=refers_to(table_ids.MOUNTS, by_id=True))
    champion: UnitChampion | None = None

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        gear_ids = (*self.kit, *(option.gear for option in self.options))
        mark_ids = (self.mark, *(price.mark for price in self.marks))
        for home, kind, ids in (
            (table_ids.WARGEAR, Wargear, gear_ids),
            (table_ids.SPECIAL_RULES, Entry, self.rules),
            (table_ids.MARKS, Mark, mark_ids),
            (table_ids.MOUNTS, Beast, (self.steed,)),
        ):
            for id in ids:
                if id:
                    yield Reference(f"{home}/{id}", kind)


@frozen(kw_only=True)
class Scenario(Entry):
    """A scenario and its bonus victory points. Its `text` describes the set-up."""

    contest: ScenarioKind = ScenarioKind.CLASH
    victory: str = ""
    no_quarter: int = 0
    """The victory points scored when a foe first passes a Rout test."""
    seize_ground: bool = False
    desecration: int = 0
    defence: int = 0


@frozen(kw_only=True)
class Names(Entry):
    """The parts from which one army book's names are rolled.

    A character's name is a start and an end. A warband's is an adjective and a noun.
    """

    book: str = ""
    starts: tuple[str, ...] = field(validator=min_len(1))
    ends: tuple[str, ...] = field(validator=min_len(1))
    adjectives: tuple[str, ...] = field(validator=min_len(1))
    nouns: tuple[str, ...] = field(validator=min_len(1))


def look_up(library: Library, home: str, id: str, kind: type[E]) -> E:
    """Returns the entry `id` of the catalogue `home`."""
    return library.entry(f"{home}/{id}", kind)
