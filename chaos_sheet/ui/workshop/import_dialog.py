"""The dialog that imports tables from pasted text or a file, with a preview to correct."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QLabel, QLayout, QLineEdit, QPlainTextEdit, QWidget

from chaos_sheet.controllers.packs.table_exchange import ids_in, new_id
from chaos_sheet.domain.games.registry import tables_of
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Table
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.table_import.read import read_file, read_text
from chaos_sheet.exchange.table_import.types import ColumnRole, ImportResult
from chaos_sheet.ui.widgets import choosers
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, panel, row
from chaos_sheet.ui.widgets.fields import combo
from chaos_sheet.ui.widgets.forms import Dialog
from chaos_sheet.ui.workshop.import_choice import FoundTable
from chaos_sheet.ui.workshop.import_models import Item
from chaos_sheet.ui.workshop.import_widgets import (
    ColumnPicker,
    ItemList,
    PasteBox,
    Preview,
    dropped_file,
)

_FILE_FILTER = "Tables (*.txt *.md *.csv *.tsv *.xlsx *.ods *.json);;All files (*)"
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
_EMPTY_READING = ImportResult((), (), ())
_TYPING_PAUSE = 250
"""Milliseconds without typing before the text is read again."""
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
        self._game = game
        self._folder = folder
        self._tables = {
            file.id: file
            for file in library
            if isinstance(file, Table) and file.id.startswith(f"{game}/")
        }
        self._over = self._tables.get(over or "")
        self._reading = _EMPTY_READING
        self._failure = ""
        self._choices: list[FoundTable] = []
        self._file: Path | None = None
        self._make_widgets()
        halves = row(self._source_side(), self._table_side(), spacing=16)
        self.arrange(halves, beside_buttons=[self.problem])
        self.setAcceptDrops(True)
        self.resize(1140, 650)
        self._connect()
        self._show_choice()
        self.paste.setFocus()

    def read_text(self, text: str) -> None:
        self.paste.show_text(text)
        self._read(partial(_reading_of, text), None)

    def read_file(self, path: Path) -> None:
        self.paste.show_text("")
        self._folder = path.parent
        with QSignalBlocker(self.encoding):
            self.encoding.setCurrentIndex(0)
        self._read(partial(read_file, path), path)

    @property
    def is_changed(self) -> bool:
        return bool(self._choices or self.paste.toPlainText().strip())

    def confirm(self) -> None:
        if self._typing_timer.isActive():
            self._read_typed()
        if self.ok.isEnabled():
            self.imported.emit(list(self._finished_tables()))
            self.accept()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.paste.canInsertFromMimeData(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := dropped_file(event.mimeData()):
            self.read_file(path)
        else:
            self.read_text(event.mimeData().text())
        event.acceptProposedAction()

    def _make_widgets(self) -> None:
        self.paste = PasteBox()
        self.open_file = button("&Open file…", self._choose_file, "folder-open")
        self.encoding = combo("Encoding", _ENCODINGS)
        self.encoding.setMaxVisibleItems(len(_ENCODINGS))
        self.encoding.hide()
        self.found = ItemList("Tables found")
        self.unused = ItemList("Lines not used")
        self.name = QLineEdit()
        self.dice = QLineEdit()
        self.name.setAccessibleName("Name")
        self.dice.setAccessibleName("Dice")
        self.dice.setFixedWidth(90)
        tables = sorted(self._tables.values(), key=lambda table: table.name.casefold())
        choices = [(f"in place of {table.name}", table.id) for table in tables]
        self.target = combo("Import as", [("a new table", ""), *choices])
        self.target.setMaxVisibleItems(20)
        self.columns = ColumnPicker()
        self.preview = Preview()
        self.notes = QPlainTextEdit()
        self.notes.setReadOnly(True)
        self.notes.setTabChangesFocus(True)
        self.notes.setAccessibleName("How it was read")
        self.effects = ItemList("Effects found in the text")
        self.problem = label("", "warning")
        self.problem.setFixedWidth(760)
        self._unused_caption = _caption("", self.unused)
        self._typing_timer = QTimer(self)
        self._typing_timer.setSingleShot(True)
        self._typing_timer.setInterval(_TYPING_PAUSE)

    def _source_side(self) -> QWidget:
        """Returns the left side: the text, the tables found in it, and the lines left over."""
        top = column(row(_caption("&Text", self.paste), STRETCH, self.open_file), self.encoding)
        found_caption = _caption("Tables &found", self.found)
        layout = column(
            top, self.paste, found_caption, self.found, self._unused_caption, self.unused, spacing=6
        )
        layout.setStretchFactor(self.paste, 4)
        layout.setStretchFactor(self.found, 3)
        layout.setStretchFactor(self.unused, 3)
        side = panel(layout)
        side.setFixedWidth(340)
        return side

    def _table_side(self) -> QWidget:
        """Returns the right side: the selected table's settings, preview and notes."""
        gap = 6
        settings = row(
            _caption("&Name", self.name),
            self.name,
            gap,
            _caption("&Dice", self.dice),
            self.dice,
            gap,
            _caption("Import &as", self.target),
            self.target,
        )
        settings.setStretchFactor(self.name, 2)
        settings.setStretchFactor(self.target, 3)
        notes = _captioned("&How it was read", self.notes)
        effects = _captioned("&Effects found in the text", self.effects)
        bottom = panel(row(notes, effects, spacing=12))
        bottom.setFixedHeight(150)
        self._details = panel(column(settings, self.columns, self.preview, bottom))
        return self._details

    def _connect(self) -> None:
        self.paste.textChanged.connect(self._typing_timer.start)
        self.paste.file_given.connect(self.read_file)
        self.paste.long_text_given.connect(self.read_text)
        self.encoding.currentIndexChanged.connect(self._read_in_encoding)
        self._typing_timer.timeout.connect(self._read_typed)
        self.found.selectionModel().currentChanged.connect(self._show_choice)
        self.found.items.toggled.connect(self._tick_table)
        self.effects.items.toggled.connect(self._tick_effect)
        self.name.textEdited.connect(self._rename)
        self.dice.textEdited.connect(self._set_dice)
        self.columns.picked.connect(self._set_columns)
        self.target.currentIndexChanged.connect(self._set_target)

    @property
    def _choice(self) -> FoundTable | None:
        """The table that is selected in the list of those found."""
        number = self.found.currentIndex().row()
        return self._choices[number] if 0 <= number < len(self._choices) else None

    def _choose_file(self) -> None:
        if path := choosers.choose_file(self, "Import tables", self._folder, _FILE_FILTER):
            self.read_file(path)

    def _read_typed(self) -> None:
        self._read(partial(_reading_of, self.paste.toPlainText()), None)

    def _read_in_encoding(self) -> None:
        if self._file is not None:
            read = partial(read_file, self._file, self.encoding.currentData())
            self._read(read, self._file)

    def _read(self, read: Callable[[], ImportResult], file: Path | None) -> None:
        """Calls `read`, and shows the tables that it finds or the error that it raises."""
        self._typing_timer.stop()
        self._file = file
        self.encoding.setVisible(file is not None)
        self.setWindowTitle(f"Import tables: {file.name}" if file else "Import tables")
        try:
            self._reading = read()
            self._failure = ""
        except UserError as error:
            self._reading = _EMPTY_READING
            self._failure = str(error)
        self._choices = self._initial_choices()
        self._show_tables()
        self.found.setCurrentIndex(self.found.items.index(0, 0))
        self._show_choice()

    def _initial_choices(self) -> list[FoundTable]:
        choices = []
        for number, table in enumerate(self._reading.tables):
            if number == 0:
                choices.append(FoundTable(table, self._game, ticked=True, replaces=self._over))
            else:
                # Only one table can replace another, so the rest then start unticked.
                choices.append(FoundTable(table, self._game, ticked=self._over is None))
        for table in self._reading.doubtful:
            choices.append(FoundTable(table, self._game, ticked=False))
        return choices

    def _tick_table(self, number: int, ticked: bool) -> None:
        self._choices[number].ticked = ticked
        self._show_tables()

    def _tick_effect(self, number: int, ticked: bool) -> None:
        if choice := self._choice:
            choice.want(choice.offers[number], ticked)
            self._show_effects(choice)

    def _rename(self, name: str) -> None:
        if choice := self._choice:
            choice.name = name
            self._show_tables()

    def _set_dice(self, dice: str) -> None:
        if choice := self._choice:
            choice.dice = dice
            choice.read_again()
            self._show_rows(choice)

    def _set_columns(self, columns: tuple[ColumnRole, ...]) -> None:
        if choice := self._choice:
            choice.columns = columns
            choice.read_again()
            self._show_choice()

    def _set_target(self) -> None:
        if choice := self._choice:
            choice.replace(self._tables.get(self.target.currentData()))
            self._show_choice()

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
        self._show_rows(choice)

    def _show_rows(self, choice: FoundTable | None) -> None:
        self.preview.rows.show(choice.preview.table if choice else None)
        self.notes.setPlainText("\n".join(choice.notes) if choice else "")
        self._show_effects(choice)
        self._show_tables()

    def _show_effects(self, choice: FoundTable | None) -> None:
        items = []
        if choice:
            for offer in choice.offers:
                row_name, effect = choice.offered(offer)
                sentence = tables_of(self._game).sentence(effect, self._library)
                items.append(Item(f"{row_name}: {sentence}", ticked=choice.wants(offer)))
        self.effects.items.replace(items)

    def _show_tables(self) -> None:
        ticked = [choice for choice in self._choices if choice.ticked]
        items = [
            Item(choice.summary, ticked=choice.ticked, faint=not choice.ticked)
            for choice in self._choices
        ]
        self.found.items.replace(items)
        unused = self._reading.unused(choice.corrected for choice in ticked)
        self.unused.items.replace([Item(f"{line.place}: {line.text}") for line in unused])
        self._unused_caption.setText(f"&Lines not used: {len(unused):,}")
        fault = self._failure or next(_faults(ticked), "")
        if len(fault) > _LONGEST_PROBLEM:
            fault = f"…{fault[-_LONGEST_PROBLEM:]}"
        self.problem.setText(fault)
        self.ok.setEnabled(bool(ticked) and not fault)

    def _finished_tables(self) -> Iterator[Table]:
        taken = ids_in(self._library)
        for choice in self._choices:
            if not choice.ticked:
                continue
            id = choice.replaces.id if choice.replaces else new_id(self._game, choice.name, taken)
            taken.add(id)
            yield choice.table(id)


def _reading_of(text: str) -> ImportResult:
    return read_text(text) if text.strip() else _EMPTY_READING


def _faults(ticked: list[FoundTable]) -> Iterator[str]:
    """Yields each reason why the ticked tables cannot be imported."""
    replaced: set[Table | None] = set()
    for choice in ticked:
        if choice.why_not_importable:
            yield f"{choice.name}: {choice.why_not_importable}".removeprefix(": ")
        if choice.replaces and choice.replaces in replaced:
            yield f"Only one table can take the place of {choice.replaces.name}."
        replaced.add(choice.replaces)


def _caption(text: str, buddy: QWidget) -> QLabel:
    caption = label(text, wrap=False)
    caption.setBuddy(buddy)
    return caption


def _captioned(text: str, widget: QWidget) -> QLayout:
    return column(_caption(text, widget), widget, spacing=4)
