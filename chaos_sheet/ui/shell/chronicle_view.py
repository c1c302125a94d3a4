"""The chronicle."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLineEdit

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.history.chronicle import Chronicle
from chaos_sheet.ui.models.chronicle import DAY, WHO, ChronicleModel
from chaos_sheet.ui.shell.game_plugin import View
from chaos_sheet.ui.widgets.basics import action, button, column, label, row
from chaos_sheet.ui.widgets.fields import EntryLine, combo, refill
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.widgets.row_table import RowTable


class ChronicleTable(RowTable):
    def __init__(self, document: CampaignDocument, view: View) -> None:
        super().__init__("Chronicle")
        self._document = document
        self._view = view
        self.lines = ChronicleModel(document, self)
        self.setModel(self.lines)
        self.setColumnWidth(DAY, 60)
        self.setColumnWidth(WHO, 190)
        self.activated.connect(self._open)
        self.remove = action(
            self, "Delete entry", self._remove, QKeySequence.StandardKey.Delete, "trash-2"
        )
        self.remove.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.remove.setEnabled(False)
        self.addAction(self.remove)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.selectionModel().currentChanged.connect(self._enable)
        self.lines.dataChanged.connect(self._enable)

    def _enable(self) -> None:
        index = self.currentIndex()
        record = self.lines.rows[index.row()].record if index.isValid() else None
        self.remove.setEnabled(record is not None and not record.sides)

    def _open(self, index: QModelIndex) -> None:
        line = self.lines.rows[index.row()]
        if line.about and not self.lines.flags(index) & Qt.ItemFlag.ItemIsEditable:
            self._view.subject_wanted.emit(line.about[0])
            self._view.step_wanted.emit(line.seq)

    def _remove(self) -> None:
        if record := self.lines.rows[self.currentIndex().row()].record:
            self._document.replace_record(record, None)


class ChronicleView(View):
    def __init__(self, document: CampaignDocument, chronicle: Chronicle) -> None:
        super().__init__()
        self._document = document
        self._chronicle = chronicle
        self.who = combo("Champion")
        self.battle = combo("Battle")
        self.words = QLineEdit()
        self.entry = EntryLine("New entry")
        self.words.setPlaceholderText("Filter by words")
        self.words.setAccessibleName("Filter by words")
        self.table = ChronicleTable(document, self)
        self.reading = label()
        self.reading.setMinimumHeight(44)
        self.reading.setAlignment(Qt.AlignmentFlag.AlignTop)
        # Like every button, it first enters what has been typed.
        self.add = button("Add entry", self.entry.setFocus)
        filters = row(self.who, self.battle, self.words)
        writing = row(self.entry, self.add)
        for number in range(3):
            filters.setStretch(number, 1)
        self.setLayout(
            column(Heading("Chronicle", 2.4), filters, self.table, self.reading, writing, margin=22)
        )
        for changed in (
            self.who.currentIndexChanged,
            self.battle.currentIndexChanged,
            self.words.textChanged,
        ):
            changed.connect(self._filter)
        self.entry.entered.connect(self._add)
        self.table.selectionModel().currentChanged.connect(self._read)

    def refresh(self) -> None:
        campaign = self._document.campaign
        everyone = (
            (game_of(s).sheets.listing(campaign, s.id).title, s.id) for s in campaign.under(None)
        )
        refill(self.who, [("Everyone", None), *everyone])
        battles = (record for record in reversed(campaign.records) if record.sides)
        refill(
            self.battle,
            [
                ("In or out of battle", None),
                *((f"Day {r.day}: {r.title}", r.seq) for r in battles),
            ],
        )
        self._filter()

    def _filter(self) -> None:
        campaign = self._document.campaign
        who = self.who.currentData()
        self.table.lines.replace(
            self._chronicle.lines(campaign, self.words.text(), who, self.battle.currentData())
        )
        about = f" about {self.who.currentText()}" if who else ""
        self.entry.setPlaceholderText(f"Your own entry{about}, for day {campaign.day}")
        self._read()

    def _read(self) -> None:
        index = self.table.currentIndex()
        hint = "Double-click a line to go to whom it is about, or to edit your own."
        self.reading.setText(self.table.lines.rows[index.row()].what if index.isValid() else hint)

    def _add(self, text: str) -> None:
        self._document.add_record(text, tuple(filter(None, [self.who.currentData()])))
