"""Small charts, each value with its margin of error."""

from collections.abc import Sequence
from math import ceil, floor, log10

from attrs import frozen
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen

from chaos_sheet.ui import theme
from chaos_sheet.ui.widgets.painted import Accented, painting

_LEFT_MARGIN = 46
_TOP_MARGIN = 22
_BOTTOM_MARGIN = 42
_CENTRED = Qt.AlignmentFlag.AlignCenter


@frozen
class ChartPoint:
    """One bar or point of a chart. `label` is written below it, and `caption` above."""

    label: str
    value: float
    margin: float
    caption: str = ""


class Chart(Accented):
    """A bar chart or, if `joined`, a line chart. `across` is the title of the x axis."""

    def __init__(self, name: str, across: str = "", joined: bool = False, unit: str = "") -> None:
        super().__init__()
        self._axis_title = across
        self._joined = joined
        self._unit = unit
        self.values: Sequence[ChartPoint] = ()
        self.setAccessibleName(name)
        self.setMinimumSize(240, 140)

    def show_values(self, values: Sequence[ChartPoint], gods_colour: str | None) -> None:
        self.values = values
        self.setAccessibleDescription(
            ", ".join(f"{entry.label}: {entry.value:.1f}{self._unit}" for entry in values)
        )
        self.set_colour(gods_colour)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.values:
            return
        plot_width = self.width() - _LEFT_MARGIN - 4
        plot_height = self.height() - _TOP_MARGIN - _BOTTOM_MARGIN
        plot = QRectF(_LEFT_MARGIN, _TOP_MARGIN, plot_width, plot_height)
        ticks = _ticks(max(entry.value + entry.margin for entry in self.values))
        column_width = plot.width() / len(self.values)

        def point_at(column: int, value: float) -> QPointF:
            x = plot.left() + (column + 0.5) * column_width
            y = plot.bottom() - plot.height() * max(value, 0) / ticks[-1]
            return QPointF(x, y)

        with painting(self) as painter:
            painter.setFont(theme.font(0.84))
            for tick in ticks:
                self._draw_grid_line(painter, plot, tick, point_at(0, tick).y())
            title_box = QRectF(plot.left(), plot.bottom() + 20, plot.width(), 20)
            self._draw_text(painter, title_box, self._axis_title, "faint")
            accent = theme.accent(self.gods_colour)
            if self._joined:
                points = [point_at(column, entry.value) for column, entry in enumerate(self.values)]
                painter.setPen(QPen(accent, 2))
                painter.drawPolyline(points)
            for column, entry in enumerate(self.values):
                top = point_at(column, entry.value)
                error_top = point_at(column, entry.value + entry.margin)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(accent)
                if self._joined:
                    painter.drawEllipse(top, 3.5, 3.5)
                else:
                    half_width = min(column_width * 0.4, 44)
                    height = plot.bottom() - top.y()
                    painter.drawRect(QRectF(top.x() - half_width, top.y(), 2 * half_width, height))
                if entry.margin:
                    error_bottom = point_at(column, entry.value - entry.margin)
                    _draw_error_bar(painter, error_bottom, error_top)
                caption_box = QRectF(top.x() - 70, error_top.y() - 22, 140, 20)
                self._draw_text(painter, caption_box, entry.caption, "ink")
                label_box = QRectF(top.x() - 70, plot.bottom() + 2, 140, 20)
                self._draw_text(painter, label_box, entry.label, "ink")

    def _draw_grid_line(self, painter: QPainter, plot: QRectF, tick: float, y: float) -> None:
        painter.setPen(theme.colour("line"))
        painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
        label_box = QRectF(0, y - 9, _LEFT_MARGIN - 6, 18)
        self._draw_text(painter, label_box, f"{tick:g}{self._unit}", "faint")

    def _draw_text(self, painter: QPainter, box: QRectF, text: str, colour_name: str) -> None:
        painter.setPen(theme.colour(colour_name))
        painter.drawText(box, _CENTRED, text)


def _draw_error_bar(painter: QPainter, low: QPointF, high: QPointF) -> None:
    painter.setPen(QPen(theme.colour("ink"), 1))
    painter.drawLine(low, high)
    for end in (low, high):
        painter.drawLine(end - QPointF(4, 0), end + QPointF(4, 0))


def _ticks(largest: float) -> list[float]:
    """Returns round numbers for the y axis, from 0 to just past the largest value."""
    largest = max(largest, 1e-6)
    power_of_ten = 10.0 ** floor(log10(largest / 4))
    round_steps = (power_of_ten * factor for factor in (1, 2, 5, 10))
    step = next(candidate for candidate in round_steps if largest / candidate <= 5)
    step_count = ceil(largest / step)
    return [round(number * step, 9) for number in range(step_count + 1)]
