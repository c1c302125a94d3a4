"""The commands to create, open, save and close a campaign without losing unsaved work."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QMenu, QWidget

from chaos_sheet.bundled import RESOURCES
from chaos_sheet.controllers.campaign.autosave import Autosave
from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.errors import UserError
from chaos_sheet.file_names import CAMPAIGN_SUFFIX, file_stem
from chaos_sheet.storage.backups import Backup
from chaos_sheet.ui.shell.backups import (
    BackupsDialog,
    TypedTextDialog,
    backup_summary,
    backup_time,
    backup_title,
)
from chaos_sheet.ui.widgets import choosers
from chaos_sheet.ui.widgets.basics import action, escape_ampersands
from chaos_sheet.ui.widgets.messages import Button, ask, progress, report_user_errors
from chaos_sheet.ui.widgets.unfinished_text import finish_typing

_PROGRESS_STEPS = 100
_CAMPAIGN_FILTER = f"Campaigns (*{CAMPAIGN_SUFFIX})"


class FileCommands:
    """The File menu's commands. Each asks about unsaved changes before it replaces the campaign."""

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
        """The folder that a file dialog starts in."""
        if self._document.file:
            return self._document.file.path.parent
        recent = self._preferences.recent
        if recent:
            return recent[0].parent
        location = QStandardPaths.StandardLocation.DocumentsLocation
        documents = Path(QStandardPaths.writableLocation(location))
        # Given a folder that is not there, Qt starts in the working one, which is the app's own.
        return documents if documents.is_dir() else Path.home()

    def new(self) -> None:
        if self.may_close():
            self._document.new()

    def open_at_start(self, named: Path | None) -> None:
        """Opens rescued work; or else the campaign named; or else the last one."""
        if self.offer_rescued():
            return
        path = named or next(iter(self._preferences.recent), None)
        if path is None:
            return
        # A recent file that has gone is passed over in silence, unless there are backups to offer.
        if not named and not path.exists() and not self._backup_store.listed(path):
            return
        self.open(path)
        if not path.exists():
            self._preferences.forget_recent(path)

    def choose_and_open(self) -> None:
        path = choosers.choose_file(self._window, "Open a campaign", self.folder, _CAMPAIGN_FILTER)
        if path is not None:
            self.open(path)

    def open(self, path: Path) -> None:
        if not self.may_close():
            return
        try:
            with self._opening_progress() as on_progress:
                self._document.open(path, on_progress)
                self._preferences.add_recent(path)
        except UserError as error:
            self._report_failure_to_open(path, error)

    def _report_failure_to_open(self, path: Path, error: UserError) -> None:
        """Says why a campaign cannot be opened, and offers its backups if there are any."""
        text = "That campaign cannot be opened. The file is untouched."
        backups = self._backup_store.offered_for(path)
        details = str(error)
        if self._backup_store.listed(path):
            details += "\n\nThere are backups of it. Look at them?"
        elif backups:
            details += "\n\nIf it was moved here, there may be backups of it. Look at them?"
        if backups:
            answer = ask(self._window, text, details, Button.Yes | Button.No, Button.Yes)
        else:
            answer = ask(self._window, text, details, Button.Ok, Button.Ok)
        if answer == Button.Yes:
            BackupsDialog(self._window, backups, self.restore).open()

    def open_example(self, game: str) -> None:
        if self.may_close():
            with report_user_errors(self._window, "The example cannot be opened."):
                self._document.open_example(RESOURCES / "examples" / f"{game}{CAMPAIGN_SUFFIX}")

    def choose_backup(self) -> None:
        BackupsDialog(self._window, self._backup_store.listed(), self.restore).open()

    def restore(self, backup: Backup) -> None:
        if self.may_close():
            with (
                report_user_errors(self._window, "That backup cannot be opened."),
                self._opening_progress() as on_progress,
            ):
                self._document.restore(backup, on_progress)
                if backup.label.typed:
                    TypedTextDialog(self._window, backup.label.typed).open()

    def offer_rescued(self) -> bool:
        """Offers the work that an earlier window left unsaved. Returns whether it was restored."""
        rescued = self._backup_store.rescue()
        if rescued:
            backup = rescued[0]
            info = backup.label
            text = f"Chaos Sheet stopped with unsaved work in {backup_title(info)}. Take it back?"
            kept = "It is" if len(rescued) == 1 else f"It and {len(rescued) - 1} more are"
            details = (
                f"{backup_time(info)}. {backup_summary(info, 6)}\n\n"
                f"{kept} also under File › Restore a backup."
            )
            if ask(self._window, text, details, Button.Yes | Button.No, Button.Yes) == Button.Yes:
                self.restore(backup)
        return self._document.unsaved

    def save(self) -> bool:
        """Saves the campaign, asking for a file if need be. Returns whether it was saved."""
        file = self._document.file
        if file is None:
            return self.save_as()
        if file.changed_elsewhere:
            text = f"{file.path.name} has been changed by something else since it was opened."
            question = "Save this campaign under another name, and keep both?"
            answer = ask(self._window, text, question, Button.Save | Button.Cancel, Button.Save)
            return answer == Button.Save and self.save_beside()
        return self._write(None)

    def save_beside(self) -> bool:
        """Runs Save As, suggesting a numbered name that is free. Returns whether it was saved."""
        stem = self._document.file.path.stem if self._document.file else "Campaign"
        number = 2
        while (self.folder / f"{stem} ({number}){CAMPAIGN_SUFFIX}").exists():
            number += 1
        return self.save_as(f"{stem} ({number})")

    def save_as(self, name: str = "") -> bool:
        """Asks for a file, suggesting `name`, and saves to it. Returns whether it was saved."""
        known_as = self._document.campaign.name or self._document.restored_name
        stem = name or file_stem(known_as or "Campaign")
        path = choosers.choose_file(
            self._window,
            "Save the campaign",
            self.folder / f"{stem}{CAMPAIGN_SUFFIX}",
            _CAMPAIGN_FILTER,
            CAMPAIGN_SUFFIX,
        )
        return path is not None and self._write(path)

    def may_close(self) -> bool:
        """Returns whether the campaign may be closed, first offering to save any changes."""
        if not finish_typing():
            return False
        if not self._document.unsaved:
            return True
        buttons = Button.Save | Button.Discard | Button.Cancel
        question = "Save the changes to this campaign?"
        details = "They will be lost if you do not."
        answer = ask(self._window, question, details, buttons, Button.Save)
        if answer == Button.Save:
            return self.save()
        return answer == Button.Discard

    def fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in self._preferences.recent:
            menu.addAction(action(menu, escape_ampersands(str(path)), partial(self.open, path)))
        menu.setEnabled(not menu.isEmpty())

    def _write(self, path: Path | None) -> bool:
        """Saves to `path`, or to the campaign's own file if None. Returns whether that worked."""
        with report_user_errors(
            self._window, "The campaign was not saved. The earlier file is intact."
        ):
            self._document.save(path)
            if path:
                self._preferences.add_recent(path)
            return True
        return False

    @contextmanager
    def _opening_progress(self) -> Iterator[Callable[[float], object]]:
        """Shows a progress dialog, and yields a function to call with the fraction read so far."""
        with progress(self._window, "Opening the campaign…", _PROGRESS_STEPS) as advance:
            yield lambda fraction: advance(round(fraction * _PROGRESS_STEPS))
