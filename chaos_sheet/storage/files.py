"""File helpers: reading with size limits, parsing TOML, and writing atomically."""

import errno
import os
import secrets
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from time import sleep, time
from typing import Any, BinaryIO, TypeVar

import tomli

from chaos_sheet.errors import UserError

_TEMPORARY_PATTERN = ".chaos-sheet-*.tmp"
_STALE_AFTER_SECONDS = 3600
_FILES_CAN_BE_HELD = sys.platform == "win32"
_RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)
"""Seconds to wait after each failure: two in all."""

T = TypeVar("T")


class FileError(UserError):
    """A problem with a file or folder. The message begins with its path."""

    def __init__(self, path: Path, problem: str) -> None:
        super().__init__(f"{path}: {problem}")


def retry_while_held(operation: Callable[[], T]) -> T:
    """Returns the result of a file operation, which is tried again if the file is in use.

    Windows refuses to replace, rename or delete a file that another program has open, and virus
    scanners, the indexer and sync folders open every new file for a moment.
    """
    if not _FILES_CAN_BE_HELD:
        return operation()
    for pause in _RETRY_PAUSES:
        with suppress(PermissionError):
            return operation()
        sleep(pause)
    try:
        return operation()
    except PermissionError as error:
        reason = "another program has it open, or access is denied"
        raise PermissionError(error.errno, reason) from error


def delete_file(path: Path) -> None:
    """Deletes a file if it is there. Raises OSError if that fails."""
    retry_while_held(partial(path.unlink, missing_ok=True))


def move_folder(folder: Path, destination: Path) -> None:
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        try:
            retry_while_held(partial(folder.rename, destination))
        except OSError as error:
            # Only to another disk: this copies and deletes, so a held file would leave half behind.
            if error.errno != errno.EXDEV:
                raise
            shutil.move(folder, destination)
    except OSError as error:
        raise FileError(folder, f"cannot be moved: {error.strerror or error}.") from error


def read_file(path: Path, max_megabytes: int) -> bytes:
    max_bytes = max_megabytes * 1_000_000
    try:
        if not path.is_file() and path.exists():
            raise FileError(path, "cannot be read: it is not a file.")
        if path.stat().st_size > max_bytes:
            raise FileError(path, f"the file is larger than the limit of {max_megabytes} MB.")
        return retry_while_held(path.read_bytes)
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}.") from error


def first_bytes(path: Path, count: int) -> bytes:
    """Returns the start of a file, or nothing if there is no such file."""
    try:
        if not path.is_file():
            return b""
        with retry_while_held(lambda: path.open("rb")) as file:
            return file.read(count)
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}.") from error


def read_toml(path: Path, max_megabytes: int) -> dict[str, Any]:
    return parse_toml(path, read_file(path, max_megabytes))


def parse_toml(path: Path, raw: bytes) -> dict[str, Any]:
    """Returns the data in `raw`, which must not be empty. `path` is only for error messages."""
    try:
        data = tomli.loads(raw.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FileError(path, f"line {line}: not UTF-8 text. Save it as UTF-8.") from error
    except tomli.TOMLDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise FileError(path, f"{place}: not valid TOML: {error.msg}.") from error
    except (RecursionError, ValueError) as error:
        raise FileError(path, "its values are nested too deeply, or too long.") from error
    if not data:
        raise FileError(path, "the file is empty.")
    return data


def check_format(path: Path, version: object, newest: int) -> None:
    """Raises FileError unless `version` is a format number from 1 to `newest`."""
    if type(version) is not int or version < 1:
        raise FileError(path, "format: expected a whole number from 1 up.")
    if version > newest:
        problem = f"it is in format {version}, from a newer Chaos Sheet. This one reads {newest}."
        raise FileError(path, problem)


def encode(path: Path, text: str) -> bytes:
    """Returns `text` as UTF-8. `path` is only for error messages."""
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        preceding = text[max(0, error.start - 20) : error.start]
        near = preceding.splitlines()[-1]
        raise FileError(path, f"not saved: a broken character follows {near!r}.") from error


def write_atomically(path: Path, data: bytes, make_folders: bool = False) -> None:
    """Writes a file atomically."""
    with atomic_writer(path, make_folders) as file:
        file.write(data)


@contextmanager
def atomic_writer(
    path: Path, make_folders: bool = False, before_replace: Callable[[], object] | None = None
) -> Iterator[BinaryIO]:
    """Yields a temporary file, which atomically replaces `path` when the block ends.

    Whatever goes wrong, the file at `path` is either as it was or wholly new.
    `before_replace` is called at the last moment, and may raise to keep the old file.
    """
    # Resolved, so that saving through a link changes the file and keeps the link.
    target = Path(os.path.realpath(path))
    temporary = _temporary_path_in(target.parent)

    def replace() -> None:
        # Before every try, as a sync folder may be holding the file in order to change it.
        if before_replace is not None:
            before_replace()
        temporary.replace(target)

    try:
        if make_folders:
            target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise FileError(path, "cannot be written: it is read-only, or not a file.")
        try:
            with temporary.open("xb") as file:
                yield file
                file.flush()
                _sync(file.fileno())
            if target.exists():
                shutil.copymode(target, temporary)
            retry_while_held(replace)
        finally:
            with suppress(OSError):
                delete_file(temporary)
        _sync_folder(target.parent)
    except OSError as error:
        raise FileError(path, f"cannot be written: {error.strerror}.") from error


def remove_stale_temporaries(folder: Path) -> None:
    """Deletes the temporary files of killed saves, except recent ones, which may be in use."""
    for temporary in folder.glob(_TEMPORARY_PATTERN):
        with suppress(OSError):
            if temporary.stat().st_mtime < time() - _STALE_AFTER_SECONDS:
                temporary.unlink()


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """Creates a folder of these files, by relative path. It appears whole or not at all."""
    temporary = _temporary_path_in(folder.parent)
    try:
        temporary.mkdir()
        for name, data in files.items():
            (temporary / name).parent.mkdir(exist_ok=True)
            (temporary / name).write_bytes(data)
        retry_while_held(partial(temporary.rename, folder))
    except OSError as error:
        shutil.rmtree(temporary, ignore_errors=True)
        raise FileError(folder, f"cannot be written: {error.strerror}.") from error


def _temporary_path_in(folder: Path) -> Path:
    return folder / _TEMPORARY_PATTERN.replace("*", secrets.token_hex(4))


def _sync(handle: int) -> None:
    try:
        os.fsync(handle)
    except OSError as error:
        # Some shared and mounted file systems have no way to sync. The data is written even so.
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):
            raise


def _sync_folder(folder: Path) -> None:
    """Flushes a folder to disk. Errors are ignored, as the new file is already in place."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
