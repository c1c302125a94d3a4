"""Rules for what a character brings from his former life: profile, skills, kit and magic."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.rules.apply_effects import TOP_LEVEL, receive, roll_profile
from chaos_sheet.domain.games.champions.rules.career_path import (
    CareerPath,
    choose_careers,
    is_wizard_career,
)
from chaos_sheet.domain.games.champions.rules.catalogues import receive_by_name
from chaos_sheet.domain.games.champions.rules.magic import (
    BATTLE_MAGIC,
    gain_magic,
    magic_level,
    petty_magic,
)
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter
from chaos_sheet.domain.phrases import with_article
from chaos_sheet.domain.wfrp.armour import armour_by_location
from chaos_sheet.domain.wfrp.by_name import find_by_name, find_trapping
from chaos_sheet.domain.wfrp.careers import FormerCareer, kit_of, with_advances
from chaos_sheet.domain.wfrp.effects import Armour, Lasting
from chaos_sheet.domain.wfrp.entries import Career, WizardLevel
from chaos_sheet.domain.wfrp.enums import Experience, Kind, Location, Tag
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.tables import Entry


def former_life(writer: CharacterWriter, origin: Origin) -> Procedure[None]:
    """Writes his profile, race, careers, skills, trappings and magic into the open step."""
    if origin.profile is None:
        yield from _rolled_life(writer, origin)
    else:
        career = ", ".join(origin.careers)
        writer.revise(evolve(writer.character, profile=origin.profile, career=career))
        yield from receive(writer, writer.character.creature)
        if origin.wizard_level:
            yield from _study(writer, origin.wizard_level, BATTLE_MAGIC)
    for name in origin.skills:
        yield from receive_by_name(writer, Kind.SKILL, name)
    for name in origin.trappings:
        if name in origin.armour_of_trappings:
            _gain_armour(writer, name, origin.armour_of_trappings[name])
        else:
            yield from receive_by_name(writer, Kind.TRAPPING, name)
    for name in origin.spells:
        yield from receive_by_name(writer, Kind.SPELL, name)
    if origin.magic_points:
        gain_magic(writer, Kind.DETAIL, "Magic points", origin.magic_points)
    for ref in origin.traits:
        if not writer.state.held[ref]:
            yield from receive(writer, writer.library.entry(ref, Entry))
    _bring_armour_to(writer, origin.armour)


def _gain_armour(writer: CharacterWriter, name: str, points: Mapping[Location, int]) -> None:
    """Gives him a trapping with these armour points, in place of the catalogue's."""
    entry = find_trapping(writer.library.entries(table_ids.TRAPPINGS, Entry), name)
    # Leather's own rule would count on top of the points.
    if entry and Tag.LEATHER in entry.tags:
        entry = None
    effects = entry.effects if entry else ()
    kept = [
        effect
        for effect in effects
        if isinstance(effect, Lasting) and not isinstance(effect, Armour) and not effect.when
    ]
    text = f"Armour points: {_listed(points)}."
    writer.gain(Kind.TRAPPING, entry, name=name, text=text, lasting=(*kept, *_as_effects(points)))


def _bring_armour_to(writer: CharacterWriter, totals: Mapping[Location, int]) -> None:
    """Adds or takes away whatever points make his armour come to these totals."""
    if not totals:
        return
    now = armour_by_location(writer.state)
    changes = {location: total - now[location].total for location, total in totals.items()}
    if effects := _as_effects(changes):
        text = f"Brought to these totals: {_listed(totals)}."
        writer.gain(Kind.DETAIL, name="Armour points", text=text, lasting=effects)


def _as_effects(points: Mapping[Location, int]) -> tuple[Armour, ...]:
    """Returns one effect for each amount but 0, so that a shield's point is counted once."""
    return tuple(
        Armour(
            points=amount,
            locations=tuple(location for location in Location if points.get(location) == amount),
        )
        for amount in sorted(set(points.values()) - {0})
    )


def _listed(points: Mapping[Location, int]) -> str:
    return ", ".join(f"{location} {amount}" for location, amount in points.items())


def _rolled_life(writer: CharacterWriter, origin: Origin) -> Procedure[None]:
    creature = writer.character.creature
    rolled = yield from roll_profile(writer, creature, own=True)
    path = yield from choose_careers(writer, origin)
    careers = tuple(_as_followed(path, writer.library))
    profile = with_advances(rolled, careers)
    writer.revise(
        evolve(
            writer.character,
            profile=profile,
            before_advances=None if profile == rolled else rolled,
            career=_main_career(path.careers, origin),
            careers=careers,
            experience=path.experience,
        )
    )
    gains = [
        f"{stat} +{profile[stat] - rolled[stat]}"
        for stat in profile
        if profile[stat] != rolled[stat]
    ]
    if gains:
        writer.note(
            f"Advances as {with_article(writer.character.former_life)}: {', '.join(gains)}."
        )

    yield from receive(writer, creature)
    for entry in _gained_from(path.careers, writer.library, origin.armed):
        yield from receive(writer, entry)
    wizardry = [career for career in path.careers if career.wizard]
    if wizardry:
        yield from _study(writer, path.wizard_level, wizardry[-1].school or BATTLE_MAGIC)


def _main_career(careers: Sequence[Career], origin: Origin) -> str:
    """Returns the name of the last career that the GM asked for, or else of his last."""
    named = find_by_name(careers, origin.careers[-1]) if origin.careers else None
    if named:
        return named.name
    return careers[-1].name if careers else ""


def _as_followed(path: CareerPath, library: Library) -> Iterator[FormerCareer]:
    """Yields each career with the advances that it gave. A wizard has his at any grade."""
    for career in path.careers:
        if not is_wizard_career(career):
            is_completed = path.experience is not Experience.GREEN
            advances = career.advances if is_completed else {}
            yield FormerCareer(career.name, advances, womans_name=career.womans_name)
            continue
        for level in range(1, path.wizard_level + 1):
            scheme = library.entry(f"{table_ids.WIZARD_LEVELS}/level-{level}", WizardLevel)
            yield FormerCareer(career.name, scheme.advances, level, career.womans_name)


def _gained_from(careers: Sequence[Career], library: Library, armed: bool) -> Iterator[Entry]:
    """Yields the careers themselves, for any effects, and then their skills and trappings."""
    yield from careers
    skill_ids = dict.fromkeys(skill_id for career in careers for skill_id in career.skills)
    for skill_id in skill_ids:
        yield library.entry(f"{table_ids.SKILLS}/{skill_id}", Entry)
    if armed:
        yield from kit_of(careers, library)


def _study(writer: CharacterWriter, levels: int, school: str) -> Procedure[None]:
    """Gives him an apprentice's magic, and then so many levels."""
    if levels:
        writer.revise(evolve(writer.character, began_as_wizard=True))
    yield from petty_magic(writer)
    for _ in range(levels):
        yield from magic_level(writer, TOP_LEVEL, school)
