"""The tree model of everyone in the campaign, each under his leader or in his group."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import overload

from attrs import define, evolve, field
from PySide6.QtCore import QAbstractItemModel, QMimeData, QModelIndex, QObject, Qt, Signal

from chaos_sheet.controllers.campaign import arranging
from chaos_sheet.controllers.campaign.arranging import Arrangement
from chaos_sheet.controllers.campaign.change import Aspect, CampaignChange
from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.campaign import Subject
from chaos_sheet.domain.game import Dragged, DropCommand
from chaos_sheet.domain.games.ended import has_ended
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.tree_parts import RETIRED, RETIRED_TITLE, UNGROUPED, tree_parts
from chaos_sheet.ui.models.base import NOWHERE, Index, Role, tooltip
from chaos_sheet.ui.models.dragging import MIME_TYPE, pack, unpack
from chaos_sheet.ui.models.tree_drops import can_be_arranged, drop_in_tree

SUBJECT_ID = Role.UserRole
LISTING = Role.UserRole + 1
PART_ID = Role.UserRole + 2
"""A heading's group id, or RETIRED."""

# Joined here, as the view asks for the flags of every row whenever it is laid out.
_FIXED_ROW = (
    Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDropEnabled
)
_MOVABLE_ROW = _FIXED_ROW | Qt.ItemFlag.ItemIsEditable | Qt.ItemFlag.ItemIsDragEnabled


@define(eq=False)
class _Node:
    """One row of the tree. A heading has no subject, and the invisible root no id either."""

    id: str | None
    subject: Subject | None = None
    parent: "_Node | None" = None
    row: int = 0
    children: list["_Node"] = field(factory=list)
    has_unfetched_children: bool = False
    """Whether it is a leader's row, and his retinue has not yet been asked for."""
    key: int = field(factory=count(1).__next__)
    """What an index holds in place of a pointer, as Qt may use an index after its row has gone."""

    def descendants(self) -> Iterator["_Node"]:
        for child in self.children:
            yield child
            yield from child.descendants()


