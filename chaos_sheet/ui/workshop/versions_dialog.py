"""The dialog that restores an earlier version of a table or catalogue, whole or by the row."""

from attrs import evolve
from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.packs.row_restoring import changes_since
from chaos_sheet.controllers.packs.versions import Version, Versions
from chaos_sheet.domain.differences import Difference, in_words
from chaos_sheet.engine.tables import Table
from chaos_sheet.ui.models.rich_items import RichItem, TextStyle, line
from chaos_sheet.ui.widgets.basics import button, column, label, row
from chaos_sheet.ui.widgets.fields import combo
from chaos_sheet.ui.widgets.forms import GuardedDialog
from chaos_sheet.ui.widgets.line_table import LineTable, TableLine
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.widgets.rich_list import RichList
from chaos_sheet.ui.workshop.changes_panel import difference_item

_NONE_YET = "There are none yet. A version is kept when you change or delete a table in a pack."
_NOT_RESTORED = "Nothing was restored."


class VersionsDialog(GuardedDialog):
    """The earlier versions of any table, deleted or not. It opens on the one with this `id`."""

    asks_before_discarding = False

    def __init__(self, parent: QWidget, pack_editor: PackEditor, id: str = "") -> None:
        super().__init__(parent, "Earlier versions", "Restore it &whole")
        self._pack_editor = pack_editor
        self._versions = Versions(pack_editor)
        self._changes: dict[str, Difference] = {}
        self._ticked: set[str] = set()
        self.table = combo("Table", self._table_choices(id))
        self.table.setCurrentIndex(max(0, self.table.findData(id)))
        self.versions = LineTable("Versions", ("As it was until", "In"))
        self.list = RichList("What has changed since", gap=5)
        self.list.setObjectName("framed")
        self.hint = label(style="faint")
        self.restore_ticked = button("Restore the &ticked rows", self._restore_ticked)
        lists = row(column(self.table, self.versions), column(self.hint, self.list), spacing=14)
        lists.setStretch(0, 2)
        lists.setStretch(1, 3)
        self.arrange(lists, beside_buttons=[self.restore_ticked])
        self.resize(960, 600)
        self.table.currentIndexChanged.connect(self._show_versions)
        self.versions.chosen.connect(self._show_version)
        self.list.items.toggled.connect(self._tick)
        self._show_versions()

    def confirm(self) -> None:
        with report_user_errors(self, _NOT_RESTORED):
            self._versions.restore(self.versions.value)
            self.accept()

    def _restore_ticked(self) -> None:
        with report_user_errors(self, _NOT_RESTORED):
            self._versions.restore_some(self.versions.value, self._ticked)
            self.accept()

    def _table_choices(self, wanted_id: str) -> list[tuple[str, str]]:
        """Returns the name and id of each table that has versions, the deleted ones first."""
        names = self._versions.names()
        if wanted := self._pack_editor.library.find(wanted_id):
            names[wanted_id] = wanted.name
        deleted = []
        others = []
        for id, name in names.items():
            if self._versions.is_deleted(id):
                deleted.append((f"{name} (deleted)", id))
            else:
                others.append((name, id))
        return sorted(deleted) + sorted(others)

    def _show_versions(self) -> None:
        versions = self._versions.of(self.table.currentData() or "")
        lines = [_version_line(version) for version in versions]
        self.versions.show_lines(lines, wanted=lambda _: True)
        self._show_version()

    def _show_version(self) -> None:
        version: Version | None = self.versions.value
        self._ticked = set()
        self._changes = {}
        self.ok.setEnabled(version is not None)
        self.restore_ticked.setEnabled(False)
        if version is None:
            self.hint.setText(_NONE_YET)
            self.list.show_items([])
            return
        library = self._pack_editor.library
        now = library.find(version.file.id)
        where = f"Restored whole, it goes to {self._versions.destination(version).name}."
        if now is None or isinstance(now, Table) != isinstance(version.file, Table):
            self.hint.setText(f"What it held. {where}")
            lines = [
                line(in_words(entry, library), TextStyle.BODY) for entry in version.file.entries
            ]
            self.list.show_items([RichItem((entry_line,)) for entry_line in lines])
        else:
            self.hint.setText(
                f"What has changed since. Tick rows to have them as they were. {where}"
            )
            self._changes = changes_since(version.file, now, library)
            self._show_changes()

    def _show_changes(self) -> None:
        items = [
            evolve(difference_item(change), ticked=key in self._ticked)
            for key, change in self._changes.items()
        ]
        self.list.show_items(items)
        self.restore_ticked.setEnabled(bool(self._ticked))

    def _tick(self, number: int, ticked: bool) -> None:
        key = list(self._changes)[number]
        if ticked:
            self._ticked.add(key)
        else:
            self._ticked.discard(key)
        self._show_changes()


def _version_line(version: Version) -> TableLine:
    if version.until is None or version.pack is None:
        return TableLine(version, ("As shipped", ""))
    return TableLine(version, (f"{version.until:%d %b %Y, %H:%M:%S}", version.pack.name))
