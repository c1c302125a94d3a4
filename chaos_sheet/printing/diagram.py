"""Draws a map of the gaming table, on the page or the screen."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from chaos_sheet.domain.sheets.blocks import Diagram
from chaos_sheet.printing.fonts_and_colours import typeface


def draw_diagram(
    painter: QPainter, diagram: Diagram, square: QRectF, ink: QColor, fill: QColor
) -> None:
    """Draws a diagram in a square. A zone of only two points is a path, and is dotted."""

    def to_point(x: float, y: float) -> QPointF:
        return square.topLeft() + QPointF(x, y) * (square.width() / diagram.side)

    font = typeface(bold=True)
    weight = square.width() / 260
    font.setPixelSize(round(square.width() / 17))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(font)
    for zone in diagram.zones:
        if len(zone.outline) == 2:
            painter.setPen(QPen(ink, weight, Qt.PenStyle.DotLine))
            painter.drawLine(to_point(*zone.outline[0]), to_point(*zone.outline[1]))
            continue
        path = QPainterPath()
        for outline in filter(None, (zone.outline, zone.hole)):
            path.addPolygon(QPolygonF([to_point(*point) for point in outline]))
            path.closeSubpath()
        painter.fillPath(path, fill)
        painter.strokePath(path, QPen(ink, weight))
    painter.setPen(QPen(ink, weight))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(square)
    for zone in diagram.zones:
        centred_on_label = square.translated(to_point(*zone.at) - square.center())
        painter.drawText(centred_on_label, Qt.AlignmentFlag.AlignCenter, zone.label)
    painter.restore()
