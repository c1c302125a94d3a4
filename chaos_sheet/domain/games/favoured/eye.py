"""The Eye of the Gods, as this scenario has it."""

from attrs import evolve

from chaos_sheet.domain.asking import choose
from chaos_sheet.domain.games.favoured.series import HeroFate, Reward, SeriesWriter
from chaos_sheet.domain.games.warbands import terms
from chaos_sheet.domain.games.warbands.effects import RunProcedure
from chaos_sheet.domain.games.warbands.model import Advance
from chaos_sheet.domain.games.warbands.rules import fates
from chaos_sheet.domain.games.warbands.rules.advancement import bettered
from chaos_sheet.domain.games.warbands.terms import Named
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure, roll_table
from chaos_sheet.engine.requests import RollTable
from chaos_sheet.engine.tables import Entry, Row, Table

_EYE_HERE = {
    Named.DAMNATION: "Test Ld: Stupid on a pass, Spawn on a failure.",
    Named.REROLL: "One re-roll in this battle, or in the next if this one is over.",
    Named.APOTHEOSIS: "Test Ld: a Daemon Prince on a pass, or else +1 Ld and Stubborn.",
}


def eye_here(library: Library) -> Table:
    """In this game's words, where Chaos Warbands has changed a row."""
    table = library.table(terms.EYE)
    return evolve(
        table, text="", entries=[evolve(row, text=eye_text(row)) for row in table.entries]
    )


def eye_text(row: Row) -> str:
    here = (_EYE_HERE.get(e.name, "") for e in row.effects if isinstance(e, RunProcedure))
    return " ".join(here) or row.text


def roll_eye(writer: SeriesWriter, side: int, adjustable: bool = False) -> Procedure[None]:
    hero = writer.clash.heroes[side]
    library = writer.library
    if hero.fate:
        return
    table = eye_here(library)
    row: Entry = yield from roll_table(RollTable(table.name, table), writer.throws)
    if adjustable:
        total = writer.throws[-1].value
        near = [
            (n, table.row_at(n)) for n in (total, total + 1, total - 1) if n in table.dice.totals
        ]
        row = yield from choose(
            "He may move it by 1", "adjust", [(r, f"{n}: {r.name}", r.text) for n, r in near]
        )
    named = {effect.name for effect in row.effects if isinstance(effect, RunProcedure)}
    writer.note(f"The Eye: {row.name}. {row.text}".strip())
    if Named.REROLL in named:
        writer.revise(side, rerolls=hero.rerolls + 1)
    elif not named & {Named.DAMNATION, Named.APOTHEOSIS}:
        yield from reward(writer, side, row)
    elif (yield from fates.passes_leadership(hero.model, writer.throws)) is (
        Named.APOTHEOSIS in named
    ):
        _become(writer, side, HeroFate.PRINCE if Named.APOTHEOSIS in named else HeroFate.SPAWN)
    else:
        lesser = fates.divine_greatness if Named.APOTHEOSIS in named else fates.stupidity
        writer.gained.append(lesser(library))
        yield from reward(writer, side, writer.gained[-1])


def reward(writer: SeriesWriter, side: int, row: Entry) -> Procedure[None]:
    hero = writer.clash.heroes[side]
    after = yield from bettered(hero.model, row, True, writer.note)
    gains: tuple[Advance, ...] = after.advances[len(hero.model.advances) :]
    if gains:
        writer.revise(side, rewards=(*hero.rewards, Reward(row, gains, writer.clash.number)))


def _become(writer: SeriesWriter, side: int, fate: HeroFate) -> None:
    if writer.clash.heroes[side].fate is not HeroFate.SPAWN:
        writer.revise(side, fate=fate)
        hero = writer.clash.heroes[side]
        article = "a " if fate is HeroFate.PRINCE else ""
        writer.note(f"{hero.name} is now {article}{hero.fate_name}.")
