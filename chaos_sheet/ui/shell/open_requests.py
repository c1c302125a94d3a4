"""Opens the campaigns that the system asks for: on the command line, or from the macOS Dock."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from chaos_sheet.ui.shell.main_window import MainWindow

_RETRY_INTERVAL_MS = 200


class OpenRequests(QObject):
    """Starts the window once events are running, and then opens each campaign that is asked for.

    A request waits while a dialog is open, as that belongs to the campaign that it would replace.
    Of several that wait, the last is opened.
    """

    def __init__(self, window: MainWindow, campaign: Path | None) -> None:
        super().__init__(window)
        self._window = window
        self._waiting = campaign
        self._has_started = False
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._open_waiting)
        self._timer.start(0)

    def request(self, path: Path) -> None:
        self._waiting = path
        self._timer.start(0)

    def _open_waiting(self) -> None:
        if QApplication.activeModalWidget() or QApplication.activePopupWidget():
            self._timer.start(_RETRY_INTERVAL_MS)
            return
        path = self._waiting
        self._waiting = None
        if not self._has_started:
            self._has_started = True
            self._window.start(path)
        elif path is not None:
            self._open(path)

    def _open(self, path: Path) -> None:
        if self._window.isMinimized():
            self._window.showNormal()
        file = self._window.document.file
        if file is None or file.path.resolve() != path.resolve():
            self._window.files.open(path)
