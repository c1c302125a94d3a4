"""Telling the GM what went wrong, and that long work is going on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QProgressDialog, QWidget

from chaos_sheet.errors import UserError

Button = QMessageBox.StandardButton
_PATIENCE = 0.25
"""Seconds before progress is shown."""
_BREATH = 0.05


def ask(parent: QWidget, text: str, more: str, buttons: Button, default: Button) -> Button:
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Chaos Sheet", "", buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{text}\n\n{more}".strip())
    box.setDefaultButton(default)
    answer = Button(box.exec())
    box.deleteLater()
    return answer


@contextmanager
def reporting(parent: QWidget, headline: str = "The tables cannot do that.") -> Iterator[None]:
    try:
        yield
    except UserError as error:
        ask(parent, headline, str(error), Button.Ok, Button.Ok)


class _Cancelled(Exception):
    pass


@contextmanager
def progress(parent: QWidget, text: str, total: int = 0) -> Iterator[Callable[..., None]]:
    """Call what this gives after each part of the work. If the GM cancels, the block is left."""
    dialog = QProgressDialog(text, "Cancel", 0, total, parent)
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.setAutoReset(False)
    dialog.reset()
    due, done = monotonic() + _PATIENCE, 0

    def advance(to: int | None = None) -> None:
        nonlocal due, done
        done = done + 1 if to is None else to
        if monotonic() > due:
            due = monotonic() + _BREATH
            dialog.show()
            dialog.setValue(done)
            QApplication.processEvents()
        if dialog.wasCanceled():
            raise _Cancelled

    try:
        with suppress(_Cancelled):
            yield advance
    finally:
        dialog.hide()
        dialog.deleteLater()
