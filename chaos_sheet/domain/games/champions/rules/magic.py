"""Rules for magic levels, with their magic points and spells."""

from functools import lru_cache

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.rules.apply_effects import receive
from chaos_sheet.domain.games.champions.rules.catalogues import draw_entry
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, Context
from chaos_sheet.domain.wfrp.effects import MagicPoints
from chaos_sheet.domain.wfrp.entries import TOP_MAGIC_LEVEL, Spell
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.operations import Lose
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.requests import RollTable
from chaos_sheet.engine.tables import Catalogue

SPELLS_A_LEVEL = 3
PETTY_SPELLS = 2
BATTLE_MAGIC = "battle"


def petty_magic(writer: CharacterWriter) -> Procedure[None]:
    """Gives him an apprentice's magic points and petty spells."""
    dice = writer.character.creature.apprentice_points
    points = yield from writer.roll(dice, "An apprentice's magic points", "magic-points")
    holding = gain_magic(writer, Kind.PETTY_MAGIC, "Petty magic", points)
    for _ in range(PETTY_SPELLS):
        schools = _unknown_spells_by_school(writer, 0).values()
        if unknown := [spell for spells in schools for spell in spells]:
            spell = yield from draw_entry("A petty spell", unknown, "spell")
            yield from receive(writer, spell, Context("Petty magic", holding))


def magic_level(writer: CharacterWriter, context: Context, studied: str = "") -> Procedure[None]:
    """Gives him the next magic level, with its magic points and spells.

    The spells are of the school that he `studied` in his former life, or else of any school.
    After the top level, the count starts again from 1.
    """
    levels_held = len(writer.state.of_kind(Kind.MAGIC_LEVEL))
    level = levels_held % TOP_MAGIC_LEVEL + 1
    creature = writer.character.creature
    points = yield from writer.roll(creature.level_points, "Magic points", "magic-points")
    name = f"Magic level {level}" if levels_held < TOP_MAGIC_LEVEL else f"More level {level} magic"
    holding = gain_magic(writer, Kind.MAGIC_LEVEL, name, points)
    for _ in range(SPELLS_A_LEVEL):
        spell = _gods_spell(writer, level)
        if spell is None:
            spell = yield from _random_spell(writer, level, studied)
        if spell is not None:
            yield from receive(writer, spell, Context(name, holding, depth=context.depth))


def gain_magic(writer: CharacterWriter, kind: Kind, name: str, points: int) -> int:
    lasting = (MagicPoints(amount=parse_dice(str(points))),)
    return writer.gain(kind, name=name, text=f"{points} magic points.", lasting=lasting)


def lose_magic_level(writer: CharacterWriter, _context: Context) -> None:
    """Takes away the magic level that he gained last, if he has any."""
    levels = writer.state.of_kind(Kind.MAGIC_LEVEL)
    if levels:
        writer.do(Lose(levels[-1].id))


@lru_cache(maxsize=16)
def _spells_by_school(catalogue: Catalogue, level: int) -> dict[str, list[Spell]]:
    schools: dict[str, list[Spell]] = {}
    for spell in catalogue.entries:
        if isinstance(spell, Spell) and spell.level == level:
            schools.setdefault(spell.school, []).append(spell)
    return schools


def _gods_spell(writer: CharacterWriter, level: int) -> Spell | None:
    """Returns the first of his god's own spells of this level that he does not know yet."""
    for ref in writer.god.spells:
        spell = writer.library.entry(ref, Spell)
        if spell.level == level and not writer.state.held[spell.ref]:
            return spell
    return None


def _random_spell(writer: CharacterWriter, level: int, studied: str) -> Procedure[Spell | None]:
    """Draws a spell of this level that he does not know. Returns None if there is none."""
    unknown = _unknown_spells_by_school(writer, level)
    if studied in unknown:
        school = studied
    else:
        schools = writer.library.table(table_ids.SPELL_SCHOOLS)
        exhausted = [row for row in schools.entries if row.id not in unknown]
        if len(exhausted) == len(schools.entries):
            return None
        barred = {row.id: f"All of {row.name} at level {level} is known." for row in exhausted}
        school_row = yield from writer.roll_on(RollTable(schools.name, schools, barred))
        school = school_row.id
    if school not in unknown:
        return None
    return (yield from draw_entry(f"A level {level} spell", unknown[school], "spell"))


def _unknown_spells_by_school(writer: CharacterWriter, level: int) -> dict[str, list[Spell]]:
    """Returns the spells of this level that he lacks, leaving out schools that have none."""
    held = writer.state.held
    catalogue = writer.library.catalogue(table_ids.SPELLS)
    by_school: dict[str, list[Spell]] = {}
    for school, spells in _spells_by_school(catalogue, level).items():
        unknown = [spell for spell in spells if not held.get(spell.ref)]
        if unknown:
            by_school[school] = unknown
    return by_school
