"""Opening the window. Each import waits until it is needed, so that something is seen at once."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from chaos_sheet.controllers.qt_start import load_qt, start_with_screen

if TYPE_CHECKING:
    from chaos_sheet.ui.shell.frame import Frame
    from chaos_sheet.ui.shell.shell import Shell

_LONGEST_WAIT = 500
"""Milliseconds, for a window that starts hidden or behind others and is never painted."""


def run_window(campaign: Path | None, packs: Sequence[Path]) -> int:
    load_qt()
    from PySide6.QtCore import QEventLoop, Qt, QTimer
    from PySide6.QtWidgets import QApplication

    from chaos_sheet.controllers.preferences import Preferences

    preferences = Preferences()
    # Qt reads this only as it starts, and then scales every widget with its text.
    scale = "QT_SCALE_FACTOR"
    own = os.environ.get(scale)
    os.environ[scale] = own or str(int(preferences.text_size) / 100)
    start_with_screen()
    if own is None:
        del os.environ[scale]
    QApplication.setApplicationName("Chaos Sheet")
    QApplication.setDesktopFileName("chaos-sheet")

    from chaos_sheet.ui.shell.frame import Frame

    frame, waiting = Frame(preferences), QEventLoop()
    frame.painted.connect(waiting.quit, Qt.ConnectionType.QueuedConnection)
    QTimer.singleShot(_LONGEST_WAIT, waiting.quit)
    frame.show()
    waiting.exec()
    if not frame.isVisible():
        return 0
    shell = furnish(frame, packs)
    sys.excepthook = shell.safety.report
    QTimer.singleShot(0, lambda: shell.start(campaign))
    return QApplication.exec()


def furnish(frame: "Frame", packs: Sequence[Path] = ()) -> "Shell":
    from chaos_sheet.controllers.campaign.document import CampaignDocument
    from chaos_sheet.controllers.packs.installed import InstalledPacks
    from chaos_sheet.ui.games.registry import GAME_PAGES
    from chaos_sheet.ui.shell.shell import Shell

    return Shell(frame, CampaignDocument(InstalledPacks.read(packs)), GAME_PAGES)
