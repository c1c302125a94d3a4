"""What the groups of menu commands share."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.ui.shell.game_plugin import GamePlugin
from chaos_sheet.ui.widgets.basics import action, enable_unless

WhyNot = Callable[[Campaign, ChaosCharacter], str]


class Commands(QObject):
    """Commands about the selected character, each enabled only when it suits him."""

    def __init__(self, pages: GamePlugin, title: str) -> None:
        super().__init__(pages)
        self.pages = pages
        self.document = pages.document
        self.window = pages.window
        self.menu = QMenu(title, pages.window)
        self.menu.setToolTipsVisible(True)
        self.suiting: dict[QAction, WhyNot] = {}
        self._selected: ChaosCharacter | None = None

    @property
    def character(self) -> ChaosCharacter:
        assert self._selected is not None
        return self._selected

    def add(
        self,
        text: str,
        run: Callable[[], object],
        why_not: WhyNot | None = None,
        keys: str = "",
        icon: str = "",
    ) -> QAction:
        made = action(self, text, run, keys, icon)
        self.menu.addAction(made)
        if why_not is not None:
            self.suiting[made] = why_not
        return made

    def select(self, character: ChaosCharacter | None) -> None:
        self._selected = character
        for command, why_not in self.suiting.items():
            if character is None:
                enable_unless(command, "Choose a champion or a follower first.")
            else:
                enable_unless(command, why_not(self.document.campaign, character))
