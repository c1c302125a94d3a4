"""Commands for those who have no god: player characters and plain NPCs."""

from collections.abc import Sequence

from attrs import evolve, frozen

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.entries import NO_GOD, God
from chaos_sheet.domain.games.champions.enums import Person, Role
from chaos_sheet.domain.games.champions.rules.creation import begin_life, mark
from chaos_sheet.domain.games.champions.rules.former_life import former_life
from chaos_sheet.domain.games.champions.rules.names import name_last_of_unit
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.domain.games.champions.rules.rulebook import RULEBOOK
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter
from chaos_sheet.domain.games.champions.steps import Lead
from chaos_sheet.domain.games.champions.story.commands import give_first_story
from chaos_sheet.domain.wfrp.entries import Creature
from chaos_sheet.domain.wfrp.operations import ChangeCount
from chaos_sheet.engine.procedure import Procedure


@frozen
class NewPerson:
    """One player character, NPC or unit of NPCs that is to be added."""

    origin: Origin
    person: Person
    count: int = 1
    notes: str = ""
    unused: tuple[str, ...] = ()
    """What his stat block said that is only in the notes."""


@frozen
class AddPeople:
    """A command that adds people to the campaign, and returns the id of the last."""

    people: Sequence[NewPerson]

    def __call__(self, draft: Draft) -> Procedure[str]:
        last_id = ""
        for person in self.people:
            last_id = yield from _add(draft, person)
        return last_id


@frozen
class FallToChaos:
    """A command that makes a person a champion, with the profile that he has."""

    id: str
    god: str
    """An id in the catalogue of gods."""

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = CharacterWriter.of(draft, RULEBOOK, self.id)
        god = draft.library.entry(f"{table_ids.GODS}/{self.god}", God)
        is_wizard = writer.state.magic_level > 0
        writer.revise(evolve(writer.character, god=god, began_as_wizard=is_wizard))
        name_last_of_unit(writer)
        seq = writer.write("Falls to Chaos", None, Lead(), note=f"Now serves {god.name}.")
        yield from mark(writer, seq)
        give_first_story(writer)
        return self.id


def _add(draft: Draft, new: NewPerson) -> Procedure[str]:
    origin = new.origin
    creature = draft.library.entry(origin.creature, Creature)
    is_of_a_race = creature.home == table_ids.RACES and new.count == 1
    if not origin.name and not is_of_a_race:
        name = creature.plural if new.count > 1 and creature.plural else creature.name
        origin = evolve(origin, name=name)
    writer = yield from begin_life(draft, RULEBOOK, origin, NO_GOD, Role.FOLLOWER)
    writer.step.occasion = "Background"
    writer.revise(evolve(writer.character, person=new.person, epithet="", notes=new.notes))
    if new.count > 1:
        writer.do(ChangeCount(new.count - 1))
    yield from former_life(writer, origin)
    yield from writer.close()
    return writer.id
