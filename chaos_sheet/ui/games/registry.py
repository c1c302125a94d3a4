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
        invitations={"Rivals for my party": 1, "Roll a champion": 0},
        starters=(
            "New &champion…",
            "Rivals for &my party…",
            "New &player character or NPC…",
            "People from stat &blocks…",
        ),
        load=_load_champions,
        shortcut="Ctrl+Shift+N",
    ),
    PluginInfo(
        game="warbands",
        invitations={"Build a Chaos Warband": 0},
        starters=(
            "New Chaos &Warband…",
            "&Roll a Chaos Warband",
        ),
        load=_load_warbands,
    ),
    PluginInfo(
        game="favoured",
        invitations={"Play Favoured of the Gods": 0},
        starters=("New &Favoured of the Gods…",),
        load=_load_favoured,
    ),
    PluginInfo(
        game="crusade",
        invitations={"Begin a Black Crusade": 0},
        starters=(
            "New cr&usade warband…",
            "Roll a crusade war&band",
        ),
        load=_load_crusade,
    ),
    PluginInfo(
        game="citadel",
        invitations={"Enter the Chaos Citadel": 0},
        starters=("New &hero for the Citadel…",),
        load=_load_citadel,
    ),
)
