"""New, open, save and close, with the questions that keep work from being lost."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QApplication,
    QDialog,
    QFileDialog,
    QMenu,
    QWidget,
)

from chaos_sheet.bundled import RESOURCES
from chaos_sheet.controllers.campaign_file import SUFFIX, file_stem
from chaos_sheet.controllers.desk import Desk
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.ui.widgets.basics import action, literal
from chaos_sheet.ui.widgets.messages import Button, ask, reporting

_CAMPAIGNS = f"Campaigns (*{SUFFIX})"


class FileCommands:
    def __init__(self, window: QWidget, desk: Desk, preferences: Preferences) -> None:
        self._window, self._desk, self._preferences = window, desk, preferences

    @property
    def folder(self) -> Path:
        """Where a file dialog starts."""
        used = [self._desk.file.path] if self._desk.file else self._preferences.recent
        documents = QStandardPaths.StandardLocation.DocumentsLocation
        return used[0].parent if used else Path(QStandardPaths.writableLocation(documents))

    def new(self) -> None:
        if self.may_close():
            self._desk.new()

    def choose_and_open(self) -> None:
        path = choose_file(self._window, "Open a campaign", self.folder, _CAMPAIGNS)
        if path is not None:
            self.open(path)

    def open(self, path: Path) -> None:
        if self.may_close():
            with reporting(self._window, "That campaign cannot be opened. The file is untouched."):
                self._desk.open(path)
                self._preferences.add_recent(path)

    def open_example(self, game: str) -> None:
        if self.may_close():
            with reporting(self._window, "The example cannot be opened."):
                self._desk.open_copy(RESOURCES / "examples" / f"{game}{SUFFIX}")

    def save(self) -> bool:
        file = self._desk.file
        if file is None:
            return self.save_as()
        if file.changed_elsewhere:
            text = f"{file.path.name} has been changed by something else since it was opened."
            more = "Save this campaign under another name, and keep both?"
            answer = ask(self._window, text, more, Button.Save | Button.Cancel, Button.Save)
            return answer == Button.Save and self.save_as(f"{file.path.stem} (2)")
        return self._write(file.path)

    def save_as(self, name: str = "") -> bool:
        stem = name or file_stem(self._desk.campaign.name or "Campaign")
        path = choose_file(
            self._window, "Save the campaign", self.folder / f"{stem}{SUFFIX}", _CAMPAIGNS, SUFFIX
        )
        return path is not None and self._write(path)

    def may_close(self) -> bool:
        finish_typing()
        if not self._desk.unsaved:
            return True
        buttons = Button.Save | Button.Discard | Button.Cancel
        more = "They will be lost if you do not."
        answer = ask(self._window, "Save the changes to this campaign?", more, buttons, Button.Save)
        return answer == Button.Discard or (answer == Button.Save and self.save())

    def fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in self._preferences.recent:
            menu.addAction(action(menu, literal(str(path)), partial(self.open, path)))
        menu.setEnabled(not menu.isEmpty())

    def _write(self, path: Path) -> bool:
        finish_typing()
        with reporting(self._window, "The campaign was not saved. The earlier file is intact."):
            self._desk.save(path)
            self._preferences.add_recent(path)
            return True
        return False


def finish_typing() -> None:
    """Take the value from a cell that is still being edited."""
    focused = QApplication.focusWidget()
    viewport = focused.parentWidget() if focused else None
    view = viewport.parentWidget() if viewport else None
    if focused and isinstance(view, QAbstractItemView):
        view.commitData(focused)
        view.closeEditor(focused, QAbstractItemDelegate.EndEditHint.NoHint)


def choose_file(
    parent: QWidget, title: str, start: Path, kinds: str, saving: str = ""
) -> Path | None:
    """`saving` is the suffix for a new file. Qt adds it before it asks about overwriting."""
    dialog = QFileDialog(parent, title, str(start), kinds)
    dialog.setFileMode(
        QFileDialog.FileMode.AnyFile if saving else QFileDialog.FileMode.ExistingFile
    )
    if saving:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(saving)
    chosen = dialog.selectedFiles() if dialog.exec() == QDialog.DialogCode.Accepted else []
    dialog.deleteLater()
    return Path(chosen[0]) if chosen else None


def choose_folder(parent: QWidget, title: str, start: Path) -> Path | None:
    chosen = QFileDialog.getExistingDirectory(parent, title, str(start))
    return Path(chosen) if chosen else None
