"""The Eye of the Gods, as this scenario has it."""

from attrs import evolve

from chaos_sheet.domain.asking import choose
from chaos_sheet.domain.favoured.series import (
    HeroFate,
    Reward,
    Scorer,
)
from chaos_sheet.domain.warbands import terms
from chaos_sheet.domain.warbands.effects import RunProcedure
from chaos_sheet.domain.warbands.model import Advance
from chaos_sheet.domain.warbands.rules import fates
from chaos_sheet.domain.warbands.rules.advancement import bettered
from chaos_sheet.domain.warbands.terms import Named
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


def roll_eye(scorer: Scorer, side: int, adjustable: bool = False) -> Procedure[None]:
    hero, library = scorer.clash.heroes[side], scorer.library
    if hero.fate:
        return
    table = eye_here(library)
    row: Entry = yield from roll_table(RollTable(table.name, table), scorer.throws)
    if adjustable:
        total = scorer.throws[-1].value
        near = [
            (n, table.row_at(n)) for n in (total, total + 1, total - 1) if n in table.dice.totals
        ]
        row = yield from choose(
            "He may move it by 1", "adjust", [(r, f"{n}: {r.name}", r.text) for n, r in near]
        )
    named = {effect.name for effect in row.effects if isinstance(effect, RunProcedure)}
    scorer.note(f"The Eye: {row.name}. {row.text}".strip())
    if Named.REROLL in named:
        scorer.revise(side, rerolls=hero.rerolls + 1)
    elif not named & {Named.DAMNATION, Named.APOTHEOSIS}:
        yield from reward(scorer, side, row)
    elif (yield from fates.passes_leadership(hero.model, scorer.throws)) is (
        Named.APOTHEOSIS in named
    ):
        _become(scorer, side, HeroFate.PRINCE if Named.APOTHEOSIS in named else HeroFate.SPAWN)
    else:
        lesser = fates.divine_greatness if Named.APOTHEOSIS in named else fates.stupidity
        scorer.gained.append(lesser(library))
        yield from reward(scorer, side, scorer.gained[-1])


def reward(scorer: Scorer, side: int, row: Entry) -> Procedure[None]:
    hero = scorer.clash.heroes[side]
    after = yield from bettered(hero.model, row, True, scorer.note)
    gains: tuple[Advance, ...] = after.advances[len(hero.model.advances) :]
    if gains:
        scorer.revise(side, rewards=(*hero.rewards, Reward(row, gains, scorer.clash.number)))


def _become(scorer: Scorer, side: int, fate: HeroFate) -> None:
    if scorer.clash.heroes[side].fate is not HeroFate.SPAWN:
        scorer.revise(side, fate=fate)
        hero = scorer.clash.heroes[side]
        article = "a " if fate is HeroFate.PRINCE else ""
        scorer.note(f"{hero.name} is now {article}{hero.fate_name}.")
