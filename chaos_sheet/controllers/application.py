"""The Qt application."""

from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class Application(QApplication):
    """An application that passes on the files that macOS asks it to open.

    An event filter would do the same, but would run Python for every event of every widget.
    """

    file_requested = Signal(object)
    """Emitted with the path of a file that was dropped on the Dock or opened from the Finder."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_requested.emit(Path(event.file()))
            return True
        return super().event(event)
