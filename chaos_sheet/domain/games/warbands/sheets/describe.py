"""The layout of a warband's sheet and cards."""

from collections.abc import Iterator

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.game import Listing
from chaos_sheet.domain.games.warbands import legality
from chaos_sheet.domain.games.warbands.band import Band, Warband
from chaos_sheet.domain.games.warbands.entries import Mark
from chaos_sheet.domain.games.warbands.house_rules import house_rules
from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.domain.games.warbands.sheets import reference, results, roster
from chaos_sheet.domain.phrases import capitalised, in_sentence, with_article
from chaos_sheet.domain.sheets.blocks import (
    BOXES,
    NOTES,
    Blanks,
    Figure,
    Member,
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
from chaos_sheet.domain.sheets.sigil import Sigil, sigil_for

UNMARKED_COLOUR = "#7a5416"
_FORTUNES = ("Models", "Broken at", "Rout Ld", "Value", "Bank", "Games")


def listing(campaign: Campaign, id: str) -> Listing:
    """Returns the name, caption, colour and sigil under which the warband is listed."""
    warband = campaign.get(id, Warband)
    band = warband.band.valued_by(house_rules(campaign))
    mark = _mark(band)
    sigil_number = min(max(mark.number, 3), 24) if mark else 8
    sigil = Sigil(warband.seed, sigil_number, band.fortunes.games, warband.portrait)
    if band.fortunes.dispersed:
        caption = "Dispersed warband"
    else:
        caption = f"Warband of {len(band.models)}, value {band.value}"
    return Listing(warband.name, caption, mark.colour if mark else UNMARKED_COLOUR, sigil)


def describe(campaign: Campaign, id: str, use: SheetPurpose = SheetPurpose.SHEET) -> Sheet:
    """Returns the warband's sheet, with the sections that suit `use`."""
    warband = campaign.get(id, Warband)
    listed = listing(campaign, id)
    band = warband.band
    true_wounds = house_rules(campaign).true_wounds
    sheet = Sheet(listed.title, _subtitle(band), listed.colour, listed.sigil, (), ())
    if use is SheetPurpose.PLAYERS:
        lines = [
            Rule(roster.counted(model, count), _appearance(model))
            for model, count in roster.groups(band)
        ]
        company = Section("company", "The company", (RuleList(tuple(lines)),))
        return evolve(sheet, sections=(*notes_of(warband.public_notes, ""), company))
    sections = tuple(section for section in _gm_sections(campaign, warband, use) if section)
    cards = []
    if use is SheetPurpose.CARD:
        cards = [_card(sheet, model, count, true_wounds) for model, count in roster.groups(band)]
    return evolve(sheet, standing=_status_lines(warband), sections=sections, followers=tuple(cards))


def model_sheet(campaign: Campaign, id: str, model_id: int) -> Sheet | None:
    """Returns one model's card, or None if the band no longer has that model."""
    band = campaign.get(id, Warband).band
    model = next((model for model in band.models if model.id == model_id), None)
    if model is None:
        return None
    listed = listing(campaign, id)
    band_sheet = Sheet(listed.title, "", listed.colour, listed.sigil, (), ())
    card = _card(band_sheet, model, 1, house_rules(campaign).true_wounds)
    return evolve(card, standing=(card.subtitle,))


def blanks() -> list[Sheet]:
    """Returns an empty roster sheet, to be filled in by hand."""
    profile = StatLine(roster.COLUMNS, (Figure(""),) * len(roster.COLUMNS))
    model_details = Blanks(1, ("Name", "Unit and rank", "Kit and gifts", "Hire"), (3, 3, 6, 1))
    header = (
        Blanks(1, ("Name", "Book", "Mark"), (2, 1, 1)),
        StatLine(_FORTUNES, (Figure(""),) * len(_FORTUNES)),
    )
    sections = [
        Section("", "", header, wide=True),
        *[Section("", "", (model_details, profile), wide=True)] * 7,
        NOTES,
    ]
    return [Sheet("Chaos Warband", "", None, sigil_for("Chaos Warband"), (), tuple(sections))]


def _gm_sections(
    campaign: Campaign, warband: Warband, use: SheetPurpose
) -> Iterator[Section | None]:
    """Yields the sections of the GM's sheet, with None for any that would be empty."""
    rules = house_rules(campaign)
    band = warband.band.valued_by(rules)
    yield Section("fortunes", "", (_fortunes(band),), wide=True)
    if faults := legality.faults(band, rules):
        broken = RuleList(tuple(Rule(fault.removesuffix(".")) for fault in faults))
        yield Section("faults", "Against the rules", (broken,), wide=True)
    if use is not SheetPurpose.CARD:
        members: list[Member] = []
        for model, count in roster.groups(band):
            members += roster.members(model, count, rules.true_wounds)
        yield Section("roster", "Roster", (Roster(roster.COLUMNS, tuple(members)),), wide=True)
        yield reference.monsters(campaign, band.fortunes.fixture, rules)
        yield reference.glossary(band)
        yield from reference.magic(band)
    if use is not SheetPurpose.STAT_BLOCK:
        if use in SheetPurpose.PAGES:
            yield reference.tally(band)
        yield reference.in_play(band, rules)
        if fixture := band.fortunes.fixture:
            yield reference.next_battle(campaign, warband.id, fixture)
        if use is SheetPurpose.SHEET:
            yield results.record(campaign, warband)
            yield results.standings(campaign, warband.id)
        yield from notes_of(warband.public_notes, warband.notes)


def _fortunes(band: Band) -> StatLine:
    leadership = max((model.leadership for model in band.models), default=0)
    value_lines = [f"{model.title}: {model.worth}" for model in band.models if not model.summoned]
    if band.fortunes.unspent:
        value_lines.append(f"Unspent at the founding: {band.fortunes.unspent}")
    if band.losses:
        value_lines.append(f"Lost since, which still counts: {band.losses}")
    figures = (
        Figure(str(len(band.models))),
        Figure(str(band.broken_at), "33% of the models that start, rounded up"),
        Figure(str(leadership), "The best in the band, while that model stands"),
        Figure(str(band.value), "\n".join(value_lines)),
        Figure(str(band.fortunes.bank), "Growth points that are not yet spent"),
        Figure(str(band.fortunes.games)),
    )
    return StatLine(_FORTUNES, figures)


def _card(band_sheet: Sheet, model: Model, count: int, true_wounds: bool) -> Sheet:
    """Returns the card for one model, or for `count` that are alike."""
    tracks = [Track("Wounds", roster.wounds(model, true_wounds), runs=min(count, 40))]
    if model.is_character:
        tracks.append(Track("Wounds caused", 5))
    profile = StatLine(roster.LABELS, roster.figures(model, true_wounds))
    sections = [
        Section("profile", "", (profile,), wide=True),
        Section("boxes", "", (TickBoxes(tuple(tracks)),), wide=True, topic=BOXES),
        Section("standing", "", (RuleList((*roster.saves(model), *roster.standing(model))),)),
    ]
    if beast := model.riding:
        mount_profile = StatLine(roster.LABELS, roster.figures(model, true_wounds, mount=True))
        sections.append(Section("mount", beast.name, (mount_profile,)))
    for heading, rules in roster.rules_by_heading(model).items():
        sections.append(Section(heading, heading, (RuleList(tuple(rules)),)))
    sections += reference.magic(Band(models=(model,)))
    title = roster.counted(model, count)
    subtitle = f"{roster.role(model)}, of {in_sentence(band_sheet.title)}"
    return Sheet(title, subtitle, band_sheet.colour, band_sheet.sigil, (), tuple(sections))


def _mark(band: Band) -> Mark | None:
    return band.champion.mark if band.champion else None


def _subtitle(band: Band) -> str:
    parts = [band.fortunes.book_name or "A warband"]
    if mark := _mark(band):
        parts.append(f"sworn to {mark.name}")
    if band.champion:
        parts.append(f"led by {band.champion.title}")
    elif band.fortunes.dispersed:
        parts.append("now dispersed")
    else:
        parts.append("with no Champion")
    return ", ".join(parts)


def _status_lines(warband: Warband) -> tuple[str, ...]:
    band = warband.band
    lines = []
    if summary := results.summary(warband):
        lines.append(summary)
    if lost := band.fortunes.lost_standard:
        lines.append(f"Its Standard is held by {in_sentence(lost.captors_name)}")
    if band.fortunes.famed:
        lines.append("Its next growth is 6D6")
    return tuple(lines)


def _appearance(model: Model) -> str:
    """Returns a sentence on what the players can see of the model, or "" if there is nothing."""
    parts = []
    if model.is_character:
        parts.append(roster.role(model))
    mundane = [gear.name.lower() for gear in model.gear if gear not in model.items]
    if mundane:
        parts.append(f"with {', '.join(mundane)}")
    if model.riding:
        parts.append(f"{roster.carried(model)} {with_article(model.riding.name)}")
    if not parts:
        return ""
    return f"{capitalised(', '.join(parts))}."
