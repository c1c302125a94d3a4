"""The parts of a page. All lengths are dots, at 300 to the inch, whatever the device."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from attrs import frozen
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTextLayout, QTextLine

from chaos_sheet.domain.sheets.blocks import Diagram
from chaos_sheet.domain.sheets.sigil import Sigil
from chaos_sheet.printing.diagram import draw_diagram
from chaos_sheet.printing.palette import FAINT, INK, LINE, PAPER, RED, Palette
from chaos_sheet.printing.sigil import draw_sigil

DPI = 300


@frozen
class Mark:
    """Something to draw, with its box relative to the strip that holds it."""

    box: QRectF

    def draw(self, painter: QPainter, box: QRectF) -> None:
        """Draws the mark in `box`, which is its own box moved to its place on the page."""


@frozen
class TextLine(Mark):
    """One line of laid-out text."""

    layout: QTextLayout
    """Kept because Qt's line is valid only as long as its layout lives."""
    line: QTextLine
    drop: float
    """How far below the top of its box the line is drawn."""

    def draw(self, painter: QPainter, box: QRectF) -> None:
        self.line.draw(painter, QPointF(box.x(), box.y() + self.drop))


@frozen
class SectionAnchor(Mark):
    """An invisible mark of where a section begins, for the table of contents."""

    title: str


@frozen
class Box(Mark):
    """A rectangle that is filled, outlined, or both."""

    fill: str | None = None
    outline: str | None = None
    weight: float = 2

    def draw(self, painter: QPainter, box: QRectF) -> None:
        pen = QPen(QColor(self.outline), self.weight) if self.outline else Qt.PenStyle.NoPen
        painter.setPen(pen)
        painter.setBrush(QColor(self.fill) if self.fill else Qt.BrushStyle.NoBrush)
        painter.drawRect(box)


@frozen
class TickBoxRow(Mark):
    """A row of boxes for a pencil, of which the first few may be crossed off already."""

    lefts: Sequence[float]
    ticked: int = 0

    def draw(self, painter: QPainter, box: QRectF) -> None:
        size = box.height()
        squares = [QRectF(box.x() + left, box.y(), size, size) for left in self.lefts]
        painter.setPen(QPen(QColor(FAINT), 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRects(squares)
        for square in squares[: max(0, self.ticked)]:
            painter.drawLine(square.topLeft(), square.bottomRight())
            painter.drawLine(square.topRight(), square.bottomLeft())


@frozen
class Guide(Mark):
    """A line to cut along or, if dashed, to fold along."""

    dashed: bool = False

    def draw(self, painter: QPainter, box: QRectF) -> None:
        style = Qt.PenStyle.DashLine if self.dashed else Qt.PenStyle.SolidLine
        painter.setPen(QPen(QColor(FAINT), 2, style))
        painter.drawLine(QLineF(box.topLeft(), box.bottomRight()))


@frozen
class Emblem(Mark):
    """A sigil, or the portrait in its place."""

    sigil: Sigil
    palette: Palette

    def draw(self, painter: QPainter, box: QRectF) -> None:
        draw_sigil(painter, self.sigil, box, QColor(self.palette.accent), grey=self.palette.saving)


@frozen
class Map(Mark):
    """A diagram of the gaming table."""

    diagram: Diagram
    palette: Palette

    def draw(self, painter: QPainter, box: QRectF) -> None:
        fill = QColor(self.palette.stripe or PAPER)
        draw_diagram(painter, self.diagram, box, QColor(self.palette.accent), fill)


@frozen
class Strip:
    """A horizontal band of content that is never split between columns or pages.

    It holds marks, and other strips as `parts`, each with its x and y offset. The offsets are
    applied only when it is drawn, so one strip can be used in many places.
    """

    height: float
    marks: Sequence[Mark] = ()
    parts: Sequence[tuple[float, float, "Strip"]] = ()

    @property
    def right(self) -> float:
        """Where the mark that reaches furthest ends."""
        return max((box.right() for _, box in self.placed()), default=0)

    def at(self, x: float, y: float = 0) -> "Strip":
        """Returns this strip, moved right by `x` and down by `y`."""
        return Strip(self.height + y, (), ((x, y, self),))

    def padded(self, gap: float) -> "Strip":
        """Returns this strip, with a gap below it."""
        return Strip(self.height + gap, self.marks, self.parts)

    def over(self, *marks: Mark) -> "Strip":
        """Returns this strip, drawn on top of the marks."""
        return Strip(self.height, marks, ((0, 0, self),))

    def placed(self) -> Iterator[tuple[Mark, QRectF]]:
        """Yields every mark within it, in drawing order, with its box in this strip."""
        waiting = [(0.0, 0.0, self)]
        while waiting:
            x, y, strip = waiting.pop()
            for mark in strip.marks:
                yield mark, mark.box.translated(x, y)
            for dx, dy, part in reversed(strip.parts):
                waiting.append((x + dx, y + dy, part))


@frozen
class Page:
    """One page. It is scaled to its paper when drawn, so a larger `size` means smaller print."""

    size: QSizeF
    content: Strip
    title: str = ""
    """The title of its sheet, for the footer."""
    used: float = 1
    """The fraction of its height that is filled, from 0 to 1."""
    saving_ink: bool = False

    def draw(self, painter: QPainter) -> None:
        red_die_pen = QPen(QColor(INK if self.saving_ink else RED))
        follows_text = False
        for mark, box in self.content.placed():
            is_text = isinstance(mark, TextLine)
            if is_text and not follows_text:
                # Red dice are the only text that is laid out with no colour of its own.
                painter.setPen(red_die_pen)
            mark.draw(painter, box)
            follows_text = is_text


def stack(strips: Sequence[Strip]) -> Strip:
    """Returns the strips one below another."""
    parts = []
    y = 0.0
    for strip in strips:
        if strip.marks or strip.parts:
            parts.append((0.0, y, strip))
        y += strip.height
    return Strip(y, (), parts)


def side_by_side(*strips: Strip) -> Strip:
    """Returns the strips with their tops level. Each keeps its own horizontal position."""
    height = max(strip.height for strip in strips)
    return Strip(height, (), [(0, 0, strip) for strip in strips])


def level(cells: Sequence[Sequence[Strip]]) -> list[Strip]:
    """Returns cells side by side, as a strip for each line of the tallest."""
    return [side_by_side(*parts) for parts in zip_longest(*cells, fillvalue=Strip(0))]


def kept_together(lines: Sequence[Strip], most: int) -> list[Strip]:
    """Returns up to `most` lines as one strip, and more as strips that strand no single line."""
    if len(lines) == 1:
        return [lines[0]]
    if len(lines) <= most:
        return [stack(lines)]
    return [stack(lines[:2]), *lines[2:-2], stack(lines[-2:])]


def shared_widths(needs: Sequence[float], room: float) -> list[float]:
    """Returns the widths of a table's columns. Narrow ones get what they need; the rest share."""
    widths = [0.0] * len(needs)
    narrowest_first = sorted(range(len(needs)), key=lambda index: needs[index])
    for done, index in enumerate(narrowest_first):
        equal_share = room / (len(needs) - done)
        widths[index] = min(needs[index], equal_share)
        room -= widths[index]
    return widths


def rule(width: float, colour: str = LINE, weight: float = 2) -> Strip:
    """Returns a horizontal line."""
    return Strip(weight, [Box(QRectF(0, 0, width, weight), fill=colour)])


def emblem(sigil: Sigil, palette: Palette, size: float) -> Strip:
    return Strip(size, [Emblem(QRectF(0, 0, size, size), sigil, palette)])
