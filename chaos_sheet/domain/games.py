"""The games that the app knows. A new one is added here."""

from chaos_sheet.domain.campaign import Subject
from chaos_sheet.domain.champions.game import CHAMPIONS
from chaos_sheet.domain.game import Game

GAMES = {game.id: game for game in (CHAMPIONS,)}


def game_of(subject: Subject) -> Game:
    return next(game for game in GAMES.values() if isinstance(subject, game.subject))
