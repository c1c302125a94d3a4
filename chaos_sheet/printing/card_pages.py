"""Packs cards into the six slots of a page, and marks where to cut and fold."""

from collections.abc import Iterator, Sequence

from attrs import frozen
from PySide6.QtCore import QRectF, QSizeF

from chaos_sheet.printing.palette import LINE
from chaos_sheet.printing.primitives import Box, Guide, Mark, Page, Strip, side_by_side

ACROSS = 2
DOWN = 3
PAD_ACROSS = 34
PAD_DOWN = 20
_MARGIN = 100
_CUT_MARK = 36
_CUT_MARK_GAP = 6


@frozen
class Card:
    """A card of one face, or of two that lie side by side and are folded back to back."""

    faces: Sequence[Strip]
    is_half: bool = False
    """It is half as high as a slot, so that two share one."""
    continues: bool = False
    """It carries on from the card before, so it must not fill a gap ahead of that."""


_Slot = list[Card]
"""One card, or up to two halves. A double card's slot is as wide as its row."""
_Row = list[_Slot]


def slot_size(paper: QSizeF) -> QSizeF:
    """Returns the size of a single card."""
    return QSizeF((paper.width() - 2 * _MARGIN) / ACROSS, (paper.height() - 2 * _MARGIN) / DOWN)


def card_pages(all_cards: Sequence[Card], paper: QSizeF, saving_ink: bool) -> list[Page]:
    """Returns pages of the cards. Each takes the first gap that it fits, at most a page back."""
    rows: list[_Row] = []
    for card in all_cards:
        last_page = (len(rows) - 1) // DOWN
        first_row = len(rows) if card.continues else max(0, last_page - 1) * DOWN
        _slot_for(card, rows, first_row).append(card)
    starts = range(0, len(rows), DOWN)
    return [_page(rows[start : start + DOWN], paper, saving_ink) for start in starts]


def _slot_for(card: Card, rows: list[_Row], first_row: int) -> _Slot:
    """Returns a slot with room for the card, adding one to the rows if need be."""
    open_rows = rows[first_row:]
    if card.is_half:
        for row in open_rows:
            for slot in row:
                if len(slot) == 1 and slot[0].is_half:
                    return slot
    for row in open_rows:
        if sum(len(slot[0].faces) for slot in row) + len(card.faces) <= ACROSS:
            row.append([])
            return row[-1]
    rows.append([[]])
    return rows[-1][0]


def _page(rows: Sequence[_Row], paper: QSizeF, saving_ink: bool) -> Page:
    width = slot_size(paper).width()
    marks: list[Mark] = []
    faces = []
    for card, frame in _frames(rows, paper):
        marks.append(Box(frame, outline=LINE, weight=1))
        for index, face in enumerate(card.faces):
            faces.append(face.at(frame.x() + index * width + PAD_ACROSS, frame.y() + PAD_DOWN))
        if len(card.faces) > 1:
            fold = QRectF(frame.x() + width, frame.y(), 0, frame.height())
            marks.append(Guide(fold, dashed=True))
    marks += _cut_marks(rows, paper)
    content = side_by_side(*faces).over(*marks)
    return Page(paper, content, used=len(rows) / DOWN, saving_ink=saving_ink)


def _frames(rows: Sequence[_Row], paper: QSizeF) -> Iterator[tuple[Card, QRectF]]:
    """Yields each card with its outline on the page."""
    size = slot_size(paper)
    for down, row in enumerate(rows):
        for across, slot in enumerate(row):
            for index, card in enumerate(slot):
                height = size.height() / 2 if card.is_half else size.height()
                x = _MARGIN + across * size.width()
                y = _MARGIN + down * size.height() + index * height
                yield card, QRectF(x, y, size.width() * len(card.faces), height)


def _cut_marks(rows: Sequence[_Row], paper: QSizeF) -> Iterator[Guide]:
    """Yields short lines in the margins, wherever a cut across the page would spoil no card."""
    size = slot_size(paper)
    near = _MARGIN - _CUT_MARK - _CUT_MARK_GAP
    right = paper.width() - _MARGIN + _CUT_MARK_GAP
    bottom = _MARGIN + len(rows) * size.height() + _CUT_MARK_GAP
    downs: list[float] = list(range(len(rows) + 1))
    for down, row in enumerate(rows):
        if all(slot[0].is_half for slot in row):
            downs.append(down + 0.5)
    for slots_down in downs:
        for x in (near, right):
            yield Guide(QRectF(x, _MARGIN + slots_down * size.height(), _CUT_MARK, 0))
    has_double = any(len(row[0][0].faces) > 1 for row in rows)
    for across in (0, ACROSS) if has_double else range(ACROSS + 1):
        for y in (near, bottom):
            yield Guide(QRectF(_MARGIN + across * size.width(), y, 0, _CUT_MARK))
