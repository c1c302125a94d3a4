"""The styling of a note's Markdown as it is typed."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QSyntaxHighlighter, QTextCharFormat
from PySide6.QtWidgets import QPlainTextEdit

from chaos_sheet.domain.sheets.notes import LineKind, NoteLine, Span, read_line
from chaos_sheet.ui import theme
from chaos_sheet.ui.widgets.text_lengths import qt_length

_HEADING_SCALES = (1.3, 1.15, 1.05)


class NoteHighlighter(QSyntaxHighlighter):
    """Shows a note as formatted. Its markup is seen only in the line that is being edited."""

    def __init__(self, edit: QPlainTextEdit, find: Callable[[str], str | None]) -> None:
        """`find` returns the id that a link's text leads to, if any."""
        super().__init__(edit.document())
        self._edit = edit
        self._find = find
        self._edited_line: int | None = None
        edit.cursorPositionChanged.connect(self.follow_cursor)

    def follow_cursor(self) -> None:
        """Shows the markup of the line with the cursor, and hides that of the line it has left."""
        is_editing = self._edit.hasFocus() and not self._edit.isReadOnly()
        left = self._edited_line
        self._edited_line = self._edit.textCursor().blockNumber() if is_editing else None
        if left != self._edited_line:
            for number in (left, self._edited_line):
                if number is not None:
                    self.rehighlightBlock(self.document().findBlockByNumber(number))

    def highlightBlock(self, text: str) -> None:
        line = read_line(text)
        is_edited = self.currentBlock().blockNumber() == self._edited_line
        markup = _format_in("faint") if is_edited else _hidden_format()

        def style(start: int, end: int, char_format: QTextCharFormat) -> None:
            self.setFormat(qt_length(text[:start]), qt_length(text[start:end]), char_format)

        style(0, len(text), markup)
        if line.marker:
            marker = _format_in("accent")
            marker.setFontWeight(QFont.Weight.Bold)
            style(0, line.start, marker)
        for span in line.spans:
            char_format = _span_format(line, span)
            if not span.is_link:
                style(span.start, span.end, char_format)
            elif self._find(span.text):
                char_format.setForeground(theme.colour("accent"))
                char_format.setFontUnderline(True)
                words_start = span.start + span.text.index(span.words)
                style(words_start, words_start + len(span.words), char_format)
            else:
                # It keeps its brackets, to show that it is no link.
                char_format.setForeground(theme.colour("faint"))
                style(span.start - 2, span.end + 2, char_format)


def _span_format(line: NoteLine, span: Span) -> QTextCharFormat:
    char_format = QTextCharFormat()
    if line.kind is LineKind.HEADING:
        scale = _HEADING_SCALES[min(line.depth, len(_HEADING_SCALES) - 1)]
        char_format.setFont(theme.font(scale, bold=True))
    if span.bold:
        char_format.setFontWeight(QFont.Weight.Bold)
    if span.italic:
        char_format.setFontItalic(True)
    return char_format


def _format_in(colour_name: str) -> QTextCharFormat:
    char_format = QTextCharFormat()
    char_format.setForeground(theme.colour(colour_name))
    return char_format


def _hidden_format() -> QTextCharFormat:
    # Qt has no hidden text, so it is made clear and all but without width.
    char_format = QTextCharFormat()
    char_format.setForeground(Qt.GlobalColor.transparent)
    char_format.setProperty(QTextCharFormat.Property.FontPixelSize, 1)
    char_format.setFontLetterSpacing(1)
    return char_format
