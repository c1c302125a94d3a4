"""Whether a subject's career is over, in whichever game. A game is imported only if it is asked."""

from chaos_sheet.domain.campaign import Campaign


def has_ended(campaign: Campaign, id: str) -> bool:
    """Returns whether the rules have put an end to a subject. They never do to a crusade."""
    match campaign.subjects[id].game:
        case "champions":
            from chaos_sheet.domain.games.champions import ended

            return ended.has_ended(campaign, id)
        case "warbands":
            from chaos_sheet.domain.games.warbands.band import Warband

            return campaign.get(id, Warband).band.fortunes.dispersed
        case "citadel":
            from chaos_sheet.domain.games.citadel.visit import Adventure, Phase

            return campaign.get(id, Adventure).visit.phase is Phase.FALLEN
    return False
