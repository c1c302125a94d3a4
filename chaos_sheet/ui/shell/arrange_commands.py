"""The commands that arrange the campaign tree: groups, order and retirement."""

from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QLineEdit, QMenu

from chaos_sheet.controllers.campaign import arranging
from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.tree_order import Group
from chaos_sheet.domain.tree_parts import RETIRED, UNGROUPED, tree_parts
from chaos_sheet.ui.models.campaign_tree import PART_ID, SUBJECT_ID
from chaos_sheet.ui.shell.campaign_tree_view import CampaignTreeView
from chaos_sheet.ui.widgets.basics import action, add_groups, add_local_action, escape_ampersands
from chaos_sheet.ui.widgets.forms import ask_for


class ArrangeCommands(QObject):
    """Commands on the tree's current row. Their keys work while the tree has the focus."""

    def __init__(self, tree: CampaignTreeView, document: CampaignDocument) -> None:
        super().__init__(tree)
        self._tree = tree
        self._document = document
        self.move_up = add_local_action(tree, "Move &up", partial(self._move_by, -1), "Alt+Up")
        self.move_down = add_local_action(tree, "Move do&wn", partial(self._move_by, 1), "Alt+Down")
        self.new_group = add_local_action(tree, "New &group…", self._ask_for_group, "Ctrl+Shift+G")
        tree.heading_menu_wanted.connect(self._show_heading_menu)
        tree.heading_delete_wanted.connect(self._delete_group)

    def add_to(self, menu: QMenu) -> None:
        """Adds the commands that suit the current subject to a menu that is about to be shown."""
        id = self._subject_id
        if not id:
            return
        part, _ = self._part_and_neighbours(id)
        arrange = menu.addMenu("Arran&ge")
        arrange.addActions([self.move_up, self.move_down])
        arrange.addSeparator()
        titles = {
            group.id: f"Move to {escape_ampersands(group.name)}"
            for group in self._document.campaign.tree_order.groups
        }
        if part != RETIRED:
            titles[UNGROUPED] = "Move &out of the group"
        for other_part, title in titles.items():
            if other_part != part:
                arrange.addAction(action(arrange, title, partial(self._move_to, id, other_part)))
        arrange.addAction(self.new_group)
        title = "&Bring back" if part == RETIRED else "Re&tire"
        menu.addAction(action(menu, title, partial(self._retire, id, part != RETIRED)))

    @property
    def _subject_id(self) -> str:
        """The id of the current row's subject, or "" unless it is one who follows nobody."""
        subject = self._document.campaign.subjects.get(self._tree.currentIndex().data(SUBJECT_ID))
        return subject.id if subject and subject.owner is None else ""

    @property
    def _group(self) -> Group | None:
        return self._document.campaign.tree_order.group(self._tree.currentIndex().data(PART_ID))

    def _show_heading_menu(self, place: QPoint) -> None:
        menu = QMenu(self._tree)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if self._group:
            rename = action(menu, "Re&name", lambda: self._tree.edit(self._tree.currentIndex()))
            delete = action(menu, "&Delete the group, but not its members", self._delete_group)
            add_groups(menu, [rename, delete], [self.move_up, self.move_down])
        add_groups(menu, [self.new_group])
        menu.popup(place)

    def _part_and_neighbours(self, id: str) -> tuple[str, list[str]]:
        parts = tree_parts(self._document.campaign)
        return next((part, ids) for part, ids in parts.items() if id in ids)

    def _move_by(self, step: int) -> None:
        campaign = self._document.campaign
        if group := self._group:
            ids = [other.id for other in campaign.tree_order.groups]
            before = _next_after_step(ids, group.id, step)
            arranging.move_group(campaign, group, before).commit(self._document)
        elif id := self._subject_id:
            part, ids = self._part_and_neighbours(id)
            before = _next_after_step(ids, id, step)
            arranging.move_subject(campaign, id, part, before).commit(self._document)
        self._tree.scrollTo(self._tree.currentIndex())

    def _move_to(self, id: str, part: str) -> None:
        arranging.move_subject(self._document.campaign, id, part).commit(self._document)

    def _retire(self, id: str, is_wanted: bool) -> None:
        arranging.retire(self._document.campaign, id, is_wanted).commit(self._document)

    def _ask_for_group(self) -> None:
        name_field = QLineEdit()
        member = self._subject_id

        def add_group() -> None:
            name = name_field.text().strip() or "New group"
            arranging.new_group(self._document.campaign, name, member).commit(self._document)

        ask_for(self._tree.window(), "New group", "Make it", [("Name", name_field)], add_group)

    def _delete_group(self) -> None:
        if group := self._group:
            arranging.delete_group(self._document.campaign, group).commit(self._document)


def _next_after_step(ids: list[str], id: str, step: int) -> str | None:
    """Returns the id that will follow this one once it has moved, or None if it will be last."""
    others = [other for other in ids if other != id]
    position = max(0, ids.index(id) + step)
    return others[position] if position < len(others) else None
