"""The GM's backups, and the work that a killed window left behind."""

import hashlib
import os
import secrets
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.storage.backups import (
    SUFFIX,
    Backup,
    BackupInfo,
    Reason,
    backups_in,
    surplus,
    write_backup,
)
from chaos_sheet.storage.campaign_reader import MAX_MEGABYTES
from chaos_sheet.storage.campaign_writer import CampaignWriter
from chaos_sheet.storage.files import FileError, read_file, sweep, write_safely
from chaos_sheet.storage.paths import home_folder

_MOST_NAMED = 40
_LONGEST_NAME = 80


_ROUTINE = (Reason.OPENED, Reason.SAVED)
"""The others exist nowhere else, so they are never thinned."""


def info_about(campaign: Campaign, label: BackupInfo) -> BackupInfo:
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


class BackupStore:
    def __init__(self) -> None:
        self.backups = home_folder() / "backups"
        self.recovery = home_folder() / "recovery"

    def listed(self, origin: Path | None = None) -> list[Backup]:
        return backups_in(self.backups, f"{key_of(origin) if origin else '*'}/*")

    def offered_for(self, path: Path) -> list[Backup]:
        """Returns the backups that may be of the campaign at this path, likeliest first.

        A damaged file cannot say where it was moved from. So after its own come those of any
        file of the same name, and if there are none, those of every file that is gone.
        """
        backups = self.listed()
        own = [backup for backup in backups if backup.path.parent.name == key_of(path)]
        others = [backup for backup in backups if backup not in own and backup.label.origin]
        namesakes = [backup for backup in others if Path(backup.label.origin).name == path.name]
        gone = [backup for backup in others if not os.path.exists(backup.label.origin)]  # noqa: PTH110
        if own:
            return own + [backup for backup in namesakes if backup in gone]
        return namesakes or gone

    def origins(self) -> list[Path]:
        """Returns the path of every campaign that has been opened or saved here."""
        origins = []
        for folder in sorted(self.backups.glob("*")):
            latest = max(folder.glob(f"*{SUFFIX}"), default=None)
            for backup in backups_in(folder, latest.name.removesuffix(SUFFIX)) if latest else ():
                origins.append(backup.label.origin)
        return [Path(origin) for origin in origins if origin]

    def back_up(
        self, campaign: Campaign, campaign_writer: CampaignWriter, label: BackupInfo
    ) -> None:
        """The file just opened or saved, unless its latest backup is the same and is whole."""
        origin = Path(label.origin)
        latest = next((b for b in self.listed(origin) if b.label.reason in _ROUTINE), None)
        if latest and latest.label.digest == label.digest and latest.is_whole:
            return
        parts = []
        with suppress(FileError):
            parts = [read_file(origin, MAX_MEGABYTES)]
        if digest_of(parts) != label.digest:
            parts = campaign_writer.parts(campaign, origin)
        self.keep(info_about(campaign, label), parts)

    def keep_table(self, path: Path, pack: str) -> None:
        """A plain copy, made before it is replaced or removed."""
        name = f"{path.parent.name}-{path.stem}-{_unique_name(datetime.now())}.toml"
        write_safely(self.backups / "tables" / pack / name, read_file(path, MAX_MEGABYTES), True)

    def keep(self, label: BackupInfo, parts: Iterable[bytes]) -> None:
        path = self._path_for(label)
        write_backup(path, label, parts)
        sweep(path.parent)
        usual = [each for each in backups_in(path.parent) if each.label.reason in _ROUTINE]
        for spare in surplus(usual, datetime.now(UTC)):
            with suppress(OSError):
                spare.path.unlink()

    def rescue(self) -> list[Backup]:
        """Move among the backups each recovery file whose window is gone. Latest first."""
        rescued = []
        sweep(self.recovery)
        for left in backups_in(self.recovery):
            from filelock import FileLock

            lock = lock_of(left.path)
            safe = self._path_for(left.label)
            with suppress(OSError):
                with FileLock(lock, timeout=0):
                    safe.parent.mkdir(parents=True, exist_ok=True)
                    rescued.append(Backup(left.path.replace(safe), left.label))
                lock.unlink(missing_ok=True)
        return rescued

    def _path_for(self, label: BackupInfo) -> Path:
        return self.backups / key_of(label.origin) / f"{_unique_name(label.made)}{SUFFIX}"


def _unique_name(time: datetime) -> str:
    """The time alone would not do: on Windows the clock ticks only every 16 ms."""
    return f"{time:%Y-%m-%d-%H%M%S-%f}-{secrets.token_hex(3)}"


def lock_of(recovery: Path) -> Path:
    """The system frees it when its window dies, however that happens."""
    return recovery.with_suffix(".lock")
