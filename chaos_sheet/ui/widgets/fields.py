"""Input fields: text boxes, number boxes and combo boxes."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QSignalBlocker, QStringListModel, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QKeySequence, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QCompleter,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QSpinBox,
)

from chaos_sheet.ui.widgets.number_box import NumberBox
from chaos_sheet.ui.widgets.system_keys import is_enter
from chaos_sheet.ui.widgets.text_lengths import python_length, qt_length
from chaos_sheet.ui.widgets.typing_run import TypingRun, change_between
from chaos_sheet.ui.widgets.unfinished_text import WaitsForEnter, mark_finished, mark_unfinished

_ANY_HEIGHT = 16_777_215
"""The most that Qt allows."""
_ROOM_FOR_TYPING = 70


def leaves_undo_to_the_window(event: QEvent) -> bool:
    """Returns whether the event offers a field the Undo or Redo key, which it should decline.

    What is typed on a sheet is already in the campaign, so Undo there means the campaign's.
    """
    keys = QKeySequence.StandardKey
    if not (isinstance(event, QKeyEvent) and event.type() is QEvent.Type.ShortcutOverride):
        return False
    return event.matches(keys.Undo) or event.matches(keys.Redo)


class _Combo(QComboBox):
    """A combo box that ignores the wheel, so that scrolling a page cannot change it."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def spin(name: str, least: int, most: int, value: int, prefix: str = "") -> QSpinBox:
    """Returns a box for a whole number. `name` is its accessible name."""
    box = NumberBox()
    box.setAccessibleName(name)
    box.setRange(least, most)
    box.setValue(value)
    box.setPrefix(prefix)
    return box


def combo(name: str, choices: Iterable[tuple[str, object]] = ()) -> QComboBox:
    """Returns a combo box of (text, data) choices. `name` is its accessible name."""
    box = _Combo()
    box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    box.setAccessibleName(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(12)
    for text, data in choices:
        box.addItem(text, data)
    return box


def refill(box: QComboBox, choices: Iterable[tuple[str, object]]) -> None:
    """Replaces a box's choices without signals, keeping the current one if it is still offered."""
    with QSignalBlocker(box):
        chosen = box.currentData()
        box.clear()
        for text, data in choices:
            box.addItem(text, data)
        box.setCurrentIndex(max(0, box.findData(chosen)))


class NotesEdit(QPlainTextEdit):
    """A box for several lines of text. Its owner stores the text after every keystroke."""

    typed = Signal(str, object)
    """The new text, and a key that is the same for changes that make one undo step."""

    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__()
        self._typing_run = TypingRun()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.setFixedHeight(120)
        self._text = ""
        self._height_limits: tuple[int, int] | None = None
        self.textChanged.connect(self._emit_typed)

    def event(self, event: QEvent) -> bool:
        if leaves_undo_to_the_window(event):
            return False
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_height()

    def grow_with_text(self, least: int = 0, most: int = _ANY_HEIGHT) -> None:
        """Makes it as tall as its text from now on, within these heights."""
        self._height_limits = (least, most)
        self.document().documentLayout().documentSizeChanged.connect(self._fit_height)

    def keep_cursor_in_view(self, area: QScrollArea) -> None:
        """Makes the page that it is on scroll to follow the typing."""
        self._area = area
        # Queued, as the page must first be laid out for a box that has grown.
        self.typed.connect(self._scroll_to_cursor, Qt.ConnectionType.QueuedConnection)

    def show_text(self, text: str) -> None:
        """Shows text without emitting `typed`. With focus, the cursor goes to what changed."""
        old_text = self.toPlainText()
        if old_text == text:
            return
        self._typing_run.restart(text)
        with QSignalBlocker(self):
            self.setPlainText(text)
        self._text = self.toPlainText()
        if self.hasFocus():
            cursor = self.textCursor()
            cursor.setPosition(_end_of_change(old_text, text))
            self.setTextCursor(cursor)

    def _emit_typed(self) -> None:
        text = self.toPlainText()
        # Qt also reports a change of formatting as a change of text.
        if text == self._text:
            return
        self._text = text
        cursor = python_length(text, self.textCursor().position())
        self.typed.emit(text, self._typing_run.key_for(text, cursor))

    def _scroll_to_cursor(self) -> None:
        page = self._area.widget()
        if page is not None and self.hasFocus():
            cursor = self.viewport().mapTo(page, self.cursorRect().center())
            self._area.ensureVisible(cursor.x(), cursor.y(), 0, _ROOM_FOR_TYPING)

    def _fit_height(self) -> None:
        if self._height_limits is None:
            return
        least, most = self._height_limits
        document = self.document()
        margins = self.contentsMargins()
        height = document.documentMargin() + margins.top() + margins.bottom() + 1
        block = document.firstBlock()
        while block.isValid() and height < most:
            height += self.blockBoundingRect(block).height()
            block = block.next()
        self.setFixedHeight(max(least, min(round(height), most)))


class InPlaceNotes(NotesEdit):
    """A notes box that looks like a paragraph on the sheet, and is as tall as its text."""

    def __init__(self, name: str, placeholder: str, font: QFont) -> None:
        super().__init__(name, placeholder)
        self.setObjectName("inplace")
        self.setFont(font)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.grow_with_text()


class InPlaceEdit(QLineEdit):
    """A one-line field that looks like text on the sheet until it is pointed at.

    Its owner stores the text after every keystroke.
    """

    typed = Signal(str, object)
    """The new text, and a key that is the same for changes that make one undo step."""

    def __init__(self, name: str, placeholder: str = "", font: QFont | None = None) -> None:
        super().__init__()
        self._typing_run = TypingRun()
        self.setObjectName("inplace")
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder or name)
        if font is not None:
            self.setFont(font)
        self.textEdited.connect(self._emit_typed)

    def event(self, event: QEvent) -> bool:
        if leaves_undo_to_the_window(event):
            return False
        return super().event(event)

    def show_text(self, text: str) -> None:
        """Shows text without emitting `typed`. If it is already shown, the cursor stays put."""
        old_text = self.text()
        if old_text == text:
            return
        self._typing_run.restart(text)
        self.setText(text)
        changed_at = _end_of_change(old_text, text)
        self.setCursorPosition(changed_at if self.hasFocus() else 0)

    def _emit_typed(self, text: str) -> None:
        cursor = python_length(text, self.cursorPosition())
        self.typed.emit(text, self._typing_run.key_for(text, cursor))


