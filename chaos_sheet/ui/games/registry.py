"""Each game's part of the window. A new one is added here, and is imported when first used."""

from typing import TYPE_CHECKING

from chaos_sheet.ui.shell.plugins import PluginInfo

if TYPE_CHECKING:
    from chaos_sheet.ui.shell.game_plugin import GamePlugin


def _champions() -> "type[GamePlugin]":
    from chaos_sheet.ui.games.champions.plugin import ChampionsPlugin

    return ChampionsPlugin


def _warbands() -> "type[GamePlugin]":
    from chaos_sheet.ui.games.warbands.plugin import WarbandsPlugin

    return WarbandsPlugin


def _favoured() -> "type[GamePlugin]":
    from chaos_sheet.ui.games.favoured.plugin import FavouredPlugin

    return FavouredPlugin


def _crusade() -> "type[GamePlugin]":
    from chaos_sheet.ui.games.crusade.plugin import CrusadePlugin

    return CrusadePlugin


def _citadel() -> "type[GamePlugin]":
    from chaos_sheet.ui.games.citadel.plugin import CitadelPlugin

    return CitadelPlugin


PLUGIN_INFO = (
    PluginInfo(
        game="champions",
        invitation="Roll a champion",
        starters=("New &champion…",),
        load=_champions,
        shortcut="Ctrl+Shift+N",
    ),
    PluginInfo(
        game="warbands",
        invitation="Build a Chaos Warband",
        starters=(
            "New &warband…",
            "&Roll a legal warband",
        ),
        load=_warbands,
    ),
    PluginInfo(
        game="favoured",
        invitation="Play Favoured of the Gods",
        starters=("New &Favoured of the Gods…",),
        load=_favoured,
    ),
    PluginInfo(
        game="crusade",
        invitation="Begin a Black Crusade",
        starters=(
            "New cr&usade warband…",
            "Roll a crusade war&band",
        ),
        load=_crusade,
    ),
    PluginInfo(
        game="citadel",
        invitation="Enter the Chaos Citadel",
        starters=("New &hero for the Citadel…",),
        load=_citadel,
    ),
)
