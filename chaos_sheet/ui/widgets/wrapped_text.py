"""A few lines of styled text, wrapped to a width and ready to draw."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QTextCharFormat, QTextLayout, QTextOption

from chaos_sheet.ui import theme
from chaos_sheet.ui.models.rich_items import RichLine, TextStyle
from chaos_sheet.ui.widgets.text_lengths import qt_length

_INDENT = 14
_WRAPPING = QTextOption()
_WRAPPING.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)


class Colours(NamedTuple):
    """The colours of text, held as names so that they can be part of a cache's key."""

    ink: str
    faint: str
    accent: str

    @classmethod
    def of(cls, gods_colour: str | None) -> "Colours":
        ink = theme.colour("ink").name()
        return cls(ink, theme.colour("faint").name(), theme.accent(gods_colour).name())


class WrappedText:
    """Lines of styled text, laid out for one width. `height` is in pixels."""

    def __init__(self, lines: Sequence[RichLine], width: int, colours: Colours) -> None:
        self.height = 0
        self._layouts = [_styled_layout(line, colours) for line in lines]
        for line, layout in zip(lines, self._layouts, strict=True):
            self._wrap(layout, _INDENT if line.indented else 0, width)

    def draw(self, painter: QPainter, corner: QPointF) -> None:
        for layout in self._layouts:
            layout.draw(painter, corner)

    def _wrap(self, layout: QTextLayout, left: int, right: int) -> None:
        """Wraps a line below those already placed, and adds to `height`."""
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLeadingIncluded(True)
            line.setLineWidth(right - left)
            line.setPosition(QPointF(left, self.height))
            self.height += ceil(line.height())
        layout.endLayout()


@theme.depends_on_text_size
@lru_cache(maxsize=256)
def wrapped_text(lines: tuple[RichLine, ...], width: int, colours: Colours) -> WrappedText:
    """Returns the lines wrapped to a width. It is cached, as measuring and painting both ask."""
    return WrappedText(lines, width, colours)


def _styled_layout(line: RichLine, colours: Colours) -> QTextLayout:
    formats = _formats(colours)
    ranges = []
    start = 0
    for text, style in line.runs:
        format_range = QTextLayout.FormatRange()
        length = qt_length(text)
        format_range.start = start  # type: ignore[attr-defined, unused-ignore]
        format_range.length = length  # type: ignore[attr-defined, unused-ignore]
        format_range.format = formats[style]  # type: ignore[attr-defined, unused-ignore]
        ranges.append(format_range)
        start += length
    line_text = "".join(text for text, _ in line.runs).replace("\n", "\N{LINE SEPARATOR}")
    _, first_style = line.runs[0]
    layout = QTextLayout(line_text, formats[first_style].font())
    layout.setTextOption(_WRAPPING)
    layout.setFormats(ranges)
    layout.setCacheEnabled(True)
    return layout


@theme.depends_on_text_size
@lru_cache(maxsize=16)
def _formats(colours: Colours) -> dict[TextStyle, QTextCharFormat]:
    fonts_and_colours = {
        TextStyle.NAME: (theme.font(bold=True), colours.ink),
        TextStyle.BODY: (theme.font(), colours.ink),
        TextStyle.ASIDE: (theme.font(italic=True), colours.ink),
        TextStyle.FAINT: (theme.font(0.86), colours.faint),
        TextStyle.ACCENT: (theme.font(bold=True), colours.accent),
    }
    formats = {}
    for style, (font, colour) in fonts_and_colours.items():
        formats[style] = QTextCharFormat()
        formats[style].setFont(font)
        formats[style].setForeground(QColor(colour))
    return formats
