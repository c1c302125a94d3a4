"""Rules for which careers a character followed before he turned to Chaos."""

from collections.abc import Sequence
from functools import cache, lru_cache

from attrs import frozen

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.entries import NO_GOD
from chaos_sheet.domain.games.champions.rules.catalogues import draw_entry
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter
from chaos_sheet.domain.wfrp.by_name import find_by_name
from chaos_sheet.domain.wfrp.entries import Career
from chaos_sheet.domain.wfrp.enums import NOTHING, Experience, Tier
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.requests import Option
from chaos_sheet.engine.tables import Catalogue, Source

GRADES = {
    Experience.GREEN: "One career's skills and trappings, and no advances",
    Experience.SEASONED: "One basic career, completed",
    Experience.VETERAN: "A basic career and an advanced one",
    Experience.HERO: "A basic career and two advanced ones",
}
_GOD_OF_ALL = "undivided"
"""A god whom no career names takes this one's."""


@frozen
class CareerPath:
    """The careers that a character followed, in order, and how far he went."""

    careers: tuple[Career, ...]
    experience: Experience
    wizard_level: int


def ask_experience(writer: CharacterWriter, suggested: Experience) -> Procedure[Experience]:
    """Asks how experienced he is. The `suggested` grade is the obvious answer."""
    chosen = yield from writer.choose("How experienced?", "experience", *_grades_from(suggested))
    return Experience(chosen)


@cache
def _grades_from(first: Experience) -> Sequence[Option]:
    grades = sorted(GRADES, key=lambda grade: grade is not first)
    return [Option(grade.value, grade.title(), GRADES[grade]) for grade in grades]


def choose_careers(writer: CharacterWriter, origin: Origin) -> Procedure[CareerPath]:
    """Returns his careers: those that the GM named, and as many more as his grade needs."""
    catalogue = _all_careers(writer)
    careers = [find_by_name(catalogue, name) or _unlisted(name) for name in origin.careers]
    experience = origin.experience or _grade_of(careers)
    level = origin.wizard_level or 0
    if not level and any(map(is_wizard_career, careers)):
        level = max(1, experience.advanced_careers)

    # A creature with no Dex has no hands to ply a trade with.
    needs_more = origin.experience is not None and writer.character.profile[Stat.DEX] > 0
    if needs_more and not level:
        may_study = origin.wizard_level is None and not careers
        yield from _add_basic_career(writer, careers, experience, may_study)
        if careers[-1].ref == table_ids.APPRENTICE:
            level = experience.advanced_careers
        else:
            yield from _add_advanced_careers(writer, careers, experience)
    if level:
        yield from _add_wizard_careers(writer, careers)
    return CareerPath(tuple(careers), experience, level)


def is_wizard_career(career: Career) -> bool:
    """Returns whether it is a career with levels of magic, which an apprenticeship is not."""
    return career.wizard and career.ref != table_ids.APPRENTICE


def _unlisted(name: str) -> Career:
    """Returns a career that is only a name, for words that are not in the catalogue."""
    return Career(home=table_ids.CAREERS, id="", name=name, source=Source.HOUSE, gives=NOTHING)


def _grade_of(careers: list[Career]) -> Experience:
    advanced = sum(career.tier is Tier.ADVANCED for career in careers)
    return (Experience.SEASONED, Experience.VETERAN, Experience.HERO)[min(advanced, 2)]


def _add_basic_career(
    writer: CharacterWriter, careers: list[Career], experience: Experience, may_study: bool
) -> Procedure[None]:
    """Puts a basic career first, unless he has one, or is green and has any."""
    has_basic = any(career.tier is Tier.BASIC for career in careers)
    if has_basic or (careers and experience is Experience.GREEN):
        return
    basic = [
        career
        for career in _open_to_him(writer, Tier.BASIC)
        if not career.wizard or (may_study and career.ref == table_ids.APPRENTICE)
    ]
    leading_on = [career for career in basic if careers and careers[0].id in career.leads_to]
    candidates = leading_on or basic
    favourites = _favoured(writer, candidates)
    if not leading_on:
        favourite_ids = {career.id for career in favourites}
        favourites += [
            career
            for career in candidates
            if not (career.favoured_by or career.id in favourite_ids)
        ]
    drawn = yield from draw_entry("First career", favourites or candidates, "career", basic)
    careers.insert(0, drawn)


def _add_advanced_careers(
    writer: CharacterWriter, careers: list[Career], experience: Experience
) -> Procedure[None]:
    """Adds advanced careers, each following from the last, until he has enough for his grade."""
    held = sum(career.tier is Tier.ADVANCED for career in careers)
    for _ in range(experience.advanced_careers - held):
        followed_ids = {career.id for career in careers}
        advanced = [
            career
            for career in _open_to_him(writer, Tier.ADVANCED)
            if not career.wizard and career.id not in followed_ids
        ]
        if not advanced:
            return
        candidates = [career for career in advanced if career.id in careers[-1].leads_to]
        candidates = candidates or advanced
        likely = _favoured(writer, candidates) or candidates
        drawn = yield from draw_entry("Next career", likely, "career", advanced)
        careers.append(drawn)


def _add_wizard_careers(writer: CharacterWriter, careers: list[Career]) -> Procedure[None]:
    """Gives a wizard a kind of wizardry if he has none, and the apprenticeship before it."""
    if not any(map(is_wizard_career, careers)):
        wizards = [career for career in _all_careers(writer) if is_wizard_career(career)]
        drawn = yield from draw_entry("Kind of wizard", wizards, "career")
        careers.append(drawn)
    apprentice = writer.library.find_entry(table_ids.APPRENTICE, Career)
    if apprentice is not None and apprentice not in careers:
        first_wizard = next(career for career in careers if is_wizard_career(career))
        careers.insert(careers.index(first_wizard), apprentice)


def _all_careers(writer: CharacterWriter) -> Sequence[Career]:
    return _careers_in(writer.library.catalogue(table_ids.CAREERS))


@lru_cache(maxsize=4)
def _careers_in(catalogue: Catalogue) -> Sequence[Career]:
    return [entry for entry in catalogue.entries if isinstance(entry, Career)]


def _open_to_him(writer: CharacterWriter, tier: Tier) -> Sequence[Career]:
    """Returns the careers of a tier that his race may follow."""
    catalogue = writer.library.catalogue(table_ids.CAREERS)
    return _open_to_race(catalogue, writer.character.creature.id, tier)


@lru_cache(maxsize=32)
def _open_to_race(catalogue: Catalogue, race: str, tier: Tier) -> Sequence[Career]:
    return [
        career
        for career in _careers_in(catalogue)
        if career.tier is tier and (not career.races or race in career.races)
    ]


def _favoured(writer: CharacterWriter, careers: list[Career]) -> list[Career]:
    if writer.god == NO_GOD:
        return list(careers)
    god_id = writer.god.id
    if not any(god_id in career.favoured_by for career in _all_careers(writer)):
        god_id = _GOD_OF_ALL
    return [career for career in careers if god_id in career.favoured_by]
