"""The packs that there are, and the library that some of them make."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

from attrs import evolve, field, frozen

from chaos_sheet.bundled import TABLES
from chaos_sheet.domain.campaign import CampaignPacks
from chaos_sheet.domain.games.registry import TABLE_FOLDERS
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue, Table
from chaos_sheet.storage.files import FileError
from chaos_sheet.storage.packs import (
    PACK_FILE,
    FilesOnDemand,
    files_in,
    path_of,
    read_kind,
    read_pack,
    stamp_of,
)
from chaos_sheet.storage.packs import PackKind as PackKind
from chaos_sheet.storage.paths import own_pack_folders, own_packs_folder

FIRST_PACK = "My tables"


@frozen(eq=False)
class InstalledPack:
    folder: Path
    files: Mapping[str, Catalogue] = field(factory=dict)
    unreadable: Mapping[str, str] = field(factory=dict)
    kind: PackKind | None = None

    @classmethod
    def read(cls, folder: Path) -> "InstalledPack":
        pack = read_pack(folder)
        files = {file.id: file for file in pack.files}
        try:
            return cls(folder, files, pack.unreadable, read_kind(folder))
        except FileError as error:
            # Of the kinds, this one lets it into no campaign that has not asked for it.
            return cls(
                folder, files, {**pack.unreadable, PACK_FILE: str(error)}, PackKind.ONE_CAMPAIGN
            )

    @property
    def name(self) -> str:
        return self.folder.name if self.is_own else self.folder.resolve().name

    @cached_property
    def is_own(self) -> bool:
        """It is in the GM's own folder, rather than named on the command line."""
        return self.folder.parent == own_packs_folder()

    @property
    def by_id(self) -> Mapping[str, Catalogue]:
        return self.files

    def has(self, id: str) -> bool:
        return id in self.files or id in self.unreadable

    def with_file(self, id: str, file: Catalogue | None) -> "InstalledPack":
        """None takes the file out."""
        files = {other: held for other, held in self.files.items() if other != id}
        if file is not None:
            files[id] = evolve(file, file=str(path_of(self.folder, id)))
        return evolve(self, files=files)


@frozen(eq=False)
class InstalledPacks:
    shipped: InstalledPack
    own: tuple[InstalledPack, ...] = ()
    """Those in the GM's own folder, in name order. A campaign lists the ones that it uses."""
    named: tuple[InstalledPack, ...] = ()
    """Those named on the command line, which are always in use, above the others."""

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
        """All but the shipped one."""
        return (*self.own, *self.named)

    def stamps(self) -> dict[Path, object]:
        """Of the GM's packs as they now are on disk."""
        folders = (*own_pack_folders(), *self._named_folders())
        paths = (path for folder in folders for path in (folder, *files_in(folder)))
        return {path: stamp_of(path) for path in paths}

    def for_new_campaign(self) -> CampaignPacks:
        """Returns the packs of a new campaign, and of a command with no campaign."""
        received = [pack.name for pack in self.own if pack.kind is PackKind.RECEIVED]
        made_here = [pack.name for pack in self.own if pack.kind in (None, PackKind.OWN)]
        edits_go_to = FIRST_PACK if FIRST_PACK in made_here else "".join(made_here[-1:])
        return CampaignPacks((*received, *made_here), edits_go_to)

    def own_named(self, name: str) -> InstalledPack | None:
        return next((pack for pack in self.own if pack.name == name), None)

    def in_use(self, chosen: CampaignPacks) -> list[InstalledPack]:
        """Returns the packs that lie over the shipped one, from the bottom up."""
        return [*filter(None, map(self.own_named, chosen.used)), *self.named]

    def changed_folders(self, chosen: CampaignPacks) -> list[str]:
        """Returns the folders in which the packs in use have a file. The rest are as shipped."""
        ids = (id for pack in self.in_use(chosen) for id in (*pack.files, *pack.unreadable))
        folders = {id.partition("/")[0] for id in ids}
        return [folder for folder in TABLE_FOLDERS if folder in folders]

    def missing(self, chosen: CampaignPacks) -> list[str]:
        return [name for name in chosen.used if self.own_named(name) is None]

    def library(self, chosen: CampaignPacks, below: InstalledPack | None = None) -> Library:
        """With `below`, only the packs beneath that one count."""
        packs = self.in_use(chosen)
        if below is not None and below in packs:
            packs = packs[: packs.index(below)]
        off = {pack.name: pack for pack in self.own if pack.name not in chosen.used}
        return Library((self.shipped, *packs), off, self.missing(chosen))

    def at(self, folder: Path) -> InstalledPack | None:
        return next((pack for pack in self.packs if pack.folder == folder), None)

    def with_pack(self, pack: InstalledPack) -> "InstalledPacks":
        """Returns the shelf with this pack in place of the one in its folder, or else added."""
        named = tuple(pack if other.folder == pack.folder else other for other in self.named)
        if not pack.is_own:
            return evolve(self, named=named)
        own = [other for other in self.own if other.folder != pack.folder]
        in_order = sorted([*own, pack], key=lambda other: other.folder)
        return evolve(self, own=tuple(in_order), named=named)

    def _named_folders(self) -> list[Path]:
        return [pack.folder for pack in self.named if pack.folder.is_dir()]


def _read_all(folders: Iterable[Path]) -> tuple[InstalledPack, ...]:
    return tuple(map(InstalledPack.read, folders))


def overlay(wanted: Catalogue, beneath: Catalogue | None) -> Catalogue | None:
    """What a pack must hold for `wanted` to result. None if what lies beneath is that already."""
    if beneath is None or isinstance(wanted, Table) != isinstance(beneath, Table):
        return wanted
    if isinstance(wanted, Table):
        return None if _content(wanted) == _content(beneath) else wanted
    own = [entry for entry in wanted.entries if beneath.by_id.get(entry.id) != entry]
    removed = tuple(id for id in beneath.by_id if id not in wanted.by_id)
    return evolve(wanted, entries=own, removed=removed) if own or removed else None


def _content(file: Catalogue) -> tuple[object, ...]:
    return file.name, file.text, file.source, getattr(file, "dice", None), list(file.entries)


def open_library(named: Iterable[Path] = (), chosen: CampaignPacks | None = None) -> Library:
    """Without a campaign's packs, those of a new campaign."""
    installed = InstalledPacks.read(named)
    return installed.library(installed.for_new_campaign() if chosen is None else chosen)
