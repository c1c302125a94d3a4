"""The list of the chronicle's sentences, which the chronicle and search pages share."""

from collections.abc import Sequence

from attrs import frozen
from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QKeySequence, QResizeEvent

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.campaign import ChronicleEntry
from chaos_sheet.domain.history.sentences import Sentence
from chaos_sheet.domain.history.telling import Passage
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle, line
from chaos_sheet.ui.shell.entry_dialog import EntryDialog
from chaos_sheet.ui.shell.game_plugin import View
from chaos_sheet.ui.widgets.basics import add_local_action
from chaos_sheet.ui.widgets.rich_list import RichList
from chaos_sheet.ui.widgets.system_keys import edit_keys

_GAP_ABOVE_HEADING = line(" ", TextStyle.FAINT)


@frozen
class _Row:
    item: RichItem
    sentence: Sentence | None
    """None in the row that asks for earlier ones."""


class ChronicleList(RichList):
    """A row for each sentence, of which the first in a passage also has its heading.

    Activating the GM's own words edits them, and any other sentence goes to its subject.
    """

    earlier_wanted = Signal()

    def __init__(self, document: CampaignDocument, view: View) -> None:
        super().__init__("Chronicle", gap=2, keeps_current=True)
        self._document = document
        self._view = view
        self._rows: list[_Row] = []
        self.setObjectName("framed")
        self.go = add_local_action(self, "Go to the sheet", self._go_to_subject, "Ctrl+Return")
        self.edit_entry = add_local_action(self, "Edit entry…", self._edit, icon="pencil")
        self.edit_entry.setShortcuts(edit_keys())
        self.remove = add_local_action(
            self, "Delete entry", self._remove, QKeySequence.StandardKey.Delete, "trash-2"
        )
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.activated.connect(self._open)
        self.clicked.connect(self._open_earlier)
        self.selectionModel().currentChanged.connect(self._update_actions)
        self._update_actions()

    @property
    def sentences(self) -> list[Sentence]:
        return [row.sentence for row in self._rows if row.sentence]

    @property
    def is_at_end(self) -> bool:
        return self.verticalScrollBar().value() == self.verticalScrollBar().maximum()

    def show_passages(self, passages: Sequence[Passage], has_earlier: bool = False) -> None:
        """Shows the passages. The current sentence stays so only if it is still among them."""
        current = self._current
        rows = []
        if has_earlier:
            rows.append(_Row(RichItem((line("Show what came before…", TextStyle.ACCENT),)), None))
        for passage in passages:
            heading = [line(passage.heading, TextStyle.ACCENT)]
            if rows:
                heading.insert(0, _GAP_ABOVE_HEADING)
            for sentence in passage.sentences:
                rows.append(_Row(RichItem((*heading, _line_of(sentence))), sentence))
                heading = []
        self._rows = rows
        self.show_items([row.item for row in rows])
        self.selectionModel().clear()
        if current is not None:
            self.make_current(current)
        self._update_actions()

    def make_current(self, sentence: Sentence) -> None:
        """Moves to the row that tells the same step or entry as this sentence, if there is one."""
        wanted = (sentence.seq, sentence.is_quoted, sentence.folded)
        for number, row in enumerate(self._rows):
            shown = row.sentence
            if shown and (shown.seq, shown.is_quoted, shown.folded) == wanted:
                self.setCurrentIndex(self.items.index(number, 0))
                return

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Keeps the latest sentence in view, if it was, while the text is wrapped again."""
        was_at_end = self.is_at_end and self.verticalScrollBar().maximum() > 0
        super().resizeEvent(event)
        if was_at_end:
            self.scrollToBottom()

    @property
    def _current(self) -> Sentence | None:
        row = self.currentIndex().row()
        return self._rows[row].sentence if 0 <= row < len(self._rows) else None

    @property
    def _record(self) -> ChronicleEntry | None:
        return self._current.record if self._current else None

    @property
    def _subject(self) -> str | None:
        about = self._current.about if self._current else ()
        return next((id for id in about if id in self._document.campaign.subjects), None)

    def _update_actions(self) -> None:
        record = self._record
        self.go.setEnabled(self._subject is not None)
        self.edit_entry.setEnabled(record is not None)
        self.remove.setEnabled(record is not None and not record.has_consequences)

    def _open(self, index: QModelIndex) -> None:
        sentence = self._rows[index.row()].sentence
        if sentence is None:
            self.earlier_wanted.emit()
        elif sentence.is_gms_own:
            self._edit()
        else:
            self._go_to_subject()

    def _open_earlier(self, index: QModelIndex) -> None:
        if self._rows[index.row()].sentence is None:
            self.earlier_wanted.emit()

    def _go_to_subject(self) -> None:
        sentence = self._current
        if sentence and (subject := self._subject):
            self._view.subject_wanted.emit(subject)
            self._view.step_wanted.emit(sentence.seq)

    def _edit(self) -> None:
        if record := self._record:
            EntryDialog(self._view, self._document, record).open()

    def _remove(self) -> None:
        if record := self._record:
            self._document.replace_record(record, None)


def _line_of(sentence: Sentence) -> RichLine:
    if sentence.folded:
        return line(sentence.text, TextStyle.FAINT, indented=True)
    if sentence.notable:
        return line(sentence.text, TextStyle.NAME)
    return line(sentence.text, TextStyle.ASIDE if sentence.is_gms_own else TextStyle.BODY)
