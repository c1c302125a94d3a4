"""What has changed since the last game."""

from collections.abc import Iterator
from textwrap import shorten

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.front_page.parts import Item, Link, Part
from chaos_sheet.domain.history.sentences import Sentence
from chaos_sheet.domain.history.telling import Passage, PassageKind, tell
from chaos_sheet.domain.sheets.blocks import Rule

_LONGEST = 280
"""The most characters of one item. The chronicle has it whole."""


def news_after(campaign: Campaign) -> int:
    """Returns the seq after which everything is news.

    The last game is the last battle at the table, or the GM's own mark if that is later. The battle
    is itself news, as its deaths and rewards are what the next game starts from.
    """
    battles = (record.seq for record in campaign.records if record.sides and not record.off_screen)
    return max(campaign.next_game.news_after, max(battles, default=0) - 1)


def news(campaign: Campaign) -> Part:
    """Returns deaths and fates, then battles and events, and then the rest, each latest first."""
    dated = [
        (passage.day, sentence)
        for passage in reversed(tell(campaign, news_after(campaign)))
        for sentence in _sentences(passage)
    ]
    dated.sort(key=lambda pair: (not pair[1].notable, pair[1].record is None))
    items = tuple(_item(campaign, day, sentence) for day, sentence in dated)
    when_empty = "Nothing has happened since the last game."
    return Part("news", "Since the last game", items, when_empty, is_dated=True)


def _sentences(passage: Passage) -> list[Sentence]:
    """Returns a passage's sentences, with the GM's notes on a battle joined to its outcome.

    A plain day may hold a whole game's turns, so its everyday sentences come latest first.
    """
    if passage.kind is PassageKind.DAY:
        notable = [sentence for sentence in passage.sentences if sentence.notable]
        everyday = [sentence for sentence in passage.sentences if not sentence.notable]
        return [*notable, *reversed(everyday)]
    first, *rest = passage.sentences
    if passage.kind is PassageKind.BATTLE and rest and rest[0].is_quoted:
        first = evolve(first, text=f"{first.text} {rest.pop(0).text}")
    return [first, *rest]


def _item(campaign: Campaign, day: int, sentence: Sentence) -> Item:
    text = " ".join(sentence.text.split())
    whole = ""
    if len(text) > _LONGEST:
        whole = sentence.text
        # Some scripts have no spaces to cut at.
        start = shorten(text, _LONGEST - 1, placeholder="") or text[: _LONGEST - 1]
        text = f"{start}…"
    rule = Rule(campaign.calendar.seen_from(campaign.day, day), text, why=whole)
    return Item(rule, links=tuple(_links(campaign, sentence)), when=(day, sentence.seq))


def _links(campaign: Campaign, sentence: Sentence) -> Iterator[Link]:
    for id in sentence.about:
        if id in campaign.subjects:
            yield Link(campaign.subjects[id].name, id)
    for place in campaign.world.places:
        if place.name and place.name in sentence.text:
            yield Link(place.name, place.id, is_place=True)
