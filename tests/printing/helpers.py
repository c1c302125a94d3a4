"""Reading the proofs: what was laid out, and what the PDF says."""

from contextlib import closing

from pypdfium2 import PdfDocument
from PySide6.QtCore import QRectF

from chaos_sheet.controllers.print.page_builder import Layout, PrintOptions
from chaos_sheet.controllers.print.print_job import PrintJob
from chaos_sheet.printing.output import paper_size, pdf_bytes
from chaos_sheet.printing.primitives import Box, Emblem, SectionAnchor, TextLine, TickBoxRow
from tests.helpers import shipped

EVERY_LAYOUT = [{"layout": layout} for layout in Layout if layout is not Layout.BLANK] + [
    {"layout": layout, "players": True}
    for layout in (Layout.SHEETS, Layout.CARDS, Layout.GAME_NIGHT)
]
UNPRINTABLE = 50
"""Dots at the paper's edge that a home printer cannot reach."""


def job(campaign, *ids, library=None, **order):
    ids = ids or [each.id for each in campaign.under(None)]
    return PrintJob.of(PrintOptions(subjects=ids, **order), campaign, library or shipped()).finish()


def pdf(done):
    return pdf_bytes(done.pages, done.paper, done.title, lambda: None)


def read(done):
    """The text of each page of the PDF, without the spaces that line breaks would upset."""
    with closing(PdfDocument(pdf(done))) as document:
        return [squashed(page.get_textpage().get_text_bounded()) for page in document]


def squashed(text):
    # PDFium marks a hyphen at the end of a line.
    return "".join(text.replace("\x02", "-").replace("\ufffe", "-").split())


def lines(page):
    """As laid out, each with its box."""
    for mark, box in page.content.placed():
        if isinstance(mark, TextLine):
            line = mark.line
            yield mark.layout.text()[line.textStart() :][: line.textLength()].strip(), box


def assert_tidy(page):
    placed = list(page.content.placed())
    edge = UNPRINTABLE * min(page.size.toTuple()) / paper_size("a4").width()
    printable = QRectF(0, 0, *page.size.toTuple()).adjusted(edge, edge, -edge, -edge)
    for mark, box in placed:
        assert printable.contains(box.topLeft()) and printable.contains(box.bottomRight()), mark
    solid = [box for mark, box in placed if isinstance(mark, TextLine | TickBoxRow | Emblem)]
    assert len(solid) > 1, "a blank page"
    frames = [box for mark, box in placed if isinstance(mark, Box) and mark.outline]
    _assert_apart(sorted((box.adjusted(1, 1, -1, -1) for box in solid), key=QRectF.top))
    for frame in frames:
        cut = [
            b
            for b in solid
            if frame.contains(b.center()) and not frame.contains(b.adjusted(1, 1, -1, -1))
        ]
        assert not cut, "something crosses the edge of its box or card"
    for mark, box in placed:
        if isinstance(mark, SectionAnchor):
            below = QRectF(box.left(), box.bottom(), box.width(), 90)
            assert any(below.intersects(b) and b.top() >= below.top() for _, b in placed), (
                mark.title
            )


def _assert_apart(boxes):
    level = []
    for box in filter(QRectF.isValid, boxes):
        level = [other for other in level if other.bottom() > box.top()]
        assert not any(map(box.intersects, level)), "an overlap"
        level.append(box)
