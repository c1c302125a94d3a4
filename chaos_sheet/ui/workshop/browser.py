"""The tree of tables and catalogues: favourites, the GM's folders, and each game's by purpose."""

from collections.abc import Collection, Iterable, Sequence

from attrs import frozen
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QLineEdit, QTreeView, QWidget

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.table_folders import TableFolders
from chaos_sheet.domain.games.registry import GAME_INFO, GENERAL, MAIN_GAME, games_in
from chaos_sheet.domain.table_purposes import purpose_of, purposes_in
from chaos_sheet.domain.words import searchable
from chaos_sheet.engine.tables import Catalogue, Table
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import Role, tooltip
from chaos_sheet.ui.widgets.basics import action, column
from chaos_sheet.ui.widgets.fields import combo, refill
from chaos_sheet.ui.widgets.forms import ask_for

_SHIPPED = "shipped"
FOLDER_TITLES = {GENERAL: "Of no game"} | {info.id: info.name for info in GAME_INFO.values()}


@frozen
class _Line:
    """A file, or another page of the workshop."""

    id: str
    name: str
    is_own: bool = False
    """Whether it comes from one of the GM's packs."""
    is_faulty: bool = False


@frozen
class _Group:
    title: str
    members: Sequence["_Line | _Group"]
    is_open: bool = True


