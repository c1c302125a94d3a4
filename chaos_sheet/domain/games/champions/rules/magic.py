"""Magic levels, with their points and spells."""

from functools import lru_cache

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.rules.apply_effects import receive
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, Context
from chaos_sheet.domain.wfrp.effects import MagicPoints
from chaos_sheet.domain.wfrp.entries import TOP_MAGIC_LEVEL, Spell
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.operations import Lose
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import Draw, Option, RollTable
from chaos_sheet.engine.tables import Catalogue

SPELLS_A_LEVEL = 3
_ORDINARY_SCHOOL = "battle"


def magic_level(
    writer: CharacterWriter, context: Context, studied: bool = False
) -> Procedure[None]:
    """The next level. One `studied` in the former life is Battle Magic; a gift is of any school."""
    gained = len(writer.state.of_kind(Kind.MAGIC_LEVEL))
    level = gained % TOP_MAGIC_LEVEL + 1
    creature = writer.character.creature
    points = yield from writer.roll(creature.level_points, "Magic points", "magic-points")
    if studied and not gained:
        prompt = "An apprentice's magic points"
        points += yield from writer.roll(creature.apprentice_points, prompt, "magic-points")
    name = f"Magic level {level}" if gained < TOP_MAGIC_LEVEL else f"More level {level} magic"
    power = (MagicPoints(amount=parse_dice(str(points))),)
    holding = writer.gain(
        Kind.MAGIC_LEVEL, name=name, text=f"{points} magic points.", lasting=power
    )
    for _ in range(SPELLS_A_LEVEL):
        spell = _gods_spell(writer, level) or (yield from _random_spell(writer, level, studied))
        if spell is not None:
            yield from receive(writer, spell, Context(name, holding, depth=context.depth))


def lose_magic_level(writer: CharacterWriter, _context: Context) -> None:
    for highest in writer.state.of_kind(Kind.MAGIC_LEVEL)[-1:]:
        writer.do(Lose(highest.id))


@lru_cache(maxsize=16)
def _spells_of(catalogue: Catalogue, level: int) -> dict[str, list[Spell]]:
    schools: dict[str, list[Spell]] = {}
    for spell in catalogue.entries:
        if isinstance(spell, Spell) and spell.level == level:
            schools.setdefault(spell.school, []).append(spell)
    return schools


def _gods_spell(writer: CharacterWriter, level: int) -> Spell | None:
    spells = (writer.library.entry(ref, Spell) for ref in writer.god.spells)
    return next((s for s in spells if s.level == level and not writer.state.held[s.ref]), None)


def _random_spell(writer: CharacterWriter, level: int, studied: bool) -> Procedure[Spell | None]:
    held = writer.state.held
    by_school = _spells_of(writer.library.catalogue(table_ids.SPELLS), level).items()
    unknown = {
        school: spells for school, spells in by_school if any(not held[s.ref] for s in spells)
    }
    school = _ORDINARY_SCHOOL
    if not (studied and school in unknown):
        schools = writer.library.table(table_ids.SPELL_SCHOOLS)
        spent = [row for row in schools.entries if row.id not in unknown]
        if len(spent) == len(schools.entries):
            return None
        barred = {row.id: f"He knows all of {row.name} at level {level}." for row in spent}
        school = (yield from writer.roll_on(RollTable(schools.name, schools, barred))).id
    spells = {spell.id: spell for spell in unknown.get(school, ()) if not held[spell.ref]}
    if not spells:
        return None
    options = [Option(spell.id, spell.name, spell.text) for spell in spells.values()]
    return spells[(yield from ask(Draw(f"A level {level} spell", options, "spell")))]
