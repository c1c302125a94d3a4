"""All that fills the window, and how it is wired together."""

import sys
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QObject, QPoint, QProcess, Qt
from PySide6.QtGui import QUndoGroup
from PySide6.QtWidgets import QApplication, QMenu, QStackedWidget

from chaos_sheet.controllers.campaign.autosave import Autosave
from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.campaign.sharing import Export
from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.domain.game import DropCommand
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.table_check import problems
from chaos_sheet.errors import UserError
from chaos_sheet.storage.backups import TypedText
from chaos_sheet.ui import theme
from chaos_sheet.ui.shell.files import FileCommands
from chaos_sheet.ui.shell.frame import Frame
from chaos_sheet.ui.shell.game_plugin import GamePlugin
from chaos_sheet.ui.shell.menus import Menus
from chaos_sheet.ui.shell.pack_notice import PackNotice, PackRemedy
from chaos_sheet.ui.shell.portraits import PortraitCommands
from chaos_sheet.ui.shell.print_options_dialog import PrintOptionsDialog
from chaos_sheet.ui.shell.sharing import SharingCommands
from chaos_sheet.ui.shell.warning_bar import WarningBar
from chaos_sheet.ui.shell.welcome import Welcome
from chaos_sheet.ui.shell.workspace import Workspace
from chaos_sheet.ui.widgets.basics import action, column, label, panel
from chaos_sheet.ui.widgets.form_values import typed_in_form
from chaos_sheet.ui.widgets.forms import BareDialog
from chaos_sheet.ui.widgets.messages import Button, ask, reporting
from chaos_sheet.ui.widgets.unfinished_text import (
    after_typing,
    finish_typing,
    is_typing,
    unfinished_text,
)
from chaos_sheet.ui.wizard.wizard import open_wizard
from chaos_sheet.ui.workshop.commands import TableCommands

_MOST_TYPED_KEPT = 500_000
"""Characters of one field."""


