"""The open campaign's recovery file and backups, and a watch for changes to its file."""

import secrets
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial

from attrs import evolve
from PySide6.QtCore import QObject, QTimer, Signal

from chaos_sheet.controllers.background_writer import WRITE_DELAY_MS, BackgroundWriter
from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.storage.backup_store import BackupStore, lock_path, with_campaign_summary
from chaos_sheet.storage.backups import SUFFIX, BackupInfo, Reason, TypedText, write_backup
from chaos_sheet.storage.campaign_writer import CampaignWriter
from chaos_sheet.storage.files import FileError, delete_file

_POLL_INTERVAL_MS = 1000


class Autosave(QObject):
    """Protects the open campaign against crashes. It never writes the campaign's own file.

    - Shortly after a change, unsaved work and half-typed text go to a recovery file. That is
      locked while it is in use, and deleted once nothing is unsaved.
    - Opening or saving a campaign file makes a backup of it.
    - Every second it refreshes `changed_elsewhere` (another program has changed the campaign's
      file) and `error_message` (why a write failed, or ""). A failed recovery write is tried again.

    Use it only on the UI thread, and call `close` at the end. The recovery file and the backups
    each have a worker thread, whose jobs get an immutable campaign and never touch the document.
    Only the recovery thread may touch `_recovery_lock`.
    """

    polled = Signal()
    """Emitted every second, once `error_message` and `changed_elsewhere` have been refreshed."""

    def __init__(
        self,
        document: CampaignDocument,
        parent: QObject,
        typed_text: Callable[[], tuple[TypedText, ...]],
    ) -> None:
        """`typed_text` returns the text in the window's fields that is not yet entered."""
        super().__init__(parent)
        self._typed_text = typed_text
        self._typed_when_written: tuple[TypedText, ...] = ()
        self._document = document
        self.backup_store = BackupStore()
        self.recovery = self.backup_store.recovery / f"{secrets.token_hex(8)}{SUFFIX}"
        self.error_message = ""
        self.changed_elsewhere = False
        # Two, so that compressing a large backup never holds up the recovery file.
        self._recovery_writer = BackgroundWriter()
        self._backup_writer = BackgroundWriter()
        self._recovery_lock: ExitStack | None = None
        self._recovery_timer = QTimer(self)
        self._poll_timer = QTimer(self)
        self._recovery_timer.setSingleShot(True)
        self._recovery_timer.timeout.connect(self._update_recovery)
        self._poll_timer.timeout.connect(self.poll)
        self._poll_timer.start(_POLL_INTERVAL_MS)
        for signal in (document.changed, document.status_changed):
            signal.connect(self._update_recovery_soon)
        document.replaced.connect(partial(self._back_up, Reason.OPENED))
        document.saved.connect(partial(self._back_up, Reason.SAVED))

    def poll(self) -> None:
        """Checks the campaign's file and the latest writes, and then emits `polled`."""
        file = self._document.file
        self.changed_elsewhere = file is not None and file.changed_elsewhere
        if file and file.is_gone:
            # What is in the window is now the only copy.
            self._document.undo_stack.resetClean()
        recovery_error = self._recovery_writer.error_message
        backup_error = self._backup_writer.error_message
        if recovery_error:
            self.error_message = f"Unsaved work is not being kept safe. {recovery_error}"
        elif backup_error:
            self.error_message = f"No backup was made. {backup_error}"
        else:
            self.error_message = ""
        if recovery_error or self._typed_text() != self._typed_when_written:
            self._update_recovery_soon()
        self.polled.emit()

    def flush(self) -> None:
        """Brings the recovery file up to date now, and waits for all pending writes."""
        self._update_recovery()
        self._wait_for_writes()

    def close(self) -> None:
        """Stops for good and deletes the recovery file, once the work is saved or discarded."""
        for timer in (self._recovery_timer, self._poll_timer):
            timer.stop()
            timer.blockSignals(True)
        self._recovery_writer.write(self._delete_recovery, replace_waiting=True)
        self._wait_for_writes()

    def _wait_for_writes(self) -> None:
        self._recovery_writer.finish()
        self._backup_writer.finish()

    def _update_recovery_soon(self) -> None:
        # A running timer is not restarted, or steady typing would put the write off for ever.
        if not self._recovery_timer.isActive():
            self._recovery_timer.start(WRITE_DELAY_MS)

    def _update_recovery(self) -> None:
        """Queues a write of the recovery file, or its deletion if nothing is unsaved."""
        self._recovery_timer.stop()
        typed = self._typed_text()
        self._typed_when_written = typed
        if self._document.unsaved or typed:
            job = self._make_job(self._write_recovery, Reason.UNSAVED, typed)
        else:
            job = self._delete_recovery
        self._recovery_writer.write(job, replace_waiting=True)

    def _back_up(self, reason: Reason) -> None:
        """Queues a backup, provided that the open campaign is just what its file holds."""
        file = self._document.file
        if file and not file.changed_elsewhere and not self._document.unsaved:
            self._backup_writer.write(self._make_job(self.backup_store.back_up, reason))
        self.poll()

    def _make_job(
        self,
        write: Callable[[Campaign, CampaignWriter, BackupInfo], None],
        reason: Reason,
        typed: tuple[TypedText, ...] = (),
    ) -> Callable[[], None]:
        """Returns `write` with its arguments bound, so that its thread never reads the document."""
        document = self._document
        file = document.file
        label = file.label(reason) if file else BackupInfo(reason=reason)
        # An undo step doubles its ampersands for the menu.
        latest_change = document.undo_stack.undoText().replace("&&", "&")
        label = evolve(label, typed=typed, latest=latest_change)
        return partial(write, document.campaign, document.campaign_writer, label)

    def _write_recovery(
        self, campaign: Campaign, campaign_writer: CampaignWriter, label: BackupInfo
    ) -> None:
        """Writes the recovery file, locking it first if need be. Runs on the recovery thread."""
        from filelock import FileLock

        if self._recovery_lock is None:
            try:
                lock = ExitStack()
                lock.enter_context(FileLock(lock_path(self.recovery), timeout=0))
            except OSError as error:
                raise FileError(
                    self.recovery.parent, f"cannot be written: {error.strerror}."
                ) from error
            self._recovery_lock = lock
        parts = campaign_writer.parts(campaign, self.recovery)
        write_backup(self.recovery, with_campaign_summary(campaign, label), parts, compress=False)

    def _delete_recovery(self) -> None:
        """Deletes the recovery file and its lock. Runs on the recovery thread."""
        if self._recovery_lock is not None:
            with suppress(OSError):
                delete_file(self.recovery)
                self._recovery_lock.close()
                self._recovery_lock = None
                delete_file(lock_path(self.recovery))
