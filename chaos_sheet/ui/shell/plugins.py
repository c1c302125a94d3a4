"""The games' plugins, each imported and built when it is first wanted."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from importlib import import_module
from pkgutil import walk_packages
from typing import TYPE_CHECKING

from attrs import frozen
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.domain.games.registry import MAIN_GAME

if TYPE_CHECKING:
    from chaos_sheet.ui.shell.game_plugin import GamePlugin

_PRELOADED_PACKAGES = (
    "chaos_sheet.domain.wfrp",
    f"chaos_sheet.domain.games.{MAIN_GAME}",
    "chaos_sheet.ui.widgets",
    "chaos_sheet.ui.wizard",
    "chaos_sheet.ui.shell",
    f"chaos_sheet.ui.games.{MAIN_GAME}",
)


@frozen(kw_only=True)
class PluginInfo:
    """What the window shows of a game before its plugin is loaded."""

    game: str
    invitations: Mapping[str, int]
    """The text of each of its buttons on the welcome screen, and the index of its starter."""
    starters: tuple[str, ...]
    """The New menu's text for each of the plugin's `starters`."""
    shortcut: str = ""
    """The keyboard shortcut of the first starter."""
    load: Callable[[], "type[GamePlugin]"]


class Plugins(QObject):
    """The games' plugins by game id. Looking one up imports and builds it on first use."""

    about_to_load = Signal()
    added = Signal(object)
    """Emitted with a plugin that has just been built."""
    preloaded = Signal()
    """Emitted as the last step of `preload`."""

    def __init__(
        self,
        window: QWidget,
        pack_editor: PackEditor,
        preferences: Preferences,
        infos: Sequence[PluginInfo],
    ) -> None:
        super().__init__(window)
        self._window = window
        self._pack_editor = pack_editor
        self._preferences = preferences
        self.infos = {info.game: info for info in infos}
        self.loaded: dict[str, GamePlugin] = {}
        self._preloading = self._preload_steps()
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._preload_one_step)

    def __getitem__(self, game: str) -> "GamePlugin":
        if game not in self.loaded:
            self.about_to_load.emit()
            plugin_class = self.infos[game].load()
            self.loaded[game] = plugin_class(self._window, self._pack_editor, self._preferences)
            self.added.emit(self.loaded[game])
        return self.loaded[game]

    def load_all(self) -> "list[GamePlugin]":
        return [self[game] for game in self.infos]

    def start_game(self, game: str, starter: int = 0) -> None:
        """Triggers the game's starter action at this index."""
        self[game].starters[starter].trigger()

    def preload(self) -> None:
        """Loads the main game in short steps, between which the window responds to input."""
        self._timer.start(0)

    @property
    def is_preloading(self) -> bool:
        return self._timer.isActive()

    def _preload_one_step(self) -> None:
        step = next(self._preloading, None)
        if step is not None:
            step()
            # Only now, so that whatever came up during this step goes before the next.
            self._timer.start(0)

    def _preload_steps(self) -> Iterator[Callable[[], object]]:
        """Yields one short call for each module and table file to load, and then for the plugin."""
        for package in _PRELOADED_PACKAGES:
            for module in walk_packages(import_module(package).__path__, f"{package}."):
                yield partial(import_module, module.name)
        shipped = self._pack_editor.document.installed.shipped.files
        main_game_files = [file_id for file_id in shipped if file_id.startswith(f"{MAIN_GAME}/")]
        # Looking up a table file or a plugin is what loads it.
        for file_id in main_game_files:
            yield partial(shipped.__getitem__, file_id)
        yield self.about_to_load.emit
        yield partial(self.__getitem__, MAIN_GAME)
        yield self.preloaded.emit
