"""The reader and writer of packs. A pack is a folder of tables and catalogues."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from enum import StrEnum
from functools import cache, partial
from itertools import count
from pathlib import Path, PurePath
from stat import S_ISDIR
from typing import Any

import tomli_w
from attrs import frozen
from cattrs import Converter
from cattrs.errors import BaseValidationError

from chaos_sheet.domain.games.registry import GENERAL, MAIN_GAME, TABLE_FOLDERS, tables_of
from chaos_sheet.engine.dice import Dice
from chaos_sheet.engine.library import Pack
from chaos_sheet.engine.tables import Catalogue, Entry, Row, Source, Table
from chaos_sheet.errors import UserError
from chaos_sheet.file_names import is_reserved
from chaos_sheet.storage.comments import Line, commented_lines_at, with_comments
from chaos_sheet.storage.converter import explain, strict_converter
from chaos_sheet.storage.entries import ID, read_entry
from chaos_sheet.storage.files import (
    FileError,
    check_format,
    delete_file,
    encode,
    read_toml,
    retry_while_held,
    write_atomically,
)
from chaos_sheet.storage.paths import own_pack_folders

FORMAT = 1
MAX_MEGABYTES = 20
MAX_ROWS = 20_000
PACK_FILE = "pack.toml"
_RESERVED_MARK = "~"
"""Follows a part of an id that Windows reserves, in a path. No id can have it."""


class PackKind(StrEnum):
    """The kind of a pack, which decides whether and where new campaigns use it by default."""

    OWN = "own"
    RECEIVED = "received"
    """From someone else. New campaigns put it beneath the GM's own."""
    ONE_CAMPAIGN = "one-campaign"
    """New campaigns leave it out."""


@frozen
class PackInfo:
    """What a pack's `pack.toml` says."""

    kind: PackKind | None = None
    """None if the pack is from format 1, or was made by hand."""
    name: str = ""
    """What the pack is called, if that is not the name of its folder."""


@frozen(kw_only=True)
class _Heading:
    """The keys at the top of a table's or catalogue's file."""

    name: str
    source: Source = Source.HOUSE
    text: str = ""
    credit: str = ""
    dice: Dice | None = None
    gives: str | None = None
    limit: int | None = None
    removed: tuple[str, ...] = ()


def check_is_pack(folder: Path) -> None:
    if not folder.is_dir():
        raise FileError(folder, "there is no such pack folder.")


def read_pack(folder: Path) -> Pack:
    """Returns the pack in a folder. Bad files are listed in its `unreadable`, with the reason."""
    check_is_pack(folder)
    files = []
    unreadable = {}
    for path in files_in(folder):
        id = id_of(path.relative_to(folder))
        try:
            files.append(read_table(path, id))
        except FileError as error:
            unreadable[id] = str(error)
    return Pack(files, unreadable)


class FilesOnDemand(Mapping[str, Catalogue]):
    """The files of a pack that is known to be sound, each read when it is first asked for."""

    def __init__(self, folder: Path) -> None:
        self._paths = {f"{path.parent.name}/{path.stem}": path for path in folder.glob("*/*.toml")}
        self._read: dict[str, Catalogue] = {}

    def __getitem__(self, id: str) -> Catalogue:
        if id not in self._read:
            self._read[id] = read_table(self._paths[id], id)
        return self._read[id]

    def __contains__(self, id: object) -> bool:
        return id in self._paths

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)


def files_in(folder: Path) -> list[Path]:
    """Returns the paths of a pack's tables and catalogues, sorted."""
    paths = []
    for path in sorted(folder.rglob("*.[tT][oO][mM][lL]")):
        # Editors and macOS leave hidden files beside the real ones.
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path != folder / PACK_FILE and not is_hidden:
            paths.append(path)
    return paths


def read_info(folder: Path) -> PackInfo:
    path = folder / PACK_FILE
    if not path.exists():
        return PackInfo()
    try:
        data = read_toml(path, max_megabytes=1)
        return plain_converter(GENERAL).structure(data, PackInfo)
    except (BaseValidationError, ValueError) as error:
        raise FileError(path, explain(error, "")) from error


