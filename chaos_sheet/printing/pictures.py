"""Pages and tokens as PNG files, and photographs as portraits."""

from PySide6.QtCore import QBuffer, QIODevice, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter, QPen

from chaos_sheet.domain.sheets.blocks import Sheet
from chaos_sheet.domain.sheets.sigil import Portrait
from chaos_sheet.printing.fonts_and_colours import colours
from chaos_sheet.printing.palette import PAPER, Palette
from chaos_sheet.printing.primitives import Page
from chaos_sheet.printing.sigil import draw_sigil

PORTRAIT_PIXELS = 768
TOKEN_PIXELS = 512
_TALLEST = 30_000
"""Qt paints no further than 32,767 pixels."""


def page_picture(page: Page, pixels: int) -> QImage:
    """Returns the page as an image `pixels` wide, or narrower if it is very long."""
    scale = min(pixels / page.size.width(), _TALLEST / page.size.height())
    image = QImage((page.size * scale).toSize(), QImage.Format.Format_RGB32)
    image.fill(QColor(PAPER))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        page.draw(painter)
    return image


def token(sheet: Sheet, pixels: int = TOKEN_PIXELS) -> QImage:
    """Returns the sheet's sigil or portrait on a disc, with transparent corners."""
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    accent = QColor(Palette.of(sheet.colour, saving=False).accent)
    ring = pixels / 24

    def inset(by: float) -> QRectF:
        return QRectF(image.rect()).adjusted(by, by, -by, -by)

    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(accent, ring))
        painter.setBrush(QColor(colours()["light"]["page"]))
        painter.drawEllipse(inset(ring / 2 + 1))
        margin = ring * (0.5 if sheet.sigil.portrait else 1.8)
        draw_sigil(painter, sheet.sigil, inset(margin), accent)
    return image


def portrait(picture: QImage, square: QRect) -> Portrait:
    """Returns a square part of the picture as a JPEG portrait, scaled down if it is large."""
    side = min(square.width(), PORTRAIT_PIXELS)
    smooth = Qt.TransformationMode.SmoothTransformation
    part = picture.copy(square).scaled(side, side, Qt.AspectRatioMode.IgnoreAspectRatio, smooth)
    # A fresh image puts white behind transparent parts, and drops the photograph's metadata.
    flat = QImage(side, side, QImage.Format.Format_RGB32)
    flat.fill(QColor(PAPER))
    with QPainter(flat) as painter:
        painter.drawImage(flat.rect(), part)
    return Portrait(image_bytes(flat, b"jpeg", quality=82))


def image_bytes(image: QImage, kind: bytes = b"png", quality: int = -1) -> bytes:
    """Returns the bytes of an image file in the format `kind`."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(buffer, kind)
    writer.setQuality(quality)
    writer.write(image)
    return bytes(buffer.data().data())
