"""Checks of whether a command suits a warband. Each returns the reason why not, or else ""."""

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.warbands.band import Warband, active_warbands
from chaos_sheet.domain.games.warbands.house_rules import house_rules


def any_battle(campaign: Campaign) -> str:
    return "" if active_warbands(campaign) else "Found a warband first."


def fight(_campaign: Campaign, warband: Warband) -> str:
    return "It has dispersed." if warband.band.fortunes.dispersed else ""


def grow(campaign: Campaign, warband: Warband) -> str:
    fortunes = warband.band.fortunes
    if not (fortunes.games or fortunes.bank):
        return "It has earned no growth points yet."
    return fight(campaign, warband)


def summon(campaign: Campaign, warband: Warband) -> str:
    if not house_rules(campaign).underdog:
        return "The underdog's house rule is off."
    return fight(campaign, warband)


def found_afresh(campaign: Campaign, warband: Warband) -> str:
    if warband.band.fortunes.games:
        return "It has fought already."
    return fight(campaign, warband)


def edit(_campaign: Campaign, _warband: Warband) -> str:
    return ""
