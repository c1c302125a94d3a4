"""The monsters that a warband may hunt."""

from chaos_sheet.domain.games.warbands import hiring
from chaos_sheet.domain.games.warbands.entries import Unit
from chaos_sheet.domain.games.warbands.enums import Troop
from chaos_sheet.domain.games.warbands.roster_draft import STARTING_POINTS
from chaos_sheet.engine.library import Library

_MONSTROUS = (Troop.MONSTER, Troop.MONSTROUS_BEAST, Troop.MONSTROUS_INFANTRY)
_MATCH_FOR_A_NEW_BAND = 35
"""The points of a Chaos Troll, which the rules call a match for a starting band."""


def monsters_for(library: Library, value: int) -> list[Unit]:
    """Returns the army books' monsters, with the best match for a band of this value first."""
    by_name: dict[str, Unit] = {}
    for book in hiring.books(library):
        for unit in library.entries(book.id, Unit):
            if unit.troop in _MONSTROUS:
                by_name.setdefault(unit.name, unit)
    match = _MATCH_FOR_A_NEW_BAND + max(0, value - STARTING_POINTS)
    return sorted(by_name.values(), key=lambda unit: abs(unit.points - match))