class CampaignTreeModel(QAbstractItemModel):
    """A tree of the campaign's subjects.

    It applies changes row by row, so that views keep their selection and open branches.
    A retinue gets its rows when it is first opened: a view lays out every row again whenever one is
    removed, even from a branch that is closed.
    """

    hovered = Signal(str)
    """What the drag in progress would do here, or why it is refused."""
    dropped = Signal(object)
    """The `DropCommand` for a drop that was accepted."""

    def __init__(self, document: CampaignDocument, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._document = document
        self._is_changing = False
        self._reset()
        document.replaced.connect(self._reset)
        document.changed.connect(self._apply_change)

    def index_of(self, id: str) -> QModelIndex:
        """Returns a subject's index, which is invalid if he is not in the tree."""
        if id not in self._nodes:
            for owner in self._document.campaign.with_owners(id):
                if owner.id in self._nodes:
                    self.fetchMore(self._index(self._nodes[owner.id]))
        return self._index(self._nodes[id]) if id in self._nodes else NOWHERE

    def first_subject(self) -> QModelIndex:
        nodes = (node for node in self._root.descendants() if node.subject)
        return self._index(next(nodes, self._root))

    @property
    def group_count(self) -> int:
        """How many of the first rows are groups."""
        return len(self._shown_order.groups)

    def goes_between_rows(self, data: QMimeData) -> bool:
        """Returns whether what is being dragged can be put in order by hand."""
        dragged = unpack(data)
        return dragged is not None and can_be_arranged(self._document.campaign, dragged)

    def index(self, row: int, column: int, parent: Index = NOWHERE) -> QModelIndex:
        children = self._node(parent).children
        exists = column == 0 and 0 <= row < len(children)
        return self.createIndex(row, 0, children[row].key) if exists else NOWHERE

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

    def hasChildren(self, parent: Index = NOWHERE) -> bool:
        node = self._node(parent)
        return node.has_unfetched_children or bool(node.children)

    def canFetchMore(self, parent: Index) -> bool:
        # During a change, a follower may still have a row under his former leader.
        return self._node(parent).has_unfetched_children and not self._is_changing

    def fetchMore(self, parent: Index) -> None:
        if self.canFetchMore(parent):
            node = self._node(parent)
            node.has_unfetched_children = False
            self._insert_new_children(node)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        subject = self._node(index).subject
        campaign = self._document.campaign
        if subject is None:
            return self._heading_data(self._node(index).id, role)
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
        if not index.isValid():
            return Qt.ItemFlag.ItemIsDropEnabled
        return _FIXED_ROW if self._node(index).id == RETIRED else _MOVABLE_ROW

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        node = self._node(index)
        name = str(value).strip()
        campaign = self._document.campaign
        if role != Role.EditRole or not name:
            return False
        if subject := node.subject:
            self._document.edit_subject(f"Rename {subject.name}", evolve(subject, name=name))
            return True
        if group := campaign.tree_order.group(node.id or ""):
            arranging.rename_group(campaign, group, name).commit(self._document)
        return group is not None

    def mimeTypes(self) -> list[str]:
        return [MIME_TYPE]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        return pack(Dragged(self._node(indexes[0]).id or ""))

    def canDropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        drop = self._drop(data, row, parent)
        self.hovered.emit(drop if isinstance(drop, str) else drop.title)
        return not isinstance(drop, str)

    def dropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        drop = self._drop(data, row, parent)
        if isinstance(drop, DropCommand):
            self.dropped.emit(drop)
        elif isinstance(drop, Arrangement):
            drop.commit(self._document)
        return not isinstance(drop, str)

    def _drop(self, data: QMimeData, row: int, parent: Index) -> Arrangement | DropCommand | str:
        """Returns what the drop would do, or why it cannot be done."""
        dragged = unpack(data)
        onto = self._node(parent)
        before = onto.children[row].id if 0 <= row < len(onto.children) else None
        return drop_in_tree(self._document, dragged, onto.id, before) if dragged else ""

    def _heading_data(self, part: str | None, role: int) -> str | None:
        if part is None or role == PART_ID:
            return part
        group = self._shown_order.group(part)
        title = group.name if group else ""
        if part == RETIRED:
            title = RETIRED_TITLE
        if role == Role.ToolTipRole:
            return tooltip(title)
        return title if role in (Role.DisplayRole, Role.EditRole) else None

    def _node(self, index: Index) -> _Node:
        if not index.isValid():
            return self._root
        return self._by_key.get(index.internalId()) or _Node(None)

    def _index(self, node: _Node) -> QModelIndex:
        return NOWHERE if node is self._root else self.createIndex(node.row, 0, node.key)

    def _build_node(self, id: str, parent: _Node, row: int) -> _Node:
        """Returns a new node, recorded in `_nodes`. A follower's comes with his own followers."""
        campaign = self._document.campaign
        node = _Node(id, campaign.subjects.get(id), parent, row)
        self._nodes[id] = node
        self._by_key[node.key] = node
        if parent.subject is None:
            node.has_unfetched_children = any(campaign.each_under(id))
            return node
        node.children = [
            self._build_node(child.id, node, child_row)
            for child_row, child in enumerate(campaign.under(id))
        ]
        return node

    def _top_rows(self) -> dict[str | None, list[str]]:
        """Returns the ids of the rows that belong under the root, and then under each heading."""
        parts = tree_parts(self._document.campaign, self._has_ended)
        ungrouped = parts.pop(UNGROUPED)
        retired = parts.pop(RETIRED)
        rows: dict[str | None, list[str]] = {None: [*parts, *ungrouped]}
        rows.update(parts.items())
        if retired:
            rows[None].append(RETIRED)
            rows[RETIRED] = retired
        return rows

    def _has_ended(self, id: str) -> bool:
        if id not in self._ended:
            self._ended[id] = has_ended(self._document.campaign, id)
        return self._ended[id]

    def _reset(self) -> None:
        self.beginResetModel()
        self._root = _Node(None)
        self._nodes: dict[str | None, _Node] = {None: self._root}
        self._by_key: dict[int, _Node] = {}
        self._ended: dict[str, bool] = {}
        self._shown_subjects = self._document.campaign.subjects
        self._shown_order = self._document.campaign.tree_order
        for parent_id, ids in self._top_rows().items():
            parent = self._nodes[parent_id]
            parent.children = [self._build_node(id, parent, row) for row, id in enumerate(ids)]
        self.endResetModel()

    def _apply_change(self, change: CampaignChange) -> None:
        self._is_changing = True
        try:
            self._update_rows(change)
        finally:
            self._is_changing = False

    def _update_rows(self, change: CampaignChange) -> None:
        old_subjects = self._shown_subjects
        new_subjects = self._document.campaign.subjects
        old_order = self._shown_order
        self._shown_subjects = new_subjects
        self._shown_order = self._document.campaign.tree_order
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
        has_new_ending = False
        if Aspect.SHEETS in change.aspects:
            earlier = [old_subjects[id] for id in change.subjects if id in old_subjects]
            has_new_ending = self._review_endings([*earlier, *remaining])
        if has_new_ending or self._shown_order is not old_order:
            owners.append(None)
        distinct_owners = dict.fromkeys(owners)
        # All removals come before any insertion, so that nobody is ever in the tree twice.
        for owner in distinct_owners:
            if owner in self._nodes:
                self._remove_old_children(self._nodes[owner])
        for owner in distinct_owners:
            if owner is None:
                self._arrange_top()
            elif owner in self._nodes:
                self._update_followers(self._nodes[owner])

    def _update_followers(self, node: _Node) -> None:
        if node.has_unfetched_children:
            node.has_unfetched_children = any(self._document.campaign.each_under(node.id))
            self.dataChanged.emit(self._index(node), self._index(node))
        else:
            self._insert_new_children(node)

    def _review_endings(self, changed: Sequence[Subject]) -> bool:
        """Returns whether a career has ended or resumed, for these or any they have a tie to."""
        ids = {subject.id for subject in changed}
        ids.update(tie.id for subject in changed for tie in subject.ties)
        known = {id: self._ended.pop(id) for id in ids if id in self._ended}
        subjects = self._document.campaign.subjects
        return any(self._has_ended(id) != was for id, was in known.items() if id in subjects)

    def _remove_old_children(self, owner: _Node) -> None:
        ids = {subject.id for subject in self._document.campaign.under(owner.id)}
        headings = [child for child in owner.children if child.subject is None]
        for node in (owner, *headings):
            for child in reversed(node.children.copy()):
                if child.subject and child.id not in ids:
                    self._remove(node, child.row)

    def _insert_new_children(self, node: _Node) -> None:
        # Followers keep their order, so those that remain need no sorting.
        for row, subject in enumerate(self._document.campaign.under(node.id)):
            if row == len(node.children) or node.children[row].id != subject.id:
                self._insert(subject.id, node, row)

    def _arrange_top(self) -> None:
        """Brings the headings, and those who follow nobody, into line with the campaign."""
        rows = self._top_rows()
        for parent_id, ids in rows.items():
            parent = self._nodes[parent_id]
            for row, id in enumerate(ids):
                if id not in self._nodes:
                    self._insert(id, parent, min(row, len(parent.children)))
        headings = [node for node in self._root.children if node.subject is None]
        old_headings = [node for node in headings if node.id not in rows]
        children = {
            self._nodes[parent]: [self._nodes[id] for id in ids] for parent, ids in rows.items()
        }
        # A heading that is to go is emptied first, so that its members stay selected and open.
        for heading in old_headings:
            children[self._root].append(heading)
            children[heading] = []
        if any(parent.children != nodes for parent, nodes in children.items()):
            self._lay_out(children)
        for heading in headings:
            if heading in old_headings:
                self._remove(self._root, heading.row)
            else:
                self.dataChanged.emit(self._index(heading), self._index(heading))

    def _lay_out(self, children: dict[_Node, list[_Node]]) -> None:
        """Gives each of these nodes its list of children, all of which are in the tree already."""
        self.layoutAboutToBeChanged.emit()
        old_indexes = self.persistentIndexList()
        for parent, nodes in children.items():
            parent.children = nodes
            _renumber(parent, 0)
            for node in nodes:
                node.parent = parent
        new_indexes = [self._index(self._node(index)) for index in old_indexes]
        self.changePersistentIndexList(old_indexes, new_indexes)
        self.layoutChanged.emit()

    def _insert(self, id: str, parent: _Node, row: int) -> None:
        self.beginInsertRows(self._index(parent), row, row)
        parent.children.insert(row, self._build_node(id, parent, row))
        _renumber(parent, row)
        self.endInsertRows()

    def _remove(self, node: _Node, row: int) -> None:
        self.beginRemoveRows(self._index(node), row, row)
        child = node.children.pop(row)
        removed = (child, *child.descendants())
        for removed_node in removed:
            del self._nodes[removed_node.id]
        _renumber(node, row)
        self.endRemoveRows()
        for removed_node in removed:
            del self._by_key[removed_node.key]


def _renumber(node: _Node, start: int) -> None:
    for row in range(start, len(node.children)):
        node.children[row].row = row
