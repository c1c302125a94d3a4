"""The names that are offered while a `[[link]]` is typed in a note."""

import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QStringListModel, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QCompleter, QListView, QPlainTextEdit

from chaos_sheet.ui.widgets.system_keys import is_enter
from chaos_sheet.ui.widgets.text_lengths import python_length, qt_length

_OPEN_LINK = re.compile(r"\[\[([^\[\]]*)$")
_REST_OF_LINK = re.compile(r"[^\[\]]*\]\]")
_WIDEST = 420


class NameCompleter(QObject):
    """A list under the cursor, from which Enter, Tab or a click finishes the link."""

    def __init__(self, edit: QPlainTextEdit, suggest: Callable[[str], dict[str, str]]) -> None:
        """`suggest` returns, for what is typed so far, the link for each line of the list."""
        super().__init__(edit)
        self._edit = edit
        self._suggest = suggest
        self._links: dict[str, str] = {}
        self._lines = QStringListModel(self)
        self._completer = QCompleter(self._lines, self)
        self._completer.setWidget(edit)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.activated.connect(self._finish_link)
        # Made here, as PySide may invalidate the wrapper of a list that Qt made.
        self.popup = QListView()
        self.popup.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.popup.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.popup.setFont(edit.font())
        self._completer.setPopup(self.popup)
        self.popup.setAccessibleName("Names to link to")
        self.popup.installEventFilter(self)
        edit.cursorPositionChanged.connect(self._follow_cursor)

    def offer(self) -> None:
        """Shows the names that fit the link at the cursor, or hides the list if none do."""
        open_link = _OPEN_LINK.search(self._around_cursor()[0])
        self._links = self._suggest(open_link[1]) if open_link else {}
        if not self._links:
            self.popup.hide()
            return
        self._lines.setStringList(list(self._links))
        place = self._edit.cursorRect().translated(self._edit.viewport().pos())
        width = self.popup.sizeHintForColumn(0) + self.popup.verticalScrollBar().sizeHint().width()
        place.setWidth(min(width + 12, _WIDEST))
        self._completer.complete(place)
        self.popup.setCurrentIndex(self.popup.model().index(0, 0))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress):
            return False
        if is_enter(event) or event.key() == Qt.Key.Key_Tab:
            line: str | None = self.popup.currentIndex().data()
            self._finish_link(line or next(iter(self._links)))
            return True
        return False

    def _follow_cursor(self) -> None:
        if self.popup.isVisible() and not _OPEN_LINK.search(self._around_cursor()[0]):
            self.popup.hide()

    def _around_cursor(self) -> tuple[str, str]:
        """Returns the cursor's line, as what is before it and what is after."""
        cursor = self._edit.textCursor()
        text = cursor.block().text()
        position = python_length(text, cursor.positionInBlock())
        return text[:position], text[position:]

    def _finish_link(self, line: str) -> None:
        self.popup.hide()
        before, after = self._around_cursor()
        open_link = _OPEN_LINK.search(before)
        if open_link is None:
            return
        rest = _REST_OF_LINK.match(after)
        cursor = self._edit.textCursor()
        end = cursor.position() + (qt_length(rest[0]) if rest else 0)
        cursor.setPosition(cursor.position() - qt_length(open_link[1]))
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(f"{self._links[line]}]]")
        self._edit.setTextCursor(cursor)
