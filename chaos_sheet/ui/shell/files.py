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
from chaos_sheet.controllers.campaign.autosave import Autosave
from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.errors import UserError
from chaos_sheet.file_names import CAMPAIGN_SUFFIX, file_stem
from chaos_sheet.storage.backups import Backup
from chaos_sheet.ui.shell.backups import BackupsDialog, TypedTextDialog, contents, title, when
from chaos_sheet.ui.widgets import choosers
from chaos_sheet.ui.widgets.basics import action, literal
from chaos_sheet.ui.widgets.messages import Button, ask, progress, reporting
from chaos_sheet.ui.widgets.unfinished_text import finish_typing

_STEPS = 100
_CAMPAIGNS = f"Campaigns (*{CAMPAIGN_SUFFIX})"


class FileCommands:
    def __init__(
        self,
        window: QWidget,
        document: CampaignDocument,
        preferences: Preferences,
        autosave: Autosave,
    ) -> None:
        self._window = window
        self._document = document
        self._preferences = preferences
        self._backup_store = autosave.backup_store

    @property
    def folder(self) -> Path:
        """Where a file dialog starts."""
        used = [self._document.file.path] if self._document.file else self._preferences.recent
        documents = QStandardPaths.StandardLocation.DocumentsLocation
        return used[0].parent if used else Path(QStandardPaths.writableLocation(documents))

    def new(self) -> None:
        if self.may_close():
            self._document.new()

    def open_at_start(self, named: Path | None) -> None:
        """Opens rescued work; or else the campaign named; or else the last one."""
        if self.offer_rescued():
            return
        path = named or next(iter(self._preferences.recent), None)
        if path is None or not (named or path.exists() or self._backup_store.listed(path)):
            return
        self.open(path)
        if not path.exists():
            self._preferences.forget_recent(path)

    def choose_and_open(self) -> None:
        path = choosers.choose_file(self._window, "Open a campaign", self.folder, _CAMPAIGNS)
        if path is not None:
            self.open(path)

    def open(self, path: Path) -> None:
        if not self.may_close():
            return
        try:
            with self._opening() as told:
                self._document.open(path, told)
                self._preferences.add_recent(path)
        except UserError as error:
            text = "That campaign cannot be opened. The file is untouched."
            backups = self._backup_store.offered_for(path)
            more = str(error)
            if self._backup_store.listed(path):
                more += "\n\nThere are backups of it. Look at them?"
            elif backups:
                more += "\n\nIf it was moved here, there may be backups of it. Look at them?"
            buttons = (Button.Yes | Button.No, Button.Yes) if backups else (Button.Ok, Button.Ok)
            if ask(self._window, text, more, *buttons) == Button.Yes:
                BackupsDialog(self._window, backups, self.restore).open()

    def open_example(self, game: str) -> None:
        if self.may_close():
            with reporting(self._window, "The example cannot be opened."):
                self._document.open_example(RESOURCES / "examples" / f"{game}{CAMPAIGN_SUFFIX}")

    def choose_backup(self) -> None:
        BackupsDialog(self._window, self._backup_store.listed(), self.restore).open()

    def restore(self, backup: Backup) -> None:
        if self.may_close():
            with reporting(self._window, "That backup cannot be opened."), self._opening() as told:
                self._document.restore(backup, told)
                if backup.label.typed:
                    TypedTextDialog(self._window, backup.label.typed).open()

    def offer_rescued(self) -> bool:
        """Whether the GM took back what an earlier window left unsaved."""
        for backup in (rescued := self._backup_store.rescue())[:1]:
            made = backup.label
            text = f"Chaos Sheet stopped with unsaved work in {title(made)}. Take it back?"
            kept = "It is" if len(rescued) == 1 else f"It and {len(rescued) - 1} more are"
            more = (
                f"{when(made)}. {contents(made, 6)}\n\n{kept} also under File › Restore a backup."
            )
            if ask(self._window, text, more, Button.Yes | Button.No, Button.Yes) == Button.Yes:
                self.restore(backup)
        return self._document.unsaved

    def save(self) -> bool:
        file = self._document.file
        if file is None:
            return self.save_as()
        if file.changed_elsewhere:
            text = f"{file.path.name} has been changed by something else since it was opened."
            more = "Save this campaign under another name, and keep both?"
            answer = ask(self._window, text, more, Button.Save | Button.Cancel, Button.Save)
            return answer == Button.Save and self.save_beside()
        return self._write(None)

    def save_beside(self) -> bool:
        stem = self._document.file.path.stem if self._document.file else "Campaign"
        names = (f"{stem} ({number})" for number in count(2))
        return self.save_as(
            next(n for n in names if not (self.folder / f"{n}{CAMPAIGN_SUFFIX}").exists())
        )

    def save_as(self, name: str = "") -> bool:
        stem = name or file_stem(self._document.campaign.name or "Campaign")
        path = choosers.choose_file(
            self._window,
            "Save the campaign",
            self.folder / f"{stem}{CAMPAIGN_SUFFIX}",
            _CAMPAIGNS,
            CAMPAIGN_SUFFIX,
        )
        return path is not None and self._write(path)

    def may_close(self) -> bool:
        if not finish_typing():
            return False
        if not self._document.unsaved:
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
            self._document.save(path)
            if path:
                self._preferences.add_recent(path)
            return True
        return False

    @contextmanager
    def _opening(self) -> Iterator[Callable[[float], object]]:
        with progress(self._window, "Opening the campaign…", _STEPS) as advance:
            yield lambda share: advance(round(share * _STEPS))
