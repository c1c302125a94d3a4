"""The GM's front page. Anything on it may be secret."""

from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from chaos_sheet.domain.campaign import Campaign, Subject
from chaos_sheet.domain.front_page.news import news
from chaos_sheet.domain.front_page.parts import GameFrontPage, Item, Link, Part
from chaos_sheet.domain.games.registry import GAMES, game_of, games_in
from chaos_sheet.domain.phrases import capitalised, listed
from chaos_sheet.domain.sheets.blocks import Note, Paragraph, Rule, Section, Sheet
from chaos_sheet.domain.sheets.sigil import sigil_for

PLANS = "Plans"
_MOST_PRINTED = 6
"""The items of each part that fit on one page."""
_MOST_PLACES_NAMED = 6


@frozen
class FrontPage:
    """Where a campaign stands."""

    title: str
    date: str
    under_way: str
    parts: tuple[Part, ...]
    plans: str

    def sheet(self) -> Sheet:
        """Returns it as a sheet, with the most pressing items of each part."""
        sections: list[Section | None] = []
        if self.under_way:
            sections.append(Section("under-way", "", (Paragraph(self.under_way),), wide=True))
        sections += [part.section(_MOST_PRINTED) for part in self.parts]
        if self.plans.strip():
            sections.append(Section("plans", PLANS, (Note(self.plans),), topic=PLANS))
        sigil = sigil_for(self.title)
        return Sheet(self.title, self.date, None, sigil, (), tuple(filter(None, sections)))


def front_page(campaign: Campaign) -> FrontPage:
    games = game_pages(campaign)
    parts = [news(campaign), *_outlooks(campaign, games), _places(campaign)]
    if any(game.moves_between_games for game in games.values()):
        parts += [_hooks(campaign, list(games.values())), _rumours(campaign)]
    return FrontPage(
        title=campaign.name or "The campaign",
        date=campaign.format_day(campaign.day),
        under_way=" ".join(filter(None, (game.under_way(campaign) for game in games.values()))),
        parts=tuple(parts),
        plans=campaign.next_game.plans,
    )


def game_pages(campaign: Campaign) -> dict[str, GameFrontPage]:
    """Returns, by game id, what each game in the campaign has for the front page."""
    return {game_id: GAMES[game_id].sheets.front_page for game_id in games_in(campaign)}


def _outlooks(campaign: Campaign, games: dict[str, GameFrontPage]) -> Iterator[Part]:
    """Yields who is near his fate, and how the subjects of games without fates stand."""
    near_fate = {game_id: game.near_fate(campaign) for game_id, game in games.items()}
    if any(rules is not None for rules in near_fate.values()):
        items = tuple(Item(rule) for rules in near_fate.values() for rule in rules or ())
        yield Part("fates", "Near their fate", items, "Nobody is near his fate.")
    others = [
        subject
        for subject in campaign.under(None)
        if near_fate[subject.game] is None and not campaign.tree_order.is_retired(subject.id)
    ]
    if others:
        items = tuple(Item(_standing(campaign, subject)) for subject in others)
        yield Part("standings", "How they stand", items, "")


def _standing(campaign: Campaign, subject: Subject) -> Rule:
    listing = game_of(subject).sheets.listing(campaign, subject.id)
    return Rule(listing.title, f"{listing.caption}.", leads_to=subject.id)


def _places(campaign: Campaign) -> Part:
    """Returns each holder with his places, whoever has the most first, and then the free ones."""
    by_holder: dict[str, list[Link]] = {}
    free = []
    for place in campaign.world.places:
        link = Link(place.title, place.id, is_place=True)
        if place.holder is not None and place.holder in campaign.subjects:
            by_holder.setdefault(place.holder, []).append(link)
        else:
            free.append(link)
    holdings = sorted(by_holder.items(), key=lambda holding: -len(holding[1]))
    items = [_holding(campaign.subjects[id].name, id, places) for id, places in holdings]
    if free:
        items.append(_holding("Still free", "", free))
    return Part("places", "Who holds what", tuple(items), "The campaign has no places yet.")


def _holding(holder: str, holder_id: str, places: Sequence[Link]) -> Item:
    names = [place.name for place in places]
    if len(names) > _MOST_PLACES_NAMED:
        others = len(names) - _MOST_PLACES_NAMED + 1
        names[-others:] = [f"{others} more"]
    return Item(Rule(holder, f"{listed(names)}.", leads_to=holder_id), links=tuple(places))


def _hooks(campaign: Campaign, games: Sequence[GameFrontPage]) -> Part:
    items = tuple(
        evolve(hook, ticked=campaign.next_game.has_used(hook.rule.leads_to, hook.key))
        for game in games
        for hook in game.hooks(campaign)
    )
    when_empty = "No hook is open. Roll a story on a villain's sheet to get one."
    return Part("hooks", "Open hooks", items, when_empty, "Tick it when you have used it.")


def _rumours(campaign: Campaign) -> Part:
    """Returns the rumours, latest first. A rule's one key is the rumour's index in the world."""
    events = {record.seq: record.text for record in campaign.records}
    items = []
    for index, rumour in enumerate(campaign.world.rumours):
        truth = capitalised(rumour.truth.value)
        what_happened = f"{rumour.correction} {events.get(rumour.event, '')}".strip()
        rule = Rule(truth, rumour.text, why=what_happened, keys=(index,))
        items.append(Item(rule, rumour.told))
    when_empty = "There is no rumour to tell. Meanwhile… brings new ones."
    tip = "Tick it when you have told it."
    return Part("rumours", "Rumours", tuple(reversed(items)), when_empty, tip)
