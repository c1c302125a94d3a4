"""The GM's backups, and the work that a killed window left behind."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from attrs import evolve

from chaos_sheet.controllers.home import home_folder
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.storage.backups import SUFFIX, backups_in, surplus, write_backup
from chaos_sheet.storage.backups import Backup as Backup
from chaos_sheet.storage.backups import Label as Label
from chaos_sheet.storage.campaigns import MAX_MEGABYTES
from chaos_sheet.storage.files import FileError, read_file, sweep, write_safely
from chaos_sheet.storage.transcript import Transcript

_MOST_NAMED, _LONGEST_NAME = 40, 80


class Occasion(StrEnum):
    OPENED = "As opened"
    SAVED = "As saved"
    SAVED_OVER = "Before it was saved over"
    UNSAVED = "Unsaved work"


_ROUTINE = (Occasion.OPENED, Occasion.SAVED)
"""The others exist nowhere else, so they are never thinned."""


def label_of(campaign: Campaign, label: Label) -> Label:
    heads = campaign.under(None)
    return evolve(
        label,
        name=campaign.name[:_LONGEST_NAME],
        day=campaign.day,
        count=len(heads),
        leaders=tuple(each.name[:_LONGEST_NAME] for each in heads[:_MOST_NAMED]),
        latest=label.latest[:_LONGEST_NAME],
    )


def key_of(path: Path | str) -> str:
    return hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:16] if path else "new"


def digest_of(parts: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    return digest.hexdigest()


class Vault:
    def __init__(self) -> None:
        self.backups, self.recovery = home_folder() / "backups", home_folder() / "recovery"

    def listed(self, origin: Path | None = None) -> list[Backup]:
        return backups_in(self.backups, f"{key_of(origin) if origin else '*'}/*")

    def back_up(self, campaign: Campaign, transcript: Transcript, label: Label) -> None:
        """The file just opened or saved, unless its latest backup is the same and is whole."""
        origin = Path(label.origin)
        latest = next((b for b in self.listed(origin) if b.label.occasion in _ROUTINE), None)
        if latest and latest.label.digest == label.digest and latest.is_whole:
            return
        parts = []
        with suppress(FileError):
            parts = [read_file(origin, MAX_MEGABYTES)]
        if digest_of(parts) != label.digest:
            parts = transcript.parts(campaign, origin)
        self.keep(label_of(campaign, label), parts)

    def keep_table(self, path: Path, pack: str) -> None:
        """A plain copy, made before the workshop replaces or removes it."""
        name = f"{path.parent.name}-{path.stem}-{datetime.now():%Y-%m-%d-%H%M%S-%f}.toml"
        write_safely(self.backups / "tables" / pack / name, read_file(path, MAX_MEGABYTES), True)

    def keep(self, label: Label, parts: Iterable[bytes]) -> None:
        path = self._path_for(label)
        write_backup(path, label, parts)
        sweep(path.parent)
        usual = [each for each in backups_in(path.parent) if each.label.occasion in _ROUTINE]
        for spare in surplus(usual, datetime.now(UTC)):
            with suppress(OSError):
                spare.path.unlink()

    def rescue(self) -> list[Backup]:
        """Move among the backups each recovery file whose window is gone. Latest first."""
        rescued = []
        sweep(self.recovery)
        for left in backups_in(self.recovery):
            from filelock import FileLock

            lock, safe = lock_of(left.path), self._path_for(left.label)
            with suppress(OSError):
                with FileLock(lock, timeout=0):
                    safe.parent.mkdir(parents=True, exist_ok=True)
                    rescued.append(Backup(left.path.replace(safe), left.label))
                lock.unlink(missing_ok=True)
        return rescued

    def _path_for(self, label: Label) -> Path:
        return self.backups / key_of(label.origin) / f"{label.made:%Y-%m-%d-%H%M%S-%f}{SUFFIX}"


def lock_of(recovery: Path) -> Path:
    """The system frees it when its window dies, however that happens."""
    return recovery.with_suffix(".lock")
