"""Automatic saving of the GM's packs, without losing edits that other programs have made."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path
from time import monotonic

from attrs import evolve
from PySide6.QtCore import QObject, QTimer, Signal

from chaos_sheet.controllers.background_writer import WRITE_DELAY_MS, BackgroundWriter
from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.packs.installed import InstalledPack, InstalledPacks
from chaos_sheet.storage.backup_store import BackupStore
from chaos_sheet.storage.comments import Line, commented_lines_at
from chaos_sheet.storage.files import move_folder
from chaos_sheet.storage.packs import (
    MAX_MEGABYTES,
    PackInfo,
    file_stamp,
    files_in,
    path_of,
    remove_empty_pack,
    remove_table,
    set_aside,
    write_info,
    write_table,
)

_SECONDS_BETWEEN_VERSIONS = 600


class PackAutosave(QObject):
    """Writes edited packs to disk on a worker thread, and notices when others change them.

    Only files that differ from `_on_disk` are written. A file is backed up before it is first
    overwritten, every ten minutes of editing after that, and before it is deleted. One that another
    program has changed meanwhile is renamed rather than overwritten. A deleted pack's folder is
    moved to the backups. A failed write shows in `error_message`, and is tried again.

    Call its methods only from the UI thread. While a write is pending, only the worker thread may
    touch `_on_disk`, `_stamps`, `_backed_up`, `_deleted_to` and `_removed_comments`.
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
        self._backed_up: dict[Path, float] = {}
        self._deleted_to: dict[InstalledPack, Path] = {}
        self._removed_comments: dict[str, list[Line]] = {}
        """By id, the comments of a file that was removed, until that id is next written."""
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

    def keep_versions(self) -> None:
        """Writes the packs now, and has each file backed up before it next changes."""
        self.save()
        self._backed_up.clear()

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
        for pack in reversed(self._on_disk.deleted):
            if pack not in installed.deleted:
                self._undo_deletion(pack)
        for pack in installed.deleted:
            if pack not in self._on_disk.deleted:
                self._delete(pack)
        self._remember_comments(installed)
        for folder in {pack.folder for pack in (*installed.packs, *self._on_disk.packs)}:
            self._write_changes(folder, self._on_disk.at(folder), installed.at(folder))
        self._on_disk = installed

    def _remember_comments(self, installed: InstalledPacks) -> None:
        """Reads the comments of the files that are to go, for a move or an undo to write again."""
        for old in self._on_disk.packs:
            new = installed.at(old.folder)
            for id in old.files:
                if new is not None and id in new.files:
                    continue
                if comments := commented_lines_at(path_of(old.folder, id), MAX_MEGABYTES):
                    self._removed_comments[id] = comments

    def _delete(self, pack: InstalledPack) -> None:
        """Moves a pack's folder to the backups, with whatever else the GM keeps in it."""
        folder = pack.folder
        self._write_changes(folder, self._on_disk.at(folder), pack)
        if folder.exists():
            paths = files_in(folder)
            for id in pack.files:
                if path_of(folder, id) in paths:
                    BackupStore().back_up_table(path_of(folder, id), pack.key, id)
            self._deleted_to[pack] = BackupStore().take_pack(folder)
            for path in (folder, *paths):
                self._restamp(path)
        deleted = (*self._on_disk.deleted, pack)
        self._on_disk = evolve(self._on_disk.without_pack(folder), deleted=deleted)

    def _undo_deletion(self, pack: InstalledPack) -> None:
        """Moves a pack's folder back. If that cannot be, its tables are written like new ones."""
        folder = pack.folder
        if successor := self._on_disk.at(folder):
            self._write_changes(folder, successor, None)
            self._on_disk = self._on_disk.without_pack(folder)
        backup = self._deleted_to.get(pack)
        if backup and backup.exists() and not folder.exists():
            move_folder(backup, folder)
            for path in (folder, *files_in(folder)):
                self._restamp(path)
            self._on_disk = self._on_disk.with_pack(pack)
        self._on_disk = evolve(self._on_disk, deleted=self._on_disk.deleted[:-1])

    def _write_changes(
        self, folder: Path, old: InstalledPack | None, new: InstalledPack | None
    ) -> None:
        before = old.files if old else {}
        after = new.files if new else {}
        # The kind is written first, or a campaign in format 1 would adopt a half-written pack.
        if new is not None and new.info != (old.info if old else PackInfo()):
            write_info(folder, new.info)
        for id in before.keys() | after.keys():
            if after.get(id) is before.get(id):
                continue
            path = path_of(folder, id)
            self._preserve_old_file(path, folder.name, id, deleting=id not in after)
            if id in after:
                written = write_table(folder, after[id], self._removed_comments.get(id, ()))
                self._removed_comments.pop(id, None)
                # Not always `path`, if that had a name which Windows reserves.
                self._restamp(written)
            else:
                remove_table(folder, id)
            self._restamp(path)
        if new is None:
            remove_empty_pack(folder)
        self._restamp(folder)

    def _preserve_old_file(self, path: Path, pack_key: str, id: str, deleting: bool) -> None:
        """Sets aside or backs up a file that is about to be overwritten or deleted."""
        changed_elsewhere = file_stamp(path) not in (None, self._stamps.get(path))
        last_backup = self._backed_up.get(path)
        is_due = last_backup is None or monotonic() - last_backup > _SECONDS_BETWEEN_VERSIONS
        needs_backup = deleting or is_due
        if changed_elsewhere:
            new_path = set_aside(path)
            self.set_aside.emit(str(new_path))
        elif file_stamp(path) and needs_backup:
            BackupStore().back_up_table(path, pack_key, id)
            self._backed_up[path] = monotonic()

    def _restamp(self, path: Path) -> None:
        """Records how a path now stands, so that this write is not taken for someone else's."""
        self._stamps.pop(path, None)
        if stamp := file_stamp(path):
            self._stamps[path] = stamp
