"""The toolbar. In a narrow window its tools shed their words, so that none falls off the end."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from chaos_sheet.ui import theme
from chaos_sheet.ui.shell.game_plugin import GamePlugin
from chaos_sheet.ui.widgets.basics import STRETCH, panel, row

Style = Qt.ToolButtonStyle


class Toolbar(QToolBar):
    def __init__(self, main: GamePlugin, other_games: QMenu) -> None:
        super().__init__("Tools")
        self._tools: Sequence[QAction] = ()
        self.setMovable(False)
        self.setIconSize(QSize(20, 20))
        self.setToolButtonStyle(Style.ToolButtonTextBesideIcon)
        self.addAction(main.starters[0])
        made = self.widgetForAction(main.starters[0])
        if main.quick is not None and isinstance(made, QToolButton):
            made.setMenu(main.quick)
            made.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        more = QToolButton()
        more.setIcon(theme.icon("plus"))
        more.setToolTip("Start another game")
        more.setAccessibleName(more.toolTip())
        more.setMenu(other_games)
        more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.addWidget(more)
        self._after_tools = self.addSeparator()

    def add_icons(self, actions: Sequence[QAction]) -> None:
        for each in actions:
            each.setPriority(QAction.Priority.LowPriority)
        self.addActions(actions)

    def add_far_end(self, actions: Sequence[QAction], last: QWidget) -> None:
        gap = panel(row(STRETCH))
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(gap)
        self.addActions(actions)
        self.addWidget(last)

    def show_tools(self, game: GamePlugin) -> None:
        if game.tools is not self._tools:
            for each in self._tools:
                self.removeAction(each)
            self._tools = game.tools
            self.insertActions(self._after_tools, game.tools)
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        self.setToolButtonStyle(Style.ToolButtonTextBesideIcon)
        if self.sizeHint().width() > self.width():
            self.setToolButtonStyle(Style.ToolButtonIconOnly)
        if layout := self.layout():
            layout.activate()
