"""Flowing sheets onto pages."""

from collections.abc import Sequence
from itertools import groupby
from textwrap import shorten

from attrs import frozen
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter

from chaos_sheet.domain.sheet import Section, Sheet
from chaos_sheet.printing.blocks import SMALL, Column, Piece
from chaos_sheet.printing.look import colours, readable
from chaos_sheet.printing.marks import (
    FAINT,
    RIGHT,
    Emblem,
    Mark,
    Strip,
    Style,
    cell,
    natural_width,
    rule,
    side_by_side,
    stack,
)

MARGIN = 150
_FOOT = 70
_GUTTER = 70
_SIGIL = 280
_SQUEEZES = (0.94, 0.88)
_SPLIT_SECTION_COST = 160
"""Columns may be this much more uneven, to break between sections rather than inside one."""


@frozen
class Page:
    size: QSizeF
    marks: Sequence[Mark]

    def draw(self, painter: QPainter) -> None:
        for mark in self.marks:
            mark.draw(painter)


def lay_out(sheet: Sheet, size: QSizeF) -> list[Page]:
    """Set a little smaller if that saves a page. A page is scaled to its paper when drawn."""
    pages = _flow(sheet, size)
    for scale in _SQUEEZES if len(pages) > 1 else ():
        if len(squeezed := _flow(sheet, size * (1 / scale))) < len(pages):
            return squeezed
    return pages


def _flow(sheet: Sheet, size: QSizeF) -> list[Page]:
    flow = _Flow(sheet, size)
    for wide, sections in groupby(sheet.sections, lambda section: section.wide):
        flow.add(list(sections), columns=1 if wide else 2)
    return flow.pages()


class _Flow:
    _y: float
    _page_is_fresh: bool

    def __init__(self, sheet: Sheet, size: QSizeF) -> None:
        self._sheet, self._size = sheet, size
        self._accent = readable(QColor(sheet.colour), QColor(colours()["paper"]["page"])).name()
        self._width = size.width() - 2 * MARGIN
        self._bottom = size.height() - MARGIN - _FOOT
        self._pages: list[list[Mark]] = []
        self._open_page(self._title())

    def add(self, sections: Sequence[Section], columns: int) -> None:
        column = Column((self._width - _GUTTER * (columns - 1)) / columns, self._accent)
        pieces = [piece for section in sections for piece in column.section(section)]
        while pieces:
            room = self._bottom - self._y
            if not self._page_is_fresh and not _fitting(pieces, room):
                self._open_page(self._running_title())
                continue
            split = _balanced(pieces, room) if columns == 2 else None
            heights = []
            for n in range(columns):
                count = split if split and not n else _fitting(pieces, room)
                # A piece taller than a whole page would otherwise never be placed.
                count = count or int(self._page_is_fresh and not n)
                strip, pieces = _column(pieces[:count]), pieces[count:]
                self._pages[-1] += strip.at(MARGIN + n * (column.width + _GUTTER), self._y)
                heights.append(strip.height)
            self._y = self._bottom if pieces else self._y + max(heights)
            self._page_is_fresh = False

    def pages(self) -> list[Page]:
        return [
            Page(self._size, marks + self._foot(n + 1).at(MARGIN, self._bottom + 30))
            for n, marks in enumerate(self._pages)
        ]

    def _open_page(self, title: Strip) -> None:
        self._pages.append(title.at(MARGIN, MARGIN))
        self._y = MARGIN + title.height
        self._page_is_fresh = True

    def _title(self) -> Strip:
        sheet, left = self._sheet, _SIGIL + 50
        room = self._width - left
        largest = Style(32, self._accent, blackletter=True)
        points = max(14.0, min(32.0, 31 * room / max(1, natural_width(sheet.title, largest))))
        words = stack(
            [
                cell(sheet.title, Style(points, self._accent, blackletter=True), left, room),
                Strip(12),
                cell(sheet.subtitle, Style(11, italic=True), left, room),
                Strip(10),
                cell("  ·  ".join(sheet.standing), Style(8.5, FAINT), left, room),
            ]
        )
        emblem = Emblem(QRectF(0, 0, _SIGIL, _SIGIL), sheet.sigil, self._accent)
        return side_by_side(Strip(_SIGIL, [emblem]), words)

    def _running_title(self) -> Strip:
        style = Style(16, self._accent, blackletter=True)
        words = cell(f"{self._short_title}, continued", style, 110, self._width - 110)
        emblem = Emblem(QRectF(0, 0, 84, 84), self._sheet.sigil, self._accent)
        return side_by_side(Strip(84, [emblem]), words)

    def _foot(self, number: int) -> Strip:
        name = cell(self._short_title, SMALL, 0, self._width * 0.8)
        count = cell(f"{number} of {len(self._pages)}", SMALL, 0, self._width, RIGHT)
        return stack([rule(self._width, weight=1), Strip(6), side_by_side(name, count)])

    @property
    def _short_title(self) -> str:
        title = self._sheet.title
        return title if len(title) <= 60 else f"{shorten(title, 60, placeholder='') or title[:60]}…"


def _height(pieces: Sequence[Piece]) -> float:
    lead = pieces[0].lead if pieces else None
    return (lead.height if lead else 0) + sum(piece.strip.height for piece in pieces)


def _column(pieces: Sequence[Piece]) -> Strip:
    lead = pieces[0].lead if pieces else None
    return stack([lead or Strip(0), *(piece.strip for piece in pieces)])


def _fitting(pieces: Sequence[Piece], room: float) -> int:
    """How many of the first pieces fit in one column."""
    used = _height(pieces[:1])
    for count, following in enumerate(pieces[1:]):
        if used > room:
            return count
        used += following.strip.height
    return len(pieces) - (used > room)


def _balanced(pieces: Sequence[Piece], room: float) -> int | None:
    """Where to break so that two columns end level; None if they cannot hold it all."""
    costs = {}
    for split in range(1, _fitting(pieces, room) + 1):
        left, right = pieces[:split], pieces[split:]
        taller = max(_height(left), _height(right))
        if taller <= room:
            costs[split] = taller + (_SPLIT_SECTION_COST if right and right[0].lead else 0)
    return min(costs, key=lambda split: (costs[split], -split), default=None)
