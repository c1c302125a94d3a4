"""Who holds a place, who could, and how more places are rolled."""

from chaos_sheet.domain.campaign import Campaign, Subject
from chaos_sheet.domain.draft import Command
from chaos_sheet.domain.front_page.parts import Item, Part
from chaos_sheet.domain.games.ended import has_ended
from chaos_sheet.domain.games.registry import GAMES, games_in
from chaos_sheet.domain.sheets.blocks import Rule
from chaos_sheet.domain.sheets.notes import on_one_line
from chaos_sheet.domain.words import searchable
from chaos_sheet.domain.world import Place


def holding(campaign: Campaign, place: Place) -> Rule:
    """Returns a place's name, and who holds it."""
    holder = campaign.subjects.get(place.holder or "")
    text = f"Held by {holder.name}." if holder else "Held by its own people."
    return Rule(place.title, text, why=on_one_line(place.text), leads_to=place.id)


def possible_holders(campaign: Campaign, place: Place) -> list[Subject]:
    """Returns those who can be given a place, and whoever holds it now."""
    holders = [
        subject
        for subject in campaign.under(None)
        if not (campaign.tree_order.is_retired(subject.id) or has_ended(campaign, subject.id))
    ]
    holder = campaign.subjects.get(place.holder or "")
    if holder and all(other is not holder for other in holders):
        holders.append(holder)
    return holders


def rolled_places(campaign: Campaign, count: int) -> Command | None:
    """Returns the command that rolls so many places, if a game in the campaign has one."""
    commands = (GAMES[id].sheets.front_page.roll_places(count) for id in games_in(campaign))
    return next(filter(None, commands), None)


def found_places(campaign: Campaign, words: str) -> Part:
    """Returns the places that have all the words in their name, description or notes."""
    wanted = searchable(words).split()
    items = []
    for place in campaign.world.places:
        text = searchable(f"{place.name} {place.text} {place.notes}")
        if wanted and all(word in text for word in wanted):
            items.append(Item(holding(campaign, place)))
    return Part("found", f"Places: {len(items)}", tuple(items), "")
