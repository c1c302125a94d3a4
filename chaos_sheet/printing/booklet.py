"""Many sheets as one book: with contents, or folded into a booklet."""

from collections.abc import Iterator, Sequence

from attrs import evolve, frozen
from PySide6.QtCore import QSizeF

from chaos_sheet.domain.sheets.blocks import NOTES, Sheet
from chaos_sheet.printing.blocks import Piece
from chaos_sheet.printing.flow import Flow
from chaos_sheet.printing.pages import LONGEST_TITLE, framed, numbered, poster_title, title
from chaos_sheet.printing.palette import LINE, Palette
from chaos_sheet.printing.primitives import Headline, Page, Strip, emblem, rule, side_by_side, stack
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
    sheet: Sheet
    pages: Sequence[Page]
    itemised: bool = False
    """The contents list its sections too."""


def with_contents(
    cover: Sheet, chapters: Sequence[Chapter], size: QSizeF, saving_ink: bool
) -> list[Page]:
    def contents(first: int) -> list[Page]:
        flow = Flow(cover, size, saving_ink)
        flow.put(stack([title(flow), Strip(40)]))
        for chapter in chapters:
            flow.add(list(_entry(chapter, first, flow.width, saving_ink)))
            first += len(chapter.pages)
        flow.add_sections([NOTES] if flow.pages[-1].used < _ROOM_FOR_NOTES else [])
        return flow.pages

    # Its own length shifts the numbers in it.
    front = contents(2)
    front = front if len(front) == 1 else contents(len(front) + 1)
    return numbered([*front, *(page for chapter in chapters for page in chapter.pages)])


def booklet(cover: Sheet, story: Sheet, size: QSizeF, saving_ink: bool) -> list[Page]:
    """Two pages to a side, in the order that reads on once they are printed back to back."""
    half = QSizeF(size.height() / 2, size.width())
    front = Flow(cover, half, saving_ink)
    front.put(poster_title(front, 640).at(0, 120))
    front.add_sections(cover.sections, most_columns=1)
    inside = Flow(story, half, saving_ink)
    inside.put(title(inside))
    inside.add_sections(story.sections, most_columns=1)
    spare = Flow(story, half, saving_ink)
    spare.add_sections([NOTES])
    first, *rest = *front.pages, *inside.pages
    rest += spare.pages * (-(len(rest) + 1) % 4)
    pages = [framed(first, front.palette.accent), *numbered(rest, 2, len(rest) + 1)]
    sides = ((pages[-1 - n], pages[n])[:: -1 if n % 2 else 1] for n in range(len(pages) // 2))
    return [
        evolve(
            left,
            size=size.transposed(),
            content=side_by_side(left.content, right.content.at(half.width())),
        )
        for left, right in sides
    ]


def _entry(chapter: Chapter, first: int, width: float, saving_ink: bool) -> Iterator[Piece]:
    sheet = chapter.sheet
    palette = Palette.of(chapter.sheet.colour, saving_ink)
    room = width - _INDENT - _NUMBER
    words = [
        cell(
            short(sheet.title, LONGEST_TITLE),
            Style(16, palette.accent, blackletter=True),
            _INDENT,
            room,
        ),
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
    number = cell(str(first), Style(14), 0, width, RIGHT)
    row = side_by_side(emblem(sheet.sigil, palette, _SIGIL), stack(words), number)
    yield Piece(stack([Strip(16), rule(width, LINE, 1), Strip(16), row]))
    for place, page in enumerate(chapter.pages if chapter.itemised else (), first):
        for mark, _ in page.content.placed():
            if isinstance(mark, Headline) and mark.title != NOTES.title:
                name = cell(mark.title, BODY, _INDENT, room)
                yield Piece(side_by_side(name, cell(str(place), BODY, 0, width, RIGHT)))
