"""Search across the campaign. It works in short spells, so typing never waits for it."""

from collections.abc import Iterator
from time import monotonic

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.history.chronicle import Chronicle, latest_first, mentions
from chaos_sheet.domain.history.chronicle import ChronicleLine as Entry
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle, line
from chaos_sheet.ui.shell.chronicle_view import ChronicleTable
from chaos_sheet.ui.shell.game_plugin import View
from chaos_sheet.ui.widgets.basics import column
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.widgets.rich_list import RichList

_MOST_SHEETS = 100
_MOST_LINES = 1000
_SHEETS_AT_ONCE = 12
_SPELL = 0.025
"""Seconds."""


class SearchView(View):
    def __init__(self, document: CampaignDocument, chronicle: Chronicle, words: QLineEdit) -> None:
        super().__init__()
        self._document = document
        self._chronicle = chronicle
        self._words = words
        self._found: list[str] = []
        self._work: Iterator[bool] = iter(())
        self._sheets = Heading()
        self._lines = Heading()
        self.sheets = RichList("Sheets found", gap=5)
        self.table = ChronicleTable(document, self)
        self.setLayout(column(self._sheets, self.sheets, self._lines, self.table, margin=22))
        self.timer = QTimer(self)
        self.timer.timeout.connect(self._go_on)
        self.sheets.activated.connect(
            lambda index: self.subject_wanted.emit(self._found[index.row()])
        )

    def refresh(self) -> None:
        self._work = self._search()
        self.timer.start(1)
        self._go_on()

    def _go_on(self) -> None:
        until = monotonic() + _SPELL
        for has_drawn in self._work:
            if has_drawn or monotonic() > until:
                return
        self.timer.stop()

    def _search(self) -> Iterator[bool]:
        """It yields True where it has given the window enough to draw for one spell."""
        campaign = self._document.campaign
        words = self._words.text()
        items = list[RichItem]()
        lines = list[Entry]()
        sheets = 0
        count = 0
        self._found = []
        self._show("searching…", items, "searching…", lines)
        for found in self._chronicle.search(campaign, words):
            if isinstance(found, Entry):
                count += 1
                lines.append(found)
                if len(lines) > 2 * _MOST_LINES:
                    lines = latest_first(lines)[:_MOST_LINES]
            elif found and (sheets := sheets + 1) <= _MOST_SHEETS:
                self._found.append(found.id)
                items.append(_item(campaign, found.id, words))
                if len(items) % _SHEETS_AT_ONCE == 0:
                    self.sheets.show_items(list(items))
                    yield True
            yield False
        self._show(
            f"{sheets or 'none'}" + f", the first {_MOST_SHEETS} shown" * (sheets > _MOST_SHEETS),
            items,
            f"{count or 'nothing'}" + f", the latest {_MOST_LINES} shown" * (count > _MOST_LINES),
            latest_first(lines)[:_MOST_LINES],
        )

    def _show(self, sheets: str, items: list[RichItem], told: str, lines: list[Entry]) -> None:
        self._sheets.set_text(f"Sheets: {sheets}")
        self._lines.set_text(f"In the chronicle: {told}")
        self.sheets.show_items(list(items))
        self.table.lines.replace(list(lines))


def _item(campaign: Campaign, id: str, words: str) -> RichItem:
    subject, *leaders = campaign.line_of(id)
    listing = game_of(subject).sheets.listing(campaign, id)
    caption = listing.caption + (f", with {leaders[-1].name}" if leaders else "")
    title = RichLine(((f"{listing.title}  ", TextStyle.NAME), (caption, TextStyle.FAINT)))
    where = (line(text, TextStyle.BODY, indented=True) for text in mentions(subject, words)[:2])
    return RichItem((title, *where))
