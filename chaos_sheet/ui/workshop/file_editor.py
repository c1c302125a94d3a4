"""One table or catalogue, open for editing."""

from functools import partial

from attrs import evolve
from PySide6.QtWidgets import QSplitter, QTabWidget

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.packs.row_edits import after_edit
from chaos_sheet.controllers.packs.schema import Schema
from chaos_sheet.engine import editing
from chaos_sheet.engine.check import Problem, range_problems
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.tables import Catalogue, Entry, Table
from chaos_sheet.errors import UserError
from chaos_sheet.ui import theme
from chaos_sheet.ui.widgets.basics import STRETCH, column, label, panel, row, tool_button
from chaos_sheet.ui.widgets.fields import DeferredEdit, InPlaceEdit
from chaos_sheet.ui.widgets.unfinished_text import finish_typing
from chaos_sheet.ui.workshop.entries_model import with_entry
from chaos_sheet.ui.workshop.grid import EntriesGrid
from chaos_sheet.ui.workshop.pack_words import who_shares
from chaos_sheet.ui.workshop.panels import ChangesPanel, OddsPanel, Panel, RowPanel, TrialPanel
from chaos_sheet.ui.workshop.range_bar import RangeBar

_MOST_PROBLEMS = 3


class FileEditor(QSplitter):
    file: Catalogue

    def __init__(self, pack_editor: PackEditor) -> None:
        super().__init__()
        self._pack_editor = pack_editor
        self._id = ""
        self._problems: list[Problem] = []
        self.name = InPlaceEdit("Table name", font=theme.font(2.2, blackletter=True))
        self.about = InPlaceEdit("About the table", "A line about it", theme.font(italic=True))
        self.dice = DeferredEdit()
        self.dice.setAccessibleName("Dice")
        self.dice.setToolTip("Other dice keep the rows' odds as nearly as they can")
        self.dice.setFixedWidth(110)
        self.origin = label(style="faint", font=theme.font(0.86))
        self.warning = label(style="warning")
        self.destination = label(style="faint", font=theme.font(0.86))
        self.settled = label(font=theme.font(italic=True))
        self.bar = RangeBar()
        self.grid = EntriesGrid(self._put_rows, self._default_gives)
        self.row = RowPanel(pack_editor)
        self.odds = OddsPanel(pack_editor)
        self.trial = TrialPanel(pack_editor)
        self.changes = ChangesPanel(pack_editor)
        self.tabs = QTabWidget()
        self._arrange()
        self._connect()

    def show_file(self, file: Catalogue, problems: list[Problem]) -> None:
        was_deleted = self._pack_editor.library.find(self._id) is None
        another = file.id != self._id
        self._id = file.id
        self.file = file
        self._problems = [each for each in problems if each.file == file.id]
        self._schema = Schema(file.id.partition("/")[0], self._pack_editor.library)
        holder = self._pack_editor.holder(file.id)
        self.name.show_text(file.name)
        self.about.show_text(file.text)
        self.origin.setText(
            f"{file.id} · {f'in {holder.name}' if holder else 'shipped'} · source: {file.source}"
        )
        pack = self._pack_editor.destination(file.id)
        edit_pack = self._pack_editor.edit_pack
        why = "" if pack == edit_pack else f", whose version lies above {edit_pack.name}"
        sharers = who_shares(self._pack_editor, pack)
        self.destination.setText(f"Edits go to {pack.name}{why}. {sharers}")
        self.grid.entries.show(
            file, self._schema, self._pack_editor.before().find(file.id), self._faults()
        )
        for each in (self.dice, self.bar):
            each.setVisible(isinstance(file, Table))
        self._preview(None)
        self.settled.hide()
        if another and was_deleted:
            # Or the button that deleted that one would be under the pointer, for this one.
            self.tabs.setCurrentWidget(self.row)
        if another:
            self.grid.choose(0)
            self.grid.scrollToTop()
        self.grid.enable()
        self._show_panel()

    def _arrange(self) -> None:
        tools = [
            tool_button(each, repeats=each is not self.grid.delete) for each in self.grid.actions()
        ]
        for tool, each in zip(tools, self.grid.actions(), strict=True):
            each.visibleChanged.connect(
                lambda tool=tool, each=each: tool.setVisible(each.isVisible())
            )
        top = column(
            row(self.name, self.dice),
            self.about,
            row(4, column(self.origin, self.destination, spacing=0)),
            spacing=0,
        )
        self.addWidget(
            panel(
                column(
                    top,
                    self.bar,
                    self.warning,
                    self.grid,
                    self.settled,
                    row(*tools, STRETCH, spacing=0),
                    margin=14,
                    spacing=6,
                ),
                "page",
            )
        )
        for each_panel, title in (
            (self.row, "Row"),
            (self.odds, "Odds"),
            (self.trial, "Try it"),
            (self.changes, "Changes"),
        ):
            self.tabs.addTab(each_panel, title)
        self.tabs.setDocumentMode(True)
        self.tabs.setMinimumWidth(300)
        self.addWidget(self.tabs)
        self.setHandleWidth(1)
        self.setChildrenCollapsible(False)
        self.setStretchFactor(0, 1)
        self.setSizes([700, 330])

    def _connect(self) -> None:
        for key, edit in (("name", self.name), ("text", self.about)):
            edit.typed.connect(partial(self._retitle, key))
        self.dice.finished.connect(self._change_dice)
        # The bar takes no focus, so a click on it ends no typing by itself.
        self.bar.row_clicked.connect(lambda: finish_typing())
        self.bar.row_clicked.connect(self.grid.choose)
        self.bar.dragged.connect(self._drag)
        self.grid.previewed.connect(self._preview)
        self.grid.selectionModel().currentRowChanged.connect(self._show_panel)
        self.tabs.currentChanged.connect(self._show_panel)
        self.row.edited.connect(self._edit_row)
        for refused in (self.grid.entries.refused, self.row.refused):
            refused.connect(self._warn)

    def _put(self, text: str, file: Catalogue, gesture: object = None) -> None:
        self._pack_editor.put(text, [file], gesture)

    def _put_rows(self, text: str, file: Catalogue) -> None:
        """Stores a change to the rows, keeping each one's words and effects in agreement."""
        entries = []
        notes: list[str] = []
        for entry in file.entries:
            old = self.file.by_id.get(entry.id, entry)
            if old is not entry:
                settled = after_edit(old, entry)
                entry = settled.entry
                notes += settled.notes
            entries.append(entry)
        self._put(text, evolve(file, entries=entries))
        self.settled.setText(" ".join(notes))
        self.settled.setVisible(bool(notes))

    def _default_gives(self) -> str:
        return self._schema.tables.vocabulary.default_gives(self.file.id) or ""

    def _faults(self) -> dict[str, str]:
        faults = {each.entry: each.text for each in self._problems if each.entry}
        table = self.file
        if isinstance(table, Table) and table.overlaps:
            shared = (row for row in table.entries if table.sure_chance(row) != table.chance(row))
            faults |= dict.fromkeys((row.id for row in shared), "Its range overlaps another's.")
        return faults

    def _preview(self, typed: Catalogue | None) -> None:
        file = typed or self.file
        problems = self._problems
        if isinstance(file, Table):
            self.bar.show_table(file)
            self.dice.setText(str(file.dice))
            problems = list(range_problems(file)) if typed else problems
        said = [
            f"{file.by_id[p.entry].name}: {p.text}" if p.entry else p.text[:1].upper() + p.text[1:]
            for p in problems
        ]
        more = [f"And {len(said) - _MOST_PROBLEMS} more."] * (len(said) > _MOST_PROBLEMS)
        self._warn(" ".join(said[:_MOST_PROBLEMS] + more))

    def _warn(self, text: str) -> None:
        self.warning.setText(text)
        self.warning.setVisible(bool(text))

    def _show_panel(self) -> None:
        number = self.grid.currentIndex().row()
        shown = self.tabs.currentWidget()
        self.bar.set_current(number)
        if isinstance(shown, Panel) and self._id:
            entry = self.file.entries[number] if 0 <= number < len(self.file.entries) else None
            shown.show_file(self.file, entry, self._schema)

    def _retitle(self, key: str, text: str, run: object) -> None:
        retitled = evolve(self.file, name=text) if key == "name" else evolve(self.file, text=text)
        self._put(f"Edit the table's {key}", retitled, gesture=(self._id, run))

    def _change_dice(self) -> None:
        table = self.file
        if isinstance(table, Table) and self.dice.text() != str(table.dice):
            try:
                self._put("Change the dice", editing.rebalance(table, parse_dice(self.dice.text())))
            except UserError as error:
                self.dice.setText(str(table.dice))
                self._warn(str(error))

    def _drag(self, below: int, above: int, total: int, gesture: object) -> None:
        if isinstance(table := self.file, Table):
            moved = editing.move_boundary(table, below, above, total)
            if moved.entries != list(table.entries):
                self._put("Move a boundary", moved, gesture)

    def _edit_row(self, entry: Entry) -> None:
        self._put_rows(
            f"Edit {entry.name}",
            with_entry(self.file, list(self.file.by_id).index(entry.id), entry),
        )
