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
from chaos_sheet.printing.compact_text import TextRole, Words, is_drawn, section_paragraphs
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
"""The font sizes to try. The largest that fits a card on one face is used."""
_PLAYERS_POINTS = (10.5, 9.5, 8.5, 7.7)
_ONE_PARAGRAPH_POINTS = _POINTS[-1]
"""In this size, the sections share one paragraph."""
_LETTER_WIDTH = 0.5
"""The width of an average letter, in ems."""
_LEADING = 1.2
_MOST_LINES_CARRIED = 5


@frozen
class Card:
    """A card of one face, or of two that lie side by side and are folded back to back."""

    faces: Sequence[Strip]


def cards(sheet: blocks.Sheet, paper: QSizeF, saving_ink: bool, players: bool) -> list[Card]:
    """Returns a sheet as one card, a double if it is long, or several if longer still."""
    size = _card_size(paper)
    sizes = _PLAYERS_POINTS if players else _POINTS
    column = Column(size.width() - 2 * _PAD, Palette.of(sheet.colour, saving_ink))
    room = size.height() - 2 * _PAD
    head = _head(sheet, column, _PLAYERS_SIGIL if players else _SIGIL)
    drawn: list[Strip] = []
    for section in sheet.sections:
        for block in section.blocks:
            if is_drawn(section, block):
                drawn += _drawn(block, column)
    paragraphs = list(section_paragraphs(sheet))
    lengths = [sum(len(text) for text, _ in paragraph) for paragraph in paragraphs]
    taken = head.height + sum(line.height for line in drawn)

    def may_fit(points: float, faces: int) -> bool:
        """Returns an optimistic estimate, which saves laying the text out in every size."""
        style = Style(points, leading=_LEADING)
        runs = [sum(lengths)] if points == _ONE_PARAGRAPH_POINTS else lengths
        lines = sum(ceil(run * _LETTER_WIDTH * style.dots / column.width) for run in runs)
        return taken + lines * style.pitch <= faces * room

    @cache
    def faces_at(points: float) -> list[Strip]:
        return _faces([head, *drawn, *_lines(paragraphs, column, points)], sheet, column, room)

    def best_size() -> float:
        for face_count in (1, ACROSS):
            for points in sizes:
                if may_fit(points, face_count) and len(faces_at(points)) <= face_count:
                    return points
        # It needs several cards in any size, so the smallest print would gain little.
        return sizes[2]

    faces = faces_at(best_size())
    return [Card(faces[start : start + ACROSS]) for start in range(0, len(faces), ACROSS)]


def card_pages(all_cards: Sequence[Card], paper: QSizeF) -> list[Page]:
    """Returns pages of the cards. A single card fills any gap beside an earlier single one."""
    rows: list[list[Card]] = []
    half_full_row: list[Card] | None = None
    for card in all_cards:
        if len(card.faces) != 1:
            rows.append([card])
        elif half_full_row is None:
            half_full_row = [card]
            rows.append(half_full_row)
        else:
            half_full_row.append(card)
            half_full_row = None
    return [_page(rows[start : start + DOWN], paper) for start in range(0, len(rows), DOWN)]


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
            for index, face in enumerate(card.faces):
                faces.append(face.at(x + index * width + _PAD, y + _PAD))
            if len(card.faces) > 1:
                marks.append(Guide(QRectF(x + width, y, 0, height), dashed=True))
    marks += _cut_marks(rows, paper)
    return Page(paper, side_by_side(*faces).over(*marks), used=len(rows) / DOWN)


def _cut_marks(rows: Sequence[Sequence[Card]], paper: QSizeF) -> Iterator[Guide]:
    """Yields the short lines in the margins that show where to cut."""
    width = _card_size(paper).width()
    height = _card_size(paper).height()
    near = _MARGIN - _CUT_MARK - 6
    right = paper.width() - _MARGIN
    bottom = _MARGIN + len(rows) * height
    for down in range(len(rows) + 1):
        y = _MARGIN + down * height
        for x in (near, right + 6):
            yield Guide(QRectF(x, y, _CUT_MARK, 0))
    for across in range(ACROSS + 1):
        for y, row in ((near, rows[0]), (bottom + 6, rows[-1])):
            is_fold = across % len(row[0].faces) != 0
            if not is_fold:
                yield Guide(QRectF(_MARGIN + across * width, y, 0, _CUT_MARK))


