"""The window itself. It imports little, so that it is on the screen while the rest loads."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QPaintEvent
from PySide6.QtWidgets import QLabel, QMainWindow

from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.ui import theme
from chaos_sheet.ui.widgets.tabbing import tab_on


class Frame(QMainWindow):
    painted = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.may_close: Callable[[], bool] = lambda: True
        theme.apply_theme(self.theme_choice, styled=False)
        title = QLabel("Chaos Sheet")
        title.setFont(theme.font(4.2, blackletter=True))
        title.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setCentralWidget(title)
        self.setWindowTitle(title.text())
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.resize(QSize(1280, 800).boundedTo(self.screen().availableSize()))
        self.restoreGeometry(preferences.state("geometry"))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.follow_theme)

    @property
    def theme_choice(self) -> str:
        return self.preferences.word("theme", list(theme.THEMES))

    def set_theme(self, choice: str) -> None:
        self.preferences.keep("theme", choice)
        theme.apply_theme(choice)

    def focusNextPrevChild(self, next: bool) -> bool:
        return tab_on(self, next) or super().focusNextPrevChild(next)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self.painted.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preferences.keep("geometry", self.saveGeometry())
        event.setAccepted(self.may_close())

    def follow_theme(self) -> None:
        theme.apply_theme(self.theme_choice)
