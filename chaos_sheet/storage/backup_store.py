"""The GM's backups, and the recovery files that hold the unsaved work of killed windows."""

import hashlib
import os
import re
import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from attrs import evolve, frozen

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.storage.backups import (
    SUFFIX,
    Backup,
    BackupInfo,
    Reason,
    backups_in,
    next_time,
    prunable_backups,
    write_backup,
)
from chaos_sheet.storage.campaign_reader import MAX_MEGABYTES
from chaos_sheet.storage.campaign_writer import CampaignWriter
from chaos_sheet.storage.files import (
    delete_file,
    move_folder,
    read_file,
    remove_stale_temporaries,
    retry_while_held,
    write_atomically,
)
from chaos_sheet.storage.packs import id_of
from chaos_sheet.storage.paths import home_folder

_CHUNK_BYTES = 1 << 18
_MAX_LEADERS_NAMED = 40
_MAX_NAME_LENGTH = 80
_ROUTINE_REASONS = (Reason.OPENED, Reason.SAVED)
"""Only these backups are pruned. The content of the others exists nowhere else."""
_TIME_FORMAT = "%Y-%m-%d-%H%M%S-%f"
_TIME_PATTERN = r"\d{4}-\d\d-\d\d-\d{6}-\d{6}"
_TABLE_BACKUP_NAME = re.compile(rf"(?P<game>\w+)-(?P<rest>.+)-(?P<time>{_TIME_PATTERN})(-\w+)?")


class _FileChanged(Exception):
    """A signal that a campaign's file no longer holds what was opened or saved."""


@frozen
class TableBackup:
    """A copy of a table's or catalogue's file, and the local time at which it was made."""

    path: Path
    id: str
    made: datetime

    @property
    def pack(self) -> str:
        """The name of the folder of the pack that it was in."""
        return self.path.parent.name


@frozen
class PackBackup:
    """The folder of a deleted pack, and the local time at which it was deleted."""

    folder: Path
    made: datetime


def with_campaign_summary(campaign: Campaign, label: BackupInfo) -> BackupInfo:
    """Returns `label` with a summary of the campaign filled in."""
    leaders = campaign.under(None)
    return evolve(
        label,
        name=campaign.name[:_MAX_NAME_LENGTH],
        day=campaign.day,
        imperial_year=campaign.imperial_year,
        count=len(leaders),
        leaders=tuple(leader.name[:_MAX_NAME_LENGTH] for leader in leaders[:_MAX_LEADERS_NAMED]),
        latest=label.latest[:_MAX_NAME_LENGTH],
    )


def path_key(path: Path | str) -> str:
    """Returns a short hash of a campaign's path, which names its backup folder and its lock."""
    if not path:
        return "new"
    real_path = os.fsencode(os.path.realpath(path))
    return hashlib.sha256(real_path).hexdigest()[:16]


