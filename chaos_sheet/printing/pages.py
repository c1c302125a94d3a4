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
_SQUEEZES = {0.96: 1.15, 0.92: 1.25, 0.88: 1.35, 0.85: 1.45}
"""A smaller scale of print, and the most that a page may then hold."""
_ROOM_FOR_NOTES = 0.6
_POSTER_SCALES = (1.6, 1.4, 1.2)
_ENDLESS = 1e7


def sheet_pages(sheet: Sheet, size: QSizeF, saving_ink: bool, notes: bool = False) -> list[Page]:
    """Set a little smaller if that saves a page. `notes` rules a last page that is half empty."""
    flow = _filled(sheet, size, saving_ink)
    *full, last = flow.pages
    for scale, holds in _SQUEEZES.items():
        if len(full) * holds >= len(full) + last.used or (full and sheet.sections[-1] == NOTES):
            squeezed = _filled(sheet, size * (1 / scale), saving_ink)
            if len(squeezed.pages) <= len(full):
                flow = squeezed
                break
    if notes and flow.pages[-1].used < _ROOM_FOR_NOTES:
        flow.add_sections([NOTES])
    return flow.pages


def poster_pages(sheet: Sheet, size: QSizeF, saving_ink: bool) -> list[Page]:
    """Framed, in the largest print that keeps it to one page."""
    for scale in _POSTER_SCALES:
        flow = Flow(sheet, size * (1 / scale), saving_ink)
        flow.put(poster_title(flow, flow.width * (scale - 1) * 0.45 + 260))
        flow.add_sections(sheet.sections, most_columns=1 if scale > _POSTER_SCALES[-1] else 2)
        if len(flow.pages) == 1:
            break
    return [framed(page, flow.palette.accent) for page in flow.pages]


def endless_page(sheet: Sheet, width: float, poster: bool) -> Page:
    """All of a sheet on one page, as long as it needs to be."""
    flow = Flow(sheet, QSizeF(width / _POSTER_SCALES[0] if poster else width, _ENDLESS), False)
    flow.put(poster_title(flow, 520) if poster else title(flow))
    flow.add_sections(sheet.sections, most_columns=1 if poster else 2)
    page = evolve(flow.pages[0], size=QSizeF(flow.width + 2 * MARGIN, flow.y + MARGIN))
    return framed(page, flow.palette.accent) if poster else page


def numbered(pages: Sequence[Page], first: int = 1, total: int | None = None) -> list[Page]:
    """With a foot that says whose each is, and its place."""

    def footed(number: int, page: Page) -> Page:
        width = page.size.width() - 2 * MARGIN
        name = cell(page.title, SMALL, 0, width * 0.8)
        count = cell(f"{number} of {total or len(pages)}", SMALL, 0, width, RIGHT)
        foot = stack([rule(width, weight=1), Strip(6), side_by_side(name, count)])
        foot = foot.at(MARGIN, page.size.height() - MARGIN - FOOT + 30)
        return evolve(page, content=side_by_side(page.content, foot))

    return [footed(*each) for each in enumerate(pages, first)]


def title(flow: Flow) -> Strip:
    sheet = flow.sheet
    left = _SIGIL + 50
    room = flow.width - left
    name = short(sheet.title, LONGEST_TITLE)
    words = [cell(name, blackletter(name, flow.palette.accent, room, 32, 14), left, room)]
    for text, style in (
        (sheet.subtitle, Style(11, italic=True)),
        ("  ·  ".join(sheet.standing), Style(8.5, FAINT)),
    ):
        words += [Strip(11), cell(short(text, 400), style, left, room)] if text else []
    lines = stack(words)
    middle = max(0, (_SIGIL - lines.height) / 2)
    return side_by_side(emblem(sheet.sigil, flow.palette, _SIGIL), lines.at(0, middle))


def poster_title(flow: Flow, sigil: float) -> Strip:
    sheet = flow.sheet
    width = flow.width
    accent = flow.palette.accent
    name = short(sheet.title, LONGEST_TITLE)
    return stack(
        [
            emblem(sheet.sigil, flow.palette, sigil).at((width - sigil) / 2),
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
    whole = QRectF(0, 0, page.size.width(), page.size.height())
    frames = (
        Box(whole.adjusted(inset, inset, -inset, -inset), outline=colour, weight=weight)
        for inset, weight in ((80, 5), (92, 1.5))
    )
    return evolve(page, content=page.content.over(*frames))


def _filled(sheet: Sheet, size: QSizeF, saving_ink: bool) -> Flow:
    flow = Flow(sheet, size, saving_ink)
    flow.put(title(flow))
    flow.add_sections(sheet.sections)
    return flow
