"""How a game's pages plug into the window."""

from typing import ClassVar

from attrs import frozen
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from chaos_sheet.controllers.desk import Desk
from chaos_sheet.controllers.preferences import Preferences


@frozen
class Tool:
    """A toolbar button, with an arrow beside it if it has a menu."""

    action: QAction
    menu: QMenu | None = None


class GamePages(QObject):
    game: ClassVar[str]
    subject_wanted = Signal(str)

    page: QWidget
    menu: QMenu
    tools: list[Tool]
    """For the toolbar. The first starts something new, and the first screen offers it too."""
    invitation: str

    def __init__(self, window: QWidget, desk: Desk, preferences: Preferences) -> None:
        super().__init__(window)
        self.window, self.desk, self.preferences = window, desk, preferences

    def show_subject(self, id: str | None) -> None:
        """Called whenever the selection or the campaign changes. None if it is not this game's."""
        raise NotImplementedError
