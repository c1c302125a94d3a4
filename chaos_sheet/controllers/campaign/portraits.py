"""Functions that read a picture to make a portrait from."""

from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage, QImageReader

from chaos_sheet.errors import UserError

MAX_MEGAPIXELS = 60


def picture_file_patterns() -> str:
    """Returns a file dialog's patterns for the picture formats that Qt can read here."""
    formats = QImageReader.supportedImageFormats()
    extensions = [bytes(format.data()).decode() for format in formats]
    return " ".join(f"*.{extension}" for extension in extensions)


def read_picture(path: Path) -> QImage:
    """Returns the picture in a file. Raises `UserError` if it is unreadable or too large."""
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    if reader.size().width() * reader.size().height() > MAX_MEGAPIXELS * 1_000_000:
        raise UserError(f"{path}: it is larger than the limit of {MAX_MEGAPIXELS} megapixels.")
    picture = reader.read()
    if picture.isNull():
        raise UserError(f"{path}: {reader.errorString()}. A PNG or JPEG picture will do.")
    return picture


def picture_in(mime_data: QMimeData) -> QImage:
    """Returns the picture on the clipboard or in a drop. A web address is never fetched."""
    # A file manager may add the file's icon as an image, so the file comes first.
    for url in mime_data.urls():
        if url.isLocalFile():
            return read_picture(Path(url.toLocalFile()))
    picture = mime_data.imageData()
    if not isinstance(picture, QImage) or picture.isNull():
        raise UserError("Copy the picture itself, or its file, rather than words or a web address.")
    return picture
