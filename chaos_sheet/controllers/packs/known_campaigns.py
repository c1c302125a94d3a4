"""A look-up of the packs that the GM's other campaigns use."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from chaos_sheet.storage.backup_store import BackupStore, path_key
from chaos_sheet.storage.backups import Backup
from chaos_sheet.storage.campaign_file import CampaignFile
from chaos_sheet.storage.campaign_reader import read_packs_used
from chaos_sheet.storage.files import FileError
from chaos_sheet.storage.packs import format_1_packs


def packs_of_other_campaigns(open_now: CampaignFile | None) -> dict[Path, tuple[str, ...]]:
    """Returns the packs of each campaign that has been opened or saved here.

    One that cannot be read there now may have been moved, or be on a drive that is unplugged. It
    is known by its latest backup until it is opened in its new place.
    """
    packs = {}
    gone = []
    installed = format_1_packs()
    for path in BackupStore().origins():
        if open_now is None or path_key(path) != path_key(open_now.path):
            try:
                packs[path] = read_packs_used(path, installed)
            except FileError:
                gone.append(path)
    for backup in _not_opened_elsewhere(gone, open_now):
        with suppress(FileError):
            packs[Path(backup.label.origin)] = read_packs_used(
                backup.path, installed, is_backup=True
            )
    return packs


def _not_opened_elsewhere(gone: Sequence[Path], open_now: CampaignFile | None) -> list[Backup]:
    """Returns the latest backup of each file that is gone, unless the same was seen elsewhere."""
    if not gone:
        return []
    backups = [backup for backup in BackupStore().listed() if backup.label.origin]
    seen_digests = {open_now.digest} if open_now else set()
    for backup in backups:
        if Path(backup.label.origin) not in gone:
            seen_digests.add(backup.label.digest)
    found = []
    waiting = set(gone)
    # Latest first, so that a file which was moved twice is known by its last place.
    for backup in backups:
        origin = Path(backup.label.origin)
        if origin in waiting and backup.label.digest not in seen_digests:
            found.append(backup)
        waiting.discard(origin)
        seen_digests.add(backup.label.digest)
    return found
