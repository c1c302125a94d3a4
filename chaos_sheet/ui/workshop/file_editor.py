"""The editor of one table or catalogue."""

from functools import partial

from attrs import evolve
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSplitter, QTabWidget, QToolButton

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.packs.row_edits import after_edit
from chaos_sheet.controllers.packs.schema import Schema
from chaos_sheet.domain.phrases import capitalised
from chaos_sheet.engine import editing
from chaos_sheet.engine.check import Problem, range_problems
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.tables import Catalogue, Entry, Table
from chaos_sheet.errors import UserError
from chaos_sheet.ui import theme
from chaos_sheet.ui.text_size import pane_width, scaled
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, panel, row, tool_button
from chaos_sheet.ui.widgets.fields import DeferredEdit, InPlaceEdit
from chaos_sheet.ui.widgets.unfinished_text import finish_typing
from chaos_sheet.ui.widgets.wrapping_edit import WrappingEdit
from chaos_sheet.ui.workshop.changes_panel import ChangesPanel
from chaos_sheet.ui.workshop.entries_model import with_entry
from chaos_sheet.ui.workshop.grid import EntriesGrid
from chaos_sheet.ui.workshop.odds_panels import OddsPanel, TrialPanel
from chaos_sheet.ui.workshop.pack_users import who_shares
from chaos_sheet.ui.workshop.panel import Panel
from chaos_sheet.ui.workshop.range_bar import RangeBar
from chaos_sheet.ui.workshop.row_panel import RowPanel

_MOST_SENTENCES_SHOWN = 3
_TOOLS_WIDTH = 620
_ROOM_FOR_TOOLS = 700


