"""Renaming, deleting and updating packs, and moving their parts. Each is one undo step."""

from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.packs.installed import InstalledPack, PackKind, combined
from chaos_sheet.controllers.packs.parts import Part, files_of, parts_of
from chaos_sheet.domain.differences import Difference, differences
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue, Table
from chaos_sheet.errors import UserError
from chaos_sheet.file_names import file_stem
from chaos_sheet.storage.backup_store import BackupStore, PackBackup
from chaos_sheet.storage.pack_archives import read_archive
from chaos_sheet.storage.packs import PACK_FILE


def rename_pack(pack_editor: PackEditor, pack: InstalledPack, typed: str) -> None:
    """Gives a pack another name. Its folder, by which campaigns list it, stays as it is."""
    if not typed.strip():
        raise UserError("A pack needs a name.")
    name = file_stem(typed)
    installed = pack_editor.document.installed
    for other in installed.packs:
        if other.folder != pack.folder and other.name.casefold() == name.casefold():
            raise UserError(f'There is already a pack called "{other.name}".')
    pack.check_readable(PACK_FILE)
    if name != pack.name:
        renamed = installed.with_pack(pack.called(name))
        pack_editor.commit(f"Rename the pack {pack.name}", renamed, pack_editor.chosen)


def delete_pack(pack_editor: PackEditor, pack: InstalledPack) -> None:
    """Takes a pack off this campaign's list, and has its folder moved to the backups."""
    installed = pack_editor.document.installed
    remaining = evolve(installed.without_pack(pack.folder), deleted=(*installed.deleted, pack))
    chosen = pack_editor.chosen.without(pack.key)
    pack_editor.commit(f"Delete the pack {pack.name}", remaining, chosen)


def deleted_packs(pack_editor: PackEditor) -> list[PackBackup]:
    """Returns the backups of deleted packs, latest first."""
    pack_editor.autosave.save()
    return BackupStore().deleted_packs()


def backup_of(key: str) -> PackBackup | None:
    """Returns the latest backup of a pack that a campaign lists, if it was deleted here."""
    backups = BackupStore().deleted_packs()
    return next((backup for backup in backups if backup.folder.name == key), None)


def read_deleted_pack(pack_editor: PackEditor, backup: PackBackup) -> InstalledPack:
    """Returns a deleted pack, ready for `use`. If it can, it takes its old folder again."""
    old = InstalledPack.read(backup.folder)
    pack = pack_editor.blank_pack(old.key, PackKind.OWN, may_be_listed=True)
    pack = pack.called(pack_editor.blank_pack(old.name, PackKind.OWN, may_be_listed=True).name)
    # A pack of no kind belongs to every campaign in format 1, so only the original may be one.
    if old.kind is not None or pack.key == old.key:
        pack = evolve(pack, kind=old.kind)
    for id, file in old.files.items():
        pack = pack.with_file(id, file)
    return pack


def read_update(pack: InstalledPack, path: Path) -> InstalledPack:
    """Returns the pack with the tables of a shared file in place of all that it has."""
    newer = evolve(pack, files={})
    for file in read_archive(path):
        pack.check_readable(file.id)
        newer = newer.with_file(file.id, file)
    return newer


def update_changes(
    pack_editor: PackEditor, pack: InstalledPack, newer: InstalledPack
) -> list[Difference]:
    """Returns what differs between two versions of a pack, each laid over the shipped tables."""
    shipped = pack_editor.document.installed.shipped
    old_library = Library((shipped, pack))
    new_library = Library((shipped, newer))
    names = Library((shipped, *pack_editor.in_use, pack, newer))
    changes = []
    for id in sorted(pack.files.keys() | newer.files.keys()):
        old = old_library.find(id)
        new = new_library.find(id)
        if old and new:
            for change in differences(old, new, names):
                changes.append(evolve(change, name=f"{new.name}: {change.name}"))
        elif file := old or new:
            changes.append(Difference(file.name, _entry_names(old), _entry_names(new)))
    return changes


def update_pack(pack_editor: PackEditor, newer: InstalledPack) -> None:
    """Puts a newer version of a pack in its place. The old tables become earlier versions."""
    pack_editor.autosave.keep_versions()
    installed = pack_editor.document.installed.with_pack(newer)
    pack_editor.commit(f"Update the pack {newer.name}", installed, pack_editor.chosen)


def move_parts(
    pack_editor: PackEditor, parts: Sequence[Part], target: InstalledPack, leave_copy: bool = False
) -> None:
    """Moves parts of one pack into another, in place of any that it has of the same ids.

    If this campaign uses only the first pack, the other joins it, just beneath that one.
    """
    source = parts[0].pack
    moved_refs = {part.ref for part in parts}
    remaining = source
    for file in files_of(parts):
        target.check_readable(file.id)
        target = target.with_file(file.id, _merged(target, file))
        staying = [
            part for part in parts_of(source, source.files[file.id]) if part.ref not in moved_refs
        ]
        remaining = remaining.with_file(file.id, files_of(staying)[0] if staying else None)
    installed = pack_editor.document.installed.with_pack(target)
    if not leave_copy:
        installed = installed.with_pack(remaining)
    chosen = pack_editor.chosen
    if source in pack_editor.in_use and target.is_own and target.key not in chosen.used:
        position = chosen.used.index(source.key) if source.is_own else None
        chosen = chosen.with_pack(target.key, position)
    pack_editor.autosave.keep_versions()
    verb = "Copy" if leave_copy else "Move"
    pack_editor.commit(f"{verb} tables to {target.name}", installed, chosen)


def _merged(pack: InstalledPack, added: Catalogue) -> Catalogue:
    """Returns what the pack holds of a file once `added` has been moved into it."""
    present = pack.files.get(added.id)
    if present is None or isinstance(added, Table):
        return added
    if isinstance(present, Table):
        raise UserError(f"In {pack.name}, {present.name} is a table, and cannot take entries.")
    return combined(present, added)


def _entry_names(file: Catalogue | None) -> str:
    return ", ".join(entry.name for entry in file.entries) if file else ""
