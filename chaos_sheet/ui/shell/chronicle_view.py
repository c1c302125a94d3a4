"""The chronicle page, and the table of chronicle lines that it shares with the search page."""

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
    """A table of chronicle lines. Activating a read-only line goes to its subject."""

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
        self.selectionModel().currentChanged.connect(self._update_remove_action)
        self.lines.dataChanged.connect(self._update_remove_action)

    def _update_remove_action(self) -> None:
        index = self.currentIndex()
        record = self.lines.rows[index.row()].record if index.isValid() else None
        # A record with sides is a battle, which cannot be deleted here.
        self.remove.setEnabled(record is not None and not record.sides)

    def _open(self, index: QModelIndex) -> None:
        line = self.lines.rows[index.row()]
        is_editable = bool(self.lines.flags(index) & Qt.ItemFlag.ItemIsEditable)
        if line.about and not is_editable:
            self._view.subject_wanted.emit(line.about[0])
            self._view.step_wanted.emit(line.seq)

    def _remove(self) -> None:
        if record := self.lines.rows[self.currentIndex().row()].record:
            self._document.replace_record(record, None)


class ChronicleView(View):
    """The chronicle page: filters, the table, the current line in full, and a new entry's field."""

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
        entry_row = row(self.entry, self.add)
        for number in range(3):
            filters.setStretch(number, 1)
        self.setLayout(
            column(
                Heading("Chronicle", 2.4), filters, self.table, self.reading, entry_row, margin=22
            )
        )
        for changed in (
            self.who.currentIndexChanged,
            self.battle.currentIndexChanged,
            self.words.textChanged,
        ):
            changed.connect(self._filter)
        self.entry.entered.connect(self._add_entry)
        self.table.selectionModel().currentChanged.connect(self._show_current_line)

    def refresh(self) -> None:
        campaign = self._document.campaign
        subject_choices: list[tuple[str, str | None]] = [("Everyone", None)]
        for subject in campaign.under(None):
            listing = game_of(subject).sheets.listing(campaign, subject.id)
            subject_choices.append((listing.title, subject.id))
        refill(self.who, subject_choices)

        battle_choices: list[tuple[str, int | None]] = [("In or out of battle", None)]
        for record in reversed(campaign.records):
            if record.sides:
                battle_choices.append((f"Day {record.day}: {record.title}", record.seq))
        refill(self.battle, battle_choices)
        self._filter()

    def _filter(self) -> None:
        campaign = self._document.campaign
        subject_id = self.who.currentData()
        battle_seq = self.battle.currentData()
        lines = self._chronicle.lines(campaign, self.words.text(), subject_id, battle_seq)
        self.table.lines.replace(lines)
        about = f" about {self.who.currentText()}" if subject_id else ""
        self.entry.setPlaceholderText(f"Your own entry{about}, for day {campaign.day}")
        self._show_current_line()

    def _show_current_line(self) -> None:
        index = self.table.currentIndex()
        hint = "Double-click a line to go to whom it is about, or to edit your own."
        self.reading.setText(self.table.lines.rows[index.row()].what if index.isValid() else hint)

    def _add_entry(self, text: str) -> None:
        subject_id = self.who.currentData()
        about = (subject_id,) if subject_id else ()
        self._document.add_record(text, about)
