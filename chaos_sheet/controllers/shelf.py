"""The packs that there are, and the library that some of them make."""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from attrs import evolve, frozen

from chaos_sheet.bundled import TABLES
from chaos_sheet.controllers.home import home_folder
from chaos_sheet.engine.library import Library, Pack
from chaos_sheet.engine.tables import Catalogue, Table
from chaos_sheet.storage.packs import files_in, path_of, read_pack, stamp_of


def own_packs_folder() -> Path:
    return home_folder() / "packs"


def _own_folders() -> list[Path]:
    return sorted(path for path in own_packs_folder().glob("[!.]*") if path.is_dir())


@frozen(eq=False)
class ShelvedPack:
    folder: Path
    files: Mapping[str, Catalogue]
    unreadable: Mapping[str, str]

    @classmethod
    def read(cls, folder: Path) -> "ShelvedPack":
        pack = read_pack(folder)
        return cls(folder, {file.id: file for file in pack.files}, pack.unreadable)

    @property
    def name(self) -> str:
        return self.folder.resolve().name

    @property
    def is_own(self) -> bool:
        """It is in the GM's own folder, rather than named on the command line."""
        return self.folder.parent == own_packs_folder()


@frozen(eq=False)
class Shelf:
    shipped: ShelvedPack
    packs: tuple[ShelvedPack, ...] = ()
    """The GM's, from the bottom up: his own in name order, then any named on the command line."""

    @classmethod
    def read(cls, named: Iterable[Path] = ()) -> "Shelf":
        return cls(
            ShelvedPack.read(TABLES), tuple(map(ShelvedPack.read, (*_own_folders(), *named)))
        )

    def reread(self) -> "Shelf":
        return evolve(self, packs=tuple(map(ShelvedPack.read, self._folders())))

    def stamps(self) -> dict[Path, object]:
        """Of the GM's packs as they now are on disk."""
        paths = (path for folder in self._folders() for path in (folder, *files_in(folder)))
        return {path: stamp_of(path) for path in paths}

    def _folders(self) -> list[Path]:
        named = (pack.folder for pack in self.packs if not pack.is_own and pack.folder.is_dir())
        return [*_own_folders(), *named]

    def in_use(self, off: Collection[str]) -> list[ShelvedPack]:
        return [pack for pack in self.packs if not (pack.is_own and pack.name in off)]

    def library(self, off: Collection[str] = (), below: ShelvedPack | None = None) -> Library:
        packs = self.in_use(off)
        packs = packs[: packs.index(below)] if below in packs and below else packs
        return Library(Pack(list(p.files.values()), p.unreadable) for p in (self.shipped, *packs))

    def at(self, folder: Path) -> ShelvedPack | None:
        return next((pack for pack in self.packs if pack.folder == folder), None)

    def with_pack(self, pack: ShelvedPack) -> "Shelf":
        packs = {each.folder: each for each in (*self.packs, pack)}.values()
        own = sorted((each for each in packs if each.is_own), key=lambda each: each.folder)
        return evolve(self, packs=(*own, *(each for each in packs if not each.is_own)))

    def with_file(self, folder: Path, id: str, file: Catalogue | None) -> "Shelf":
        """None takes the file out of that pack."""
        pack = self.at(folder) or ShelvedPack(folder, {}, {})
        files = {other: each for other, each in pack.files.items() if other != id}
        if file is not None:
            files[id] = evolve(file, file=str(path_of(folder, id)))
        return self.with_pack(evolve(pack, files=files))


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


def open_library(named: Iterable[Path] = (), off: Collection[str] = ()) -> Library:
    return Shelf.read(named).library(off)
