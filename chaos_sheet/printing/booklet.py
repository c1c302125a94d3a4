"""Lays a cover and a long sheet out as a folded booklet."""

from attrs import evolve
from PySide6.QtCore import QSizeF

from chaos_sheet.domain.sheets.blocks import NOTES, Sheet
from chaos_sheet.printing.flow import Flow
from chaos_sheet.printing.pages import framed, poster_title, title, with_page_numbers
from chaos_sheet.printing.primitives import Page, side_by_side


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
