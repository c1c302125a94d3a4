"""A stock party, for weighing a threat when the GM has entered no player characters."""

from functools import lru_cache
from random import Random

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands.people import AddPeople, NewPerson
from chaos_sheet.domain.games.champions.enums import Person
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.domain.wfrp.enums import Experience
from chaos_sheet.engine.dice import Roll
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import run_to_end
from chaos_sheet.engine.requests import AnyRequest, RollDice

_PATHS = (
    ("Mercenary", "Mercenary Sergeant", "Mercenary Captain"),
    ("Hunter", "Scout", "Outlaw Chief"),
    ("Thief", "Fence", "Spy"),
    ("Soldier", "Freelance", "Templar"),
    ("Student", "Scholar", "Explorer"),
    ("Bodyguard", "Racketeer", "Judicial Champion"),
    ("Outlaw", "Highwayman", "Duellist"),
    ("Roadwarden", "Witch Hunter", "Assassin"),
)
MOST_IN_STOCK_PARTY = len(_PATHS)


@lru_cache(maxsize=8)
def stock_party(library: Library, size: int, experience: Experience) -> tuple[ChaosCharacter, ...]:
    """Returns the stock party, named for the middle of a sentence: "the Hunter"."""
    people = with_stock_party(Campaign(), library, size, experience).every(ChaosCharacter)
    return tuple(evolve(person, name=f"the {person.name}") for person in people)


def with_stock_party(
    campaign: Campaign, library: Library, size: int, experience: Experience
) -> Campaign:
    """Adds so many humans with average rolls, each named after his latest career."""
    people = []
    for path in _PATHS[:size]:
        careers = path[: 1 + experience.advanced_careers]
        origin = Origin(name=careers[-1], careers=careers, experience=experience, wizard_level=0)
        people.append(NewPerson(origin, Person.PLAYER))
    draft = Draft(campaign, library)
    run_to_end(AddPeople(people)(draft), _average_answer)
    return draft.campaign()


def _average_answer(request: AnyRequest) -> object:
    if isinstance(request, RollDice):
        totals = request.dice.totals
        return Roll(totals[len(totals) // 2])
    return request.unattended(Random(0))
