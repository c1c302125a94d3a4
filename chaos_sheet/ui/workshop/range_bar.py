"""The die's whole range as a coloured bar, whose boundaries can be dragged."""

from bisect import bisect_left
from itertools import accumulate, pairwise

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from chaos_sheet.engine.odds import chances
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import Table
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import tooltip

_BAR = 38
_REACH = 4
_LABELLED_FROM = 34
_GOLDEN_TURN = 0.381966
"""Hues this far apart never bunch, however many rows there are."""


class RangeBar(QWidget):
    """A row's width is its chance, so a curve such as 2D6 looks as it rolls."""

    row_clicked = Signal(int)
    dragged = Signal(int, int, int, object)
    """The rows below and above, the first total of the upper, and a token for this one drag."""

    def __init__(self) -> None:
        super().__init__()
        self._table: Table | None = None
        self._current = -1
        self._held: tuple[int, int] | None = None
        self._gesture = object()
        self.setFixedHeight(_BAR + 20)
        self.setMouseTracking(True)
        self.setAccessibleName("The range of the dice")

    def show_table(self, table: Table) -> None:
        if self._table is None or table.dice != self._table.dice:
            self._reached = list(accumulate(map(float, chances(table.dice).values()), initial=0.0))
        self._table = table
        self._places = [self._place(row.roll) for row in table.entries]
        order = sorted(range(len(self._places)), key=self._places.__getitem__)
        order = [n for n in order if self._places[n][0] < self._places[n][1]]
        self._boundaries = [
            (a, b) for a, b in pairwise(order) if self._places[a][1] == self._places[b][0]
        ]
        self.update()

    def set_current(self, number: int) -> None:
        self._current = number
        self.update()

    def x_of(self, total: int) -> float:
        """Where a total begins."""
        assert self._table is not None
        return self._x(bisect_left(self._table.dice.totals, total))

    def paintEvent(self, event: QPaintEvent) -> None:
        table = self._table
        if table is None:
            return
        with QPainter(self) as painter:
            painter.setFont(theme.font(0.84))
            for number, row in enumerate(table.entries):
                self._draw_row(painter, number, row.name)
            for spans, pattern in (
                (table.gaps, Qt.BrushStyle.BDiagPattern),
                (table.overlaps, Qt.BrushStyle.DiagCrossPattern),
            ):
                for span in spans:
                    box = self._box(self._place(span))
                    box.setWidth(max(box.width(), 5))
                    painter.fillRect(box, theme.colour("page"))
                    painter.fillRect(box, QBrush(theme.colour("warning"), pattern))
                    painter.fillRect(
                        QRectF(box.left(), _BAR, box.width(), 4), theme.colour("warning")
                    )
            painter.setPen(theme.colour("faint"))
            under = QRectF(0, _BAR + 3, self.width(), 17)
            painter.drawText(under, Qt.AlignmentFlag.AlignLeft, table.dice.write(table.dice.low))
            painter.drawText(under, Qt.AlignmentFlag.AlignHCenter, "Drag a boundary to move it")
            painter.drawText(under, Qt.AlignmentFlag.AlignRight, table.dice.write(table.dice.high))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = self._boundary_at(event.position())
        self._gesture = object()
        if self._held is None and (number := self._row_at(event.position())) is not None:
            self.row_clicked.emit(number)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        table = self._table
        at = event.position()
        if table is None:
            return
        if self._held is not None:
            wanted = at.x() / self.width()
            nearest = min(
                range(len(table.dice.totals)), key=lambda n: abs(self._reached[n] - wanted)
            )
            self.dragged.emit(*self._held, table.dice.totals[nearest], self._gesture)
            return
        self.setCursor(
            Qt.CursorShape.SplitHCursor if self._boundary_at(at) else Qt.CursorShape.ArrowCursor
        )
        number = self._row_at(at)
        row = None if number is None else table.entries[number]
        self.setToolTip(tooltip(f"{table.write(row.roll)}  {row.name}" if row else "A gap") or "")

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = None

    def _draw_row(self, painter: QPainter, number: int, name: str) -> None:
        box = self._box(self._places[number])
        dark = theme.colour("page").lightnessF() < 0.5
        shade = QColor.fromHslF(
            number * _GOLDEN_TURN % 1, 0.32 if dark else 0.45, 0.28 if dark else 0.8
        )
        current = number == self._current
        painter.fillRect(
            box.adjusted(0, 0, -1 if box.width() > 3 else 0, 0),
            theme.colour("accent") if current else shade,
        )
        if box.width() >= _LABELLED_FROM:
            painter.setPen(theme.colour("page" if current else "ink"))
            words = painter.fontMetrics().elidedText(
                name, Qt.TextElideMode.ElideRight, int(box.width()) - 6
            )
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, words)

    def _place(self, span: Span) -> tuple[int, int]:
        assert self._table is not None
        return self._table.bounds(span)

    def _x(self, place: int) -> float:
        return self._reached[place] * self.width()

    def _box(self, place: tuple[int, int]) -> QRectF:
        return QRectF(self._x(place[0]), 0, self._x(place[1]) - self._x(place[0]), _BAR)

    def _boundary_at(self, at: QPointF) -> tuple[int, int] | None:
        distances = {
            pair: abs(self._x(self._places[pair[1]][0]) - at.x()) for pair in self._boundaries
        }
        nearest = min(distances, key=distances.__getitem__, default=None)
        return nearest if nearest and distances[nearest] <= _REACH else None

    def _row_at(self, at: QPointF) -> int | None:
        inside = (n for n, (a, b) in enumerate(self._places) if self._x(a) <= at.x() < self._x(b))
        return next(inside, None)
