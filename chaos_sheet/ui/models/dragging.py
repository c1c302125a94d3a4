"""Conversion between dragged things and Qt's MIME data."""

import json

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from chaos_sheet.domain.game import Dragged

MIME_TYPE = "application/x-chaos-sheet"


def pack(dragged: Dragged | None) -> QMimeData:
    """Returns MIME data that holds `dragged`, or empty data for None."""
    data = QMimeData()
    if dragged is not None:
        data.setData(MIME_TYPE, json.dumps([dragged.subject, dragged.keys]).encode())
    return data


def unpack(data: QMimeData) -> Dragged | None:
    """Returns what `pack` stored, or None if the data is of another kind."""
    if not data.hasFormat(MIME_TYPE):
        return None
    subject, keys = json.loads(bytes(data.data(MIME_TYPE).data()))
    return Dragged(subject, tuple(keys))


def clipboard_data() -> QMimeData:
    """Returns the clipboard's data. Qt itself gives None if it has never held anything."""
    return QGuiApplication.clipboard().mimeData() or QMimeData()
