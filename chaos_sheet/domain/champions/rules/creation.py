"""From a former life to the mark of a god."""

from collections.abc import Sequence
from typing import TypeVar

from attrs import evolve, frozen

from chaos_sheet.domain.champions import homes
from chaos_sheet.domain.champions.character import Character
from chaos_sheet.domain.champions.effects import RollOn
from chaos_sheet.domain.champions.entries import Career, Creature, God, WizardLevel
from chaos_sheet.domain.champions.profile import Profile, Stat
from chaos_sheet.domain.champions.rules.magic import magic_level
from chaos_sheet.domain.champions.rules.names import make_name
from chaos_sheet.domain.champions.rules.receiving import AFRESH, perform, receive, roll_profile
from chaos_sheet.domain.champions.rules.rewards import count_reward
from chaos_sheet.domain.champions.rules.scribe import Context, Rulebook, Scribe
from chaos_sheet.domain.champions.steps import Serve
from chaos_sheet.domain.champions.terms import Kind, Role
from chaos_sheet.domain.draft import Draft
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import Draw, Option, Seed
from chaos_sheet.engine.tables import Entry, RuleError

E = TypeVar("E", bound=Entry)
_ONE_ATTRIBUTE = (RollOn(table=homes.ATTRIBUTES),)
CATALOGUES = {Kind.SKILL: homes.SKILLS, Kind.TRAPPING: homes.TRAPPINGS, Kind.SPELL: homes.SPELLS}


@frozen(kw_only=True)
class Origin:
    """Who he was. What is left out is rolled."""

    god: str | None = None
    """An id in the catalogue of gods."""
    creature: str = homes.HUMAN
    name: str = ""
    career: str = ""
    """A name from the catalogue, which brings its skills and trappings, or any other words."""
    wizard_level: int = 0
    profile: Profile | None = None
    """A retired player character's. He has only the skills and trappings listed here."""
    skills: tuple[str, ...] = ()
    trappings: tuple[str, ...] = ()
    armed: bool = True
    """False leaves out his career's trappings, for one whose kit the Retinue Table gives."""
    loner: bool = False
    sponsor: str | None = None
    """A Daemon Prince in the campaign, whose god he takes."""


def create(draft: Draft, rulebook: Rulebook, origin: Origin) -> Procedure[Scribe]:
    library = draft.library
    if origin.sponsor is not None:
        god = draft.base.get(origin.sponsor, Character).god
    elif origin.god is None:
        god = yield from _draw("His patron", library.entries(homes.GODS, God), "god")
    else:
        god = library.entry(f"{homes.GODS}/{origin.god}", God)
    scribe = yield from begin_life(draft, rulebook, origin, god, Role.CHAMPION)
    if origin.sponsor is not None:
        scribe.do(Serve(origin.sponsor))
    yield from former_life(scribe, origin)
    yield from scribe.close()
    yield from mark(scribe)
    return scribe


def begin_life(
    draft: Draft, rulebook: Rulebook, origin: Origin, god: God, role: Role
) -> Procedure[Scribe]:
    """Someone with a name, and his first step open."""
    seed = yield from ask(Seed("His name and sigil"))
    name, epithet = make_name(draft, god.names, seed)
    if origin.name:
        name, epithet = origin.name, ""
    creature = draft.library.entry(origin.creature, Creature)
    scribe = Scribe.newcomer(draft, rulebook, name, god, creature, role)
    scribe.revise(evolve(scribe.character, epithet=epithet, seed=seed, loner=origin.loner))
    return scribe


def receive_by_name(scribe: Scribe, kind: Kind, name: str, text: str = "") -> Procedure[None]:
    """The catalogue's entry if it has one of that name and no other rule is given."""
    entries = scribe.library.entries(CATALOGUES[kind], Entry) if kind in CATALOGUES else []
    entry = _named(entries, name)
    if entry is None or text not in ("", entry.text):
        scribe.gain(kind, name=name, text=text)
    else:
        yield from receive(scribe, entry)


def former_life(scribe: Scribe, origin: Origin) -> Procedure[None]:
    creature = scribe.character.creature
    career = _named(scribe.library.entries(homes.CAREERS, Career), origin.career)
    if career and career.wizard and origin.profile is None and not origin.wizard_level:
        origin = evolve(origin, wizard_level=1)
    profile = origin.profile or (yield from roll_profile(scribe, creature, own=True))
    if origin.profile is None and origin.wizard_level:
        level = f"{homes.WIZARD_LEVELS}/level-{origin.wizard_level}"
        advances = scribe.library.entry(level, WizardLevel).advances
        profile = {stat: value + advances.get(stat, 0) for stat, value in profile.items()}
    wizard = origin.wizard_level > 0
    scribe.revise(
        evolve(scribe.character, profile=profile, career=origin.career, began_as_wizard=wizard)
    )
    yield from receive(scribe, creature)
    if origin.profile is None:
        yield from _follow_career(scribe, origin)
    for kind, names in ((Kind.SKILL, origin.skills), (Kind.TRAPPING, origin.trappings)):
        for name in names:
            yield from receive_by_name(scribe, kind, name)
    for _ in range(origin.wizard_level):
        yield from magic_level(scribe, AFRESH, studied=True)


def _follow_career(scribe: Scribe, origin: Origin) -> Procedure[None]:
    careers = scribe.library.entries(homes.CAREERS, Career)
    career = _named(careers, origin.career)
    # A creature with no Dex has no hands to ply a trade with.
    if not origin.career and scribe.character.profile[Stat.DEX]:
        fitting = [each for each in careers if each.wizard == (origin.wizard_level > 0)]
        career = yield from _draw("His former career", fitting, "career")
    if career is None:
        return
    scribe.revise(evolve(scribe.character, career=career.name))
    yield from receive(scribe, career)
    kit = career.trappings if origin.armed else ()
    for home, ids in ((homes.SKILLS, career.skills), (homes.TRAPPINGS, kit)):
        for id in ids:
            yield from receive(scribe, scribe.library.entry(f"{home}/{id}", Entry))


def mark(scribe: Scribe, cause: int | None = None) -> Procedure[None]:
    god = scribe.god
    scribe.at_creation = True
    for occasion, effects in (
        ("First attribute", god.first_attribute or _ONE_ATTRIBUTE),
        (f"Mark of {god.name}", god.mark),
    ):
        if scribe.standing.fate is None:
            scribe.begin(occasion, cause)
            yield from perform(scribe, effects, Context(occasion))
            yield from count_reward(scribe)
    scribe.at_creation = False


def _named(entries: Sequence[E], name: str) -> E | None:
    return next((entry for entry in entries if entry.name.casefold() == name.casefold()), None)


def _draw(prompt: str, entries: Sequence[E], purpose: str) -> Procedure[E]:
    if not entries:
        raise RuleError(f"The catalogues offer nothing for: {prompt}.")
    options = [Option(entry.id, entry.name, entry.text) for entry in entries]
    id = yield from ask(Draw(prompt, options, purpose))
    return next(entry for entry in entries if entry.id == id)
