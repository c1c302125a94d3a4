"""Backups: gzipped campaigns, each with a first line that says what it holds."""

import gzip
import json
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from itertools import groupby
from pathlib import Path

from attrs import asdict, field, frozen
from cattrs.errors import BaseValidationError

from chaos_sheet.storage.campaign_reader import MAX_MEGABYTES
from chaos_sheet.storage.embedded_rules import any_converter
from chaos_sheet.storage.files import FileError, replacing

SUFFIX = ".toml.gz"
_LATEST_KEPT = 10
_PERIODS = (
    (timedelta(days=1), "%Y-%m-%d %H"),
    (timedelta(days=14), "%Y-%m-%d"),
    (timedelta(weeks=8), "%G %V"),
)
"""Up to each age, the period is an hour, a day or a week; and after that, a month."""
_LONGEST_LABEL = 20_000_000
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
    """Text that stood in a field, and had not yet been entered."""

    place: str
    text: str


def next_time() -> int:
    """Returns the time in microseconds. It always goes up, though a clock may tick slowly."""
    global _latest_time
    _latest_time = max(int(1e6 * datetime.now(UTC).timestamp()), _latest_time + 1)
    return _latest_time


@frozen(kw_only=True)
class BackupInfo:
    reason: Reason
    time: int = field(factory=next_time)
    origin: str = ""
    """The campaign's own file."""
    digest: str = ""
    """Of that file, as it then was."""
    name: str = ""
    day: int = 0
    count: int = 0
    leaders: tuple[str, ...] = ()
    latest: str = ""
    """What had last been done."""
    typed: tuple[TypedText, ...] = ()

    @property
    def made(self) -> datetime:
        return datetime.fromtimestamp(self.time / 1e6, UTC)


@frozen
class Backup:
    path: Path
    label: BackupInfo

    @property
    def is_whole(self) -> bool:
        with suppress(OSError, EOFError, zlib.error), gzip.open(self.path) as file:
            while file.read(1 << 20):
                pass
            return True
        return False

    def read(self) -> bytes:
        most = MAX_MEGABYTES * 1_000_000
        try:
            with gzip.open(self.path) as file:
                file.readline(_LONGEST_LABEL)
                return b"".join(iter(lambda: file.read(min(1 << 24, most - file.tell())), b""))
        except (OSError, EOFError, zlib.error) as error:
            raise FileError(self.path, "this backup is damaged or gone.") from error


def write_backup(
    path: Path, label: BackupInfo, parts: Iterable[bytes], squeeze: bool = True
) -> None:
    with (
        replacing(path, make_folders=True) as file,
        gzip.GzipFile("", "wb", int(squeeze), file) as packed,
    ):
        packed.write(f"# {json.dumps(asdict(label))}\n".encode())
        packed.writelines(parts)


def backups_in(folder: Path, pattern: str = "*") -> list[Backup]:
    """Latest first. A file that is none is passed over."""
    found = []
    for path in folder.glob(pattern + SUFFIX):
        with (
            suppress(OSError, EOFError, zlib.error, ValueError, BaseValidationError),
            gzip.open(path) as file,
        ):
            label = json.loads(file.readline(_LONGEST_LABEL).removeprefix(b"#"))
            if isinstance(label, dict) and "occasion" in label:
                label["reason"] = _FORMAT_1_REASONS.get(str(label.pop("occasion")))
            found.append(Backup(path, any_converter().structure(label, BackupInfo)))
    return sorted(found, key=lambda each: -each.label.time)


def surplus(backups: Sequence[Backup], now: datetime) -> list[Backup]:
    """Of backups that are latest first, those between the first and the last of their period."""

    def period(backup: Backup) -> str:
        made = backup.label.made
        return made.strftime(next((form for age, form in _PERIODS if now - made < age), "%Y-%m"))

    between = (backup for _, run in groupby(backups, period) for backup in list(run)[1:-1])
    return [backup for backup in between if backup not in backups[:_LATEST_KEPT]]
