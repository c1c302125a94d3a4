"""A warband's sheet, and which parts of it go where."""

from collections.abc import Iterator

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.game import Listing
from chaos_sheet.domain.games.warbands.band import Band, Warband
from chaos_sheet.domain.games.warbands.entries import Mark
from chaos_sheet.domain.games.warbands.house_rules import house_rules
from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.domain.games.warbands.sheets import reference, roster
from chaos_sheet.domain.sheets.blocks import (
    BOXES,
    NOTES,
    Blanks,
    Figure,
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
    warband = campaign.get(id, Warband)
    band = warband.band
    mark = _mark(warband.band)
    sigil = Sigil(
        warband.seed,
        min(max(mark.number, 3), 24) if mark else 8,
        band.fortunes.games,
        warband.portrait,
    )
    caption = (
        "Dispersed warband"
        if band.fortunes.dispersed
        else f"Warband of {len(band.models)}, value {band.value}"
    )
    return Listing(warband.name, caption, mark.colour if mark else UNMARKED_COLOUR, sigil)


def describe(campaign: Campaign, id: str, use: SheetPurpose = SheetPurpose.SHEET) -> Sheet:
    warband = campaign.get(id, Warband)
    listed = listing(campaign, id)
    band = warband.band
    true_wounds = house_rules(campaign).true_wounds
    sheet = Sheet(listed.title, _subtitle(band), listed.colour, listed.sigil, (), ())
    if use is SheetPurpose.PLAYERS:
        seen = (
            Rule(roster.counted(model, count), _seen(model)) for model, count in roster.groups(band)
        )
        company = Section("company", "The company", (RuleList(tuple(seen)),))
        return evolve(sheet, sections=(*notes_of(warband.public_notes, ""), company))
    sections = tuple(filter(None, _for_the_gm(campaign, warband, use)))
    cards = (
        _card(sheet, *group, true_wounds)
        for group in roster.groups(band)
        if use is SheetPurpose.CARD
    )
    return evolve(sheet, standing=_news(band), sections=sections, followers=tuple(cards))


def blanks() -> list[Sheet]:
    profile = StatLine(roster.LABELS, (Figure(""),) * len(roster.LABELS))
    who = Blanks(1, ("Name", "Unit and rank", "Kit and gifts", "Save", "Hire"), (3, 3, 5, 1, 1))
    top = (
        Blanks(1, ("Name", "Book", "Mark"), (2, 1, 1)),
        StatLine(_FORTUNES, (Figure(""),) * len(_FORTUNES)),
    )
    sections = [
        Section("", "", top, wide=True),
        *[Section("", "", (who, profile), wide=True)] * 7,
        NOTES,
    ]
    return [Sheet("Chaos Warband", "", None, sigil_for("Chaos Warband"), (), tuple(sections))]


def _for_the_gm(
    campaign: Campaign, warband: Warband, use: SheetPurpose
) -> Iterator[Section | None]:
    band = warband.band
    rules = house_rules(campaign)
    yield Section("fortunes", "", (_fortunes(band),), wide=True)
    if use is not SheetPurpose.CARD:
        members = (
            m for group in roster.groups(band) for m in roster.members(*group, rules.true_wounds)
        )
        yield Section("roster", "Roster", (Roster(roster.LABELS, tuple(members)),), wide=True)
        yield reference.glossary(band)
        yield from reference.magic(band)
    if use is not SheetPurpose.STAT_BLOCK:
        yield reference.tally(band) if use in SheetPurpose.PAGES else None
        yield reference.in_play(band, rules)
        if fixture := band.fortunes.fixture:
            yield reference.next_battle(campaign, warband.id, fixture)
        yield from notes_of(warband.public_notes, warband.notes)


def _fortunes(band: Band) -> StatLine:
    leadership = max((model.leadership for model in band.models), default=0)
    value = [f"{model.title}: {model.worth}" for model in band.models if not model.summoned]
    value += [f"Unspent at the founding: {band.fortunes.unspent}"] * bool(band.fortunes.unspent)
    figures = (
        Figure(str(len(band.models))),
        Figure(str(band.broken_at), "33% of the models that start, rounded up"),
        Figure(str(leadership), "The best in the band, while that model stands"),
        Figure(str(band.value), "\n".join(value)),
        Figure(str(band.fortunes.bank), "Growth points that are not yet spent"),
        Figure(str(band.fortunes.games)),
    )
    return StatLine(_FORTUNES, figures)


def _card(band: Sheet, model: Model, count: int, true_wounds: bool) -> Sheet:
    tracks = [Track("Wounds", roster.wounds(model, true_wounds), runs=min(count, 40))]
    tracks += [Track("Wounds caused", 5)] * model.is_character
    sections = [
        Section(
            "profile", "", (StatLine(roster.LABELS, roster.figures(model, true_wounds)),), wide=True
        ),
        Section("boxes", "", (TickBoxes(tuple(tracks)),), wide=True, topic=BOXES),
        Section("standing", "", (RuleList(roster.standing(model)),)),
    ]
    if beast := model.riding:
        line = StatLine(roster.LABELS, roster.figures(model, true_wounds, mount=True))
        sections.append(Section("mount", beast.name, (line,)))
    lists = (
        ("Kit", roster.kit(model)),
        ("Gifts", roster.gifts(model)),
        ("Rules", [*roster.special_rules(model), *roster.sub_procedures(model)]),
    )
    sections += (
        Section(title, title, (RuleList(tuple(rules)),)) for title, rules in lists if rules
    )
    sections += reference.magic(Band(models=(model,)))
    subtitle = f"{roster.station(model)}, of {band.title}"
    return Sheet(
        roster.counted(model, count), subtitle, band.colour, band.sigil, (), tuple(sections)
    )


def _mark(band: Band) -> Mark | None:
    return band.champion.mark if band.champion else None


def _subtitle(band: Band) -> str:
    mark = _mark(band)
    champion = band.champion
    leaderless = ", now dispersed" if band.fortunes.dispersed else ", with no Champion"
    led = f", led by {champion.title}" if champion else leaderless
    return (
        f"{band.fortunes.book_name or 'A warband'}{f', sworn to {mark.name}' if mark else ''}{led}"
    )


def _news(band: Band) -> tuple[str, ...]:
    lost = band.fortunes.lost_standard
    news = [f"Its Standard is held by {lost.captors_name}"] if lost else []
    return (*news, *["Its next growth is 6D6"] * band.fortunes.famed)


def _seen(model: Model) -> str:
    mundane = [gear.name.lower() for gear in model.gear if gear not in model.items]
    seen = [roster.station(model)] * model.is_character + [f"with {', '.join(mundane)}"] * bool(
        mundane
    )
    said = ", ".join(seen + ([f"on a {model.riding.name}"] if model.riding else []))
    return f"{said[:1].upper()}{said[1:]}." if said else ""
