"""Whether a warband, as it now stands, keeps the selection rules."""

from chaos_sheet.domain.games.warbands.band import Band
from chaos_sheet.domain.games.warbands.house_rules import HouseRules
from chaos_sheet.domain.games.warbands.roster_draft import (
    STARTING_POINTS,
    RosterDraft,
    RosterOccasion,
)
from chaos_sheet.domain.games.warbands.selection import ally_faults, broken_rules, new_faults


def faults(band: Band, rules: HouseRules) -> list[str]:
    """Returns the rules that the band breaks. A starting band's count until it fights or grows."""
    if band.fortunes.dispersed:
        return []
    found = new_faults(Band(), band, rules)
    if not band.fortunes.games and band.worth == STARTING_POINTS:
        founders = band.without(*(model.id for model in band.models if model.summoned))
        found += broken_rules(RosterDraft.of(RosterOccasion.FOUNDING, founders, rules))
    else:
        found += ally_faults(RosterDraft.of(RosterOccasion.GROWTH, band, rules))
    return list(dict.fromkeys(found))
