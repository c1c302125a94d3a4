"""The fight's log, with the latest action marked."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFont, QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from chaos_sheet.domain.wfrp.fight.log import ROUND
from chaos_sheet.ui import theme


class LogView(QPlainTextEdit):
    """A read-only log that is added to, as setting all its text again would be slow."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: Sequence[str] = ()
        self._latest_from = 0
        self.setAccessibleName("Log")
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.setFont(theme.font(0.93))

    def show_lines(self, lines: Sequence[str]) -> None:
        if lines == self._lines:
            return
        pairs = enumerate(zip(lines, self._lines, strict=False))
        shortest = min(len(lines), len(self._lines))
        kept = next((place for place, (new, old) in pairs if new != old), shortest)
        self._lines = lines
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        self._keep_only(cursor, kept)
        latest_from = cursor.position()
        if kept:
            # Past the line break that is about to be added.
            latest_from += 1
        for place, text in enumerate(lines[kept:], kept):
            if place:
                cursor.insertBlock()
            # One line of the log must stay one block, whatever a name holds.
            cursor.insertText(" ".join(text.split()), _format(text))
        cursor.endEditBlock()
        self.setTextCursor(cursor)
        self._latest_from = min(latest_from, cursor.position())
        self._mark_latest()
        self._scroll_to_end()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._scroll_to_end()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.PaletteChange:
            self._mark_latest()

    def _scroll_to_end(self) -> None:
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _keep_only(self, cursor: QTextCursor, count: int) -> None:
        """Removes all but so many lines, and leaves the cursor at their end."""
        end = 0
        if count:
            last = self.document().findBlockByNumber(count - 1)
            end = last.position() + last.length() - 1
        cursor.setPosition(end)
        cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()

    def _mark_latest(self) -> None:
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.setPosition(self._latest_from, QTextCursor.MoveMode.KeepAnchor)
        shaded = QTextCharFormat()
        shaded.setBackground(theme.colour("selected"))
        marked = QTextEdit.ExtraSelection()
        marked.cursor = cursor  # type: ignore[attr-defined, unused-ignore]
        marked.format = shaded  # type: ignore[attr-defined, unused-ignore]
        self.setExtraSelections([marked])


def _format(text: str) -> QTextCharFormat:
    is_heading = text.removeprefix(ROUND).isdigit()
    char_format = QTextCharFormat()
    char_format.setFontWeight(QFont.Weight.Bold if is_heading else QFont.Weight.Normal)
    return char_format
