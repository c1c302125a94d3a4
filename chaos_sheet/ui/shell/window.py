"""The main window."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QMenu, QStackedWidget

from chaos_sheet.controllers.desk import Desk
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.domain.game import Move
from chaos_sheet.engine.check import problems
from chaos_sheet.ui import theme
from chaos_sheet.ui.shell.files import FileCommands, finish_typing
from chaos_sheet.ui.shell.game_pages import GamePages
from chaos_sheet.ui.shell.menus import Menus
from chaos_sheet.ui.shell.print_dialog import PrintDialog
from chaos_sheet.ui.shell.welcome import Welcome
from chaos_sheet.ui.shell.workspace import Workspace
from chaos_sheet.ui.widgets.basics import action, column, label, panel
from chaos_sheet.ui.wizard.wizard import open_wizard


class MainWindow(QMainWindow):
    def __init__(
        self, desk: Desk, preferences: Preferences, games: Iterable[type[GamePages]]
    ) -> None:
        super().__init__()
        self.desk, self.preferences = desk, preferences
        self.set_theme(self.theme_choice)
        self.files = FileCommands(self, desk, preferences)
        self.games = {game.game: game(self, desk, preferences) for game in games}
        self.menus = Menus(self, desk, self.files, list(self.games.values()), self.theme_choice)
        self.workspace = Workspace(desk, self.games, self.menus.search)
        offers = [(game.invitation, game.tools[0].action) for game in self.games.values()]
        offers += [("Open the example", self.menus.example), ("Open a campaign…", self.menus.open)]
        self.welcome = Welcome(offers, self.files.open)
        self.status = label(style="faint", wrap=False)
        self._arrange()
        self._connect()
        self.workspace.follow()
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
        self._focus_screen()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.files.may_close())
        self.preferences.keep("geometry", self.saveGeometry())
        self.preferences.keep("panes", self.workspace.saveState())

    def _arrange(self) -> None:
        self.workspace.restoreState(self.preferences.state("panes"))
        self._screens = QStackedWidget()
        self._screens.addWidget(self.welcome)
        self._screens.addWidget(self.workspace)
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
        tree = self.workspace.tree_pane
        self.desk.status_changed.connect(self._show_status)
        self.workspace.shown.connect(self._show_screen)
        tree.model.hovered.connect(self._say)
        # Queued, so that a wizard never opens while the drag is still going on.
        tree.model.dropped.connect(self._drop, Qt.ConnectionType.QueuedConnection)
        tree.tree.addAction(self.menus.delete)
        tree.tree.customContextMenuRequested.connect(self._show_tree_menu)
        self.menus.print.triggered.connect(self._print)
        self.menus.delete.triggered.connect(self._delete)
        self.menus.theme_chosen.connect(self.set_theme)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system_theme)

    def _follow_system_theme(self) -> None:
        theme.apply_theme(self.theme_choice)

    def _show_screen(self) -> None:
        selected = self.workspace.selected is not None
        self.menus.print.setEnabled(selected)
        self.menus.delete.setEnabled(selected and self.workspace.campaign is self.desk.campaign)
        screen = self.workspace if selected else self.welcome
        if not selected:
            self.welcome.show_recent(self.preferences.recent)
        if not selected or screen is not self._screens.currentWidget():
            self._screens.setCurrentWidget(screen)
            self._focus_screen()

    def _focus_screen(self) -> None:
        tree = self.workspace.tree_pane.tree
        (tree if self.workspace.selected else self.welcome.buttons[0]).setFocus()

    def _show_tree_menu(self, at: QPoint) -> None:
        tree, menu = self.workspace.tree_pane.tree, QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        own = (each for game in self.games.values() for each in game.subject_actions)
        menu.addActions([each for each in own if each.isEnabled()])
        menu.addSeparator()
        rename = action(menu, "Re&name", lambda: tree.edit(tree.currentIndex()))
        menu.addActions([rename, self.menus.print, self.menus.delete])
        menu.popup(tree.viewport().mapToGlobal(at))

    def _say(self, text: str) -> None:
        self.statusBar().showMessage(text, 3000)

    def _drop(self, move: Move) -> None:
        open_wizard(self, self.desk, move.title, move.play)

    def _show_status(self) -> None:
        file, unsaved = self.desk.file, self.desk.unsaved
        name = file.path.name.replace("[*]", "[*][*]") if file else "New campaign"
        self.setWindowTitle(f"{name}[*] – Chaos Sheet")
        self.setWindowModified(unsaved)
        saved = f"Saved in {file.path.absolute()}" if file else ""
        self.status.setText("Unsaved changes" if unsaved else saved)

    def _print(self) -> None:
        finish_typing()
        if id := self.workspace.selected:
            PrintDialog(
                self, self.workspace.campaign, id, self.preferences, self.files.folder
            ).open()

    def _delete(self) -> None:
        if id := self.workspace.selected:
            self.desk.delete(id)
