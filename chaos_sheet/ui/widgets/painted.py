"""Widgets that paint themselves, in a god's colour."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QStyleOptionViewItem,
    QWidget,
)

from chaos_sheet.domain.sheets.blocks import Diagram
from chaos_sheet.domain.sheets.sigil import Sigil
from chaos_sheet.printing.diagram import draw_diagram
from chaos_sheet.printing.sigil import draw_sigil
from chaos_sheet.ui import theme


@contextmanager
def painting(widget: QWidget) -> Iterator[QPainter]:
    """Yields an antialiased painter on the widget."""
    with QPainter(widget) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        yield painter


class Accented(QWidget):
    """A widget that paints itself in a god's colour."""

    gods_colour: str | None = None

    def set_colour(self, gods_colour: str | None) -> None:
        self.gods_colour = gods_colour
        self.update()


class SigilView(Accented):
    """A square widget that draws a sigil, and can be clicked."""

    clicked = Signal()

    def __init__(self, size: int) -> None:
        super().__init__()
        self._sigil = theme.APP_SIGIL
        self.setFixedSize(size, size)

    def show_sigil(self, sigil: Sigil, gods_colour: str | None) -> None:
        self._sigil = sigil
        self.set_colour(gods_colour)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            draw_sigil(painter, self._sigil, QRectF(self.rect()), theme.accent(self.gods_colour))


class DiagramView(Accented):
    """A diagram with its caption below. It is hidden while it has no diagram."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self._size = size
        self._diagram: Diagram | None = None
        self.setFont(theme.font(0.86))
        self.fit_text()

    def fit_text(self) -> None:
        self.setFixedSize(self._size + 40, self._size + 3 * self.fontMetrics().height())

    def show_diagram(self, diagram: Diagram | None, gods_colour: str | None) -> None:
        self._diagram = diagram
        self.setVisible(diagram is not None)
        self.setAccessibleName(diagram.caption if diagram else "")
        self.set_colour(gods_colour)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._diagram is None:
            return
        square = QRectF(20, 2, self._size, self._size)
        caption_rect = self.rect().adjusted(0, self._size + 6, 0, 0)
        with painting(self) as painter:
            draw_diagram(
                painter,
                self._diagram,
                square,
                theme.accent(self.gods_colour),
                theme.colour("selected"),
            )
            painter.setPen(theme.colour("faint"))
            painter.drawText(
                caption_rect,
                Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap,
                self._diagram.caption,
            )


class Heading(Accented):
    """A heading in blackletter, with a line under it."""

    def __init__(self, text: str = "", scale: float = 1.6) -> None:
        super().__init__()
        self.setFont(theme.font(scale, blackletter=True))
        self.fit_text()
        self.set_text(text)

    def fit_text(self) -> None:
        self.setFixedHeight(round(self.font().pixelSize() * 1.45))

    def set_text(self, text: str) -> None:
        self.text = text
        self.setAccessibleName(text)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        elided = self.fontMetrics().elidedText(self.text, Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.setPen(theme.accent(self.gods_colour))
            painter.drawText(2, round(self.font().pixelSize() * 1.05), elided)
            painter.drawLine(self.rect().bottomLeft(), self.rect().bottomRight())


def option_rect(option: QStyleOptionViewItem) -> QRect:
    """Returns the rectangle in which a delegate draws. Qt's type stubs leave this field out."""
    rect: QRect = getattr(option, "rect")  # noqa: B009
    return rect
