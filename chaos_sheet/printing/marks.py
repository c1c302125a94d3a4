"""What a page is made of. All lengths are dots, at 300 to the inch, whatever the device."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from attrs import evolve, frozen
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QTextCharFormat, QTextLayout, QTextOption

from chaos_sheet.domain.sigil import Sigil
from chaos_sheet.printing.look import colours, typeface
from chaos_sheet.printing.sigil import draw_sigil

DPI = 300
INK, FAINT, LINE, STRIPE = (colours()["paper"][name] for name in ("ink", "faint", "line", "stripe"))
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0


@frozen
class Style:
    points: float
    colour: str = INK
    bold: bool = False
    italic: bool = False
    blackletter: bool = False

    @property
    def dots(self) -> int:
        return round(self.points * DPI / 72)

    @property
    def pitch(self) -> int:
        return round(self.dots * (1.12 if self.blackletter else 1.3))


Phrase = tuple[str, Style]


@frozen
class Mark:
    box: QRectF

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def moved(self, x: float, y: float) -> "Mark":
        return evolve(self, box=self.box.translated(x, y))


@frozen
class TextLine(Mark):
    layout: QTextLayout
    number: int
    baseline: float

    def draw(self, painter: QPainter) -> None:
        line = self.layout.lineAt(self.number)
        line.draw(painter, self.box.topLeft() + QPointF(0, self.baseline - line.ascent()))


@frozen
class Box(Mark):
    fill: str | None = None
    outline: str | None = None

    def draw(self, painter: QPainter) -> None:
        painter.setPen(QPen(QColor(self.outline), 2) if self.outline else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(QColor(self.fill) if self.fill else Qt.BrushStyle.NoBrush)
        painter.drawRect(self.box)


@frozen
class Emblem(Mark):
    sigil: Sigil
    colour: str

    def draw(self, painter: QPainter) -> None:
        draw_sigil(painter, self.sigil, self.box, QColor(self.colour))


@frozen
class Strip:
    """A band across a column that is never cut."""

    height: float
    marks: Sequence[Mark] = ()

    def at(self, x: float, y: float) -> list[Mark]:
        return [mark.moved(x, y) for mark in self.marks]


def stack(strips: Sequence[Strip]) -> Strip:
    marks: list[Mark] = []
    y = 0.0
    for strip in strips:
        marks += strip.at(0, y)
        y += strip.height
    return Strip(y, marks)


def side_by_side(*strips: Strip) -> Strip:
    return Strip(max(s.height for s in strips), [mark for s in strips for mark in s.marks])


def rule(width: float, colour: str = LINE, weight: float = 2) -> Strip:
    return Strip(weight, [Box(QRectF(0, 0, width, weight), fill=colour)])


def wrap(phrases: Sequence[Phrase], width: float, x: float = 0, align: float = LEFT) -> list[Strip]:
    """One strip for each line. It is laid out as plain text, so nothing in it is markup."""
    style = max((style for _, style in phrases), key=lambda style: style.dots)
    layout = _layout(phrases)
    lines = []
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        used = line.naturalTextWidth()
        box = QRectF(x + align * (width - used), 0, used, style.pitch)
        baseline = style.pitch / 2 + 0.33 * style.dots
        lines.append(Strip(style.pitch, [TextLine(box, layout, line.lineNumber(), baseline)]))
    layout.endLayout()
    return lines


def cell(text: str, style: Style, x: float, width: float, align: float = LEFT) -> Strip:
    return stack(wrap([(text, style)], width, x, align))


def natural_width(text: str, style: Style) -> float:
    return wrap([(text, style)], 1e6)[0].marks[0].box.width()


def _layout(phrases: Sequence[Phrase]) -> QTextLayout:
    texts = [text.replace("\n", " ").replace("\t", " ") for text, _ in phrases]
    layout = QTextLayout("".join(texts), _font(phrases[0][1]))
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    ranges, start = [], 0
    for text, (_, style) in zip(texts, phrases, strict=True):
        part: Any = QTextLayout.FormatRange()
        # Qt counts in UTF-16 units.
        part.start, part.length = start, len(text.encode("utf-16-le", "replace")) // 2
        part.format = _format(style)
        ranges.append(part)
        start += part.length
    layout.setFormats(ranges)
    return layout


@cache
def _format(style: Style) -> QTextCharFormat:
    form = QTextCharFormat()
    form.setFont(_font(style))
    form.setForeground(QColor(style.colour))
    return form


@cache
def _font(style: Style) -> QFont:
    font = typeface(style.blackletter, style.bold, style.italic)
    font.setPixelSize(style.dots)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Any spacing turns ligatures off. They would break search and copy in the PDF.
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.02)
    font.setWordSpacing(style.dots / 18)
    return font
