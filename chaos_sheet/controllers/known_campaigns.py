"""Which packs the GM's other campaigns use."""

from contextlib import suppress
from pathlib import Path

from chaos_sheet.controllers.shelf import format_1_packs
from chaos_sheet.controllers.vault import Vault, key_of
from chaos_sheet.storage.campaigns import read_packs_used
from chaos_sheet.storage.files import FileError


def packs_of_other_campaigns(open_now: Path | None) -> dict[Path, tuple[str, ...]]:
    """Returns the packs of each campaign that has been opened or saved here and is still there."""
    packs = {}
    installed = format_1_packs()
    for path in Vault().origins():
        if key_of(path) != key_of(open_now or ""):
            with suppress(FileError):
                packs[path] = read_packs_used(path, installed)
    return packs
