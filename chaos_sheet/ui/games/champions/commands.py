"""The base class of the Champion, Retinue and Campaign menus."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.ui.shell.game_plugin import GamePlugin
from chaos_sheet.ui.widgets.basics import action, enable_unless

WhyNot = Callable[[Campaign, ChaosCharacter], str]
"""A check that returns why a command cannot be used on a character, or "" if it can."""


class Commands(QObject):
    """A menu of commands about the selected character, each enabled only when it suits him."""

    def __init__(self, plugin: GamePlugin, title: str) -> None:
        super().__init__(plugin)
        self.plugin = plugin
        self.document = plugin.document
        self.window = plugin.window
        self.menu = QMenu(title, plugin.window)
        self.menu.setToolTipsVisible(True)
        self.checks: dict[QAction, WhyNot] = {}
        """The commands that need a character, each with the check that enables it."""
        self._selected: ChaosCharacter | None = None

    @property
    def character(self) -> ChaosCharacter:
        """The selected character. Only a command that has a check may rely on there being one."""
        assert self._selected is not None
        return self._selected

    def add(
        self,
        text: str,
        run: Callable[[], object],
        why_not: WhyNot | None = None,
        keys: str = "",
        icon: str = "",
        submenu: QMenu | None = None,
    ) -> QAction:
        """Adds a command to the menu and returns it. `why_not` decides when it is enabled."""
        command = action(self, text, run, keys, icon)
        (submenu or self.menu).addAction(command)
        if why_not is not None:
            self.checks[command] = why_not
        return command

    def add_submenu(self, title: str) -> QMenu:
        submenu = self.menu.addMenu(title)
        submenu.setToolTipsVisible(True)
        return submenu

    def select(self, character: ChaosCharacter | None) -> None:
        """Makes the commands apply to `character`, and enables those that suit him."""
        self._selected = character
        for command, why_not in self.checks.items():
            if character is None:
                enable_unless(command, "Choose a champion or a follower first.")
            else:
                enable_unless(command, why_not(self.document.campaign, character))
