"""Sends pages to a PDF or a printer."""

import re
from collections.abc import Callable, Sequence

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QSizeF
from PySide6.QtGui import (
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTransform,
)

from chaos_sheet.errors import UserError
from chaos_sheet.printing.primitives import DPI, Page

_UNICODE_MAP = re.compile(rb"(?<=> )\[(?:<[0-9A-F]{4}> ?)+\](?=\n(?:endbfrange|<))")
PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}


def paper_size(paper: str) -> QSizeF:
    """Returns the size in dots of one of the `PAPERS`."""
    return QSizeF(QPageSize(PAPERS[paper]).sizePixels(DPI))


def set_paper(device: QPagedPaintDevice, paper: str, pages: Sequence[Page]) -> None:
    """Sets the device's paper size, and its orientation to suit the pages."""
    device.setPageSize(QPageSize(PAPERS[paper]))
    if any(page.size.width() > page.size.height() for page in pages):
        device.setPageOrientation(QPageLayout.Orientation.Landscape)


def pdf_bytes(
    pages: Sequence[Page], paper: str, title: str, on_progress: Callable[[], object]
) -> bytes:
    """Returns the pages as a PDF file. `on_progress` is called after each page."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(DPI)
    set_paper(writer, paper, pages)
    writer.setPageMargins(QMarginsF())
    writer.setTitle(title)
    writer.setCreator("Chaos Sheet")
    paint(pages, writer, on_progress)
    # Qt takes the space's glyph for a tab, so that copied text would have tabs between its words.
    data = bytes(buffer.data().data())
    return _UNICODE_MAP.sub(lambda found: found[0].replace(b"<0009>", b"<0020>"), data)


def paint(
    pages: Sequence[Page], device: QPagedPaintDevice, on_progress: Callable[[], object]
) -> None:
    """Draws the pages on the device, calling `on_progress` after each page.

    A page is scaled to fit, so a printer with other paper still breaks pages alike.
    """
    if not pages:
        raise UserError("There are no such pages.")
    with QPainter(device) as painter:
        if not painter.isActive():
            raise UserError("The printer could not be started.")
        for number, page in enumerate(pages):
            if number > 0:
                device.newPage()
            scale = min(device.width() / page.size.width(), device.height() / page.size.height())
            painter.setTransform(QTransform.fromScale(scale, scale))
            page.draw(painter)
            on_progress()
