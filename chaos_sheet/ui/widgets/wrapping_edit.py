"""An editor for one long line of text, which wraps so that all of it shows."""

from math import ceil

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTextEdit, QWidget

from chaos_sheet.ui.widgets.system_keys import is_enter


class WrappingEdit(QTextEdit):
    """A box of plain text that says how high it needs to be. Enter finishes it."""

    entered = Signal()
    height_changed = Signal(int)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(2)
        self.document().documentLayout().documentSizeChanged.connect(self._emit_height)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def _emit_height(self) -> None:
        frame_height = self.height() - self.viewport().height()
        self.height_changed.emit(ceil(self.document().size().height()) + frame_height)
