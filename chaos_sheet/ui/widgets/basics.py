"""Small things that every screen needs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, QRectF, Qt
from PySide6.QtGui import QAction, QFont, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from chaos_sheet.domain.sigil import Sigil
from chaos_sheet.printing.sigil import draw_sigil
from chaos_sheet.ui import theme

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
    made.clicked.connect(lambda: pressed())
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
    made.triggered.connect(lambda: triggered())
    return made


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


@contextmanager
def painting(widget: QWidget) -> Iterator[QPainter]:
    with QPainter(widget) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        yield painter


class InPlaceEdit(QLineEdit):
    """Reads as text on the sheet until it is pointed at."""

    def __init__(self, name: str, placeholder: str = "", font: QFont | None = None) -> None:
        super().__init__()
        self.setObjectName("inplace")
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder or name)
        if font is not None:
            self.setFont(font)

    def show_text(self, text: str) -> None:
        """Leaves the cursor alone if this is what is being typed."""
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)


class Accented(QWidget):
    """A widget that paints itself in a god's colour."""

    gods_colour: str | None = None

    def set_colour(self, gods_colour: str | None) -> None:
        self.gods_colour = gods_colour
        self.update()


class SigilView(Accented):
    def __init__(self, size: int) -> None:
        super().__init__()
        self._sigil = theme.APP_SIGIL
        self.setFixedSize(size, size)

    def show_sigil(self, sigil: Sigil, gods_colour: str) -> None:
        self._sigil = sigil
        self.set_colour(gods_colour)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            draw_sigil(painter, self._sigil, QRectF(self.rect()), theme.accent(self.gods_colour))


class Heading(Accented):
    """Blackletter over a rule."""

    def __init__(self, text: str = "", scale: float = 1.6) -> None:
        super().__init__()
        self.setFont(theme.font(scale, blackletter=True))
        self.setFixedHeight(round(self.font().pixelSize() * 1.45))
        self.set_text(text)

    def set_text(self, text: str) -> None:
        self.text = text
        self.setAccessibleName(text)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        words = self.fontMetrics().elidedText(self.text, Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.setPen(theme.accent(self.gods_colour))
            painter.drawText(2, round(self.font().pixelSize() * 1.05), words)
            painter.drawLine(self.rect().bottomLeft(), self.rect().bottomRight())
