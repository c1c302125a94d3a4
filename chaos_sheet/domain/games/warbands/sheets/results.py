"""A warband's record of games, and the campaign's standings."""

from collections import Counter

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.warbands.band import Warband
from chaos_sheet.domain.games.warbands.enums import Verdict
from chaos_sheet.domain.games.warbands.house_rules import house_rules
from chaos_sheet.domain.sheets.blocks import Figure, Grid, Section

_MOST_GAMES_LISTED = 10


def summary(warband: Warband) -> str:
    """Returns such words as "Won 2, drawn 0, lost 1", or "" if it has played no game."""
    verdicts = _verdicts(warband)
    if not verdicts:
        return ""
    return ", ".join(f"{verdict} {verdicts[verdict]}" for verdict in Verdict).capitalize()


def record(campaign: Campaign, warband: Warband) -> Section | None:
    """Returns the band's latest games, newest first, or None if it has played none."""
    rows = []
    for step in reversed(warband.steps):
        if game := step.game:
            verdict = game.verdict.title()
            if game.is_against_the_points:
                verdict += " outright"
            day = campaign.calendar.short(step.day)
            cells = (day, verdict, game.score, game.foes, game.scenario)
            rows.append(tuple(map(Figure, cells)))
    if not rows:
        return None
    title = "Record"
    if len(rows) > _MOST_GAMES_LISTED:
        title += f": the last {_MOST_GAMES_LISTED} games"
    columns = ("Date", "Result", "Victory points", "Against", "Scenario")
    grid = Grid(columns, tuple(rows[:_MOST_GAMES_LISTED]))
    return Section("record", title, (grid,), wide=True, topic="Record")


def standings(campaign: Campaign, own_id: str = "") -> Section | None:
    """Returns the bands by wins, then draws, then value, or None if there is nothing to compare."""
    warbands = campaign.every(Warband)
    verdicts = {warband.id: _verdicts(warband) for warband in warbands}
    if len(warbands) < 2 or not any(verdicts.values()):
        return None
    rules = house_rules(campaign)

    def merit(warband: Warband) -> tuple[int, int, int]:
        own = verdicts[warband.id]
        return own[Verdict.WON], own[Verdict.DRAWN], warband.band.valued_by(rules).value

    rows = []
    for warband in sorted(warbands, key=merit, reverse=True):
        own = verdicts[warband.id]
        band = warband.band.valued_by(rules)
        champion = band.champion.title if band.champion else "Dispersed"
        numbers = (own.total(), *(own[verdict] for verdict in Verdict), band.value)
        cells = (warband.name, *map(str, numbers), champion)
        rows.append(tuple(Figure(cell, changed=warband.id == own_id) for cell in cells))
    columns = ("Warband", "Played", "Won", "Drawn", "Lost", "Value", "Champion")
    grid = Grid(columns, tuple(rows))
    return Section("standings", "Standings", (grid,), wide=True, topic="Standings")


def _verdicts(warband: Warband) -> Counter[Verdict]:
    return Counter(step.game.verdict for step in warband.steps if step.game)
