"""A warband's record sheet, and the cards for its models and daemons."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.game import Listing
from chaos_sheet.domain.games.crusade import constants
from chaos_sheet.domain.games.crusade.band import Band, Price, format_amount, total
from chaos_sheet.domain.games.crusade.daemons import Daemon
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.domain.games.crusade.sheets import reference
from chaos_sheet.domain.games.crusade.sheets.roster import Fighter, daemon_fighters, fighters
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
    """Returns the name, caption, colour and sigil under which a warband is listed."""
    crusade = campaign.get(id, Crusade)
    band = crusade.band
    power = band.standing.power
    number = power.number if power else 8
    colour = power.colour if power else UNSWORN_COLOUR
    sigil = Sigil(crusade.seed, number, len(band.marks), crusade.portrait)
    caption = f"Crusade of {len(band.models)}"
    if band.fight:
        caption += ", in a game"
    return Listing(crusade.name, caption, colour, sigil)


def describe(campaign: Campaign, id: str, use: SheetPurpose = SheetPurpose.SHEET) -> Sheet:
    """Returns a warband's sheet, with the sections that suit its purpose."""
    crusade = campaign.get(id, Crusade)
    listed = listing(campaign, id)
    band = crusade.band
    power = band.standing.power
    allegiance = f"aligned with {power.name}" if power else "not yet aligned"
    subtitle = f"A Black Crusade warband, {allegiance}"
    sheet = Sheet(listed.title, subtitle, listed.colour, listed.sigil, (), ())
    models = fighters(band)
    daemons = daemon_fighters(band, daemons_of(band))
    if use is SheetPurpose.PLAYERS:
        return evolve(sheet, sections=(*notes_of(crusade.public_notes, ""), _company(models)))

    sections = [section for section in _gm_sections(crusade, models, daemons, use) if section]
    cards = []
    if use is SheetPurpose.CARD:
        cards = [_card(sheet, fighter) for fighter in (*models, *daemons)]
    if use is not SheetPurpose.STAT_BLOCK:
        card_sections = [section for card in cards for section in card.sections]
        if code_key := reference.code_key(crusade, [*sections, *card_sections]):
            sections.append(code_key)
        if use is SheetPurpose.SHEET:
            sections.append(_ledger(crusade))
        sections.extend(notes_of(crusade.public_notes, crusade.notes))
    return evolve(
        sheet, standing=_status_lines(band), sections=tuple(sections), followers=tuple(cards)
    )


def daemons_of(band: Band) -> list[Daemon]:
    """Returns the daemons that a warband knows, owns or has summoned, cheapest first."""
    bought = [purchase.daemon for purchase in band.purchases if purchase.daemon]
    summoned = [apparition.daemon for apparition in band.fight.daemons] if band.fight else []
    by_id = {daemon.id: daemon for daemon in (*band.known, *bought, *summoned)}
    return sorted(by_id.values(), key=lambda daemon: daemon.cost)


def _company(models: Sequence[Fighter]) -> Section:
    """Returns the roster as the players see it: only names and kinds."""
    rules = []
    for model in models:
        kind = f"{model.kind}." if model.kind else ""
        rules.append(Rule(model.name, kind))
    return Section("company", "The company", (RuleList(tuple(rules)),))


def _gm_sections(
    crusade: Crusade, models: Sequence[Fighter], daemons: Sequence[Fighter], use: SheetPurpose
) -> Iterator[Section | None]:
    """Yields the main sections of the GM's sheet. One with nothing in it may be None."""
    band = crusade.band
    yield Section("purse", "", (_purse(band),), wide=True)
    if use is not SheetPurpose.STAT_BLOCK:
        yield Section("boxes", "", (_boxes(band),), wide=True, topic=BOXES)
    if use is not SheetPurpose.CARD:
        for title, listed in (("Roster", models), ("Daemons", daemons)):
            if members := tuple(fighter.member for fighter in listed):
                yield Section(title, title, (Roster(LABELS, members),), wide=True)
    if marks := tuple(Rule(mark.label, mark.ware.text) for mark in band.marks):
        yield Section("marks", "Marks", (RuleList(marks),))
    if use is not SheetPurpose.CARD:
        yield reference.glossary([*models, *daemons])
        yield _knowledge(band)
    if use is not SheetPurpose.STAT_BLOCK:
        yield reference.grenades(crusade)
        yield reference.in_play(crusade, models, daemons)


