"""Things to type in and choose from."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QSignalBlocker, QStringListModel, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QKeySequence, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QCompleter,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
)

from chaos_sheet.ui.widgets.number_box import NumberBox
from chaos_sheet.ui.widgets.typing_run import TypingRun, change_between
from chaos_sheet.ui.widgets.unfinished_text import WaitsForEnter, hold, release


def leaves_undo_to_the_window(event: QEvent) -> bool:
    """What is typed on a sheet is already in the campaign, so Undo there means the campaign's."""
    keys = QKeySequence.StandardKey
    if not (isinstance(event, QKeyEvent) and event.type() is QEvent.Type.ShortcutOverride):
        return False
    return event.matches(keys.Undo) or event.matches(keys.Redo)


class _Combo(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def spin(name: str, least: int, most: int, value: int, prefix: str = "") -> QSpinBox:
    made = NumberBox()
    made.setAccessibleName(name)
    made.setRange(least, most)
    made.setValue(value)
    made.setPrefix(prefix)
    return made


def combo(name: str, choices: Iterable[tuple[str, object]] = ()) -> QComboBox:
    made = _Combo()
    made.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    made.setAccessibleName(name)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setMinimumContentsLength(12)
    for text, data in choices:
        made.addItem(text, data)
    return made


def refill(box: QComboBox, choices: Iterable[tuple[str, object]]) -> None:
    """Quietly, and keeping the choice if it is still offered."""
    with QSignalBlocker(box):
        chosen = box.currentData()
        box.clear()
        for text, data in choices:
            box.addItem(text, data)
        box.setCurrentIndex(max(0, box.findData(chosen)))


class NotesEdit(QPlainTextEdit):
    """Its owner stores the text at every key."""

    typed = Signal(str, object)
    """The new text, and a key that is the same for changes that make one undo step."""

    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__()
        self._run = TypingRun()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.setFixedHeight(120)
        self.textChanged.connect(self._announce)

    def event(self, event: QEvent) -> bool:
        return False if leaves_undo_to_the_window(event) else super().event(event)

    def show_text(self, text: str) -> None:
        """After an undo, the cursor stands where the text changed."""
        old = self.toPlainText()
        if old == text:
            return
        self._run.restart(text)
        with QSignalBlocker(self):
            self.setPlainText(text)
        if self.hasFocus():
            cursor = self.textCursor()
            cursor.setPosition(_qt_length(text[: change_between(old, text).end]))
            self.setTextCursor(cursor)

    def _announce(self) -> None:
        text = self.toPlainText()
        cursor = _python_length(text, self.textCursor().position())
        self.typed.emit(text, self._run.key_for(text, cursor))


class InPlaceNotes(NotesEdit):
    """Reads as a paragraph on the sheet, and is as tall as its words."""

    def __init__(self, name: str, placeholder: str, font: QFont) -> None:
        super().__init__(name, placeholder)
        self.setObjectName("inplace")
        self.setFont(font)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        document = self.document()
        blocks = (document.findBlockByNumber(n) for n in range(document.blockCount()))
        words = sum(self.blockBoundingRect(block).height() for block in blocks)
        self.setFixedHeight(round(words + document.documentMargin()) + 2 * self.frameWidth() + 1)


class InPlaceEdit(QLineEdit):
    """Reads as text on the sheet until it is pointed at. Its owner stores the text at every key."""

    typed = Signal(str, object)
    """The new text, and a key that is the same for changes that make one undo step."""

    def __init__(self, name: str, placeholder: str = "", font: QFont | None = None) -> None:
        super().__init__()
        self._run = TypingRun()
        self.setObjectName("inplace")
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder or name)
        if font is not None:
            self.setFont(font)
        self.textEdited.connect(self._announce)

    def event(self, event: QEvent) -> bool:
        return False if leaves_undo_to_the_window(event) else super().event(event)

    def show_text(self, text: str) -> None:
        """Leaves the cursor alone if this is what is being typed."""
        old = self.text()
        if old == text:
            return
        self._run.restart(text)
        self.setText(text)
        changed_at = _qt_length(text[: change_between(old, text).end])
        self.setCursorPosition(changed_at if self.hasFocus() else 0)

    def _announce(self, text: str) -> None:
        self.typed.emit(text, self._run.key_for(text, _python_length(text, self.cursorPosition())))


class DeferredEdit(QLineEdit, WaitsForEnter):
    """A line whose text takes effect on Enter, on leaving it, or at `finish_typing`."""

    finished = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.textEdited.connect(self._hold)
        self.editingFinished.connect(self.finish)

    def finish(self) -> None:
        release(self)
        self.finished.emit()

    def _hold(self) -> None:
        hold(self)


class EntryLine(QLineEdit, WaitsForEnter):
    """A line that adds something on Enter or at `finish_typing`, and is then empty again.

    Leaving it adds nothing, so the GM can look something up in the middle of a sentence.
    """

    entered = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._suggestions = QStringListModel(self)
        # Not through `setCompleter`, which puts the pick back in the line after it was entered.
        self.suggester = QCompleter(self._suggestions, self)
        self.suggester.setWidget(self)
        self.suggester.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.suggester.setFilterMode(Qt.MatchFlag.MatchContains)
        self.suggester.activated.connect(self._enter)
        self.textEdited.connect(self._follow_typing)
        self.returnPressed.connect(self.finish)

    def suggest(self, names: Iterable[str]) -> None:
        self._suggestions.setStringList(sorted(names))

    def finish(self) -> None:
        self._enter(self.text())

    def event(self, event: QEvent) -> bool:
        if not self.text() and leaves_undo_to_the_window(event):
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.suggester.popup() if self._suggestions.rowCount() else None
        is_picking = popup is not None and popup.isVisible() and popup.currentIndex().isValid()
        if is_picking and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            # The list of suggestions then takes it.
            event.ignore()
        else:
            super().keyPressEvent(event)

    def _follow_typing(self, text: str) -> None:
        if text:
            hold(self)
        else:
            release(self)
        if self._suggestions.rowCount():
            self.suggester.setCompletionPrefix(text)
            if text:
                self.suggester.complete()
            elif popup := self.suggester.popup():
                popup.hide()

    def _enter(self, text: str) -> None:
        self.setText("")
        self._follow_typing("")
        if text.strip():
            self.entered.emit(text.strip())


def _qt_length(text: str) -> int:
    """Qt counts an emoji as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _python_length(text: str, qt_length: int) -> int:
    return len(
        text.encode("utf-16-le", "surrogatepass")[: 2 * qt_length].decode("utf-16-le", "ignore")
    )
