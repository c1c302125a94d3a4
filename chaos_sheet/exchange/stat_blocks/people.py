"""Stat blocks as people to add to a campaign."""

import re
from collections.abc import Sequence

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands.people import NewPerson
from chaos_sheet.domain.games.champions.enums import Person
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.domain.phrases import listed
from chaos_sheet.domain.wfrp.entries import Creature
from chaos_sheet.domain.wfrp.enums import NOTHING, Kind
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Entry
from chaos_sheet.exchange.stat_blocks.armour_points import Points, read_points
from chaos_sheet.exchange.stat_blocks.identity import identify, sex_in
from chaos_sheet.exchange.stat_blocks.kit import read_kit, whole_skills
from chaos_sheet.exchange.stat_blocks.read import StatBlock
from chaos_sheet.exchange.stat_blocks.traits import traits_in


def people_from(blocks: Sequence[StatBlock], person: Person, library: Library) -> list[NewPerson]:
    """Returns someone for each block. What was not used goes into his secret notes."""
    return [
        _person(block, f"Nameless {number}", person, library)
        for number, block in enumerate(blocks, start=1)
    ]


def without_figures(character: ChaosCharacter) -> list[str]:
    """Returns the names of the skills, trappings and spells that no catalogue has."""
    holdings = character.state.of_kind(Kind.SKILL, Kind.TRAPPING, Kind.SPELL)
    return [holding.name for holding in holdings if holding.rule is None and not holding.lasting]


def _person(block: StatBlock, spare_name: str, person: Person, library: Library) -> NewPerson:
    creatures = [
        *library.entries(table_ids.RACES, Creature),
        *library.entries(table_ids.CREATURES, Creature),
    ]
    trappings = library.entries(table_ids.TRAPPINGS, Entry)
    skills = library.entries(table_ids.SKILLS, Entry)
    who = identify(block, creatures)
    kit = read_kit(block.trappings, trappings)
    traits, armour, unused_rules = _special_rules(block, library)
    unused = [*who.unused, *block.unused, *kit.unused]
    if who.count > 1 and person is Person.PLAYER:
        person = Person.NPC
        unused.append("The choice of player character: a unit is always added as NPCs")
    origin = Origin(
        creature=who.creature.ref if who.creature else table_ids.HUMAN,
        name=who.name or spare_name,
        sex=sex_in(block),
        careers=(who.career,) if who.career else (),
        profile=block.profile,
        skills=tuple(whole_skills(block.skills, skills, trappings)),
        trappings=tuple(kit.names),
        spells=tuple(block.spells),
        magic_points=block.magic_points,
        traits=tuple(traits),
        armour_of_trappings=kit.armour,
        armour=armour | block.armour,
    )
    notes = "\n".join((*unused, *block.rules))
    return NewPerson(origin, person, who.count, notes, unused=(*unused, *unused_rules))


def _special_rules(block: StatBlock, library: Library) -> tuple[list[str], Points, list[str]]:
    """Returns the refs of their traits, their armour points, and the sentences that say more."""
    catalogue = library.entries(table_ids.TRAITS, Entry)
    # The others are only there for the rules to test.
    shown = [trait for trait in catalogue if trait.text and trait.gives != NOTHING]
    refs = []
    armour: Points = {}
    unused = []
    for paragraph in block.rules:
        for sentence in re.split(r"(?<=[.;])\s+", paragraph):
            traits, is_all = traits_in(sentence, block.title, shown)
            refs += [trait.ref for trait in traits]
            if points := read_points(sentence):
                armour |= points
            elif not traits:
                unused.append(sentence)
            elif not is_all:
                given = listed([trait.name for trait in traits])
                unused.append(f"{sentence.rstrip('.;')} (apart from {given})")
    return refs, armour, unused
