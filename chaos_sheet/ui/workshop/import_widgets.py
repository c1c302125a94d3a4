"""The parts of the import dialog."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QListView,
    QPlainTextEdit,
    QTableView,
    QWidget,
)

from chaos_sheet.exchange.table_import.types import CellGrid, ColumnRole
from chaos_sheet.ui.widgets.basics import label, row
from chaos_sheet.ui.widgets.fields import combo
from chaos_sheet.ui.workshop.import_models import ItemsModel, PreviewModel

_LONGEST_SHOWN = 300_000
"""Characters. The box would take many seconds to lay out a whole book."""
_SAMPLE = 18


def dropped_file(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)


class PasteBox(QPlainTextEdit):
    file_given = Signal(object)
    long_text_given = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Text to import")
        self.setPlaceholderText("Paste a table here, or drop a file.")
        self.setTabChangesFocus(True)
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)

    def show_text(self, text: str) -> None:
        with QSignalBlocker(self):
            self.setPlainText(text if len(text) <= _LONGEST_SHOWN else "")

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasUrls() or source.hasText()

    def insertFromMimeData(self, source: QMimeData) -> None:
        if path := dropped_file(source):
            self.file_given.emit(path)
        elif len(source.text()) > _LONGEST_SHOWN:
            self.long_text_given.emit(source.text())
        else:
            super().insertFromMimeData(source)


class ItemList(QListView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.items = ItemsModel(self)
        self.setModel(self.items)
        self.setObjectName("framed")
        self.setAccessibleName(name)
        self.setUniformItemSizes(True)
        self.setSpacing(1)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)


class Preview(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.rows = PreviewModel(self)
        self.setModel(self.rows)
        self.setObjectName("framed")
        self.setAccessibleName("The rows as they were read")
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setHighlightSections(False)
        for number, width in enumerate((90, 76, 210)):
            self.setColumnWidth(number, width)


class ColumnPicker(QWidget):
    """One column and what it is, so that a sheet of any width takes one line."""

    picked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._columns: tuple[ColumnRole, ...] = ()
        self.column = combo("Column")
        self.role = combo("What the column is", ((role.value, role.value) for role in ColumnRole))
        self.role.setFixedWidth(190)
        caption = label("&Column", wrap=False)
        caption.setBuddy(self.column)
        layout = row(caption, self.column, label("is", wrap=False), self.role)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.column.currentIndexChanged.connect(self._show_role)
        self.role.currentIndexChanged.connect(self._pick)

    def show_columns(self, grid: CellGrid | None, columns: Sequence[ColumnRole]) -> None:
        self._columns = tuple(columns)
        at = self.column.currentIndex()
        with QSignalBlocker(self.column):
            self.column.clear()
            self.column.addItems([_about(grid, n, r) for n, r in enumerate(columns) if grid])
            self.column.setCurrentIndex(at if 0 <= at < len(columns) else 0)
        self._show_role()

    def _show_role(self) -> None:
        if self._columns:
            with QSignalBlocker(self.role):
                self.role.setCurrentText(self._columns[self.column.currentIndex()].value)

    def _pick(self) -> None:
        at = self.column.currentIndex()
        role = ColumnRole(self.role.currentData())
        # There can be only one of each column that gives the ranges.
        single = role in (ColumnRole.ROLL, ColumnRole.LOW, ColumnRole.HIGH, ColumnRole.WEIGHT)
        others = (ColumnRole.IGNORED if single and each is role else each for each in self._columns)
        self.picked.emit(tuple(role if n == at else each for n, each in enumerate(others)))


def _about(grid: CellGrid, number: int, role: ColumnRole) -> str:
    cells = (" ".join(record.cell(number)[:_SAMPLE].split()) for record in grid.records[:2])
    heading = " ".join(grid.heading(number)[:_SAMPLE].split())
    start = f"{number + 1}. {heading}".rstrip()
    return f"{start} ({', '.join(filter(None, cells))}…): {role.value.lower()}"
