"""Where the tables of an import come from: pasted text, or a file in some encoding."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QTimer, Signal
from PySide6.QtWidgets import QWidget

from chaos_sheet.errors import UserError
from chaos_sheet.exchange.table_import.read import read_file, read_text
from chaos_sheet.exchange.table_import.types import ImportResult
from chaos_sheet.ui.widgets import choosers
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, row
from chaos_sheet.ui.widgets.fields import combo
from chaos_sheet.ui.workshop.import_widgets import PasteBox, caption
from chaos_sheet.ui.workshop.large_imports import run_import_step

_FILE_FILTER = (
    "Tables (*.txt *.md *.csv *.tsv *.xlsx *.ods *.json *.db *.html *.htm);;All files (*)"
)
ENCODINGS = (
    ("Detect the encoding", None),
    ("Unicode (UTF-8)", "utf-8"),
    ("Unicode (UTF-16)", "utf-16"),
    ("Western (Windows-1252)", "windows-1252"),
    ("Western (Mac Roman)", "mac-roman"),
    ("Central European (Windows-1250)", "windows-1250"),
    ("Cyrillic (Windows-1251)", "windows-1251"),
    ("Greek (Windows-1253)", "windows-1253"),
    ("Turkish (Windows-1254)", "windows-1254"),
    ("Hebrew (Windows-1255)", "windows-1255"),
    ("Arabic (Windows-1256)", "windows-1256"),
    ("Baltic (Windows-1257)", "windows-1257"),
    ("Japanese (Shift JIS)", "cp932"),
    ("Simplified Chinese (GB 18030)", "gb18030"),
    ("Traditional Chinese (Big5)", "cp950"),
    ("Korean (Windows-949)", "cp949"),
)
_EMPTY_READING = ImportResult((), (), ())
_TYPING_PAUSE = 250
"""Milliseconds without typing before the text is read again."""
BYTES_IN_A_ROW = 40
"""A guess, for judging how large a table is before it has been read."""


class ImportSource(QWidget):
    """A box for text and a button for a file. It keeps the `reading`, or why there is none."""

    changed = Signal()

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        self.file: Path | None = None
        self.reading = _EMPTY_READING
        self.failure = ""
        self.paste = PasteBox()
        self.open_file = button("&Open file…", self._choose_file, "folder-open")
        self.encoding = combo("Encoding", ENCODINGS)
        self.encoding.setMaxVisibleItems(len(ENCODINGS))
        self.encoding.hide()
        self._typing_timer = QTimer(self)
        self._typing_timer.setSingleShot(True)
        self._typing_timer.setInterval(_TYPING_PAUSE)
        top = column(row(caption("&Text", self.paste), STRETCH, self.open_file), self.encoding)
        self.setLayout(column(top, self.paste, spacing=6))
        self.paste.textChanged.connect(self._typing_timer.start)
        self.paste.file_given.connect(self.read_file)
        self.paste.long_text_given.connect(self.read_text)
        self.encoding.currentIndexChanged.connect(self._read_in_encoding)
        self._typing_timer.timeout.connect(self._read_typed)

    def read_text(self, text: str) -> None:
        self.paste.show_text(text)
        self._read(partial(_reading_of, text), None, len(text))

    def read_file(self, path: Path) -> None:
        self.paste.show_text("")
        self._folder = path.parent
        with QSignalBlocker(self.encoding):
            self.encoding.setCurrentIndex(0)
        self._read(partial(read_file, path), path, size_of(path))

    def finish_reading(self) -> None:
        """Reads at once whatever has been typed since the last reading."""
        if self._typing_timer.isActive():
            self._read_typed()

    def _choose_file(self) -> None:
        if path := choosers.choose_file(self, "Import tables", self._folder, _FILE_FILTER):
            self.read_file(path)

    def _read_typed(self) -> None:
        text = self.paste.toPlainText()
        self._read(partial(_reading_of, text), None, len(text))

    def _read_in_encoding(self) -> None:
        if self.file is not None:
            read = partial(read_file, self.file, self.encoding.currentData())
            self._read(read, self.file, size_of(self.file))

    def _read(self, read: Callable[[], ImportResult], file: Path | None, size: int) -> None:
        """Calls `read`, and keeps the tables that it finds or the error that it raises."""
        self._typing_timer.stop()
        self.file = file
        self.encoding.setVisible(file is not None)
        try:
            reading = run_import_step(self, "Reading the tables…", read, size // BYTES_IN_A_ROW)
            self.reading = reading or _EMPTY_READING
            self.failure = "" if reading else "The reading was cancelled."
        except UserError as error:
            self.reading = _EMPTY_READING
            self.failure = str(error)
        self.changed.emit()


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        # Reading it will say what is wrong.
        return 0


def _reading_of(text: str) -> ImportResult:
    return read_text(text) if text.strip() else _EMPTY_READING
