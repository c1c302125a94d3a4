"""The workshop's list of every table and catalogue, grouped by game."""

from collections.abc import Collection, Iterable

from attrs import frozen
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
_UNREADABLE = "Cannot be read"
_SUB_TABLES = "Sub-tables"
_FOLDER_TITLES = {info.id: info.name for info in GAME_INFO.values()} | {GENERAL: "Of no game"}


@frozen
class _Line:
    """One line of the tree: a file, or another page of the workshop."""

    id: str
    name: str
    is_own: bool = False
    """Whether it comes from one of the GM's packs."""
    is_faulty: bool = False


class Browser(QWidget):
    """A tree of the workshop's files and pages, with a search box and a filter by pack."""

    chosen = Signal()

    def __init__(self, pack_editor: PackEditor, pages: Iterable[str]) -> None:
        super().__init__()
        self._pack_editor = pack_editor
        self._pages = list(pages)
        self._faulty: Collection[str] = ()
        self._listed: dict[str, list[_Line]] | None = None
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
        """Lists the files again, marking the `faulty` ids, and selects the id `select` if given."""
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

    def _groups(self) -> dict[str, list[_Line]]:
        """Returns the lines to list under each heading, with the headings in display order."""
        library = self._pack_editor.library
        words = self.words.text().casefold().split()
        referenced_ids = self._referenced_ids()
        groups: dict[str, list[_Line]] = {}
        if library.unreadable:
            groups[_UNREADABLE] = [
                _Line(id, id, is_own=True, is_faulty=True) for id in library.unreadable
            ]
        for folder, folder_title in _FOLDER_TITLES.items():
            files = [
                file for file in library.in_folder(folder) if self._passes_filters(file, words)
            ]
            for file in sorted(files, key=_tables_first_by_name):
                is_own = self._pack_editor.holder(file.id) is not None
                is_sub_table = (
                    file.id in referenced_ids
                    and file.id not in tables_of(folder).main_tables
                    and not is_own
                    and isinstance(file, Table)
                )
                title = _SUB_TABLES if is_sub_table else folder_title
                line = _Line(file.id, file.name, is_own, is_faulty=file.id in self._faulty)
                groups.setdefault(title, []).append(line)

        ordered = {"Simulation": [_Line(page, page) for page in self._pages]}
        for title in (_UNREADABLE, *_FOLDER_TITLES.values(), _SUB_TABLES):
            if title in groups:
                ordered[title] = groups[title]
        return ordered

    def _referenced_ids(self) -> set[str]:
        """Returns the id of everything that a row of any table refers to."""
        ids: set[str] = set()
        for file in self._pack_editor.library:
            if isinstance(file, Table):
                for row in file.entries:
                    ids.update(reference.target for reference in row.references())
        return ids

    def _passes_filters(self, file: Catalogue, words: list[str]) -> bool:
        return self._is_in_chosen_pack(file) and _contains_words(file, words)

    def _is_in_chosen_pack(self, file: Catalogue) -> bool:
        chosen = self.pack.currentData()
        if chosen is None:
            return True
        if chosen == _SHIPPED:
            return self._pack_editor.holder(file.id) is None
        return any(
            str(pack.folder) == chosen and file.id in pack.files
            for pack in self._pack_editor.in_use
        )

    def _add_group(self, title: str, lines: list[_Line]) -> None:
        group = QStandardItem(title)
        group.setFont(theme.font(1.3, blackletter=True))
        group.setSelectable(False)
        for line in lines:
            item = _tree_item(line)
            self._items[line.id] = item
            group.appendRow(item)
        self.model.appendRow(group)
        is_searching = bool(self.words.text())
        self.tree.setExpanded(group.index(), title != _SUB_TABLES or is_searching)

    def _choose(self) -> None:
        if self.signalsBlocked():
            return
        if id := self.tree.currentIndex().data(Role.UserRole):
            self.selected = id
            self.chosen.emit()


def _tables_first_by_name(file: Catalogue) -> tuple[bool, str]:
    return not isinstance(file, Table), file.name.casefold()


def _contains_words(file: Catalogue, words: list[str]) -> bool:
    """Returns whether every one of the casefolded words is in the file's name, id or rows."""
    if not words:
        return True
    entry_texts = [f"{entry.name} {entry.text}" for entry in file.entries]
    text = " ".join([file.name, file.id, *entry_texts]).casefold()
    return all(word in text for word in words)


def _tree_item(line: _Line) -> QStandardItem:
    item = QStandardItem(line.name)
    item.setData(line.id, Role.UserRole)
    tip = line.id
    if line.is_own:
        tip += "\nYour own"
    if line.is_faulty:
        tip += "\nIt needs mending"
    item.setData(tooltip(tip), Role.ToolTipRole)
    if line.is_faulty:
        item.setIcon(theme.icon("triangle-alert"))
    elif line.is_own:
        item.setIcon(theme.icon("pencil"))
    return item
