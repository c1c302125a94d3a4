"""New, open, save and close, with the questions that keep work from being lost."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import (
    QMenu,
    QWidget,
)

from chaos_sheet.bundled import RESOURCES
from chaos_sheet.controllers.campaign_file import SUFFIX, file_stem
from chaos_sheet.controllers.desk import Desk
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.controllers.vault import Backup, Vault
from chaos_sheet.errors import UserError
from chaos_sheet.ui.shell.backups import BackupsDialog, TypedTextDialog, contents, title, when
from chaos_sheet.ui.widgets import choosers
from chaos_sheet.ui.widgets.basics import action, literal
from chaos_sheet.ui.widgets.messages import Button, ask, progress, reporting
from chaos_sheet.ui.widgets.unfinished_text import finish_typing

_STEPS = 100
_CAMPAIGNS = f"Campaigns (*{SUFFIX})"


class FileCommands:
    def __init__(self, window: QWidget, desk: Desk, preferences: Preferences, vault: Vault) -> None:
        self._window, self._desk, self._preferences = window, desk, preferences
        self._vault = vault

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
        path = choosers.choose_file(self._window, "Open a campaign", self.folder, _CAMPAIGNS)
        if path is not None:
            self.open(path)

    def open(self, path: Path) -> None:
        if not self.may_close():
            return
        try:
            with self._opening() as told:
                self._desk.open(path, told)
                self._preferences.add_recent(path)
        except UserError as error:
            text = "That campaign cannot be opened. The file is untouched."
            backups = self._vault.offered_for(path)
            more = str(error)
            if self._vault.listed(path):
                more += "\n\nThere are backups of it. Look at them?"
            elif backups:
                more += "\n\nIf it was moved here, there may be backups of it. Look at them?"
            buttons = (Button.Yes | Button.No, Button.Yes) if backups else (Button.Ok, Button.Ok)
            if ask(self._window, text, more, *buttons) == Button.Yes:
                BackupsDialog(self._window, backups, self.restore).open()

    def open_example(self, game: str) -> None:
        if self.may_close():
            with reporting(self._window, "The example cannot be opened."):
                self._desk.open_example(RESOURCES / "examples" / f"{game}{SUFFIX}")

    def choose_backup(self) -> None:
        BackupsDialog(self._window, self._vault.listed(), self.restore).open()

    def restore(self, backup: Backup) -> None:
        if self.may_close():
            with reporting(self._window, "That backup cannot be opened."), self._opening() as told:
                self._desk.restore(backup, told)
                if backup.label.typed:
                    TypedTextDialog(self._window, backup.label.typed).open()

    def offer_rescued(self) -> bool:
        """Whether the GM took back what an earlier window left unsaved."""
        for backup in (rescued := self._vault.rescue())[:1]:
            made = backup.label
            text = f"Chaos Sheet stopped with unsaved work in {title(made)}. Take it back?"
            kept = "It is" if len(rescued) == 1 else f"It and {len(rescued) - 1} more are"
            more = (
                f"{when(made)}. {contents(made, 6)}\n\n{kept} also under File › Restore a backup."
            )
            if ask(self._window, text, more, Button.Yes | Button.No, Button.Yes) == Button.Yes:
                self.restore(backup)
        return self._desk.unsaved

    def save(self) -> bool:
        file = self._desk.file
        if file is None:
            return self.save_as()
        if file.changed_elsewhere:
            text = f"{file.path.name} has been changed by something else since it was opened."
            more = "Save this campaign under another name, and keep both?"
            answer = ask(self._window, text, more, Button.Save | Button.Cancel, Button.Save)
            return answer == Button.Save and self.save_beside()
        return self._write(None)

    def save_beside(self) -> bool:
        stem = self._desk.file.path.stem if self._desk.file else "Campaign"
        names = (f"{stem} ({number})" for number in count(2))
        return self.save_as(next(n for n in names if not (self.folder / f"{n}{SUFFIX}").exists()))

    def save_as(self, name: str = "") -> bool:
        stem = name or file_stem(self._desk.campaign.name or "Campaign")
        path = choosers.choose_file(
            self._window, "Save the campaign", self.folder / f"{stem}{SUFFIX}", _CAMPAIGNS, SUFFIX
        )
        return path is not None and self._write(path)

    def may_close(self) -> bool:
        if not finish_typing():
            return False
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

    def _write(self, path: Path | None) -> bool:
        with reporting(self._window, "The campaign was not saved. The earlier file is intact."):
            self._desk.save(path)
            if path:
                self._preferences.add_recent(path)
            return True
        return False

    @contextmanager
    def _opening(self) -> Iterator[Callable[[float], object]]:
        with progress(self._window, "Opening the campaign…", _STEPS) as advance:
            yield lambda share: advance(round(share * _STEPS))
