"""Rules for creating a champion, from his former life to the mark of his god."""

from attrs import evolve

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.effects import RollOn
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.enums import Role
from chaos_sheet.domain.games.champions.rules.apply_effects import perform
from chaos_sheet.domain.games.champions.rules.career_path import ask_experience
from chaos_sheet.domain.games.champions.rules.catalogues import draw_entry
from chaos_sheet.domain.games.champions.rules.former_life import former_life
from chaos_sheet.domain.games.champions.rules.names import make_name, sex_of
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.domain.games.champions.rules.rewards import count_reward
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, Context, Rulebook
from chaos_sheet.domain.games.champions.steps import Serve
from chaos_sheet.domain.wfrp.entries import Creature
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import Seed

_ONE_ATTRIBUTE = (RollOn(table=table_ids.ATTRIBUTES),)


def create(draft: Draft, rulebook: Rulebook, origin: Origin) -> Procedure[CharacterWriter]:
    """Creates a champion with his former life and his god's mark, and returns his writer."""
    library = draft.library
    if origin.sponsor is not None:
        god = draft.base.get(origin.sponsor, ChaosCharacter).god
    elif origin.god is None:
        god = yield from draw_entry("The patron", library.entries(table_ids.GODS, God), "god")
    else:
        god = library.entry(f"{table_ids.GODS}/{origin.god}", God)
    writer = yield from begin_life(draft, rulebook, origin, god, Role.CHAMPION)
    if origin.sponsor is not None:
        writer.do(Serve(origin.sponsor))
    if origin.profile is None and origin.experience is not None:
        experience = yield from ask_experience(writer, origin.experience)
        if experience is not origin.experience:
            origin = evolve(origin, experience=experience)
    yield from former_life(writer, origin)
    yield from writer.close()
    yield from mark(writer)
    return writer


def begin_life(
    draft: Draft,
    rulebook: Rulebook,
    origin: Origin,
    god: God,
    role: Role,
    leader: CharacterWriter | None = None,
) -> Procedure[CharacterWriter]:
    """Creates and names a character, and returns his writer with his first step open."""
    seed = yield from ask(Seed("A name and a sigil"))
    creature = draft.library.entry(origin.creature, Creature)
    sex = origin.sex or sex_of(creature, seed)
    if origin.name:
        name = origin.name
        epithet = ""
    else:
        name, epithet = make_name(draft, god.names, seed, leader, sex)
    return CharacterWriter.newcomer(
        draft,
        rulebook,
        name,
        role,
        god=god,
        creature=creature,
        epithet=epithet,
        sex=sex,
        seed=seed,
        loner=origin.loner,
        max_followers=origin.max_followers,
    )


def mark(writer: CharacterWriter, cause: int | None = None) -> Procedure[None]:
    """Gives him a champion's two opening rewards: a first attribute, and his god's mark."""
    god = writer.god
    writer.at_creation = True
    opening_rewards = (
        ("First attribute", god.first_attribute or _ONE_ATTRIBUTE),
        (f"Mark of {god.name}", god.mark),
    )
    for occasion, effects in opening_rewards:
        if writer.state.fate is None:
            writer.begin(occasion, cause)
            yield from perform(writer, effects, Context(occasion))
            yield from count_reward(writer)
    writer.at_creation = False
