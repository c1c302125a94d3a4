"""The toolbar, whose first buttons are those of the game on show."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from chaos_sheet.ui.widgets.basics import STRETCH, panel, row

Style = Qt.ToolButtonStyle


class Toolbar(QToolBar):
    """The main toolbar: a game's starter and tools, then the window's own commands."""

    def __init__(self) -> None:
        super().__init__("Tools")
        self._starter: QAction | None = None
        self._tools: Sequence[QAction] = ()
        self.setMovable(False)
        self.setIconSize(QSize(20, 20))
        self.setToolButtonStyle(Style.ToolButtonTextBesideIcon)
        self._after_starter = self.addSeparator()
        self._after_tools = self.addSeparator()

    def add_icons(self, actions: Sequence[QAction]) -> None:
        """Adds buttons that show only their icons."""
        for action in actions:
            action.setPriority(QAction.Priority.LowPriority)
        self.addActions(actions)

    def add_far_end(self, actions: Sequence[QAction], last: QWidget) -> None:
        """Adds actions and then a widget at the right-hand end."""
        gap = panel(row(STRETCH))
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(gap)
        self.addActions(actions)
        self.addWidget(last)

    def show_starter(self, starter: QAction, quick: QMenu | None) -> None:
        """Sets the first button, and the menu on an arrow beside it."""
        if starter is self._starter:
            return
        if self._starter is not None:
            self.removeAction(self._starter)
        self._starter = starter
        self.insertAction(self._after_starter, starter)
        button = self.widgetForAction(starter)
        if quick is not None and isinstance(button, QToolButton):
            button.setMenu(quick)
            button.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        self.fit_text()

    def show_tools(self, tools: Sequence[QAction]) -> None:
        """Replaces the buttons of the game on show."""
        if tools is self._tools:
            return
        for tool in self._tools:
            self.removeAction(tool)
        self._tools = tools
        self.insertActions(self._after_tools, tools)
        self._after_tools.setVisible(bool(tools))
        self.fit_text()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.fit_text()

    def fit_text(self) -> None:
        """Shows text beside the icons if there is room for it, and otherwise icons alone."""
        self.setToolButtonStyle(Style.ToolButtonTextBesideIcon)
        if self.sizeHint().width() > self.width():
            self.setToolButtonStyle(Style.ToolButtonIconOnly)
        if layout := self.layout():
            layout.activate()