def _purse(band: Band) -> StatLine:
    worth = total(purchase.paid for purchase in band.purchases)
    figures = {
        "Favor": Figure(format_amount(band.purse.favor), f"{worth.favor} more is in the warband"),
        "Tribute": Figure(
            format_amount(band.purse.tribute), f"{format_amount(worth.tribute)} more is in its gear"
        ),
        "Models": Figure(str(len(band.models))),
        "Troops": Figure(str(band.troops), f"Its champions need {band.troops_required}"),
        "Rations": Figure(str(band.rations), "For grenades, in each game"),
        "Games": Figure(str(band.standing.games)),
    }
    return StatLine(tuple(figures), tuple(figures.values()))


def _boxes(band: Band) -> TickBoxes:
    pips = band.fight.pips if band.fight else 0
    rations_used = band.fight.rations_used if band.fight else 0
    tracks = [Track("Pips", _PIP_BOXES, pips)]
    if band.rations:
        tracks.append(Track("Rations", min(band.rations, _MOST_RATION_BOXES), rations_used))
    return TickBoxes(tuple(tracks))


def _knowledge(band: Band) -> Section | None:
    rows = tuple(
        (
            Figure(lore.daemon.name),
            Figure("Known" if lore.is_known else str(lore.points)),
            Figure("", boxes=constants.POINTS_TO_KNOW_DAEMON, ticked=lore.points),
        )
        for lore in band.lore
    )
    grid = Grid(("Daemon", "Beaten", f"Known at {constants.POINTS_TO_KNOW_DAEMON}"), rows)
    return Section("lore", "Forbidden knowledge", (grid,)) if rows else None


def _ledger(crusade: Crusade) -> Section:
    """Returns the ledger: a row for each recent step, and one row for all the older ones."""
    totals: list[tuple[str, Price]] = []
    for step in crusade.steps:
        lines = list(step.ledger)
        if step is crusade.steps[0] and lines:
            # The starting purse has its own row, apart from the first purchases.
            opening = lines.pop(0)
            totals.append((opening.what, opening.amount))
        if lines:
            totals.append((step.occasion, total(line.amount for line in lines)))

    rows = []
    if older := totals[:-_LEDGER_ROWS]:
        rows.append(_ledger_row("Brought forward", total(amount for _, amount in older)))
    for label, amount in totals[-_LEDGER_ROWS:]:
        rows.append(_ledger_row(label, amount))
    rows.append(_ledger_row("In hand", crusade.band.purse))
    grid = Grid(("", "Favor", "Tribute"), tuple(rows))
    return Section("ledger", "Ledger", (grid,), topic="Ledger")


def _ledger_row(label: str, amount: Price) -> tuple[Figure, ...]:
    return Figure(label), Figure(format_amount(amount.favor)), Figure(format_amount(amount.tribute))


def _card(band_sheet: Sheet, fighter: Fighter) -> Sheet:
    """Returns a fighter's card, in the colour and with the sigil of its warband."""
    first, *others = fighter.tracks
    first = evolve(first, label=f"Hits  {first.label}".strip())
    hits = TickBoxes((first, *others), in_a_row=True)
    sections = [
        Section("profile", "", (StatLine(LABELS, fighter.figures),), wide=True),
        Section("boxes", "", (hits,), wide=True, topic=BOXES),
    ]
    lists = {"": fighter.facts, "Guns": fighter.guns, **fighter.lists}
    for title, rules in lists.items():
        if rules:
            sections.append(Section(title, title, (RuleList(tuple(rules)),)))
    band_name = band_sheet.title
    subtitle = f"{fighter.kind} of {band_name}" if fighter.kind else f"Of {band_name}"
    return Sheet(fighter.name, subtitle, band_sheet.colour, band_sheet.sigil, (), tuple(sections))


def _status_lines(band: Band) -> tuple[str, ...]:
    lines = []
    if band.standing.renegades:
        lines.append("Has survived Renegades")
    if band.standing.cult:
        lines.append("Plays Rise of Cult")
    if band.troops < band.troops_required:
        lines.append(f"Needs {band.troops_required} troops")
    return tuple(lines)
