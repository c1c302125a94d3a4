"""Pack archives: a pack zipped into a single file, for sharing."""

import io
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from chaos_sheet.engine.tables import Catalogue
from chaos_sheet.errors import UserError
from chaos_sheet.storage.files import FileError, write_atomically
from chaos_sheet.storage.packs import (
    MAX_MEGABYTES,
    PACK_FILE,
    id_of,
    path_of,
    read_pack,
    write_table,
)

SUFFIX = ".chaospack"
MAX_FILES = 2_000


def write_archive(files: Iterable[Catalogue], path: Path) -> None:
    data = io.BytesIO()
    with (
        _temporary_folder() as folder,
        zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for file in files:
            written = write_table(Path(folder), file)
            archive.write(written, written.relative_to(folder))
    write_atomically(path, data.getvalue())


def read_archive(path: Path) -> list[Catalogue]:
    """Returns the tables in an archive. Raises FileError if any of them cannot be read.

    Only files named like tables are unpacked, so none can land outside the temporary folder.
    """
    try:
        with _temporary_folder() as folder, zipfile.ZipFile(path) as archive:
            _unpack(path, archive, Path(folder))
            pack = read_pack(Path(folder))
            if pack.unreadable:
                reason = next(iter(pack.unreadable.values()))
                # The reason begins with the file's path, of which the temporary part is no use.
                raise FileError(path, reason.removeprefix(folder).lstrip("/\\"))
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}.") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise FileError(path, "this is not a shared pack, or it is damaged.") from error
    if not pack.files:
        raise FileError(path, "there are no tables in it.")
    return list(pack.files)


def _temporary_folder() -> TemporaryDirectory[str]:
    # On Windows a virus scanner may still have its files open when it is deleted.
    return TemporaryDirectory(ignore_cleanup_errors=True)


def _unpack(path: Path, archive: zipfile.ZipFile, folder: Path) -> None:
    members = [
        member
        for member in archive.infolist()
        if member.filename.endswith(".toml") and member.filename != PACK_FILE
    ]
    total_bytes = sum(member.file_size for member in members)
    if len(members) > MAX_FILES or total_bytes > MAX_MEGABYTES * 1_000_000:
        raise FileError(path, f"it holds more than {MAX_FILES:,} files or {MAX_MEGABYTES} MB.")
    for member in members:
        target = _target(path, folder, member.filename)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(archive.read(member))


def _target(archive: Path, folder: Path, name: str) -> Path:
    try:
        return path_of(folder, id_of(PurePosixPath(name)))
    except UserError as error:
        raise FileError(archive, str(error)) from error
