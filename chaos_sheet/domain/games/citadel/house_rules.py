"""The rulings that a campaign may switch."""

from attrs import frozen

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.citadel.table_ids import GAME


@frozen(kw_only=True)
class HouseRules:
    """How a campaign plays the Citadel."""

    free_once_a_turn: bool = True
    """Whether a free offer can be had only once in a turn. The page itself sets no limit."""


def house_rules(campaign: Campaign) -> HouseRules:
    return campaign.rules_of(GAME, HouseRules)
