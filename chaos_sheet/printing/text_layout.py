"""Breaks text into lines. It is laid out as plain text, so nothing in it is markup."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from textwrap import shorten
from typing import Any

from attrs import evolve, frozen
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFont, QTextCharFormat, QTextLayout, QTextOption

from chaos_sheet.domain.sheets.blocks import RED_DIE, WHITE_DIE
from chaos_sheet.printing.fonts_and_colours import typeface
from chaos_sheet.printing.palette import FAINT, INK
from chaos_sheet.printing.primitives import DPI, Strip, TextLine, side_by_side, stack

LEFT = 0.0
CENTRE = 0.5
RIGHT = 1.0
_ENDLESS = 1e6
_DICE = re.compile(f"({RED_DIE}+|{WHITE_DIE}+)")
_RIGHT_TO_LEFT = re.compile("([\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+)")


@frozen(cache_hash=True)
class Style:
    """The font, colour and line spacing of some text."""

    points: float
    colour: str | None = INK
    """None leaves it to the page, which knows whether it is saving ink."""
    bold: bool = False
    italic: bool = False
    blackletter: bool = False
    leading: float = 1.3

    @property
    def dots(self) -> int:
        """The font size in dots."""
        return round(self.points * DPI / 72)

    @property
    def pitch(self) -> int:
        """The distance from one line to the next, in dots."""
        return round(self.dots * (1.12 if self.blackletter else self.leading))


Phrase = tuple[str, Style]
BODY = Style(8.6)
STRONG = Style(8.6, bold=True)
ITALIC = Style(8.6, italic=True)
SMALL = Style(7, FAINT)


def wrap(phrases: Sequence[Phrase], width: float, x: float = 0, align: float = LEFT) -> list[Strip]:
    """Returns the phrases as one paragraph, with a strip for each line."""
    return list(_wrapped(tuple(phrases), width, x, align))


@lru_cache(maxsize=2048)
def _wrapped(phrases: tuple[Phrase, ...], width: float, x: float, align: float) -> list[Strip]:
    # Cached, since the same rules come up on sheet after sheet.
    style = max((style for _, style in phrases), key=lambda style: style.points)
    pitch = style.pitch
    layout = _layout(list(_with_right_to_left_upright(_with_dice_coloured(phrases))))
    lines: list[Strip] = []
    baseline = pitch / 2 + 0.33 * style.dots
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        used = line.naturalTextWidth()
        box = QRectF(x + align * (width - used), 0, used, pitch)
        lines.append(Strip(pitch, [TextLine(box, layout, line, baseline - line.ascent())]))
    layout.endLayout()
    return lines


def cell_lines(text: str, style: Style, x: float, width: float, align: float = LEFT) -> list[Strip]:
    """Returns text in one style, with a strip for each line. Empty text takes one line."""
    if not text:
        return [Strip(style.pitch)]
    line, used = _unbroken(text, style)
    if used > width or "\n" in text:
        return wrap([(text, style)], width, x, align)
    return [line.at(x + align * (width - used))]


def cell(text: str, style: Style, x: float, width: float, align: float = LEFT) -> Strip:
    """Returns text in one style as a single strip, wrapped to the width."""
    lines = cell_lines(text, style, x, width, align)
    return lines[0] if len(lines) == 1 else stack(lines)


def spread(texts: Sequence[str], styles: Sequence[Style], left: float, step: float) -> Strip:
    """Returns the texts in a row, each centred in a cell that is `step` wide."""
    cells = []
    for index, (text, style) in enumerate(zip(texts, styles, strict=True)):
        cells.append(_centred(text, style, left + index * step, step))
    return side_by_side(*cells)


def natural_width(text: str, style: Style) -> float:
    """Returns the width of the text if it is not wrapped."""
    return _unbroken(text, style)[1]


def blackletter(text: str, colour: str, room: float, most: float, least: float) -> Style:
    """Returns the largest style, from `least` to `most` points, that fits a title on one line."""
    width = natural_width(text, Style(most, colour, blackletter=True))
    fitting_points = int(0.97 * most * room / max(1, width))
    points = max(least, min(most, fitting_points))
    return Style(points, colour, blackletter=True)


def short(text: str, most: int) -> str:
    """Returns the text cut to `most` characters, between words if possible, with an ellipsis."""
    if len(text) <= most:
        return text
    start = shorten(text, most, placeholder="") or text[:most]
    return f"{start}…"


@lru_cache(maxsize=4096)
def _centred(text: str, style: Style, x: float, width: float) -> Strip:
    return cell(text, style, x, width, CENTRE)


@lru_cache(maxsize=4096)
def _unbroken(text: str, style: Style) -> tuple[Strip, float]:
    """Returns the text as one line, and its width. Cached, since labels and figures recur."""
    line = wrap([(text, style)], _ENDLESS)[0]
    return line, line.marks[0].box.width()


def _with_dice_coloured(phrases: Sequence[Phrase]) -> Iterator[Phrase]:
    """Yields the phrases, with each run of dice split off into a style of its own."""
    for text, style in phrases:
        for piece in _DICE.split(text):
            if piece.startswith(RED_DIE):
                yield piece, evolve(style, colour=None)
            elif piece.startswith(WHITE_DIE):
                yield piece, evolve(style, colour=INK)
            else:
                yield piece, style


def _with_right_to_left_upright(phrases: Iterable[Phrase]) -> Iterator[Phrase]:
    """Yields the phrases with no italics on Arabic or Hebrew, which italic fonts often lack."""
    for text, style in phrases:
        if not style.italic:
            yield text, style
            continue
        for piece in _RIGHT_TO_LEFT.split(text):
            yield piece, evolve(style, italic=False) if _RIGHT_TO_LEFT.match(piece) else style


def _layout(phrases: Sequence[Phrase]) -> QTextLayout:
    texts = [text.replace("\n", "\u2028").replace("\t", " ") for text, _ in phrases]
    layout = QTextLayout("".join(texts), _font(phrases[0][1]))
    layout.setTextOption(_option())
    layout.setCacheEnabled(True)
    ranges = []
    start = 0
    for text, (_, style) in zip(texts, phrases, strict=True):
        part: Any = QTextLayout.FormatRange()
        # Qt counts in UTF-16 units.
        length = len(text.encode("utf-16-le", "replace")) // 2
        part.start = start
        part.length = length
        part.format = _format(style)
        ranges.append(part)
        start += length
    layout.setFormats(ranges)
    return layout


@cache
def _option() -> QTextOption:
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    return option


@cache
def _format(style: Style) -> QTextCharFormat:
    char_format = QTextCharFormat()
    char_format.setFont(_font(style))
    if style.colour:
        char_format.setForeground(QColor(style.colour))
    return char_format


@cache
def _font(style: Style) -> QFont:
    font = typeface(style.blackletter, style.bold, style.italic)
    font.setPixelSize(style.dots)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Any spacing turns ligatures off. They would break search and copy in the PDF.
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.02)
    font.setWordSpacing(style.dots / 18)
    return font
