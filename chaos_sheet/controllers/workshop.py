"""Editing the GM's packs. Every change can be undone, and is written a moment later."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from chaos_sheet.controllers.campaign_file import file_stem
from chaos_sheet.controllers.desk import Desk
from chaos_sheet.controllers.pack_keeper import PackKeeper
from chaos_sheet.controllers.shelf import Shelf, ShelvedPack, overlay, own_packs_folder
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue
from chaos_sheet.errors import UserError
from chaos_sheet.storage.pack_archives import SUFFIX, read_archive, write_archive

PACK_SUFFIX = SUFFIX
FIRST_PACK = "My tables"


class Workshop(QObject):
    changed = Signal(str)
    """With the id of the table that the change was about, if any."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.undo_stack = QUndoStack(self)
        self.keeper = PackKeeper(desk, self)
        self._at_start = desk.shelf
        self._chosen: Path | None = None

    @property
    def library(self) -> Library:
        return self.desk.library

    @property
    def in_use(self) -> list[ShelvedPack]:
        return self.desk.shelf.in_use(self.desk.campaign.packs_off)

    def before(self) -> Library:
        """The tables as they were when the app was opened."""
        return _library(self._at_start, self.desk.campaign.packs_off)

    @property
    def target(self) -> Path:
        """The pack that takes new tables, and copies of shipped ones."""
        folders = [pack.folder for pack in self.in_use]
        if self._chosen in folders and self._chosen:
            return self._chosen
        return folders[-1] if folders else self._free_folder(FIRST_PACK)

    def choose_target(self, folder: Path) -> None:
        self._chosen = folder

    def holder(self, id: str) -> ShelvedPack | None:
        """The topmost of the GM's packs in use that has this file."""
        return next((p for p in reversed(self.in_use) if id in p.files or id in p.unreadable), None)

    def beneath(self, id: str) -> Catalogue | None:
        """The file as it would be without the GM's topmost version."""
        library = self.desk.shelf.library(self.desk.campaign.packs_off, below=self.holder(id))
        return library.find(id)

    def put(self, text: str, files: Iterable[Catalogue], gesture: object = None) -> None:
        """Make these the files in use. Changes with the same `gesture` are one undo step."""
        shelf, last = self.desk.shelf, ""
        for file in files:
            holder, last = self.holder(file.id), file.id
            if holder and file.id in holder.unreadable:
                raise UserError(f"Mend or remove this first: {holder.unreadable[file.id]}")
            own = overlay(file, self.beneath(file.id))
            if holder or own:
                shelf = shelf.with_file(holder.folder if holder else self.target, file.id, own)
        self._commit(text, shelf, last, gesture)

    def restore(self, id: str) -> None:
        """Take out the GM's version. A table that is wholly his own is then gone."""
        if (holder := self.holder(id)) and id in holder.files:
            text = "Restore" if self.beneath(id) else "Delete"
            self._commit(
                f"{text} {holder.files[id].name}",
                self.desk.shelf.with_file(holder.folder, id, None),
                id,
            )

    def add_pack(self, name: str, files: Iterable[Catalogue] = ()) -> None:
        folder = self._chosen = self._free_folder(name)
        shelf = self.desk.shelf.with_pack(ShelvedPack(folder, {}, {}))
        for file in files:
            shelf = shelf.with_file(folder, file.id, file)
        self._commit(f"Add the pack {folder.name}", shelf, "")

    def add_shared_pack(self, path: Path) -> None:
        self.add_pack(path.stem, read_archive(path))

    def share(self, pack: ShelvedPack, path: Path) -> None:
        for reason in pack.unreadable.values():
            raise UserError(f"Mend or remove this first: {reason}")
        if not pack.files:
            raise UserError(f"There are no tables in {pack.name} yet.")
        write_archive(pack.files.values(), path)

    def reread(self) -> bool:
        """If something else has changed the packs. Undo would write over that, so it is lost."""
        if (shelf := self.keeper.reread()) is None:
            return False
        self.undo_stack.clear()
        self.desk.set_shelf(shelf)
        self.changed.emit("")
        return True

    def _free_folder(self, name: str) -> Path:
        stem, taken = file_stem(name), {pack.name.casefold() for pack in self.desk.shelf.packs}
        names = (stem, *(f"{stem} {number}" for number in range(2, len(taken) + 3)))
        return own_packs_folder() / next(each for each in names if each.casefold() not in taken)

    def _commit(self, text: str, shelf: Shelf, id: str, gesture: object = None) -> None:
        if shelf is not self.desk.shelf:
            self.undo_stack.push(_Change(self, text, shelf, id, gesture))

    def _show(self, shelf: Shelf, id: str) -> None:
        self.desk.set_shelf(shelf)
        self.keeper.save_soon()
        self.changed.emit(id)


_library = lru_cache(maxsize=1)(Shelf.library)


class _Change(QUndoCommand):
    def __init__(
        self, workshop: Workshop, text: str, shelf: Shelf, id: str, gesture: object
    ) -> None:
        super().__init__(text.replace("&", "&&"))
        self._show, self._before, self._after = workshop._show, workshop.desk.shelf, shelf
        self._about, self._gesture = id, gesture

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not (isinstance(other, _Change) and other._gesture == self._gesture):
            return False
        self._after = other._after
        return True

    def redo(self) -> None:
        self._show(self._after, self._about)

    def undo(self) -> None:
        self._show(self._before, self._about)
