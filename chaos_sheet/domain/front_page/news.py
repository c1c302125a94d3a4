"""What has changed since the last game."""

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.front_page.parts import Item, Part
from chaos_sheet.domain.sheets.blocks import Rule


def news(campaign: Campaign) -> Part:
    items = tuple(Item(Rule(f"Day {r.day}", r.text)) for r in campaign.records)
    return Part("news", "Since the last game", items, "Nothing has happened since.")