class FileEditor(QSplitter):
    """A file's heading, range bar and grid of rows, with tabbed panels beside them.

    Edits go to the pack editor, and the edited file comes back through `show_file`.
    """

    roll_wanted = Signal()

    file: Catalogue

    def __init__(self, pack_editor: PackEditor) -> None:
        super().__init__()
        self._pack_editor = pack_editor
        self._id = ""
        self._problems: list[Problem] = []
        self._notes: list[str] = []
        self.name = InPlaceEdit("Table name", font=theme.font(2.2, blackletter=True))
        self.about = InPlaceEdit("About the table", "A line about it", theme.font(italic=True))
        self.dice = DeferredEdit()
        self.dice.setAccessibleName("Dice")
        self.dice.setToolTip("Other dice keep the rows' odds as nearly as they can")
        self.roll = button("Roll", self.roll_wanted.emit, "dices")
        self.roll.setToolTip("Roll on this table")
        self.origin = label(style="faint", font=theme.font(0.86))
        self.warning = label(style="warning")
        self.destination = label(style="faint", font=theme.font(0.86))
        self.report = label(font=theme.font(italic=True))
        self.bar = RangeBar()
        self.grid = EntriesGrid(self._put_rows, self._default_gives, self._used_ids)
        self.row = RowPanel(pack_editor)
        self.odds = OddsPanel(pack_editor)
        self.trial = TrialPanel(pack_editor)
        self.changes = ChangesPanel(pack_editor)
        self.tabs = QTabWidget()
        self._arrange()
        self._connect()
        self.fit_text()

    def fit_text(self) -> None:
        self.dice.setFixedWidth(scaled(110))
        has_room_for_words = scaled(_TOOLS_WIDTH) <= pane_width(_ROOM_FOR_TOOLS)
        styles = Qt.ToolButtonStyle
        style = styles.ToolButtonTextBesideIcon if has_room_for_words else styles.ToolButtonIconOnly
        for tool in self._tools:
            tool.setToolButtonStyle(style)
        if self._id:
            self.grid.header.fit()

    def show_file(self, file: Catalogue, problems: list[Problem]) -> None:
        """Shows a file, with those of the library's `problems` that concern it."""
        previous_was_deleted = self._pack_editor.library.find(self._id) is None
        is_another_file = file.id != self._id
        self._id = file.id
        self.file = file
        self._problems = [problem for problem in problems if problem.file == file.id]
        game = file.id.partition("/")[0]
        self._schema = Schema(game, self._pack_editor.library)
        self.name.show_text(file.name)
        self.about.show_text(file.text)
        for field in (self.name, self.about):
            field.setReadOnly(not self._pack_editor.can_edit_heading(file))
        self.origin.setText(self._origin_text(file))
        self.destination.setText(self._destination_text(file))
        before = self._pack_editor.original_library().find(file.id)
        self.grid.entries.show(file, self._schema, before, self._faults())
        is_table = isinstance(file, Table)
        self.dice.setVisible(is_table)
        self.roll.setVisible(is_table)
        self.bar.setVisible(is_table)
        self._offer_tab(self.odds, is_table)
        self._offer_tab(self.trial, self._schema.tables.trial("", file.id, None) is not None)
        self._preview(None)
        self._notes = []
        self._report("")
        if is_another_file:
            if previous_was_deleted:
                # Leave the Changes tab, or a second click on its button would delete this file too.
                self.tabs.setCurrentWidget(self.row)
            self.grid.header.fit()
            self.grid.choose(0, 0)
            self.grid.scrollToTop()
        self.grid.header.arrange()
        self.grid.enable()
        self._show_panel()

    def _offer_tab(self, tab: Panel, is_of_use: bool) -> None:
        """Shows or hides a tab. If the one on show goes, the Row tab takes its place."""
        with QSignalBlocker(self.tabs):
            if not is_of_use and self.tabs.currentWidget() is tab:
                self.tabs.setCurrentWidget(self.row)
            self.tabs.setTabVisible(self.tabs.indexOf(tab), is_of_use)

    def _origin_text(self, file: Catalogue) -> str:
        holder = self._pack_editor.holder(file.id)
        where = f"in {holder.name}" if holder else "shipped"
        sources = dict.fromkeys(entry.source for entry in file.entries) or [file.source]
        return f"{file.id} · {where} · source: {', '.join(source.words for source in sources)}"

    def _destination_text(self, file: Catalogue) -> str:
        pack = self._pack_editor.destination(file.id)
        edit_pack = self._pack_editor.edit_pack
        reason = ""
        if pack.folder != edit_pack.folder:
            reason = f", whose version lies above {edit_pack.name}"
        sharers = who_shares(self._pack_editor, pack)
        return f"Edits go to {pack.name}{reason}. {sharers}"

    def _arrange(self) -> None:
        self._tools = [self._tool_for(action) for action in self.grid.tools]
        heading = column(
            row(self.name, self.dice, self.roll),
            self.about,
            row(4, column(self.origin, self.destination, spacing=0)),
            spacing=0,
        )
        page = column(
            heading,
            self.bar,
            self.warning,
            self.grid,
            self.report,
            row(*self._tools, STRETCH, spacing=0),
            margin=14,
            spacing=6,
        )
        self.addWidget(panel(page, "page"))
        self.tabs.addTab(self.row, "Row")
        self.tabs.addTab(self.odds, "Odds")
        self.tabs.addTab(self.trial, "Try it")
        self.tabs.addTab(self.changes, "Changes")
        self.tabs.setDocumentMode(True)
        self.tabs.setUsesScrollButtons(False)
        self.row.setMinimumWidth(300)
        self.addWidget(self.tabs)
        self.setHandleWidth(1)
        self.setChildrenCollapsible(False)
        self.setStretchFactor(0, 1)
        self.setSizes([700, 330])

    def _tool_for(self, action: QAction) -> QToolButton:
        """Returns a button for one of the grid's actions, hidden whenever the action is."""
        tool = tool_button(action, repeats=action is not self.grid.delete)
        action.visibleChanged.connect(lambda: tool.setVisible(action.isVisible()))
        return tool

    def _connect(self) -> None:
        self.name.typed.connect(partial(self._edit_heading, "name"))
        self.about.typed.connect(partial(self._edit_heading, "text"))
        self.dice.finished.connect(self._change_dice)
        # The bar takes no focus, so a click on it ends no typing by itself.
        self.bar.row_clicked.connect(lambda: finish_typing())
        self.bar.row_clicked.connect(self.grid.choose)
        self.bar.dragged.connect(self._move_boundary)
        self.grid.previewed.connect(self._preview)
        self.grid.selectionModel().currentRowChanged.connect(self._show_panel)
        self.tabs.currentChanged.connect(self._show_panel)
        self.row.edited.connect(self._edit_row)
        self.grid.entries.refused.connect(self._warn)
        self.grid.entries.reported.connect(self._report)
        self.grid.text_wanted.connect(self._edit_text)
        self.row.refused.connect(self._warn)

    def _put(self, text: str, file: Catalogue, merge_key: object = None) -> None:
        """Stores the file as an undo step called `text`. Edits of one `merge_key` share a step."""
        self._pack_editor.put(text, [file], merge_key)

    def _put_rows(self, text: str, file: Catalogue) -> None:
        """Stores a change to the rows, keeping each one's words and effects in agreement."""
        entries = []
        notes: list[str] = []
        for entry in file.entries:
            old_entry = self.file.by_id.get(entry.id, entry)
            if old_entry is entry:
                entries.append(entry)
            else:
                reconciled = after_edit(old_entry, entry)
                entries.append(reconciled.entry)
                notes += reconciled.notes
        self._put(text, evolve(file, entries=entries))
        self._notes = _first_few(notes)
        self._report("")

    def _report(self, text: str) -> None:
        """Says under the grid what was done, and then what followed from the last edit."""
        self.report.setText(" ".join([text, *self._notes]).strip())
        self.report.setVisible(bool(self.report.text()))

    def _edit_text(self) -> None:
        """Moves to the Row tab's box for the text. Enter comes back to the grid."""
        self.tabs.setCurrentWidget(self.row)
        self.row.edit_text()
        box = self.focusWidget()
        if isinstance(box, WrappingEdit):
            box.entered.connect(
                lambda: self.grid.setFocus(), Qt.ConnectionType.SingleShotConnection
            )

    def _default_gives(self) -> str:
        return self._schema.tables.vocabulary.default_gives(self.file.id) or ""

    def _used_ids(self) -> set[str]:
        return self._pack_editor.document.installed.entry_ids(self.file.id)

    def _faults(self) -> dict[str, str]:
        """Returns a message for each entry that has a problem, by id."""
        faults = {problem.entry: problem.text for problem in self._problems if problem.entry}
        table = self.file
        if isinstance(table, Table) and table.overlaps:
            for entry in table.entries:
                if table.sure_chance(entry) != table.chance(entry):
                    faults[entry.id] = "Its range overlaps another's."
        return faults

    def _preview(self, edited: Catalogue | None) -> None:
        """Shows the ranges and problems of an unfinished edit, or of the stored file if None."""
        file = edited or self.file
        problems = self._problems
        if isinstance(file, Table):
            self.bar.show_table(file)
            self.dice.setText(str(file.dice))
            if edited:
                problems = list(range_problems(file))
        messages = [_problem_message(file, problem) for problem in problems]
        self._warn(" ".join(_first_few(messages)))

    def _warn(self, text: str) -> None:
        self.warning.setText(text)
        self.warning.setVisible(bool(text))

    def _show_panel(self) -> None:
        number = self.grid.currentIndex().row()
        current_tab = self.tabs.currentWidget()
        self.bar.set_current(number)
        if isinstance(current_tab, Panel) and self._id:
            entry = self.file.entries[number] if 0 <= number < len(self.file.entries) else None
            current_tab.show_file(self.file, entry, self._schema)

    def _edit_heading(self, key: str, text: str, typing_run: object) -> None:
        """Stores the file's "name" or "text". One run of typing is one undo step."""
        edited = evolve(self.file, name=text) if key == "name" else evolve(self.file, text=text)
        self._put(f"Edit the table's {key}", edited, merge_key=(self._id, typing_run))

    def _change_dice(self) -> None:
        table = self.file
        if isinstance(table, Table) and self.dice.text() != str(table.dice):
            try:
                dice = parse_dice(self.dice.text())
                self._put("Change the dice", editing.change_dice(table, dice))
            except UserError as error:
                self.dice.setText(str(table.dice))
                self._warn(str(error))

    def _move_boundary(self, below: int, above: int, total: int, merge_key: object) -> None:
        table = self.file
        if isinstance(table, Table):
            moved = editing.move_boundary(table, below, above, total)
            if moved.entries != list(table.entries):
                self._put("Move a boundary", moved, merge_key)

    def _edit_row(self, entry: Entry) -> None:
        number = list(self.file.by_id).index(entry.id)
        self._put_rows(f"Edit {entry.name}", with_entry(self.file, number, entry))


def _first_few(sentences: list[str]) -> list[str]:
    """Returns the first few sentences, and one that counts the rest if there are more."""
    shown = sentences[:_MOST_SENTENCES_SHOWN]
    if len(sentences) > len(shown):
        shown.append(f"And {len(sentences) - len(shown)} more.")
    return shown


def _problem_message(file: Catalogue, problem: Problem) -> str:
    if problem.entry:
        return f"{file.by_id[problem.entry].name}: {problem.text}"
    return capitalised(problem.text)
