"""Where the GM's settings, packs and backups are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home_folder() -> Path:
    moved = os.environ.get("CHAOS_SHEET_HOME")
    return Path(moved) if moved else user_data_path("chaos-sheet", appauthor=False)


def own_packs_folder() -> Path:
    return home_folder() / "packs"


def own_pack_folders() -> list[Path]:
    """Returns the folder of each of the GM's packs, in name order."""
    return sorted(path for path in own_packs_folder().glob("[!.]*") if path.is_dir())
