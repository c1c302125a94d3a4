"""This scenario's version of the Eye of the Gods."""

from attrs import evolve

from chaos_sheet.domain.asking import choose
from chaos_sheet.domain.games.favoured.series import HeroFate, Reward, SeriesWriter
from chaos_sheet.domain.games.warbands import table_ids
from chaos_sheet.domain.games.warbands.effects import RunProcedure
from chaos_sheet.domain.games.warbands.enums import ProcedureName
from chaos_sheet.domain.games.warbands.model import Advance
from chaos_sheet.domain.games.warbands.rules import fates
from chaos_sheet.domain.games.warbands.rules.advancement import with_reward
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure, roll_table
from chaos_sheet.engine.requests import RollTable
from chaos_sheet.engine.tables import Entry, Row, Table

_SCENARIO_TEXTS = {
    ProcedureName.DAMNATION: "Pass Ld and be Stupid, or be Spawn.",
    ProcedureName.REROLL: "One re-roll in this battle, or in the next if this one is over.",
    ProcedureName.APOTHEOSIS: "Test Ld: a Daemon Prince on a pass, or else +1 Ld and Stubborn.",
}


def _eye_table(library: Library) -> Table:
    """Returns the Eye of the Gods from Chaos Warbands, reworded where this scenario differs."""
    table = library.table(table_ids.EYE)
    rows = [evolve(row, text=eye_text(row)) for row in table.entries]
    return evolve(table, text="", entries=rows)


def eye_text(row: Row) -> str:
    """Returns this scenario's wording of a row of the Eye."""
    texts = [
        _SCENARIO_TEXTS.get(effect.name, "")
        for effect in row.effects
        if isinstance(effect, RunProcedure)
    ]
    return " ".join(texts) or row.text


def roll_eye(writer: SeriesWriter, side: int, adjustable: bool = False) -> Procedure[None]:
    """Rolls on the Eye for a hero and applies the result. If `adjustable`, he may move it by 1."""
    hero = writer.clash.heroes[side]
    library = writer.library
    if hero.fate:
        return
    table = _eye_table(library)
    row = yield from roll_table(RollTable(table.name, table), writer.throws)
    if adjustable:
        row = yield from _adjust_roll(table, writer.throws[-1].value)
    procedures = {effect.name for effect in row.effects if isinstance(effect, RunProcedure)}
    writer.note(f"The Eye: {row.name}. {row.text}".strip())
    if ProcedureName.REROLL in procedures:
        writer.revise(side, rerolls=hero.rerolls + 1)
    elif ProcedureName.APOTHEOSIS in procedures:
        passed = yield from fates.passes_leadership(hero.model, writer.throws)
        if passed:
            _become(writer, side, HeroFate.PRINCE)
        else:
            yield from _gain_rule(writer, side, fates.divine_greatness(library))
    elif ProcedureName.DAMNATION in procedures:
        passed = yield from fates.passes_leadership(hero.model, writer.throws)
        if passed:
            yield from _gain_rule(writer, side, fates.stupidity(library))
        else:
            _become(writer, side, HeroFate.SPAWN)
    else:
        yield from reward(writer, side, row)


def reward(writer: SeriesWriter, side: int, row: Entry) -> Procedure[None]:
    """Adds the row to the hero's rewards, unless it gives him nothing."""
    hero = writer.clash.heroes[side]
    rewarded = yield from with_reward(hero.model, row, true_wounds=True, note=writer.note)
    gains: tuple[Advance, ...] = rewarded.advances[len(hero.model.advances) :]
    if gains:
        writer.revise(side, rewards=(*hero.rewards, Reward(row, gains, writer.clash.number)))


def _adjust_roll(table: Table, rolled: int) -> Procedure[Row]:
    """Returns the row that he picks: the one that was rolled, or one a point either side."""
    offers = []
    for total in (rolled, rolled + 1, rolled - 1):
        if total in table.dice.totals:
            row = table.row_at(total)
            offers.append((row, f"{total}: {row.name}", row.text))
    return (yield from choose("He may move it by 1", "adjust", offers))


def _gain_rule(writer: SeriesWriter, side: int, rule: Entry) -> Procedure[None]:
    writer.gained.append(rule)
    yield from reward(writer, side, rule)


def _become(writer: SeriesWriter, side: int, fate: HeroFate) -> None:
    if writer.clash.heroes[side].fate is not HeroFate.SPAWN:
        writer.revise(side, fate=fate)
        hero = writer.clash.heroes[side]
        article = "a " if fate is HeroFate.PRINCE else ""
        writer.note(f"{hero.name} is now {article}{hero.fate_name}.")