def format_1_packs() -> list[str]:
    """Returns the folder names of the packs that a campaign in format 1 has: those of no kind."""
    names = []
    for folder in own_pack_folders():
        with suppress(FileError):
            if read_info(folder).kind is None:
                names.append(folder.name)
    return names


def write_info(folder: Path, info: PackInfo) -> None:
    """Writes a pack's `pack.toml`, or removes it if there is nothing to say."""
    path = folder / PACK_FILE
    data = plain_converter(GENERAL).unstructure(info)
    if data or commented_lines_at(path, MAX_MEGABYTES):
        # A file with no key at all could not be read.
        _rewrite(path, tomli_w.dumps(data or {"name": ""}))
    else:
        _remove(path)


def write_kind(folder: Path, kind: PackKind) -> None:
    write_info(folder, PackInfo(kind))


def file_stamp(path: Path) -> object:
    """Returns a value that changes when the file does: True for a folder, None if it is absent."""
    try:
        status = path.stat()
    except OSError:
        return None
    if S_ISDIR(status.st_mode):
        return True
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def set_aside(path: Path) -> Path:
    """Renames a file to an unused name that no pack reads, and returns the new path."""
    candidates = (path.with_name(f"{path.name}.theirs-{number}") for number in count(1))
    try:
        unused = next(candidate for candidate in candidates if not candidate.exists())
        return retry_while_held(partial(path.rename, unused))
    except OSError as error:
        raise FileError(path, f"cannot be set aside: {error.strerror}.") from error


def path_of(folder: Path, id: str) -> Path:
    """Returns the path of a table in a pack. Raises UserError if the id is not valid."""
    parts = id.split("/")
    game, *rest = parts
    if game not in TABLE_FOLDERS or not rest or not all(map(ID.fullmatch, parts)):
        raise UserError(f'"{id}" is no id for a table. Write it like {MAIN_GAME}/my-table.')
    marked_parts = [part + _RESERVED_MARK if is_reserved(part) else part for part in parts]
    path = folder / f"{'/'.join(marked_parts)}.toml"
    if marked_parts != parts and not path.exists():
        # Other systems allow the name, so an older or hand-made pack may have it.
        unmarked_path = folder / f"{id}.toml"
        if unmarked_path.is_file():
            return unmarked_path
    return path


def id_of(path_in_pack: PurePath) -> str:
    """Returns the id of the table at a path, which is relative to its pack's folder."""
    parts = []
    for part in path_in_pack.with_suffix("").parts:
        unmarked = part.removesuffix(_RESERVED_MARK)
        parts.append(unmarked if is_reserved(unmarked) else part)
    return "/".join(parts)


def write_table(folder: Path, file: Catalogue, comments: Sequence[Line] = ()) -> Path:
    """Writes a table or catalogue into a pack, making the folder if need be. Returns its path.

    The `comments` are added to those of the file that it replaces.
    """
    path = path_of(folder, file.id)
    game = file.id.partition("/")[0]
    converter = plain_converter(game)
    rolled = isinstance(file, Table)
    heading = _Heading(name=file.name, text=file.text, credit=file.credit, removed=file.removed)
    data = {"format": FORMAT, "source": file.source.value, **converter.unstructure(heading)}
    if isinstance(file, Table):
        data["dice"] = str(file.dice)
    parts = [tomli_w.dumps(data)]
    for entry in file.entries:
        fields = converter.unstructure(entry)
        del fields["home"]
        if entry.source is file.source:
            del fields["source"]
        # An empty `gives` is written out, or the file's usual one would take its place.
        if not entry.gives and tables_of(game).vocabulary.default_gives(file.id):
            fields["gives"] = ""
        parts.append(_as_section("rows" if rolled else "entries", fields))
    _rewrite(path, "\n".join(parts), comments)
    return path


def _rewrite(path: Path, text: str, more_comments: Sequence[Line] = ()) -> None:
    """Writes a file, keeping the comments of the one that it replaces."""
    comments = [*commented_lines_at(path, MAX_MEGABYTES), *more_comments]
    [content] = with_comments([encode(path, text)], comments)
    write_atomically(path, content, make_folders=True)


