"""What the window says of the campaign's file, in its title and its status bar."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QMainWindow

from chaos_sheet.controllers.campaign.document import CampaignDocument

_MESSAGE_MS = 3000


class StatusLine(QLabel):
    """The status bar's text, which says whether the campaign is saved. It keeps the title too."""

    def __init__(self, window: QMainWindow, document: CampaignDocument) -> None:
        super().__init__()
        self._window = window
        self._document = document
        self.setObjectName("faint")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setIndent(8)
        self.setMinimumWidth(1)
        window.statusBar().addWidget(self, 1)
        document.status_changed.connect(self._refresh)
        self._refresh()

    def show_message(self, text: str) -> None:
        """Shows a message in its place for a few seconds."""
        self._window.statusBar().showMessage(text, _MESSAGE_MS)

    def _refresh(self) -> None:
        document = self._document
        # Qt puts its "modified" mark in place of [*], and reads a doubled one as literal text.
        name = document.title.replace("[*]", "[*][*]")
        self._window.setWindowTitle(f"{name}[*] – Chaos Sheet")
        self._window.setWindowModified(document.unsaved)
        if document.unsaved:
            self.setText("Unsaved changes")
        elif document.file:
            self.setText(f"Saved in {document.file.path.absolute()}")
        else:
            self.clear()
