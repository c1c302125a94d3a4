"""The types of entry in the Chaos Citadel catalogues."""

from collections.abc import Iterator

from attrs import field, frozen
from attrs.validators import ge, le, matches_re, optional

from chaos_sheet.domain.games.citadel import table_ids
from chaos_sheet.domain.games.citadel.enums import Alignment, Combat, Creed, Stat
from chaos_sheet.engine.tables import Entry, Reference, refers_to

MOST = 99
FIGURE = [ge(0), le(MOST)]
_WARES = refers_to(table_ids.SPELLS, table_ids.ITEMS)


@frozen(kw_only=True)
class Ware(Entry):
    """An Item or a Spell."""

    combat: Combat | None = None
    """The only kind of combat that it works in, or None for both."""
    clashes: tuple[str, ...] = ()
    """No other Item with one of these words in its name may be used beside it."""


@frozen(kw_only=True)
class Creature(Entry):
    """The profile that monsters and ready-made heroes share."""

    arms: int = field(validator=FIGURE)
    magic: int = field(validator=FIGURE)
    craft: int = field(validator=FIGURE)
    vitae: int = field(validator=[ge(1), le(MOST)])
    gold: int = field(default=0, validator=FIGURE)


@frozen(kw_only=True)
class Monster(Creature):
    prize: str | None = field(default=None, metadata=_WARES)

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        if self.prize:
            yield Reference(self.prize, Ware)


@frozen(kw_only=True)
class ReadyHero(Creature):
    """A ready-made hero. `calling` is his class."""

    calling: str
    alignment: Alignment
    wares: tuple[str, ...] = field(default=(), metadata=_WARES)

    def references(self) -> Iterator[Reference]:
        yield from (Reference(ref, Ware) for ref in self.wares)


@frozen(kw_only=True)
class Location(Entry):
    """A place that a hero can visit, with its own table of encounters."""

    encounters: str = field(metadata=refers_to(tables=True))
    outside: str = "The road"
    favours: Creed | None = None
    boosts: tuple[Stat, ...] = ()
    """The stats that gain 1 while a favoured hero's turn lasts."""
    buys: str = ""
    """The shop buys any Item with this word in its name, for `pays` Gold."""
    pays: int = field(default=1, validator=FIGURE)
    colour: str = field(default="#5b2a6e", validator=matches_re("#[0-9a-fA-F]{6}"))

    def references(self) -> Iterator[Reference]:
        yield Reference(self.encounters)


@frozen(kw_only=True)
class Offer(Entry):
    """Something that a location's shop sells: an Item, a Spell or healing."""

    location: str = field(metadata=refers_to(table_ids.LOCATIONS, by_id=True))
    ware: str | None = field(default=None, metadata=_WARES)
    heals: int = field(default=0, validator=FIGURE)
    price: int = field(validator=FIGURE)
    favours: Creed | None = None
    favoured_price: int | None = field(default=None, validator=optional(FIGURE))

    def references(self) -> Iterator[Reference]:
        yield Reference(f"{table_ids.LOCATIONS}/{self.location}", Location)
        if self.ware:
            yield Reference(self.ware, Ware)
