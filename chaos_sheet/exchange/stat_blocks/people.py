"""Stat blocks as people to add to a campaign."""

from collections.abc import Sequence

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.commands.people import NewPerson
from chaos_sheet.domain.games.champions.enums import Person
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.domain.wfrp.by_name import find_by_name
from chaos_sheet.domain.wfrp.entries import Creature
from chaos_sheet.domain.wfrp.enums import Sex
from chaos_sheet.engine.library import Library
from chaos_sheet.exchange.stat_blocks.read import StatBlock


def people_from(blocks: Sequence[StatBlock], person: Person, library: Library) -> list[NewPerson]:
    """Returns someone for each block. What was not used goes into his secret notes."""
    creatures = [
        *library.entries(table_ids.RACES, Creature),
        *library.entries(table_ids.CREATURES, Creature),
    ]
    people = []
    for number, block in enumerate(blocks, start=1):
        # A block that is headed "Troll" is one, with a troll's attacks and rules.
        creature = find_by_name(creatures, block.race or block.name)
        unused = list(block.unused)
        if block.race and creature is None:
            unused.append(f"Race: {block.race}")
        origin = Origin(
            creature=creature.ref if creature else table_ids.HUMAN,
            name=block.name or f"Nameless {number}",
            sex=Sex.MALE,
            careers=(block.career,) if block.career else (),
            profile=block.profile,
            skills=tuple(block.skills),
            trappings=tuple(block.trappings),
            spells=tuple(block.spells),
            magic_points=block.magic_points,
        )
        people.append(NewPerson(origin, person, notes="\n".join(unused)))
    return people