class DeferredEdit(QLineEdit, WaitsForEnter):
    """A line whose text takes effect on Enter, on leaving it, or at `finish_typing`."""

    finished = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.textEdited.connect(self._hold)
        self.editingFinished.connect(self.finish)

    def finish(self) -> None:
        mark_finished(self)
        self.finished.emit()

    def _hold(self) -> None:
        mark_unfinished(self)


class EntryLine(QLineEdit, WaitsForEnter):
    """A line that adds something on Enter or at `finish_typing`, and is then empty again.

    Leaving it adds nothing, so the GM can look something up in the middle of a sentence.
    """

    entered = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._names: Callable[[], Iterable[str]] = tuple
        self._suggestions = QStringListModel(self)
        # Not through `setCompleter`, which puts the pick back in the line after it was entered.
        self.suggester = QCompleter(self._suggestions, self)
        self.suggester.setWidget(self)
        self.suggester.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.suggester.setFilterMode(Qt.MatchFlag.MatchContains)
        self.suggester.activated.connect(self._enter)
        self.textEdited.connect(self._on_text_edited)
        self.returnPressed.connect(self.finish)

    def suggest(self, names: Callable[[], Iterable[str]]) -> None:
        """Sets what gives the names to offer as completions. It is called as the GM types."""
        self._names = names

    def finish(self) -> None:
        self._enter(self.text())

    def event(self, event: QEvent) -> bool:
        if not self.text() and leaves_undo_to_the_window(event):
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.suggester.popup() if self._suggestions.rowCount() else None
        is_picking = popup is not None and popup.isVisible() and popup.currentIndex().isValid()
        if is_picking and is_enter(event):
            # Ignored here, the key goes to the list of suggestions.
            event.ignore()
        else:
            super().keyPressEvent(event)

    def _on_text_edited(self, text: str) -> None:
        if text:
            mark_unfinished(self)
            self._suggestions.setStringList(sorted(self._names()))
        else:
            mark_finished(self)
        if self._suggestions.rowCount():
            self.suggester.setCompletionPrefix(text)
            if text:
                self.suggester.complete()
            elif popup := self.suggester.popup():
                popup.hide()

    def _enter(self, text: str) -> None:
        self.setText("")
        self._on_text_edited("")
        if text.strip():
            self.entered.emit(text.strip())


def _end_of_change(old_text: str, new_text: str) -> int:
    """Returns Qt's cursor position just after the part of `new_text` that differs."""
    change = change_between(old_text, new_text)
    return qt_length(new_text[: change.end])
