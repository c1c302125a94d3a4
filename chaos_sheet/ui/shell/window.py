"""The main window."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget

from chaos_sheet.controllers.desk import Desk
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.domain.games import game_of
from chaos_sheet.engine.check import problems
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.passages import event_passage
from chaos_sheet.ui.shell.campaign_pane import CampaignPane
from chaos_sheet.ui.shell.files import FileCommands, finish_typing
from chaos_sheet.ui.shell.game_pages import GamePages
from chaos_sheet.ui.shell.menus import Menus
from chaos_sheet.ui.shell.print_dialog import PrintDialog
from chaos_sheet.ui.shell.welcome import Welcome
from chaos_sheet.ui.widgets.basics import Heading, column, label, panel
from chaos_sheet.ui.widgets.passage_list import PassageList


class MainWindow(QMainWindow):
    def __init__(
        self, desk: Desk, preferences: Preferences, games: Iterable[type[GamePages]]
    ) -> None:
        super().__init__()
        self.desk, self.preferences = desk, preferences
        self.set_theme(self.theme_choice)
        self.files = FileCommands(self, desk, preferences)
        self.campaign_pane = CampaignPane(desk)
        self.games = {game.game: game(self, desk, preferences) for game in games}
        self.menus = Menus(self, desk, self.files, list(self.games.values()), self.theme_choice)
        offers = [(game.invitation, game.tools[0].action) for game in self.games.values()]
        self.welcome = Welcome([*offers, ("Open a campaign…", self.menus.open)], self.files.open)
        self.history = PassageList("History", gap=6)
        self.status = label(style="faint", wrap=False)
        self._arrange()
        self._connect()
        self._follow("")
        self._show_status()

    @property
    def theme_choice(self) -> str:
        return self.preferences.word("theme", list(theme.THEMES))

    def set_theme(self, choice: str) -> None:
        self.preferences.keep("theme", choice)
        theme.apply_theme(choice)

    def start(self, campaign: Path | None = None) -> None:
        """Show the window with the campaign named, or else the last one if it is still there."""
        self.show()
        last = [path for path in self.preferences.recent[:1] if path.exists()]
        for path in [campaign] if campaign else last:
            self.files.open(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.files.may_close())
        self.preferences.keep("geometry", self.saveGeometry())
        self.preferences.keep("panes", self._panes.saveState())

    def _arrange(self) -> None:
        self._pages = QStackedWidget()
        for game in self.games.values():
            self._pages.addWidget(game.page)
        history = panel(column(column(Heading("History"), margin=10), self.history, spacing=0))
        history.setMinimumWidth(190)
        self.history.setViewportMargins(8, 0, 0, 0)
        self._panes = QSplitter()
        self._panes.setHandleWidth(1)
        for pane in (self.campaign_pane, self._pages, history):
            self._panes.addWidget(pane)
        self._panes.setCollapsible(1, False)
        self._panes.setStretchFactor(1, 1)
        self._panes.setSizes([250, 770, 260])
        self._panes.restoreState(self.preferences.state("panes"))
        self._screens = QStackedWidget()
        self._screens.addWidget(self.welcome)
        self._screens.addWidget(self._panes)
        found = problems(self.desk.library)
        more = f" `chaos-sheet table check` lists all {len(found)}." if len(found) > 1 else ""
        self.notice = label(f"A table needs mending. {''.join(found[:1])}{more}", "notice")
        self.setCentralWidget(panel(column(self.notice, self._screens, spacing=0)))
        self.notice.setVisible(bool(found))
        self.statusBar().addWidget(self.status, 1)
        self.status.setIndent(8)
        self.status.setMinimumWidth(1)
        self.setWindowIcon(theme.sigil_icon(theme.APP_SIGIL, theme.colour("accent").name()))
        self.resize(1280, 800)
        self.restoreGeometry(self.preferences.state("geometry"))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)

    def _connect(self) -> None:
        self.desk.changed.connect(self._follow)
        self.desk.replaced.connect(self._follow)
        self.desk.status_changed.connect(self._show_status)
        self.campaign_pane.selection_changed.connect(self._show_subject)
        self.campaign_pane.tree.addActions([self.menus.print, self.menus.delete])
        self.menus.print.triggered.connect(self._print)
        self.menus.delete.triggered.connect(self._delete)
        self.menus.theme_chosen.connect(self.set_theme)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system_theme)
        for game in self.games.values():
            game.subject_wanted.connect(self.campaign_pane.select)

    def _follow_system_theme(self) -> None:
        theme.apply_theme(self.theme_choice)

    def _follow(self, id: str = "") -> None:
        before = self.campaign_pane.selected
        self.campaign_pane.select(id)
        if self.campaign_pane.selected == before:
            self._show_subject()

    def _show_subject(self) -> None:
        id, campaign = self.campaign_pane.selected, self.desk.campaign
        game = game_of(campaign.subjects[id]) if id else None
        for pages in self.games.values():
            pages.show_subject(id if game and game.id == pages.game else None)
        self.menus.print.setEnabled(id is not None)
        self.menus.delete.setEnabled(id is not None)
        self._screens.setCurrentWidget(self._panes if id else self.welcome)
        if id and game:
            self._pages.setCurrentWidget(self.games[game.id].page)
            events = [event_passage(event) for event in reversed(game.history(campaign, id))]
            self.history.show_passages(events, game.listing(campaign, id).colour)
        else:
            self.welcome.show_recent(self.preferences.recent)
            self.welcome.buttons[0].setFocus()

    def _show_status(self) -> None:
        file, unsaved = self.desk.file, self.desk.unsaved
        name = file.path.name.replace("[*]", "[*][*]") if file else "New campaign"
        self.setWindowTitle(f"{name}[*] – Chaos Sheet")
        self.setWindowModified(unsaved)
        saved = f"Saved in {file.path.absolute()}" if file else ""
        self.status.setText("Unsaved changes" if unsaved else saved)

    def _print(self) -> None:
        finish_typing()
        if id := self.campaign_pane.selected:
            PrintDialog(self, self.desk.campaign, id, self.preferences, self.files.folder).open()

    def _delete(self) -> None:
        if id := self.campaign_pane.selected:
            self.desk.delete(id)
