"""The games that the app knows. A new one is added here."""

from chaos_sheet.domain.campaign import Subject
from chaos_sheet.domain.game import Game
from chaos_sheet.domain.games.champions.game import CHAMPIONS
from chaos_sheet.domain.games.citadel.game import CITADEL
from chaos_sheet.domain.games.crusade.game import CRUSADE
from chaos_sheet.domain.games.favoured.game import FAVOURED
from chaos_sheet.domain.games.warbands.game import WARBANDS

GAMES = {game.id: game for game in (CHAMPIONS, WARBANDS, FAVOURED, CRUSADE, CITADEL)}


def game_of(subject: Subject) -> Game:
    return next(game for game in GAMES.values() if isinstance(subject, game.subject))
