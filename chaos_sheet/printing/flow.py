"""Places pieces down columns and across pages."""

from collections.abc import Sequence
from itertools import accumulate, groupby

from PySide6.QtCore import QSizeF

from chaos_sheet.domain.sheets.blocks import Blanks, Section, Sheet
from chaos_sheet.printing.blank_fields import WRITING_LINE, writing_lines
from chaos_sheet.printing.blocks import Column, Piece
from chaos_sheet.printing.palette import Palette
from chaos_sheet.printing.primitives import Page, Strip, emblem, side_by_side, stack
from chaos_sheet.printing.text_layout import Style, cell, short

MARGIN = 150
FOOT = 70
_GUTTER = 70
_SPLIT_SECTION_COST = 160
"""Columns may be this much more uneven, to break between sections rather than inside one."""


class Flow:
    """The pages of one sheet while they are being filled, from the top down.

    `y` is where the next strip goes on the current page.
    """

    def __init__(self, sheet: Sheet, size: QSizeF, saving_ink: bool) -> None:
        self.sheet = sheet
        self.palette = Palette.of(sheet.colour, saving_ink)
        self.width = size.width() - 2 * MARGIN
        self.y: float = MARGIN
        self._filled = 0.0
        self._size = size
        self._bottom = size.height() - MARGIN - FOOT
        self._finished_pages: list[Page] = []
        self._parts: list[Strip] = []
        self._page_is_fresh = True

    @property
    def pages(self) -> list[Page]:
        """The pages so far, including the current one."""
        used = (self.y - MARGIN) / (self._bottom - MARGIN)
        content = side_by_side(Strip(0), *self._parts)
        page = Page(self._size, content, short(self.sheet.title, 60), used, self.palette.saving)
        return [*self._finished_pages, page]

    @property
    def length(self) -> float:
        """How many pages its pieces would take if the columns had no gaps and no headings."""
        return self._filled / (self._bottom - MARGIN)

    def put(self, strip: Strip) -> None:
        """Places a strip across the current page, whether or not there is room."""
        self._parts.append(strip.at(MARGIN, self.y))
        self.y += strip.height

    def add_sections(self, sections: Sequence[Section], most_columns: int = 2) -> None:
        """Adds the sections. Open-ended lines for writing in the last one fill the page."""
        for wide, run in groupby(sections, lambda section: section.wide):
            columns = 1 if wide else most_columns
            column = Column(self._column_width(columns), self.palette)
            self.add([piece for section in run for piece in column.section(section)], columns)
        if sections and Blanks() in sections[-1].blocks:
            count = int((self._bottom - self.y) // WRITING_LINE)
            self.put(stack(writing_lines(Blanks(), count, self.width)))

    def add(self, pieces: Sequence[Piece], columns: int = 1) -> None:
        """Adds the pieces in columns, starting new pages as needed."""
        step = self._column_width(columns) + _GUTTER
        self._filled += sum(piece.strip.height for piece in pieces) / columns
        while pieces:
            room = self._bottom - self.y
            if not self._page_is_fresh and not _count_fitting(pieces, room):
                self._start_new_page()
                continue
            split = _balanced_split(pieces, room) if columns == 2 else None
            strips = []
            for index in range(columns):
                is_first = index == 0
                count = split if split and is_first else _count_fitting(pieces, room)
                if count == 0 and is_first and self._page_is_fresh:
                    # A piece taller than a whole page would otherwise never be placed.
                    count = 1
                strips.append(_column(pieces[:count]).at(index * step))
                pieces = pieces[count:]
            self.put(side_by_side(*strips))
            self._page_is_fresh = False
            if pieces:
                self._start_new_page()

    def _column_width(self, columns: int) -> float:
        return (self.width - _GUTTER * (columns - 1)) / columns

    def _start_new_page(self) -> None:
        self._finished_pages = self.pages
        self._parts = []
        self.y = MARGIN
        self._page_is_fresh = True
        style = Style(16, self.palette.accent, blackletter=True)
        words = cell(f"{self._finished_pages[-1].title}, continued", style, 110, self.width - 110)
        self.put(side_by_side(emblem(self.sheet.sigil, self.palette, 84), words.at(0, 4)))


def _lead(pieces: Sequence[Piece], index: int = 0) -> Strip:
    """Returns the heading for a column that starts at this piece, or else an empty strip."""
    if index >= len(pieces):
        return Strip(0)
    return pieces[index].lead or Strip(0)


def _column(pieces: Sequence[Piece]) -> Strip:
    return stack([_lead(pieces), *(piece.strip for piece in pieces)])


def _count_fitting(pieces: Sequence[Piece], room: float) -> int:
    """Returns how many of the first pieces fit in one column."""
    room -= _lead(pieces).height
    for count, piece in enumerate(pieces):
        room -= piece.strip.height
        if room < 0:
            return count
    return len(pieces)


def _balanced_split(pieces: Sequence[Piece], room: float) -> int | None:
    """Returns where to break so that two columns end level; None if they overflow."""
    tops = list(accumulate((piece.strip.height for piece in pieces), initial=_lead(pieces).height))
    costs = {}
    for split in range(1, _count_fitting(pieces, room) + 1):
        lead = _lead(pieces, split).height
        taller = max(tops[split], lead + tops[-1] - tops[split])
        if taller <= room:
            costs[split] = taller + (_SPLIT_SECTION_COST if lead else 0)
    return min(costs, key=lambda split: (costs[split], -split), default=None)
