"""Telling of a pack that is missing or off, or a table that is broken, and offering a remedy."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.engine.library import PackMissing, PackOff
from chaos_sheet.errors import UserError
from chaos_sheet.ui.widgets.basics import button, label, panel, row
from chaos_sheet.ui.widgets.messages import Button, Remedy, ask
from chaos_sheet.ui.workshop.add_pack_dialog import add_shared_pack, turn_pack_on


class PackNotice(QWidget):
    """A bar across the window, seen only while a pack that the campaign lists is missing."""

    def __init__(self, pack_editor: PackEditor, folder: Callable[[], Path]) -> None:
        super().__init__()
        self._pack_editor = pack_editor
        self._folder = folder
        self.words = label()
        self.find_it = button("Find its file…", self._find)
        self.do_without = button("Do without it", self._do_without)
        bar = row(self.words, self.find_it, self.do_without, margin=6)
        bar.setStretch(0, 1)
        self.setLayout(row(panel(bar, "notice")))
        self.hide()
        pack_editor.document.library_changed.connect(self._show)

    @property
    def _missing(self) -> str:
        return "".join(self._pack_editor.library.packs_missing[-1:])

    def _show(self) -> None:
        self.words.setText(f'This campaign uses the pack "{self._missing}", which is missing.')
        self.setVisible(bool(self._missing))

    def _find(self) -> None:
        add_shared_pack(self, self._pack_editor, self._folder(), self._missing)

    def _do_without(self) -> None:
        self._pack_editor.stop_using(self._missing)


class TableNotice(QLabel):
    """A bar across the window, seen only while a table in use has something wrong with it."""

    def __init__(self, document: CampaignDocument) -> None:
        super().__init__()
        self._document = document
        self.setObjectName("notice")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)

    def refresh(self, wanted: bool) -> None:
        document = self._document
        found = []
        # The shipped tables are sound, so with no packs none need be read.
        if wanted and document.installed.in_use(document.campaign.packs):
            from chaos_sheet.domain.table_check import problems

            folders = document.installed.changed_folders(document.campaign.packs)
            found = problems(document.library, folders)
        if found:
            more = f" And {len(found) - 1} more: see Tables." if len(found) > 1 else ""
            self.setText(f"A table needs mending. {found[0]}{more}")
        self.setVisible(bool(found))


class PackRemedy(Remedy):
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
        pack = self._pack_editor.document.installed.own_named(error.pack)
        if pack is None:
            add_shared_pack(parent, self._pack_editor, self._folder(), error.pack)
        else:
            turn_pack_on(parent, self._pack_editor, pack)
        return True