class Browser(QWidget):
    """A tree of files and pages with a search box. For rolling, it has only tables."""

    chosen = Signal()

    def __init__(
        self,
        pack_editor: PackEditor,
        folders: TableFolders,
        pages: Iterable[str] = (),
        for_rolling: bool = False,
    ) -> None:
        super().__init__()
        self._pack_editor = pack_editor
        self._folders = folders
        self._pages = list(pages)
        self._for_rolling = for_rolling
        self._faulty: Collection[str] = ()
        self._listed: list[_Group] | None = None
        self._items: dict[str, QStandardItem] = {}
        self._opened: dict[str, bool] = {}
        """The groups that the GM has opened or closed, by title."""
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
        self.tree.setIndentation(18)
        self.tree.setEditTriggers(QTreeView.EditTrigger.NoEditTriggers)
        self.favourite = action(self, "A fa&vourite", self._toggle_favourite)
        self.favourite.setCheckable(True)
        self.put_in_folder = action(self, "Put in a &folder…", self._ask_for_folder)
        self.tree.addActions([self.favourite, self.put_in_folder])
        self.tree.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.setLayout(
            column(column(self.words, self.pack, margin=8, spacing=6), self.tree, spacing=0)
        )
        if for_rolling:
            self.pack.hide()
        self.words.textChanged.connect(self._search)
        self.pack.currentIndexChanged.connect(self._fill)
        self.tree.selectionModel().currentChanged.connect(self._choose)
        self.tree.expanded.connect(lambda index: self._remember(index.data(), True))
        self.tree.collapsed.connect(lambda index: self._remember(index.data(), False))
        folders.changed.connect(self._fill)

    def refresh(self, faulty: Collection[str] = (), select: str = "") -> None:
        """Lists the files again, marking the `faulty` ids, and selects the id `select` if given."""
        self._faulty = faulty
        self.selected = select or self.selected
        packs = ((f"In {pack.name}", str(pack.folder)) for pack in self._pack_editor.in_use)
        refill(self.pack, [("In every pack", None), ("As shipped", _SHIPPED), *packs])
        self._fill()

    def fit_text(self) -> None:
        """Lists the groups again, as each holds its own font."""
        self._listed = None
        self._fill()

    def _search(self) -> None:
        self._fill()
        if self._for_rolling and self._items and self.words.text():
            # Enter in the search box then rolls on the first whose name fits.
            wanted = searchable(self.words.text().strip())
            named = (item for item in self._items.values() if wanted in searchable(item.text()))
            first = next(iter(self._items.values()))
            self.tree.setCurrentIndex(next(named, first).index())

    def _fill(self) -> None:
        groups = [group for group in self._groups() if group.members]
        with QSignalBlocker(self):
            if groups != self._listed:
                self._listed = groups
                self._items = {}
                self.model.removeRows(0, self.model.rowCount())
                for group in groups:
                    self._add_group(self.model.invisibleRootItem(), group)
            if self._for_rolling and not self.selected:
                self.selected = next(iter(self._items), "")
            is_current = self.tree.currentIndex().data(Role.UserRole) == self.selected
            if self.selected in self._items and not is_current:
                self.tree.setCurrentIndex(self._items[self.selected].index())
                self.tree.scrollTo(self.tree.currentIndex())
        self._show_actions()

    def _groups(self) -> list[_Group]:
        library = self._pack_editor.library
        words = searchable(self.words.text()).split()
        files = sorted((file for file in library if self._passes(file, words)), key=_sort_key)
        lines = {
            file.id: _Line(
                file.id,
                file.name,
                is_own=self._pack_editor.holder(file.id) is not None,
                is_faulty=file.id in self._faulty,
            )
            for file in files
        }
        folder_by_id = self._folders.folder_by_id
        unreadable = () if self._for_rolling else library.unreadable
        groups = [
            _Group(
                "Cannot be read", [_Line(id, id, is_own=True, is_faulty=True) for id in unreadable]
            ),
            _Group("Favourites", [lines[id] for id in self._folders.favourites if id in lines]),
            _Group("Pages", [_Line(page, page) for page in self._pages]),
        ]
        for folder in sorted(set(folder_by_id.values()), key=str.casefold):
            members = [line for id, line in lines.items() if folder_by_id.get(id) == folder]
            groups.append(_Group(folder, members))
        played = [GENERAL, *(games_in(self._pack_editor.document.campaign) or [MAIN_GAME])]
        for game in sorted(FOLDER_TITLES, key=lambda game: game not in played):
            # A table of the GM's own that is in a folder needs no second place.
            of_game = [
                line
                for id, line in lines.items()
                if id.startswith(f"{game}/") and (purpose_of(id) or id not in folder_by_id)
            ]
            groups.append(_game_group(game, of_game, game in played, bool(words)))
        return groups

    def _passes(self, file: Catalogue, words: list[str]) -> bool:
        is_wanted = isinstance(file, Table) or not self._for_rolling
        return is_wanted and self._is_in_chosen_pack(file) and _contains_words(file, words)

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

    def _add_group(self, parent: QStandardItem, group: _Group) -> None:
        item = QStandardItem(group.title)
        is_top = not parent.index().isValid()
        item.setFont(theme.font(1.3, blackletter=True) if is_top else theme.font(bold=True))
        item.setSelectable(False)
        parent.appendRow(item)
        for member in group.members:
            if isinstance(member, _Group):
                self._add_group(item, member)
            else:
                child = _tree_item(member)
                self._items.setdefault(member.id, child)
                item.appendRow(child)
        is_open = bool(self.words.text()) or self._opened.get(group.title, group.is_open)
        self.tree.setExpanded(item.index(), is_open)

    def _remember(self, title: str, is_open: bool) -> None:
        if not self.signalsBlocked():
            self._opened[title] = is_open

    def _choose(self) -> None:
        if self.signalsBlocked():
            return
        if id := self.tree.currentIndex().data(Role.UserRole):
            self.selected = id
            self._show_actions()
            self.chosen.emit()

    def _show_actions(self) -> None:
        is_file = self._pack_editor.library.find(self.selected) is not None
        self.favourite.setEnabled(is_file)
        self.favourite.setChecked(self.selected in self._folders.favourites)
        self.put_in_folder.setEnabled(is_file)

    def _toggle_favourite(self) -> None:
        self._folders.set_favourite(self.selected, self.selected not in self._folders.favourites)

    def _ask_for_folder(self) -> None:
        id = self.selected
        folder_by_id = self._folders.folder_by_id
        names = ["", *sorted(set(folder_by_id.values()), key=str.casefold)]
        box = combo("Folder", ((name, name) for name in names))
        box.setEditable(True)
        box.setCurrentText(folder_by_id.get(id, ""))
        if field := box.lineEdit():
            field.setPlaceholderText("A new name, or blank for none")
        ask_for(
            self,
            "Put it in a folder",
            "Move it",
            [("Folder", box)],
            lambda: self._folders.move(id, box.currentText()),
        )


def _game_group(game: str, lines: Sequence[_Line], is_played: bool, is_searching: bool) -> _Group:
    members: list[_Line | _Group] = [line for line in lines if not purpose_of(line.id)]
    for place, purpose in enumerate(purposes_in(game)):
        if of_purpose := [line for line in lines if purpose_of(line.id) == purpose]:
            members.append(_Group(purpose, of_purpose, is_open=place == 0 or is_searching))
    return _Group(FOLDER_TITLES[game], members, is_open=is_played or is_searching)


def _sort_key(file: Catalogue) -> tuple[bool, str]:
    return not isinstance(file, Table), searchable(file.name)


def _contains_words(file: Catalogue, words: list[str]) -> bool:
    """Returns whether every one of the searchable words is in the file's name, id or rows."""
    if not words:
        return True
    entry_texts = [f"{entry.name} {entry.text}" for entry in file.entries]
    text = searchable(" ".join([file.name, file.id, *entry_texts]))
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
