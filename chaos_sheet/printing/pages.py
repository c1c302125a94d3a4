"""A sheet as full pages: for the GM, or as a poster for the players."""

from collections.abc import Sequence

from attrs import evolve
from PySide6.QtCore import QRectF, QSizeF

from chaos_sheet.domain.sheets.blocks import NOTES, Sheet
from chaos_sheet.printing.flow import FOOT, MARGIN, Flow
from chaos_sheet.printing.palette import FAINT
from chaos_sheet.printing.primitives import Box, Page, Strip, emblem, rule, side_by_side, stack
from chaos_sheet.printing.text_layout import CENTRE, RIGHT, SMALL, Style, blackletter, cell, short

LONGEST_TITLE = 200
_SIGIL = 280
_SMALLER_SCALES = {0.96: 0.93, 0.92: 1.0, 0.88: 1.1, 0.85: 1.24}
"""Each smaller scale of print, and the greatest `Flow.length` that is likely to fit a page then."""
_MOST_PAGES_SHRUNK = 5
"""A longer sheet could always lose a page, which is not worth smaller print on all the rest."""
_ROOM_FOR_NOTES = 0.7
_POSTER_SCALES = (1.6, 1.4, 1.2)
_ENDLESS = 1e7


def sheet_pages(sheet: Sheet, size: QSizeF, saving_ink: bool, notes: bool = False) -> list[Page]:
    """Returns the sheet's pages, in slightly smaller print if that saves a page.

    With `notes`, a last page that has room is ruled for writing.
    """
    flow = _laid_out(sheet, size, saving_ink)
    one_fewer = len(flow.pages) - 1
    for scale, capacity in _SMALLER_SCALES.items():
        if one_fewer < _MOST_PAGES_SHRUNK and flow.length < one_fewer * capacity:
            smaller = _laid_out(sheet, size * (1 / scale), saving_ink)
            if len(smaller.pages) <= one_fewer:
                flow = smaller
                break
    if notes and flow.pages[-1].used < _ROOM_FOR_NOTES:
        flow.add_sections([NOTES])
    return flow.pages


def poster_pages(sheet: Sheet, size: QSizeF, saving_ink: bool) -> list[Page]:
    """Returns the sheet framed, in the largest print that keeps it to one page."""
    for scale in _POSTER_SCALES:
        flow = Flow(sheet, size * (1 / scale), saving_ink)
        sigil_size = flow.width * (scale - 1) * 0.45 + 260
        flow.put(poster_title(flow, sigil_size))
        flow.add_sections(sheet.sections, most_columns=1 if scale > _POSTER_SCALES[-1] else 2)
        if len(flow.pages) == 1:
            break
    return [framed(page, flow.palette.accent) for page in flow.pages]


def single_long_page(sheet: Sheet, width: float, poster: bool) -> Page:
    """Returns all of a sheet on one page, as long as it needs to be."""
    if poster:
        flow = Flow(sheet, QSizeF(width / _POSTER_SCALES[0], _ENDLESS), saving_ink=False)
        flow.put(poster_title(flow, 520))
        flow.add_sections(sheet.sections, most_columns=1)
    else:
        flow = _laid_out(sheet, QSizeF(width, _ENDLESS), saving_ink=False)
    page = evolve(flow.pages[0], size=QSizeF(flow.width + 2 * MARGIN, flow.y + MARGIN))
    return framed(page, flow.palette.accent) if poster else page


def with_page_numbers(
    pages: Sequence[Page], first: int = 1, total: int | None = None
) -> list[Page]:
    """Returns the pages, each with a footer that gives its title and number."""

    def with_footer(number: int, page: Page) -> Page:
        width = page.size.width() - 2 * MARGIN
        name = cell(page.title, SMALL, 0, width * 0.8)
        count = cell(f"{number} of {total or len(pages)}", SMALL, 0, width, RIGHT)
        footer = stack([rule(width, weight=1), Strip(6), side_by_side(name, count)])
        footer = footer.at(MARGIN, page.size.height() - MARGIN - FOOT + 30)
        return evolve(page, content=side_by_side(page.content, footer))

    return [with_footer(number, page) for number, page in enumerate(pages, first)]


def title(flow: Flow) -> Strip:
    """Returns the top of a sheet: its sigil, with the title and subtitle beside it."""
    sheet = flow.sheet
    left = _SIGIL + 50
    room = flow.width - left
    name = short(sheet.title, LONGEST_TITLE)
    words = [cell(name, blackletter(name, flow.palette.accent, room, 32, 14), left, room)]
    if sheet.subtitle:
        words += [Strip(11), cell(short(sheet.subtitle, 400), Style(11, italic=True), left, room)]
    if standing := "  ·  ".join(sheet.standing):
        words += [Strip(11), cell(short(standing, 400), Style(8.5, FAINT), left, room)]
    lines = stack(words)
    top = max(0, (_SIGIL - lines.height) / 2)
    return side_by_side(emblem(sheet.sigil, flow.palette, _SIGIL), lines.at(0, top))


def poster_title(flow: Flow, sigil_size: float) -> Strip:
    """Returns the top of a poster: a centred sigil, with the title below it."""
    sheet = flow.sheet
    width = flow.width
    accent = flow.palette.accent
    name = short(sheet.title, LONGEST_TITLE)
    return stack(
        [
            emblem(sheet.sigil, flow.palette, sigil_size).at((width - sigil_size) / 2),
            Strip(24),
            cell(name, blackletter(name, accent, width, 30, 14), 0, width, CENTRE),
            Strip(8),
            cell(short(sheet.subtitle, LONGEST_TITLE), Style(11, italic=True), 0, width, CENTRE),
            Strip(24),
            rule(width / 4, accent).at(width * 3 / 8),
            Strip(10),
        ]
    )


def framed(page: Page, colour: str) -> Page:
    """Returns the page with a double border."""
    whole = QRectF(0, 0, page.size.width(), page.size.height())
    frames = (
        Box(whole.adjusted(inset, inset, -inset, -inset), outline=colour, weight=weight)
        for inset, weight in ((80, 5), (92, 1.5))
    )
    return evolve(page, content=page.content.over(*frames))


def _laid_out(sheet: Sheet, size: QSizeF, saving_ink: bool) -> Flow:
    flow = Flow(sheet, size, saving_ink)
    flow.put(title(flow))
    flow.add_sections(sheet.sections)
    return flow
