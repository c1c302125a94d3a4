"""The tab that shows how the GM has changed a file."""

from attrs import evolve

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.domain.differences import Difference, differences
from chaos_sheet.engine.tables import Table
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle, line
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, ignore_double_clicks, label, row
from chaos_sheet.ui.widgets.rich_list import RichList
from chaos_sheet.ui.workshop.panel import Panel


class ChangesPanel(Panel):
    """A list of how the GM's copy of a file differs from the original, which he can restore."""

    def __init__(self, pack_editor: PackEditor) -> None:
        super().__init__(pack_editor)
        self.hint = label(style="faint")
        self.list = RichList("Differences", gap=5)
        self.restore = button("Restore", self._restore, "rotate-cw")
        ignore_double_clicks(self.restore)
        self.versions = button("Earlier versions…", self._open_versions, "hourglass")
        buttons = column(row(self.versions, STRETCH), row(self.restore, STRETCH))
        self.setLayout(column(self.hint, self.list, buttons, margin=10))

    def refresh(self) -> None:
        holder = self.pack_editor.holder(self.file.id)
        original = self.pack_editor.beneath(self.file.id)
        items = []
        if holder and original:
            for difference in differences(original, self.file, self.schema.library):
                items.append(difference_item(difference))
        self.list.show_items(items)
        if holder is None:
            self.hint.setText("This is as it was shipped. Editing it makes your own copy.")
        elif original:
            self.hint.setText(f"Your copy, in {holder.name}, against the original.")
        else:
            self.hint.setText(f"This is all your own, in {holder.name}.")
        self.restore.setText("Restore the original" if original else "Delete it")
        self.restore.setEnabled(holder is not None)

    def _restore(self) -> None:
        """Goes back to the original. What he added to a catalogue stays, as rows may need it."""
        original = self.pack_editor.beneath(self.file.id)
        added = [
            entry for entry in self.file.entries if original and entry.id not in original.by_id
        ]
        if original and added and not isinstance(self.file, Table):
            restored = evolve(original, entries=[*original.entries, *added])
            self.pack_editor.put(f"Restore {original.name}", [restored])
        else:
            self.pack_editor.restore(self.file.id)

    def _open_versions(self) -> None:
        from chaos_sheet.ui.workshop.versions_dialog import VersionsDialog

        VersionsDialog(self.window(), self.pack_editor, self.file.id).open()


def difference_item(difference: Difference) -> RichItem:
    """Returns a list item of three lines: what changed, what it was, and what it is now."""
    name = line(difference.name, TextStyle.NAME)
    before = _captioned_line("Was", difference.before)
    after = _captioned_line("Now", difference.after)
    return RichItem((name, before, after))


def _captioned_line(caption: str, text: str) -> RichLine:
    parts = ((f"{caption}  ", TextStyle.FAINT), (text or "Not there.", TextStyle.BODY))
    return RichLine(parts, indented=True)
