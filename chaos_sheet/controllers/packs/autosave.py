"""Automatic saving of the GM's packs, without losing edits that other programs have made."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from chaos_sheet.controllers.background_writer import WRITE_DELAY_MS, BackgroundWriter
from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.packs.installed import InstalledPack, InstalledPacks
from chaos_sheet.storage.backup_store import BackupStore
from chaos_sheet.storage.packs import (
    file_stamp,
    path_of,
    remove_empty_pack,
    remove_table,
    set_aside,
    write_kind,
    write_table,
)


class PackAutosave(QObject):
    """Writes edited packs to disk on a worker thread, and notices when others change them.

    Only files that differ from `_on_disk` are written. A file is backed up before it is first
    overwritten and before it is deleted. One that another program has changed meanwhile is renamed
    rather than overwritten. A failed write shows in `error_message`, and is tried again.

    Call its methods only from the UI thread. While a write is pending, only the worker thread may
    touch `_on_disk`, `_stamps` and `_backed_up`.
    """

    set_aside = Signal(str)
    """Emitted with the new path of another program's version of a table that was saved here too.

    It comes from the worker thread, so connect to it with a queued connection.
    """

    def __init__(self, document: CampaignDocument, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._writer = BackgroundWriter()
        self._on_disk = document.installed
        self._stamps = document.installed.stamps()
        self._backed_up: set[Path] = set()
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._write_if_unsaved)

    @property
    def unsaved(self) -> bool:
        return self._writer.is_busy or self._on_disk is not self._document.installed

    @property
    def error_message(self) -> str:
        """Returns a message if the latest write failed, or else ""."""
        reason = self._writer.error_message
        if not reason:
            return ""
        return f"The tables are not saved. {reason}"

    def save_soon(self) -> None:
        # The timer repeats until all is written, so a failed write is tried again.
        if not self._timer.isActive():
            self._timer.start(WRITE_DELAY_MS)

    def save(self) -> None:
        """Writes the packs now and waits for it. Raises whatever the write raised."""
        self._queue_write().result()

    def reread(self) -> InstalledPacks | None:
        """Returns the packs read afresh if another program has changed them, or else None.

        It also returns None while there are edits still to be written.
        """
        if self.unsaved:
            return None
        stamps = self._document.installed.stamps()
        if stamps == self._stamps:
            return None
        self._on_disk = self._document.installed.reread()
        self._stamps = stamps
        return self._on_disk

    def _write_if_unsaved(self) -> None:
        if self.error_message or self.unsaved:
            self._queue_write()
        else:
            self._timer.stop()

    def _queue_write(self) -> Future[None]:
        job = partial(self._write, self._document.installed)
        return self._writer.write(job, replace_waiting=True)

    def _write(self, installed: InstalledPacks) -> None:
        """Makes the disk match `installed`. Runs on the worker thread, as do the methods below."""
        for folder in {pack.folder for pack in (*installed.packs, *self._on_disk.packs)}:
            self._write_changes(folder, self._on_disk.at(folder), installed.at(folder))
        self._on_disk = installed

    def _write_changes(
        self, folder: Path, old: InstalledPack | None, new: InstalledPack | None
    ) -> None:
        before = old.files if old else {}
        after = new.files if new else {}
        # The kind is written first, or a campaign in format 1 would adopt a half-written pack.
        if old is None and new is not None and new.kind is not None:
            write_kind(folder, new.kind)
        for id in before.keys() | after.keys():
            if after.get(id) is before.get(id):
                continue
            path = path_of(folder, id)
            self._preserve_old_file(path, folder.name, deleting=id not in after)
            if id in after:
                write_table(folder, after[id])
            else:
                remove_table(folder, id)
            self._restamp(path)
        if new is None:
            remove_empty_pack(folder)
        self._restamp(folder)

    def _preserve_old_file(self, path: Path, pack_name: str, deleting: bool) -> None:
        """Sets aside or backs up a file that is about to be overwritten or deleted."""
        changed_elsewhere = file_stamp(path) not in (None, self._stamps.get(path))
        needs_backup = deleting or path not in self._backed_up
        if changed_elsewhere:
            new_path = set_aside(path)
            self.set_aside.emit(str(new_path))
        elif file_stamp(path) and needs_backup:
            BackupStore().back_up_table(path, pack_name)
            self._backed_up.add(path)

    def _restamp(self, path: Path) -> None:
        """Records how a path now stands, so that this write is not taken for someone else's."""
        self._stamps.pop(path, None)
        if stamp := file_stamp(path):
            self._stamps[path] = stamp
