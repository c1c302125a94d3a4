"""The widgets of the import dialog."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QAbstractItemView,
    QCheckBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QListView,
    QPlainTextEdit,
    QTableView,
    QWidget,
)

from chaos_sheet.domain.games.registry import GAME_INFO, GENERAL
from chaos_sheet.engine.tables import Source
from chaos_sheet.exchange.table_import.markup import (
    normalise_whitespace,
    without_control_characters,
)
from chaos_sheet.exchange.table_import.switches import can_switch_header
from chaos_sheet.exchange.table_import.types import CellGrid, ColumnRole, Plan
from chaos_sheet.ui.text_size import scaled
from chaos_sheet.ui.widgets.basics import STRETCH, button, label, row
from chaos_sheet.ui.widgets.fields import combo
from chaos_sheet.ui.workshop.import_models import ItemsModel, PreviewModel

_LONGEST_SHOWN = 300_000
"""Characters. The box would take many seconds to lay out a whole book."""
_SAMPLE_LENGTH = 18
_SINGLE_ROLES = (
    ColumnRole.ROLL,
    ColumnRole.LOW,
    ColumnRole.HIGH,
    ColumnRole.WEIGHT,
    ColumnRole.EFFECTS,
)
"""Only one column can have each of these."""


def dropped_file(data: QMimeData) -> Path | None:
    """Returns the first local file in dropped or pasted data, if there is one."""
    for url in data.urls():
        if url.isLocalFile():
            return Path(url.toLocalFile())
    return None


def caption(text: str, buddy: QWidget) -> QLabel:
    widget = label(text, wrap=False)
    widget.setBuddy(buddy)
    return widget


class PasteBox(QPlainTextEdit):
    """A box for the text to import. A file or a very long text is emitted, not inserted."""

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
            self.setPlainText(
                without_control_characters(text) if len(text) <= _LONGEST_SHOWN else ""
            )

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasUrls() or source.hasText()

    def insertFromMimeData(self, source: QMimeData) -> None:
        if path := dropped_file(source):
            self.file_given.emit(path)
        elif len(source.text()) > _LONGEST_SHOWN:
            self.long_text_given.emit(source.text())
        else:
            self.insertPlainText(without_control_characters(source.text()))


class ItemList(QListView):
    """A list of one-line items, which may have check boxes."""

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
    """A read-only grid of a table's rows as they were read."""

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

    @property
    def current_number(self) -> int | None:
        """The index in its table of the highlighted row, if one is."""
        index = self.currentIndex()
        return self.rows.rows[index.row()].number if index.isValid() else None


class Origin(QWidget):
    """The fields that say which game the tables are for, and where they come from."""

    def __init__(self, game: str) -> None:
        super().__init__()
        games = [(info.name, info.id) for info in GAME_INFO.values()]
        self.game = combo("Game", [*games, ("No game", GENERAL)])
        self.game.setCurrentIndex(self.game.findData(game))
        self.game.setMinimumContentsLength(18)
        self.source = combo("Source", [("Mine", Source.MINE), ("My book", Source.MY_BOOK)])
        self.source.setMinimumContentsLength(8)
        self.page = QLineEdit()
        self.page.setAccessibleName("Page")
        self.page.setFixedWidth(scaled(70))
        self._page_caption = caption("&Page", self.page)
        game_fields = (caption("&Game", self.game), self.game)
        source_fields = (caption("&Source", self.source), self.source)
        self.setLayout(row(*game_fields, 6, *source_fields, 6, self._page_caption, self.page))
        self.source.currentIndexChanged.connect(self._enable_page)
        self._enable_page()

    @property
    def chosen_source(self) -> Source:
        return Source(self.source.currentData())

    @property
    def chosen_page(self) -> str:
        return normalise_whitespace(self.page.text()) if self.page.isEnabled() else ""

    def _enable_page(self) -> None:
        for widget in (self._page_caption, self.page):
            widget.setEnabled(self.chosen_source is Source.MY_BOOK)


class Switches(QWidget):
    """The controls for cells that can be read in two ways."""

    split_wanted = Signal()
    undo_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.header = QCheckBox("First &row is a header")
        self.by_column = QCheckBox("A ta&ble for each column")
        self.undo = button("&Undo split", self.undo_wanted.emit)
        self.split = button("Split here", self.split_wanted.emit)
        self.split.setToolTip("Starts another table at the highlighted row.")
        self.setLayout(row(self.header, 10, self.by_column, STRETCH, self.split, self.undo))

    def show_plan(self, plan: Plan | None) -> None:
        self.header.setEnabled(plan is not None and can_switch_header(plan.grid))
        self.header.setChecked(plan is not None and bool(plan.grid.header))
        self.by_column.setEnabled(plan is not None and plan.by_column is not None)
        self.by_column.setChecked(plan is not None and bool(plan.by_column))


class ColumnPicker(QWidget):
    """Two drop-down lists, which choose a column and set its role.

    It shows one column at a time, so that a spreadsheet of any width takes one line.
    """

    picked = Signal(object)
    """The new role of every column, as a tuple."""

    def __init__(self) -> None:
        super().__init__()
        self._columns: tuple[ColumnRole, ...] = ()
        self.column = combo("Column")
        self.role = combo("What the column is", ((role.value, role.value) for role in ColumnRole))
        self.role.setFixedWidth(scaled(190))
        layout = row(
            caption("&Column", self.column), self.column, label("is", wrap=False), self.role
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.column.currentIndexChanged.connect(self._show_role)
        self.role.currentIndexChanged.connect(self._pick)

    def show_columns(self, grid: CellGrid | None, columns: Sequence[ColumnRole]) -> None:
        self._columns = tuple(columns)
        current = self.column.currentIndex()
        labels = []
        if grid:
            labels = [_column_label(grid, number, role) for number, role in enumerate(columns)]
        with QSignalBlocker(self.column):
            self.column.clear()
            self.column.addItems(labels)
            self.column.setCurrentIndex(current if 0 <= current < len(columns) else 0)
        self._show_role()

    def _show_role(self) -> None:
        if self._columns:
            with QSignalBlocker(self.role):
                self.role.setCurrentText(self._columns[self.column.currentIndex()].value)

    def _pick(self) -> None:
        current = self.column.currentIndex()
        picked_role = ColumnRole(self.role.currentData())
        roles = []
        for number, role in enumerate(self._columns):
            if number == current:
                roles.append(picked_role)
            elif role is picked_role and role in _SINGLE_ROLES:
                roles.append(ColumnRole.IGNORED)
            else:
                roles.append(role)
        self.picked.emit(tuple(roles))


def _column_label(grid: CellGrid, number: int, role: ColumnRole) -> str:
    """Returns a column's number, heading, first two cells and role, as one line."""
    samples = [_sample(record.cell(number)) for record in grid.records[:2]]
    cells = ", ".join(sample for sample in samples if sample)
    title = f"{number + 1}. {_sample(grid.heading(number))}".rstrip()
    return f"{title} ({cells}…): {role.value.lower()}"


def _sample(text: str) -> str:
    return " ".join(text[:_SAMPLE_LENGTH].split())
