"""Things to type in and choose from."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QFont, QKeyEvent, QKeySequence, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
)


def leaves_undo_to_the_window(event: QEvent) -> bool:
    """What is typed on a sheet is already in the campaign, so Undo there means the campaign's."""
    keys = QKeySequence.StandardKey
    if not (isinstance(event, QKeyEvent) and event.type() is QEvent.Type.ShortcutOverride):
        return False
    return event.matches(keys.Undo) or event.matches(keys.Redo)


class _Spin(QSpinBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a page must not change the boxes that pass under the pointer."""
        event.ignore()


class _Combo(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def spin(name: str, least: int, most: int, value: int, prefix: str = "") -> QSpinBox:
    made = _Spin()
    made.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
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
    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.setFixedHeight(120)

    def event(self, event: QEvent) -> bool:
        return False if leaves_undo_to_the_window(event) else super().event(event)

    def show_text(self, text: str) -> None:
        if self.toPlainText() != text:
            with QSignalBlocker(self):
                self.setPlainText(text)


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
    """Reads as text on the sheet until it is pointed at."""

    def __init__(self, name: str, placeholder: str = "", font: QFont | None = None) -> None:
        super().__init__()
        self.setObjectName("inplace")
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder or name)
        if font is not None:
            self.setFont(font)

    def event(self, event: QEvent) -> bool:
        return False if leaves_undo_to_the_window(event) else super().event(event)

    def show_text(self, text: str) -> None:
        """Leaves the cursor alone if this is what is being typed."""
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)


def being_typed_in() -> QAbstractItemView | None:
    """The view whose cell has an editor open."""
    focused = QApplication.focusWidget()
    viewport = focused.parentWidget() if focused else None
    view = viewport.parentWidget() if viewport else None
    return view if isinstance(view, QAbstractItemView) else None


def finish_typing() -> None:
    """Take the value from a cell that is still being edited."""
    if view := being_typed_in():
        editor = QApplication.focusWidget()
        view.commitData(editor)
        view.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)
