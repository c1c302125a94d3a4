"""A look-up of the packs that the GM's other campaigns use."""

from contextlib import suppress
from pathlib import Path

from chaos_sheet.storage.backup_store import BackupStore, path_key
from chaos_sheet.storage.campaign_reader import read_packs_used
from chaos_sheet.storage.files import FileError
from chaos_sheet.storage.packs import format_1_packs


def packs_of_other_campaigns(open_now: Path | None) -> dict[Path, tuple[str, ...]]:
    """Returns the packs of each campaign that has been opened or saved here and is still there."""
    packs = {}
    installed = format_1_packs()
    for path in BackupStore().origins():
        if path_key(path) != path_key(open_now or ""):
            with suppress(FileError):
                packs[path] = read_packs_used(path, installed)
    return packs
