"""The games that the app knows. A new one is added here."""

from chaos_sheet.domain.campaign import Subject
from chaos_sheet.domain.champions.game import CHAMPIONS
from chaos_sheet.domain.citadel.game import CITADEL
from chaos_sheet.domain.crusade.game import CRUSADE
from chaos_sheet.domain.favoured.game import FAVOURED
from chaos_sheet.domain.game import Game
from chaos_sheet.domain.warbands.game import WARBANDS

GAMES = {game.id: game for game in (CHAMPIONS, WARBANDS, FAVOURED, CRUSADE, CITADEL)}


def game_of(subject: Subject) -> Game:
    return next(game for game in GAMES.values() if isinstance(subject, game.subject))
