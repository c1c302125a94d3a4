"""Message boxes, error reports and progress dialogs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from time import monotonic

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QProgressDialog, QWidget

from chaos_sheet.errors import UserError

Button = QMessageBox.StandardButton
_SHOW_DELAY = 0.25
"""Seconds before progress is shown."""
_UPDATE_INTERVAL = 0.05
"""Seconds between updates of the progress dialog."""


def ask(parent: QWidget, text: str, more: str, buttons: Button, default: Button) -> Button:
    """Shows `text`, with `more` as a second paragraph, and returns the button pressed."""
    message = f"{text}\n\n{more}".strip()
    return _answer_to(_message_box(parent, message, buttons, default))


def may_discard(parent: QWidget, question: str) -> bool:
    """Asks the question, and returns whether the GM chose to throw his work away."""
    box = _message_box(parent, question, Button.Discard | Button.Cancel, Button.Cancel)
    box.button(Button.Discard).setText("&Throw it away")
    box.button(Button.Cancel).setText("&Go back")
    return _answer_to(box) == Button.Discard


def _message_box(parent: QWidget, text: str, buttons: Button, default: Button) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Chaos Sheet", "", buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setDefaultButton(default)
    return box


def _answer_to(box: QMessageBox) -> Button:
    answer = Button(box.exec())
    box.deleteLater()
    return answer


def bulleted(lines: Sequence[str], most: int = 12) -> str:
    """Returns a list that is short enough for a message."""
    shown = [f"• {line}" for line in lines[:most]]
    if len(lines) > most:
        shown.append(f"And {len(lines) - most} more.")
    return "\n".join(shown)


class Remedy(QObject):
    """A child of the main window that can offer to fix some kinds of error."""

    def offer(self, parent: QWidget, headline: str, error: UserError) -> bool:
        """Shows the error with an offer to fix it, if it can. Returns whether it did."""
        raise NotImplementedError


def offer_remedy(parent: QWidget, headline: str, error: UserError) -> bool:
    """Passes the error to the main window's remedies. Returns whether one of them took it."""
    window = parent
    while ancestor := window.parentWidget():
        window = ancestor
    remedies = (child for child in window.children() if isinstance(child, Remedy))
    return any(remedy.offer(parent, headline, error) for remedy in remedies)


@contextmanager
def report_user_errors(
    parent: QWidget, headline: str = "The tables cannot do that."
) -> Iterator[None]:
    """Catches a `UserError` in the block, and shows it to the GM under the headline."""
    try:
        yield
    except UserError as error:
        if not offer_remedy(parent, headline, error):
            ask(parent, headline, str(error), Button.Ok, Button.Ok)


class _Cancelled(Exception):
    pass


@contextmanager
def progress(parent: QWidget, text: str, total: int = 0) -> Iterator[Callable[..., None]]:
    """Shows a progress dialog if the block is slow. If the GM cancels, the block is left.

    Yields a function to call after each part of the work, optionally with the number done so far.
    """
    dialog = QProgressDialog(text, "Cancel", 0, total, parent)
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.setMinimumWidth(320)
    dialog.setAutoReset(False)
    dialog.reset()
    next_update = monotonic() + _SHOW_DELAY
    done = 0

    def advance(to: int | None = None) -> None:
        nonlocal next_update, done
        done = done + 1 if to is None else to
        if monotonic() > next_update:
            next_update = monotonic() + _UPDATE_INTERVAL
            dialog.show()
            dialog.setValue(done)
            QApplication.processEvents()
        if dialog.wasCanceled():
            raise _Cancelled

    try:
        with suppress(_Cancelled):
            yield advance
    finally:
        # Or its own timer could show it again before it is deleted.
        dialog.reset()
        dialog.hide()
        dialog.deleteLater()
