"""Labels, buttons, actions and layouts."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QAction, QFont, QKeySequence
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import tooltip
from chaos_sheet.ui.widgets.system_keys import bindings
from chaos_sheet.ui.widgets.unfinished_text import after_typing

STRETCH = None
Part = QWidget | QLayout | int | None
"""A widget or layout; a gap in pixels; or STRETCH."""
_LAYOUT_DEPTH = 3
"""How far a new size must pass: from a list to its section, to the page, and to a scroll area."""


def label(text: str = "", style: str = "", font: QFont | None = None, wrap: bool = True) -> QLabel:
    """Returns a plain-text label, so that nothing a GM types is read as markup.

    `style` is the object name by which the style sheet picks it out.
    """
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    widget.setObjectName(style)
    if font is not None:
        widget.setFont(font)
    return widget


def escape_ampersands(text: str) -> str:
    """Returns text escaped for a menu or a button, where a lone ampersand marks a shortcut."""
    return text.replace("&", "&&")


def button(
    text: str, pressed: Callable[[], object], icon: str = "", style: str = ""
) -> QPushButton:
    """Returns a button that enters any unfinished text and then calls `pressed`."""
    widget = QPushButton(text)
    widget.setAutoDefault(False)
    widget.setObjectName(style)
    if icon:
        widget.setIcon(theme.icon(icon))
    widget.clicked.connect(after_typing(pressed))
    return widget


def action(
    parent: QObject,
    text: str,
    triggered: Callable[[], object],
    keys: QKeySequence.StandardKey | str = "",
    icon: str = "",
) -> QAction:
    """Returns an action that enters any unfinished text and then calls `triggered`."""
    command = QAction(text, parent)
    # Otherwise macOS moves to its own menu whatever begins with such words as "About" or "Setup".
    command.setMenuRole(QAction.MenuRole.NoRole)
    if isinstance(keys, str):
        command.setShortcut(QKeySequence(keys))
    else:
        command.setShortcuts(bindings(keys))
    if icon:
        command.setIcon(theme.icon(icon))
    command.triggered.connect(after_typing(triggered))
    return command


def add_local_action(
    widget: QWidget,
    text: str,
    triggered: Callable[[], object],
    keys: QKeySequence.StandardKey | str = "",
    icon: str = "",
) -> QAction:
    """Adds an action to a widget and returns it. Its keys work only while that has the focus."""
    command = action(widget, text, triggered, keys, icon)
    command.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    widget.addAction(command)
    return command


def enable_unless(command: QAction, why_not: str) -> None:
    """Greys a command out if there is a reason against it, which becomes its tooltip."""
    command.setEnabled(not why_not)
    command.setToolTip(tooltip(why_not) or "")


def tool_button(command: QAction, repeats: bool = True) -> QToolButton:
    """Returns a tool button for an action. Without `repeats`, a double-click presses it once."""
    tool = QToolButton()
    tool.setDefaultAction(command)
    tool.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    if not repeats:
        ignore_double_clicks(tool)
    return tool


def ignore_double_clicks(target: QWidget) -> None:
    """Makes a double-click count as one click.

    On a button that deletes, the second click would delete whatever is selected next.
    """
    target.installEventFilter(_DoubleClickFilter(target))


class _DoubleClickFilter(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() is QEvent.Type.MouseButtonDblClick


def add_groups(menu: QMenu, *groups: Sequence[QAction]) -> None:
    """Adds groups of actions to a menu, with separators between them."""
    for group in groups:
        menu.addSeparator()
        menu.addActions(group)


def action_button(command: QAction) -> QPushButton:
    """Returns a push button that has an action's text and icon, and triggers it."""
    widget = button(command.iconText(), command.trigger)
    widget.setIcon(command.icon())
    return widget


def row(*parts: Part, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    """Returns a layout of the parts from left to right."""
    return _fill_layout(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    """Returns a layout of the parts from top to bottom."""
    return _fill_layout(QVBoxLayout(), parts, margin, spacing)


def panel(layout: QLayout, style: str = "") -> QWidget:
    """Returns a plain widget that holds the layout."""
    widget = QWidget()
    widget.setObjectName(style)
    widget.setLayout(layout)
    return widget


def notice_bar(words: QLabel, *buttons: QPushButton) -> QWidget:
    """Returns a tinted bar with a message, and buttons at its right-hand end."""
    bar = row(words, *buttons, margin=6)
    bar.setStretch(0, 1)
    return panel(bar, "notice")


def lay_out_now() -> None:
    """Lays widgets out now. Qt would take a turn of its event loop, and a repaint, per level."""
    for _ in range(_LAYOUT_DEPTH):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def _fill_layout(
    layout: QBoxLayout, parts: tuple[Part, ...], margin: int, spacing: int
) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, int):
            layout.addSpacing(part)
        elif isinstance(part, QWidget):
            layout.addWidget(part)
        else:
            layout.addLayout(part)
    return layout
