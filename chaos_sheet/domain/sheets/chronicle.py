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
    def told(event: HistoryItem) -> Rule:
        gained = (Rule(rule.name, ", ".join(d.name for d in rule.details)) for rule in event.gained)
        lines = filter(None, (event.changes, *event.notes, *event.echoes))
        said = (Rule(line.removesuffix(".")) for line in lines)
        return Rule(event.occasion, event.dice, (*gained, *said))

    section = Section("history", HISTORY, (RuleList(tuple(map(told, events))),))
    return evolve(sheet, sections=(section,))


def chronicle_cover(campaign: Campaign, ids: Sequence[str]) -> Sheet:
    listings = (game_of(campaign.subjects[id]).sheets.listing(campaign, id) for id in ids)
    cast = RuleList(tuple(Rule(each.title, f"{each.caption}.") for each in listings))
    return _sheet(campaign, [Section("cast", "Those of whom it tells", (cast,))])


def chronicle_sheet(campaign: Campaign, ids: Sequence[str]) -> Sheet:
    """Earliest first: all that concerns these subjects and their followers, or nobody at all."""
    family = {each.id for id in ids for each in campaign.family(id)}
    lines = reversed(Chronicle().lines(campaign))
    wanted = (line for line in lines if not line.about or family.intersection(line.about))
    days = groupby(wanted, lambda line: line.day)
    return _sheet(
        campaign, [Section("day", campaign.write_day(day), tuple(_told(on))) for day, on in days]
    )


def _sheet(campaign: Campaign, sections: Sequence[Section]) -> Sheet:
    title = campaign.name or "The campaign"
    span = f"A chronicle, to day {campaign.day}"
    return Sheet(title, span, None, sigil_for(title), (), tuple(sections))


def _told(lines: Iterable[ChronicleLine]) -> Iterator[Block]:
    """Between one record and the next, each subject's steps make one paragraph."""
    for is_record, run in groupby(lines, lambda line: line.record is not None):
        if is_record:
            yield from (Paragraph(_entry(line)) for line in run)
            continue
        steps: dict[tuple[object, str], list[str]] = {}
        for line in run:
            steps.setdefault((line.about, line.who), []).append(f"{line.what.removesuffix('.')}.")
        yield RuleList(tuple(Rule(who, " ".join(what)) for (_, who), what in steps.items()))


def _entry(line: ChronicleLine) -> str:
    is_battle = line.record is not None and bool(line.record.sides)
    return f"{line.who}: {line.what}" if line.who and not is_battle else line.what
