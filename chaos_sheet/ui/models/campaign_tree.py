"""The tree model of everyone in the campaign, each under his leader."""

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
    """One row of the tree. Only the invisible root has no subject."""

    subject: Subject | None
    parent: "_Node | None" = None
    row: int = 0
    children: list["_Node"] = field(factory=list)

    @property
    def id(self) -> str | None:
        return self.subject.id if self.subject else None

    def descendants(self) -> Iterator["_Node"]:
        for child in self.children:
            yield child
            yield from child.descendants()


class CampaignTreeModel(QAbstractItemModel):
    """A tree of the campaign's subjects.

    It applies changes row by row, so that views keep their selection and open branches.
    """

    hovered = Signal(str)
    """What the drag in progress would do here, or why it is refused."""
    dropped = Signal(object)
    """The `DropCommand` for a drop that was accepted."""

    def __init__(self, document: CampaignDocument, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._document = document
        self._reset()
        document.replaced.connect(self._reset)
        document.changed.connect(self._apply_change)

    def index_of(self, id: str) -> QModelIndex:
        """Returns a subject's index, which is invalid if he is not in the tree."""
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
        if subject is None:
            return None
        if role == SUBJECT_ID:
            return subject.id
        if role == Role.EditRole:
            return subject.name
        if role not in (Role.DisplayRole, Role.ToolTipRole, LISTING):
            return None
        # While rows are being removed, some are in the tree but no longer in the campaign.
        if subject.id not in campaign.subjects:
            return None
        listing = game_of(subject).sheets.listing(campaign, subject.id)
        if role == Role.ToolTipRole:
            return tooltip(f"{listing.title}\n{listing.caption}")
        return listing if role == LISTING else listing.title

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index) | Qt.ItemFlag.ItemIsDropEnabled
        if index.isValid():
            flags |= Qt.ItemFlag.ItemIsEditable | Qt.ItemFlag.ItemIsDragEnabled
        return flags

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
        command = self._drop_command(data, parent)
        self.hovered.emit(command if isinstance(command, str) else command.title)
        return isinstance(command, DropCommand)

    def dropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        command = self._drop_command(data, parent)
        if isinstance(command, DropCommand):
            self.dropped.emit(command)
        return isinstance(command, DropCommand)

    def _drop_command(self, data: QMimeData, onto: Index) -> DropCommand | str:
        """Returns what the drop would do, or why it cannot be done."""
        dragged = unpack(data)
        return self._document.drop(dragged, self._node(onto).id) if dragged else ""

    def _node(self, index: Index) -> _Node:
        node: _Node = index.internalPointer() if index.isValid() else self._root
        return node

    def _index(self, node: _Node) -> QModelIndex:
        return NOWHERE if node is self._root else self.createIndex(node.row, 0, node)

    def _build_node(self, subject: Subject | None, parent: _Node | None, row: int) -> _Node:
        """Returns a new node with all its descendants, and records each in `_nodes`."""
        node = _Node(subject, parent, row)
        self._nodes[node.id] = node
        children = self._document.campaign.under(node.id)
        node.children = [
            self._build_node(child, node, child_row) for child_row, child in enumerate(children)
        ]
        return node

    def _reset(self) -> None:
        self.beginResetModel()
        self._nodes: dict[str | None, _Node] = {}
        self._shown_subjects = self._document.campaign.subjects
        self._root = self._build_node(None, None, 0)
        self.endResetModel()

    def _apply_change(self, change: CampaignChange) -> None:
        old_subjects = self._shown_subjects
        new_subjects = self._document.campaign.subjects
        self._shown_subjects = new_subjects
        removed = [old_subjects[id] for id in change.subjects if id not in new_subjects]
        remaining = [new_subjects[id] for id in change.subjects if id in new_subjects]
        # The owners whose list of children may have changed.
        owners = [subject.owner for subject in removed]
        for subject in remaining:
            before = old_subjects.get(subject.id)
            if before is None:
                owners.append(subject.owner)
            elif before.owner != subject.owner or before.present != subject.present:
                owners += [before.owner, subject.owner]
            node = self._nodes.get(subject.id)
            if node is not None:
                node.subject = subject
                if Aspect.SHEETS in change.aspects:
                    self.dataChanged.emit(self._index(node), self._index(node))
        distinct_owners = dict.fromkeys(owners)
        # All removals come before any insertion, so that nobody is ever in the tree twice.
        for owner in distinct_owners:
            if owner in self._nodes:
                self._remove_old_children(self._nodes[owner])
        for owner in distinct_owners:
            if owner in self._nodes:
                self._insert_new_children(self._nodes[owner])

    def _remove_old_children(self, node: _Node) -> None:
        ids = {subject.id for subject in self._document.campaign.under(node.id)}
        for row in reversed(range(len(node.children))):
            if node.children[row].id not in ids:
                self._remove(node, row)

    def _insert_new_children(self, node: _Node) -> None:
        # A campaign keeps its order, so the children that remain need no sorting.
        for row, subject in enumerate(self._document.campaign.under(node.id)):
            if row == len(node.children) or node.children[row].id != subject.id:
                self.beginInsertRows(self._index(node), row, row)
                node.children.insert(row, self._build_node(subject, node, row))
                _renumber(node, row)
                self.endInsertRows()

    def _remove(self, node: _Node, row: int) -> None:
        self.beginRemoveRows(self._index(node), row, row)
        # Qt's indexes point at the node without owning it, so it must outlive the removal.
        removed = node.children.pop(row)
        for removed_node in (removed, *removed.descendants()):
            del self._nodes[removed_node.id]
        _renumber(node, row)
        self.endRemoveRows()
        del removed


def _renumber(node: _Node, start: int) -> None:
    for row in range(start, len(node.children)):
        node.children[row].row = row
