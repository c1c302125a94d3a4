"""A campaign's place on disk."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.storage.backup_store import BackupStore, digest_of, key_of
from chaos_sheet.storage.backups import BackupInfo, Reason
from chaos_sheet.storage.campaign_reader import MAX_MEGABYTES, Progress, read_campaign
from chaos_sheet.storage.campaign_writer import CampaignWriter
from chaos_sheet.storage.files import FileError, read_file, replacing, sweep
from chaos_sheet.storage.packs import format_1_packs
from chaos_sheet.storage.paths import home_folder
from chaos_sheet.storage.upgrades import FORMAT

_PATIENCE = 30


class ChangedElsewhere(FileError):
    def __init__(self, path: Path) -> None:
        super().__init__(path, "something else has changed it, so nothing was saved.")


class CampaignFile:
    """Remembers how the file was left, so that nobody else's change to it is overwritten."""

    def __init__(
        self, path: Path, campaign_writer: CampaignWriter | None = None, digest: str = ""
    ) -> None:
        self.path = path
        self.digest = digest
        self.campaign_writer = campaign_writer or CampaignWriter()
        self._seen: tuple[object, str] = None, ""
        self._is_locked = False
        self._back_up_first: Reason | None = Reason.SAVED_OVER
        """Why the next save must keep a copy of what it replaces, if it must."""

    def load(self, told: Progress = float) -> Campaign:
        raw = read_file(self.path, MAX_MEGABYTES)
        digest = digest_of([raw])
        loaded = read_campaign(self.path, raw, told, format_1_packs())
        self.campaign_writer = loaded.campaign_writer
        self.digest = digest
        self._back_up_first = Reason.UPGRADED if loaded.format < FORMAT else None
        return loaded.campaign

    def save(self, campaign: Campaign) -> None:
        parts = self.campaign_writer.parts(campaign, self.path)
        with self.locked():
            if self._back_up_first is not None:
                self._refuse_if_changed()
                self._back_up(self._back_up_first)
            with replacing(self.path, last_look=self._refuse_if_changed) as file:
                file.writelines(parts)
        self.digest = digest_of(parts)
        sweep(self.path.parent)

    def save_over(self, campaign: Campaign) -> None:
        """The GM has agreed to replace whatever is there. It goes among the backups."""
        self._back_up(Reason.SAVED_OVER)
        self.save(campaign)

    def _back_up(self, reason: Reason) -> None:
        if os.path.isfile(self.path):  # noqa: PTH113
            raw = read_file(self.path, MAX_MEGABYTES)
            self.digest = digest_of([raw])
            BackupStore().keep(self.label(reason), [raw])
        self._back_up_first = None

    def label(self, reason: Reason) -> BackupInfo:
        return BackupInfo(reason=reason, origin=str(self.path.absolute()), digest=self.digest)

    @property
    def is_gone(self) -> bool:
        return not os.path.exists(self.path)  # noqa: PTH110

    @property
    def changed_elsewhere(self) -> bool:
        """Cheap enough to ask every second. A file that is gone has nothing to overwrite."""
        try:
            status = self.path.stat()
            stamp = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
            if stamp != self._seen[0]:
                with self.path.open("rb") as file:
                    self._seen = stamp, hashlib.file_digest(file, "sha256").hexdigest()
        except OSError:
            return False
        return self._seen[1] != self.digest

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Other windows and commands wait. Without a home to lock in, the last look must do."""
        from filelock import FileLock, Timeout

        with ExitStack() as held:
            if not self._is_locked:
                lock = home_folder() / "locks" / f"{key_of(self.path)}.lock"
                try:
                    held.enter_context(FileLock(lock, timeout=_PATIENCE))
                except Timeout:
                    raise FileError(self.path, "another Chaos Sheet is still writing it.") from None
                except OSError:
                    pass
                self._is_locked = True
                held.callback(setattr, self, "_is_locked", False)
            yield

    def _refuse_if_changed(self) -> None:
        self._seen = None, ""
        if self.changed_elsewhere:
            raise ChangedElsewhere(self.path)
