"""The list of the games' plugins.

A new game is added here. Each plugin is imported only when it is first used.
"""

from typing import TYPE_CHECKING

from chaos_sheet.ui.shell.plugins import PluginInfo

if TYPE_CHECKING:
    from chaos_sheet.ui.shell.game_plugin import GamePlugin


def _load_champions() -> "type[GamePlugin]":
    from chaos_sheet.ui.games.champions.plugin import ChampionsPlugin

    return ChampionsPlugin


def _load_warbands() -> "type[GamePlugin]":
    from chaos_sheet.ui.games.warbands.plugin import WarbandsPlugin

    return WarbandsPlugin


def _load_favoured() -> "type[GamePlugin]":
    from chaos_sheet.ui.games.favoured.plugin import FavouredPlugin

    return FavouredPlugin


def _load_crusade() -> "type[GamePlugin]":
    from chaos_sheet.ui.games.crusade.plugin import CrusadePlugin

    return CrusadePlugin


def _load_citadel() -> "type[GamePlugin]":
    from chaos_sheet.ui.games.citadel.plugin import CitadelPlugin

    return CitadelPlugin


PLUGIN_INFO = (
    PluginInfo(
        game="champions",
        invitation="Roll a champion",
        starters=("New &champion…", "New &player character or NPC…", "People from stat &blocks…"),
        load=_load_champions,
        shortcut="Ctrl+Shift+N",
    ),
    PluginInfo(
        game="warbands",
        invitation="Build a Chaos Warband",
        starters=(
            "New &warband…",
            "&Roll a legal warband",
        ),
        load=_load_warbands,
    ),
    PluginInfo(
        game="favoured",
        invitation="Play Favoured of the Gods",
        starters=("New &Favoured of the Gods…",),
        load=_load_favoured,
    ),
    PluginInfo(
        game="crusade",
        invitation="Begin a Black Crusade",
        starters=(
            "New cr&usade warband…",
            "Roll a crusade war&band",
        ),
        load=_load_crusade,
    ),
    PluginInfo(
        game="citadel",
        invitation="Enter the Chaos Citadel",
        starters=("New &hero for the Citadel…",),
        load=_load_citadel,
    ),
)
