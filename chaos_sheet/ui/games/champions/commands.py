"""What the groups of menu commands share."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from chaos_sheet.domain.games.champions.character import Character
from chaos_sheet.ui.shell.game_plugin import GamePlugin
from chaos_sheet.ui.widgets.basics import action

Test = Callable[[Character], object]


class Commands(QObject):
    """Commands about the selected character, each enabled only when it suits him."""

    def __init__(self, pages: GamePlugin, title: str) -> None:
        super().__init__(pages)
        self.pages, self.document, self.window = pages, pages.document, pages.window
        self.menu = QMenu(title, pages.window)
        self.suiting: dict[QAction, Test] = {}
        self._selected: Character | None = None

    @property
    def character(self) -> Character:
        assert self._selected is not None
        return self._selected

    def add(
        self,
        text: str,
        run: Callable[[], object],
        suits: Test | None = None,
        keys: str = "",
        icon: str = "",
    ) -> QAction:
        made = action(self, text, run, keys, icon)
        self.menu.addAction(made)
        if suits is not None:
            self.suiting[made] = suits
        return made

    def select(self, character: Character | None) -> None:
        self._selected = character
        for each, suits in self.suiting.items():
            each.setEnabled(character is not None and bool(suits(character)))
