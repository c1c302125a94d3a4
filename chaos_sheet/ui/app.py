"""The entry point of the graphical interface, which starts Qt and opens the main window."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from chaos_sheet.controllers.garbage_collection import collect_garbage_less_often
from chaos_sheet.controllers.qt_start import load_qt, start_with_screen

if TYPE_CHECKING:
    from chaos_sheet.ui.shell.main_window import MainWindow


def run_window(campaign: Path | None, packs: Sequence[Path]) -> int:
    """Opens the main window, runs Qt's event loop and returns its exit code."""
    collect_garbage_less_often()
    # Qt is imported only now, so that a failure to load it gets a plain message.
    load_qt()
    from chaos_sheet.controllers.application import Application

    _start_qt()
    from chaos_sheet.ui.shell.open_requests import OpenRequests

    window = open_window(packs)
    sys.excepthook = window.warning_bar.report
    requests = OpenRequests(window, campaign)
    application = Application.instance()
    if isinstance(application, Application):
        application.file_requested.connect(requests.request)
    window.first_painted.connect(window.plugins.preload)
    return Application.exec()


def open_window(packs: Sequence[Path] = ()) -> "MainWindow":
    """Returns the window, on screen and with an empty campaign."""
    from chaos_sheet.controllers.campaign.document import CampaignDocument
    from chaos_sheet.controllers.packs.installed import InstalledPacks
    from chaos_sheet.controllers.preferences import Preferences
    from chaos_sheet.ui.games.registry import PLUGIN_INFO
    from chaos_sheet.ui.shell.main_window import MainWindow

    window = MainWindow(CampaignDocument(InstalledPacks.read(packs)), Preferences(), PLUGIN_INFO)
    window.show()
    return window


def _start_qt() -> None:
    from PySide6.QtWidgets import QApplication

    start_with_screen()
    QApplication.setApplicationName("Chaos Sheet")
    QApplication.setDesktopFileName("chaos-sheet")
