"""The chronicle and a subject's history, as sheets."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.game import HistoryItem
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.history.chronicle import Chronicle, ChronicleLine
from chaos_sheet.domain.sheets.blocks import Block, Paragraph, Rule, RuleList, Section, Sheet
from chaos_sheet.domain.sheets.sigil import sigil_for

HISTORY = "History"


def history_sheet(sheet: Sheet, events: Sequence[HistoryItem]) -> Sheet:
    """Returns a sheet with the same heading, and these events in place of its sections."""
    rules = tuple(_event_rule(event) for event in events)
    section = Section("history", HISTORY, (RuleList(rules),))
    return evolve(sheet, sections=(section,))


def _event_rule(event: HistoryItem) -> Rule:
    details = []
    for gained in event.gained:
        details.append(Rule(gained.name, ", ".join(detail.name for detail in gained.details)))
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
    lines = reversed(Chronicle().lines(campaign))
    wanted = (line for line in lines if not line.about or family.intersection(line.about))
    sections = [
        Section("day", campaign.format_day(day), tuple(_day_blocks(lines_of_day)))
        for day, lines_of_day in groupby(wanted, lambda line: line.day)
    ]
    return _sheet(campaign, sections)


def _sheet(campaign: Campaign, sections: Sequence[Section]) -> Sheet:
    title = campaign.name or "The campaign"
    subtitle = f"A chronicle, to day {campaign.day}"
    return Sheet(title, subtitle, None, sigil_for(title), (), tuple(sections))


def _day_blocks(lines: Iterable[ChronicleLine]) -> Iterator[Block]:
    """Yields a paragraph for each record, and between records one rule for each subject's steps."""
    for is_record, group in groupby(lines, lambda line: line.record is not None):
        if is_record:
            yield from (Paragraph(_record_text(line)) for line in group)
            continue
        # The key has the ids as well as the name, as two subjects may share a name.
        by_subject: dict[tuple[object, str], list[str]] = {}
        for line in group:
            sentence = line.what.removesuffix(".") + "."
            by_subject.setdefault((line.about, line.who), []).append(sentence)
        rules = (Rule(name, " ".join(sentences)) for (_, name), sentences in by_subject.items())
        yield RuleList(tuple(rules))


def _record_text(line: ChronicleLine) -> str:
    is_battle = line.record is not None and bool(line.record.sides)
    return f"{line.who}: {line.what}" if line.who and not is_battle else line.what
