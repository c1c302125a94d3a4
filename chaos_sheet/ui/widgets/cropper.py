"""A widget for choosing a round part of a picture."""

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

_WIDGET_SIDE = 440
_PIXELS_PER_KEY = 8
_ARROW_DIRECTIONS = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}


class Cropper(QWidget):
    """A picture with a circle that is moved by dragging or by the arrow keys.

    The crop's centre and side are in the picture's pixels. `_scale` turns those into the widget's.
    """

    wheel_turned = Signal(int)
    """How far the wheel was turned. Positive asks for a closer crop."""

    def __init__(self, picture: QImage) -> None:
        super().__init__()
        self.setAccessibleName("Crop")
        self.setFixedSize(_WIDGET_SIDE, _WIDGET_SIDE)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.SizeAllCursor)
        self._picture_size = QSizeF(picture.size())
        keep_ratio = Qt.AspectRatioMode.KeepAspectRatio
        self._scaled_picture = picture.scaled(
            2 * _WIDGET_SIDE,
            2 * _WIDGET_SIDE,
            keep_ratio,
            Qt.TransformationMode.SmoothTransformation,
        )
        self._scale = _WIDGET_SIDE / max(picture.width(), picture.height())
        self._picture_rect = QRectF(QPointF(), self._picture_size * self._scale)
        self._picture_rect.moveCenter(QRectF(self.rect()).center())
        self._largest_side = float(min(picture.width(), picture.height()))
        self._crop_side = self._largest_side
        # A face is most often near the top.
        self._centre = QPointF(picture.width() / 2, self._crop_side / 2)
        self._drag_offset = QPointF()

    @property
    def square(self) -> QRect:
        """The square around the circle, in the picture's own pixels."""
        side = max(1, round(self._crop_side))
        x = min(round(self._centre.x() - side / 2), round(self._picture_size.width()) - side)
        y = min(round(self._centre.y() - side / 2), round(self._picture_size.height()) - side)
        return QRect(max(0, x), max(0, y), side, side)

    def set_crop_fraction(self, fraction: float) -> None:
        """Sets the crop's side, as a fraction of the largest that fits the picture."""
        self._crop_side = fraction * self._largest_side
        self._move_to(self._centre)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._drag_offset = self._centre - event.position() * (1 / self._scale)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._move_to(self._drag_offset + event.position() * (1 / self._scale))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.wheel_turned.emit(round(event.angleDelta().y() / 30))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROW_DIRECTIONS:
            direction = _ARROW_DIRECTIONS[Qt.Key(event.key())]
            self._move_to(self._centre + direction * (_PIXELS_PER_KEY / self._scale))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        square = QRectF(self.square)
        corner = self._picture_rect.topLeft() + square.topLeft() * self._scale
        circle = QRectF(corner, square.size() * self._scale)
        outside = QPainterPath()
        outside.addRect(self._picture_rect)
        outside.addEllipse(circle)
        dimming = QColor(theme.colour("window"))
        dimming.setAlphaF(0.72)
        with painting(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self._picture_rect, self._scaled_picture)
            painter.fillPath(outside, dimming)
            painter.setPen(QPen(theme.colour("accent"), 3 if self.hasFocus() else 1.5))
            painter.drawEllipse(circle.adjusted(1, 1, -1, -1))

    def _move_to(self, centre: QPointF) -> None:
        """Moves the crop as near to `centre` as it can go without leaving the picture."""
        half = self._crop_side / 2
        x = min(max(centre.x(), half), self._picture_size.width() - half)
        y = min(max(centre.y(), half), self._picture_size.height() - half)
        self._centre = QPointF(x, y)
        self.update()
