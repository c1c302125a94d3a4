"""Backups: gzipped campaigns, each with a first line that says what it holds."""

import gzip
import json
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from io import BufferedWriter
from itertools import groupby
from pathlib import Path

from attrs import asdict, field, frozen
from cattrs.errors import BaseValidationError

from chaos_sheet.storage.campaign_reader import MAX_MEGABYTES
from chaos_sheet.storage.embedded_rules import general_converter
from chaos_sheet.storage.files import FileError, atomic_writer

SUFFIX = ".toml.gz"
_LATEST_KEPT = 10
_PERIODS = (
    (timedelta(days=1), "%Y-%m-%d %H"),
    (timedelta(days=14), "%Y-%m-%d"),
    (timedelta(weeks=8), "%G %V"),
)
"""Pairs of an age and a date format. Younger backups are grouped by that hour, day or week."""
_MONTH_FORMAT = "%Y-%m"
_CHUNK_BYTES = 1 << 18
_READ_CHUNK_BYTES = 1 << 24
_MAX_LABEL_BYTES = 20_000_000
_FORMAT_1_REASONS = {
    "As opened": "opened",
    "As saved": "saved",
    "Before it was saved over": "saved-over",
    "Unsaved work": "unsaved",
}
_latest_time = 0


class Reason(StrEnum):
    """Why a backup was made."""

    OPENED = "opened"
    SAVED = "saved"
    SAVED_OVER = "saved-over"
    UPGRADED = "upgraded"
    UNSAVED = "unsaved"


@frozen
class TypedText:
    """Text that had been typed into a field, but not yet committed."""

    place: str
    text: str


def next_time() -> int:
    """Returns the time in microseconds. It rises with every call, even on a coarse clock."""
    global _latest_time
    now = int(1e6 * datetime.now(UTC).timestamp())
    _latest_time = max(now, _latest_time + 1)
    return _latest_time


@frozen(kw_only=True)
class BackupInfo:
    """A backup's label: a summary of the campaign, stored as JSON on the first line."""

    reason: Reason
    time: int = field(factory=next_time)
    origin: str = ""
    """The path of the campaign's own file."""
    digest: str = ""
    """The SHA-256 of that file at the time."""
    name: str = ""
    day: int = 0
    imperial_year: int | None = None
    count: int = 0
    """How many leaders the campaign had. `leaders` may name only the first of them."""
    leaders: tuple[str, ...] = ()
    latest: str = ""
    """A description of the last change to the campaign."""
    typed: tuple[TypedText, ...] = ()

    @property
    def made(self) -> datetime:
        return datetime.fromtimestamp(self.time / 1e6, UTC)


@frozen
class Backup:
    """A backup file and its label."""

    path: Path
    label: BackupInfo

    @property
    def is_whole(self) -> bool:
        """Whether the file can be decompressed to its end."""
        with suppress(OSError, EOFError, zlib.error), gzip.open(self.path) as file:
            while file.read(_CHUNK_BYTES):
                pass
            return True
        return False

    def read(self) -> bytes:
        """Returns the campaign without the label, cut off at the size limit for campaigns."""
        max_bytes = MAX_MEGABYTES * 1_000_000
        try:
            with gzip.open(self.path) as file:
                file.readline(_MAX_LABEL_BYTES)
                chunks = []
                while chunk := file.read(min(_READ_CHUNK_BYTES, max_bytes - file.tell())):
                    chunks.append(chunk)
                return b"".join(chunks)
        except (OSError, EOFError, zlib.error) as error:
            raise FileError(self.path, "this backup is damaged or gone.") from error


def write_backup(
    path: Path, label: BackupInfo, parts: Iterable[bytes], compress: bool = True
) -> None:
    """Writes a backup atomically. Without `compress`, it is gzip with no compression."""
    level = 1 if compress else 0
    with (
        atomic_writer(path, make_folders=True) as file,
        gzip.GzipFile(filename="", mode="wb", compresslevel=level, fileobj=file) as gzip_file,
        # zlib lets the window's thread run only while it is given large pieces.
        BufferedWriter(gzip_file, _CHUNK_BYTES) as buffered,
    ):
        buffered.write(f"# {json.dumps(asdict(label))}\n".encode())
        buffered.writelines(parts)


def backups_in(folder: Path, pattern: str = "*") -> list[Backup]:
    """Returns the backups that match, latest first. Files with no readable label are skipped."""
    found = []
    for path in folder.glob(pattern + SUFFIX):
        with (
            suppress(OSError, EOFError, zlib.error, ValueError, BaseValidationError),
            gzip.open(path) as file,
        ):
            label = json.loads(file.readline(_MAX_LABEL_BYTES).removeprefix(b"#"))
            if isinstance(label, dict) and "occasion" in label:
                label["reason"] = _FORMAT_1_REASONS.get(str(label.pop("occasion")))
            found.append(Backup(path, general_converter().structure(label, BackupInfo)))
    return sorted(found, key=lambda backup: -backup.label.time)


def prunable_backups(backups: Sequence[Backup], now: datetime) -> list[Backup]:
    """Returns the backups that may be deleted, given a list that is latest first.

    The latest few are kept, and so are the first and the last of each period.
    """
    latest = backups[:_LATEST_KEPT]
    deletable = []
    for _, same_period in groupby(backups, key=lambda backup: _period_of(backup, now)):
        for backup in list(same_period)[1:-1]:
            if backup not in latest:
                deletable.append(backup)
    return deletable


def _period_of(backup: Backup, now: datetime) -> str:
    """Returns a name for the hour, day, week or month of a backup: the older, the longer."""
    made_at = backup.label.made
    for max_age, date_format in _PERIODS:
        if now - made_at < max_age:
            return made_at.strftime(date_format)
    return made_at.strftime(_MONTH_FORMAT)
