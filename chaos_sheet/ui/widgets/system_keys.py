"""The keys that differ on macOS: what they are, what they are called, and what lists do with them.

Qt itself turns Ctrl into Cmd there, and Alt into Option.
"""

import sys

from PySide6.QtCore import QEvent, QKeyCombination, QMetaMethod, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QApplication, QWidget

IS_MACOS = sys.platform == "darwin"
_MACOS_NAMES = {"Ctrl": "Cmd", "Alt": "Option", "Enter": "Return"}


def bindings(keys: QKeySequence.StandardKey) -> list[QKeySequence]:
    """Returns this system's keys for a standard command, with the one to show in menus first."""
    usual = QKeySequence.keyBindings(keys)
    if IS_MACOS and keys is QKeySequence.StandardKey.Delete:
        # Qt's key is the forward delete, which a Mac's laptop keyboard lacks.
        return [QKeySequence("Backspace"), QKeySequence("Ctrl+Backspace"), *usual]
    return usual


def edit_keys() -> list[QKeySequence]:
    """Returns the keys that rename or edit the current row. On a Mac, F2 also needs Fn held."""
    if IS_MACOS:
        return [QKeySequence("Ctrl+E"), QKeySequence("F2")]
    return [QKeySequence("F2")]


def is_enter(event: QKeyEvent) -> bool:
    """Returns whether the event is Return or the number pad's Enter, with any modifiers."""
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def is_one_of(event: QKeyEvent, keys: list[QKeySequence]) -> bool:
    """Returns whether the event is one of these keys, on the number pad or off it."""
    modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    return QKeySequence(QKeyCombination(modifiers, Qt.Key(event.key()))) in keys


def key_name(keys: str) -> str:
    """Returns keys such as "Ctrl+Enter" as this system's keyboard labels them."""
    if not IS_MACOS:
        return keys
    return "+".join(_MACOS_NAMES.get(key, key) for key in keys.split("+"))


def adapt_lists(owner: QObject) -> None:
    """Gives every list, tree and table the keys that it has on other systems, while `owner` lives.

    On macOS, Qt's views take Return to mean "edit", never emit `activated` for it, and ignore F2.
    """
    if IS_MACOS:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(_ListKeys(owner).watch)


class _ListKeys(QObject):
    def watch(self, _left: QWidget | None, focused: QWidget | None) -> None:
        # A filter on the whole application would slow every event. Qt installs this one only once.
        if isinstance(focused, QAbstractItemView):
            focused.installEventFilter(self)

    def eventFilter(self, view: QObject, event: QEvent) -> bool:
        if event.type() is not QEvent.Type.KeyPress:
            return False
        assert isinstance(event, QKeyEvent)
        assert isinstance(view, QAbstractItemView)
        current = view.currentIndex()
        # Without the focus, the view is hearing a key that a cell's editor has passed up.
        if not (view.hasFocus() and current.isValid()):
            return False
        if is_one_of(event, edit_keys()):
            return bool(view.edit(current, QAbstractItemView.EditTrigger.EditKeyPressed, event))
        # Where a row opens nothing, Return is left to edit the cell, as a Mac's user expects.
        if is_enter(event) and view.isSignalConnected(QMetaMethod.fromSignal(view.activated)):
            view.activated.emit(current)
            # The key goes on to the dialog, as it does on other systems.
            event.ignore()
            return True
        return False
