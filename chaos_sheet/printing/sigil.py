"""Drawing a sigil, on the page or the screen."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from chaos_sheet.domain.sigil import Sigil


def draw_sigil(painter: QPainter, sigil: Sigil, square: QRectF, colour: QColor) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(square.center())
    painter.scale(square.width() / 2, square.height() / 2)
    painter.setBrush(colour)
    for points, width in _outlines(sigil):
        if width:
            pen = QPen(colour, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
            painter.setPen(pen)
            painter.drawPolyline(points)
        else:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.drawPolygon(points)
    painter.restore()


@lru_cache(maxsize=256)
def _outlines(sigil: Sigil) -> list[tuple[QPolygonF, float]]:
    strokes = sigil.strokes()
    return [(QPolygonF([QPointF(*point) for point in each.points]), each.width) for each in strokes]
