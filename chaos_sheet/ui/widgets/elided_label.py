"""A one-line label that never widens its layout."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from chaos_sheet.ui.models.base import tooltip
from chaos_sheet.ui.widgets.painted import painting


class ElidedLabel(QLabel):
    """A plain-text label whose text ends in "…" if it is too long. Its tooltip has it all."""

    def __init__(self, font: QFont) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setFont(font)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setToolTip(tooltip(text) or "")

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with painting(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)
