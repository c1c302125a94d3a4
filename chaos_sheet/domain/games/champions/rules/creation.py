"""Rules for creating a champion, from his former life to the mark of his god."""

from collections.abc import Sequence
from typing import TypeVar

from attrs import evolve, frozen

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.effects import RollOn
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.enums import Role
from chaos_sheet.domain.games.champions.rules.apply_effects import (
    TOP_LEVEL,
    perform,
    receive,
    roll_profile,
)
from chaos_sheet.domain.games.champions.rules.magic import magic_level
from chaos_sheet.domain.games.champions.rules.names import make_name
from chaos_sheet.domain.games.champions.rules.rewards import count_reward
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, Context, Rulebook
from chaos_sheet.domain.games.champions.steps import Serve
from chaos_sheet.domain.wfrp.entries import Career, Creature, WizardLevel
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.profile import Profile, Stat
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import Draw, Option, Seed
from chaos_sheet.engine.tables import Entry, RuleError

EntryT = TypeVar("EntryT", bound=Entry)
_ONE_ATTRIBUTE = (RollOn(table=table_ids.ATTRIBUTES),)
CATALOGUES = {
    Kind.SKILL: table_ids.SKILLS,
    Kind.TRAPPING: table_ids.TRAPPINGS,
    Kind.SPELL: table_ids.SPELLS,
}


@frozen(kw_only=True)
class Origin:
    """A new character's background. Whatever is left out is rolled."""

    god: str | None = None
    """An id in the catalogue of gods."""
    creature: str = table_ids.HUMAN
    name: str = ""
    career: str = ""
    """A name from the catalogue, which brings its skills and trappings, or any other words."""
    wizard_level: int = 0
    profile: Profile | None = None
    """The profile of a retired player character, who has only the skills and trappings below."""
    skills: tuple[str, ...] = ()
    trappings: tuple[str, ...] = ()
    armed: bool = True
    """False leaves out his career's trappings, for one whose kit the Retinue Table gives."""
    loner: bool = False
    sponsor: str | None = None
    """A Daemon Prince in the campaign, whose god he takes."""


def create(draft: Draft, rulebook: Rulebook, origin: Origin) -> Procedure[CharacterWriter]:
    """Creates a champion with his former life and his god's mark, and returns his writer."""
    library = draft.library
    if origin.sponsor is not None:
        god = draft.base.get(origin.sponsor, ChaosCharacter).god
    elif origin.god is None:
        god = yield from _draw("His patron", library.entries(table_ids.GODS, God), "god")
    else:
        god = library.entry(f"{table_ids.GODS}/{origin.god}", God)
    writer = yield from begin_life(draft, rulebook, origin, god, Role.CHAMPION)
    if origin.sponsor is not None:
        writer.do(Serve(origin.sponsor))
    yield from former_life(writer, origin)
    yield from writer.close()
    yield from mark(writer)
    return writer


def begin_life(
    draft: Draft, rulebook: Rulebook, origin: Origin, god: God, role: Role
) -> Procedure[CharacterWriter]:
    """Creates and names a character, and returns his writer with his first step open."""
    seed = yield from ask(Seed("His name and sigil"))
    name, epithet = make_name(draft, god.names, seed)
    if origin.name:
        name = origin.name
        epithet = ""
    creature = draft.library.entry(origin.creature, Creature)
    writer = CharacterWriter.newcomer(draft, rulebook, name, god, creature, role)
    writer.revise(evolve(writer.character, epithet=epithet, seed=seed, loner=origin.loner))
    return writer


def receive_by_name(
    writer: CharacterWriter, kind: Kind, name: str, text: str = ""
) -> Procedure[None]:
    """Gives him something by name.

    It is the catalogue's entry of that name, if there is one and `text` does not differ from it.
    """
    entries = writer.library.entries(CATALOGUES[kind], Entry) if kind in CATALOGUES else []
    entry = _find_by_name(entries, name)
    if entry is None or text not in ("", entry.text):
        writer.gain(kind, name=name, text=text)
    else:
        yield from receive(writer, entry)


def former_life(writer: CharacterWriter, origin: Origin) -> Procedure[None]:
    """Writes his profile, race, career, skills, trappings and magic into the open step."""
    creature = writer.character.creature
    career = _find_by_name(writer.library.entries(table_ids.CAREERS, Career), origin.career)
    is_rolled = origin.profile is None
    if career and career.wizard and is_rolled and not origin.wizard_level:
        origin = evolve(origin, wizard_level=1)
    profile = origin.profile
    if not profile:
        profile = yield from roll_profile(writer, creature, own=True)
    if is_rolled and origin.wizard_level:
        level_ref = f"{table_ids.WIZARD_LEVELS}/level-{origin.wizard_level}"
        advances = writer.library.entry(level_ref, WizardLevel).advances
        profile = {stat: value + advances.get(stat, 0) for stat, value in profile.items()}
    is_wizard = origin.wizard_level > 0
    writer.revise(
        evolve(writer.character, profile=profile, career=origin.career, began_as_wizard=is_wizard)
    )
    yield from receive(writer, creature)
    if is_rolled:
        yield from _follow_career(writer, origin)
    for name in origin.skills:
        yield from receive_by_name(writer, Kind.SKILL, name)
    for name in origin.trappings:
        yield from receive_by_name(writer, Kind.TRAPPING, name)
    for _ in range(origin.wizard_level):
        yield from magic_level(writer, TOP_LEVEL, studied=True)


def _follow_career(writer: CharacterWriter, origin: Origin) -> Procedure[None]:
    """Gives him a career with its skills and trappings, drawing one if none was named."""
    careers = writer.library.entries(table_ids.CAREERS, Career)
    career = _find_by_name(careers, origin.career)
    # A creature with no Dex has no hands to ply a trade with.
    if not origin.career and writer.character.profile[Stat.DEX]:
        is_wizard = origin.wizard_level > 0
        fitting = [candidate for candidate in careers if candidate.wizard == is_wizard]
        career = yield from _draw("His former career", fitting, "career")
    if career is None:
        return
    writer.revise(evolve(writer.character, career=career.name))
    yield from receive(writer, career)
    refs = [f"{table_ids.SKILLS}/{skill}" for skill in career.skills]
    if origin.armed:
        refs += [f"{table_ids.TRAPPINGS}/{trapping}" for trapping in career.trappings]
    for ref in refs:
        yield from receive(writer, writer.library.entry(ref, Entry))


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


def _find_by_name(entries: Sequence[EntryT], name: str) -> EntryT | None:
    return next((entry for entry in entries if entry.name.casefold() == name.casefold()), None)


def _draw(prompt: str, entries: Sequence[EntryT], purpose: str) -> Procedure[EntryT]:
    if not entries:
        raise RuleError(f"The catalogues offer nothing for: {prompt}.")
    options = [Option(entry.id, entry.name, entry.text) for entry in entries]
    drawn_id = yield from ask(Draw(prompt, options, purpose))
    return next(entry for entry in entries if entry.id == drawn_id)
