"""Each game's pages. A new game is added here."""

from chaos_sheet.ui.champions.pages import ChampionPages

GAME_PAGES = (ChampionPages,)
