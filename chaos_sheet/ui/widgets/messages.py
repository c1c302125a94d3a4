"""Telling the GM what went wrong, and that long work is going on."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from time import monotonic

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QProgressDialog, QWidget

from chaos_sheet.errors import UserError

Button = QMessageBox.StandardButton
_PATIENCE = 0.25
"""Seconds before progress is shown."""
_BREATH = 0.05


def ask(parent: QWidget, text: str, more: str, buttons: Button, default: Button) -> Button:
    return _answer_to(_message_box(parent, f"{text}\n\n{more}".strip(), buttons, default))


def may_discard(parent: QWidget, question: str) -> bool:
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
    """A child of the main window that can offer to mend some kinds of error."""

    def offer(self, parent: QWidget, headline: str, error: UserError) -> bool:
        """Returns whether the error is of its kind, in which case it has told the GM of it."""
        raise NotImplementedError


def offer_remedy(parent: QWidget, headline: str, error: UserError) -> bool:
    """Returns whether there was one to offer."""
    window = parent
    while above := window.parentWidget():
        window = above
    remedies = (child for child in window.children() if isinstance(child, Remedy))
    return any(remedy.offer(parent, headline, error) for remedy in remedies)


@contextmanager
def reporting(parent: QWidget, headline: str = "The tables cannot do that.") -> Iterator[None]:
    try:
        yield
    except UserError as error:
        if not offer_remedy(parent, headline, error):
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
    due = monotonic() + _PATIENCE
    done = 0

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
