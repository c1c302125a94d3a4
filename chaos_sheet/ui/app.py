"""Opening the window."""

from collections.abc import Sequence
from pathlib import Path

from chaos_sheet.controllers.qt_start import start_with_screen
from chaos_sheet.controllers.shelf import Shelf


def run_window(campaign: Path | None, packs: Sequence[Path]) -> int:
    start_with_screen()
    # Only now is Qt known to load.
    from PySide6.QtWidgets import QApplication

    from chaos_sheet.controllers.desk import Desk
    from chaos_sheet.controllers.preferences import Preferences
    from chaos_sheet.ui.games import GAME_PAGES
    from chaos_sheet.ui.shell.window import MainWindow

    QApplication.setApplicationName("Chaos Sheet")
    window = MainWindow(Desk(Shelf.read(packs)), Preferences(), GAME_PAGES)
    window.start(campaign)
    return QApplication.exec()
