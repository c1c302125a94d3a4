"""The search page. It searches in short slices of time, so typing never waits for it."""

from collections.abc import Iterator
from time import monotonic

from attrs import evolve
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.history.chronicle import Chronicle, mentions
from chaos_sheet.domain.history.telling import Passage
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle, line
from chaos_sheet.ui.shell.chronicle_list import ChronicleList
from chaos_sheet.ui.shell.game_plugin import View
from chaos_sheet.ui.widgets.basics import column
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.widgets.rich_list import RichList

_MAX_SHEETS = 100
_MAX_LINES = 200
_SHEETS_PER_BATCH = 12
_SLICE_SECONDS = 0.025
"""How long the search runs before it lets the window handle events."""


class SearchView(View):
    """A page that lists the sheets and chronicle lines that match the search field."""

    has_button = False

    def __init__(self, document: CampaignDocument, chronicle: Chronicle, words: QLineEdit) -> None:
        super().__init__()
        self._document = document
        self._chronicle = chronicle
        self._search_field = words
        self._found_ids: list[str] = []
        self._search_steps: Iterator[bool] = iter(())
        self._sheets_heading = Heading()
        self._lines_heading = Heading()
        self.sheets = RichList("Sheets found", gap=5)
        self.lines = ChronicleList(document, self)
        self.setLayout(
            column(self._sheets_heading, self.sheets, self._lines_heading, self.lines, margin=22)
        )
        self.timer = QTimer(self)
        self.timer.timeout.connect(self._search_one_slice)
        self.sheets.activated.connect(
            lambda index: self.subject_wanted.emit(self._found_ids[index.row()])
        )

    def refresh(self) -> None:
        self._search_steps = self._search()
        self.timer.start(1)
        self._search_one_slice()

    def _search_one_slice(self) -> None:
        deadline = monotonic() + _SLICE_SECONDS
        for showed_batch in self._search_steps:
            if showed_batch or monotonic() > deadline:
                return
        self.timer.stop()

    def _search(self) -> Iterator[bool]:
        """Searches one small step at a time, showing the results as it goes.

        Yields True when it has just shown a batch of sheets, which ends the time slice early.
        """
        campaign = self._document.campaign
        words = self._search_field.text()
        items: list[RichItem] = []
        lines: list[Passage] = []
        sheet_count = 0
        line_count = 0
        self._found_ids = []
        self._show_results("searching…", items, "searching…", lines)
        for found in self._chronicle.search(campaign, words):
            if isinstance(found, Passage):
                room = _MAX_LINES - line_count
                line_count += len(found.sentences)
                if room > 0:
                    lines.append(evolve(found, sentences=found.sentences[-room:]))
            elif found:
                sheet_count += 1
                if sheet_count <= _MAX_SHEETS:
                    self._found_ids.append(found.id)
                    items.append(_result_item(campaign, found.id, words))
                    if len(items) % _SHEETS_PER_BATCH == 0:
                        self.sheets.show_items(list(items))
                        yield True
            yield False

        sheets_summary = str(sheet_count) if sheet_count else "none"
        if sheet_count > _MAX_SHEETS:
            sheets_summary += f", the first {_MAX_SHEETS} shown"
        lines_summary = str(line_count) if line_count else "nothing"
        if line_count > _MAX_LINES:
            lines_summary += f", the latest {_MAX_LINES} shown"
        self._show_results(sheets_summary, items, lines_summary, lines)

    def _show_results(
        self,
        sheets_summary: str,
        items: list[RichItem],
        lines_summary: str,
        lines: list[Passage],
    ) -> None:
        self._sheets_heading.set_text(f"Sheets: {sheets_summary}")
        self._lines_heading.set_text(f"In the chronicle: {lines_summary}")
        self.sheets.show_items(list(items))
        self.lines.show_passages(lines)


def _result_item(campaign: Campaign, subject_id: str, words: str) -> RichItem:
    """Returns a search result: the subject's title, and up to two lines that mention the words."""
    subject, *leaders = campaign.with_owners(subject_id)
    listing = game_of(subject).sheets.listing(campaign, subject_id)
    caption = listing.caption
    if leaders:
        caption += f", with {leaders[-1].name}"
    title = RichLine(((f"{listing.title}  ", TextStyle.NAME), (caption, TextStyle.FAINT)))
    found = mentions(campaign, subject, words)
    excerpts = [line(text, TextStyle.BODY, indented=True) for text in found[:2]]
    return RichItem((title, *excerpts))
