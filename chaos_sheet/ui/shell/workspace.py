"""The three panes: the tree, a sheet or a view, and the history."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QSplitter, QStackedWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.history.chronicle import Chronicle
from chaos_sheet.engine.library import PackOff
from chaos_sheet.ui.shell.campaign_pane import CampaignPane
from chaos_sheet.ui.shell.chronicle_view import ChronicleView
from chaos_sheet.ui.shell.game_plugin import GamePlugin, View
from chaos_sheet.ui.shell.history_pane import HistoryPane
from chaos_sheet.ui.shell.search_view import SearchView
from chaos_sheet.ui.widgets.basics import button, column, label, panel, row
from chaos_sheet.ui.widgets.messages import offer_remedy
from chaos_sheet.ui.widgets.unfinished_text import finish_typing
from chaos_sheet.ui.workshop.affected_dialog import AffectedDialog

_SEARCH = "Search"


class Workspace(QSplitter):
    shown = Signal()

    def __init__(
        self, document: CampaignDocument, games: Mapping[str, GamePlugin], search: QLineEdit
    ) -> None:
        super().__init__()
        self._document, self._games, self._search = document, games, search
        self._view = ""
        """The title of the view on show; empty for a sheet."""
        self._departed: str | None = None
        """Someone on show who is no longer in the tree."""
        self._is_following = False
        self._is_leaving = False
        self.campaign: Campaign = document.campaign
        """As it is on show: the desk's, or wound back."""
        chronicle = Chronicle()
        self.views: dict[str, View] = {"Chronicle": ChronicleView(document, chronicle)}
        self.views |= {title: view for game in games.values() for title, view in game.views.items()}
        self.tree_pane = CampaignPane(document, self.views)
        self.views[_SEARCH] = SearchView(document, chronicle, search)
        self.history = HistoryPane([each for game in games.values() for each in game.step_actions])
        self._when = label()
        self.copy = button("Copy him from here", self._copy)
        self.now = button("Back to now", self._show_sheet)
        self.outdated = label()
        self.review = button("Review…", self._review)
        self._pack_off: PackOff | None = None
        self.use_pack = button("Use that pack…", self._offer_pack)
        self._arrange()
        self._connect()

    @property
    def selected(self) -> str | None:
        return self._departed or self.tree_pane.selected

    @property
    def title(self) -> str:
        """The name of what is on show."""
        subject = self._document.campaign.subjects.get(self.selected or "")
        return self._view or (subject.name if subject else "The campaign")

    def go_to(self, id: str) -> None:
        self._finish_typing()
        self._view = ""
        self.follow(id)
        if id in self._document.campaign.subjects and id != self.selected:
            self._departed = id
            self._show_history()
        self.tree_pane.tree.setFocus()

    def follow(self, id: str = "") -> None:
        """Shows the campaign as it now is, and the subject that has just changed."""
        if self._is_leaving:
            return
        self._departed = None
        if id and id not in self.campaign.subjects and id in self._document.campaign.subjects:
            self._view = ""
        before, view = self.selected, self._view
        self._is_following = True
        try:
            self.tree_pane.select(id)
        finally:
            self._is_following = False
        if self.selected == before or view:
            self._view = view
            self._show_history()

    def _finish_typing(self) -> None:
        """Gives what was typed to the subject still on show, without going back to it."""
        # While following, the desk is in the middle of a change and can take no other.
        if self._is_following:
            return
        self._is_leaving = True
        try:
            finish_typing()
        finally:
            self._is_leaving = False

    def show_view(self, title: str) -> None:
        self._view = "" if title == self._view != _SEARCH else title
        self._show_history()

    def _arrange(self) -> None:
        self._pages = QStackedWidget()
        for page in (*(game.page for game in self._games.values()), *self.views.values()):
            self._pages.addWidget(page)
        bar = row(self._when, self.copy, self.now, margin=6)
        bar.setStretch(0, 1)
        self._past = panel(bar, "notice")
        notice = row(self.outdated, self.use_pack, self.review, margin=6)
        notice.setStretch(0, 1)
        self._outdated = panel(notice, "notice")
        self.setHandleWidth(1)
        for pane in (
            self.tree_pane,
            panel(column(self._past, self._outdated, self._pages, spacing=0)),
            self.history,
        ):
            self.addWidget(pane)
        self.setCollapsible(1, False)
        self.setStretchFactor(1, 1)
        self.setSizes([250, 770, 260])

    def _connect(self) -> None:
        self._document.changed.connect(self.follow)
        self._document.replaced.connect(self._start_afresh)
        self.tree_pane.selection_changed.connect(self._show_sheet)
        self.tree_pane.tree.clicked.connect(self._leave_view)
        self.tree_pane.view_chosen.connect(self.show_view)
        self.history.wound.connect(self._show_page)
        self.history.step_changed.connect(self._show_step)
        self._search.textChanged.connect(self._show_search)
        self._search.returnPressed.connect(self._show_search)
        for game in self._games.values():
            game.subject_wanted.connect(self.go_to)
        for view in self.views.values():
            view.subject_wanted.connect(self.go_to)
            view.step_wanted.connect(self.history.highlight)

    def _start_afresh(self) -> None:
        self._search.clear()
        self.go_to("")

    def _leave_view(self) -> None:
        if self._view or self._departed:
            self._show_sheet()

    def _show_search(self) -> None:
        self._view = _SEARCH if self._search.text().strip() else ""
        self._show_history()

    def _show_sheet(self) -> None:
        self._finish_typing()
        self._view, self._departed = "", None
        self._show_history()

    def _show_history(self) -> None:
        id, campaign = self.selected, self._document.campaign
        if id is not None:
            game = game_of(campaign.subjects[id])
            self.history.show_history(
                id, game.history(campaign, id), game.listing(campaign, id).colour
            )
        self._show_page()

    def _show_page(self) -> None:
        id, as_of = self.selected, self.history.as_of if self.selected else None
        now = self._document.campaign
        # One who has left is shown as a thing of the past, which cannot be edited.
        self.campaign = (
            now if as_of is None and not self._departed else now.as_of(as_of or now.sequence)
        )
        game = game_of(self.campaign.subjects[id]).id if id else None
        for pages in self._games.values():
            pages.show_subject(self.campaign, id if pages.game == game else None)
        self._past.setVisible(self.campaign is not now)
        self.copy.setVisible(as_of is not None and not self._departed)
        self._when.setText(
            f"As he stood after: {self.history.occasion}"
            if as_of
            else "No longer with the warband."
        )
        self._show_outdated(id if self.campaign is now and not self._view else None)
        self.history.setVisible(not self._view)
        self.history.offer(self._games[game].step_actions if game else ())
        self.tree_pane.show_view(self._view)
        if self._view:
            self.views[self._view].refresh()
            self._pages.setCurrentWidget(self.views[self._view])
        elif game:
            self._pages.setCurrentWidget(self._games[game].page)
        self._show_step()
        self.shown.emit()

    def _show_outdated(self, id: str | None) -> None:
        found = self._document.outdated([self.campaign.subjects[id]] if id else [])
        library = self._document.library
        said = []
        self._pack_off = None
        for change in found:
            cause = None if change.new else library.why_absent(change.old.home, change.old.id)
            if isinstance(cause, PackOff):
                self._pack_off = self._pack_off or cause
                said.append(str(cause))
            elif change.new:
                said.append(f"{change.old.name} has changed in the tables.")
            else:
                said.append(f"{change.old.name} is missing from the tables.")
        if len(said) > 2:
            said[2:] = [f"And {len(said) - 2} more."]
        self.outdated.setText(" ".join(said))
        self.use_pack.setVisible(self._pack_off is not None)
        self._outdated.setVisible(bool(found))

    def _offer_pack(self) -> None:
        if self._pack_off is not None:
            offer_remedy(self, "This sheet holds rules that are not in use.", self._pack_off)

    def _review(self) -> None:
        if id := self.selected:
            AffectedDialog(self, self._document, [self.campaign.subjects[id]]).open()

    def _show_step(self) -> None:
        for pages in self._games.values():
            pages.show_step(self.history.step)

    def _copy(self) -> None:
        if id := self.selected:
            self._document.copy(
                f"Copy {self.campaign.subjects[id].name}", [Outcome(self.campaign, id)]
            )
