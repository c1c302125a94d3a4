"""Every table and catalogue, by game and pack."""

from collections.abc import Collection, Iterable

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QLineEdit, QTreeView, QWidget

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.domain.games.registry import GAME_INFO, GENERAL, tables_of
from chaos_sheet.engine.tables import Catalogue, Table
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import Role, tooltip
from chaos_sheet.ui.widgets.basics import column
from chaos_sheet.ui.widgets.fields import combo, refill

_SHIPPED = "shipped"
_SUB_TABLES = "Sub-tables"
_FOLDER_TITLES = {info.id: info.name for info in GAME_INFO.values()} | {GENERAL: "Of no game"}


class Browser(QWidget):
    chosen = Signal()

    def __init__(self, pack_editor: PackEditor, pages: Iterable[str]) -> None:
        super().__init__()
        self._pack_editor = pack_editor
        self._pages = list(pages)
        self._faulty: Collection[str] = ()
        self._listed: object = None
        self._items: dict[str, QStandardItem] = {}
        self.selected = ""
        """A file's id, or the title of another page."""
        self.words = QLineEdit()
        self.pack = combo("Pack")
        self.words.setAccessibleName("Search the tables")
        self.words.setPlaceholderText("Search names and rows")
        self.words.setClearButtonEnabled(True)
        self.model = QStandardItemModel(self)
        self.tree = QTreeView()
        self.tree.setAccessibleName("Tables")
        self.tree.setObjectName("plain")
        self.tree.setModel(self.model)
        self.tree.setHeaderHidden(True)
        self.tree.setIndentation(16)
        self.tree.setEditTriggers(QTreeView.EditTrigger.NoEditTriggers)
        self.setLayout(
            column(column(self.words, self.pack, margin=8, spacing=6), self.tree, spacing=0)
        )
        self.words.textChanged.connect(self._fill)
        self.pack.currentIndexChanged.connect(self._fill)
        self.tree.selectionModel().currentChanged.connect(self._choose)

    def refresh(self, faulty: Collection[str], select: str = "") -> None:
        self._faulty = faulty
        self.selected = select or self.selected
        packs = ((f"In {pack.name}", str(pack.folder)) for pack in self._pack_editor.in_use)
        refill(self.pack, [("In every pack", None), ("As shipped", _SHIPPED), *packs])
        self._fill()

    def _fill(self) -> None:
        groups = self._groups()
        if groups != self._listed:
            self._listed = groups
            self._items = {}
            with QSignalBlocker(self):
                self.model.removeRows(0, self.model.rowCount())
            for title, lines in groups.items():
                self._add_group(title, lines)
        if self.selected in self._items:
            with QSignalBlocker(self):
                self.tree.setCurrentIndex(self._items[self.selected].index())

    def _groups(self) -> dict[str, list[tuple[str, str, bool, bool]]]:
        """For each line: its id, its name, whether it is the GM's, and whether it has a problem."""
        library = self._pack_editor.library
        words = self.words.text().casefold().split()
        rows = (row for file in library if isinstance(file, Table) for row in file.entries)
        called = {each.target for row in rows for each in row.references()}
        groups: dict[str, list[tuple[str, str, bool, bool]]] = {}
        if library.unreadable:
            groups["Cannot be read"] = [(id, id, True, True) for id in library.unreadable]
        for folder, title in _FOLDER_TITLES.items():
            files = [file for file in library.in_folder(folder) if self._shows(file, words)]
            for file in sorted(files, key=lambda f: (not isinstance(f, Table), f.name.casefold())):
                is_sub = file.id in called and not (
                    file.id in tables_of(folder).main_tables or self._pack_editor.holder(file.id)
                )
                kind = _SUB_TABLES if is_sub and isinstance(file, Table) else title
                line = (
                    file.id,
                    file.name,
                    self._pack_editor.holder(file.id) is not None,
                    file.id in self._faulty,
                )
                groups.setdefault(kind, []).append(line)
        order = [
            "Cannot be read",
            *_FOLDER_TITLES.values(),
            _SUB_TABLES,
        ]
        return {"Simulation": [(page, page, False, False) for page in self._pages]} | {
            k: groups[k] for k in order if k in groups
        }

    def _shows(self, file: Catalogue, words: list[str]) -> bool:
        wanted = self.pack.currentData()
        holder = self._pack_editor.holder(file.id)
        if wanted == _SHIPPED and holder is not None:
            return False
        if wanted not in (None, _SHIPPED) and not any(
            str(p.folder) == wanted and file.id in p.files for p in self._pack_editor.in_use
        ):
            return False
        text = (
            " ".join([file.name, file.id, *(f"{e.name} {e.text}" for e in file.entries)]).casefold()
            if words
            else ""
        )
        return all(word in text for word in words)

    def _add_group(self, title: str, lines: list[tuple[str, str, bool, bool]]) -> None:
        group = QStandardItem(title)
        group.setFont(theme.font(1.3, blackletter=True))
        group.setSelectable(False)
        for id, name, own, faulty in lines:
            item = self._items[id] = QStandardItem(name)
            item.setData(id, Role.UserRole)
            item.setData(
                tooltip(id + "\nYour own" * own + "\nIt needs mending" * faulty), Role.ToolTipRole
            )
            if own or faulty:
                item.setIcon(theme.icon("triangle-alert" if faulty else "pencil"))
            group.appendRow(item)
        self.model.appendRow(group)
        self.tree.setExpanded(group.index(), title != _SUB_TABLES or bool(self.words.text()))

    def _choose(self) -> None:
        if not self.signalsBlocked() and (id := self.tree.currentIndex().data(Role.UserRole)):
            self.selected = id
            self.chosen.emit()
