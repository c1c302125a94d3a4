"""Labels, buttons, actions and layouts."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt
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
from chaos_sheet.ui.widgets.unfinished_text import after_typing

STRETCH = None
Part = QWidget | QLayout | int | None
"""A widget or layout; a gap in pixels; or STRETCH."""


def label(text: str = "", style: str = "", font: QFont | None = None, wrap: bool = True) -> QLabel:
    """Always plain text, so that nothing a GM types is read as markup."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setObjectName(style)
    if font is not None:
        made.setFont(font)
    return made


def literal(text: str) -> str:
    """For a menu or a button, where a lone ampersand marks a shortcut."""
    return text.replace("&", "&&")


def button(
    text: str, pressed: Callable[[], object], icon: str = "", style: str = ""
) -> QPushButton:
    made = QPushButton(text)
    made.setAutoDefault(False)
    made.setObjectName(style)
    if icon:
        made.setIcon(theme.icon(icon))
    made.clicked.connect(after_typing(pressed))
    return made


def action(
    parent: QObject,
    text: str,
    triggered: Callable[[], object],
    keys: QKeySequence.StandardKey | str = "",
    icon: str = "",
) -> QAction:
    made = QAction(text, parent)
    if isinstance(keys, str):
        made.setShortcut(QKeySequence(keys))
    else:
        made.setShortcuts(keys)
    if icon:
        made.setIcon(theme.icon(icon))
    made.triggered.connect(after_typing(triggered))
    return made


def enable_unless(command: QAction, why_not: str) -> None:
    """Greys a command out if there is a reason against it, which becomes its tooltip."""
    command.setEnabled(not why_not)
    command.setToolTip(tooltip(why_not) or "")


def tool_button(made: QAction, repeats: bool = True) -> QToolButton:
    """Without `repeats`, a double-click presses it once."""
    tool = QToolButton()
    tool.setDefaultAction(made)
    tool.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    if not repeats:
        ignore_double_clicks(tool)
    return tool


def ignore_double_clicks(target: QWidget) -> None:
    """For a button that deletes, whose second click would fall on whatever is chosen next."""
    target.installEventFilter(_DoubleClickFilter(target))


class _DoubleClickFilter(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() is QEvent.Type.MouseButtonDblClick


def add_groups(menu: QMenu, *groups: Sequence[QAction]) -> None:
    for group in groups:
        menu.addSeparator()
        menu.addActions(group)


def action_button(made: QAction) -> QPushButton:
    pressed = button(made.iconText(), made.trigger)
    pressed.setIcon(made.icon())
    return pressed


def row(*parts: Part, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    return _fill(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    return _fill(QVBoxLayout(), parts, margin, spacing)


def panel(layout: QLayout, style: str = "") -> QWidget:
    made = QWidget()
    made.setObjectName(style)
    made.setLayout(layout)
    return made


def _fill(box: QBoxLayout, parts: tuple[Part, ...], margin: int, spacing: int) -> QBoxLayout:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for part in parts:
        if part is STRETCH:
            box.addStretch(1)
        elif isinstance(part, int):
            box.addSpacing(part)
        elif isinstance(part, QWidget):
            box.addWidget(part)
        else:
            box.addLayout(part)
    return box
