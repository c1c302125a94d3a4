"""What the GM gives an import dialog to read: pasted text, or a file in some encoding."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QSignalBlocker, QTimer, Signal
from PySide6.QtWidgets import QWidget

from chaos_sheet.ui.widgets import choosers
from chaos_sheet.ui.widgets.basics import button
from chaos_sheet.ui.widgets.fields import combo
from chaos_sheet.ui.workshop.import_widgets import PasteBox

T = TypeVar("T")
_ENCODINGS = (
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
_TYPING_PAUSE = 250
"""Milliseconds without typing before the text is read again."""
_BYTES_IN_A_ROW = 40
"""A guess, for judging how large a table is before it has been read."""


class ImportInput(QObject):
    """A box for text, a button for a file and a choice of its encoding, for `owner` to lay out."""

    changed = Signal()
    """Emitted when there is something else to read."""

    def __init__(self, owner: QWidget, folder: Path, title: str, file_filter: str) -> None:
        """`title` and `file_filter` are for the dialog that asks for a file."""
        super().__init__(owner)
        self._owner = owner
        self._title = title
        self._folder = folder
        self._file_filter = file_filter
        self._text = ""
        self.file: Path | None = None
        self.paste = PasteBox()
        self.open_file = button("&Open file…", self._choose_file, "folder-open")
        self.encoding = combo("Encoding", _ENCODINGS)
        self.encoding.setMaxVisibleItems(len(_ENCODINGS))
        self.encoding.hide()
        self._typing_timer = QTimer(self)
        self._typing_timer.setSingleShot(True)
        self._typing_timer.setInterval(_TYPING_PAUSE)
        self.paste.textChanged.connect(self._typing_timer.start)
        self.paste.file_given.connect(self.take_file)
        self.paste.long_text_given.connect(self.take_text)
        self.encoding.currentIndexChanged.connect(self._follow_encoding)
        self._typing_timer.timeout.connect(self._take_typed)

    @property
    def likely_row_count(self) -> int:
        size = _size_of(self.file) if self.file else len(self._text)
        return size // _BYTES_IN_A_ROW

    def reader(
        self, read_text: Callable[[str], T], read_file: Callable[[Path, str | None], T]
    ) -> Callable[[], T]:
        """Returns whichever function suits the input, ready to be called on any thread."""
        if self.file is None:
            return partial(read_text, self._text)
        return partial(read_file, self.file, self.encoding.currentData())

    def take_text(self, text: str) -> None:
        self.paste.show_text(text)
        self._change_to(text, None)

    def take_file(self, path: Path) -> None:
        self.paste.show_text("")
        self._folder = path.parent
        with QSignalBlocker(self.encoding):
            self.encoding.setCurrentIndex(0)
        self._change_to("", path)

    def finish_typing(self) -> None:
        """Takes at once whatever has been typed since the last change."""
        if self._typing_timer.isActive():
            self._take_typed()

    def _choose_file(self) -> None:
        if path := choosers.choose_file(self._owner, self._title, self._folder, self._file_filter):
            self.take_file(path)

    def _take_typed(self) -> None:
        self._change_to(self.paste.toPlainText(), None)

    def _follow_encoding(self) -> None:
        if self.file is not None:
            self._change_to("", self.file)

    def _change_to(self, text: str, file: Path | None) -> None:
        self._typing_timer.stop()
        self._text = text
        self.file = file
        self.encoding.setVisible(file is not None)
        self.changed.emit()


def _size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        # Reading it will say what is wrong.
        return 0
