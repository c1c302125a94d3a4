"""The GM's own folder."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home_folder() -> Path:
    moved = os.environ.get("CHAOS_SHEET_HOME")
    return Path(moved) if moved else user_data_path("chaos-sheet", appauthor=False)
