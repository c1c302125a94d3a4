"""Choosing what to print from a campaign: warbands, layout and sections."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.controllers.print.page_builder import Layout, PrintOptions
from chaos_sheet.controllers.print.print_job import PrintJob
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.requests import Option
from chaos_sheet.ui.models.options import OptionsModel
from chaos_sheet.ui.shell.print_dialog import PrintDialog
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, panel, row
from chaos_sheet.ui.widgets.fields import combo
from chaos_sheet.ui.widgets.forms import option_list

_LAYOUTS = {
    "Sheets": (Layout.SHEETS, False),
    "Cards": (Layout.CARDS, False),
    "Game night": (Layout.GAME_NIGHT, False),
    "Players' copy": (Layout.SHEETS, True),
    "Players' cards": (Layout.CARDS, True),
    "Blank sheets": (Layout.BLANK, False),
    "Chronicle": (Layout.CHRONICLE, False),
    "Chronicle as a booklet": (Layout.BOOKLET, False),
}


class PrintOptionsDialog(PrintDialog):
    def __init__(
        self,
        parent: QWidget,
        preferences: Preferences,
        folder: Path,
        campaign: Campaign,
        library: Library,
        selected: str | None,
        is_past: bool,
    ) -> None:
        choices = QWidget()
        super().__init__(parent, preferences, folder, self._job, choices)
        self._campaign = campaign
        self._library = library
        self._left_out = set(preferences.words("left-out", PrintOptions().left_out))
        self.warbands = OptionsModel(self)
        self.sections = OptionsModel(self)
        self.kind = combo("Layout", ((name, name) for name in _LAYOUTS))
        self.kind.setCurrentText(
            preferences.word("layout", list(_LAYOUTS)) if selected else "Blank sheets"
        )
        self.all = button("&All", lambda: self._tick_all(True), style="link")
        self.none = button("&None", lambda: self._tick_all(False), style="link")
        self._list_warbands(selected, is_past)
        caption = row(
            label("As he stood then" if is_past else "Warbands", wrap=False),
            STRETCH,
            self.all,
            self.none,
            spacing=0,
        )
        self._who = panel(column(caption, option_list("Warbands", self.warbands), spacing=2))
        self._parts = option_list("Sections", self.sections)
        layout = row(label("Layout", wrap=False), self.kind)
        layout.setStretch(1, 1)
        parts = column(self._who, layout, label("Sections"), self._parts, spacing=6)
        parts.setStretch(0, 2)
        parts.setStretch(3, 3)
        choices.setLayout(parts)
        self.kind.setFocus()
        self.warbands.ticks_changed.connect(self.lay_out)
        self.kind.currentIndexChanged.connect(self.lay_out)
        self.sections.ticks_changed.connect(self._choose_sections)
        self.progressed.connect(self._list_sections)

    def _list_warbands(self, selected: str | None, is_past: bool) -> None:
        campaign = self._campaign
        # The slider winds back the whole campaign, but the GM means only the one on show.
        ids = [] if is_past else [each.id for each in campaign.under(None)]
        ids = [selected, *ids] if selected and selected not in ids else ids
        titles = (game_of(campaign.subjects[id]).sheets.listing(campaign, id).title for id in ids)
        last = self._preferences.words("warbands", ())
        # Print on somebody else means him, whoever was printed last.
        ticked = last if selected in last else [selected or ""]
        self.warbands.show(list(map(Option, ids, titles)), ticked)

    def _tick_all(self, ticked: bool) -> None:
        rows = self.warbands.rows
        self.warbands.show(rows, [each.id for each in rows if ticked])
        self.lay_out()

    def _choose_sections(self) -> None:
        self._left_out |= {each.id for each in self.sections.rows}
        self._left_out -= set(self.sections.ticked)
        self.lay_out()

    def _list_sections(self, whole: bool) -> None:
        found = list(self.job.topics)
        listed = [each.id for each in self.sections.rows]
        if (set(found) != set(listed)) if whole else not set(found) <= set(listed):
            self.sections.show([Option(t, t) for t in found], set(found) - self._left_out)

    def _job(self, paper: str, saving_ink: bool) -> PrintJob:
        layout, players = _LAYOUTS[self.kind.currentText()]
        self._who.setEnabled(layout is not Layout.BLANK)
        if self.warbands.rows:
            self._preferences.keep("layout", self.kind.currentText())
        self._preferences.keep_words("warbands", self.warbands.ticked)
        self._preferences.keep_words("left-out", sorted(self._left_out))
        order = PrintOptions(
            subjects=self.warbands.ticked,
            layout=layout,
            players=players,
            paper=paper,
            saving_ink=saving_ink,
            left_out=frozenset(self._left_out),
        )
        return PrintJob.of(order, self._campaign, self._library)
