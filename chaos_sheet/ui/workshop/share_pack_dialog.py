"""The dialog that shares some or all of a pack as one file."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from chaos_sheet.controllers.packs.editor import PACK_SUFFIX, PackEditor
from chaos_sheet.controllers.packs.installed import InstalledPack
from chaos_sheet.controllers.packs.parts import Part
from chaos_sheet.controllers.packs.sharing import SharePlan, plan_share
from chaos_sheet.file_names import file_stem
from chaos_sheet.ui.widgets import choosers
from chaos_sheet.ui.widgets.line_table import TableLine
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.workshop.add_pack_dialog import PACK_FILES
from chaos_sheet.ui.workshop.pack_parts_dialog import PackPartsDialog

_HINT = "Tick what to share. Whatever it refers to in your packs goes with it."


class SharePackDialog(PackPartsDialog):
    """A dialog that shows what would go into a shared file, and what of that is from a book."""

    def __init__(
        self, parent: QWidget, pack_editor: PackEditor, pack: InstalledPack, folder: Path
    ) -> None:
        super().__init__(parent, f"Share from {pack.name}", "&Save the file…", pack)
        self._pack_editor = pack_editor
        self._folder = folder
        self.with_book_text = QCheckBox("Include the text from my &book")
        self.with_book_text.toggled.connect(self.show_outcome)
        self.arrange_with(_HINT, self.with_book_text)

    def show_outcome(self) -> None:
        plan = self._plan()
        lines = [self._line(part, plan) for part in plan.parts]
        for part in plan.left_out:
            lines.append(TableLine(part, (part.full_name, "My book: left out"), faint=True))
        self.outcome.show_lines(lines)
        self.summary.setText(_summary(plan))
        self.ok.setEnabled(bool(plan.parts))

    def confirm(self) -> None:
        ticked = self.ticked
        name = ticked[0].name if len(ticked) == 1 else self.pack.name
        suggested_path = self._folder / f"{file_stem(name)}{PACK_SUFFIX}"
        path = choosers.choose_file(self, "Share a pack", suggested_path, PACK_FILES, PACK_SUFFIX)
        if path is not None:
            with report_user_errors(self, "The pack was not shared."):
                self._plan().write(path)
                self.accept()

    def _plan(self) -> SharePlan:
        with_book_text = self.with_book_text.isChecked()
        return plan_share(self._pack_editor, self.pack, self.ticked, with_book_text)

    def _line(self, part: Part, plan: SharePlan) -> TableLine:
        notes = []
        if part.has_book_text:
            notes.append("My book: with its text" if plan.with_book_text else "My book: no text")
        if part.pack is not self.pack:
            notes.append(f"From {part.pack.name}")
        elif holder := self._higher_holder(part):
            notes.append(f"Not the version in {holder.name}")
        return TableLine(part, (part.full_name, ". ".join(notes)), strong=part.has_book_text)

    def _higher_holder(self, part: Part) -> InstalledPack | None:
        """Returns the pack whose version of a part this campaign uses instead, if there is one."""
        holders = [pack for pack in self._pack_editor.in_use if part.is_in(pack)]
        return holders[-1] if holders and holders[-1] is not part.pack else None


def _summary(plan: SharePlan) -> str:
    if not plan.parts and not plan.left_out:
        return "Nothing is ticked yet."
    from_book = sum(part.has_book_text for part in plan.parts)
    if not from_book and not plan.left_out:
        return "None of this is marked as from your book."
    sentences = [f"From your book: {from_book + len(plan.left_out)} of these."]
    if plan.with_book_text:
        sentences.append("The file will hold the book's text.")
    elif from_book:
        sentences.append('"No text" goes with its name, page, figures and effects only.')
    if plan.left_out:
        sentences.append('For "left out", your friend has his own version, or the shipped one.')
    return " ".join(sentences)
