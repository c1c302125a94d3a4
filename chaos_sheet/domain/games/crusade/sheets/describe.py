"""The record sheet and its cards."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.game import Listing
from chaos_sheet.domain.games.crusade import terms
from chaos_sheet.domain.games.crusade.band import Band, Price, total, written
from chaos_sheet.domain.games.crusade.daemons import Daemon
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.domain.games.crusade.sheets import reference
from chaos_sheet.domain.games.crusade.sheets.roster import Fighter, daemon_fighter, fighters
from chaos_sheet.domain.games.crusade.stats import LABELS
from chaos_sheet.domain.sheets.blocks import (
    BOXES,
    Figure,
    Grid,
    Roster,
    Rule,
    RuleList,
    Section,
    Sheet,
    SheetPurpose,
    StatLine,
    TickBoxes,
    Track,
    notes_of,
)
from chaos_sheet.domain.sheets.sigil import Sigil

UNSWORN_COLOUR = "#7a5416"
_PIP_BOXES = 30
_MOST_RATION_BOXES = 100
_LEDGER_ROWS = 6


def listing(campaign: Campaign, id: str) -> Listing:
    crusade = campaign.get(id, Crusade)
    band = crusade.band
    power = crusade.band.standing.power
    sigil = Sigil(crusade.seed, power.number if power else 8, len(band.marks), crusade.portrait)
    caption = f"Crusade of {len(band.models)}" + ", in a game" * bool(band.fight)
    return Listing(crusade.name, caption, power.colour if power else UNSWORN_COLOUR, sigil)


def describe(campaign: Campaign, id: str, use: SheetPurpose = SheetPurpose.SHEET) -> Sheet:
    crusade = campaign.get(id, Crusade)
    listed = listing(campaign, id)
    band = crusade.band
    power = crusade.band.standing.power
    subtitle = (
        f"A Black Crusade warband, {f'aligned with {power.name}' if power else 'not yet aligned'}"
    )
    sheet = Sheet(listed.title, subtitle, listed.colour, listed.sigil, (), ())
    models = fighters(band)
    daemons = [daemon_fighter(each) for each in daemons_of(band)]
    if use is SheetPurpose.PLAYERS:
        seen = tuple(Rule(each.name, each.kind and f"{each.kind}.") for each in models)
        company = Section("company", "The company", (RuleList(seen),))
        return evolve(sheet, sections=(*notes_of(crusade.public_notes, ""), company))
    sections = list(filter(None, _for_the_gm(crusade, models, daemons, use)))
    cards = [_card(sheet, each) for each in (*models, *daemons) if use is SheetPurpose.CARD]
    if use is not SheetPurpose.STAT_BLOCK:
        explained = [*sections, *(section for card in cards for section in card.sections)]
        sections += filter(None, [reference.code_key(crusade, explained)])
        sections += [_ledger(crusade)] * (use is SheetPurpose.SHEET)
        sections += notes_of(crusade.public_notes, crusade.notes)
    return evolve(sheet, standing=_news(band), sections=tuple(sections), followers=tuple(cards))


def daemons_of(band: Band) -> list[Daemon]:
    """Known ones, mounts and mascots."""
    every = (*band.known, *(each.daemon for each in band.purchases if each.daemon))
    return sorted({each.id: each for each in every}.values(), key=lambda each: each.cost)


def _for_the_gm(
    crusade: Crusade, models: Sequence[Fighter], daemons: Sequence[Fighter], use: SheetPurpose
) -> Iterator[Section | None]:
    band = crusade.band
    yield Section("purse", "", (_purse(band),), wide=True)
    if use is not SheetPurpose.STAT_BLOCK:
        yield Section("boxes", "", (_boxes(band),), wide=True, topic=BOXES)
    if use is not SheetPurpose.CARD:
        for title, listed in (("Roster", models), ("Daemons", daemons)):
            members = tuple(each.member for each in listed)
            yield Section(title, title, (Roster(LABELS, members),), wide=True) if members else None
    if marks := tuple(Rule(each.label, each.ware.text) for each in band.marks):
        yield Section("marks", "Marks", (RuleList(marks),))
    if use is not SheetPurpose.CARD:
        yield reference.glossary([*models, *daemons])
        yield _knowledge(band)
    if use is not SheetPurpose.STAT_BLOCK:
        yield reference.grenades(crusade)
        yield reference.in_play(crusade, bool(daemons))


def _purse(band: Band) -> StatLine:
    worth = total(each.paid for each in band.purchases)
    figures = {
        "Favor": Figure(written(band.purse.favor), f"{worth.favor} more is in the warband"),
        "Tribute": Figure(
            written(band.purse.tribute), f"{written(worth.tribute)} more is in its gear"
        ),
        "Models": Figure(str(len(band.models))),
        "Troops": Figure(str(band.troops), f"Its champions need {band.troops_required}"),
        "Rations": Figure(str(band.rations), "For grenades, in each game"),
        "Games": Figure(str(band.standing.games)),
    }
    return StatLine(tuple(figures), tuple(figures.values()))


def _boxes(band: Band) -> TickBoxes:
    pips, used = (band.fight.pips, band.fight.rations_used) if band.fight else (0, 0)
    rations = Track("Rations", min(band.rations, _MOST_RATION_BOXES), used)
    return TickBoxes((Track("Pips", _PIP_BOXES, pips), *[rations] * bool(band.rations)))


def _knowledge(band: Band) -> Section | None:
    rows = tuple(
        (
            Figure(each.daemon.name),
            Figure("Known" if each.is_known else str(each.points)),
            Figure("", boxes=terms.KNOWN_AT, ticked=each.points),
        )
        for each in band.lore
    )
    grid = Grid(("Daemon", "Beaten", f"Known at {terms.KNOWN_AT}"), rows)
    return Section("lore", "Forbidden knowledge", (grid,)) if rows else None


def _ledger(crusade: Crusade) -> Section:
    """A line for each step, and one for all that are older."""
    steps = []
    for step in crusade.steps:
        ledger = list(step.ledger)
        if step is crusade.steps[0] and ledger:
            steps.append((ledger[0].what, ledger.pop(0).amount))
        steps += [(step.occasion, total(line.amount for line in ledger))] * bool(ledger)
    older = steps[:-_LEDGER_ROWS]
    recent = steps[-_LEDGER_ROWS:]
    lines = [("Brought forward", total(amount for _, amount in older))] * bool(older) + recent
    rows = tuple(_sums(*line) for line in (*lines, ("In hand", crusade.band.purse)))
    return Section("ledger", "Ledger", (Grid(("", "Favor", "Tribute"), rows),), topic="Ledger")


def _sums(what: str, amount: Price) -> tuple[Figure, ...]:
    return tuple(map(Figure, (what, written(amount.favor), written(amount.tribute))))


def _card(band: Sheet, fighter: Fighter) -> Sheet:
    hits = Track("Hits", fighter.stats.boxes, runs=len(fighter.boxes))
    lists = {"": fighter.facts, "Guns": fighter.guns, **fighter.lists}
    sections = (
        Section("profile", "", (StatLine(LABELS, fighter.figures),), wide=True),
        Section("boxes", "", (TickBoxes((hits,)),), wide=True, topic=BOXES),
        *(
            Section(title, title, (RuleList(tuple(rules)),))
            for title, rules in lists.items()
            if rules
        ),
    )
    subtitle = f"{fighter.kind} of {band.title}" if fighter.kind else f"Of {band.title}"
    return Sheet(fighter.name, subtitle, band.colour, band.sigil, (), sections)


def _news(band: Band) -> tuple[str, ...]:
    standing = band.standing
    news = {
        "Has survived Renegades": standing.renegades,
        "Plays Rise of Cult": standing.cult,
        f"Needs {band.troops_required} troops": band.troops < band.troops_required,
    }
    return tuple(told for told, holds in news.items() if holds)