class Shell(QObject):
    def __init__(
        self, window: Frame, document: CampaignDocument, games: Iterable[type[GamePlugin]]
    ) -> None:
        super().__init__(window)
        preferences = self.preferences = window.preferences
        self.window, self.document = window, document
        self.autosave = Autosave(document, self, self._typed_text)
        self.files = FileCommands(window, document, preferences, self.autosave)
        self.pack_editor, self._undo = PackEditor(document), QUndoGroup(self)
        self.safety = WarningBar(self.pack_editor, self.autosave, self.files)
        self.pack_notice = PackNotice(self.pack_editor, lambda: self.files.folder)
        self._pack_remedy = PackRemedy(window, self.pack_editor, lambda: self.files.folder)
        self.games = {game.game: game(self.window, self.pack_editor, preferences) for game in games}
        pages = list(self.games.values())
        self.tables = TableCommands(
            window, self.pack_editor, preferences, pages, lambda: self.files.folder
        )
        self.sharing = SharingCommands(
            self.window, document, preferences, lambda: self.files.folder
        )
        self.portraits = PortraitCommands(self.window, document, lambda: self.files.folder)
        self.menus = Menus(
            window,
            self._undo,
            self.tables.menu,
            self.files,
            self.sharing,
            self.portraits.menu,
            pages,
        )
        self.workspace = Workspace(document, self.games, self.menus.search)
        first, *others = ((game.invitation, game.starters[0]) for game in pages)
        offers = [
            first,
            ("Open the example", self.menus.example),
            ("Open a campaign…", self.menus.open),
        ]
        self.welcome = Welcome(offers, others, self.files.open)
        self.status = label(style="faint", wrap=False)
        self._last_table = ""
        self._arrange()
        window.follow_theme()
        self._connect()
        self.workspace.follow()
        self._show_notice()
        self._show_status()

    def start(self, campaign: Path | None = None) -> None:
        """With rescued work; or else the campaign named; or else the last, as it was left."""
        self.window.show()
        last = [
            p
            for p in self.preferences.recent[:1]
            if p.exists() or self.autosave.backup_store.listed(p)
        ]
        if not self.files.offer_rescued():
            for path in [campaign] if campaign else last:
                self.files.open(path)
                if not path.exists():
                    self.preferences.forget_recent(path)
        for id in self.preferences.words("selected", ()):
            self.workspace.follow(id)
        self._focus_screen()

    def _may_close(self) -> bool:
        self.preferences.keep("panes", self.workspace.saveState())
        self.preferences.keep("selected", self.workspace.selected or "")
        self.tables.keep_panes()
        if not (finish_typing() and self._tables_may_close() and self.files.may_close()):
            return False
        self.autosave.close()
        return True

    def _arrange(self) -> None:
        self.workspace.restoreState(self.preferences.state("panes"))
        self._screens = QStackedWidget()
        self._screens.addWidget(self.welcome)
        self._screens.addWidget(self.workspace)
        self.notice = label(style="notice")
        self.window.setCentralWidget(
            panel(column(self.safety, self.pack_notice, self.notice, self._screens, spacing=0))
        )
        for stack in (self.document.undo_stack, self.pack_editor.undo_stack):
            self._undo.addStack(stack)
        self.window.statusBar().addWidget(self.status, 1)
        self.status.setIndent(8)
        self.status.setMinimumWidth(1)
        self.window.setWindowIcon(theme.sigil_icon(theme.APP_SIGIL, theme.colour("accent").name()))

    def _connect(self) -> None:
        tree = self.workspace.tree_pane
        self.document.status_changed.connect(self._show_status)
        self.workspace.shown.connect(self._show_screen)
        tree.model.hovered.connect(self._say)
        # Queued, so that a wizard never opens while the drag is still going on.
        tree.model.dropped.connect(self._drop, Qt.ConnectionType.QueuedConnection)
        tree.tree.addAction(self.menus.delete)
        tree.tree.customContextMenuRequested.connect(self._show_tree_menu)
        self.document.library_changed.connect(self._follow_library)
        self.menus.screens.triggered.connect(self._switch)
        for wanted in (
            self.tables.screen_wanted,
            *(game.tables_wanted for game in self.games.values()),
        ):
            wanted.connect(self.menus.tables.trigger)
        self.sharing.said.connect(self._say)
        for game in self.games.values():
            game.portrait_wanted.connect(self.portraits.offer)
            self.portraits.take_drops_on(game.page)
        self.document.changed.connect(self._follow_campaign)
        self.document.replaced.connect(self.menus.campaign.trigger)
        self.menus.search.textEdited.connect(self.menus.campaign.trigger)
        self.pack_editor.changed.connect(self._remember_table)
        self.menus.save.triggered.connect(after_typing(self._save))
        self.menus.print.triggered.connect(after_typing(self._print))
        self.menus.delete.triggered.connect(after_typing(self._delete))
        self.menus.restart_wanted.connect(self._restart)
        self.window.may_close = self._may_close
        self.autosave.looked.connect(self._reread_packs)
        self.pack_editor.autosave.set_aside.connect(
            self._say_set_aside, Qt.ConnectionType.QueuedConnection
        )

    def _typed_text(self) -> tuple[TypedText, ...]:
        """Returns all that a kill would lose, though the campaign itself is safe."""
        place = self.tables.screen.browser.selected if self._in_workshop else self.workspace.title
        fields = [(place, *field) for field in unfinished_text(self.window)]
        for dialog in QApplication.topLevelWidgets():
            if isinstance(dialog, BareDialog) and dialog.isVisible():
                fields += [(dialog.windowTitle(), *field) for field in typed_in_form(dialog)]
        return tuple(
            TypedText(f"{place} › {name}", text[:_MOST_TYPED_KEPT]) for place, name, text in fields
        )

    def _restart(self) -> None:
        if self.window.close():
            packs = (f"--pack={each.folder}" for each in self.document.installed.named)
            # A bundle is its own interpreter.
            module = [] if getattr(sys, "frozen", False) else ["-m", "chaos_sheet"]
            QProcess.startDetached(sys.executable, [*module, *packs])

    def _reread_packs(self) -> None:
        is_busy = QApplication.activeModalWidget() or is_typing()
        if not is_busy and self.pack_editor.reread():
            self._say("The packs were changed by something else, and have been read again.")

    def _say_set_aside(self, path: str) -> None:
        text = "Something else changed this table while you were editing it."
        ask(self.window, text, f"Its version is kept as {path}.", Button.Ok, Button.Ok)

    @property
    def _in_workshop(self) -> bool:
        return self.menus.tables.isChecked()

    def _switch(self) -> None:
        finish_typing()
        if self._in_workshop:
            self._screens.addWidget(self.tables.screen)
            self._screens.setCurrentWidget(self.tables.screen)
            self.tables.screen.open(self._last_table)
            self._last_table = ""
        self._show_notice()
        self.workspace.follow()

    def _remember_table(self, id: str) -> None:
        self._last_table = "" if self._in_workshop else id

    def _follow_campaign(self, id: str) -> None:
        if self._in_workshop and id:
            self.menus.campaign.trigger()
        elif self._in_workshop:
            self.tables.screen.open()

    def _follow_library(self) -> None:
        if not self._in_workshop:
            self._show_notice()
            self.workspace.follow()

    def _show_notice(self) -> None:
        found = [] if self._in_workshop else list(map(str, problems(self.document.library)))
        more = f" And {len(found) - 1} more: see Tables." if len(found) > 1 else ""
        self.notice.setText(f"A table needs mending. {''.join(found[:1])}{more}")
        self.notice.setVisible(bool(found))

    def _show_screen(self) -> None:
        selected, tables = self.workspace.selected is not None, self._in_workshop
        self._undo.setActiveStack(
            self.pack_editor.undo_stack if tables else self.document.undo_stack
        )
        self.tables.enable(tables)
        id, campaign = None if tables else self.workspace.selected, self.workspace.campaign
        shown = game_of(campaign.subjects[id]).id if id else next(iter(self.games))
        self.menus.toolbar.show_tools(self.games[shown])
        self.sharing.select(Export(campaign, id) if id else None)
        editable = id if campaign is self.document.campaign else None
        self.portraits.select(editable)
        self.menus.delete.setEnabled(editable is not None)
        screen = self.workspace if selected else self.welcome
        if not selected:
            self.welcome.show_recent(self.preferences.recent)
        if not tables and (not selected or screen is not self._screens.currentWidget()):
            self._screens.setCurrentWidget(screen)
            self._focus_screen()

    def _save(self) -> None:
        with reporting(self.window, "The tables were not saved."):
            self.pack_editor.autosave.save()
            self._say("The tables are saved." if self._in_workshop else "")
        # In the workshop, a campaign that has no file yet is not asked for one.
        if not self._in_workshop or (self.document.file and self.document.unsaved):
            self.files.save()

    def _tables_may_close(self) -> bool:
        try:
            self.pack_editor.autosave.save()
        except UserError as error:
            buttons = Button.Discard | Button.Cancel
            return (
                ask(self.window, "The tables cannot be saved.", str(error), buttons, Button.Cancel)
                == Button.Discard
            )
        return True

    def _focus_screen(self) -> None:
        tree = self.workspace.tree_pane.tree
        (tree if self.workspace.selected else self.welcome.buttons[0]).setFocus()

    def _show_tree_menu(self, at: QPoint) -> None:
        tree, menu = self.workspace.tree_pane.tree, QMenu(self.window)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        own = (each for game in self.games.values() for each in game.subject_actions)
        menu.addActions([each for each in own if each.isEnabled()])
        menu.addSeparator()
        rename = action(menu, "Re&name", lambda: tree.edit(tree.currentIndex()))
        menu.addActions([rename, self.portraits.menu.menuAction(), self.sharing.copy_text])
        menu.addActions([self.sharing.menu.menuAction(), self.menus.print, self.menus.delete])
        menu.popup(tree.viewport().mapToGlobal(at))

    def _say(self, text: str) -> None:
        self.window.statusBar().showMessage(text, 3000)

    def _drop(self, move: DropCommand) -> None:
        open_wizard(self.window, self.document, move.title, move.play)

    def _show_status(self) -> None:
        file, unsaved = self.document.file, self.document.unsaved
        name = file.path.name.replace("[*]", "[*][*]") if file else "New campaign"
        self.window.setWindowTitle(f"{name}[*] – Chaos Sheet")
        self.window.setWindowModified(unsaved)
        saved = f"Saved in {file.path.absolute()}" if file else ""
        self.status.setText("Unsaved changes" if unsaved else saved)

    def _print(self) -> None:
        if self._in_workshop:
            self.tables.print()
        else:
            campaign, selected = self.workspace.campaign, self.workspace.selected
            shown = (
                campaign,
                self.document.library,
                selected,
                campaign is not self.document.campaign,
            )
            dialog = PrintOptionsDialog(self.window, self.preferences, self.files.folder, *shown)
            dialog.said.connect(self._say)
            dialog.open()

    def _delete(self) -> None:
        if id := self.workspace.selected:
            self.document.delete(id)
