"""The appendix's options, as switches that a campaign may set."""

from attrs import frozen

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.warbands.table_ids import GAME


@frozen(kw_only=True)
class HouseRules:
    """The optional rules that a campaign has switched on."""

    other_books: bool = False
    slaves: bool = False
    true_wounds: bool = False
    daemonhood: bool = False
    marked_beasts: bool = False
    any_item: bool = False
    kept_spells: bool = False
    underdog: bool = False
    value_falls: bool = False
    """Whether a band's value falls with its losses. This one is ours, not the appendix's."""


def house_rules(campaign: Campaign) -> HouseRules:
    return campaign.rules_of(GAME, HouseRules)
