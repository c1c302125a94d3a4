"""The Tables menu, and the workshop that it opens."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QWidget

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.packs.row_edits import copy_of_table, new_row_id
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.controllers.table_folders import TableFolders
from chaos_sheet.domain.games.registry import MAIN_GAME, TABLE_FOLDERS, tables_of
from chaos_sheet.engine import editing
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import Catalogue, Row, Source, Table
from chaos_sheet.file_names import file_stem
from chaos_sheet.ui.shell.plugins import Plugins
from chaos_sheet.ui.widgets import choosers
from chaos_sheet.ui.widgets.basics import action, add_groups, button, column, row
from chaos_sheet.ui.widgets.fields import combo
from chaos_sheet.ui.widgets.forms import ask_for
from chaos_sheet.ui.widgets.messages import report_user_errors

if TYPE_CHECKING:
    from chaos_sheet.ui.shell.game_plugin import View
    from chaos_sheet.ui.workshop.catalogue_dialog import CatalogueDialog
    from chaos_sheet.ui.workshop.import_dialog import ImportDialog
    from chaos_sheet.ui.workshop.roller import Roller
    from chaos_sheet.ui.workshop.screen import WorkshopScreen

EXPORT_FORMATS = {
    "md": ("Markdown", ".md"),
    "csv": ("CSV", ".csv"),
    "foundry": ("Foundry VTT", ".json"),
}
"""The name and the file suffix of each."""
_NOT_CHANGED = "The tables were not changed."
_MOST_STARTING_ROWS = 6


class TableCommands(QObject):
    """The actions of the Tables menu, and the owner of the workshop screen."""

    screen_wanted = Signal()
    """Asks the window to switch to the workshop."""

    def __init__(
        self,
        window: QWidget,
        pack_editor: PackEditor,
        preferences: Preferences,
        plugins: Plugins,
        folder: Callable[[], Path],
    ) -> None:
        super().__init__(window)
        self._window = window
        self._pack_editor = pack_editor
        self._preferences = preferences
        self._plugins = plugins
        self._folder = folder
        self.folders = TableFolders(self, preferences)
        self.roll = action(self, "&Roll on a table…", self._open_roller, "Ctrl+T", "dices")
        self.new = action(self, "&New table…", self._new_table, icon="plus")
        self.duplicate = action(self, "&Duplicate this table", self._duplicate)
        self.import_ = action(self, "&Import or paste a table…", self._import, "Ctrl+I", "file-up")
        self.replace = action(self, "Import &over this table…", self._import_over)
        self.exports = [
            action(self, f"As {label}…", partial(self._export, key))
            for key, (label, _) in EXPORT_FORMATS.items()
        ]
        self.packs = action(self, "&Packs…", self._open_packs_dialog, icon="package")
        self.versions = action(self, "&Earlier versions…", self._open_versions, icon="hourglass")
        self.affected = action(self, "&Who does this affect?", self._open_affected_dialog)
        self.menu = QMenu("&Tables", window)
        self.menu.addAction(self.roll)
        self.menu.addSeparator()
        self.menu.addAction(self.new)
        self.menu.addAction(self.duplicate)
        export_menu = QMenu("E&xport this table", self.menu)
        export_menu.addActions(self.exports)
        add_groups(
            self.menu,
            [self.import_, self.replace, export_menu.menuAction()],
            [self.packs, self.versions, self.affected],
        )
        self.menu.aboutToShow.connect(self._add_game_actions)
        self.enable(False)

    def _add_game_actions(self) -> None:
        """Adds every game's actions to the menu, since any game's tables can be made here."""
        self.menu.insertActions(self.duplicate, self._game_actions())

    def _game_actions(self) -> list[QAction]:
        actions: list[QAction] = []
        for plugin in self._plugins.load_all():
            actions += plugin.table_actions
        return actions

    def save_pane_sizes(self) -> None:
        """Saves the sizes of the workshop's panes, if it has been opened."""
        # Reading the cached property would build the screen.
        if "screen" in vars(self):
            self._preferences.store("table-panes", self.screen.saveState())

    @cached_property
    def screen(self) -> "WorkshopScreen":
        """The workshop screen, built when first wanted so that it does not slow the start."""
        from chaos_sheet.ui.workshop.screen import WorkshopScreen

        self._affected_button = button("", self.affected.trigger, style="primary")
        new_button = QPushButton("New")
        new_menu = QMenu(self._window)
        new_menu.addActions([self.new, *self._game_actions()])
        new_button.setMenu(new_menu)
        import_button = button("Import", self._import_for_selection)
        packs_button = button("Packs", self.packs.trigger)
        buttons = row(new_button, import_button, packs_button, spacing=6)
        footer = column(self._affected_button, buttons, margin=8, spacing=6)

        pages: dict[str, View] = {}
        for plugin in self._plugins.load_all():
            pages.update(plugin.table_pages())

        screen = WorkshopScreen(self._pack_editor, self.folders, pages, footer)
        screen.restoreState(self._preferences.state("table-panes"))
        screen.editor.roll_wanted.connect(self._roll_on_this_table)
        screen.dropped.connect(self._import_dropped)
        screen.stand_ins.import_wanted.connect(self._import_over_stand_ins)
        screen.browser.tree.insertAction(screen.browser.favourite, self.roll)
        screen.shown.connect(self._update_controls)
        return screen

    @cached_property
    def roller(self) -> "Roller":
        from chaos_sheet.ui.workshop.roller import Roller

        return Roller(self._window, self._pack_editor, self.folders, self._preferences)

    def _open_roller(self) -> None:
        is_on_a_table = self.duplicate.isEnabled()
        self.roller.open_on(self.screen.browser.selected if is_on_a_table else "")

    def _roll_on_this_table(self) -> None:
        self._open_roller()
        self.roller.roll.click()

    def _import_over_stand_ins(self, id: str) -> None:
        self.screen.open(id)
        self.replace.trigger()

    def enable(self, in_workshop: bool) -> None:
        """Enables the actions on "this table" only while the workshop shows one that they suit."""
        file = self.screen.file if in_workshop else None
        self.duplicate.setEnabled(isinstance(file, Table))
        self.replace.setEnabled(file is not None)
        for format, export in zip(EXPORT_FORMATS, self.exports, strict=True):
            export.setEnabled(isinstance(file, Table) or (file is not None and format != "foundry"))

    def print(self) -> None:
        """Opens the print dialog for the selected table or catalogue."""
        from chaos_sheet.controllers.print.print_job import PrintJob
        from chaos_sheet.ui.shell.print_dialog import PrintDialog

        if file := self.screen.file:
            job = partial(PrintJob.of_table, file, self._pack_editor.library)
            PrintDialog(self._window, self._preferences, self._folder(), job).open()

    def _update_controls(self) -> None:
        document = self._pack_editor.document
        everyone = document.campaign.all_under(None)
        sheets = {outdated.subject for outdated in document.outdated(everyone)}
        self._affected_button.setText(f"Who does this affect? ({len(sheets)})")
        self._affected_button.setVisible(bool(sheets))
        self.enable(self.screen.isVisible())

    def _put(self, text: str, tables: Sequence[Catalogue]) -> None:
        """Switches to the workshop and stores the tables, as one undo step called `text`."""
        with report_user_errors(self._window, _NOT_CHANGED):
            self.screen_wanted.emit()
            self._pack_editor.put(text, tables)
            self.screen.open(tables[-1].id)

    @property
    def _game(self) -> str:
        """The game of the selected file, or the main game if no file is selected."""
        game = self.screen.browser.selected.partition("/")[0]
        return game if game in TABLE_FOLDERS else MAIN_GAME

    def _new_table(self) -> None:
        from chaos_sheet.ui.workshop.browser import FOLDER_TITLES

        name = QLineEdit()
        dice = QLineEdit("D6")
        game = combo("Game", ((title, id) for id, title in FOLDER_TITLES.items()))
        game.setCurrentIndex(game.findData(self._game))

        def make() -> None:
            with report_user_errors(self._window, _NOT_CHANGED):
                title = name.text().strip() or "A new table"
                table = self._starting_table(game.currentData(), title, dice.text())
                self._put(f"Add {title}", [table])
                self.screen.editor.grid.choose_name(0)

        fields = [("Name", name), ("Dice", dice), ("Game", game)]
        ask_for(self._window, "A new table", "Make it", fields, make)

    def _starting_table(self, game: str, name: str, typed_dice: str) -> Table:
        """Returns a new table of a few placeholder rows, with even odds."""
        dice = parse_dice(typed_dice)
        id = self._pack_editor.document.installed.free_table_id(game, name)
        gives = "gift" if "gift" in tables_of(game).vocabulary.gives else ""
        row_count = min(len(dice.totals), _MOST_STARTING_ROWS)
        rows = [
            Row(
                home=id,
                id=new_row_id(f"row {number}"),
                name=f"Row {number}",
                source=Source.MINE,
                roll=Span(number, number),
                gives=gives,
            )
            for number in range(1, row_count + 1)
        ]
        table = Table(id=id, name=name, source=Source.MINE, dice=dice, entries=rows)
        return editing.even_odds(table)

    def _duplicate(self) -> None:
        table = self.screen.file
        if isinstance(table, Table):
            name = f"{table.name} (copy)"
            id = self._pack_editor.document.installed.free_table_id(self._game, name)
            self._put(f"Duplicate {table.name}", [copy_of_table(table, id, name)])

    def _import(self, over: bool = False) -> "ImportDialog":
        """Opens and returns the import dialog. With `over`, it replaces the selected table."""
        from chaos_sheet.ui.workshop.import_dialog import ImportDialog

        replaced_id = self.screen.browser.selected if over else None
        dialog = ImportDialog(
            self._window, self._pack_editor.library, self._game, self._folder(), replaced_id
        )
        dialog.imported.connect(self._review)
        dialog.open()
        return dialog

    def _review(self, tables: Sequence[Table]) -> None:
        from chaos_sheet.ui.workshop.merge_dialog import review_import

        review_import(self._window, self._pack_editor.library, tables, self._store_import)

    def _store_import(self, files: Sequence[Catalogue]) -> None:
        from chaos_sheet.ui.workshop.large_imports import checked_ahead

        placed = [self._pack_editor.destination(file.id).placed(file) for file in files]
        if checked_ahead(self._window, placed):
            self._put("Import", placed)

    def _import_over(self) -> "ImportDialog | CatalogueDialog":
        """Opens and returns the dialog that imports over the selected table or catalogue."""
        from chaos_sheet.ui.workshop.catalogue_dialog import CatalogueDialog

        file = self.screen.file
        if file is None or isinstance(file, Table):
            return self._import(over=True)
        library = self._pack_editor.library
        dialog = CatalogueDialog(
            self._window,
            library,
            file,
            self._folder(),
            lambda merged: self._put("Import", [merged]),
        )
        dialog.open()
        return dialog

    def _import_for_selection(self) -> "ImportDialog | CatalogueDialog":
        """Opens the import into the catalogue on show, or else that of new tables."""
        file = self.screen.file
        return self._import() if file is None or isinstance(file, Table) else self._import_over()

    def _import_dropped(self, data: QMimeData) -> None:
        from chaos_sheet.ui.workshop.import_widgets import dropped_file

        dialog = self._import_for_selection()
        if path := dropped_file(data):
            dialog.read_file(path)
        else:
            dialog.read_text(data.text())

    def _export(self, format: str) -> None:
        from chaos_sheet.controllers.packs.table_exchange import export_table

        table = self.screen.file
        if table is None:
            return
        label, suffix = EXPORT_FORMATS[format]
        suggested_path = self._folder() / f"{file_stem(table.name)}{suffix}"
        path = choosers.choose_file(
            self._window, f"Export as {label}", suggested_path, f"{label} (*{suffix})", suffix
        )
        if path:
            with report_user_errors(self._window, "The table was not exported."):
                export_table(table, self._pack_editor.library, format, path)

    def _open_packs_dialog(self) -> None:
        from chaos_sheet.ui.workshop.packs_dialog import PacksDialog

        # Changes to packs can be undone only while the workshop is showing.
        self.screen_wanted.emit()
        PacksDialog(self._window, self._pack_editor, self._folder()).open()

    def _open_versions(self) -> None:
        from chaos_sheet.ui.workshop.versions_dialog import VersionsDialog

        self.screen_wanted.emit()
        VersionsDialog(self._window, self._pack_editor, self.screen.browser.selected).open()

    def _open_affected_dialog(self) -> None:
        from chaos_sheet.ui.workshop.affected_dialog import AffectedDialog

        document = self._pack_editor.document
        AffectedDialog(self._window, document, document.campaign.all_under(None)).open()
