"""The folders that hold the GM's settings, packs and backups."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home_folder() -> Path:
    """Returns the app's data folder, which `CHAOS_SHEET_HOME` overrides."""
    override = os.environ.get("CHAOS_SHEET_HOME")
    return Path(override) if override else user_data_path("chaos-sheet", appauthor=False)


def own_packs_folder() -> Path:
    return home_folder() / "packs"


def own_pack_folders() -> list[Path]:
    """Returns the folder of each of the GM's packs, in name order."""
    return sorted(path for path in own_packs_folder().glob("[!.]*") if path.is_dir())
