"""The dialog that takes a newer file of a pack, after showing what would change."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.packs import housekeeping
from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.packs.installed import InstalledPack
from chaos_sheet.domain.words import count
from chaos_sheet.ui.widgets.basics import label
from chaos_sheet.ui.widgets.forms import Dialog
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.widgets.rich_list import RichList
from chaos_sheet.ui.workshop.changes_panel import difference_item
from chaos_sheet.ui.workshop.pack_users import who_shares

_HINT = "Any edits of yours in this pack are replaced too. They are kept as earlier versions."


class UpdatePackDialog(Dialog):
    """A list of what a shared file would change in a pack."""

    asks_before_discarding = False

    def __init__(
        self, parent: QWidget, pack_editor: PackEditor, pack: InstalledPack, newer: InstalledPack
    ) -> None:
        super().__init__(parent, f"Update {pack.name}", "&Update it")
        self._pack_editor = pack_editor
        self._newer = newer
        changes = housekeeping.update_changes(pack_editor, pack, newer)
        self.list = RichList("What changes", gap=5)
        self.list.setObjectName("framed")
        self.list.show_items([difference_item(change) for change in changes])
        self.summary = label("That file would change nothing.")
        if changes:
            self.summary.setText(
                f"{count(len(changes), 'change')}. {who_shares(pack_editor, pack)}"
            )
        self.ok.setEnabled(bool(changes))
        self.arrange(self.summary, self.list, label(_HINT, "faint"))
        self.resize(760, 540)

    def confirm(self) -> None:
        with report_user_errors(self, "The pack was not updated."):
            housekeeping.update_pack(self._pack_editor, self._newer)
            self.accept()


def offer_update(parent: QWidget, pack_editor: PackEditor, pack: InstalledPack, path: Path) -> None:
    """Reads a shared file, and opens the dialog that puts it in a pack's place."""
    with report_user_errors(parent, "The pack cannot be updated from that."):
        newer = housekeeping.read_update(pack, path)
        UpdatePackDialog(parent, pack_editor, pack, newer).open()
