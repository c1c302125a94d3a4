"""The cards for a series: one for each hero, and one for each table."""

from attrs import evolve

from chaos_sheet.domain.games.favoured.challenge_sheet import against_each
from chaos_sheet.domain.games.favoured.series import Aid, Hero
from chaos_sheet.domain.games.warbands.entries import Unit
from chaos_sheet.domain.games.warbands.sheets import roster
from chaos_sheet.domain.sheets.blocks import (
    Block,
    RuleList,
    Section,
    Sheet,
    StatLine,
    TickBoxes,
    Track,
)


def hero_card(series_sheet: Sheet, hero: Hero, aid: Aid) -> Sheet:
    model = hero.model
    profile = StatLine(roster.LABELS, roster.figures(model, true_wounds=True))
    tracks = (
        Track("Wounds", hero.wounds, hero.wounds - hero.wounds_left),
        Track("Wounds caused", 15, hero.wounds_caused),
    )
    guardians = [creature for creature in aid.creatures if isinstance(creature, Unit)]
    rules = RuleList((*roster.saves(model), *roster.glossary([model])))
    sections = (
        Section("profile", "", (profile, TickBoxes(tracks)), wide=True),
        Section("rolls", "", (against_each(hero, guardians),), wide=True),
        Section("rules", "", (rules,)),
    )
    subtitle = hero.fate_name or hero.body.name
    return evolve(series_sheet, title=hero.name, subtitle=subtitle, sections=sections)


def table_card(series_sheet: Sheet, title: str, rows: Block) -> Sheet:
    return evolve(series_sheet, title=title, subtitle="", sections=(Section("rows", "", (rows,)),))