def remove_table(folder: Path, id: str) -> None:
    _remove(path_of(folder, id))


def _remove(path: Path) -> None:
    try:
        delete_file(path)
    except OSError as error:
        raise FileError(path, f"cannot be removed: {error.strerror}.") from error


def remove_empty_pack(folder: Path) -> None:
    """Removes a pack's folder, unless something else has put tables in it."""
    if files_in(folder):
        return
    with suppress(OSError):
        delete_file(folder / PACK_FILE)
    game_folders = [folder / game for game in TABLE_FOLDERS]
    for directory in (*game_folders, folder):
        with suppress(OSError):
            retry_while_held(directory.rmdir)


def _as_section(key: str, fields: dict[str, Any]) -> str:
    # tomli-w writes a short list of tables inline, and a second one could not then follow it.
    text = tomli_w.dumps({key: fields})
    return f"[[{key}]]" + text.removeprefix(f"[{key}]")


@cache
def plain_converter(game: str) -> Converter:
    """Returns a game's shared converter, which writes rules in full and not as keys."""
    return strict_converter(tables_of(game).vocabulary)


def read_table(path: Path, id: str) -> Catalogue:
    """Returns the table or catalogue in a file. Raises FileError if it cannot be read."""
    game, _, rest = id.partition("/")
    if game not in TABLE_FOLDERS or not rest:
        raise FileError(path, f"a table belongs in a game's folder: {', '.join(TABLE_FOLDERS)}.")
    data = read_toml(path, MAX_MEGABYTES)
    check_format(path, data.pop("format", FORMAT), FORMAT)
    key = "rows" if "dice" in data else "entries"
    if "rows" in data and key != "rows":
        raise FileError(path, '"dice" is missing.')
    listed = data.pop(key, [])
    try:
        heading = plain_converter(game).structure(data, _Heading)
    except (BaseValidationError, ValueError) as error:
        raise FileError(path, explain(error, "")) from error
    entries = _read_entries(path, game, id, heading, listed)
    common: dict[str, Any] = {
        "id": id,
        "name": heading.name,
        "source": heading.source,
        "text": heading.text,
        "credit": heading.credit,
        "file": str(path),
    }
    if heading.dice is None:
        return Catalogue(**common, entries=entries, removed=heading.removed)
    rows = [entry for entry in entries if isinstance(entry, Row)]
    return Table(**common, dice=heading.dice, entries=rows)


def _read_entries(path: Path, game: str, id: str, heading: _Heading, listed: Any) -> list[Entry]:
    """Returns a file's rows or entries, which take their defaults from its heading."""
    rolled = heading.dice is not None
    key = "rows" if rolled else "entries"
    noun = "row" if rolled else "entry"
    if not (isinstance(listed, list) and all(isinstance(item, dict) for item in listed)):
        raise FileError(path, f"each {noun} must start with [[{key}]].")
    if len(listed) > MAX_ROWS:
        raise FileError(path, f"it has more than the limit of {MAX_ROWS:,} {key}.")
    gives = heading.gives or tables_of(game).vocabulary.default_gives(id)
    inherited = {"source": heading.source.value, "gives": gives, "limit": heading.limit}
    defaults = {name: value for name, value in inherited.items() if value is not None}
    entries: dict[str, Entry] = {}
    for number, data in enumerate(listed, start=1):
        place = f"{noun} {number}"
        if "id" in data:
            place += f' ("{data["id"]}")'
        try:
            if rolled and "roll" not in data:
                raise ValueError('"roll" is missing')
            if not rolled and "roll" in data:
                raise ValueError('a "roll" needs the file\'s "dice"')
            fields = {**defaults, **data, "home": id}
            entry = read_entry(plain_converter(game), tables_of(game).vocabulary, fields)
        except (BaseValidationError, ValueError) as error:
            raise FileError(path, f"{place}: {explain(error, '')}") from error
        if entry.id in entries:
            raise FileError(path, f"{place}: an earlier {noun} has the same id.")
        entries[entry.id] = entry
    return list(entries.values())
