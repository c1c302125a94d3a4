"""The dialog that moves tables and entries from one pack to another."""

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.packs.housekeeping import move_parts
from chaos_sheet.controllers.packs.installed import InstalledPack, PackKind
from chaos_sheet.controllers.packs.parts import Part, needed_by
from chaos_sheet.ui.widgets.basics import label, row
from chaos_sheet.ui.widgets.fields import combo
from chaos_sheet.ui.widgets.line_table import TableLine
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.workshop.pack_parts_dialog import PackPartsDialog
from chaos_sheet.ui.workshop.pack_users import campaign_name

_HINT = "Tick the tables and entries to move."


class MovePartsDialog(PackPartsDialog):
    """A dialog that moves or copies the ticked parts of a pack into another, or into a new one."""

    def __init__(self, parent: QWidget, pack_editor: PackEditor, pack: InstalledPack) -> None:
        super().__init__(parent, f"Move from {pack.name}", "&Move", pack)
        self._pack_editor = pack_editor
        self._others = [other for other in pack_editor.document.installed.packs if other != pack]
        self.target = combo("To", [("A new pack", -1)])
        for number, other in enumerate(self._others):
            self.target.addItem(other.name, number)
        self.new_name = QLineEdit()
        self.new_name.setAccessibleName("Name of the new pack")
        self.with_needed = QCheckBox("With what they &refer to, unless it is from my book")
        self.with_needed.setChecked(True)
        self.leave_copy = QCheckBox("Leave a &copy behind")
        self.target.currentIndexChanged.connect(self._choose_target)
        self.with_needed.toggled.connect(self.show_outcome)
        self.leave_copy.toggled.connect(self.show_outcome)
        target_row = row(label("To", wrap=False), self.target, self.new_name)
        target_row.setStretch(1, 1)
        target_row.setStretch(2, 1)
        self.arrange_with(_HINT, target_row, self.with_needed, self.leave_copy)
        self._choose_target()

    def show_outcome(self) -> None:
        parts = self._parts()
        self.new_name.setPlaceholderText(self._suggested_name())
        target = self._target()
        self.outcome.show_lines([self._line(part, target) for part in parts])
        self.ok.setEnabled(bool(parts))
        self.ok.setText("C&opy" if self.leave_copy.isChecked() else "&Move")
        losers = ", ".join(self._campaigns_without(target))
        if not losers:
            self.summary.setText("")
        elif self.leave_copy.isChecked():
            self.summary.setText(f"The copy keeps these for the other campaigns: {losers}.")
        else:
            self.summary.setText(f"Until they use {target.name}, these will lack them: {losers}.")

    def confirm(self) -> None:
        with report_user_errors(self, "Nothing was moved."):
            leave_copy = self.leave_copy.isChecked()
            move_parts(self._pack_editor, self._parts(), self._target(), leave_copy)
            self.accept()

    def _choose_target(self) -> None:
        self.new_name.setEnabled(self.target.currentData() < 0)
        self.leave_copy.setChecked(bool(self._campaigns_without(self._target())))
        self.show_outcome()

    def _parts(self) -> list[Part]:
        parts = self.ticked
        if self.with_needed.isChecked():
            from_book = [part.ref for part in self.items if part.is_from_book]
            parts += needed_by(parts, [self.pack], skipping=from_book)
        return parts

    def _suggested_name(self) -> str:
        ticked = self.ticked
        return ticked[0].name if len(ticked) == 1 else "New pack"

    def _target(self) -> InstalledPack:
        number: int = self.target.currentData()
        if number >= 0:
            return self._others[number]
        name = self.new_name.text().strip() or self._suggested_name()
        return self._pack_editor.blank_pack(name, self.pack.kind or PackKind.OWN)

    def _campaigns_without(self, target: InstalledPack) -> list[str]:
        """Returns the names of the other campaigns that use this pack and not the target."""
        with_target = self._pack_editor.campaigns_sharing(target)
        with_source = self._pack_editor.campaigns_sharing(self.pack)
        return [campaign_name(path) for path in with_source if path not in with_target]

    def _line(self, part: Part, target: InstalledPack) -> TableLine:
        notes = []
        if part.has_book_text:
            notes.append("My book")
        replaces = part.is_in(target)
        if replaces:
            notes.append(f"Replaces the one in {target.name}")
        return TableLine(part, (part.full_name, ". ".join(notes)), strong=replaces)
