"""Sheets to fill in with a pencil."""

from chaos_sheet.domain.games.champions.sheets.sections import HIT_LOCATIONS
from chaos_sheet.domain.sheets.blocks import (
    NOTES,
    Blanks,
    Block,
    Figure,
    Section,
    Sheet,
    StatLine,
    TickBoxes,
    Track,
)
from chaos_sheet.domain.sheets.sigil import sigil_for
from chaos_sheet.domain.wfrp.sums import LABELS

_PROFILE = StatLine(LABELS, (Figure(""),) * len(LABELS))
_UNITS = 5


def blanks() -> tuple[Sheet, Sheet]:
    """Returns a blank sheet for a champion, and one for his retinue."""
    return _champion(), _retinue()


def _champion() -> Sheet:
    locations = tuple(location.title() for location in HIT_LOCATIONS)
    armour = StatLine(locations, (Figure(""),) * len(locations), tuple(HIT_LOCATIONS.values()))
    identity = Blanks(1, ("Name", "Patron", "Race and former career"), (3, 2, 3))
    tracks = Track("Wounds", 30), Track("Magic points", 40)
    tallies = Track("Gifts", 10), Track("Attributes", 10), Track("Half-reward held", 1)
    return _sheet(
        "Champion of Chaos",
        _section("", identity, _PROFILE, TickBoxes(tracks), wide=True),
        _section("Attacks", Blanks(4, ("Attack", "Hit", "Damage", "Notes"), (3, 1, 2, 3))),
        _section("Armour", armour),
        _section("Psychology", Blanks(2)),
        _section("Skills", Blanks(3)),
        _section("Magic", Blanks(3, ("Spell", "Cost", "Range and effect"), (3, 1, 4))),
        _section("Before the Eye", TickBoxes(tallies)),
        _section("Gifts", Blanks(6)),
        _section("Attributes", Blanks(6)),
        _section("Trappings", Blanks(3)),
        NOTES,
    )


def _retinue() -> Sheet:
    unit = (
        Blanks(1, ("Name", "Kind", "Number", "Armour", "Handler"), (4, 3, 1, 1, 3)),
        _PROFILE,
        Blanks(1, ("Kit and attacks", "Gifts and attributes"), (1, 1)),
        TickBoxes((Track("Wounds", 35),)),
    )
    units = (_section("", *unit, wide=True) for _ in range(_UNITS))
    return _sheet("Retinue", *units, NOTES)


def _sheet(title: str, *sections: Section) -> Sheet:
    return Sheet(title, "", None, sigil_for(title), (), sections)


def _section(title: str, *blocks: Block, wide: bool = False) -> Section:
    return Section(title, title, blocks, wide)
