"""The dialog that lists the packs that the open campaign uses, and the others that it could."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from chaos_sheet.controllers.packs.editor import PACK_SUFFIX, PackEditor
from chaos_sheet.controllers.packs.installed import InstalledPack
from chaos_sheet.ui.models.rich_items import RichItem, TextStyle, line
from chaos_sheet.ui.widgets import choosers
from chaos_sheet.ui.widgets.basics import STRETCH, button, label, row
from chaos_sheet.ui.widgets.fields import combo, refill
from chaos_sheet.ui.widgets.forms import Dialog, ask_for, form
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.widgets.rich_list import RichList
from chaos_sheet.ui.workshop.add_pack_dialog import PACK_FILES, add_shared_pack, turn_pack_on
from chaos_sheet.ui.workshop.pack_sharing import who_shares

_HINT = "This campaign uses the ticked packs. Where two have the same table, the higher one counts."


class PacksDialog(Dialog):
    """A list of packs to turn on, reorder, add and share. Each change applies at once."""

    def __init__(self, parent: QWidget, pack_editor: PackEditor, folder: Path) -> None:
        super().__init__(parent, "Packs", "Close", can_cancel=False)
        self._pack_editor = pack_editor
        self._folder = folder
        self._lines: list[tuple[str, InstalledPack | None]] = []
        """The name on each line of the list, and its pack unless that is missing."""
        self.list = RichList("Packs", gap=6, keeps_current=True)
        self.list.setObjectName("framed")
        self.target = combo("This campaign's edits go to")
        self.new = button("&New pack…", self._new, "plus")
        self.add = button("&Add a shared pack…", self._add, "file-up")
        self.share = button("&Share as a file…", self._share, "package")
        self.up = button("&Up", partial(self._move, 1), "arrow-up")
        self.down = button("&Down", partial(self._move, -1), "arrow-down")
        self.arrange(
            label(_HINT, "faint"),
            self.list,
            row(self.new, self.add, self.share, STRETCH, self.up, self.down),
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
        """The selected line's name and pack, or ("", None) if no line is selected."""
        index = self.list.currentIndex()
        return self._lines[index.row()] if index.isValid() else ("", None)

    def _show(self) -> None:
        installed = self._pack_editor.document.installed
        used = self._pack_editor.chosen.used
        current_name, _ = self._current
        self._lines = [(pack.name, pack) for pack in reversed(installed.named)]
        self._lines += [(name, installed.own_named(name)) for name in reversed(used)]
        self._lines += [(pack.name, pack) for pack in installed.own if pack.name not in used]
        self.list.show_items([self._item(name, pack) for name, pack in self._lines])
        for number, (name, _) in enumerate(self._lines):
            if name == current_name:
                self.list.setCurrentIndex(self.list.items.index(number, 0))
        self._show_target()
        self._enable_buttons()

    def _show_target(self) -> None:
        in_use = self._pack_editor.in_use
        edit_pack = self._pack_editor.edit_pack
        choices = [(pack.name, pack.name) for pack in reversed(in_use)]
        if edit_pack not in in_use:
            choices.insert(0, (f"A new pack, {edit_pack.name}", edit_pack.name))
        refill(self.target, choices)
        self.target.setCurrentIndex(self.target.findData(edit_pack.name))
        self.target.setEnabled(edit_pack.is_own)

    def _item(self, name: str, pack: InstalledPack | None) -> RichItem:
        if pack is None:
            advice = "Missing. Add it as a shared pack, or untick it to do without it."
            return RichItem(
                (line(name, TextStyle.NAME), line(advice, TextStyle.ACCENT)), ticked=True
            )
        tables = ", ".join(sorted(file.name for file in pack.files.values())) or "Empty"
        lines = [line(name, TextStyle.NAME), line(tables, TextStyle.BODY)]
        lines.append(line(who_shares(self._pack_editor, pack), TextStyle.FAINT))
        for reason in pack.unreadable.values():
            lines.append(line(f"Cannot be read: {reason}", TextStyle.ACCENT))
        is_used = name in self._pack_editor.chosen.used
        # A pack named on the command line cannot be turned off, so it has no check box.
        ticked = is_used if pack.is_own else None
        return RichItem(tuple(lines), str(pack.folder), ticked=ticked)

    def _enable_buttons(self) -> None:
        name, pack = self._current
        used = self._pack_editor.chosen.used
        self.share.setEnabled(pack is not None)
        # `used` runs from the lowest pack to the highest, the reverse of the list on screen.
        self.up.setEnabled(name in used[:-1])
        self.down.setEnabled(name in used[1:])

    def _set_used(self, number: int, used: bool) -> None:
        name, pack = self._lines[number]
        if used and pack is not None:
            turn_pack_on(self, self._pack_editor, pack)
        else:
            self._pack_editor.stop_using(name)

    def _move(self, places: int) -> None:
        name, _ = self._current
        position = self._pack_editor.chosen.used.index(name)
        self._pack_editor.move(name, position + places)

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
        name, pack = self._current
        missing = name if pack is None else ""
        add_shared_pack(self, self._pack_editor, self._folder, missing=missing)

    def _share(self) -> None:
        name, pack = self._current
        suggested_path = self._folder / f"{name}{PACK_SUFFIX}"
        path = choosers.choose_file(self, "Share a pack", suggested_path, PACK_FILES, PACK_SUFFIX)
        if path is not None and pack is not None:
            with report_user_errors(self, "The pack was not shared."):
                self._pack_editor.share(pack, path)
