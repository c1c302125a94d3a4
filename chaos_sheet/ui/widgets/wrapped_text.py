"""A few lines of styled text, wrapped to a width and ready to draw."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QTextCharFormat, QTextLayout, QTextOption

from chaos_sheet.ui import theme
from chaos_sheet.ui.models.rich_items import RichLine, TextStyle

_INDENT = 14


class Colours(NamedTuple):
    """By name, so that they can be part of a cache's key."""

    ink: str
    faint: str
    accent: str

    @classmethod
    def of(cls, gods_colour: str | None) -> "Colours":
        ink = theme.colour("ink").name()
        return cls(ink, theme.colour("faint").name(), theme.accent(gods_colour).name())


class WrappedText:
    def __init__(self, lines: Sequence[RichLine], width: int, colours: Colours) -> None:
        self.height = 0
        self._layouts = [_styled(line, colours) for line in lines]
        for line, layout in zip(lines, self._layouts, strict=True):
            self._wrap(layout, _INDENT if line.indented else 0, width)

    def draw(self, painter: QPainter, corner: QPointF) -> None:
        for layout in self._layouts:
            layout.draw(painter, corner)

    def _wrap(self, layout: QTextLayout, left: int, right: int) -> None:
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLeadingIncluded(True)
            line.setLineWidth(right - left)
            line.setPosition(QPointF(left, self.height))
            self.height += ceil(line.height())
        layout.endLayout()


@lru_cache(maxsize=256)
def wrapped_text(lines: tuple[RichLine, ...], width: int, colours: Colours) -> WrappedText:
    return WrappedText(lines, width, colours)


def _styled(line: RichLine, colours: Colours) -> QTextLayout:
    formats = _formats(colours)
    ranges = []
    start = 0
    for text, style in line.runs:
        styled = QTextLayout.FormatRange()
        # Qt counts in UTF-16 units.
        length = len(text.encode("utf-16-le", "surrogatepass")) // 2
        styled.start = start  # type: ignore[attr-defined]
        styled.length = length  # type: ignore[attr-defined]
        styled.format = formats[style]  # type: ignore[attr-defined]
        ranges.append(styled)
        start += length
    whole = "".join(text for text, _ in line.runs).replace("\n", "\N{LINE SEPARATOR}")
    layout = QTextLayout(whole, formats[line.runs[0][1]].font())
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.setFormats(ranges)
    layout.setCacheEnabled(True)
    return layout


@lru_cache(maxsize=16)
def _formats(colours: Colours) -> dict[TextStyle, QTextCharFormat]:
    looks = {
        TextStyle.NAME: (theme.font(bold=True), colours.ink),
        TextStyle.BODY: (theme.font(), colours.ink),
        TextStyle.ASIDE: (theme.font(italic=True), colours.ink),
        TextStyle.FAINT: (theme.font(0.86), colours.faint),
        TextStyle.ACCENT: (theme.font(bold=True), colours.accent),
    }
    formats = {}
    for style, (font, colour) in looks.items():
        formats[style] = QTextCharFormat()
        formats[style].setFont(font)
        formats[style].setForeground(QColor(colour))
    return formats
