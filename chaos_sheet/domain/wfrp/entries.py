"""The catalogue entries of WFRP that have keys of their own."""

from collections.abc import Iterator, Mapping

from attrs import field, frozen

from chaos_sheet.domain.wfrp import table_ids
from chaos_sheet.domain.wfrp.enums import Tier
from chaos_sheet.domain.wfrp.profile import Stat, check_complete
from chaos_sheet.engine.dice import D6, Dice, parse_dice
from chaos_sheet.engine.tables import ONLY_WHEN_GAINED, Entry, Reference, refers_to

TOP_MAGIC_LEVEL = 4
_APPRENTICE_POINTS = parse_dice("2D4")
_LEVEL_POINTS = parse_dice("4D4")
_ONE = parse_dice("1")


@frozen(kw_only=True)
class Creature(Entry):
    """A race, whose profile is dice, or a creature, whose profile is mostly numbers."""

    profile: Mapping[Stat, Dice] = field(
        validator=check_complete, metadata={ONLY_WHEN_GAINED: True}
    )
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
    strength: int | None = None
    """The S of its hits, if it is one that wounds its target directly."""
    damage: Dice = D6
    hits: Dice = _ONE
    ignores_armour: bool = False
    """Even so, a suit of Chaos Armour counts."""
    halved_by: Stat | None = None
    """The test that halves the damage."""


@frozen(kw_only=True)
class Career(Entry):
    """A career, with the advances, skills and trappings that it brings."""

    tier: Tier = Tier.BASIC
    advances: Mapping[Stat, int] = field(factory=dict)
    """The most that it adds to each characteristic."""
    skills: tuple[str, ...] = field(default=(), metadata=refers_to(table_ids.SKILLS, by_id=True))
    trappings: tuple[str, ...] = field(
        default=(), metadata=refers_to(table_ids.TRAPPINGS, by_id=True)
    )
    wizard: bool = False
    school: str = ""
    """The school of a wizard's spells, if it is not Battle Magic."""
    womans_name: str = ""
    leads_to: tuple[str, ...] = field(default=(), metadata=refers_to(table_ids.CAREERS, by_id=True))
    favoured_by: tuple[str, ...] = field(
        default=(), metadata=refers_to(table_ids.PATRONS, by_id=True)
    )
    races: tuple[str, ...] = field(default=(), metadata=refers_to(table_ids.RACES, by_id=True))
    """The only races that it is drawn for, if it is not for all."""

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        for skill_id in self.skills:
            yield Reference(f"{table_ids.SKILLS}/{skill_id}", Skill)
        for trapping_id in self.trappings:
            yield Reference(f"{table_ids.TRAPPINGS}/{trapping_id}", Entry)
        for career_id in self.leads_to:
            yield Reference(f"{table_ids.CAREERS}/{career_id}", Career)


@frozen(kw_only=True)
class WizardLevel(Entry):
    """A level of magic, with its advances to the profile."""

    level: int
    advances: Mapping[Stat, int]
