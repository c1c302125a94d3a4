"""The dialog that lists the packs that the open campaign uses, and the others that it could."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QLineEdit, QMenu, QPushButton, QWidget

from chaos_sheet.controllers.packs import housekeeping
from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.packs.installed import InstalledPack
from chaos_sheet.controllers.packs.sharing import check_can_be_shared
from chaos_sheet.errors import UserError
from chaos_sheet.ui.models.rich_items import RichItem, TextStyle, line
from chaos_sheet.ui.widgets import choosers
from chaos_sheet.ui.widgets.basics import STRETCH, action, add_groups, button, label, row
from chaos_sheet.ui.widgets.fields import combo, refill
from chaos_sheet.ui.widgets.forms import Dialog, ask_for, form
from chaos_sheet.ui.widgets.messages import Button, ask, bulleted, report_user_errors
from chaos_sheet.ui.widgets.rich_list import RichList
from chaos_sheet.ui.workshop.add_pack_dialog import PACK_FILES, add_shared_pack, turn_pack_on
from chaos_sheet.ui.workshop.move_parts_dialog import MovePartsDialog
from chaos_sheet.ui.workshop.pack_users import campaign_name, who_shares
from chaos_sheet.ui.workshop.share_pack_dialog import SharePackDialog
from chaos_sheet.ui.workshop.update_pack_dialog import offer_update

_HINT = "This campaign uses the ticked packs. Where two have the same table, the higher one counts."
_NO_PACKS = "A pack holds your own tables and edits. The first is made when you change a table."
_NOT_BROUGHT_BACK = "No pack was brought back."


class PacksDialog(Dialog):
    """A list of packs to turn on, reorder, add, change and share. Each change applies at once."""

    def __init__(self, parent: QWidget, pack_editor: PackEditor, folder: Path) -> None:
        super().__init__(parent, "Packs", "Close", can_cancel=False)
        self._pack_editor = pack_editor
        self._folder = folder
        self._lines: list[tuple[str, InstalledPack | None]] = []
        """The key of each line of the list, and its pack unless that is missing."""
        self.hint = label(style="faint")
        self.list = RichList("Packs", gap=6, keeps_current=True)
        self.list.setObjectName("framed")
        self.target = combo("This campaign's edits go to")
        self.new = button("&New pack…", self._new, "plus")
        self.add = button("&Add a shared pack…", self._add, "file-up")
        self.share = button("&Share…", self._share, "package")
        self.up = button("&Up", partial(self._move, 1), "arrow-up")
        self.down = button("&Down", partial(self._move, -1), "arrow-down")
        self.rename = action(self, "&Rename…", self._rename, icon="pencil")
        self.move_parts = action(self, "&Move tables to another pack…", self._move_parts)
        self.update_pack = action(self, "&Update from a newer file…", self._update, icon="file-up")
        self.delete = action(self, "&Delete", self._delete, icon="trash-2")
        self.bring_back = action(self, "&Bring back a deleted pack…", self._bring_back)
        menu = QMenu(self)
        add_groups(
            menu, [self.rename, self.move_parts, self.update_pack], [self.delete, self.bring_back]
        )
        self.more = QPushButton("&More")
        self.more.setAutoDefault(False)
        self.more.setMenu(menu)
        self.arrange(
            self.hint,
            self.list,
            row(self.new, self.add, self.share, self.more, STRETCH, self.up, self.down),
            form((self.target.accessibleName(), self.target)),
            label("But a table that a higher pack has is edited in that pack.", "faint"),
        )
        self.resize(780, 540)
        self.list.items.toggled.connect(self._set_used)
        self.list.selectionModel().currentChanged.connect(self._enable_buttons)
        self.target.activated.connect(self._set_edit_pack)
        pack_editor.changed.connect(self._show)
        pack_editor.forget_other_campaigns()
        self._show()

    @property
    def _current(self) -> tuple[str, InstalledPack | None]:
        """The selected line's key and pack, or ("", None) if no line is selected."""
        index = self.list.currentIndex()
        return self._lines[index.row()] if index.isValid() else ("", None)

    @property
    def _current_pack(self) -> InstalledPack:
        """The selected pack, for the commands that are enabled only when there is one."""
        _, pack = self._current
        assert pack is not None
        return pack

    def _show(self) -> None:
        installed = self._pack_editor.document.installed
        used = self._pack_editor.chosen.used
        current_key, _ = self._current
        self._lines = [(pack.key, pack) for pack in reversed(installed.named)]
        self._lines += [(key, installed.own_with_key(key)) for key in reversed(used)]
        self._lines += [(pack.key, pack) for pack in installed.own if pack.key not in used]
        self.hint.setText(_HINT if self._lines else _NO_PACKS)
        self.list.show_items([self._item(key, pack) for key, pack in self._lines])
        keys = [key for key, _ in self._lines]
        current_row = keys.index(current_key) if current_key in keys else 0
        self.list.setCurrentIndex(self.list.items.index(current_row, 0))
        self._show_target()
        self._enable_buttons()

    def _show_target(self) -> None:
        in_use = self._pack_editor.in_use
        edit_pack = self._pack_editor.edit_pack
        choices = [(pack.name, pack.key) for pack in reversed(in_use)]
        if edit_pack not in in_use:
            choices.insert(0, (f"A new pack, {edit_pack.name}", edit_pack.key))
        refill(self.target, choices)
        self.target.setCurrentIndex(self.target.findData(edit_pack.key))
        self.target.setEnabled(edit_pack.is_own)

    def _item(self, key: str, pack: InstalledPack | None) -> RichItem:
        if pack is None:
            advice = "Missing. Add it as a shared pack, or untick it to do without it."
            return RichItem(
                (line(key, TextStyle.NAME), line(advice, TextStyle.ACCENT)), ticked=True
            )
        tables = ", ".join(sorted(file.name for file in pack.files.values())) or "Empty"
        lines = [line(pack.name, TextStyle.NAME), line(tables, TextStyle.BODY)]
        lines.append(line(who_shares(self._pack_editor, pack), TextStyle.FAINT))
        for reason in pack.unreadable.values():
            lines.append(line(f"Cannot be read: {reason}", TextStyle.ACCENT))
        is_used = key in self._pack_editor.chosen.used
        # A pack named on the command line cannot be turned off, so it has no check box.
        ticked = is_used if pack.is_own else None
        return RichItem(tuple(lines), str(pack.folder), ticked=ticked)

    def _enable_buttons(self) -> None:
        key, pack = self._current
        used = self._pack_editor.chosen.used
        self.share.setEnabled(pack is not None)
        self.move_parts.setEnabled(pack is not None and bool(pack.files))
        for command in (self.rename, self.update_pack, self.delete):
            command.setEnabled(pack is not None and pack.is_own)
        # `used` runs from the lowest pack to the highest, the reverse of the list on screen.
        self.up.setEnabled(key in used[:-1])
        self.down.setEnabled(key in used[1:])

    def _set_used(self, number: int, used: bool) -> None:
        key, pack = self._lines[number]
        if used and pack is not None:
            turn_pack_on(self, self._pack_editor, pack)
        else:
            self._pack_editor.stop_using(key)

    def _move(self, places: int) -> None:
        key, _ = self._current
        position = self._pack_editor.chosen.used.index(key)
        self._pack_editor.move(key, position + places)

    def _set_edit_pack(self) -> None:
        if self.target.currentData() in self._pack_editor.chosen.used:
            self._pack_editor.send_edits_to(self.target.currentData())

    def _new(self) -> None:
        name = QLineEdit()
        one_campaign = QCheckBox("For this campaign &only: leave it out of new ones")

        def make() -> None:
            self._pack_editor.new_pack(name.text(), one_campaign.isChecked())

        ask_for(self, "A new pack", "Make it", [("Name", name), ("", one_campaign)], make)

    def _add(self) -> None:
        key, pack = self._current
        missing = key if pack is None else ""
        add_shared_pack(self, self._pack_editor, self._folder, missing=missing)

    def _share(self) -> None:
        pack = self._current_pack
        with report_user_errors(self, "The pack cannot be shared."):
            check_can_be_shared(pack)
            SharePackDialog(self, self._pack_editor, pack, self._folder).open()

    def _rename(self) -> None:
        pack = self._current_pack
        name = QLineEdit(pack.name)
        name.selectAll()

        def rename() -> None:
            with report_user_errors(self, "The pack was not renamed."):
                housekeeping.rename_pack(self._pack_editor, pack, name.text())

        ask_for(self, "Rename the pack", "Rename it", [("Name", name)], rename)

    def _move_parts(self) -> None:
        MovePartsDialog(self, self._pack_editor, self._current_pack).open()

    def _update(self) -> None:
        pack = self._current_pack
        path = choosers.choose_file(self, f"A newer file of {pack.name}", self._folder, PACK_FILES)
        if path is not None:
            offer_update(self, self._pack_editor, pack, path)

    def _delete(self) -> None:
        pack = self._current_pack
        more = "It goes to the backups, and can be brought back."
        if others := list(map(campaign_name, self._pack_editor.campaigns_sharing(pack))):
            more += f" Until then, these campaigns will be without it:\n{bulleted(others)}"
        question = f'Delete the pack "{pack.name}"?'
        if ask(self, question, more, Button.Yes | Button.No, Button.No) == Button.Yes:
            housekeeping.delete_pack(self._pack_editor, pack)

    def _bring_back(self) -> None:
        with report_user_errors(self, _NOT_BROUGHT_BACK):
            backups = housekeeping.deleted_packs(self._pack_editor)
            if not backups:
                raise UserError("There is no deleted pack in the backups.")
            choice = combo("Pack")
            for backup in backups:
                name = InstalledPack.read(backup.folder).name
                choice.addItem(f"{name}, deleted {backup.made:%d %b %Y, %H:%M}")

            def bring_back() -> None:
                with report_user_errors(self, _NOT_BROUGHT_BACK):
                    backup = backups[choice.currentIndex()]
                    pack = housekeeping.read_deleted_pack(self._pack_editor, backup)
                    turn_pack_on(self, self._pack_editor, pack)

            ask_for(self, "A deleted pack", "Bring it back", [("Pack", choice)], bring_back)
