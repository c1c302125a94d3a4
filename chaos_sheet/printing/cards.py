"""Sheets as cards, six to a page."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from math import ceil
from typing import Any

from attrs import frozen
from PySide6.QtCore import QRectF, QSizeF

from chaos_sheet.domain.sheets import blocks as blocks
from chaos_sheet.printing.blank_fields import boxes
from chaos_sheet.printing.blocks import Column
from chaos_sheet.printing.compact_text import Voice, Words, is_drawn, run_in
from chaos_sheet.printing.palette import FAINT, LINE, Palette
from chaos_sheet.printing.primitives import (
    Box,
    Guide,
    Mark,
    Page,
    Strip,
    TextLine,
    emblem,
    side_by_side,
    stack,
)
from chaos_sheet.printing.text_layout import Style, blackletter, cell, natural_width, short, wrap

ACROSS = 2
DOWN = 3
_MARGIN = 100
_PAD = 34
_CUT_MARK = 36
_SIGIL = 112
_PLAYERS_SIGIL = 330
_BOX = 27
_POINTS = (7.7, 7.2, 6.7, 6.2, 6.0)
"""The largest that keeps a card single is used."""
_PLAYERS_POINTS = (10.5, 9.5, 8.5, 7.7)
_RUN_ON = _POINTS[-1]
"""In this size, the sections share one paragraph."""
_LETTER = 0.5
"""The width of an average letter, in ems."""
_LEADING = 1.2
_MOST_LINES_CARRIED = 5


@frozen
class Card:
    faces: Sequence[Strip]
    """One, or two that lie side by side and are folded back to back."""


def cards(sheet: blocks.Sheet, paper: QSizeF, saving_ink: bool, players: bool) -> list[Card]:
    """One card, a double if it is long, and more doubles if it is longer still."""
    size = _card_size(paper)
    sizes = _PLAYERS_POINTS if players else _POINTS
    column = Column(size.width() - 2 * _PAD, Palette.of(sheet.colour, saving_ink))
    room = size.height() - 2 * _PAD
    head = _head(sheet, column, _PLAYERS_SIGIL if players else _SIGIL)
    drawn = [
        line
        for s in sheet.sections
        for b in s.blocks
        if is_drawn(s, b)
        for line in _drawn(b, column)
    ]
    paragraphs = list(run_in(sheet))
    lengths = [sum(len(text) for text, _ in paragraph) for paragraph in paragraphs]
    taken = head.height + sum(line.height for line in drawn)

    def may_fit(points: float, faces: int) -> bool:
        """A hopeful guess, to spare setting it in every size."""
        style = Style(points, leading=_LEADING)
        runs = [sum(lengths)] if points == _RUN_ON else lengths
        lines = sum(ceil(run * _LETTER * style.dots / column.width) for run in runs)
        return taken + lines * style.pitch <= faces * room

    @cache
    def set_in(points: float) -> list[Strip]:
        return _faces([head, *drawn, *_lines(paragraphs, column, points)], sheet, column, room)

    fitting = (
        set_in(points)
        for count in (1, ACROSS)
        for points in sizes
        if may_fit(points, count) and len(set_in(points)) <= count
    )
    faces = next(fitting, None) or set_in(sizes[2])
    return [Card(faces[n : n + ACROSS]) for n in range(0, len(faces), ACROSS)]


def card_pages(dealt: Sequence[Card], paper: QSizeF) -> list[Page]:
    """A single card fills the gap that a double left beside an earlier one."""
    rows: list[list[Card]] = []
    gap: list[Card] | None = None
    for card in dealt:
        if gap is not None and len(card.faces) == 1:
            gap.append(card)
            gap = None
        else:
            rows.append([card])
            gap = rows[-1] if len(card.faces) == 1 else gap
    return [_page(rows[n : n + DOWN], paper) for n in range(0, len(rows), DOWN)]


def _card_size(paper: QSizeF) -> QSizeF:
    return QSizeF((paper.width() - 2 * _MARGIN) / ACROSS, (paper.height() - 2 * _MARGIN) / DOWN)


def _page(rows: Sequence[Sequence[Card]], paper: QSizeF) -> Page:
    width = _card_size(paper).width()
    height = _card_size(paper).height()
    marks: list[Mark] = []
    faces = []
    for down, row in enumerate(rows):
        y = _MARGIN + down * height
        for across, card in enumerate(row):
            x = _MARGIN + across * width
            marks.append(Box(QRectF(x, y, width * len(card.faces), height), outline=LINE, weight=1))
            faces += [face.at(x + n * width + _PAD, y + _PAD) for n, face in enumerate(card.faces)]
            if len(card.faces) > 1:
                marks.append(Guide(QRectF(x + width, y, 0, height), dashed=True))
    near = _MARGIN - _CUT_MARK - 6
    right = paper.width() - _MARGIN
    bottom = _MARGIN + len(rows) * height
    for y in (_MARGIN + down * height for down in range(len(rows) + 1)):
        marks += (Guide(QRectF(x, y, _CUT_MARK, 0)) for x in (near, right + 6))
    for across in range(ACROSS + 1):
        for y, row in ((near, rows[0]), (bottom + 6, rows[-1])):
            if across % len(row[0].faces) == 0:
                marks.append(Guide(QRectF(_MARGIN + across * width, y, 0, _CUT_MARK)))
    return Page(paper, side_by_side(*faces).over(*marks), used=len(rows) / DOWN)


def _head(sheet: blocks.Sheet, column: Column, sigil: float) -> Strip:
    left = sigil + 22
    name = short(sheet.title, 80)
    room = column.width - left
    words = stack(
        [
            cell(
                name,
                blackletter(
                    name,
                    column.palette.accent,
                    room,
                    16 if sigil == _SIGIL else 22,
                    12 if sigil == _SIGIL else 17,
                ),
                left,
                room,
            ),
            cell(short(sheet.subtitle, 120), Style(7, italic=True), left, room),
        ]
    )
    middle = max(0, (sigil - words.height) / 2)
    return stack(
        [side_by_side(emblem(sheet.sigil, column.palette, sigil), words.at(0, middle)), Strip(10)]
    )


def _faces(lines: Sequence[Strip], sheet: blocks.Sheet, column: Column, room: float) -> list[Strip]:
    faces: list[list[Strip]] = [[]]
    left = room
    for line in lines:
        carried = [line]
        if line.height > left:
            while len(carried) < _MOST_LINES_CARRIED and _begins_within_a_name(carried[0]):
                carried.insert(0, faces[-1].pop())
            style = Style(10, column.palette.accent, blackletter=True)
            carried[:0] = (
                cell(f"{short(sheet.title, 50)}, continued", style, 0, column.width),
                Strip(10),
            )
            faces.append([])
            left = room
        faces[-1] += carried
        left -= sum(each.height for each in carried)
    return [stack(face) for face in faces]


def _lines(paragraphs: Sequence[Sequence[Words]], column: Column, points: float) -> Iterator[Strip]:
    styles = {
        Voice.TITLE: Style(points, column.palette.accent, bold=True, leading=_LEADING),
        Voice.NAME: Style(points, bold=True, leading=_LEADING),
        Voice.ASIDE: Style(points, italic=True, leading=_LEADING),
        Voice.BODY: Style(points, leading=_LEADING),
    }
    for paragraph in [list(chain(*paragraphs))] if points == _RUN_ON and paragraphs else paragraphs:
        first, *rest = wrap([(text, styles[voice]) for text, voice in paragraph], column.width)
        yield from (first.at(0, points / 1.2), *rest)


def _begins_within_a_name(line: Strip) -> bool:
    match line.marks:
        case [TextLine(layout=layout, line=words)]:
            start = words.textStart()
            phrases: list[Any] = layout.formats()
            return any(p.start < start < p.start + p.length < p.start + 60 for p in phrases)
    return False


def _drawn(block: blocks.Block, column: Column) -> Iterator[Strip]:
    if isinstance(block, blocks.StatLine):
        yield stack([column.stat_line(block, 6, 8.6), Strip(8)])
    label = Style(6.5, FAINT, bold=True)
    for track in block.tracks if isinstance(block, blocks.TickBoxes) else ():
        left = natural_width(track.label, label) + 16
        rows = boxes([track.boxes] * track.runs, left, column.width - left, _BOX, track.ticked)
        yield side_by_side(cell(track.label, label, 0, left), *rows[:1])
        yield from rows[1:]
