"""The one sentence that brings a champion or a person into the chronicle."""

from collections.abc import Sequence

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import Fate, Person, Role, StepKind
from chaos_sheet.domain.games.champions.sheets import titles
from chaos_sheet.domain.games.champions.steps import Become, Join, Leave, Serve
from chaos_sheet.domain.games.champions.telling.naming import (
    ToldStep,
    count_at,
    counted,
    ops_of,
    pronouns_at,
)
from chaos_sheet.domain.phrases import capitalised, listed, number_word, with_article

_TURNINGS = (
    "{name}, once {life}, took the mark of {god}",
    "{name}, who had been {life}, turned to {god}",
    "{name} gave up the life of {life} to serve {god}",
)
_PLAIN_TURNING = "{name} took the mark of {god}"
_ENDS = {
    Fate.DAEMON_PRINCE: "rose to be a Daemon Prince",
    Fate.SPAWN: "sank into a Chaos Spawn",
    Fate.SKELETON: "died, to rise as a Skeleton Champion",
    Fate.DEAD: "died",
}


def origin(campaign: Campaign, events: Sequence[ToldStep], fate: Fate | None) -> str:
    """Returns one sentence for the steps of a generation, his own first, and any fate in them."""
    character, first = events[0]
    if character.person is not None:
        return _persons_origin(character)
    form = _TURNINGS[character.seed % len(_TURNINGS)] if character.career else _PLAIN_TURNING
    turning = form.format(
        name=character.full_name, life=_former_life(character), god=character.god.name
    )
    for serve in ops_of(first, Serve):
        if sponsor := campaign.subjects.get(serve.sponsor):
            turning += f" under {sponsor.name}"
    deeds = []
    rewards = sum(subject is character and step.kind is StepKind.REWARD for subject, step in events)
    if rewards:
        deeds.append(f"won {counted(rewards, 'reward')}")
    if fate:
        deeds.append(_ENDS[fate])
    elif followers := _count_followers(events):
        deeds.append(f"gathered {counted(followers, 'follower')}")
    if not deeds:
        return f"{turning}."
    return f"{turning}; {pronouns_at(character, first.seq).he} {listed(deeds)}."


def fate_in(events: Sequence[ToldStep]) -> Fate | None:
    """Returns the fate, if any, that a champion met in the steps of his generation."""
    champion = events[0].subject
    own_steps = (step for subject, step in events if subject is champion)
    return next((op.fate for step in own_steps for op in ops_of(step, Become)), None)


def entering_together(events: Sequence[ToldStep], start: int) -> list[ChaosCharacter]:
    """Returns the named persons of one kind whose first steps follow one another from `start`."""
    company = []
    kind = events[start].subject.person
    for position in range(start, len(events)):
        character, step = events[position]
        is_entrance = step is character.steps[0] and not step.copied and not ops_of(step, Join)
        is_alike = kind is not None and character.person is kind
        is_named = character.name != character.creature.name
        if not (is_entrance and is_alike and is_named and count_at(character, step.seq) == 1):
            break
        company.append(character)
    return company


def joint_origin(company: Sequence[ChaosCharacter]) -> str:
    """Returns one sentence for several persons who came at once."""
    names = [
        f"{person.name} ({_former_life(person)})" if _has_description(person) else person.name
        for person in company
    ]
    return f"{listed(names)} {_entrance(company[0])}."


def _entrance(person: ChaosCharacter) -> str:
    return "joined the party" if person.person is Person.PLAYER else "came into the story"


def _has_description(person: ChaosCharacter) -> bool:
    return bool(person.career) or person.creature.id != "human"


def _former_life(character: ChaosCharacter) -> str:
    # Human goes without saying.
    is_human = character.creature.id == "human"
    race = "" if is_human and character.career else character.creature.name
    return with_article(f"{race} {character.career}".strip())


def _persons_origin(person: ChaosCharacter) -> str:
    count = count_at(person, person.steps[0].seq)
    if count > 1:
        species = titles.species(person, count)
        called = "" if person.name == species else f" called {person.name}"
        return capitalised(f"{number_word(count)} {species}{called} came into the story.")
    entrance = _entrance(person)
    if person.name == person.creature.name:
        return capitalised(f"{with_article(person.name)} {entrance}.")
    if not _has_description(person):
        return f"{person.name} {entrance}."
    return f"{person.name}, {_former_life(person)}, {entrance}."


def _count_followers(events: Sequence[ToldStep]) -> int:
    champion = events[0].subject
    later_steps = (event for event in events if event.step is not event.subject.steps[0])
    gone = {subject.id for subject, step in later_steps if ops_of(step, Leave)}
    followers = {
        subject.id: subject
        for subject, _ in events
        if subject is not champion and subject.role is not Role.WERE_FORM and subject.id not in gone
    }
    return sum(count_at(follower, events[-1].step.seq) for follower in followers.values())
