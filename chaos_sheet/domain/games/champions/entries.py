"""Catalogue entries that have keys of their own."""

from collections.abc import Iterator, Mapping

from attrs import field, frozen
from attrs.validators import matches_re, min_len

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.profile import Number, Stat, check_whole
from chaos_sheet.engine.dice import D6, Dice, parse_dice
from chaos_sheet.engine.tables import ONLY_WHEN_GAINED, SENTENCES, Effect, Entry, Reference, naming

TOP_MAGIC_LEVEL = 4
_APPRENTICE_POINTS = parse_dice("2D4")
_LEVEL_POINTS = parse_dice("4D4")


@frozen(kw_only=True)
class Creature(Entry):
    """A race, whose profile is dice, or a creature, whose profile is mostly numbers."""

    profile: Mapping[Stat, Dice] = field(validator=check_whole, metadata={ONLY_WHEN_GAINED: True})
    plural: str = ""
    apprentice_points: Dice = _APPRENTICE_POINTS
    level_points: Dice = _LEVEL_POINTS


@frozen(kw_only=True)
class Skill(Entry):
    stat: Stat | None = None


@frozen(kw_only=True)
class Spell(Entry):
    school: str
    level: int
    cost: str
    range: str
    duration: str


@frozen(kw_only=True)
class Career(Entry):
    skills: tuple[str, ...] = field(default=(), metadata=naming(table_ids.SKILLS, by_id=True))
    trappings: tuple[str, ...] = field(default=(), metadata=naming(table_ids.TRAPPINGS, by_id=True))
    wizard: bool = False

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield from (Reference(f"{table_ids.SKILLS}/{id}", Skill) for id in self.skills)
        yield from (Reference(f"{table_ids.TRAPPINGS}/{id}", Entry) for id in self.trappings)


@frozen(kw_only=True)
class WizardLevel(Entry):
    level: int
    advances: Mapping[Stat, int]


@frozen(kw_only=True)
class Names(Entry):
    starts: tuple[str, ...] = field(validator=min_len(1))
    ends: tuple[str, ...] = field(validator=min_len(1))
    epithets: tuple[str, ...] = field(validator=min_len(1))


@frozen
class Deed:
    name: str
    rewards: Number
    victory: bool = False
    """It is earned by surviving on the winning side, and needs no counting."""
    only_if: str = ""
    """Something that the GM must vouch for."""


@frozen(kw_only=True)
class God(Entry):
    colour: str = field(validator=matches_re("#[0-9a-fA-F]{6}"))
    number: int | None = None
    pack: Dice = D6
    gifts: str | None = field(default=None, metadata=naming(tables=True))
    riding_beast: str | None = field(default=None, metadata=naming(table_ids.CREATURES))
    hunting_beast: str | None = field(default=None, metadata=naming(table_ids.CREATURES))
    spells: tuple[str, ...] = field(default=(), metadata=naming(table_ids.SPELLS))
    names: str = field(default=f"{table_ids.NAMES}/undivided", metadata=naming(table_ids.NAMES))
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
        for beast in filter(None, (self.riding_beast, self.hunting_beast)):
            yield Reference(beast, Creature)
        yield from (Reference(spell, Spell) for spell in self.spells)
        yield Reference(self.names, Names)
