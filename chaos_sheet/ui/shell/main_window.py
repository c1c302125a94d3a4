"""The main window: its three screens, and how its parts are connected."""

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QPaintEvent, QUndoGroup
from PySide6.QtWidgets import QMainWindow

from chaos_sheet.controllers.campaign.autosave import Autosave
from chaos_sheet.controllers.campaign.change import Aspect, CampaignChange
from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.campaign.selection import Selection
from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.domain.games.registry import MAIN_GAME, games_in
from chaos_sheet.storage.backups import TypedText
from chaos_sheet.ui import theme
from chaos_sheet.ui.shell.files import FileCommands
from chaos_sheet.ui.shell.menus import Keys, Menus
from chaos_sheet.ui.shell.pack_notice import PackNotice, PackRemedy, TableNotice
from chaos_sheet.ui.shell.plugins import PluginInfo, Plugins
from chaos_sheet.ui.shell.portraits import PortraitCommands
from chaos_sheet.ui.shell.sharing import SharingCommands
from chaos_sheet.ui.shell.status_line import StatusLine
from chaos_sheet.ui.shell.table_files import TableFiles
from chaos_sheet.ui.shell.typed_text import typed_text
from chaos_sheet.ui.shell.view_titles import FRONT_PAGE, PLACES
from chaos_sheet.ui.shell.warning_bar import WarningBar
from chaos_sheet.ui.shell.welcome import Welcome
from chaos_sheet.ui.text_size import change_text_size, room_on_screen
from chaos_sheet.ui.widgets.basics import add_local_action, column, panel
from chaos_sheet.ui.widgets.page_stack import PageStack
from chaos_sheet.ui.widgets.system_keys import adapt_lists
from chaos_sheet.ui.widgets.tabbing import move_tab_focus
from chaos_sheet.ui.widgets.unfinished_text import after_typing, finish_typing
from chaos_sheet.ui.workshop.commands import TableCommands

if TYPE_CHECKING:
    from chaos_sheet.ui.shell.game_plugin import GamePlugin
    from chaos_sheet.ui.shell.workspace import Workspace


