"""The list of a god's gifts on his page."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.packs.live_schema import LiveSchema
from chaos_sheet.domain.games.champions.god_edits import with_gift
from chaos_sheet.engine import editing
from chaos_sheet.engine.tables import Entry, Row, Table
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle
from chaos_sheet.ui.widgets.basics import STRETCH, add_local_action, button, column, row
from chaos_sheet.ui.widgets.folding_row import FoldingRow
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.widgets.rich_list import RichList
from chaos_sheet.ui.workshop.entry_dialog import EntryDialog


class GiftsList(QWidget):
    """The rows of a table of gifts, each of which is edited in a dialog."""

    table_wanted = Signal(str)
    """Emitted with the table's id, to have it shown in the grid."""
    _table: Table

    def __init__(self, schema: LiveSchema) -> None:
        super().__init__()
        self._schema = schema
        self.list = RichList("His gifts", fitted=True, gap=1)
        self.add = button("+ Add a gift", self._add, style="link")
        self.open = button("Open the table, to set odds or paste", self._open, style="link")
        links = FoldingRow(row(self.add, STRETCH), row(self.open, STRETCH), widest=1)
        self.setLayout(column(links, self.list, spacing=0))
        add_local_action(self.list, "Edit…", self._edit)
        self.remove = add_local_action(
            self.list, "Remove", self._remove, QKeySequence.StandardKey.Delete, "trash-2"
        )
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.list.activated.connect(self._edit)

    def show_table(self, table: Table) -> None:
        self._table = table
        items = []
        for gift in table.entries:
            runs = ((f"{table.write(gift.roll)}  ", TextStyle.FAINT), (gift.name, TextStyle.BODY))
            tip = f"{gift.text}\nDouble-click to change; Delete removes".strip()
            items.append(RichItem((RichLine(runs),), tip))
        self.list.show_items(items)

    def _open(self) -> None:
        self.table_wanted.emit(self._table.id)

    def _add(self) -> None:
        EntryDialog(self, self._schema, self._table.id, add=self._store_new).open()

    def _store_new(self, gift: Entry) -> None:
        assert isinstance(gift, Row)
        self._schema.put(f"Add {gift.name}", [with_gift(self._table, gift)])

    def _edit(self) -> None:
        number = self.list.currentIndex().row()
        if number >= 0:
            EntryDialog(self, self._schema, self._table.id, self._table.entries[number]).open()

    def _remove(self) -> None:
        number = self.list.currentIndex().row()
        if number >= 0:
            with report_user_errors(self, "The gift was not removed."):
                name = self._table.entries[number].name
                self._schema.put(f"Delete {name}", [editing.delete(self._table, [number])])
