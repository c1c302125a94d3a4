"""Draws a sigil, or the portrait in its place, on the page or the screen."""

from collections import defaultdict
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

from chaos_sheet.domain.sheets.sigil import Point, Portrait, Sigil

_RING = 0.05


def draw_sigil(
    painter: QPainter, sigil: Sigil, square: QRectF, colour: QColor, grey: bool = False
) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(square.center())
    painter.scale(square.width() / 2, square.height() / 2)
    if sigil.portrait is None or _picture(sigil.portrait, 1, False).isNull():
        _draw_strokes(painter, sigil, colour)
    else:
        _draw_portrait(painter, sigil.portrait, colour, grey)
    painter.restore()


def _draw_portrait(painter: QPainter, portrait: Portrait, colour: QColor, grey: bool) -> None:
    radius = 1 - _RING / 2
    disc = QPainterPath()
    disc.addEllipse(QPointF(), radius, radius)
    # Qt's painter shrinks coarsely, so a small one on the screen is scaled beforehand.
    pixels = 2 * painter.deviceTransform().m11()
    # Rounded to a power of two, so that few sizes are cached.
    most_pixels = 2 ** int(2 * pixels).bit_length() // 2
    painter.save()
    painter.setClipPath(disc)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(disc.boundingRect(), _picture(portrait, most_pixels, grey))
    painter.restore()
    painter.strokePath(disc, QPen(colour, _RING))


@lru_cache(maxsize=128)
def _picture(portrait: Portrait, most_pixels: int, grey: bool) -> QImage:
    image = QImage.fromData(portrait.jpeg)
    if most_pixels > 0 and image.width() > most_pixels:
        image = image.scaledToWidth(most_pixels, Qt.TransformationMode.SmoothTransformation)
    return image.convertToFormat(QImage.Format.Format_Grayscale8) if grey else image


def _draw_strokes(painter: QPainter, sigil: Sigil, colour: QColor) -> None:
    for width, path in _outlines(sigil).items():
        if width:
            pen = QPen(colour, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
            painter.strokePath(path, pen)
        else:
            painter.fillPath(path, colour)


@lru_cache(maxsize=64)
def _outlines(sigil: Sigil) -> dict[float, QPainterPath]:
    """Returns one path for each width of stroke. That of width 0 is to be filled."""
    paths: dict[float, QPainterPath] = defaultdict(QPainterPath)
    for stroke in sigil.strokes():
        paths[stroke.width].addPolygon(_polygon(stroke.points))
    return paths


@lru_cache(maxsize=256)
def _polygon(points: tuple[Point, ...]) -> QPolygonF:
    """Returns the points as a polygon. Cached, since sigils share rings and parts of runes."""
    return QPolygonF([QPointF(*point) for point in points])
