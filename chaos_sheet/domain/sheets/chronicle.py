"""The chronicle and a subject's history, as sheets."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.game import HistoryItem
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.history.sentences import Sentence
from chaos_sheet.domain.history.telling import tell
from chaos_sheet.domain.sheets.blocks import Block, Note, Paragraph, Rule, RuleList, Section, Sheet
from chaos_sheet.domain.sheets.sigil import sigil_for

HISTORY = "History"
_SHORTEST_PARAGRAPH = 80
_MARKUP = re.compile(r"[*_\n]|\[\[|^\s*(#|-|\d+[.)])")


def history_sheet(sheet: Sheet, events: Sequence[HistoryItem]) -> Sheet:
    """Returns a sheet with the same heading, and these events in place of its sections."""
    rules = tuple(_event_rule(event) for event in events)
    section = Section("history", HISTORY, (RuleList(rules),))
    return evolve(sheet, sections=(section,))


def _event_rule(event: HistoryItem) -> Rule:
    details = []
    for gained in event.gained:
        names = ", ".join(detail.name for detail in gained.details)
        details.append(Rule(gained.name, f"{names}." if names else ""))
    for line in (event.changes, *event.notes, *event.echoes):
        if line:
            details.append(Rule(line.removesuffix(".")))
    return Rule(event.occasion, event.dice, tuple(details))


def chronicle_cover(campaign: Campaign, ids: Sequence[str]) -> Sheet:
    """Returns the chronicle's first page, which lists these subjects."""
    listings = (game_of(campaign.subjects[id]).sheets.listing(campaign, id) for id in ids)
    subjects = RuleList(tuple(Rule(listing.title, f"{listing.caption}.") for listing in listings))
    return _sheet(campaign, [Section("cast", "Those of whom it tells", (subjects,))])


def chronicle_sheet(campaign: Campaign, ids: Sequence[str]) -> Sheet:
    """Returns the chronicle of these subjects and their followers, earliest day first.

    Entries that are about nobody in particular are included.
    """
    family = {member.id for id in ids for member in campaign.family(id)}
    sections: list[Section] = []
    for passage in tell(campaign):
        wanted = [
            sentence
            for sentence in passage.sentences
            if not sentence.about or family.intersection(sentence.about)
        ]
        blocks = tuple(_blocks(wanted))
        if sections and sections[-1].title == passage.heading:
            sections[-1] = evolve(sections[-1], blocks=sections[-1].blocks + blocks)
        elif blocks:
            sections.append(Section("day", passage.heading, blocks))
    return _sheet(campaign, sections)


def _sheet(campaign: Campaign, sections: Sequence[Section]) -> Sheet:
    title = campaign.name or "The campaign"
    subtitle = f"A chronicle, to {campaign.calendar.date(campaign.day)}"
    return Sheet(title, subtitle, None, sigil_for(title), (), tuple(sections))


def _blocks(sentences: Iterable[Sentence]) -> Iterator[Block]:
    """Yields prose with what is notable in bold, and the GM's words line for line in italics."""
    for is_literal, run in groupby(sentences, _is_literal):
        if is_literal:
            lines = (line for sentence in run for line in sentence.text.splitlines())
            yield from (Paragraph(line) for line in lines if line.strip())
        else:
            yield from map(Note, _paragraphs(run))


def _is_literal(sentence: Sentence) -> bool:
    """Returns whether it is the GM's own, or has a name in it that a note would take for markup."""
    return sentence.is_gms_own or _MARKUP.search(sentence.text) is not None


def _paragraphs(sentences: Iterable[Sentence]) -> list[str]:
    """Returns the sentences as Markdown. Short ones are run together with what comes next."""
    paragraphs: list[str] = []
    for sentence in sentences:
        text = f"**{sentence.text}**" if sentence.notable else sentence.text
        if paragraphs and len(paragraphs[-1]) < _SHORTEST_PARAGRAPH:
            paragraphs[-1] += f" {text}"
        else:
            paragraphs.append(text)
    return paragraphs