def _head(sheet: blocks.Sheet, column: Column, sigil_size: float) -> Strip:
    """Returns the top of a card: the sigil, with the title and subtitle beside it."""
    left = sigil_size + 22
    name = short(sheet.title, 80)
    room = column.width - left
    if sigil_size == _SIGIL:
        name_style = blackletter(name, column.palette.accent, room, most=16, least=12)
    else:
        name_style = blackletter(name, column.palette.accent, room, most=22, least=17)
    name_cell = cell(name, name_style, left, room)
    subtitle = cell(short(sheet.subtitle, 120), Style(7, italic=True), left, room)
    words = stack([name_cell, subtitle])
    top = max(0, (sigil_size - words.height) / 2)
    sigil = emblem(sheet.sigil, column.palette, sigil_size)
    return stack([side_by_side(sigil, words.at(0, top)), Strip(10)])


def _faces(lines: Sequence[Strip], sheet: blocks.Sheet, column: Column, room: float) -> list[Strip]:
    """Shares the lines out among faces that are `room` high."""
    faces: list[list[Strip]] = [[]]
    remaining = room
    for line in lines:
        carried = [line]
        if line.height > remaining:
            # Earlier lines move to the new face too, rather than split a name between faces.
            while len(carried) < _MOST_LINES_CARRIED and _begins_within_a_name(carried[0]):
                carried.insert(0, faces[-1].pop())
            style = Style(10, column.palette.accent, blackletter=True)
            heading = cell(f"{short(sheet.title, 50)}, continued", style, 0, column.width)
            carried = [heading, Strip(10), *carried]
            faces.append([])
            remaining = room
        faces[-1] += carried
        remaining -= sum(strip.height for strip in carried)
    return [stack(face) for face in faces]


def _lines(paragraphs: Sequence[Sequence[Words]], column: Column, points: float) -> Iterator[Strip]:
    styles = {
        TextRole.TITLE: Style(points, column.palette.accent, bold=True, leading=_LEADING),
        TextRole.NAME: Style(points, bold=True, leading=_LEADING),
        TextRole.ASIDE: Style(points, italic=True, leading=_LEADING),
        TextRole.BODY: Style(points, leading=_LEADING),
    }
    if points == _ONE_PARAGRAPH_POINTS and paragraphs:
        paragraphs = [list(chain(*paragraphs))]
    for paragraph in paragraphs:
        first, *rest = wrap([(text, styles[role]) for text, role in paragraph], column.width)
        yield first.at(0, points / 1.2)
        yield from rest


def _begins_within_a_name(line: Strip) -> bool:
    """Returns whether the line starts inside a short phrase, such as a name."""
    match line.marks:
        case [TextLine(layout=layout, line=words)]:
            start = words.textStart()
            phrases: list[Any] = layout.formats()
            return any(
                phrase.length < 60 and phrase.start < start < phrase.start + phrase.length
                for phrase in phrases
            )
    return False


def _drawn(block: blocks.Block, column: Column) -> Iterator[Strip]:
    """Yields the strips of a block that is drawn on the card, and not written as text."""
    if isinstance(block, blocks.StatLine):
        yield stack([column.stat_line(block, label_points=6, figure_points=8.6), Strip(8)])
    elif isinstance(block, blocks.TickBoxes):
        label = Style(6.5, FAINT, bold=True)
        for track in block.tracks:
            left = natural_width(track.label, label) + 16
            rows = boxes([track.boxes] * track.runs, left, column.width - left, _BOX, track.ticked)
            yield side_by_side(cell(track.label, label, 0, left), *rows[:1])
            yield from rows[1:]
