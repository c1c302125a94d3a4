"""A campaign's place on disk."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from chaos_sheet.controllers.home import home_folder
from chaos_sheet.controllers.vault import Label, Occasion, Vault, digest_of, key_of
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.storage.campaigns import MAX_MEGABYTES, Progress, read_campaign
from chaos_sheet.storage.files import FileError, read_file, replacing, sweep
from chaos_sheet.storage.transcript import Transcript

_PATIENCE = 30
SUFFIX = ".toml"
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def file_stem(name: str) -> str:
    """A name with nothing left in it that a file system would take for something else."""
    plain = " ".join(re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", name).split())
    # File systems count a name's length in bytes.
    stem = (
        plain.encode(errors="ignore")[:160].decode(errors="ignore")[:80].strip(". ") or "Untitled"
    )
    return f"_{stem}" if _WINDOWS_DEVICE.match(stem) else stem


class ChangedElsewhere(FileError):
    def __init__(self, path: Path) -> None:
        super().__init__(path, "something else has changed it, so nothing was saved.")


class CampaignFile:
    """Remembers how the file was left, so that nobody else's change to it is overwritten."""

    def __init__(self, path: Path, transcript: Transcript | None = None, digest: str = "") -> None:
        self.path, self.digest = path, digest
        self.transcript = transcript or Transcript()
        self._seen: tuple[object, str] = None, ""
        self._is_locked = False

    def load(self, told: Progress = float) -> Campaign:
        raw = read_file(self.path, MAX_MEGABYTES)
        digest = digest_of([raw])
        campaign, self.transcript = read_campaign(self.path, raw, told)
        self.digest = digest
        return campaign

    def save(self, campaign: Campaign) -> None:
        parts = self.transcript.parts(campaign, self.path)
        with self.locked(), replacing(self.path, last_look=self._refuse_if_changed) as file:
            file.writelines(parts)
        self.digest = digest_of(parts)
        sweep(self.path.parent)

    def save_over(self, campaign: Campaign) -> None:
        """The GM has agreed to replace whatever is there. It goes among the backups."""
        if os.path.isfile(self.path):  # noqa: PTH113
            raw = read_file(self.path, MAX_MEGABYTES)
            self.digest = digest_of([raw])
            Vault().keep(self.label(Occasion.SAVED_OVER), [raw])
        self.save(campaign)

    def label(self, occasion: Occasion) -> Label:
        return Label(occasion=occasion, origin=str(self.path.absolute()), digest=self.digest)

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
