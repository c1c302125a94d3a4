"""The Tables menu, and the workshop that it opens."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import evolve
from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QWidget

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.domain.games.registry import MAIN_GAME, TABLE_FOLDERS, tables_of
from chaos_sheet.engine import editing
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import Catalogue, Row, Source, Table, make_id
from chaos_sheet.file_names import file_stem
from chaos_sheet.ui.shell.plugins import Plugins
from chaos_sheet.ui.widgets import choosers
from chaos_sheet.ui.widgets.basics import action, add_groups, button, column, row
from chaos_sheet.ui.widgets.forms import ask_for
from chaos_sheet.ui.widgets.messages import reporting

if TYPE_CHECKING:
    from chaos_sheet.ui.workshop.import_dialog import ImportDialog
    from chaos_sheet.ui.workshop.screen import WorkshopScreen

EXPORT_FORMATS = {
    "md": ("Markdown", ".md"),
    "csv": ("CSV", ".csv"),
    "foundry": ("Foundry VTT", ".json"),
}
"""The name and the file suffix of each."""
_NOT_CHANGED = "The tables were not changed."


class TableCommands(QObject):
    screen_wanted = Signal()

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
        self.new = action(self, "&New table…", self._new, icon="plus")
        self.duplicate = action(self, "&Duplicate this table", self._duplicate)
        self.import_ = action(self, "&Import or paste a table…", self._import, "Ctrl+I", "file-up")
        self.replace = action(self, "Import &over this table…", partial(self._import, over=True))
        self.exports = [
            action(self, f"Export as {label}…", partial(self._export, key))
            for key, (label, _) in EXPORT_FORMATS.items()
        ]
        self.packs = action(self, "&Packs…", self._packs, icon="package")
        self.affected = action(self, "&Who does this affect?", self._affected)
        self.menu = QMenu("&Tables", window)
        self.menu.addAction(self.new)
        self.menu.addAction(self.duplicate)
        add_groups(
            self.menu, [self.import_, self.replace, *self.exports], [self.packs, self.affected]
        )
        self.menu.aboutToShow.connect(self._add_games_commands)
        self.enable(False)

    def _add_games_commands(self) -> None:
        """Any game's tables can be made in any campaign, so opening this menu loads them all."""
        self.menu.insertActions(self.duplicate, self._games_commands())

    def _games_commands(self) -> list[QAction]:
        return [command for plugin in self._plugins.load_all() for command in plugin.table_actions]

    def keep_panes(self) -> None:
        if "screen" in vars(self):
            self._preferences.keep("table-panes", self.screen.saveState())

    @cached_property
    def screen(self) -> "WorkshopScreen":
        """Made when it is first wanted, so that it costs nothing at the start."""
        from chaos_sheet.ui.workshop.screen import WorkshopScreen

        self._affects = button("", self.affected.trigger, style="primary")
        new = QPushButton("New")
        menu = QMenu(self._window)
        menu.addActions([self.new, *self._games_commands()])
        new.setMenu(menu)
        buttons = new, button("Import", self.import_.trigger), button("Packs", self.packs.trigger)
        foot = column(
            self._affects,
            row(*buttons, spacing=6),
            margin=8,
            spacing=6,
        )
        pages = {
            title: page
            for game in self._plugins.load_all()
            for title, page in game.table_pages().items()
        }
        screen = WorkshopScreen(self._pack_editor, pages, foot)
        screen.restoreState(self._preferences.state("table-panes"))
        screen.dropped.connect(self._import_dropped)
        screen.shown.connect(self._follow)
        return screen

    def enable(self, in_workshop: bool) -> None:
        is_table = in_workshop and isinstance(self.screen.file, Table)
        for each in (self.duplicate, self.replace, *self.exports):
            each.setEnabled(is_table)

    def print(self) -> None:
        from chaos_sheet.controllers.print.print_job import PrintJob
        from chaos_sheet.ui.shell.print_dialog import PrintDialog

        if file := self.screen.file:
            job = partial(PrintJob.of_table, file)
            PrintDialog(self._window, self._preferences, self._folder(), job).open()

    def _follow(self) -> None:
        document = self._pack_editor.document
        sheets = {each.subject for each in document.outdated(document.campaign.all_under(None))}
        self._affects.setText(f"Who does this affect? ({len(sheets)})")
        self._affects.setVisible(bool(sheets))
        self.enable(self.screen.isVisible())

    def _put(self, text: str, tables: Sequence[Catalogue]) -> None:
        with reporting(self._window, _NOT_CHANGED):
            self.screen_wanted.emit()
            self._pack_editor.put(text, tables)

    def _free_id(self, game: str, name: str) -> str:
        installed = self._pack_editor.document.installed
        ids = (
            id
            for pack in (installed.shipped, *installed.packs)
            for id in (*pack.files, *pack.unreadable)
        )
        return f"{game}/{make_id(name, {id.removeprefix(f'{game}/') for id in ids})}"

    @property
    def _game(self) -> str:
        game = self.screen.browser.selected.partition("/")[0]
        return game if game in TABLE_FOLDERS else MAIN_GAME

    def _new(self) -> None:
        name = QLineEdit()
        dice = QLineEdit("D6")

        def make() -> None:
            with reporting(self._window, _NOT_CHANGED):
                title = name.text().strip() or "A new table"
                rolled = parse_dice(dice.text())
                id = self._free_id(self._game, title)
                rows = [
                    Row(
                        home=id,
                        id=f"row-{n}",
                        name=f"Row {n}",
                        source=Source.HOUSE,
                        roll=Span(n, n),
                        gives="gift" * ("gift" in tables_of(self._game).vocabulary.gives),
                    )
                    for n in range(1, min(len(rolled.totals), 6) + 1)
                ]
                self._put(
                    f"Add {title}",
                    [
                        editing.even_odds(
                            Table(id=id, name=title, source=Source.HOUSE, dice=rolled, entries=rows)
                        )
                    ],
                )

        ask_for(self._window, "A new table", "Make it", [("Name", name), ("Dice", dice)], make)

    def _duplicate(self) -> None:
        if file := self.screen.file:
            name = f"{file.name} (copy)"
            id = self._free_id(self._game, name)
            self._put(
                f"Duplicate {file.name}",
                [
                    evolve(
                        file, id=id, name=name, entries=[evolve(e, home=id) for e in file.entries]
                    )
                ],
            )

    def _import(self, over: bool = False) -> "ImportDialog":
        from chaos_sheet.ui.workshop.import_dialog import ImportDialog

        chosen = self.screen.browser.selected if over else None
        dialog = ImportDialog(
            self._window, self._pack_editor.library, self._game, self._folder(), chosen
        )
        dialog.imported.connect(partial(self._put, "Import"))
        dialog.open()
        return dialog

    def _import_dropped(self, data: QMimeData) -> None:
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        if paths:
            self._import().read_file(paths[0])
        else:
            self._import().read_text(data.text())

    def _export(self, format: str) -> None:
        from chaos_sheet.controllers.packs.table_exchange import export_table

        table = self.screen.file
        (label, suffix) = EXPORT_FORMATS[format]
        if isinstance(table, Table):
            start = self._folder() / f"{file_stem(table.name)}{suffix}"
            if path := choosers.choose_file(
                self._window, f"Export as {label}", start, f"{label} (*{suffix})", suffix
            ):
                with reporting(self._window, "The table was not exported."):
                    export_table(table, format, path)

    def _packs(self) -> None:
        from chaos_sheet.ui.workshop.packs_dialog import PacksDialog

        # What is done there is undone in the workshop.
        self.screen_wanted.emit()
        PacksDialog(self._window, self._pack_editor, self._folder()).open()

    def _affected(self) -> None:
        from chaos_sheet.ui.workshop.affected_dialog import AffectedDialog

        document = self._pack_editor.document
        AffectedDialog(self._window, document, document.campaign.all_under(None)).open()
