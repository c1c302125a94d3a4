"""The die's whole range as a coloured bar, whose boundaries can be dragged."""

from itertools import accumulate, pairwise

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from chaos_sheet.engine.odds import chances
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import Table
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import tooltip
from chaos_sheet.ui.text_size import scaled

_BAR_HEIGHT = 38
_GRAB_DISTANCE = 4
_NARROWEST_LABELLED = 34
_GOLDEN_TURN = 0.381966
"""Hues this far apart never bunch, however many rows there are."""


class RangeBar(QWidget):
    """A bar with a coloured box for each row of a table.

    A box's width is the row's chance, so the middle totals of 2D6 are wider than the outer ones.
    A range's "bounds" are its start and stop as indexes into the dice's totals. A "boundary" is
    the positions of two rows whose ranges meet, the lower first.
    """

    row_clicked = Signal(int)
    dragged = Signal(int, int, int, object)
    """The rows below and above, the first total of the upper, and a token for this one drag."""

    def __init__(self) -> None:
        super().__init__()
        self._table: Table | None = None
        self._current = -1
        self._dragged_boundary: tuple[int, int] | None = None
        self._gesture = object()
        self.fit_text()
        self.setMouseTracking(True)
        self.setAccessibleName("The range of the dice")

    def fit_text(self) -> None:
        self.setFixedHeight(_BAR_HEIGHT + 3 + scaled(17))

    def show_table(self, table: Table) -> None:
        if self._table is None or table.dice != self._table.dice:
            total_chances = [float(chance) for chance in chances(table.dice).values()]
            self._chance_below = list(accumulate(total_chances, initial=0.0))
        self._table = table
        self._row_bounds = [self._bounds(row.roll) for row in table.entries]
        self._boundaries = self._find_boundaries()
        self.update()

    def set_current(self, number: int) -> None:
        """Highlights the row at this position."""
        self._current = number
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        table = self._table
        if table is None:
            return
        with QPainter(self) as painter:
            painter.setFont(theme.font(0.84))
            width = self.width()
            pixels = [round(chance * width) for chance in self._chance_below]
            for number, (start, stop) in enumerate(self._row_bounds):
                # Most rows of a long table are too narrow to fill a pixel.
                if pixels[start] < pixels[stop]:
                    self._draw_row(painter, number, table.entries[number].name)
            for gap in table.gaps:
                self._draw_fault(painter, gap, Qt.BrushStyle.BDiagPattern)
            for overlap in table.overlaps:
                self._draw_fault(painter, overlap, Qt.BrushStyle.DiagCrossPattern)
            painter.setPen(theme.colour("faint"))
            footer = QRectF(0, _BAR_HEIGHT + 3, self.width(), scaled(17))
            painter.drawText(footer, Qt.AlignmentFlag.AlignLeft, table.dice.write(table.dice.low))
            painter.drawText(footer, Qt.AlignmentFlag.AlignHCenter, "Drag a boundary to move it")
            painter.drawText(footer, Qt.AlignmentFlag.AlignRight, table.dice.write(table.dice.high))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._dragged_boundary = self._boundary_at(event.position())
        self._gesture = object()
        if self._dragged_boundary is None:
            number = self._row_at(event.position())
            if number is not None:
                self.row_clicked.emit(number)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        table = self._table
        point = event.position()
        if table is None:
            return
        if self._dragged_boundary is not None:
            below, above = self._dragged_boundary
            self.dragged.emit(below, above, self._nearest_total(table, point), self._gesture)
            return
        if self._boundary_at(point):
            self.setCursor(Qt.CursorShape.SplitHCursor)
        else:
            self.setCursor(Qt.CursorShape.ArrowCursor)
        number = self._row_at(point)
        if number is None:
            tip = "A gap"
        else:
            row = table.entries[number]
            tip = f"{table.write(row.roll)}  {row.name}"
        self.setToolTip(tooltip(tip) or "")

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragged_boundary = None

    def _draw_row(self, painter: QPainter, number: int, name: str) -> None:
        box = self._box(self._row_bounds[number])
        is_current = number == self._current
        colour = theme.colour("accent") if is_current else _row_colour(number)
        separator_width = 1 if box.width() > 3 else 0
        painter.fillRect(box.adjusted(0, 0, -separator_width, 0), colour)
        if box.width() >= _NARROWEST_LABELLED:
            painter.setPen(theme.colour("page" if is_current else "ink"))
            text_width = int(box.width()) - 6
            text = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, text_width)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def _draw_fault(self, painter: QPainter, span: Span, pattern: Qt.BrushStyle) -> None:
        """Hatches and underlines a gap or an overlap."""
        box = self._box(self._bounds(span))
        box.setWidth(max(box.width(), 5))
        painter.fillRect(box, theme.colour("page"))
        painter.fillRect(box, QBrush(theme.colour("warning"), pattern))
        underline = QRectF(box.left(), _BAR_HEIGHT, box.width(), 4)
        painter.fillRect(underline, theme.colour("warning"))

    def _find_boundaries(self) -> list[tuple[int, int]]:
        bounds = self._row_bounds
        rollable_rows = [number for number, (start, stop) in enumerate(bounds) if start < stop]
        rollable_rows.sort(key=lambda number: bounds[number])
        boundaries = []
        for below, above in pairwise(rollable_rows):
            _, below_stop = bounds[below]
            above_start, _ = bounds[above]
            if below_stop == above_start:
                boundaries.append((below, above))
        return boundaries

    def _nearest_total(self, table: Table, point: QPointF) -> int:
        """Returns the total that begins nearest to a point."""
        totals = table.dice.totals
        fraction = point.x() / self.width()
        nearest = min(
            range(len(totals)), key=lambda index: abs(self._chance_below[index] - fraction)
        )
        return totals[nearest]

    def _bounds(self, span: Span) -> tuple[int, int]:
        assert self._table is not None
        return self._table.bounds(span)

    def _x(self, total_index: int) -> float:
        return self._chance_below[total_index] * self.width()

    def _box(self, bounds: tuple[int, int]) -> QRectF:
        start, stop = bounds
        return QRectF(self._x(start), 0, self._x(stop) - self._x(start), _BAR_HEIGHT)

    def _boundary_at(self, point: QPointF) -> tuple[int, int] | None:
        """Returns the boundary nearest to a point, if it is near enough to grab."""
        distances = {}
        for below, above in self._boundaries:
            above_start, _ = self._row_bounds[above]
            distances[below, above] = abs(self._x(above_start) - point.x())
        if not distances:
            return None
        nearest = min(distances, key=lambda boundary: distances[boundary])
        return nearest if distances[nearest] <= _GRAB_DISTANCE else None

    def _row_at(self, point: QPointF) -> int | None:
        for number, (start, stop) in enumerate(self._row_bounds):
            if self._x(start) <= point.x() < self._x(stop):
                return number
        return None


def _row_colour(number: int) -> QColor:
    hue = number * _GOLDEN_TURN % 1
    is_dark_theme = theme.colour("page").lightnessF() < 0.5
    if is_dark_theme:
        return QColor.fromHslF(hue, 0.32, 0.28)
    return QColor.fromHslF(hue, 0.45, 0.8)
