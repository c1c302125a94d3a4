"""The titled lists that make up the front page, and what a game puts in them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from attrs import evolve, frozen

from chaos_sheet.domain.campaign import Campaign, ChronicleEntry
from chaos_sheet.domain.draft import Command
from chaos_sheet.domain.sheets.blocks import Block, Paragraph, Rule, RuleList, Section


@frozen
class Link:
    """A name, and the id of the subject or the place that has it."""

    name: str
    id: str
    is_place: bool = False


@frozen
class Item:
    """One line of the front page."""

    rule: Rule
    ticked: bool | None = None
    """Whether the GM has ticked it off, or None if it has no box."""
    links: tuple[Link, ...] = ()
    """The names in the rule's text that lead somewhere."""
    key: str = ""
    """What a hook is known by, which stays the same while its words follow the sheet."""
    when: tuple[int, int] = (0, 0)
    """The day and the seq of a piece of news."""

    def pieces(self) -> Iterator[tuple[str, Link | None]]:
        """Yields the rule's text in pieces, each with its link if it is a name."""
        links = {link.name.casefold(): link for link in reversed(self.links) if link.name.strip()}
        if not links:
            yield self.rule.text, None
            return
        longest_first = sorted((link.name for link in links.values()), key=len, reverse=True)
        names = "|".join(map(re.escape, longest_first))
        for piece in re.split(rf"(?<!\w)({names})(?!\w)", self.rule.text, flags=re.IGNORECASE):
            if piece:
                yield piece, links.get(piece.casefold())


@frozen
class Part:
    """A titled list on the front page, with the most pressing item first."""

    id: str
    title: str
    items: tuple[Item, ...]
    when_empty: str
    """What the window says if no item is open."""
    tip: str = ""
    """What the window says of the boxes."""
    is_dated: bool = False
    """Whether its rules are named by their dates, each of which need be given only once."""

    @property
    def open_items(self) -> list[Item]:
        return [item for item in self.items if not item.ticked]

    def section(self, most: int) -> Section | None:
        """Returns the first of its open items as a section, or None if it has none."""
        items = self.open_items
        if not items:
            return None
        # News runs on as prose, which is read in the order that it happened.
        earliest_first = sorted(items[:most], key=lambda item: item.when)
        rules = tuple(evolve(item.rule, name_is_link=True) for item in earliest_first)
        blocks: list[Block] = [RuleList(tuple(_joined_by_date(rules)) if self.is_dated else rules)]
        if len(items) > most:
            blocks.append(Paragraph(f"And {len(items) - most} more."))
        return Section(self.id, self.title, tuple(blocks), topic=self.title)


def _joined_by_date(rules: Sequence[Rule]) -> Iterator[Rule]:
    for date, of_that_date in groupby(rules, key=lambda rule: rule.name):
        yield Rule(date, " ".join(rule.text for rule in of_that_date))


class GameFrontPage:
    """What a game has to say on the front page. A rule's `leads_to` is whom it is about."""

    moves_between_games = False
    """Whether it has hooks and rumours, rolls places, and lets time pass off the screen."""

    def under_way(self, campaign: Campaign, /) -> str:
        """Returns a sentence about a fight that is set up or begun, or ""."""
        return ""

    def near_fate(self, campaign: Campaign, /) -> Sequence[Rule] | None:
        """Returns those who are near their fate, nearest first, or None if it has no fates."""
        return None

    def hooks(self, campaign: Campaign, /) -> Sequence[Item]:
        return ()

    def common_knowledge(self, campaign: Campaign, /) -> Sequence[Rule]:
        """Returns what the GM has made public of each subject's story."""
        return ()

    def party(self, campaign: Campaign, /) -> Sequence[str]:
        """Returns the ids of the living player characters."""
        return ()

    def players_fought(self, campaign: Campaign, battle: ChronicleEntry, /) -> bool:
        """Returns whether the players were in a battle that was fought at the table."""
        return True

    def roll_places(self, count: int, /) -> Command | None:
        """Returns the command that adds rolled places, or None if it has no tables for them."""
        return None
