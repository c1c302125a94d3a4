"""Keeping the open campaign safe: its recovery file, its backups, and a watch on its file."""

import secrets
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial

from attrs import evolve
from PySide6.QtCore import QObject, QTimer, Signal

from chaos_sheet.controllers.background_writer import PAUSE, BackgroundWriter
from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.storage.backup_store import BackupStore, info_about, lock_of
from chaos_sheet.storage.backups import SUFFIX, BackupInfo, Reason, TypedText, write_backup
from chaos_sheet.storage.campaign_writer import CampaignWriter
from chaos_sheet.storage.files import FileError

_ROUNDS = 1000
"""Milliseconds between looks at the disk."""


class Autosave(QObject):
    looked = Signal()
    """Every second, after which `trouble` and `changed_elsewhere` are fresh."""

    def __init__(
        self,
        document: CampaignDocument,
        parent: QObject,
        typed_text: Callable[[], tuple[TypedText, ...]],
    ) -> None:
        """`typed_text` returns what stands in the window's fields and is not yet entered."""
        super().__init__(parent)
        self._typed_text = typed_text
        self._typed_when_written: tuple[TypedText, ...] = ()
        self._document = document
        self.backup_store = BackupStore()
        self.recovery = self.backup_store.recovery / f"{secrets.token_hex(8)}{SUFFIX}"
        self.trouble = ""
        self.changed_elsewhere = False
        # Two, so that squeezing a large backup never holds up the recovery file.
        self._recovery_writer = BackgroundWriter()
        self._backup_writer = BackgroundWriter()
        self._held: ExitStack | None = None
        self._soon = QTimer(self)
        self._rounds = QTimer(self)
        self._soon.setSingleShot(True)
        self._soon.timeout.connect(self._secure)
        self._rounds.timeout.connect(self.look)
        self._rounds.start(_ROUNDS)
        for signal in (document.changed, document.status_changed):
            signal.connect(self._secure_soon)
        document.replaced.connect(partial(self._back_up, Reason.OPENED))
        document.saved.connect(partial(self._back_up, Reason.SAVED))

    def look(self) -> None:
        file = self._document.file
        self.changed_elsewhere = file is not None and file.changed_elsewhere
        if file and file.is_gone:
            # What is in the window is now the only copy.
            self._document.undo_stack.resetClean()
        unsecured = self._recovery_writer.trouble
        unarchived = self._backup_writer.trouble
        self.trouble = (unsecured and f"Unsaved work is not being kept safe. {unsecured}") or (
            unarchived and f"No backup was made. {unarchived}"
        )
        if unsecured or self._typed_text() != self._typed_when_written:
            self._secure_soon()
        self.looked.emit()

    def flush(self) -> None:
        """Write now, and wait for it."""
        self._secure()
        self._finish()

    def close(self) -> None:
        """The GM has saved his work, or given it up."""
        for timer in (self._soon, self._rounds):
            timer.stop()
            timer.blockSignals(True)
        self._recovery_writer.write(self._release, instead=True)
        self._finish()

    def _finish(self) -> None:
        self._recovery_writer.finish()
        self._backup_writer.finish()

    def _secure_soon(self) -> None:
        # It is not started afresh, or steady typing would put it off for ever.
        if not self._soon.isActive():
            self._soon.start(PAUSE)

    def _secure(self) -> None:
        self._soon.stop()
        typed = self._typed_when_written = self._typed_text()
        work: Callable[[], None] = self._release
        if self._document.unsaved or typed:
            work = self._job(self._write_recovery, Reason.UNSAVED, typed)
        self._recovery_writer.write(work, instead=True)

    def _back_up(self, reason: Reason) -> None:
        file = self._document.file
        if file and not file.changed_elsewhere and not self._document.unsaved:
            self._backup_writer.write(self._job(self.backup_store.back_up, reason))
        self.look()

    def _job(
        self,
        write: Callable[[Campaign, CampaignWriter, BackupInfo], None],
        reason: Reason,
        typed: tuple[TypedText, ...] = (),
    ) -> Callable[[], None]:
        """With all that it needs, so that its thread never touches the desk."""
        document = self._document
        file = self._document.file
        label = file.label(reason) if file else BackupInfo(reason=reason)
        label = evolve(label, typed=typed, latest=document.undo_stack.undoText().replace("&&", "&"))
        return partial(write, document.campaign, document.campaign_writer, label)

    def _write_recovery(
        self, campaign: Campaign, campaign_writer: CampaignWriter, label: BackupInfo
    ) -> None:
        from filelock import FileLock

        if self._held is None:
            try:
                held = ExitStack()
                held.enter_context(FileLock(lock_of(self.recovery), timeout=0))
            except OSError as error:
                raise FileError(
                    self.recovery.parent, f"cannot be written: {error.strerror}."
                ) from error
            self._held = held
        parts = campaign_writer.parts(campaign, self.recovery)
        write_backup(self.recovery, info_about(campaign, label), parts, squeeze=False)

    def _release(self) -> None:
        if self._held is not None:
            with suppress(OSError):
                self.recovery.unlink(missing_ok=True)
                self._held.close()
                self._held = None
                lock_of(self.recovery).unlink(missing_ok=True)
