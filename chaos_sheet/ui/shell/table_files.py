"""Saving the tables and reading them again, and telling the GM how that went."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QWidget

from chaos_sheet.controllers.campaign.autosave import Autosave
from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.errors import UserError
from chaos_sheet.ui.widgets.messages import Button, ask, report_user_errors
from chaos_sheet.ui.widgets.unfinished_text import is_typing


class TableFiles(QObject):
    """Keeps the packs on disk and those in the window the same."""

    status_message = Signal(str)
    """Emitted with text for the status bar."""

    def __init__(self, window: QWidget, pack_editor: PackEditor, autosave: Autosave) -> None:
        super().__init__(window)
        self._window = window
        self._pack_editor = pack_editor
        autosave.polled.connect(self._reread)
        # Queued, as it comes from the thread that writes the packs.
        queued = Qt.ConnectionType.QueuedConnection
        pack_editor.autosave.set_aside.connect(self._report_set_aside_table, queued)

    def save(self) -> bool:
        """Saves the tables, and returns whether that worked."""
        with report_user_errors(self._window, "The tables were not saved."):
            self._pack_editor.autosave.save()
            return True
        return False

    def may_close(self) -> bool:
        """Saves the tables, and returns whether that worked or the GM chose to discard them."""
        try:
            self._pack_editor.autosave.save()
        except UserError as error:
            text = "The tables cannot be saved."
            buttons = Button.Discard | Button.Cancel
            return ask(self._window, text, str(error), buttons, Button.Cancel) == Button.Discard
        return True

    def _reread(self) -> None:
        is_busy = QApplication.activeModalWidget() or is_typing()
        if not is_busy and self._pack_editor.reread():
            text = "The packs were changed by something else, and have been read again."
            self.status_message.emit(text)

    def _report_set_aside_table(self, path: str) -> None:
        text = "Something else changed this table while you were editing it."
        ask(self._window, text, f"Its version is kept as {path}.", Button.Ok, Button.Ok)
