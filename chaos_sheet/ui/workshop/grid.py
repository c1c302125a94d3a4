"""The grid's view, and the commands on its rows."""

from collections.abc import Callable
from functools import partial

from attrs import evolve
from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QAction, QColor, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QApplication,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from chaos_sheet.controllers.packs.cells import RANGE, WEIGHT
from chaos_sheet.controllers.packs.row_edits import has_plural, new_entry_like, new_row_id
from chaos_sheet.domain.words import plural_of
from chaos_sheet.engine import editing
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import Catalogue, Row, Source, Table, make_id
from chaos_sheet.errors import UserError
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import Index
from chaos_sheet.ui.widgets.basics import add_local_action, label
from chaos_sheet.ui.widgets.forms import ask_for
from chaos_sheet.ui.widgets.row_table import RowTable
from chaos_sheet.ui.workshop import grid_clipboard
from chaos_sheet.ui.workshop.column_header import ColumnHeader
from chaos_sheet.ui.workshop.entries_model import EntriesModel
from chaos_sheet.ui.workshop.text_grid import selected_rows

_Select = QItemSelectionModel.SelectionFlag
_NARROWEST_EDITOR = 90


class EntriesGrid(RowTable):
    """The editable grid of a file's entries, with actions to insert, move, copy and paste.

    `put` is called with a name for the undo step and the edited file. `default_gives` returns what
    a new row of this table gives, or "" to copy that from a neighbouring row. `used_ids` returns
    the ids that a new entry may not have.
    """

    previewed = Signal(object)
    """The table as it would be with what is being typed; None once the typing is over."""
    text_wanted = Signal()
    """The GM has begun to edit the current row's text, which is too long to type in a cell."""

    def __init__(
        self,
        put: Callable[[str, Catalogue], object],
        default_gives: Callable[[], str],
        used_ids: Callable[[], set[str]],
    ) -> None:
        super().__init__("Rows")
        self._put = put
        self._default_gives = default_gives
        self._used_ids = used_ids
        self._previewing = False
        self.entries = EntriesModel(put, self)
        self.header = ColumnHeader(self, self.entries)
        self.setHorizontalHeader(self.header)
        self.setModel(self.entries)
        self.verticalHeader().show()
        self.verticalHeader().setFont(theme.font(0.8))
        self.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignCenter)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setToolTip("Click to select the whole row, to copy with its effects")
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectItems)
        self.setItemDelegate(_Delegate(self))
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.insert = self._add_action("Insert", self._insert, "Ins", "plus")
        self.delete = self._add_action(
            "Delete", self._delete, QKeySequence.StandardKey.Delete, "trash-2"
        )
        self.up = self._add_action("Move up", lambda: self._move(-1), "Alt+Up", "arrow-up")
        self.down = self._add_action("Move down", lambda: self._move(1), "Alt+Down", "arrow-down")
        self.rebalance = self._add_action(
            "Rebalance", lambda: self._change_table("Rebalance", editing.rebalance), icon="scale"
        )
        self.rebalance.setToolTip("Close gaps and overlaps, keeping the odds in proportion")
        self.even = self._add_action(
            "Even odds", lambda: self._change_table("Even odds", editing.even_odds)
        )
        self.tools = self.actions()
        """The actions that have a button. The rest are only in the context menu."""
        separator = QAction(self)
        separator.setSeparator(True)
        self.addAction(separator)
        self.copy = self._add_action("Copy", self._copy, QKeySequence.StandardKey.Copy)
        self.paste = self._add_action("Paste", self._paste, QKeySequence.StandardKey.Paste)
        self.paste_as_new = self._add_action(
            "Paste as new rows", lambda: self._paste(as_new_rows=True), "Ctrl+Shift+V"
        )
        self.select_rows = self._add_action(
            "Select whole rows", lambda: self._select_rows(self.chosen), "Shift+Space"
        )
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.selectionModel().currentRowChanged.connect(lambda: self.viewport().update())
        self.selectionModel().selectionChanged.connect(self.enable)

    @property
    def chosen(self) -> list[int]:
        """The positions of the rows that have a selected cell, in order."""
        return selected_rows(self)

    def choose(self, number: int, column: int | None = None) -> None:
        """Selects one cell of the row at this position, or of the last row if there are too few."""
        if column is None:
            column = max(self.currentIndex().column(), 0)
        index = self.entries.index(min(number, len(self.entries.rows) - 1), column)
        self.setCurrentIndex(index)
        # The view by itself would toggle the cell while a shortcut's Ctrl is still held.
        self.selectionModel().select(index, _Select.ClearAndSelect)

    def choose_name(self, number: int) -> None:
        """Makes the name of the row at this position what typing replaces."""
        self.choose(number, self.entries.columns.index("Name"))
        self.setFocus()

    def enable(self) -> None:
        """Enables and shows the actions that suit the file and the selection."""
        is_table = isinstance(self.entries.file, Table)
        chosen = self.chosen
        last = len(self.entries.rows) - 1
        for selection_action in (self.delete, self.copy, self.select_rows):
            selection_action.setEnabled(bool(chosen))
        self.up.setEnabled(len(chosen) == 1 and chosen[0] > 0)
        self.down.setEnabled(len(chosen) == 1 and chosen[0] < last)
        for table_action in (self.up, self.down, self.rebalance, self.even):
            table_action.setVisible(is_table)

    def edit(  # type: ignore[override]
        self,
        index: Index,
        trigger: QTableView.EditTrigger = QTableView.EditTrigger.AllEditTriggers,
        event: QEvent | None = None,
    ) -> bool:
        """Opens a cell's editor, or for the text emits `text_wanted`."""
        is_text = index.isValid() and self.entries.layout[index.column()].key == "text"
        if not (is_text and trigger & self.editTriggers()):
            return super().edit(index, trigger, event)  # type: ignore[arg-type]
        self.text_wanted.emit()
        box = QApplication.focusWidget()
        was_typed_in = trigger is QTableView.EditTrigger.AnyKeyPressed
        if was_typed_in and isinstance(event, QKeyEvent) and box not in (None, self):
            QApplication.sendEvent(box, event)
        return True

    def commitData(self, editor: QWidget) -> None:
        # The preview ends first, so that a refusal of what was typed is left on show.
        self._end_preview()
        super().commitData(editor)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        self._end_preview()
        super().closeEditor(editor, hint)
        # Enter goes down the column, as in a spreadsheet.
        if hint is QAbstractItemDelegate.EndEditHint.SubmitModelCache:
            self.choose(self.currentIndex().row() + 1)

    def preview(self, index: Index, typed: str) -> None:
        """Emits the table as it would be with `typed` in this cell, or why that is refused."""
        self._previewing = True
        try:
            self.previewed.emit(self.entries.with_typed(index, typed))
        except UserError as error:
            self.entries.refused.emit(str(error))

    def _end_preview(self) -> None:
        if self._previewing:
            self._previewing = False
            self.previewed.emit(None)

    def _add_action(
        self,
        text: str,
        run: Callable[[], object],
        keys: QKeySequence.StandardKey | str = "",
        icon: str = "",
    ) -> QAction:
        """Adds and returns an action whose errors are emitted as `entries.refused`."""

        def run_and_report() -> None:
            try:
                run()
            except UserError as error:
                self.entries.refused.emit(str(error))

        return add_local_action(self, text, run_and_report, keys, icon)

    def _select_rows(self, numbers: list[int]) -> None:
        selection = QItemSelection()
        for number in numbers:
            selection.select(self.entries.index(number, 0), self.entries.index(number, 0))
        self.selectionModel().select(selection, _Select.ClearAndSelect | _Select.Rows)

    def _copy(self) -> None:
        cells = [(index.row(), index.column()) for index in self.selectedIndexes()]
        shown_column_count = self.header.count() - self.header.hiddenSectionCount()
        are_whole_rows = len(cells) == len(self.chosen) * shown_column_count
        self.entries.reported.emit(grid_clipboard.copy(self.entries, cells, are_whole_rows))

    def _paste(self, as_new_rows: bool = False) -> None:
        cells = [(index.row(), index.column()) for index in self.selectedIndexes()]
        if not cells:
            cells = [(max(self.currentIndex().row(), 0), max(self.currentIndex().column(), 0))]
        try:
            pasted = grid_clipboard.paste(self.entries, cells, as_new_rows, self._used_ids())
        except UserError as error:
            raise UserError(f"Nothing was pasted. {error}") from error
        self._put("Paste", pasted.file)
        self.header.fit()
        if pasted.rows[0] not in self.chosen:
            self.choose(pasted.rows[0])
        self.entries.reported.emit(pasted.report)

    def _change_table(self, text: str, change: Callable[[Table], Table]) -> None:
        table = self.entries.file
        if isinstance(table, Table):
            self._put(text, change(table))

    def _insert(self) -> None:
        file = self.entries.file
        if not isinstance(file, Table):
            self._ask_for_entry()
            return
        position = self.chosen[-1] + 1 if self.chosen else len(file.entries)
        previous_gives = file.entries[position - 1].gives if file.entries else ""
        id = new_row_id("row", file.by_id)
        row = Row(
            home=file.id,
            id=id,
            name="New row",
            source=Source.MINE,
            roll=Span(1, 1),
            gives=self._default_gives() or previous_gives,
        )
        edited = editing.insert(file, position, row)
        self._put("Insert a row", edited)
        self.choose_name(list(edited.by_id).index(id))
        self.edit(self.currentIndex())

    def _ask_for_entry(self) -> None:
        """Asks for the name of a new catalogue entry, and adds it.

        It starts as a copy of the selected entry, so that it has every field that its kind needs.
        """
        file = self.entries.file
        if file is None or not file.entries:
            return
        template = file.entries[self.chosen[-1]] if self.chosen else file.entries[-1]
        name = QLineEdit()
        plural = QLineEdit()

        def suggest_plural(text: str) -> None:
            plural.setPlaceholderText(plural_of(text) if text else "")

        def add() -> None:
            if typed_name := name.text().strip():
                id = make_id(typed_name, self._used_ids())
                entry = new_entry_like(template, id, typed_name, plural.text().strip())
                self._put(f"Add {typed_name}", evolve(file, entries=[*file.entries, entry]))
                self.choose(len(file.entries))

        name.textChanged.connect(suggest_plural)
        rows: list[tuple[str, QWidget]] = [("Name", name)]
        if has_plural(template):
            rows.append(("Plural", plural))
        hint = label(f"It starts with the figures and effects of {template.name}.", "faint")
        rows.append(("", hint))
        ask_for(self.window(), "A new entry", "Add", rows, add)

    def _delete(self) -> None:
        file = self.entries.file
        chosen = set(self.chosen)
        assert file is not None
        kept = [entry for number, entry in enumerate(file.entries) if number not in chosen]
        if not kept:
            raise UserError("At least one must be left.")
        if isinstance(file, Table):
            self._put("Delete rows", editing.delete(file, chosen))
        else:
            self._put("Delete rows", evolve(file, entries=kept))
        self.choose(min(chosen))

    def _move(self, step: int) -> None:
        [number] = self.chosen
        self._change_table("Move a row", lambda table: editing.move(table, number, number + step))
        self.choose(number + step)


class _Delegate(QStyledItemDelegate):
    """Tints the current row, and previews a range or a weight while it is still being typed."""

    def __init__(self, grid: EntriesGrid) -> None:
        super().__init__(grid)
        self._grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if index.row() == self._grid.currentIndex().row():
            tint = QColor(theme.colour("selected"))
            tint.setAlphaF(0.4)
            painter.fillRect(self._grid.visualRect(index), tint)
        super().paint(painter, option, index)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent)
        editor.setMinimumWidth(_NARROWEST_EDITOR)
        cell = QPersistentModelIndex(index)
        if self._grid.entries.layout[index.column()] in (RANGE, WEIGHT):
            editor.textEdited.connect(partial(self._grid.preview, cell))
        return editor
