"""The window's own commands, and the menus that hold them."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence, QUndoGroup
from PySide6.QtWidgets import QLineEdit, QMainWindow, QMenu

from chaos_sheet.controllers.preferences import TEXT_SIZES, Preferences
from chaos_sheet.domain.games.registry import GAME_INFO, MAIN_GAME
from chaos_sheet.ui import theme
from chaos_sheet.ui.shell.files import FileCommands
from chaos_sheet.ui.shell.plugins import Plugins
from chaos_sheet.ui.shell.sharing import SharingCommands
from chaos_sheet.ui.shell.toolbar import Toolbar
from chaos_sheet.ui.widgets.basics import action, add_groups
from chaos_sheet.ui.widgets.messages import Button, ask
from chaos_sheet.ui.widgets.system_keys import bindings, edit_keys
from chaos_sheet.ui.widgets.unfinished_text import after_typing

if TYPE_CHECKING:
    from chaos_sheet.ui.shell.campaign_pane import CampaignPane
    from chaos_sheet.ui.shell.game_plugin import GamePlugin

Keys = QKeySequence.StandardKey
_ABOUT = """An unofficial fan tool, not connected with or endorsed by Games Workshop.

Free under the MIT licence. Set in Literata and Grenze Gotisch (SIL Open Font Licence), \
with icons from Lucide (ISC licence). Built on Qt for Python (LGPL)."""


class Menus(QObject):
    """The menu bar, the toolbar and the actions on them.

    The main window connects the actions that depend on the screen on show, such as Save and Print.
    """

    text_size_chosen = Signal(str)
    theme_chosen = Signal(str)

    def __init__(
        self,
        window: QMainWindow,
        preferences: Preferences,
        undo: QUndoGroup,
        tables: QMenu,
        files: FileCommands,
        sharing: SharingCommands,
        portrait: QMenu,
        plugins: Plugins,
    ) -> None:
        super().__init__(window)
        self._window = window
        self._preferences = preferences
        self._plugins = plugins
        self._sharing = sharing
        self._portrait = portrait
        self._games_shown: list[GamePlugin] = []
        self.new = action(self, "&New campaign", files.new, Keys.New, "file-plus")
        self.open = action(self, "&Open…", files.choose_and_open, Keys.Open, "folder-open")
        self.save = self._with_keys_and_icon(QAction("&Save", self), Keys.Save, "save")
        self.save_as = action(self, "Save &as…", files.save_as, "Ctrl+Shift+S")
        self.print = self._with_keys_and_icon(QAction("&Print…", self), Keys.Print, "printer")
        # Its key is on the tree's own action, as macOS gives a menu bar's keys to the whole window.
        self.delete = QAction(theme.icon("trash-2"), "&Delete from the campaign", self)
        self.undo = self._with_keys_and_icon(undo.createUndoAction(self), Keys.Undo, "undo-2")
        self.redo = self._with_keys_and_icon(undo.createRedoAction(self), Keys.Redo, "redo-2")
        for command, run in ((self.undo, undo.undo), (self.redo, undo.redo)):
            command.triggered.disconnect()
            command.triggered.connect(after_typing(run))
        self.examples = {
            info.id: action(self, info.name, partial(files.open_example, info.id))
            for info in GAME_INFO.values()
        }
        self.example = self.examples[MAIN_GAME]
        self.new_game = QMenu("&New", window)
        self._starters = {game: self._make_starters(game) for game in plugins.infos}
        for starters in self._starters.values():
            self.new_game.addActions(starters)
        self.search = _search_field()
        self.find = action(self, "&Find…", self._find, Keys.Find)
        self.screens = QActionGroup(self)
        self.campaign = QAction("&Campaign", self.screens)
        self.tables = QAction("&Tables", self.screens)
        for number, screen_action in enumerate(self.screens.actions(), start=1):
            screen_action.setCheckable(True)
            screen_action.setShortcut(QKeySequence(f"Ctrl+{number}"))
        self.campaign.setChecked(True)
        self.front_page = QAction("&Front page", self)
        self.front_page.setShortcut(QKeySequence("Ctrl+0"))
        self.places = QAction("&Places", self)

        self._add_file_menu(files, sharing)
        self._add_edit_menu(sharing, portrait)
        window.menuBar().addMenu(self.new_game)
        window.menuBar().addMenu(tables)
        self._add_view_menu()
        self._add_help_menu()
        self._add_toolbar()

    def show_games(self, games: "list[GamePlugin]") -> None:
        """Shows these games' menus. The New menu offers each game that has no menu showing."""
        if games == self._games_shown:
            return
        bar = self._window.menuBar()
        for plugin in self._games_shown:
            for menu in plugin.menus:
                bar.removeAction(menu.menuAction())
        self._games_shown = games
        for plugin in games:
            for menu in plugin.menus:
                bar.insertMenu(self.new_game.menuAction(), menu)
        games_with_menus = [plugin.game for plugin in games if plugin.menus]
        for game, starters in self._starters.items():
            for starter in starters:
                starter.setVisible(game not in games_with_menus)
        if games:
            self.toolbar.show_starter(games[0].starters[0], games[0].quick)

    def show_subject_menu(self, pane: "CampaignPane", position: QPoint) -> None:
        """Opens the tree's context menu, at a position in its viewport."""
        tree = pane.tree
        menu = QMenu(self._window)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for plugin in self._plugins.loaded.values():
            menu.addActions([command for command in plugin.subject_actions if command.isEnabled()])
        menu.addSeparator()
        pane.arrange.add_to(menu)
        rename = action(menu, "Re&name", lambda: tree.edit(tree.currentIndex()))
        rename.setShortcuts(edit_keys())
        rename.setShortcutVisibleInContextMenu(True)
        menu.addActions([rename, self._portrait.menuAction(), self._sharing.copy_text])
        menu.addActions([self._sharing.menu.menuAction(), self.print, self.delete])
        menu.popup(tree.viewport().mapToGlobal(position))

    def _make_starters(self, game: str) -> list[QAction]:
        info = self._plugins.infos[game]
        starters = [
            action(self, text, partial(self._plugins.start_game, game, number))
            for number, text in enumerate(info.starters)
        ]
        starters[0].setShortcut(QKeySequence(info.shortcut))
        return starters

    def _show_manual(self) -> None:
        from chaos_sheet.ui.shell.manual import Manual

        Manual(self._window).show()

    def _with_keys_and_icon(self, command: QAction, keys: Keys, icon: str) -> QAction:
        command.setShortcuts(bindings(keys))
        command.setIcon(theme.icon(icon))
        return command

    def _find(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _add_file_menu(self, files: FileCommands, sharing: SharingCommands) -> None:
        menu = self._window.menuBar().addMenu("&File")
        menu.addActions([self.new, self.open])
        menu.addMenu("Open an &example").addActions(list(self.examples.values()))
        self.recent = menu.addMenu("Open &recent")
        self.backups = action(self, "Restore a &backup…", files.choose_backup)
        menu.addAction(self.backups)
        menu.aboutToShow.connect(partial(files.fill_recent, self.recent))
        quit_action = action(self, "&Quit", self._window.close, "Ctrl+Q")
        quit_action.setMenuRole(QAction.MenuRole.QuitRole)
        sharing_actions = [sharing.import_, sharing.menu.menuAction(), self.print]
        add_groups(menu, [self.save, self.save_as], sharing_actions, [quit_action])

    def _add_edit_menu(self, sharing: SharingCommands, portrait: QMenu) -> None:
        menu = self._window.menuBar().addMenu("&Edit")
        menu.addActions([self.undo, self.redo, self.delete, self.find])
        menu.addSeparator()
        menu.addActions([sharing.copy_text, sharing.copy_markdown, portrait.menuAction()])

    def _add_view_menu(self) -> None:
        self.themes = QActionGroup(self)
        for choice, text in theme.THEMES.items():
            theme_action = action(self.themes, text, partial(self.theme_chosen.emit, choice))
            theme_action.setCheckable(True)
            theme_action.setChecked(choice == self._preferences.theme)
        menu = self._window.menuBar().addMenu("&View")
        menu.addActions(self.screens.actions())
        menu.addSeparator()
        menu.addActions([self.front_page, self.places])
        menu.addSeparator()
        menu.addActions(self.themes.actions())
        self.sizes = QActionGroup(self)
        for size in TEXT_SIZES:
            size_action = action(self.sizes, f"{size}%", partial(self.text_size_chosen.emit, size))
            size_action.setCheckable(True)
            size_action.setChecked(size == self._preferences.text_size)
        menu.addSeparator()
        menu.addMenu("Te&xt size").addActions(self.sizes.actions())

    def _add_help_menu(self) -> None:
        show_about = partial(ask, self._window, "Chaos Sheet", _ABOUT, Button.Ok, Button.Ok)
        self.manual = action(self, "The &manual", self._show_manual, "F1")
        about = action(self, "&About Chaos Sheet", show_about)
        about.setMenuRole(QAction.MenuRole.AboutRole)
        self._window.menuBar().addMenu("&Help").addActions([self.manual, about])

    def _add_toolbar(self) -> None:
        self.toolbar = Toolbar()
        self.toolbar.addAction(self.print)
        self.toolbar.add_icons([self.save])
        self.toolbar.addSeparator()
        self.toolbar.add_icons([self.undo, self.redo])
        self.toolbar.add_far_end(self.screens.actions(), self.search)
        self._window.addToolBar(self.toolbar)


def _search_field() -> QLineEdit:
    field = QLineEdit()
    field.setAccessibleName("Search")
    field.setPlaceholderText("Search")
    field.setClearButtonEnabled(True)
    field.setMinimumWidth(110)
    field.setMaximumWidth(200)
    return field
