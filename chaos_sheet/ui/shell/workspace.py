"""The workspace and its three panes: the tree, a sheet or a view, and the history."""

from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING

from attrs import evolve
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QSplitter

from chaos_sheet.controllers.campaign.change import Aspect, CampaignChange
from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.campaign.selection import Selection
from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.domain.campaign import Subject
from chaos_sheet.domain.front_page.places import found_places
from chaos_sheet.domain.game import DropCommand
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.history.chronicle import Chronicle
from chaos_sheet.ui.shell.campaign_pane import CampaignPane
from chaos_sheet.ui.shell.chronicle_view import ChronicleView
from chaos_sheet.ui.shell.front_page_part import PartView
from chaos_sheet.ui.shell.game_plugin import GamePlugin, View
from chaos_sheet.ui.shell.history_pane import HistoryPane
from chaos_sheet.ui.shell.outdated_notice import OutdatedNotice
from chaos_sheet.ui.shell.plugins import Plugins
from chaos_sheet.ui.shell.search_view import SearchView
from chaos_sheet.ui.shell.view_titles import CHRONICLE, FRONT_PAGE, PLACES
from chaos_sheet.ui.widgets.basics import button, column, label, notice_bar, panel
from chaos_sheet.ui.widgets.page_stack import PageStack
from chaos_sheet.ui.widgets.unfinished_text import finish_typing
from chaos_sheet.ui.wizard.wizard import open_wizard

if TYPE_CHECKING:
    from chaos_sheet.ui.shell.front_page import FrontPageView
    from chaos_sheet.ui.shell.places_view import PlacesView

_SEARCH = "Search"
_MOST_PLACES_FOUND = 4


