"""Notices and remedies for a pack that is missing or turned off, and for a broken table."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.engine.library import PackMissing, PackOff
from chaos_sheet.errors import UserError
from chaos_sheet.ui.widgets.basics import button, label, notice_bar, row
from chaos_sheet.ui.widgets.messages import Button, Remedy, ask, report_user_errors
from chaos_sheet.ui.workshop.add_pack_dialog import add_shared_pack, turn_pack_on


class PackNotice(QWidget):
    """A bar across the window, seen only while a pack that the campaign lists is missing."""

    def __init__(self, pack_editor: PackEditor, folder: Callable[[], Path]) -> None:
        super().__init__()
        self._pack_editor = pack_editor
        self._folder = folder
        self.words = label()
        self.find_it = button("Find its file…", self._find)
        self.bring_back = button("Bring it back", self._bring_back)
        self.do_without = button("Do without it", self._do_without)
        self.setLayout(row(notice_bar(self.words, self.bring_back, self.find_it, self.do_without)))
        self.hide()
        pack_editor.document.library_changed.connect(self._show)

    @property
    def _missing_pack(self) -> str:
        """The name of the last missing pack, or an empty string if none is missing."""
        missing = self._pack_editor.library.packs_missing
        return missing[-1] if missing else ""

    def _show(self) -> None:
        self.words.setText(f'This campaign uses the pack "{self._missing_pack}", which is missing.')
        self.setVisible(bool(self._missing_pack))
        if self._missing_pack:
            from chaos_sheet.controllers.packs.housekeeping import backup_of

            self.bring_back.setVisible(backup_of(self._missing_pack) is not None)

    def _bring_back(self) -> None:
        from chaos_sheet.controllers.packs.housekeeping import backup_of, read_deleted_pack

        with report_user_errors(self, "The pack was not brought back."):
            if backup := backup_of(self._missing_pack):
                self._pack_editor.use(read_deleted_pack(self._pack_editor, backup))

    def _find(self) -> None:
        add_shared_pack(self, self._pack_editor, self._folder(), self._missing_pack)

    def _do_without(self) -> None:
        self._pack_editor.stop_using(self._missing_pack)


class TableNotice(QLabel):
    """A bar across the window, seen only while a table in use has something wrong with it."""

    def __init__(self, document: CampaignDocument) -> None:
        super().__init__()
        self._document = document
        self.setObjectName("notice")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)

    def refresh(self, wanted: bool) -> None:
        """Checks the tables and shows the first problem. With `wanted` false, hides the bar."""
        document = self._document
        table_problems = []
        # The shipped tables are known to be valid, so there is nothing to check without packs.
        if wanted and document.installed.in_use(document.campaign.packs):
            from chaos_sheet.domain.table_check import problems

            folders = document.installed.changed_folders(document.campaign.packs)
            table_problems = problems(document.library, folders)
        if table_problems:
            text = f"A table needs mending. {table_problems[0]}"
            if len(table_problems) > 1:
                text += f" And {len(table_problems) - 1} more: see Tables."
            self.setText(text)
        self.setVisible(bool(table_problems))


class PackRemedy(Remedy):
    """A remedy that offers to turn on a pack, or to look for its file, when an error needs it."""

    def __init__(
        self, window: QWidget, pack_editor: PackEditor, folder: Callable[[], Path]
    ) -> None:
        super().__init__(window)
        self._window = window
        self._pack_editor = pack_editor
        self._folder = folder

    def offer(self, parent: QWidget, headline: str, error: UserError) -> bool:
        if isinstance(error, PackOff):
            question = "Use that pack in this campaign? You can then try again."
        elif isinstance(error, PackMissing):
            question = "Look for its shared file? You can then try again."
        else:
            return False
        answer = ask(parent, headline, f"{error} {question}", Button.Yes | Button.No, Button.Yes)
        if answer != Button.Yes:
            return True
        installed = self._pack_editor.document.installed
        pack = None
        if isinstance(error, PackOff):
            pack = installed.not_in_use(self._pack_editor.chosen).get(error.pack)
        if pack is None:
            add_shared_pack(parent, self._pack_editor, self._folder(), error.pack)
        else:
            turn_pack_on(parent, self._pack_editor, pack)
        return True
