"""Functions that start Qt, and give a message in place of its abort when it cannot start."""

import builtins
import os
import sys
from importlib import import_module

from chaos_sheet.errors import UserError

_NO_SCREEN = """there is no screen to open the window on ({reason}).
Everything else works without one. For a champion on paper:
  chaos-sheet roll --god khorne --rewards 6 --save rivals.toml --pdf rival.pdf"""


def start_without_screen() -> None:
    """Starts enough of Qt to lay out pages, unless it is already running."""
    load_qt()
    from PySide6.QtGui import QGuiApplication

    if QGuiApplication.instance() is None:
        arguments = ["chaos-sheet"]
        # Windows and macOS always have a screen, and their own platforms handle fonts best.
        if _uses_x11_or_wayland():
            arguments += ["-platform", "offscreen"]
        QGuiApplication(arguments)


def start_with_screen() -> None:
    """Starts Qt for showing windows, unless it is already running.

    Raises `UserError` if no screen is set. If Qt itself then fails, the process exits.
    """
    screen_variables = ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY")
    if _uses_x11_or_wayland() and not any(map(os.environ.get, screen_variables)):
        raise UserError(_NO_SCREEN.format(reason="DISPLAY is not set"))
    load_qt()
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler

    from chaos_sheet.controllers.application import Application

    messages: list[str] = []

    def handle_message(kind: QtMsgType, _context: object, message: str) -> None:
        messages.append(message.strip())
        if kind is QtMsgType.QtFatalMsg:
            # Qt aborts as soon as this returns, so an exception would not get out.
            explanation = _NO_SCREEN.format(reason=messages[0])
            print(f"chaos-sheet: {explanation}", file=sys.stderr, flush=True)
            os._exit(1)

    if Application.instance() is None:
        qInstallMessageHandler(handle_message)
        Application(["chaos-sheet"])
        qInstallMessageHandler(None)


def load_qt() -> None:
    """Imports Qt, and raises `UserError` with advice if that fails."""
    plain_import = builtins.__import__
    try:
        import_module("PySide6.QtGui")
    except ImportError as error:
        advice = "`python3 packaging/run.py` installs or names the libraries that it needs."
        raise UserError(f"Qt cannot be loaded: {error}. {advice}") from error
    # To offer `from __feature__ import`, which nothing here uses, PySide replaces `import` with
    # one that reads the source of every later module and keeps it in memory.
    builtins.__import__ = plain_import


def _uses_x11_or_wayland() -> bool:
    return sys.platform not in ("win32", "darwin")
