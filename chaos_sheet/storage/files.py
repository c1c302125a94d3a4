"""Reading TOML and writing any file safely."""

import errno
import os
import secrets
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from time import time
from typing import Any, BinaryIO

import tomli

from chaos_sheet.errors import UserError

_SCRAP = ".chaos-sheet-*.tmp"


class FileError(UserError):
    def __init__(self, path: Path, problem: str) -> None:
        super().__init__(f"{path}: {problem}")


def read_file(path: Path, most_megabytes: int) -> bytes:
    most = most_megabytes * 1_000_000
    try:
        if not path.is_file() and path.exists():
            raise FileError(path, "cannot be read: it is not a file.")
        if path.stat().st_size > most:
            raise FileError(path, f"the file is larger than the limit of {most_megabytes} MB.")
        return path.read_bytes()
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}.") from error


def first_bytes(path: Path, count: int) -> bytes:
    """Returns the start of a file, or nothing if there is no such file."""
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(count)
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}.") from error


def read_toml(path: Path, most_megabytes: int) -> dict[str, Any]:
    return parse_toml(path, read_file(path, most_megabytes))


def parse_toml(path: Path, raw: bytes) -> dict[str, Any]:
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
    if type(version) is not int or version < 1:
        raise FileError(path, "format: expected a whole number from 1 up.")
    if version > newest:
        problem = f"it is in format {version}, from a newer Chaos Sheet. This one reads {newest}."
        raise FileError(path, problem)


def encode(path: Path, text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        near = text[max(0, error.start - 20) : error.start].splitlines()[-1]
        raise FileError(path, f"not saved: a broken character follows {near!r}.") from error


def write_safely(path: Path, data: bytes, make_folders: bool = False) -> None:
    with replacing(path, make_folders) as file:
        file.write(data)


@contextmanager
def replacing(
    path: Path, make_folders: bool = False, last_look: Callable[[], object] = tuple
) -> Iterator[BinaryIO]:
    """Whatever goes wrong, the file is either as it was or wholly new.

    `last_look` is called just before the old one goes, and may raise to keep it.
    """
    # Resolved, so that saving through a link changes the file and keeps the link.
    target = Path(os.path.realpath(path))
    beside = target.parent / _SCRAP.replace("*", secrets.token_hex(4))
    try:
        if make_folders:
            target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise FileError(path, "cannot be written: it is read-only, or not a file.")
        try:
            with beside.open("xb") as file:
                yield file
                file.flush()
                _sync(file.fileno())
            if target.exists():
                shutil.copymode(target, beside)
            last_look()
            beside.replace(target)
        finally:
            beside.unlink(missing_ok=True)
        _sync_folder(target.parent)
    except OSError as error:
        raise FileError(path, f"cannot be written: {error.strerror}.") from error


def sweep(folder: Path) -> None:
    """Clear away what a killed save left. Anything recent may be another's save under way."""
    for scrap in folder.glob(_SCRAP):
        with suppress(OSError):
            if scrap.stat().st_mtime < time() - 3600:
                scrap.unlink()


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """A new folder, which appears whole or not at all."""
    beside = folder.parent / _SCRAP.replace("*", secrets.token_hex(4))
    try:
        beside.mkdir()
        for name, data in files.items():
            (beside / name).parent.mkdir(exist_ok=True)
            (beside / name).write_bytes(data)
        beside.rename(folder)
    except OSError as error:
        shutil.rmtree(beside, ignore_errors=True)
        raise FileError(folder, f"cannot be written: {error.strerror}.") from error


def _sync(handle: int) -> None:
    try:
        os.fsync(handle)
    except OSError as error:
        # Some shared and mounted file systems have no way to sync. The data is written even so.
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):
            raise


def _sync_folder(folder: Path) -> None:
    """The new file is in place by now, so a folder that refuses this is no failure to save."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
