"""The installed packs, and the library of tables that a choice of them makes."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

from attrs import evolve, field, frozen

from chaos_sheet.bundled import TABLES
from chaos_sheet.domain.campaign import CampaignPacks
from chaos_sheet.domain.games.registry import TABLE_FOLDERS
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue, Table, make_id, unused_id
from chaos_sheet.errors import UserError
from chaos_sheet.storage.files import FileError
from chaos_sheet.storage.packs import (
    PACK_FILE,
    FilesOnDemand,
    PackInfo,
    file_stamp,
    files_in,
    path_of,
    read_info,
    read_pack,
    write_kind,
)
from chaos_sheet.storage.packs import PackKind as PackKind
from chaos_sheet.storage.paths import own_pack_folders, own_packs_folder

FIRST_PACK = "My tables"


@frozen(eq=False)
class InstalledPack:
    """An immutable snapshot of one pack's folder.

    `files` holds its tables and catalogues by id, and `unreadable` the error for each that failed.
    """

    folder: Path
    files: Mapping[str, Catalogue] = field(factory=dict)
    unreadable: Mapping[str, str] = field(factory=dict)
    kind: PackKind | None = None
    given_name: str = ""
    """What it is called, if that is not the name of its folder."""

    @classmethod
    def read(cls, folder: Path) -> "InstalledPack":
        pack = read_pack(folder)
        files = {file.id: file for file in pack.files}
        try:
            info = read_info(folder)
        except FileError as error:
            unreadable = {**pack.unreadable, PACK_FILE: str(error)}
            # This kind keeps the pack out of every campaign that has not asked for it.
            return cls(folder, files, unreadable, PackKind.ONE_CAMPAIGN)
        return cls(folder, files, pack.unreadable, info.kind, info.name)

    @property
    def key(self) -> str:
        """Returns the name of its folder, by which campaigns list it. A rename leaves it alone."""
        return self.folder.name if self.is_own else self.folder.resolve().name

    @property
    def name(self) -> str:
        """Returns what it is called on screen."""
        return self.given_name or self.key

    @property
    def info(self) -> PackInfo:
        return PackInfo(self.kind, self.given_name)

    def called(self, name: str) -> "InstalledPack":
        """Returns the pack under another name, in the same folder."""
        return evolve(self, given_name="" if name == self.key else name)

    @cached_property
    def is_own(self) -> bool:
        """Returns whether it is in the GM's own folder, rather than named on the command line."""
        return self.folder.parent == own_packs_folder()

    @property
    def by_id(self) -> Mapping[str, Catalogue]:
        return self.files

    def has(self, id: str) -> bool:
        """Returns whether the pack has this file, readable or not."""
        return id in self.files or id in self.unreadable

    def check_readable(self, id: str) -> None:
        """Raises `UserError` if the pack has this file and cannot read it, so that it is kept."""
        if id in self.unreadable:
            raise UserError(f"Mend or remove this first: {self.unreadable[id]}")

    def with_file(self, id: str, file: Catalogue | None) -> "InstalledPack":
        """Returns the pack with this file added or replaced, or removed if `file` is None."""
        files = {other_id: other for other_id, other in self.files.items() if other_id != id}
        if file is not None:
            files[id] = self.placed(file)
        return evolve(self, files=files)

    def placed(self, file: Catalogue) -> Catalogue:
        """Returns the file with its path in this pack. It is the same object if it has that."""
        path = str(path_of(self.folder, file.id))
        return file if file.file == path else evolve(file, file=path)


