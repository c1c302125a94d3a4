"""Gods, and the names of their champions."""

from collections.abc import Iterator

from attrs import field, frozen
from attrs.validators import matches_re, min_len

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.enums import Victim
from chaos_sheet.domain.wfrp.entries import Creature, Spell
from chaos_sheet.domain.wfrp.profile import Number
from chaos_sheet.engine.dice import D6, Dice
from chaos_sheet.engine.tables import (
    ONLY_WHEN_GAINED,
    SENTENCES,
    Effect,
    Entry,
    Reference,
    Source,
    refers_to,
)


@frozen(kw_only=True)
class Names(Entry):
    """The parts from which champions' names are made."""

    starts: tuple[str, ...] = field(validator=min_len(1))
    ends: tuple[str, ...] = field(validator=min_len(1))
    epithets: tuple[str, ...] = field(validator=min_len(1))
    womens_ends: tuple[str, ...] = ()
    """Used for a woman in place of `ends`, if there are any."""


@frozen
class Deed:
    """Something done in battle that earns rewards from a god."""

    name: str
    rewards: Number
    victory: bool = False
    """Whether it is earned by surviving on the winning side, and needs no counting."""
    only_if: str = ""
    """Something that the GM must vouch for."""
    victim: Victim | None = field(default=None, metadata={ONLY_WHEN_GAINED: True})
    """With this and the next two, a fight can see that the deed was done."""
    victims_god: str = field(default="", metadata={ONLY_WHEN_GAINED: True})
    by_magic: bool = field(default=False, metadata={ONLY_WHEN_GAINED: True})


@frozen(kw_only=True)
class God(Entry):
    """A Chaos god, with his champions' gifts, beasts, deeds and taboos."""

    colour: str = field(validator=matches_re("#[0-9a-fA-F]{6}"))
    number: int | None = None
    pack: Dice = D6
    gifts: str | None = field(default=None, metadata=refers_to(tables=True))
    riding_beast: str | None = field(default=None, metadata=refers_to(table_ids.CREATURES))
    hunting_beast: str | None = field(default=None, metadata=refers_to(table_ids.CREATURES))
    spells: tuple[str, ...] = field(default=(), metadata=refers_to(table_ids.SPELLS))
    names: str = field(default=f"{table_ids.NAMES}/undivided", metadata=refers_to(table_ids.NAMES))
    abhors_magic: bool = False
    deeds: tuple[Deed, ...] = ()
    taboos: tuple[str, ...] = field(default=(), metadata={SENTENCES: True})
    first_attribute: tuple[Effect, ...] = ()
    mark: tuple[Effect, ...] = ()
    favour: tuple[Effect, ...] = ()
    prince: tuple[Effect, ...] = ()

    def references(self) -> Iterator[Reference]:
        for effect in (*self.first_attribute, *self.mark, *self.favour, *self.prince):
            yield from effect.references()
        if self.gifts:
            yield Reference(self.gifts)
        for beast in (self.riding_beast, self.hunting_beast):
            if beast:
                yield Reference(beast, Creature)
        yield from (Reference(spell, Spell) for spell in self.spells)
        yield Reference(self.names, Names)


NO_GOD = God(
    home=table_ids.GODS,
    id="",
    name="no god",
    source=Source.HOUSE,
    colour="#44566b",
    names=f"{table_ids.NAMES}/people",
)
"""The patron of a player character or a plain NPC. It gives nothing, and is in no table."""
