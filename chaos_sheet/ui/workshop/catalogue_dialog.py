"""The dialog that reads a catalogue's entries from pasted cells or a file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from chaos_sheet.controllers.packs.catalogue_reader import CatalogueReader, ReadCatalogue
from chaos_sheet.domain.words import count
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue, Source
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.plain_grids import grids_in_file, grids_in_text
from chaos_sheet.ui.text_size import scaled
from chaos_sheet.ui.widgets.basics import STRETCH, column, label, panel, row
from chaos_sheet.ui.widgets.fields import combo
from chaos_sheet.ui.widgets.forms import GuardedDialog
from chaos_sheet.ui.widgets.row_table import RowTable
from chaos_sheet.ui.workshop.import_input import ImportInput
from chaos_sheet.ui.workshop.import_models import Item
from chaos_sheet.ui.workshop.import_widgets import ItemList, caption
from chaos_sheet.ui.workshop.large_imports import run_import_step
from chaos_sheet.ui.workshop.merge_dialog import MergeDialog, worked_out_merge
from chaos_sheet.ui.workshop.text_grid import TextCell, TextGridModel

T = TypeVar("T")
_FILE_FILTER = "Spreadsheets and text (*.csv *.tsv *.xlsx *.ods *.md *.txt);;All files (*)"
_LEFT_OUT = "Left out"
_WIDEST_COLUMN = 380
_COLUMN_GAP = 14


class CatalogueDialog(GuardedDialog):
    """Shows which column is which field, and then opens the review of the entries.

    `store` is called with the merged catalogue. Cancelling the review comes back here.
    """

    def __init__(
        self,
        parent: QWidget,
        library: Library,
        old: Catalogue,
        folder: Path,
        store: Callable[[Catalogue], object],
    ) -> None:
        super().__init__(parent, f"Import into {old.name}", "&Next…")
        self._library = library
        self._old = old
        self.input = ImportInput(self, folder, self.windowTitle(), _FILE_FILTER)
        self._store = store
        self._reader: CatalogueReader | None = None
        self._read: ReadCatalogue | None = None
        self._make_widgets()
        self._lay_out()
        self._connect()
        self.resize(1140, 660)
        self._show("")
        self.input.paste.setFocus()

    def read_text(self, text: str) -> None:
        self.input.take_text(text)

    def read_file(self, path: Path) -> None:
        self.input.take_file(path)

    @property
    def is_changed(self) -> bool:
        return self._reader is not None

    def confirm(self) -> None:
        self.input.finish_typing()
        if self._reader and self._reader.page != self._chosen_page:
            self._refresh()
        if self._read is None or self._read.problems:
            return
        work = partial(worked_out_merge, self._read.file, self._library, self._read.given)
        if merge := run_import_step(self, "Comparing the rows…", work, len(self._read.given)):
            review = MergeDialog(self, merge, self._library, self._store)
            review.accepted.connect(self.accept)
            review.open()

    @property
    def _chosen_page(self) -> str:
        return self.page.text().strip() if self.source.currentData() == Source.MY_BOOK else ""

    def _make_widgets(self) -> None:
        self.input.paste.setPlaceholderText(
            "Paste cells or a Markdown table here, or drop a file. One entry to a row, under "
            "headings such as Name and Text."
        )
        self.input.paste.setFixedHeight(76)
        self.file_name = label(style="faint", wrap=False)
        self.input.encoding.setMinimumContentsLength(24)
        self.column = combo("Column")
        self.field = combo("What the column is")
        for box in (self.column, self.field):
            box.setMinimumWidth(190)
            box.setMaxVisibleItems(24)
        self.header = QCheckBox("The first row is a &header")
        self.cells = TextGridModel(self, is_editable=True)
        self.grid = RowTable("The cells as they were read")
        self.grid.setModel(self.cells)
        self.grid.setSelectionBehavior(RowTable.SelectionBehavior.SelectItems)
        self.notes = ItemList("How it was read")
        self.notes.setFixedHeight(96)
        self.source = combo("Source", [("Mine", Source.MINE), ("My book", Source.MY_BOOK)])
        self.page = QLineEdit()
        self.page.setAccessibleName("Page")
        self.page.setToolTip("The page of every entry that has none in a Page column.")
        self.page.setFixedWidth(scaled(90))
        self.status = label(style="warning", wrap=False)

    def _lay_out(self) -> None:
        top = row(
            self.input.paste,
            column(row(self.file_name, self.input.open_file), self.input.encoding, spacing=4),
        )
        self.file_name.setMaximumWidth(scaled(150))
        settings = row(
            caption("&Column", self.column),
            self.column,
            caption("&is", self.field),
            self.field,
            12,
            self.header,
            STRETCH,
            caption("&Source", self.source),
            self.source,
            caption("&Page", self.page),
            self.page,
        )
        self._details = panel(column(settings, self.grid))
        self.arrange(top, self._details, self.notes, beside_buttons=[self.status])
        self._details.setSizePolicy(self.grid.sizePolicy())

    def _connect(self) -> None:
        self.input.changed.connect(self._load)
        self.grid.selectionModel().currentChanged.connect(self._follow_cell)
        self.notes.selectionModel().currentChanged.connect(self._go_to_problem)
        self.column.currentIndexChanged.connect(self._show_field)
        self.field.activated.connect(self._set_field)
        self.header.clicked.connect(self._refresh)
        self.source.currentIndexChanged.connect(self._refresh)
        # Queued, so that the cell's editor has closed before any progress dialog opens.
        self.cells.edited.connect(self._set_cell, Qt.ConnectionType.QueuedConnection)

    def _load(self) -> None:
        self.file_name.setText(self.input.file.name if self.input.file else "")
        read = self.input.reader(grids_in_text, grids_in_file)
        self._read = None
        self._reader, failure = self._attempt(
            lambda: CatalogueReader(read(), self._old, self._library), self.input.likely_row_count
        )
        if self._reader is None:
            self._show(failure)
            return
        self.header.setChecked(self._reader.has_header)
        self.field.clear()
        self.field.addItems([_LEFT_OUT, *(offered.heading for offered in self._reader.offered)])
        self._refresh()
        header = self.grid.horizontalHeader()
        for number in range(self._reader.width):
            needed = max(self.grid.sizeHintForColumn(number), header.sectionSizeHint(number))
            header.resizeSection(number, min(needed + _COLUMN_GAP, _WIDEST_COLUMN))
        self._stretch_last_column()

    def _attempt(self, work: Callable[[], T], row_count: int) -> tuple[T | None, str]:
        """Returns the result of some reading, or else None and the reason."""
        try:
            result = run_import_step(self, "Reading the entries…", work, row_count)
        except UserError as error:
            return None, str(error)
        return result, "" if result else "The reading was cancelled."

    def _stretch_last_column(self) -> None:
        # Setting a width ends the stretching, until it is turned on afresh.
        for stretches in (False, True):
            self.grid.horizontalHeader().setStretchLastSection(stretches)

    def _set_field(self, position: int) -> None:
        if reader := self._reader:
            field = reader.offered[position - 1] if position else None
            reader.set_column(self.column.currentIndex(), field)
            self._refresh()

    def _set_cell(self, row_number: int, column_number: int, text: str) -> None:
        if self._reader:
            self._reader.set_cell(row_number, column_number, text)
            self._refresh()

    def _follow_cell(self, index: QModelIndex) -> None:
        if index.isValid():
            self.column.setCurrentIndex(index.column())

    def _go_to_problem(self, index: QModelIndex) -> None:
        if self._read and 0 <= index.row() < len(self._read.problems):
            problem = self._read.problems[index.row()]
            self.grid.setCurrentIndex(self.cells.index(problem.row, problem.column))

    def _refresh(self) -> None:
        """Reads the cells again, with the settings on show."""
        reader = self._reader
        if reader is None:
            return
        reader.has_header = self.header.isChecked()
        reader.source = Source(self.source.currentData())
        reader.page = self._chosen_page
        self._read, failure = self._attempt(reader.read, len(reader.rows))
        self._show(failure)

    def _show(self, failure: str) -> None:
        problems = self._read.problems if self._read else ()
        items = [Item(failure)] if failure else []
        items += [Item(problem.text) for problem in problems]
        if self._read:
            items += [Item(note, faint=True) for note in self._read.notes]
        self.notes.items.replace(items)
        self.notes.setHidden(not items)
        advice = "cannot be read. Type over the red, or leave the column out."
        self.status.setText(f"{count(len(problems), 'cell')} {advice}" if problems else "")
        self.ok.setEnabled(self._read is not None and not problems)
        self.page.setEnabled(self.source.currentData() == Source.MY_BOOK)
        self._details.setEnabled(self._reader is not None)
        if self._reader:
            self._show_cells(self._reader, {(problem.row, problem.column) for problem in problems})
        else:
            self.cells.replace([], [])

    def _show_cells(self, reader: CatalogueReader, unreadable: set[tuple[int, int]]) -> None:
        rows = []
        for number, plain_row in enumerate(reader.rows):
            cells = []
            for at, field in enumerate(reader.columns):
                if (number, at) in unreadable:
                    cells.append(TextCell(plain_row.cell(at), "warning", is_bold=True))
                else:
                    cells.append(TextCell(plain_row.cell(at), "ink" if field else "faint"))
            rows.append(cells)
        titles = [reader.title(at) for at in range(reader.width)]
        headings = [
            f"{title}\nis {field.heading if field else _LEFT_OUT.lower()}"
            for title, field in zip(titles, reader.columns, strict=True)
        ]
        widths = [self.grid.columnWidth(at) for at in range(self.cells.columnCount())]
        self.cells.replace(rows, headings)
        for at, width in enumerate(widths):
            self.grid.setColumnWidth(at, width)
        self._stretch_last_column()
        with QSignalBlocker(self.column):
            current = self.column.currentIndex()
            self.column.clear()
            self.column.addItems(titles)
            self.column.setCurrentIndex(current if 0 <= current < len(titles) else 0)
        self._show_field()

    def _show_field(self) -> None:
        if reader := self._reader:
            field = reader.columns[self.column.currentIndex()]
            position = reader.offered.index(field) + 1 if field else 0
            self.field.setCurrentIndex(position)
