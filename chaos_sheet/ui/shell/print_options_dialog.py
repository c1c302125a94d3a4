"""The dialog for choosing what to print from a campaign: warbands, layout and sections."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.controllers.print.page_builder import Layout, PrintOptions
from chaos_sheet.controllers.print.print_job import PrintJob
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.front_page.describe import game_pages
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.tree_parts import RETIRED, in_tree_order, tree_parts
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
    "Fight sheet": (Layout.FIGHT, False),
    "Players' copy": (Layout.SHEETS, True),
    "Players' cards": (Layout.CARDS, True),
    "Players' recap": (Layout.GAME_NIGHT, True),
    "Blank sheets": (Layout.BLANK, False),
    "Chronicle": (Layout.CHRONICLE, False),
    "Chronicle as a booklet": (Layout.BOOKLET, False),
}
"""For each name on offer, its layout and whether it is the players' version."""


class PrintOptionsDialog(PrintDialog):
    """The print preview, with choices of warbands, layout and sections beside it."""

    def __init__(
        self,
        parent: QWidget,
        preferences: Preferences,
        folder: Path,
        campaign: Campaign,
        library: Library,
        selected: str | None,
        is_past: bool,
        first_layout: str = "",
    ) -> None:
        choices = QWidget()
        super().__init__(parent, preferences, folder, self._job_from_choices, choices)
        self._campaign = campaign
        self._library = library
        self._first_layout = first_layout
        self._left_out = set(preferences.strings("left-out", PrintOptions().left_out))
        self.warbands = OptionsModel(self)
        self.sections = OptionsModel(self)
        self.kind = combo("Layout", ((name, name) for name in _LAYOUTS))
        usual_layout = "Blank sheets"
        if campaign.subjects:
            usual_layout = preferences.choice("layout", list(_LAYOUTS))
        self.kind.setCurrentText(first_layout or usual_layout)
        self.all = button("&All", lambda: self._tick_all(True), style="link")
        self.none = button("&None", lambda: self._tick_all(False), style="link")
        self._list_warbands(selected, is_past)
        caption = row(
            label("As things stood" if is_past else "Warbands", wrap=False),
            STRETCH,
            self.all,
            self.none,
            spacing=0,
        )
        self._warbands_panel = panel(
            column(caption, option_list("Warbands", self.warbands), spacing=2)
        )
        self._sections_list = option_list("Sections", self.sections)
        layout = row(label("Layout", wrap=False), self.kind)
        layout.setStretch(1, 1)
        parts = column(
            self._warbands_panel, layout, label("Sections"), self._sections_list, spacing=6
        )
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
        subject_ids = [] if is_past else [subject.id for subject in in_tree_order(campaign)]
        if selected and selected not in subject_ids:
            subject_ids.insert(0, selected)
        options = []
        for subject_id in subject_ids:
            listing = game_of(campaign.subjects[subject_id]).sheets.listing(campaign, subject_id)
            options.append(Option(subject_id, listing.title))
        self.warbands.show(options, self._first_ticks(selected))

    def _first_ticks(self, selected: str | None) -> list[str]:
        """Returns whom to print: with nobody selected, all but the dead, retired and party."""
        if selected is None:
            parts = tree_parts(self._campaign)
            active = [id for part, ids in parts.items() if part != RETIRED for id in ids]
            # The players have their own sheets, and the fight sheet has their figures.
            games = game_pages(self._campaign).values()
            party = {id for game in games for id in game.party(self._campaign)}
            return [id for id in active if id not in party] or active
        last_printed = self._preferences.strings("warbands", ())
        # The last print's ticks are restored only if they include the selected subject.
        return list(last_printed) if selected in last_printed else [selected]

    def _tick_all(self, ticked: bool) -> None:
        rows = self.warbands.rows
        ticked_ids = [option.id for option in rows] if ticked else []
        self.warbands.show(rows, ticked_ids)
        self.lay_out()

    def _choose_sections(self) -> None:
        self._left_out |= {option.id for option in self.sections.rows}
        self._left_out -= set(self.sections.ticked)
        self.lay_out()

    def _list_sections(self, is_finished: bool) -> None:
        """Updates the list of sections from the topics that the print job has found so far."""
        topics = list(self.job.topics)
        found = set(topics)
        listed = {option.id for option in self.sections.rows}
        has_new_topics = bool(found - listed)
        # Until the job has finished, a listed topic may yet turn up on a later page.
        has_stale_topics = is_finished and bool(listed - found)
        if has_new_topics or has_stale_topics:
            self.sections.show([Option(topic, topic) for topic in topics], found - self._left_out)

    def _job_from_choices(self, paper: str, saving_ink: bool) -> PrintJob:
        layout, players = _LAYOUTS[self.kind.currentText()]
        self._warbands_panel.setEnabled(layout is not Layout.BLANK)
        # A layout that the page on show asked for is not the GM's usual one.
        is_own_choice = self.kind.currentText() != self._first_layout
        if self.warbands.rows and is_own_choice and layout is not Layout.FIGHT:
            self._preferences.store("layout", self.kind.currentText())
        self._preferences.store_strings("warbands", self.warbands.ticked)
        self._preferences.store_strings("left-out", sorted(self._left_out))
        options = PrintOptions(
            subjects=self.warbands.ticked,
            layout=layout,
            players=players,
            paper=paper,
            saving_ink=saving_ink,
            left_out=frozenset(self._left_out),
        )
        return PrintJob.of(options, self._campaign, self._library)
