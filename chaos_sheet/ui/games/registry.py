"""Each game's pages. A new game is added here."""

from chaos_sheet.ui.games.champions.plugin import ChampionsPlugin
from chaos_sheet.ui.games.citadel.plugin import CitadelPlugin
from chaos_sheet.ui.games.crusade.plugin import CrusadePlugin
from chaos_sheet.ui.games.favoured.plugin import FavouredPlugin
from chaos_sheet.ui.games.warbands.plugin import WarbandsPlugin

GAME_PAGES = (ChampionsPlugin, WarbandsPlugin, FavouredPlugin, CrusadePlugin, CitadelPlugin)
