"""The chronicle page."""

from collections.abc import Iterable

from attrs import evolve
from PySide6.QtWidgets import QCheckBox, QLineEdit

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.history.chronicle import Chronicle
from chaos_sheet.domain.history.telling import Passage
from chaos_sheet.domain.tree_parts import in_tree_order
from chaos_sheet.ui.shell.calendar_dialog import CalendarDialog
from chaos_sheet.ui.shell.chronicle_list import ChronicleList
from chaos_sheet.ui.shell.entry_dialog import EntryDialog
from chaos_sheet.ui.shell.game_plugin import View
from chaos_sheet.ui.widgets.basics import button, column, label, row
from chaos_sheet.ui.widgets.fields import EntryLine, combo, refill
from chaos_sheet.ui.widgets.painted import Heading

_SENTENCES_AT_A_TIME = 120
_HINT = "Double-click a line to go to whom it is about, or to edit your own."


class ChronicleView(View):
    """The chronicle page: filters, the latest passages, and a field for a new entry."""

    def __init__(self, document: CampaignDocument, chronicle: Chronicle) -> None:
        super().__init__()
        self._document = document
        self._chronicle = chronicle
        self._most_shown = _SENTENCES_AT_A_TIME
        self.who = combo("Champion")
        self.battle = combo("Battle")
        self.words = QLineEdit()
        self.words.setPlaceholderText("Filter by words")
        self.words.setAccessibleName("Filter by words")
        self.unfold = QCheckBox("Show details and hand edits")
        self.calendar = button(
            "Calendar…", lambda: CalendarDialog(self, document).open(), "calendar"
        )
        self.list = ChronicleList(document, self)
        self.hint = label(style="faint")
        self.entry = EntryLine("New entry")
        # Like every button, it first enters what has been typed.
        self.add = button("Add entry", self.entry.setFocus)
        self.add_long = button("Longer entry…", self._write_longer_entry)
        title = row(Heading("Chronicle", 2.4), self.unfold, self.calendar)
        title.setStretch(0, 1)
        filters = row(self.who, self.battle, self.words)
        for number in range(3):
            filters.setStretch(number, 1)
        entry_row = row(self.entry, self.add, self.add_long)
        self.setLayout(column(title, filters, self.list, self.hint, entry_row, margin=22))
        for changed in (
            self.who.currentIndexChanged,
            self.battle.currentIndexChanged,
            self.words.textChanged,
        ):
            changed.connect(self._show_latest)
        self.unfold.toggled.connect(self._show)
        self.entry.entered.connect(self._add_entry)
        self.list.earlier_wanted.connect(self._show_earlier)

    def refresh(self) -> None:
        campaign = self._document.campaign
        subject_choices: list[tuple[str, str | None]] = [("Everyone", None)]
        for subject in in_tree_order(campaign):
            listing = game_of(subject).sheets.listing(campaign, subject.id)
            subject_choices.append((listing.title, subject.id))
        refill(self.who, subject_choices)

        battle_choices: list[tuple[str, int | None]] = [("In or out of battle", None)]
        for record in reversed(campaign.records):
            if record.sides:
                date = campaign.calendar.short(record.day)
                battle_choices.append((f"{date}: {record.title}", record.seq))
        refill(self.battle, battle_choices)
        self._show()

    @property
    def _about(self) -> tuple[str, ...]:
        subject_id = self.who.currentData()
        return (subject_id,) if subject_id else ()

    def _show(self) -> None:
        campaign = self._document.campaign
        latest_first = self._chronicle.passages(
            campaign,
            self.words.text(),
            self.who.currentData(),
            self.battle.currentData(),
            self.unfold.isChecked(),
        )
        passages, has_earlier = _last_sentences(latest_first, self._most_shown)
        was_at_end = self.list.is_at_end
        self.list.show_passages(passages, has_earlier)
        if was_at_end:
            self.list.scrollToBottom()
        self.hint.setText(_HINT if passages else "There is nothing to tell.")
        about = f" about {self.who.currentText()}" if self._about else ""
        date = campaign.calendar.date(campaign.day)
        self.entry.setPlaceholderText(f"Your own entry{about}, for {date}")

    def _show_latest(self) -> None:
        self._most_shown = _SENTENCES_AT_A_TIME
        self._show()
        self.list.scrollToBottom()

    def _show_earlier(self) -> None:
        first_shown = self.list.sentences[0]
        self._most_shown += _SENTENCES_AT_A_TIME
        self._show()
        self.list.make_current(first_shown)
        self.list.scrollTo(self.list.currentIndex(), self.list.ScrollHint.PositionAtCenter)

    def _add_entry(self, text: str) -> None:
        self._document.add_record(text, self._about)
        self.list.scrollToBottom()

    def _write_longer_entry(self) -> None:
        EntryDialog(self, self._document, None, self._about).open()


def _last_sentences(latest_first: Iterable[Passage], most: int) -> tuple[list[Passage], bool]:
    """Returns the passages of the last so many sentences in order, and whether there are more."""
    kept: list[Passage] = []
    room = most
    for passage in latest_first:
        if room > 0:
            kept.insert(0, evolve(passage, sentences=passage.sentences[-room:]))
        room -= len(passage.sentences)
        if room < 0:
            return kept, True
    return kept, False
