"""Combines sheets into one document: with a table of contents, or as a folded booklet."""

from collections.abc import Iterator, Sequence

from attrs import evolve, frozen
from PySide6.QtCore import QSizeF

from chaos_sheet.domain.sheets.blocks import NOTES, Sheet
from chaos_sheet.printing.blocks import Piece
from chaos_sheet.printing.flow import Flow
from chaos_sheet.printing.pages import LONGEST_TITLE, framed, poster_title, title, with_page_numbers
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
from chaos_sheet.printing.text_layout import (
    BODY,
    ITALIC,
    RIGHT,
    SMALL,
    STRONG,
    Style,
    cell,
    short,
    spread,
)

_SIGIL = 130
_INDENT = _SIGIL + 36
_NUMBER = 150
_ROOM_FOR_NOTES = 0.85


@frozen
class Chapter:
    """A sheet and its pages, as one entry in the table of contents."""

    sheet: Sheet
    pages: Sequence[Page]
    itemised: bool = False
    """Whether the contents list its sections too."""


def with_contents(
    cover: Sheet, chapters: Sequence[Chapter], size: QSizeF, saving_ink: bool
) -> list[Page]:
    """Returns the chapters' pages, numbered, after a table of contents headed by `cover`."""

    def contents(page_number: int) -> list[Page]:
        flow = Flow(cover, size, saving_ink)
        flow.put(stack([title(flow), Strip(40)]))
        for chapter in chapters:
            flow.add(list(_entry(chapter, page_number, flow.width, saving_ink)))
            page_number += len(chapter.pages)
        if flow.pages[-1].used < _ROOM_FOR_NOTES:
            flow.add_sections([NOTES])
        return flow.pages

    # The length of the contents shifts the page numbers in them.
    front = contents(2)
    if len(front) > 1:
        front = contents(len(front) + 1)
    body = [page for chapter in chapters for page in chapter.pages]
    return with_page_numbers(front + body)


def booklet(cover: Sheet, body: Sheet, size: QSizeF, saving_ink: bool) -> list[Page]:
    """Returns sides of two pages each, ordered to be printed back to back and folded."""
    half = QSizeF(size.height() / 2, size.width())
    front = Flow(cover, half, saving_ink)
    front.put(poster_title(front, 640).at(0, 120))
    front.add_sections(cover.sections, most_columns=1)
    inside = Flow(body, half, saving_ink)
    inside.put(title(inside))
    inside.add_sections(body.sections, most_columns=1)
    spare = Flow(body, half, saving_ink)
    spare.add_sections([NOTES])

    first, *rest = front.pages + inside.pages
    # A folded piece of paper holds four pages, so pages for notes make up the number.
    missing = -(len(rest) + 1) % 4
    rest += spare.pages * missing
    pages = [framed(first, front.palette.accent), *with_page_numbers(rest, 2, len(rest) + 1)]

    sides = []
    for index in range(len(pages) // 2):
        early = pages[index]
        late = pages[-1 - index]
        if index % 2 == 0:
            sides.append(_paired(late, early, size))
        else:
            sides.append(_paired(early, late, size))
    return sides


def _paired(left: Page, right: Page, paper: QSizeF) -> Page:
    """Returns two half-size pages side by side, on the paper turned to landscape."""
    content = side_by_side(left.content, right.content.at(paper.height() / 2))
    return evolve(left, size=paper.transposed(), content=content)


def _entry(chapter: Chapter, first_page: int, width: float, saving_ink: bool) -> Iterator[Piece]:
    """Yields a chapter's lines in the table of contents."""
    sheet = chapter.sheet
    palette = Palette.of(chapter.sheet.colour, saving_ink)
    room = width - _INDENT - _NUMBER
    title_style = Style(16, palette.accent, blackletter=True)
    words = [
        cell(short(sheet.title, LONGEST_TITLE), title_style, _INDENT, room),
        cell(short(sheet.subtitle, LONGEST_TITLE), ITALIC, _INDENT, room),
    ]
    if line := sheet.stat_line:
        step = room * 0.8 / len(line.labels)
        styles = [STRONG if figure.changed else BODY for figure in line.figures]
        words += [
            Strip(8),
            spread(line.labels, [SMALL] * len(line.labels), _INDENT - step / 3, step),
            spread([figure.value for figure in line.figures], styles, _INDENT - step / 3, step),
        ]
    number = cell(str(first_page), Style(14), 0, width, RIGHT)
    row = side_by_side(emblem(sheet.sigil, palette, _SIGIL), stack(words), number)
    yield Piece(stack([Strip(16), rule(width, LINE, 1), Strip(16), row]))
    if not chapter.itemised:
        return
    for page_number, page in enumerate(chapter.pages, first_page):
        for mark, _ in page.content.placed():
            if isinstance(mark, SectionAnchor) and mark.title != NOTES.title:
                name = cell(mark.title, BODY, _INDENT, room)
                yield Piece(side_by_side(name, cell(str(page_number), BODY, 0, width, RIGHT)))
