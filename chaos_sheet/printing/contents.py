"""Combines sheets into one document, behind a first page that ends in a table of contents."""

from collections.abc import Iterator, Sequence

from attrs import evolve, frozen
from PySide6.QtCore import QSizeF

from chaos_sheet.domain.sheets.blocks import NOTES, Sheet, StatLine
from chaos_sheet.printing.blocks import Piece
from chaos_sheet.printing.flow import Flow
from chaos_sheet.printing.pages import LONGEST_TITLE, title, with_page_numbers
from chaos_sheet.printing.palette import LINE, Palette
from chaos_sheet.printing.primitives import (
    Page,
    SectionAnchor,
    Strip,
    emblem,
    rule,
    side_by_side,
    stack,
)
from chaos_sheet.printing.text_layout import BODY, RIGHT, SMALL, STRONG, Style, cell, short, spread

_SIGIL = 84
_INDENT = _SIGIL + 30
_NUMBER = 130
_ROOM_FOR_NOTES = 0.85
_SEEN_AT_ONCE = 2
"""A chapter of no more than so many pages needs no list of its sections."""
_SCALES = (1, 0.94, 0.88, 0.82)
"""The sizes of print to try, so that the first page has room for the contents."""


@frozen
class Chapter:
    """A sheet and its pages, as one entry in the table of contents."""

    sheet: Sheet
    pages: Sequence[Page]
    itemised: bool = False
    """Whether the contents list the sections after its first page too, if it is long."""


def with_contents(
    front: Sheet, chapters: Sequence[Chapter], size: QSizeF, saving_ink: bool
) -> list[Page]:
    """Returns the `front` sheet, a table of contents and the chapters, as numbered pages."""
    body = [page for chapter in chapters for page in chapter.pages]
    for scale in _SCALES:
        pages = _front_pages(front, chapters, 2, size * (1 / scale), saving_ink)
        if len(pages) == 1:
            return with_page_numbers(pages + body)
    # The length of the front pages shifts the page numbers in them.
    count = len(_front_pages(front, chapters, 2, size, saving_ink))
    return with_page_numbers(_front_pages(front, chapters, count + 1, size, saving_ink) + body)


def _front_pages(
    front: Sheet, chapters: Sequence[Chapter], page_number: int, size: QSizeF, saving_ink: bool
) -> list[Page]:
    """Returns the pages before the chapters, the first of which is to have `page_number`."""
    flow = Flow(front, size, saving_ink)
    flow.put(title(flow))
    flow.add_sections(front.sections)
    pieces: list[Piece] = []
    for chapter in chapters:
        pieces += _entry(chapter, page_number, flow.width, saving_ink)
        page_number += len(chapter.pages)
    if pieces:
        words = cell("Contents", Style(14, flow.palette.accent, blackletter=True), 0, flow.width)
        pieces[0] = evolve(pieces[0], strip=stack([Strip(30), words, pieces[0].strip]))
    flow.add(pieces)
    if flow.pages[-1].used < _ROOM_FOR_NOTES:
        flow.add_sections([NOTES])
    return flow.pages


def _entry(chapter: Chapter, first_page: int, width: float, saving_ink: bool) -> Iterator[Piece]:
    """Yields a chapter's lines in the table of contents."""
    sheet = chapter.sheet
    palette = Palette.of(sheet.colour, saving_ink)
    room = width - _INDENT - _NUMBER
    figures = Strip(0)
    name_room = room
    if line := sheet.stat_line:
        name_room = room * 0.46
        figures = _figures(line, _INDENT + name_room, room - name_room)
    title_style = Style(12, palette.accent, blackletter=True)
    words = [
        cell(short(sheet.title, LONGEST_TITLE), title_style, _INDENT, name_room),
        cell(short(sheet.subtitle, LONGEST_TITLE), SMALL, _INDENT, name_room),
    ]
    number = cell(str(first_page), Style(12), 0, width, RIGHT)
    row = side_by_side(
        emblem(sheet.sigil, palette, _SIGIL), stack(words), figures.at(0, 10), number
    )
    yield Piece(stack([Strip(8), rule(width, LINE, 1), Strip(8), row]))
    if not chapter.itemised or len(chapter.pages) <= _SEEN_AT_ONCE:
        return
    for page_number, page in enumerate(chapter.pages[1:], first_page + 1):
        for mark, _ in page.content.placed():
            if isinstance(mark, SectionAnchor) and mark.title != NOTES.title:
                name = cell(mark.title, BODY, _INDENT, room)
                yield Piece(side_by_side(name, cell(str(page_number), BODY, 0, width, RIGHT)))


def _figures(line: StatLine, left: float, width: float) -> Strip:
    step = width / len(line.labels)
    styles = [STRONG if figure.changed else BODY for figure in line.figures]
    labels = spread(line.labels, [SMALL] * len(line.labels), left, step)
    return stack([labels, spread([figure.value for figure in line.figures], styles, left, step)])
