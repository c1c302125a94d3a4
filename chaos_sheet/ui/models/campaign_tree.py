"""Everyone in the campaign, each under his leader."""

from collections.abc import Iterator, Sequence
from typing import overload

from attrs import define, evolve, field
from PySide6.QtCore import QAbstractItemModel, QMimeData, QModelIndex, QObject, Qt, Signal

from chaos_sheet.controllers.campaign.change import Aspect, CampaignChange
from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.campaign import Subject
from chaos_sheet.domain.game import Dragged, DropCommand
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.ui.models.base import NOWHERE, Index, Role, tooltip
from chaos_sheet.ui.models.dragging import MIME_TYPE, pack, unpack

SUBJECT_ID = Role.UserRole
LISTING = Role.UserRole + 1


@define(eq=False)
class _Node:
    subject: Subject | None
    parent: "_Node | None" = None
    row: int = 0
    children: list["_Node"] = field(factory=list)

    @property
    def id(self) -> str | None:
        return self.subject.id if self.subject else None

    def walk(self) -> Iterator["_Node"]:
        for child in self.children:
            yield child
            yield from child.walk()


class CampaignTreeModel(QAbstractItemModel):
    """Follows the desk row by row, so that views keep their selection and open branches."""

    hovered = Signal(str)
    """What the drag in progress would do here, or why it is refused."""
    dropped = Signal(object)

    def __init__(self, document: CampaignDocument, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._document = document
        self._reset()
        document.replaced.connect(self._reset)
        document.changed.connect(self._follow)

    def index_of(self, id: str) -> QModelIndex:
        return self._index(self._nodes[id]) if id in self._nodes else NOWHERE

    def index(self, row: int, column: int, parent: Index = NOWHERE) -> QModelIndex:
        children = self._node(parent).children
        exists = column == 0 and 0 <= row < len(children)
        return self.createIndex(row, 0, children[row]) if exists else NOWHERE

    @overload
    def parent(self) -> QObject: ...
    @overload
    def parent(self, child: Index) -> QModelIndex: ...
    def parent(self, child: Index | None = None) -> QObject | QModelIndex | None:
        if child is None:
            return QObject.parent(self)
        return self._index(self._node(child).parent or self._root)

    def rowCount(self, parent: Index = NOWHERE) -> int:
        return len(self._node(parent).children)

    def columnCount(self, parent: Index = NOWHERE) -> int:
        return 1

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        subject = self._node(index).subject
        campaign = self._document.campaign
        if subject is None or role == SUBJECT_ID:
            return subject and subject.id
        if role == Role.EditRole:
            return subject.name
        # While rows are being removed, some are in the tree but no longer in the campaign.
        wanted = role in (Role.DisplayRole, Role.ToolTipRole, LISTING)
        if not (wanted and subject.id in campaign.subjects):
            return None
        listing = game_of(subject).sheets.listing(campaign, subject.id)
        if role == Role.ToolTipRole:
            return tooltip(f"{listing.title}\n{listing.caption}")
        return listing if role == LISTING else listing.title

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag
        own = flags.ItemIsEditable | flags.ItemIsDragEnabled if index.isValid() else flags(0)
        return super().flags(index) | own | flags.ItemIsDropEnabled

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        subject = self._node(index).subject
        name = str(value).strip()
        if subject is None or role != Role.EditRole or not name:
            return False
        self._document.edit_subject(f"Rename {subject.name}", evolve(subject, name=name))
        return True

    def mimeTypes(self) -> list[str]:
        return [MIME_TYPE]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        return pack(Dragged(self._node(indexes[0]).id or ""))

    def canDropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        move = self._move(data, parent)
        self.hovered.emit(move if isinstance(move, str) else move.title)
        return isinstance(move, DropCommand)

    def dropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        move = self._move(data, parent)
        if isinstance(move, DropCommand):
            self.dropped.emit(move)
        return isinstance(move, DropCommand)

    def _move(self, data: QMimeData, onto: Index) -> DropCommand | str:
        dragged = unpack(data)
        return self._document.drop(dragged, self._node(onto).id) if dragged else ""

    def _node(self, index: Index) -> _Node:
        node: _Node = index.internalPointer() if index.isValid() else self._root
        return node

    def _index(self, node: _Node) -> QModelIndex:
        return NOWHERE if node is self._root else self.createIndex(node.row, 0, node)

    def _grow(self, subject: Subject | None, parent: _Node | None, row: int) -> _Node:
        node = _Node(subject, parent, row)
        self._nodes[node.id] = node
        under = self._document.campaign.under(node.id)
        node.children = [self._grow(child, node, n) for n, child in enumerate(under)]
        return node

    def _reset(self) -> None:
        self.beginResetModel()
        self._nodes: dict[str | None, _Node] = {}
        self._shown = self._document.campaign.subjects
        self._root = self._grow(None, None, 0)
        self.endResetModel()

    def _follow(self, change: CampaignChange) -> None:
        old = self._shown
        new = self._shown = self._document.campaign.subjects
        moved = [old[id] for id in change.subjects if id not in new]
        for now in [new[id] for id in change.subjects if id in new]:
            was = old.get(now.id)
            node = self._nodes.get(now.id)
            if was is None or (was.owner, was.present) != (now.owner, now.present):
                moved += filter(None, (was, now))
            if node is not None:
                node.subject = now
            if node is not None and Aspect.SHEETS in change.aspects:
                self.dataChanged.emit(self._index(node), self._index(node))
        # All go before any come, so that nobody is ever in the tree twice.
        for update in (self._prune, self._graft):
            for owner in dict.fromkeys(each.owner for each in moved):
                if owner in self._nodes:
                    update(self._nodes[owner])

    def _prune(self, node: _Node) -> None:
        ids = {subject.id for subject in self._document.campaign.under(node.id)}
        for row in reversed(range(len(node.children))):
            if node.children[row].id not in ids:
                self._remove(node, row)

    def _graft(self, node: _Node) -> None:
        # A campaign keeps its order, so those who remain are already in it.
        for row, subject in enumerate(self._document.campaign.under(node.id)):
            if row == len(node.children) or node.children[row].id != subject.id:
                self.beginInsertRows(self._index(node), row, row)
                node.children.insert(row, self._grow(subject, node, row))
                _renumber(node, row)
                self.endInsertRows()

    def _remove(self, node: _Node, row: int) -> None:
        self.beginRemoveRows(self._index(node), row, row)
        # Qt's indexes point at the node without owning it, so it must outlive the removal.
        removed = node.children.pop(row)
        for each in (removed, *removed.walk()):
            del self._nodes[each.id]
        _renumber(node, row)
        self.endRemoveRows()
        del removed


def _renumber(node: _Node, start: int) -> None:
    for row in range(start, len(node.children)):
        node.children[row].row = row