def digest_of(parts: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    return digest.hexdigest()


class BackupStore:
    """The backups and recovery files in the home folder. Each campaign's backups have a folder."""

    def __init__(self) -> None:
        self.backups = home_folder() / "backups"
        self.recovery = home_folder() / "recovery"

    def listed(self, origin: Path | None = None) -> list[Backup]:
        """Returns the backups of the campaign at `origin`, or of all campaigns, latest first."""
        folder_pattern = path_key(origin) if origin else "*"
        return backups_in(self.backups, f"{folder_pattern}/*")

    def offered_for(self, path: Path) -> list[Backup]:
        """Returns the backups that may be of the campaign at this path, likeliest first.

        A damaged file cannot say where it was moved from. So after its own come those of any
        file of the same name, and if there are none, those of every file that is gone.
        """
        backups = self.listed()
        own = [backup for backup in backups if backup.path.parent.name == path_key(path)]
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
            if latest is None:
                continue
            for backup in backups_in(folder, latest.name.removesuffix(SUFFIX)):
                origins.append(backup.label.origin)
        return [Path(origin) for origin in origins if origin]

    def back_up(
        self, campaign: Campaign, campaign_writer: CampaignWriter, label: BackupInfo
    ) -> None:
        """Backs up the file just opened or saved, unless its latest backup is equal and intact."""
        origin = Path(label.origin)
        routine = _routine_only(self.listed(origin))
        latest = routine[0] if routine else None
        if latest and latest.label.digest == label.digest and latest.is_whole:
            return
        label = with_campaign_summary(campaign, label)
        try:
            self.keep(label, _read_in_chunks(origin, label.digest))
        except _FileChanged:
            self.keep(label, campaign_writer.parts(campaign, origin))

    def back_up_table(self, path: Path, pack: str, id: str = "") -> None:
        """Saves an uncompressed copy of a table's file, before that is replaced or removed.

        `pack` is the name of the pack's folder. `id` is needed only for a table in a sub-folder.
        """
        game, *rest = (id or id_of(Path(path.parent.name, path.name))).split("/")
        name = f"{game}-{'+'.join(rest)}-{_unique_name(_local_time())}.toml"
        content = read_file(path, MAX_MEGABYTES)
        write_atomically(self.backups / "tables" / pack / name, content, make_folders=True)

    def table_backups(self) -> list[TableBackup]:
        """Returns the copies that `back_up_table` has made, latest first."""
        found = []
        for path in self.backups.glob("tables/*/*.toml"):
            match = _TABLE_BACKUP_NAME.fullmatch(path.stem)
            if match and (made := _time_in(match["time"])):
                id = f"{match['game']}/{match['rest'].replace('+', '/')}"
                found.append(TableBackup(path, id, made))
        return sorted(found, key=lambda backup: backup.made, reverse=True)

    def take_pack(self, folder: Path) -> Path:
        """Moves a pack's whole folder into the backups, and returns where it now is."""
        destination = self.backups / "packs" / _unique_name(_local_time()) / folder.name
        move_folder(folder, destination)
        return destination

    def deleted_packs(self) -> list[PackBackup]:
        """Returns the folders that `take_pack` has moved, latest first."""
        found = []
        for folder in self.backups.glob("packs/*/*"):
            made = _time_in(folder.parent.name)
            if made and folder.is_dir():
                found.append(PackBackup(folder, made))
        return sorted(found, key=lambda backup: backup.made, reverse=True)

    def keep(self, label: BackupInfo, parts: Iterable[bytes]) -> None:
        """Writes a backup, and prunes the older routine backups of the same campaign."""
        path = self._path_for(label)
        write_backup(path, label, parts)
        remove_stale_temporaries(path.parent)
        routine = _routine_only(backups_in(path.parent))
        for backup in prunable_backups(routine, datetime.now(UTC)):
            with suppress(OSError):
                delete_file(backup.path)

    def rescue(self) -> list[Backup]:
        """Moves the recovery files of dead windows to the backups. Returns them, latest first."""
        rescued = []
        remove_stale_temporaries(self.recovery)
        for recovery in backups_in(self.recovery):
            from filelock import FileLock

            lock = lock_path(recovery.path)
            destination = self._path_for(recovery.label)
            # A running window holds its lock, and the resulting Timeout is an OSError.
            with suppress(OSError):
                with FileLock(lock, timeout=0):
                    destination.parent.mkdir(parents=True, exist_ok=True)
                    moved_path = retry_while_held(partial(recovery.path.replace, destination))
                    rescued.append(Backup(moved_path, recovery.label))
                delete_file(lock)
        return rescued

    def _path_for(self, label: BackupInfo) -> Path:
        return self.backups / path_key(label.origin) / f"{_unique_name(label.made)}{SUFFIX}"


def _read_in_chunks(path: Path, digest: str) -> Iterator[bytes]:
    """Yields a file's content. Raises `_FileChanged` if it is gone, or turns out not to match."""
    found = hashlib.sha256()
    try:
        with retry_while_held(lambda: path.open("rb")) as file:
            while chunk := file.read(_CHUNK_BYTES):
                found.update(chunk)
                yield chunk
    except OSError:
        raise _FileChanged from None
    if found.hexdigest() != digest:
        raise _FileChanged


def _routine_only(backups: Iterable[Backup]) -> list[Backup]:
    return [backup for backup in backups if backup.label.reason in _ROUTINE_REASONS]


def _local_time() -> datetime:
    """Returns a later time at every call, although on Windows the clock ticks only every 16 ms."""
    return datetime.fromtimestamp(next_time() / 1e6)


def _unique_name(time: datetime) -> str:
    """Returns the time and a random suffix, as another window may have the same time."""
    return f"{time:{_TIME_FORMAT}}-{secrets.token_hex(3)}"


def _time_in(name: str) -> datetime | None:
    """Returns the time with which a `_unique_name` begins, or None for any other name."""
    match = re.match(_TIME_PATTERN, name)
    try:
        return datetime.strptime(match[0], _TIME_FORMAT) if match else None
    except ValueError:
        return None


def lock_path(recovery: Path) -> Path:
    """Returns the path of a recovery file's lock, which the system frees when its window dies."""
    return recovery.with_suffix(".lock")