class MainWindow(QMainWindow):
    """The main window, which shows the welcome screen, the workspace or the workshop.

    Only the first is built at the start. The others, the games and the larger dialogs are imported
    where they are first used, so that the window takes clicks at once.
    """

    first_painted = Signal()

    def __init__(
        self, document: CampaignDocument, preferences: Preferences, games: Sequence[PluginInfo]
    ) -> None:
        # First, or the window and all within it would keep the system's font.
        theme.set_text_size(int(preferences.text_size))
        theme.apply_theme(preferences.theme, styled=False)
        super().__init__()
        document.setParent(self)
        self.document = document
        self.preferences = preferences
        self.autosave = Autosave(document, self, self._typed_text)
        self.pack_editor = PackEditor(document)
        self.plugins = Plugins(self, self.pack_editor, preferences, games)
        self._has_painted = False
        self._table_to_show = ""
        adapt_lists(self)
        self._make_commands()
        self._arrange()
        self._follow_theme()
        self._connect()
        self._show_campaign()

    @cached_property
    def workspace(self) -> "Workspace":
        """The workspace screen, built on first use."""
        from chaos_sheet.ui.shell.workspace import Workspace

        workspace = Workspace(self.document, self.plugins, self.menus.search)
        workspace.restoreState(self.preferences.state("panes"))
        self._screens.addWidget(workspace)
        workspace.shown.connect(self._show_screen)
        workspace.print_wanted.connect(self.menus.print.trigger)
        pane = workspace.tree_pane
        pane.model.hovered.connect(self.status.show_message)
        add_local_action(pane.tree, "Delete", self.menus.delete.trigger, Keys.Delete)
        pane.tree.customContextMenuRequested.connect(self._show_tree_menu)
        return workspace

    def start(self, campaign: Path | None = None) -> None:
        """Shows the window, opens the starting campaign and restores the last selection."""
        self.show()
        self.files.open_at_start(campaign)
        if self.document.campaign.subjects:
            for subject_id in self.preferences.strings("selected", ()):
                self.workspace.follow(subject_id)
        self._focus_screen()

    def set_theme(self, choice: str) -> None:
        self.preferences.store("theme", choice)
        self._follow_theme()

    def set_text_size(self, size: str) -> None:
        self.preferences.store("text-size", size)
        change_text_size(int(size), self.preferences.theme)

    def focusNextPrevChild(self, next: bool) -> bool:
        return move_tab_focus(self, next) or super().focusNextPrevChild(next)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._has_painted:
            self._has_painted = True
            self.first_painted.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preferences.store("geometry", self.saveGeometry())
        if self._has_workspace:
            self.preferences.store("panes", self.workspace.saveState())
        self.preferences.store("selected", self._current_subject or "")
        self.tables.save_pane_sizes()
        may_close = finish_typing() and self._table_files.may_close() and self.files.may_close()
        if may_close:
            self.autosave.close()
        event.setAccepted(may_close)

    @property
    def _has_workspace(self) -> bool:
        """Whether the `workspace` property has been built. Asking this does not build it."""
        return "workspace" in vars(self)

    @property
    def _in_workshop(self) -> bool:
        return self.menus.tables.isChecked()

    @property
    def _selection(self) -> Selection:
        if self._has_workspace:
            return self.workspace.selection_for_commands
        return Selection(self.document.campaign)

    @property
    def _current_subject(self) -> str | None:
        """The subject whose sheet is on show, or would be but for a view."""
        return self.workspace.selection.subject if self._has_workspace else None

    def _make_commands(self) -> None:
        def folder() -> Path:
            return self.files.folder

        self.files = FileCommands(self, self.document, self.preferences, self.autosave)
        self.tables = TableCommands(self, self.pack_editor, self.preferences, self.plugins, folder)
        self.sharing = SharingCommands(
            self, self.document, self.preferences, folder, lambda: self._selection
        )
        self.portraits = PortraitCommands(self, self.document, folder)
        self.pack_notice = PackNotice(self.pack_editor, folder)
        # The window owns it, and `offer_remedy` finds it there.
        PackRemedy(self, self.pack_editor, folder)
        self._table_files = TableFiles(self, self.pack_editor, self.autosave)
        self._undo = QUndoGroup(self)
        self._undo.addStack(self.document.undo_stack)
        self._undo.addStack(self.pack_editor.undo_stack)
        self.menus = Menus(
            self,
            self.preferences,
            self._undo,
            self.tables.menu,
            self.files,
            self.sharing,
            self.portraits.menu,
            self.plugins,
        )

    def _arrange(self) -> None:
        self.welcome = Welcome(self.plugins, self.files)
        self._screens = PageStack()
        self._screens.addWidget(self.welcome)
        self.warning_bar = WarningBar(self.pack_editor, self.autosave, self.files)
        self.notice = TableNotice(self.document)
        bars = self.warning_bar, self.pack_notice, self.notice
        self.setCentralWidget(panel(column(*bars, self._screens, spacing=0)))
        self.status = StatusLine(self, self.document)
        self.setWindowIcon(theme.sigil_icon(theme.APP_SIGIL, theme.colour("accent").name()))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.resize(QSize(1280, 800).boundedTo(room_on_screen()))
        self.restoreGeometry(self.preferences.state("geometry"))

    def _connect(self) -> None:
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_theme)
        self.document.library_changed.connect(self._follow_library)
        self.document.changed.connect(self._follow_campaign)
        self.document.replaced.connect(self._show_opened_campaign)
        # Reading the property builds the workspace, which must exist before any plugin does.
        self.plugins.about_to_load.connect(lambda: self.workspace)
        # A campaign opens at its front page.
        self.plugins.preloaded.connect(lambda: self.workspace.front_page)
        self.plugins.added.connect(self._add_plugin)
        self.tables.screen_wanted.connect(self.menus.tables.trigger)
        self.sharing.status_message.connect(self.status.show_message)
        self.pack_editor.changed.connect(self._remember_table)
        self.menus.screens.triggered.connect(self._switch_screen)
        self.menus.search.textEdited.connect(self.menus.campaign.trigger)
        self.menus.front_page.triggered.connect(after_typing(partial(self._open_view, FRONT_PAGE)))
        self.menus.places.triggered.connect(after_typing(partial(self._open_view, PLACES)))
        self.menus.save.triggered.connect(after_typing(self._save))
        self.menus.print.triggered.connect(after_typing(self._print))
        self.menus.delete.triggered.connect(after_typing(self._delete))
        self.menus.text_size_chosen.connect(self.set_text_size)
        self.menus.theme_chosen.connect(self.set_theme)
        self._table_files.status_message.connect(self.status.show_message)

    def _add_plugin(self, plugin: "GamePlugin") -> None:
        plugin.tables_wanted.connect(self.menus.tables.trigger)
        plugin.view_wanted.connect(self.menus.campaign.trigger)
        plugin.portrait_wanted.connect(self.portraits.offer)
        self.portraits.take_drops_on(plugin.page)
        self.workspace.add_plugin(plugin)
        self._show_games()

    def _show_opened_campaign(self) -> None:
        # A workspace that is already built turns to the front page by itself.
        if self.document.campaign.subjects and not self._has_workspace:
            self.workspace.open_view(FRONT_PAGE)
        self.menus.campaign.trigger()

    def _open_view(self, title: str) -> None:
        self.workspace.open_view(title)
        if self._in_workshop:
            self.menus.campaign.trigger()

    def _follow_theme(self) -> None:
        theme.apply_theme(self.preferences.theme)

    def _follow_campaign(self, change: CampaignChange) -> None:
        if self._in_workshop and change.focus:
            self.menus.campaign.trigger()
        elif self._in_workshop:
            self.tables.screen.open()
        elif Aspect.SHEETS in change.aspects and not self._has_workspace:
            self.workspace.follow(change.focus)

    def _follow_library(self) -> None:
        if not self._in_workshop:
            self._show_campaign()

    def _remember_table(self, table_id: str) -> None:
        """Notes a table changed from outside the workshop, so that the workshop opens on it."""
        self._table_to_show = "" if self._in_workshop else table_id

    def _switch_screen(self) -> None:
        finish_typing()
        if self._in_workshop:
            self._screens.addWidget(self.tables.screen)
            self._screens.setCurrentWidget(self.tables.screen)
            self.tables.screen.open(self._table_to_show)
            self._table_to_show = ""
        self._show_campaign()

    def _show_campaign(self) -> None:
        self.notice.refresh(wanted=not self._in_workshop)
        if self._has_workspace or self.document.campaign.subjects:
            self.workspace.follow()
        else:
            self._show_screen()

    def _show_screen(self) -> None:
        """Enables the commands that suit the selection, and shows the screen that suits it."""
        selection = Selection(self.document.campaign) if self._in_workshop else self._selection
        editor = self.pack_editor if self._in_workshop else self.document
        self._undo.setActiveStack(editor.undo_stack)
        self.tables.enable(self._in_workshop)
        self.sharing.enable(selection.subject is not None)
        editable_id = selection.subject if selection.editable else None
        self.portraits.select(editable_id)
        self.menus.delete.setEnabled(editable_id is not None)
        for view_action in (self.menus.front_page, self.menus.places):
            view_action.setEnabled(bool(self.document.campaign.subjects))
        self._show_games()
        if self._in_workshop:
            return
        if self._current_subject is None:
            self.welcome.show_recent(self.preferences.recent)
            self._screens.setCurrentWidget(self.welcome)
            self._focus_screen()
        elif self._screens.currentWidget() is not self.workspace:
            self._screens.setCurrentWidget(self.workspace)
            self._focus_screen()

    def _show_games(self) -> None:
        """Shows the menus and buttons of the campaign's games. An empty one has the main game's."""
        games = games_in(self.document.campaign)
        if not games and MAIN_GAME in self.plugins.loaded:
            games = [MAIN_GAME]
        self.menus.show_games([self.plugins[game] for game in games])
        if self._has_workspace:
            self.workspace.offer_views_of(games)
        if self._current_subject is not None and not self._in_workshop:
            games = [self.workspace.selection.campaign.subjects[self._current_subject].game]
        self.menus.toolbar.show_tools(self.plugins[games[0]].tools if games else ())

    def _focus_screen(self) -> None:
        if self._current_subject is None:
            self.welcome.buttons[0].setFocus()
        else:
            self.workspace.tree_pane.tree.setFocus()

    def _show_tree_menu(self, position: QPoint) -> None:
        self.menus.show_subject_menu(self.workspace.tree_pane, position)

    def _typed_text(self) -> tuple[TypedText, ...]:
        if self._in_workshop:
            return typed_text(self, self.tables.screen.browser.selected)
        return typed_text(self, self.workspace.title if self._has_workspace else "")

    def _save(self) -> None:
        if self._table_files.save() and self._in_workshop:
            self.status.show_message("The tables are saved.")
        # A GM who only edits tables is not asked where to save an empty campaign.
        has_campaign = self.document.file or self.document.campaign.subjects
        if not self._in_workshop or (has_campaign and self.document.unsaved):
            self.files.save()

    def _print(self) -> None:
        from chaos_sheet.ui.shell.print_options_dialog import PrintOptionsDialog

        if self._in_workshop:
            self.tables.print()
            return
        selection = self._selection
        dialog = PrintOptionsDialog(
            self,
            self.preferences,
            self.files.folder,
            selection.campaign,
            self.document.library,
            selection.subject,
            not selection.editable,
            self.workspace.print_layout,
        )
        dialog.status_message.connect(self.status.show_message)
        dialog.open()

    def _delete(self) -> None:
        if subject_id := self._selection.subject:
            self.document.delete(subject_id)
