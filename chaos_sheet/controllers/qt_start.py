"""Starting Qt, with a message in place of its abort when it cannot start."""

import os
import sys
from importlib import import_module

from chaos_sheet.errors import UserError

_NO_SCREEN = """there is no screen to open the window on ({reason}).
Everything else works without one. For a champion on paper:
  chaos-sheet roll --god khorne --rewards 6 --save rivals.toml --pdf rival.pdf"""


def start_without_screen() -> None:
    """Enough of Qt to lay out pages."""
    load_qt()
    from PySide6.QtGui import QGuiApplication

    if QGuiApplication.instance() is None:
        # Windows and macOS always have a screen, and their own platforms handle fonts best.
        QGuiApplication(["chaos-sheet", *(["-platform", "offscreen"] * _on_free_desktop())])


def start_with_screen() -> None:
    wanted = ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY")
    if _on_free_desktop() and not any(map(os.environ.get, wanted)):
        raise UserError(_NO_SCREEN.format(reason="DISPLAY is not set"))
    load_qt()
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    heard: list[str] = []

    def listen(kind: QtMsgType, _context: object, message: str) -> None:
        heard.append(message.strip())
        if kind is QtMsgType.QtFatalMsg:
            # Qt aborts as soon as this returns, so there is no raising from here.
            print(f"chaos-sheet: {_NO_SCREEN.format(reason=heard[0])}", file=sys.stderr, flush=True)
            os._exit(1)

    if QApplication.instance() is None:
        qInstallMessageHandler(listen)
        QApplication(["chaos-sheet"])
        qInstallMessageHandler(None)


def load_qt() -> None:
    try:
        import_module("PySide6.QtGui")
    except ImportError as error:
        advice = "`python3 packaging/run.py` installs or names the libraries that it needs."
        raise UserError(f"Qt cannot be loaded: {error}. {advice}") from error


def _on_free_desktop() -> bool:
    return sys.platform not in ("win32", "darwin")
