"""The roller, which rolls on any table and keeps a log."""

from attrs import evolve
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.controllers.table_folders import TableFolders
from chaos_sheet.domain.free_rolls import roll_freely
from chaos_sheet.domain.games.registry import template_of
from chaos_sheet.engine.tables import Table
from chaos_sheet.errors import UserError
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle
from chaos_sheet.ui.text_size import pane_width
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, row
from chaos_sheet.ui.widgets.fields import spin
from chaos_sheet.ui.widgets.forms import BareDialog
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.widgets.rich_list import RichList
from chaos_sheet.ui.workshop.browser import Browser
from chaos_sheet.ui.workshop.roller_log import LoggedRoll, read_log, store_log

_MOST_AT_ONCE = 100


class Roller(BareDialog):
    """A window that stays open beside the main one. Its log lasts until he clears it."""

    def __init__(
        self,
        parent: QWidget,
        pack_editor: PackEditor,
        folders: TableFolders,
        preferences: Preferences,
    ) -> None:
        super().__init__(parent, "Roll on a table")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        self._pack_editor = pack_editor
        self._preferences = preferences
        self._logged: list[LoggedRoll] = []
        self.browser = Browser(pack_editor, folders, for_rolling=True)
        self.browser.setFixedWidth(pane_width(270))
        self.heading = Heading(scale=1.8)
        self.times = spin("How many rolls", 1, _MOST_AT_ONCE, 1, "Rolls: ")
        self.no_repeats = QCheckBox("&No repeats")
        self.no_repeats.setToolTip("Leave out the results that are in the log")
        self.roll = button("&Roll", self._roll, style="primary")
        self.roll.setDefault(True)
        self.note = label(style="faint")
        self.log = RichList("Results", gap=4)
        self.log.setObjectName("framed")
        self.copy = button("&Copy", self._copy)
        self.send = button("Send to the c&hronicle", self._send)
        self.clear = button("C&lear", self._clear)
        for control in (self.copy, self.send):
            control.setToolTip("The results that are ticked")
        right = column(
            self.heading,
            row(self.times, self.no_repeats, STRETCH, self.roll),
            self.log,
            self.note,
            row(self.copy, self.send, STRETCH, self.clear),
            margin=10,
        )
        self.setLayout(row(self.browser, right, spacing=0))
        self.resize(820, 560)
        self.browser.chosen.connect(self._show_table)
        self.browser.tree.doubleClicked.connect(self._roll_if_on_a_table)
        self.log.items.toggled.connect(self._tick)
        pack_editor.document.library_changed.connect(self._refresh_if_shown)
        self._show(read_log(preferences))

    @property
    def table(self) -> Table | None:
        file = self._pack_editor.library.find(self.browser.selected)
        return file if isinstance(file, Table) else None

    def open_on(self, id: str = "") -> None:
        """Brings the window up, with this table selected if one is given."""
        if id:
            self.browser.words.clear()
        self.browser.refresh(select=id)
        self._show_table()
        self.show()
        self.raise_()
        self.activateWindow()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.browser.words.setFocus()
        self.browser.words.selectAll()
        self.log.scrollToBottom()

    def _refresh_if_shown(self) -> None:
        if self.isVisible():
            self.browser.refresh()
            self._show_table()

    def _show_table(self) -> None:
        table = self.table
        self.heading.set_text(f"{table.name} ({table.dice})" if table else "Choose a table")
        self.roll.setEnabled(table is not None)

    def _roll_if_on_a_table(self) -> None:
        if self.browser.tree.currentIndex().data(Qt.ItemDataRole.UserRole):
            self._roll()

    def _roll(self) -> None:
        table = self.table
        if table is None:
            return
        document = self._pack_editor.document
        logged = list(self._logged)
        problem = ""
        try:
            for _ in range(self.times.value()):
                had = None
                if self.no_repeats.isChecked():
                    had = {ref for roll in logged for ref in roll.refs}
                result = roll_freely(document.library, table, document.random, had, template_of)
                logged.append(LoggedRoll.of(table, result))
        except UserError as error:
            problem = str(error)
        store_log(self._preferences, logged)
        self._show(logged, problem)
        self.log.scrollToBottom()

    def _clear(self) -> None:
        store_log(self._preferences, [])
        self._show([])

    def _tick(self, place: int, is_ticked: bool) -> None:
        logged = list(self._logged)
        logged[place] = evolve(logged[place], is_ticked=is_ticked)
        self._show(logged)

    def _show(self, logged: list[LoggedRoll], note: str = "") -> None:
        self._logged = logged
        self.log.show_items([_item(roll) for roll in logged])
        self.note.setText(note)
        self.note.setVisible(bool(note))
        self.copy.setEnabled(bool(self._ticked_text))
        self.send.setEnabled(bool(self._ticked_text))
        self.clear.setEnabled(bool(logged))

    @property
    def _ticked_text(self) -> str:
        ticked = [roll for roll in self._logged if roll.is_ticked]
        return "\n".join(f"{roll.table_name}: {roll.text}" for roll in ticked)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._ticked_text)
        self._show(self._logged, "Copied.")

    def _send(self) -> None:
        """Adds the ticked results to the chronicle, and unticks them so that none goes twice."""
        self._pack_editor.document.add_record(self._ticked_text, ())
        unticked = [evolve(roll, is_ticked=False) for roll in self._logged]
        self._show(unticked, "Added to the chronicle, under today.")


def _item(roll: LoggedRoll) -> RichItem:
    runs = (
        (f"{roll.text}  ", TextStyle.BODY),
        (f"{roll.table_name} {roll.total}", TextStyle.FAINT),
    )
    return RichItem((RichLine(runs),), ticked=roll.is_ticked)
