"""The part of the import dialog that takes text or a file, and finds the tables in it."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from chaos_sheet.errors import UserError
from chaos_sheet.exchange.table_import.read import read_file, read_text
from chaos_sheet.exchange.table_import.types import ImportResult
from chaos_sheet.ui.widgets.basics import STRETCH, column, row
from chaos_sheet.ui.workshop.import_input import ImportInput
from chaos_sheet.ui.workshop.import_widgets import caption
from chaos_sheet.ui.workshop.large_imports import run_import_step

_FILE_FILTER = (
    "Tables (*.txt *.md *.csv *.tsv *.xlsx *.ods *.json *.db *.html *.htm);;All files (*)"
)
_EMPTY_READING = ImportResult((), (), ())


class ImportSource(QWidget):
    """A box for text and a button for a file. It keeps the `reading`, or why there is none."""

    changed = Signal()

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.reading = _EMPTY_READING
        self.failure = ""
        self.input = ImportInput(self, folder, "Import tables", _FILE_FILTER)
        paste = self.input.paste
        top = row(caption("&Text", paste), STRETCH, self.input.open_file)
        self.setLayout(column(column(top, self.input.encoding), paste, spacing=6))
        self.input.changed.connect(self._read)

    def _read(self) -> None:
        """Reads the input, and keeps the tables that it has or the error that it raises."""
        read = self.input.reader(_reading_of, read_file)
        try:
            row_count = self.input.likely_row_count
            reading = run_import_step(self, "Reading the tables…", read, row_count)
            self.reading = reading or _EMPTY_READING
            self.failure = "" if reading else "The reading was cancelled."
        except UserError as error:
            self.reading = _EMPTY_READING
            self.failure = str(error)
        self.changed.emit()


def _reading_of(text: str) -> ImportResult:
    return read_text(text) if text.strip() else _EMPTY_READING
