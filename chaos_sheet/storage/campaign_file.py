"""A campaign's file on disk: loading, saving, locking, and noticing outside changes."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.storage.backup_store import BackupStore, digest_of, path_key
from chaos_sheet.storage.backups import BackupInfo, Reason
from chaos_sheet.storage.campaign_reader import MAX_MEGABYTES, Progress, read_campaign
from chaos_sheet.storage.campaign_writer import CampaignWriter
from chaos_sheet.storage.comments import Line, commented_lines, commented_lines_at, with_comments
from chaos_sheet.storage.files import (
    FileError,
    atomic_writer,
    read_file,
    remove_stale_temporaries,
    retry_while_held,
)
from chaos_sheet.storage.packs import format_1_packs
from chaos_sheet.storage.paths import home_folder
from chaos_sheet.storage.upgrades import FORMAT

_LOCK_TIMEOUT_SECONDS = 30


class ChangedElsewhere(FileError):
    """The error for a save that would overwrite someone else's change to the file."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, "something else has changed it, so nothing was saved.")


class CampaignFile:
    """The file that a campaign is loaded from and saved to.

    `digest` is the hash of the file as last loaded or saved. A save is refused if the file no
    longer matches it, so that nobody else's change is overwritten.
    """

    def __init__(
        self, path: Path, campaign_writer: CampaignWriter | None = None, digest: str = ""
    ) -> None:
        self.path = path
        self.digest = digest
        self.campaign_writer = campaign_writer or CampaignWriter()
        self._on_disk: tuple[object, str] = (None, "")
        """The file's stamp and digest when last checked. One tuple, so both change at once."""
        self._is_locked = False
        self._back_up_first: Reason | None = Reason.SAVED_OVER
        """Why the next save must keep a copy of what it replaces, if it must."""

    @cached_property
    def comments(self) -> Sequence[Line]:
        """The lines on which the GM has typed comments. Every save writes those back."""
        return commented_lines_at(self.path, MAX_MEGABYTES)

    def load(self, on_progress: Progress | None = None) -> Campaign:
        raw = read_file(self.path, MAX_MEGABYTES)
        digest = digest_of([raw])
        loaded = read_campaign(self.path, raw, on_progress, format_1_packs())
        self.campaign_writer = loaded.campaign_writer
        self.digest = digest
        self.comments = commented_lines(raw)
        self._back_up_first = Reason.UPGRADED if loaded.format < FORMAT else None
        return loaded.campaign

    def save(self, campaign: Campaign) -> None:
        """Writes the campaign atomically. Raises ChangedElsewhere if the file has changed."""
        parts = with_comments(self.campaign_writer.parts(campaign, self.path), self.comments)
        with self.locked():
            if self._back_up_first is not None:
                self._refuse_if_changed()
                self._back_up(self._back_up_first)
            with atomic_writer(self.path, before_replace=self._refuse_if_changed) as file:
                file.writelines(parts)
        self.digest = digest_of(parts)
        remove_stale_temporaries(self.path.parent)

    def save_over(self, campaign: Campaign, comments: Sequence[Line] = ()) -> None:
        """Backs up whatever is at the path and replaces it, once the GM has agreed to that."""
        self.comments = comments
        self._back_up(Reason.SAVED_OVER)
        self.save(campaign)

    def _back_up(self, reason: Reason) -> None:
        if os.path.isfile(self.path):  # noqa: PTH113
            raw = read_file(self.path, MAX_MEGABYTES)
            self.digest = digest_of([raw])
            BackupStore().keep(self.label(reason), [raw])
        self._back_up_first = None

    def label(self, reason: Reason) -> BackupInfo:
        """Returns a label for a backup of this file."""
        return BackupInfo(reason=reason, origin=str(self.path.absolute()), digest=self.digest)

    @property
    def is_gone(self) -> bool:
        return not os.path.exists(self.path)  # noqa: PTH110

    @property
    def changed_elsewhere(self) -> bool:
        """Whether the file differs from what was last loaded or saved.

        Cheap enough to ask every second. False if the file is gone, as nothing would be lost.
        """
        try:
            status = self.path.stat()
            stamp = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
            known_stamp, digest = self._on_disk
            if stamp != known_stamp:
                digest = self._digest_on_disk()
                self._on_disk = (stamp, digest)
        except OSError:
            return False
        return digest != self.digest

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Holds the file's lock, so that other windows and commands wait. Calls may be nested.

        If the lock cannot be created, the check just before the file is replaced is the only guard.
        """
        from filelock import FileLock, Timeout

        with ExitStack() as held:
            if not self._is_locked:
                lock = home_folder() / "locks" / f"{path_key(self.path)}.lock"
                try:
                    held.enter_context(FileLock(lock, timeout=_LOCK_TIMEOUT_SECONDS))
                except Timeout:
                    raise FileError(self.path, "another Chaos Sheet is still writing it.") from None
                except OSError:
                    pass
                self._is_locked = True
                held.callback(setattr, self, "_is_locked", False)
            yield

    def _refuse_if_changed(self) -> None:
        # The stamp is not trusted here: the file is hashed again.
        self._on_disk = (None, "")
        if not os.path.isfile(self.path):  # noqa: PTH113
            return
        try:
            digest = retry_while_held(self._digest_on_disk)
        except OSError as error:
            # What cannot be read may hold someone else's change.
            raise FileError(self.path, f"cannot be written: {error.strerror}.") from error
        if digest != self.digest:
            raise ChangedElsewhere(self.path)

    def _digest_on_disk(self) -> str:
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
