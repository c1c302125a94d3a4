"""Keeping the GM's packs on disk as the workshop has them, without losing anyone else's edits."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from chaos_sheet.controllers.background_writer import PAUSE, BackgroundWriter
from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.packs.installed import InstalledPack, InstalledPacks
from chaos_sheet.storage.backup_store import BackupStore
from chaos_sheet.storage.packs import (
    path_of,
    remove_empty_pack,
    remove_table,
    set_aside,
    stamp_of,
    write_kind,
    write_table,
)


class PackAutosave(QObject):
    """What it knows of the disk is the clerk's to change, unless the clerk is idle."""

    set_aside = Signal(str)
    """With the path now given to someone else's version of a table that was saved here too."""

    def __init__(self, document: CampaignDocument, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._writer = BackgroundWriter()
        self._on_disk = document.installed
        self._stamps = document.installed.stamps()
        self._backed_up: set[Path] = set()
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._catch_up)

    @property
    def unsaved(self) -> bool:
        return self._writer.is_busy or self._on_disk is not self._document.installed

    @property
    def trouble(self) -> str:
        reason = self._writer.trouble
        return reason and f"The tables are not saved. {reason}"

    def save_soon(self) -> None:
        # It runs until all is written, so a failed write is tried again.
        if not self._timer.isActive():
            self._timer.start(PAUSE)

    def save(self) -> None:
        """Write now, and wait for it."""
        self._begin().result()

    def reread(self) -> InstalledPacks | None:
        """The packs afresh, if something else has changed them."""
        if self.unsaved or (stamps := self._document.installed.stamps()) == self._stamps:
            return None
        self._stamps, self._on_disk = stamps, self._document.installed.reread()
        return self._on_disk

    def _catch_up(self) -> None:
        if self.trouble or self.unsaved:
            self._begin()
        else:
            self._timer.stop()

    def _begin(self) -> Future[None]:
        return self._writer.write(partial(self._write, self._document.installed), instead=True)

    def _write(self, installed: InstalledPacks) -> None:
        for folder in {pack.folder for pack in (*installed.packs, *self._on_disk.packs)}:
            self._write_changes(folder, self._on_disk.at(folder), installed.at(folder))
        self._on_disk = installed

    def _write_changes(
        self, folder: Path, old: InstalledPack | None, new: InstalledPack | None
    ) -> None:
        before = old.files if old else {}
        after = new.files if new else {}
        # First, or a campaign in format 1 would take a half-written pack for one of its own.
        if old is None and new is not None and new.kind is not None:
            write_kind(folder, new.kind)
        for id in (
            id for id in before.keys() | after.keys() if after.get(id) is not before.get(id)
        ):
            path = path_of(folder, id)
            if stamp_of(path) not in (None, self._stamps.get(path)):
                self.set_aside.emit(str(set_aside(path)))
            elif stamp_of(path) and (id not in after or path not in self._backed_up):
                BackupStore().keep_table(path, folder.name)
                self._backed_up.add(path)
            if id in after:
                write_table(folder, after[id])
            else:
                remove_table(folder, id)
            self._restamp(path)
        if new is None:
            remove_empty_pack(folder)
        self._restamp(folder)

    def _restamp(self, path: Path) -> None:
        self._stamps.pop(path, None)
        if stamp := stamp_of(path):
            self._stamps[path] = stamp
