"""Small charts, each value with its margin of error."""

from collections.abc import Sequence
from math import ceil, floor, inf, log10

from attrs import frozen
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen

from chaos_sheet.ui import theme
from chaos_sheet.ui.text_size import scaled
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


@frozen
class _Plot:
    """The area within a chart's axes, with a column for each label."""

    box: QRectF
    labels: Sequence[str]
    highest: float

    @property
    def column_width(self) -> float:
        return self.box.width() / len(self.labels)

    def x(self, label: str) -> float:
        return self.box.left() + (self.labels.index(label) + 0.5) * self.column_width

    def y(self, value: float) -> float:
        return self.box.bottom() - self.box.height() * max(value, 0) / self.highest


class Chart(Accented):
    """A bar chart or, if `joined`, a line chart. `across` is the title of the x axis."""

    def __init__(self, name: str, across: str = "", joined: bool = False, unit: str = "") -> None:
        super().__init__()
        self._axis_title = across
        self._joined = joined
        self._unit = unit
        self.values: Sequence[ChartPoint] = ()
        self.compared: Sequence[ChartPoint] = ()
        self.setAccessibleName(name)
        self.fit_text()

    def fit_text(self) -> None:
        self.setMinimumSize(240, scaled(140))

    def show_values(
        self,
        values: Sequence[ChartPoint],
        gods_colour: str | None,
        compared: Sequence[ChartPoint] = (),
    ) -> None:
        """Shows the values, and a second series in outline. Points of one label share a column."""
        self.values = values
        self.compared = compared
        description = self._in_words(values)
        if compared:
            description += f". Compared with {self._in_words(compared)}"
        self.setAccessibleDescription(description)
        self.set_colour(gods_colour)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.values:
            return
        points = (*self.values, *self.compared)
        plot_width = self.width() - scaled(_LEFT_MARGIN) - 4
        plot_height = self.height() - scaled(_TOP_MARGIN) - scaled(_BOTTOM_MARGIN)
        ticks = _ticks(max(point.value + point.margin for point in points))
        plot = _Plot(
            QRectF(scaled(_LEFT_MARGIN), scaled(_TOP_MARGIN), plot_width, plot_height),
            list(dict.fromkeys(point.label for point in points)),
            ticks[-1],
        )
        box = plot.box
        with painting(self) as painter:
            painter.setFont(theme.font(0.84))
            for tick in ticks:
                self._draw_grid_line(painter, box, tick, plot.y(tick))
            title_box = QRectF(box.left(), box.bottom() + scaled(20), box.width(), scaled(20))
            self._draw_text(painter, title_box, self._axis_title, "faint")
            for label in plot.labels:
                label_box = QRectF(plot.x(label) - 70, box.bottom() + 2, 140, scaled(20))
                self._draw_text(painter, label_box, label, "ink")
            draw_series = self._draw_line if self._joined else self._draw_bars
            draw_series(painter, plot, is_compared=True)
            draw_series(painter, plot, is_compared=False)

    def _in_words(self, points: Sequence[ChartPoint]) -> str:
        return ", ".join(f"{point.label}: {point.value:.1f}{self._unit}" for point in points)

    def _draw_bars(self, painter: QPainter, plot: _Plot, is_compared: bool) -> None:
        width = min(plot.column_width * 0.8, 88)
        shift = 0.0
        if self.compared:
            width = min(plot.column_width * 0.4, 88)
            shift = width / 2 + 1 if is_compared else -width / 2 - 1
        for point in self.compared if is_compared else self.values:
            x = plot.x(point.label) + shift
            top = plot.y(point.value)
            self._set_style(painter, is_compared)
            painter.drawRect(QRectF(x - width / 2, top, width, plot.box.bottom() - top))
            self._annotate(painter, plot, point, x, is_compared, below=False)

    def _draw_line(self, painter: QPainter, plot: _Plot, is_compared: bool) -> None:
        series = self.compared if is_compared else self.values
        others = self.values if is_compared else self.compared
        other_values = {point.label: point.value for point in others}
        places = [QPointF(plot.x(point.label), plot.y(point.value)) for point in series]
        if is_compared:
            painter.setPen(QPen(theme.colour("faint"), 2, Qt.PenStyle.DashLine))
        else:
            painter.setPen(QPen(theme.accent(self.gods_colour), 2))
        painter.drawPolyline(places)
        for point, place in zip(series, places, strict=True):
            self._set_style(painter, is_compared)
            painter.drawEllipse(place, 3.5, 3.5)
            # Of two points in a column, the lower has its caption beneath it.
            other = other_values.get(point.label, -inf)
            below = point.value <= other if is_compared else point.value < other
            self._annotate(painter, plot, point, place.x(), is_compared, below)

    def _set_style(self, painter: QPainter, is_compared: bool) -> None:
        """Sets a solid or an outlined style, since two gods' colours may be alike."""
        if is_compared:
            painter.setPen(QPen(theme.colour("faint"), 1.5))
            painter.setBrush(theme.colour("page"))
        else:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.accent(self.gods_colour))

    def _annotate(
        self,
        painter: QPainter,
        plot: _Plot,
        point: ChartPoint,
        x: float,
        is_compared: bool,
        below: bool,
    ) -> None:
        """Draws a point's margin of error and its caption."""
        high = QPointF(x, plot.y(point.value + point.margin))
        low = QPointF(x, plot.y(point.value - point.margin))
        if point.margin:
            _draw_error_bar(painter, low, high)
        caption_top = low.y() + 2 if below else high.y() - scaled(22)
        caption_box = QRectF(x - 70, caption_top, 140, scaled(20))
        self._draw_text(painter, caption_box, point.caption, "faint" if is_compared else "ink")

    def _draw_grid_line(self, painter: QPainter, plot: QRectF, tick: float, y: float) -> None:
        painter.setPen(theme.colour("line"))
        painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
        label_box = QRectF(0, y - scaled(9), scaled(_LEFT_MARGIN) - 6, scaled(18))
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
