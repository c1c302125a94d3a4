"""Each game's pages. A new game is added here."""

from chaos_sheet.ui.champions.pages import ChampionPages
from chaos_sheet.ui.citadel.pages import CitadelPages
from chaos_sheet.ui.crusade.pages import CrusadePages
from chaos_sheet.ui.favoured.pages import FavouredPages
from chaos_sheet.ui.warbands.pages import WarbandPages

GAME_PAGES = (ChampionPages, WarbandPages, FavouredPages, CrusadePages, CitadelPages)
