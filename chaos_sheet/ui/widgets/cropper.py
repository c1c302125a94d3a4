"""Choosing a round part of a picture."""

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from chaos_sheet.ui import theme
from chaos_sheet.ui.widgets.painted import painting

_SIDE = 440
_KEY_PIXELS = 8
_ARROWS = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}


class Cropper(QWidget):
    wheeled = Signal(int)
    """Notches towards a closer crop."""

    def __init__(self, picture: QImage) -> None:
        super().__init__()
        self.setAccessibleName("Crop")
        self.setFixedSize(_SIDE, _SIDE)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.SizeAllCursor)
        self._size = QSizeF(picture.size())
        fit = Qt.AspectRatioMode.KeepAspectRatio
        self._shown = picture.scaled(
            2 * _SIDE, 2 * _SIDE, fit, Qt.TransformationMode.SmoothTransformation
        )
        self._scale = _SIDE / max(picture.width(), picture.height())
        self._frame = QRectF(QPointF(), self._size * self._scale)
        self._frame.moveCenter(QRectF(self.rect()).center())
        self._side = self._widest = float(min(picture.width(), picture.height()))
        # A face is most often near the top.
        self._centre = QPointF(picture.width() / 2, self._side / 2)
        self._grip = QPointF()

    @property
    def square(self) -> QRect:
        """In the picture's own pixels."""
        side = max(1, round(self._side))
        x = min(round(self._centre.x() - side / 2), round(self._size.width()) - side)
        y = min(round(self._centre.y() - side / 2), round(self._size.height()) - side)
        return QRect(max(0, x), max(0, y), side, side)

    def set_share(self, share: float) -> None:
        """Of the widest crop."""
        self._side = share * self._widest
        self._move_to(self._centre)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = self._centre - event.position() * (1 / self._scale)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._move_to(self._grip + event.position() * (1 / self._scale))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.wheeled.emit(round(event.angleDelta().y() / 30))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            self._move_to(self._centre + _ARROWS[Qt.Key(event.key())] * (_KEY_PIXELS / self._scale))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        square = QRectF(self.square)
        circle = QRectF(
            self._frame.topLeft() + square.topLeft() * self._scale, square.size() * self._scale
        )
        outside = QPainterPath()
        outside.addRect(self._frame)
        outside.addEllipse(circle)
        shade = QColor(theme.colour("window"))
        shade.setAlphaF(0.72)
        with painting(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self._frame, self._shown)
            painter.fillPath(outside, shade)
            painter.setPen(QPen(theme.colour("accent"), 3 if self.hasFocus() else 1.5))
            painter.drawEllipse(circle.adjusted(1, 1, -1, -1))

    def _move_to(self, centre: QPointF) -> None:
        half = self._side / 2
        x = min(max(centre.x(), half), self._size.width() - half)
        self._centre = QPointF(x, min(max(centre.y(), half), self._size.height() - half))
        self.update()