class Workspace(QSplitter):
    """The screen that shows a campaign. It owns the selection, and passes it to the plugins."""

    shown = Signal()
    """Emitted when another subject or view is on show, or the one on show has changed."""
    print_wanted = Signal()

    def __init__(self, document: CampaignDocument, plugins: Plugins, search: QLineEdit) -> None:
        super().__init__()
        self._document = document
        self._plugins = plugins
        self._search = search
        self._view_title = ""
        """The title of the view on show. Empty for a sheet."""
        self._departed_id: str | None = None
        """The id of the subject on show, if he is no longer in the tree."""
        self._is_following = False
        """True while `follow` is moving the tree's selection."""
        self._is_leaving = False
        """True while typed text is being stored, on the way to another subject."""
        self.selection = Selection(document.campaign)
        self.views: dict[str, View] = {}
        self.tree_pane = CampaignPane(document)
        self.history = HistoryPane()
        self._past_label = label()
        self.copy = button("Copy from here", self._copy)
        self.now = button("Back to now", self._show_sheet)
        self.outdated = OutdatedNotice(document)
        self.found_places = PartView(_MOST_PLACES_FOUND, unfolds=False)
        self._arrange()
        chronicle = Chronicle()
        self.tree_pane.add_view_button(FRONT_PAGE)
        self._add_view(CHRONICLE, ChronicleView(document, chronicle))
        self._add_view(_SEARCH, SearchView(document, chronicle, search))
        self._connect()

    @cached_property
    def front_page(self) -> "FrontPageView":
        """The front page, built on first use."""
        from chaos_sheet.ui.shell.front_page import FrontPageView

        view = FrontPageView(self._document, self._plugins)
        view.print_wanted.connect(self.print_wanted)
        self._add_view(FRONT_PAGE, view)
        return view

    @cached_property
    def places(self) -> "PlacesView":
        """The page of places, built on first use."""
        from chaos_sheet.ui.shell.places_view import PlacesView

        view = PlacesView(self._document)
        self._add_view(PLACES, view)
        return view

    @property
    def selected(self) -> str | None:
        return self._departed_id or self.tree_pane.selected

    @property
    def title(self) -> str:
        """The name of what is on show."""
        subject = self._document.campaign.subjects.get(self.selected or "")
        return self._view_title or (subject.name if subject else "The campaign")

    @property
    def print_layout(self) -> str:
        return self._view(self._view_title).print_layout if self._view_title else ""

    @property
    def selection_for_commands(self) -> Selection:
        """The selection, but with no subject while the tree highlights none of several."""
        if self._highlights_subject or len(self.selection.campaign.subjects) == 1:
            return self.selection
        return Selection(self._document.campaign)

    @property
    def _highlights_subject(self) -> bool:
        return not self._view_title or self._view(self._view_title).keeps_subject

    def add_plugin(self, plugin: GamePlugin) -> None:
        self._pages.addWidget(plugin.page)
        for title, view in plugin.views.items():
            self._add_view(title, view)
        self.history.add_step_actions(plugin.step_actions)
        plugin.subject_wanted.connect(self.go_to)
        plugin.view_wanted.connect(self.show_view)
        plugin.show_selection(evolve(self.selection, subject=None))

    def offer_views_of(self, games: Collection[str]) -> None:
        """Shows the view buttons of these games, and hides those of the others."""
        for game, plugin in self._plugins.loaded.items():
            for title, view in plugin.views.items():
                if view.has_button:
                    self.tree_pane.views[title].setVisible(game in games)

    def go_to(self, id: str) -> None:
        """Shows a place, or a subject's sheet, even if he is no longer in the tree."""
        if self._document.campaign.world.place(id):
            self.open_view(PLACES)
            self.places.choose(id)
            return
        self._finish_typing()
        self._view_title = ""
        self.follow(id)
        if id in self._document.campaign.subjects and id != self.selected:
            self._departed_id = id
            self._show_history()
        self.tree_pane.tree.setFocus()

    def follow(self, id: str = "") -> None:
        """Shows the campaign as it now is, and the subject that has just changed."""
        if self._is_leaving:
            return
        self._departed_id = None
        was_in_campaign = id in self.selection.campaign.subjects
        is_in_campaign = id in self._document.campaign.subjects
        # A subject who has just been added is shown in place of any view.
        if id and is_in_campaign and not was_in_campaign:
            self._view_title = ""
        selected_before = self.selected
        self._is_following = True
        try:
            self.tree_pane.select(id)
        finally:
            self._is_following = False
        # A change of selection has already shown the new sheet, unless a view is on show.
        if self.selected == selected_before or self._view_title:
            self._show_history()

    def _finish_typing(self) -> None:
        """Stores what was typed in the subject still on show, without selecting him again."""
        # While following, the document is in the middle of a change and can take no other.
        if self._is_following:
            return
        self._is_leaving = True
        try:
            finish_typing()
        finally:
            self._is_leaving = False

    def show_view(self, title: str) -> None:
        """Shows the view with this title. Choosing the one on show goes back to the sheet."""
        is_on_show = title == self._view_title and title != _SEARCH
        self._view_title = "" if is_on_show else title
        self._show_history()

    def open_view(self, title: str) -> None:
        """Shows the view with this title, even if it is already on show."""
        self._finish_typing()
        self._view_title = title
        self.follow()

    def _view(self, title: str) -> View:
        if title == FRONT_PAGE:
            return self.front_page
        return self.places if title == PLACES else self.views[title]

    def _add_view(self, title: str, view: View) -> None:
        self.views[title] = view
        self._pages.addWidget(view)
        view.subject_wanted.connect(self.go_to)
        view.view_wanted.connect(self.open_view)
        view.step_wanted.connect(self.history.highlight)
        if view.has_button and title not in self.tree_pane.views:
            self.tree_pane.add_view_button(title)

    def _arrange(self) -> None:
        self._pages = PageStack()
        self._past_bar = notice_bar(self._past_label, self.copy, self.now)
        self.setHandleWidth(1)
        found = column(self.found_places)
        found.setContentsMargins(22, 22, 22, 0)
        self._found_places_bar = panel(found, "page")
        self._found_places_bar.hide()
        bars = self._past_bar, self.outdated, self._found_places_bar
        middle_pane = panel(column(*bars, self._pages, spacing=0))
        for pane in (self.tree_pane, middle_pane, self.history):
            self.addWidget(pane)
        self.setCollapsible(1, False)
        self.setStretchFactor(1, 1)
        self.setSizes([250, 770, 260])

    def _connect(self) -> None:
        self._document.changed.connect(self._follow_change)
        self._document.replaced.connect(self._start_afresh)
        self.tree_pane.selection_changed.connect(self._show_sheet)
        self.tree_pane.tree.clicked.connect(self._leave_view)
        self.tree_pane.tree.activated.connect(self._leave_view)
        self.tree_pane.tree.customContextMenuRequested.connect(self._show_sheet_for_menu)
        self.tree_pane.view_chosen.connect(self.show_view)
        self.history.slider_moved.connect(self._show_page)
        self.history.step_changed.connect(self._show_step)
        self.found_places.opened.connect(self.go_to)
        self._search.textChanged.connect(self._show_search)
        self._search.returnPressed.connect(self._show_search)
        # Queued, so that a wizard never opens while the drag is still going on.
        self.tree_pane.model.dropped.connect(self._drop, Qt.ConnectionType.QueuedConnection)

    def _follow_change(self, change: CampaignChange) -> None:
        """Shows a change to the campaign. One that is made key by key updates only its page."""
        if change.aspects is Aspect.PLANS:
            self.selection = evolve(self.selection, campaign=self._document.campaign)
            self.front_page.show_plans()
            return
        if change.aspects in (Aspect.IN_PLAY, Aspect.WORLD) and self._view_title:
            self.selection = evolve(self.selection, campaign=self._document.campaign)
            self._view(self._view_title).refresh()
            self._show_found_places()
            return
        only_notes_on_show = change.aspects is Aspect.NOTES and change.subjects == (self.selected,)
        if not (only_notes_on_show and self.selection.editable and not self._view_title):
            self.follow(change.focus)
            return
        self.selection = evolve(self.selection, campaign=self._document.campaign)
        subject = self._document.campaign.subjects[change.subjects[0]]
        self._plugins[subject.game].page.show_notes(subject)

    def _drop(self, drop: DropCommand) -> None:
        open_wizard(self, self._document, drop.title, drop.command)

    def _start_afresh(self) -> None:
        self._search.clear()
        self.open_view(FRONT_PAGE if self._document.campaign.subjects else "")
        self.tree_pane.tree.setFocus()

    def _leave_view(self) -> None:
        if self._view_title or self._departed_id:
            self._show_sheet()

    def _show_sheet_for_menu(self) -> None:
        if not self._highlights_subject:
            self._show_sheet()

    def _show_search(self) -> None:
        self._view_title = _SEARCH if self._search.text().strip() else ""
        self._show_history()

    def _show_sheet(self) -> None:
        # While following, a view stays on show, and the sheet behind it would be drawn in vain.
        if self._is_following and self._view_title:
            return
        self._finish_typing()
        self._view_title = ""
        self._departed_id = None
        self._show_history()

    def _show_history(self) -> None:
        """Shows the selected subject's history, and then the sheet or view."""
        subject_id = self.selected
        campaign = self._document.campaign
        if subject_id is not None:
            game = game_of(campaign.subjects[subject_id])
            events = game.history.items(campaign, subject_id)
            colour = game.sheets.listing(campaign, subject_id).colour
            self.history.show_history(subject_id, events, colour)
        self._show_page()

    def _show_page(self) -> None:
        """Updates the selection, and shows its sheet or the chosen view in the middle pane."""
        self.selection = self._make_selection()
        selection = self.selection_for_commands
        subject = selection.subject_as(Subject)
        plugin = self._plugins[subject.game] if subject else None
        for loaded_plugin in self._plugins.loaded.values():
            if loaded_plugin is plugin:
                loaded_plugin.show_selection(selection)
            else:
                loaded_plugin.show_selection(evolve(selection, subject=None))
        self._past_bar.setVisible(not selection.editable)
        self.copy.setVisible(selection.as_of is not None and not self._departed_id)
        if selection.as_of is None:
            self._past_label.setText("No longer with the warband.")
        else:
            self._past_label.setText(f"As things stood after: {self.history.occasion}")
        shows_editable_sheet = selection.editable and not self._view_title
        self.outdated.check(subject if shows_editable_sheet else None)
        self._show_found_places()
        self.history.setVisible(not self._view_title)
        self.history.offer(plugin.step_actions if plugin else ())
        self.tree_pane.show_view(self._view_title)
        self.tree_pane.tree.highlight_current(self._highlights_subject)
        if self._view_title:
            self._view(self._view_title).refresh()
            self._pages.setCurrentWidget(self._view(self._view_title))
        elif plugin:
            self._pages.setCurrentWidget(plugin.page)
        self._show_step()
        self.shown.emit()

    def _make_selection(self) -> Selection:
        campaign = self._document.campaign
        as_of = self.history.as_of if self.selected else None
        if as_of is not None:
            return Selection(campaign.as_of(as_of), self.selected, as_of, editable=False)
        return Selection(campaign, self.selected, editable=self._departed_id is None)

    def _show_found_places(self) -> None:
        words = self._search.text() if self._view_title == _SEARCH else ""
        found = found_places(self._document.campaign, words)
        if found.items:
            self.found_places.show_part(found)
        self._found_places_bar.setVisible(bool(found.items))

    def _show_step(self) -> None:
        for plugin in self._plugins.loaded.values():
            plugin.show_step(self.history.step)

    def _copy(self) -> None:
        if subject := self.selection.subject_as(Subject):
            outcome = Outcome(self.selection.campaign, subject.id)
            self._document.copy(f"Copy {subject.name}", [outcome])
