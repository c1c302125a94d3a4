"""Checks that return why a command is unavailable for a crusade, or "" if it is available."""

from chaos_sheet.domain.games.crusade.ledger import Crusade


def begin_game(crusade: Crusade) -> str:
    return "A game is under way." if crusade.band.fight else ""


def summon(crusade: Crusade) -> str:
    if not crusade.band.fight:
        return "No game is under way."
    return "" if crusade.band.known else "It knows no daemon."
