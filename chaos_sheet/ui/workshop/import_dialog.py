"""The dialog that imports tables from pasted text or a file, with a preview to correct."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QLayout, QLineEdit, QPlainTextEdit, QWidget

from chaos_sheet.controllers.packs.table_exchange import (
    Imported,
    Incoming,
    ids_in,
    link_targets,
    new_id,
    read_afresh,
)
from chaos_sheet.controllers.packs.table_links import LinkTargets
from chaos_sheet.domain.games.registry import tables_of
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Table
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.table_import.switches import with_header_switched
from chaos_sheet.exchange.table_import.types import CellGrid, ColumnRole
from chaos_sheet.ui.widgets.basics import STRETCH, column, label, panel, row
from chaos_sheet.ui.widgets.fields import combo, refill
from chaos_sheet.ui.widgets.forms import Dialog
from chaos_sheet.ui.workshop.import_choice import FoundTable, Offer, offers_in, split
from chaos_sheet.ui.workshop.import_models import Item, PreviewRow, preview_rows
from chaos_sheet.ui.workshop.import_source import ImportSource
from chaos_sheet.ui.workshop.import_widgets import (
    ColumnPicker,
    ItemList,
    Origin,
    Preview,
    Switches,
    caption,
    dropped_file,
)
from chaos_sheet.ui.workshop.large_imports import is_large, run_import_step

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
        self._tables = {file.id: file for file in library if isinstance(file, Table)}
        # A new table must not hide another campaign's, through a pack that the two share.
        self._taken_ids = ids_in(library) | library.ids_in_packs_off()
        self._over = self._tables.get(over or "")
        self._choices: list[FoundTable] = []
        self._before_splits: list[list[FoundTable]] = []
        self._shown: Imported | None = None
        """The selected table as it is previewed."""
        self.origin = Origin(game)
        self._make_widgets()
        self._list_targets()
        halves = row(self._source_side(), self._table_side(), spacing=16)
        self.arrange(halves, beside_buttons=[self.problem])
        self.setAcceptDrops(True)
        self.resize(1140, 650)
        self._connect()
        self._show_choice()
        self.source.paste.setFocus()

    def read_text(self, text: str) -> None:
        self.source.read_text(text)

    def read_file(self, path: Path) -> None:
        self.source.read_file(path)

    @property
    def is_changed(self) -> bool:
        return bool(self._choices or self.source.paste.toPlainText().strip())

    def confirm(self) -> None:
        self.source.finish_reading()
        self._set_dice()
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
        if self.source.paste.canInsertFromMimeData(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := dropped_file(event.mimeData()):
            self.read_file(path)
        else:
            self.read_text(event.mimeData().text())
        event.acceptProposedAction()

    def _make_widgets(self) -> None:
        self.found = ItemList("Tables found")
        self.unused = ItemList("Lines not used")
        self.name = QLineEdit()
        self.dice = QLineEdit()
        self.name.setAccessibleName("Name")
        self.dice.setAccessibleName("Dice")
        self.dice.setFixedWidth(90)
        self.target = combo("Import as")
        self.target.setMaxVisibleItems(20)
        self.columns = ColumnPicker()
        self.switches = Switches()
        self.preview = Preview()
        self.notes = QPlainTextEdit()
        self.notes.setReadOnly(True)
        self.notes.setTabChangesFocus(True)
        self.notes.setAccessibleName("How it was read")
        self.effects = ItemList("Effects and links found")
        self.problem = label("", "warning")
        self.problem.setFixedWidth(760)
        self._unused_caption = caption("", self.unused)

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

    def _table_side(self) -> QWidget:
        """Returns the right side: the selected table's settings, preview and notes."""
        gap = 6
        settings = row(
            caption("&Name", self.name),
            self.name,
            gap,
            caption("&Dice", self.dice),
            self.dice,
            gap,
            caption("Import &as", self.target),
            self.target,
        )
        settings.setStretchFactor(self.name, 2)
        settings.setStretchFactor(self.target, 3)
        notes = _captioned("&How it was read", self.notes)
        effects = _captioned("&Effects and links found", self.effects)
        bottom = panel(row(notes, effects, spacing=12))
        bottom.setFixedHeight(130)
        self._details = panel(column(settings, self.columns, self.switches, self.preview, bottom))
        return panel(column(row(self.origin, STRETCH), self._details))

    def _connect(self) -> None:
        self.source.changed.connect(self._start_afresh)
        self.found.selectionModel().currentChanged.connect(self._show_choice)
        self.found.items.toggled.connect(self._tick_table)
        self.effects.items.toggled.connect(self._tick_effect)
        self.name.textEdited.connect(self._rename)
        self.dice.textEdited.connect(self._follow_typed_dice)
        self.dice.editingFinished.connect(self._set_dice)
        self.columns.picked.connect(self._set_columns)
        self.target.currentIndexChanged.connect(self._set_target)
        self.origin.game.currentIndexChanged.connect(self._set_game)
        self.switches.header.clicked.connect(self._switch_header)
        self.switches.by_column.clicked.connect(self._switch_columns)
        self.switches.split_wanted.connect(self._split)
        self.switches.undo_wanted.connect(self._undo_split)
        self.preview.selectionModel().currentChanged.connect(self._enable_split)

    @property
    def _game(self) -> str:
        return str(self.origin.game.currentData())

    @property
    def _choice(self) -> FoundTable | None:
        """The table that is selected in the list of those found."""
        number = self.found.currentIndex().row()
        return self._choices[number] if 0 <= number < len(self._choices) else None

    def _start_afresh(self) -> None:
        """Shows the tables of a new reading, with none of the GM's corrections to the last."""
        file = self.source.file
        self.setWindowTitle(f"Import tables: {file.name}" if file else "Import tables")
        self._before_splits = []
        self._set_choices(self._initial_choices(), 0)

    def _set_choices(self, choices: list[FoundTable], current: int) -> None:
        self._choices = choices
        self._show_tables()
        self.preview.selectionModel().clear()
        if self.found.currentIndex().row() == current or not choices:
            self._show_choice()
        else:
            self.found.setCurrentIndex(self.found.items.index(current, 0))

    def _initial_choices(self) -> list[FoundTable]:
        choices = []
        for number, table in enumerate(self.source.reading.tables):
            if number == 0:
                choices.append(FoundTable(table, ticked=True, replaces=self._over))
            else:
                # Only one table can replace another, so the rest then start unticked.
                choices.append(FoundTable(table, ticked=self._over is None))
        for table in self.source.reading.doubtful:
            choices.append(FoundTable(table, ticked=False))
        return choices

    def _tick_table(self, number: int, ticked: bool) -> None:
        self._choices[number].ticked = ticked
        # Links lead only to the tables that are ticked.
        self._show_rows(self._choice)

    def _tick_effect(self, number: int, ticked: bool) -> None:
        if (choice := self._choice) and self._shown:
            choice.want(self._shown, offers_in(self._shown)[number], ticked)
            self._show_effects(choice)

    def _rename(self, name: str) -> None:
        if choice := self._choice:
            choice.name = name
            self._show_tables()

    def _follow_typed_dice(self) -> None:
        # A large table is read again only once its dice have been typed in full.
        if self._choice and not is_large(len(self._choice.corrected.rows)):
            self._set_dice()

    def _set_dice(self) -> None:
        choice = self._choice
        if choice and self.dice.isModified():
            self.dice.setModified(False)
            choice.dice = self.dice.text()
            choice.read_again()
            self._show_rows(choice)

    def _set_columns(self, columns: tuple[ColumnRole, ...]) -> None:
        if choice := self._choice:
            choice.columns = columns
            choice.read_again()
            self._show_choice()

    def _set_target(self) -> None:
        if choice := self._choice:
            choice.replaces = self._tables.get(self.target.currentData())
            self._show_choice()

    def _set_game(self) -> None:
        self._over = None
        for choices in (self._choices, *self._before_splits):
            for choice in choices:
                choice.replaces = None
        self._list_targets()
        self._show_choice()

    def _list_targets(self) -> None:
        tables = [table for id, table in self._tables.items() if id.startswith(f"{self._game}/")]
        tables.sort(key=lambda table: table.name.casefold())
        choices = [(f"in place of {table.name}", table.id) for table in tables]
        refill(self.target, [("a new table", ""), *choices])

    def _switch_header(self) -> None:
        if choice := self._choice:
            self._read_as(choice, with_header_switched(choice.grid), choice.found.plan.by_column)

    def _switch_columns(self, by_column: bool) -> None:
        if choice := self._choice:
            self._read_as(choice, choice.grid, by_column)

    def _read_as(self, choice: FoundTable, grid: CellGrid, by_column: bool | None) -> None:
        try:
            replacements = choice.read_as(grid, by_column)
        except UserError as error:
            self.switches.show_plan(choice.found.plan)
            self.problem.setText(str(error))
        else:
            self._put_in_place_of(choice.grid, replacements)

    def _split(self) -> None:
        choice = self._choice
        number = self.preview.current_number
        if not (choice and number):
            return
        same_grid = [other for other in self._choices if other.grid is choice.grid]
        try:
            parts = split(same_grid, choice.corrected.rows[number].record)
        except UserError as error:
            self.problem.setText(str(error))
        else:
            self._before_splits.append(self._choices)
            self._put_in_place_of(choice.grid, parts)

    def _undo_split(self) -> None:
        self._set_choices(self._before_splits.pop(), 0)

    def _put_in_place_of(self, grid: CellGrid, replacements: list[FoundTable]) -> None:
        """Puts tables in the list in place of all those that were read from a grid."""
        position = [choice.grid for choice in self._choices].index(grid)
        choices = [choice for choice in self._choices if choice.grid is not grid]
        choices[position:position] = replacements
        self._set_choices(choices, position)

    def _enable_split(self) -> None:
        self.switches.split.setEnabled(bool(self.preview.current_number))
        self.switches.undo.setEnabled(bool(self._before_splits))

    def _show_choice(self) -> None:
        choice = self._choice
        if choice:
            over = choice.replaces
            name = choice.name
            dice = choice.dice or str(choice.corrected.dice)
        else:
            over = self._over
            name = ""
            dice = ""
        self._details.setEnabled(choice is not None)
        self.name.setText(over.name if over else name)
        self.name.setCursorPosition(0)
        self.name.setEnabled(over is None)
        self.dice.setText(dice)
        with QSignalBlocker(self.target):
            self.target.setCurrentIndex(self.target.findData(over.id if over else ""))
        if choice:
            self.columns.show_columns(choice.corrected.plan.grid, choice.columns)
        else:
            self.columns.show_columns(None, ())
        self.switches.show_plan(choice.found.plan if choice else None)
        self._show_rows(choice)

    def _show_rows(self, choice: FoundTable | None) -> None:
        self._shown = None
        rows: list[PreviewRow] = []
        notes = []
        if choice:
            incoming = self._incoming(also=choice)
            targets = link_targets(self._library, self._game, incoming.values())
            work = partial(_preview, incoming[choice], targets)
            row_count = len(choice.corrected.rows)
            if preview := run_import_step(self, "Making the preview…", work, row_count):
                self._shown, rows = preview
                notes = choice.notes(self._shown)
            else:
                notes = ["The preview was cancelled."]
        self.preview.rows.replace(rows)
        self.notes.setPlainText("\n".join(notes))
        self._enable_split()
        self._show_effects(choice)
        self._show_tables()

    def _show_effects(self, choice: FoundTable | None) -> None:
        items = []
        if choice and self._shown:
            for offer in offers_in(self._shown):
                words = self._offer_in_words(self._shown, offer)
                items.append(Item(words, ticked=choice.wants(self._shown, offer)))
        self.effects.items.replace(items)

    def _offer_in_words(self, imported: Imported, offer: Offer) -> str:
        row_name = imported.table.entries[offer.row].name
        if offer.effect is not None:
            effect = imported.suggested[offer.row][offer.effect]
            return f"{row_name}: {tables_of(self._game).sentence(effect, self._library)}"
        names = []
        for target, count in Counter(imported.links[offer.row]).items():
            times = target.times or count
            names.append(target.name if times == 1 else f"{target.name}, {times} times")
        return f"{row_name}: Link to {' and '.join(names)}."

    def _show_tables(self) -> None:
        ticked = [choice for choice in self._choices if choice.ticked]
        items = [
            Item(choice.summary, ticked=choice.ticked, faint=not choice.ticked)
            for choice in self._choices
        ]
        self.found.items.replace(items)
        unused = self.source.reading.unused(choice.corrected for choice in ticked)
        self.unused.items.replace([Item(f"{line.place}: {line.text}") for line in unused])
        self._unused_caption.setText(f"&Lines not used: {len(unused):,}")
        fault = self.source.failure or next(_faults(ticked), "")
        if len(fault) > _LONGEST_PROBLEM:
            fault = f"…{fault[-_LONGEST_PROBLEM:]}"
        self.problem.setText(fault)
        self.ok.setEnabled(bool(ticked) and not fault)

    def _incoming(self, also: FoundTable | None = None) -> dict[FoundTable, Incoming]:
        """Returns the ticked tables, and one more if `also` is given, each with its id."""
        taken = set(self._taken_ids)
        incoming = {}
        for choice in self._choices:
            if choice.ticked or choice is also:
                id = (
                    choice.replaces.id
                    if choice.replaces
                    else new_id(self._game, choice.plain_name, taken)
                )
                taken.add(id)
                incoming[choice] = choice.incoming(
                    id, self.origin.chosen_source, self.origin.chosen_page
                )
        return incoming


def _preview(incoming: Incoming, targets: LinkTargets) -> tuple[Imported, list[PreviewRow]]:
    imported = read_afresh(incoming, targets)
    return imported, list(preview_rows(imported.table))


def _finished_tables(incoming: dict[FoundTable, Incoming], targets: LinkTargets) -> list[Table]:
    return [choice.finished(read_afresh(table, targets)) for choice, table in incoming.items()]


def _faults(ticked: list[FoundTable]) -> Iterator[str]:
    """Yields each reason why the ticked tables cannot be imported."""
    replaced: set[Table | None] = set()
    for choice in ticked:
        if choice.why_not_importable:
            yield f"{choice.name}: {choice.why_not_importable}".removeprefix(": ")
        if choice.replaces and choice.replaces in replaced:
            yield f"Only one table can take the place of {choice.replaces.name}."
        replaced.add(choice.replaces)


def _captioned(text: str, widget: QWidget) -> QLayout:
    return column(caption(text, widget), widget, spacing=4)
