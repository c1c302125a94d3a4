"""The earlier versions of tables and catalogues, which are read from their backups."""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime

from attrs import frozen

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.packs.installed import InstalledPack, overlay
from chaos_sheet.controllers.packs.row_restoring import with_restored
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue, Table
from chaos_sheet.storage.backup_store import BackupStore, TableBackup
from chaos_sheet.storage.files import FileError
from chaos_sheet.storage.packs import read_table
from chaos_sheet.storage.paths import own_packs_folder


@frozen
class Version:
    """A table or catalogue as it once was."""

    file: Catalogue
    """What the GM would see of it. A catalogue includes the entries of the other packs."""
    stored: Catalogue
    """What its pack held."""
    until: datetime | None = None
    """When it was replaced or deleted. None for the shipped one."""
    pack: InstalledPack | None = None
    """The pack that it was in, which is empty if it has been deleted. None for the shipped one."""


class Versions:
    """The earlier versions that there are at the time that this is made."""

    def __init__(self, pack_editor: PackEditor) -> None:
        self._pack_editor = pack_editor
        self._backups: dict[str, list[TableBackup]] = {}
        # A version is backed up as its file is written, which may be still to do.
        with suppress(FileError):
            pack_editor.autosave.save()
        for backup in BackupStore().table_backups():
            self._backups.setdefault(backup.id, []).append(backup)

    def names(self) -> dict[str, str]:
        """Returns the name of each file that has a backup, by its id."""
        names = {}
        for id, backups in self._backups.items():
            file = self._pack_editor.library.find(id)
            file = file or next(filter(None, map(_read, backups)), None)
            if file is not None:
                names[id] = file.name
        return names

    def is_deleted(self, id: str) -> bool:
        """Returns whether no pack has this file, in use or not."""
        installed = self._pack_editor.document.installed
        return not any(pack.has(id) for pack in (installed.shipped, *installed.packs))

    def of(self, id: str) -> list[Version]:
        """Returns the versions that differ from the file in use and from each other, latest first.

        The shipped one comes last. Backups that cannot be read are skipped.
        """
        in_use = self._pack_editor.library.find(id)
        versions: list[Version] = []
        for backup in self._backups.get(id, ()):
            if stored := _read(backup):
                version = self._version(backup, stored)
                known = [in_use, *(other.file for other in versions)]
                if all(_differ(version.file, other) for other in known):
                    versions.append(version)
        installed = self._pack_editor.document.installed
        shipped = installed.shipped.files.get(id)
        if shipped is not None and _differ(shipped, in_use):
            versions.append(Version(shipped, shipped))
        return versions

    def destination(self, version: Version) -> InstalledPack:
        """Returns the pack that takes a version which is restored whole.

        That is the one it was in, unless it would not be seen there.
        """
        id = version.file.id
        in_use = self._pack_editor.in_use
        if version.pack is not None and version.pack in in_use:
            above = in_use[in_use.index(version.pack) + 1 :]
            is_hidden = isinstance(version.file, Table) and any(pack.has(id) for pack in above)
            if not is_hidden and id not in version.pack.unreadable:
                return version.pack
        return self._pack_editor.destination(id)

    def restore(self, version: Version) -> None:
        """Puts a version back. The one that it replaces becomes an earlier version in its turn."""
        editor = self._pack_editor
        editor.autosave.keep_versions()
        id = version.file.id
        text = f"Restore {version.file.name}"
        pack = self.destination(version)
        if pack is version.pack:
            installed = editor.document.installed.with_pack(pack.with_file(id, version.stored))
            editor.commit(text, installed, editor.chosen, id)
        else:
            editor.put(text, [version.file])

    def restore_some(self, version: Version, keys: Collection[str]) -> None:
        """Undoes only some of the changes since a version. See `changes_since` for their keys."""
        editor = self._pack_editor
        restored = with_restored(editor.library.catalogue(version.file.id), version.file, keys)
        editor.autosave.keep_versions()
        editor.put(f"Restore rows of {restored.name}", [restored])

    def _version(self, backup: TableBackup, stored: Catalogue) -> Version:
        installed = self._pack_editor.document.installed
        found = (pack for pack in installed.packs if pack.key == backup.pack)
        pack = next(found, InstalledPack(own_packs_folder() / backup.pack))
        if isinstance(stored, Table):
            return Version(stored, stored, backup.made, pack)
        as_it_was = InstalledPack(pack.folder, {stored.id: stored})
        packs = self._pack_editor.in_use
        if pack in packs:
            packs[packs.index(pack)] = as_it_was
        else:
            packs.append(as_it_was)
        file = Library((installed.shipped, *packs)).find(stored.id)
        return Version(file or stored, stored, backup.made, pack)


def _read(backup: TableBackup) -> Catalogue | None:
    try:
        return read_table(backup.path, backup.id)
    except FileError:
        return None


def _differ(file: Catalogue, other: Catalogue | None) -> bool:
    return overlay(file, other) is not None
