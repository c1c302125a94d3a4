"""The dialog that imports tables from pasted text or a file, with a preview to correct."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.packs.table_exchange import (
    Imported,
    Incoming,
    link_targets,
    read_afresh,
)
from chaos_sheet.controllers.packs.table_links import LinkTargets
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Table
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.table_import.switches import with_header_switched
from chaos_sheet.exchange.table_import.types import CellGrid
from chaos_sheet.ui.widgets.basics import STRETCH, column, label, panel, row
from chaos_sheet.ui.widgets.forms import Dialog
from chaos_sheet.ui.workshop.found_tables import FoundTables
from chaos_sheet.ui.workshop.import_choice import FoundTable
from chaos_sheet.ui.workshop.import_models import Item, PreviewRow, preview_rows
from chaos_sheet.ui.workshop.import_source import ImportSource
from chaos_sheet.ui.workshop.import_table_form import TableForm
from chaos_sheet.ui.workshop.import_widgets import ItemList, Origin, caption, dropped_file
from chaos_sheet.ui.workshop.large_imports import run_import_step

_LONGEST_PROBLEM = 219
"""Characters. Only the end of a longer message is shown."""


class ImportDialog(Dialog):
    """A dialog that reads tables, lets the GM correct them, and emits those that he ticks.

    `over` is the id of a table for the first one found to replace.
    """

    imported = Signal(object)
    """The list of tables to store."""

    def __init__(
        self, parent: QWidget, library: Library, game: str, folder: Path, over: str | None = None
    ) -> None:
        super().__init__(parent, "Import tables", "&Import")
        self._library = library
        self.source = ImportSource(folder)
        self._tables = FoundTables(library, library.table(over) if over else None)
        self.found = ItemList("Tables found")
        self.unused = ItemList("Lines not used")
        self._unused_caption = caption("", self.unused)
        self.origin = Origin(game)
        self.form = TableForm(library)
        self.form.list_targets(self._game)
        self.problem = label("", "warning")
        self.problem.setFixedWidth(760)
        table_side = panel(column(row(self.origin, STRETCH), self.form))
        halves = row(self._source_side(), table_side, spacing=16)
        self.arrange(halves, beside_buttons=[self.problem])
        self.setAcceptDrops(True)
        self.resize(1140, 650)
        self._connect()
        self._show_choice()
        self.source.input.paste.setFocus()

    def read_text(self, text: str) -> None:
        self.source.input.take_text(text)

    def read_file(self, path: Path) -> None:
        self.source.input.take_file(path)

    @property
    def is_changed(self) -> bool:
        return bool(self._tables.choices or self.source.input.paste.toPlainText().strip())

    def confirm(self) -> None:
        self.source.input.finish_typing()
        self.form.take_typed_dice()
        if not self.ok.isEnabled():
            return
        incoming = self._incoming()
        targets = link_targets(self._library, self._game, incoming.values())
        work = partial(_finished_tables, incoming, targets)
        row_count = sum(len(choice.corrected.rows) for choice in incoming)
        if tables := run_import_step(self, "Importing the tables…", work, row_count):
            self.accept()
            self.imported.emit(tables)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.source.input.paste.canInsertFromMimeData(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := dropped_file(event.mimeData()):
            self.read_file(path)
        else:
            self.read_text(event.mimeData().text())
        event.acceptProposedAction()

    def _source_side(self) -> QWidget:
        """Returns the left side: the text, the tables found in it, and the lines left over."""
        found_caption = caption("Tables &found", self.found)
        layout = column(
            self.source, found_caption, self.found, self._unused_caption, self.unused, spacing=6
        )
        layout.setStretchFactor(self.source, 5)
        layout.setStretchFactor(self.found, 3)
        layout.setStretchFactor(self.unused, 3)
        side = panel(layout)
        side.setFixedWidth(340)
        return side

    def _connect(self) -> None:
        self.source.changed.connect(self._start_afresh)
        self.found.selectionModel().currentChanged.connect(self._show_choice)
        self.found.items.toggled.connect(self._tick_table)
        self.origin.game.currentIndexChanged.connect(self._set_game)
        self.form.renamed.connect(self._show_tables)
        self.form.corrected.connect(self._show_preview)
        self.form.switches.header.clicked.connect(self._switch_header)
        self.form.switches.by_column.clicked.connect(self._switch_columns)
        self.form.switches.split_wanted.connect(self._split)
        self.form.switches.undo_wanted.connect(self._undo_split)
        self.form.preview.selectionModel().currentChanged.connect(self._enable_split)

    @property
    def _game(self) -> str:
        return str(self.origin.game.currentData())

    @property
    def _choice(self) -> FoundTable | None:
        """The table that is selected in the list of those found."""
        number = self.found.currentIndex().row()
        choices = self._tables.choices
        return choices[number] if 0 <= number < len(choices) else None

    def _start_afresh(self) -> None:
        file = self.source.input.file
        self.setWindowTitle(f"Import tables: {file.name}" if file else "Import tables")
        self._tables.start_afresh(self.source.reading)
        self._select(0)

    def _select(self, position: int) -> None:
        """Lists the tables, which have changed, and shows the one at this position."""
        self._show_tables()
        self.form.preview.selectionModel().clear()
        if self.found.currentIndex().row() == position or not self._tables.choices:
            self._show_choice()
        else:
            self.found.setCurrentIndex(self.found.items.index(position, 0))

    def _tick_table(self, number: int, ticked: bool) -> None:
        self._tables.choices[number].ticked = ticked
        # Links lead only to the tables that are ticked.
        self._show_preview()

    def _set_game(self) -> None:
        self._tables.replace_nothing()
        self.form.list_targets(self._game)
        self._show_choice()

    def _switch_header(self) -> None:
        if choice := self._choice:
            self._read_as(choice, with_header_switched(choice.grid), choice.found.plan.by_column)

    def _switch_columns(self, by_column: bool) -> None:
        if choice := self._choice:
            self._read_as(choice, choice.grid, by_column)

    def _read_as(self, choice: FoundTable, grid: CellGrid, by_column: bool | None) -> None:
        try:
            position = self._tables.read_as(choice, grid, by_column)
        except UserError as error:
            self.form.switches.show_plan(choice.found.plan)
            self.problem.setText(str(error))
        else:
            self._select(position)

    def _split(self) -> None:
        choice = self._choice
        row_number = self.form.preview.current_number
        if not (choice and row_number):
            return
        try:
            position = self._tables.split(choice, row_number)
        except UserError as error:
            self.problem.setText(str(error))
        else:
            self._select(position)

    def _undo_split(self) -> None:
        self._tables.undo_split()
        self._select(0)

    def _enable_split(self) -> None:
        self.form.switches.split.setEnabled(bool(self.form.preview.current_number))
        self.form.switches.undo.setEnabled(self._tables.can_undo_split)

    def _show_choice(self) -> None:
        self.form.show_choice(self._choice, self._tables.over)
        self._show_preview()

    def _show_preview(self) -> None:
        preview = None
        if choice := self._choice:
            incoming = self._incoming(also=choice)
            targets = link_targets(self._library, self._game, incoming.values())
            work = partial(_preview, incoming[choice], targets)
            preview = run_import_step(self, "Making the preview…", work, len(choice.corrected.rows))
        imported, rows = preview or (None, [])
        self.form.show_preview(imported, rows)
        self._enable_split()
        self._show_tables()

    def _show_tables(self) -> None:
        ticked = self._tables.ticked
        items = [
            Item(choice.summary, ticked=choice.ticked, faint=not choice.ticked)
            for choice in self._tables.choices
        ]
        self.found.items.replace(items)
        unused = self.source.reading.unused(choice.corrected for choice in ticked)
        self.unused.items.replace([Item(f"{line.place}: {line.text}") for line in unused])
        self._unused_caption.setText(f"&Lines not used: {len(unused):,}")
        fault = self.source.failure or self._tables.why_not_importable
        if len(fault) > _LONGEST_PROBLEM:
            fault = f"…{fault[-_LONGEST_PROBLEM:]}"
        self.problem.setText(fault)
        self.ok.setEnabled(bool(ticked) and not fault)

    def _incoming(self, also: FoundTable | None = None) -> dict[FoundTable, Incoming]:
        origin = self.origin
        return self._tables.incoming(self._game, origin.chosen_source, origin.chosen_page, also)


def _preview(incoming: Incoming, targets: LinkTargets) -> tuple[Imported, list[PreviewRow]]:
    imported = read_afresh(incoming, targets)
    return imported, list(preview_rows(imported.table))


def _finished_tables(incoming: dict[FoundTable, Incoming], targets: LinkTargets) -> list[Table]:
    return [choice.finished(read_afresh(table, targets)) for choice, table in incoming.items()]
