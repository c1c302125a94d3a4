"""The GM's own folder, and the tables in use."""

import os
from collections.abc import Iterable
from pathlib import Path

from platformdirs import user_data_path

from chaos_sheet.bundled import TABLES
from chaos_sheet.engine.library import Library
from chaos_sheet.storage.packs import read_pack


def home_folder() -> Path:
    moved = os.environ.get("CHAOS_SHEET_HOME")
    return Path(moved) if moved else user_data_path("chaos-sheet", appauthor=False)


def open_library(packs: Iterable[Path] = ()) -> Library:
    own = (path for path in (home_folder() / "packs").glob("[!.]*") if path.is_dir())
    return Library(map(read_pack, (TABLES, *sorted(own), *packs)))