@frozen(eq=False)
class InstalledPacks:
    """An immutable snapshot of all the packs, whether or not the open campaign uses them."""

    shipped: InstalledPack
    own: tuple[InstalledPack, ...] = ()
    """Those in the GM's own folder, in name order. A campaign lists the ones that it uses."""
    named: tuple[InstalledPack, ...] = ()
    """Those named on the command line, which are always in use, above the others."""
    deleted: tuple[InstalledPack, ...] = ()
    """Those deleted since the packs were read, whose folders belong in the backups."""

    @classmethod
    def read(cls, named: Iterable[Path] = ()) -> "InstalledPacks":
        return cls(
            InstalledPack(TABLES, FilesOnDemand(TABLES)),
            _read_all(own_pack_folders()),
            _read_all(named),
        )

    def reread(self) -> "InstalledPacks":
        return InstalledPacks(
            self.shipped, _read_all(own_pack_folders()), _read_all(self._named_folders())
        )

    @property
    def packs(self) -> tuple[InstalledPack, ...]:
        """Returns all the packs but the shipped one."""
        return (*self.own, *self.named)

    def free_table_id(self, game: str, name: str) -> str:
        """Returns an id for a new table that no pack has, whether it is in use or not."""
        taken: set[str] = set()
        for pack in (self.shipped, *self.packs):
            taken.update(pack.files, pack.unreadable)
        return unused_id(f"{game}/{make_id(name)}", taken)

    def entry_ids(self, file_id: str) -> set[str]:
        """Returns the ids that any pack uses in a file, even those that another has removed."""
        ids: set[str] = set()
        for pack in (self.shipped, *self.packs):
            if file_id in pack.files:
                ids.update(pack.files[file_id].by_id)
        return ids

    def stamps(self) -> dict[Path, object]:
        """Returns the current `file_stamp` of each folder and file of the GM's packs on disk."""
        stamps = {}
        for folder in (*own_pack_folders(), *self._named_folders()):
            for path in (folder, *files_in(folder)):
                stamps[path] = file_stamp(path)
        return stamps

    def for_new_campaign(self) -> CampaignPacks:
        """Returns the packs of a new campaign, and of a command with no campaign."""
        received = [pack.key for pack in self.own if pack.kind is PackKind.RECEIVED]
        made_here = [pack.key for pack in self.own if pack.kind in (None, PackKind.OWN)]
        if FIRST_PACK in made_here:
            edits_go_to = FIRST_PACK
        elif made_here:
            edits_go_to = made_here[-1]
        else:
            edits_go_to = ""
        return CampaignPacks((*received, *made_here), edits_go_to)

    def own_with_key(self, key: str) -> InstalledPack | None:
        """Returns the pack that a campaign lists by this key, if it is installed."""
        return next((pack for pack in self.own if pack.key == key), None)

    def not_in_use(self, chosen: CampaignPacks) -> dict[str, InstalledPack]:
        """Returns the packs that a campaign does without, by their names on screen."""
        return {pack.name: pack for pack in self.own if pack.key not in chosen.used}

    def in_use(self, chosen: CampaignPacks) -> list[InstalledPack]:
        """Returns the packs that lie over the shipped one, from the bottom up."""
        listed = [self.own_with_key(key) for key in chosen.used]
        found = [pack for pack in listed if pack is not None]
        return [*found, *self.named]

    def changed_folders(self, chosen: CampaignPacks) -> list[str]:
        """Returns the folders in which the packs in use have a file. The rest are as shipped."""
        folders = set()
        for pack in self.in_use(chosen):
            for id in (*pack.files, *pack.unreadable):
                folders.add(id.partition("/")[0])
        return [folder for folder in TABLE_FOLDERS if folder in folders]

    def missing(self, chosen: CampaignPacks) -> list[str]:
        """Returns the keys of the chosen packs that are not installed."""
        return [key for key in chosen.used if self.own_with_key(key) is None]

    def library(self, chosen: CampaignPacks, below: InstalledPack | None = None) -> Library:
        """Returns the library that the chosen packs make, or only those beneath `below`."""
        packs = self.in_use(chosen)
        if below is not None and below in packs:
            packs = packs[: packs.index(below)]
        return Library((self.shipped, *packs), self.not_in_use(chosen), self.missing(chosen))

    def as_shipped(self, packs: Iterable[InstalledPack]) -> Library:
        """Returns the shipped tables unchanged, with whatever these packs add to them."""
        return Library((*packs, self.shipped))

    def at(self, folder: Path) -> InstalledPack | None:
        """Returns the GM's pack in this folder, if there is one."""
        return next((pack for pack in self.packs if pack.folder == folder), None)

    def with_pack(self, pack: InstalledPack) -> "InstalledPacks":
        """Returns these packs with `pack` in place of the one in its folder, or else added."""
        named = tuple(pack if other.folder == pack.folder else other for other in self.named)
        if not pack.is_own:
            return evolve(self, named=named)
        own = [other for other in self.own if other.folder != pack.folder]
        in_order = sorted([*own, pack], key=lambda other: other.folder)
        return evolve(self, own=tuple(in_order), named=named)

    def without_pack(self, folder: Path) -> "InstalledPacks":
        return evolve(self, own=tuple(pack for pack in self.own if pack.folder != folder))

    def _named_folders(self) -> list[Path]:
        return [pack.folder for pack in self.named if pack.folder.is_dir()]


def _read_all(folders: Iterable[Path]) -> tuple[InstalledPack, ...]:
    return tuple(map(InstalledPack.read, folders))


def overlay(wanted: Catalogue, beneath: Catalogue | None) -> Catalogue | None:
    """Returns what a pack must hold to turn `beneath` into `wanted`, or None if they are alike.

    A table is held whole. Of a catalogue, only the changed entries and the removed ids are held.
    """
    if beneath is None or isinstance(wanted, Table) != isinstance(beneath, Table):
        return wanted
    if isinstance(wanted, Table):
        return None if _content(wanted) == _content(beneath) else wanted
    changed = [entry for entry in wanted.entries if beneath.by_id.get(entry.id) != entry]
    removed = tuple(id for id in beneath.by_id if id not in wanted.by_id)
    if not changed and not removed:
        return None
    return evolve(wanted, entries=changed, removed=removed)


def combined(stored: Catalogue, added: Catalogue) -> Catalogue:
    """Returns a pack's version of a catalogue, with the entries and removals of `added` put in."""
    entries = {**stored.by_id, **added.by_id}
    removed = dict.fromkeys((*stored.removed, *added.removed))
    return evolve(
        stored,
        entries=list(entries.values()),
        removed=tuple(id for id in removed if id not in entries),
    )


def _content(file: Catalogue) -> tuple[object, ...]:
    """Returns the parts of a file that count when two are compared."""
    return file.name, file.text, file.source, getattr(file, "dice", None), list(file.entries)


def start_own_pack(folder: Path) -> None:
    """Makes a folder into a pack of the GM's own, if it is a new one among his packs."""
    if not folder.exists() and folder.resolve().parent == own_packs_folder().resolve():
        write_kind(folder, PackKind.OWN)


def open_library(named: Iterable[Path] = (), chosen: CampaignPacks | None = None) -> Library:
    """Reads the packs and returns the library of the chosen ones, or else a new campaign's."""
    installed = InstalledPacks.read(named)
    if chosen is None:
        chosen = installed.for_new_campaign()
    return installed.library(chosen)
