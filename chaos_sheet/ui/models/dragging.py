"""What is being dragged, as Qt carries it."""

import json

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from chaos_sheet.domain.game import Dragged

MIME_TYPE = "application/x-chaos-sheet"


def pack(dragged: Dragged | None) -> QMimeData:
    data = QMimeData()
    if dragged is not None:
        data.setData(MIME_TYPE, json.dumps([dragged.subject, dragged.keys]).encode())
    return data


def unpack(data: QMimeData) -> Dragged | None:
    if not data.hasFormat(MIME_TYPE):
        return None
    subject, keys = json.loads(bytes(data.data(MIME_TYPE).data()))
    return Dragged(subject, tuple(keys))


def on_the_clipboard() -> QMimeData:
    """Qt gives None for one that has never held anything."""
    return QGuiApplication.clipboard().mimeData() or QMimeData()
