"""Small charts, each value with its margin of error."""

from collections.abc import Sequence
from math import ceil, floor, log10

from attrs import frozen
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen

from chaos_sheet.ui import theme
from chaos_sheet.ui.widgets.painted import Accented, painting

_LEFT = 46
_TOP = 22
_FOOT = 42
_CENTRED = Qt.AlignmentFlag.AlignCenter


@frozen
class Value:
    label: str
    value: float
    margin: float
    caption: str = ""


class Chart(Accented):
    """Bars, or points joined by a line."""

    def __init__(self, name: str, across: str = "", joined: bool = False, unit: str = "") -> None:
        super().__init__()
        self._across = across
        self._joined = joined
        self._unit = unit
        self.values: Sequence[Value] = ()
        self.setAccessibleName(name)
        self.setMinimumSize(240, 140)

    def show_values(self, values: Sequence[Value], gods_colour: str | None) -> None:
        self.values = values
        self.setAccessibleDescription(
            ", ".join(f"{each.label}: {each.value:.1f}{self._unit}" for each in values)
        )
        self.set_colour(gods_colour)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.values:
            return
        plot = QRectF(_LEFT, _TOP, self.width() - _LEFT - 4, self.height() - _TOP - _FOOT)
        ticks = _ticks(max(each.value + each.margin for each in self.values))
        step = plot.width() / len(self.values)

        def at(number: float, value: float) -> QPointF:
            return QPointF(
                plot.left() + (number + 0.5) * step,
                plot.bottom() - plot.height() * max(value, 0) / ticks[-1],
            )

        with painting(self) as painter:
            painter.setFont(theme.font(0.84))
            for tick in ticks:
                y = at(0, tick).y()
                painter.setPen(theme.colour("line"))
                painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
                self._write(
                    painter, QRectF(0, y - 9, _LEFT - 6, 18), f"{tick:g}{self._unit}", "faint"
                )
            self._write(
                painter,
                QRectF(plot.left(), plot.bottom() + 20, plot.width(), 20),
                self._across,
                "faint",
            )
            shade = theme.accent(self.gods_colour)
            if self._joined:
                painter.setPen(QPen(shade, 2))
                painter.drawPolyline([at(n, each.value) for n, each in enumerate(self.values)])
            for n, each in enumerate(self.values):
                top = at(n, each.value)
                high = at(n, each.value + each.margin)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(shade)
                if self._joined:
                    painter.drawEllipse(top, 3.5, 3.5)
                else:
                    half = min(step * 0.4, 44)
                    painter.drawRect(
                        QRectF(top.x() - half, top.y(), 2 * half, plot.bottom() - top.y())
                    )
                if each.margin:
                    _whisker(painter, at(n, each.value - each.margin), high)
                self._write(
                    painter, QRectF(top.x() - 70, high.y() - 22, 140, 20), each.caption, "ink"
                )
                self._write(
                    painter, QRectF(top.x() - 70, plot.bottom() + 2, 140, 20), each.label, "ink"
                )

    def _write(self, painter: QPainter, box: QRectF, text: str, shade: str) -> None:
        painter.setPen(theme.colour(shade))
        painter.drawText(box, _CENTRED, text)


def _whisker(painter: QPainter, low: QPointF, high: QPointF) -> None:
    painter.setPen(QPen(theme.colour("ink"), 1))
    painter.drawLine(low, high)
    for end in (low, high):
        painter.drawLine(end - QPointF(4, 0), end + QPointF(4, 0))


def _ticks(most: float) -> list[float]:
    """Round numbers from 0 to just past the largest value."""
    most = max(most, 1e-6)
    unit = 10.0 ** floor(log10(most / 4))
    step = next(unit * size for size in (1, 2, 5, 10) if most / (unit * size) <= 5)
    return [round(n * step, 9) for n in range(ceil(most / step) + 1)]
