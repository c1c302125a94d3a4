"""The settings that the app remembers between runs."""

import os
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QByteArray, QLocale, QSettings

from chaos_sheet.storage.paths import home_folder

MAX_RECENT_FILES = 8
USUAL_TEXT_SIZE = "100"
TEXT_SIZES = ("90", "100", "110", "125", "150", "175", "200")
"""In per cent."""


class Preferences:
    """The user's settings, stored in settings.ini. Every change is written at once."""

    def __init__(self) -> None:
        self._settings = QSettings(str(home_folder() / "settings.ini"), QSettings.Format.IniFormat)

    def choice(self, key: str, choices: list[str]) -> str:
        """Returns the stored choice, or the first if none is stored or it is no longer offered."""
        stored = str(self._settings.value(key, ""))
        return stored if stored in choices else choices[0]

    def strings(self, key: str, default: Iterable[str]) -> list[str]:
        """Returns the list that `store_strings` stored, or else `default`."""
        return str(self._settings.value(key, "\n".join(default))).splitlines()

    def store_strings(self, key: str, words: Iterable[str]) -> None:
        """Stores a list of strings, none of which may contain a line break."""
        self.store(key, "\n".join(words))

    def state(self, key: str) -> QByteArray:
        """Returns a widget's stored state, which is empty if there is none."""
        stored = self._settings.value(key)
        return stored if isinstance(stored, QByteArray) else QByteArray()

    def store(self, key: str, value: str | QByteArray) -> None:
        """Stores a setting."""
        self._settings.setValue(key, value)
        self._settings.sync()

    @property
    def text_size(self) -> str:
        return self.choice("text-size", [USUAL_TEXT_SIZE, *TEXT_SIZES])

    @property
    def theme(self) -> str:
        return self.choice("theme", ["system", "light", "dark"])

    @property
    def paper(self) -> str:
        """Returns the chosen paper size, or else the usual one for the user's locale."""
        if QLocale().measurementSystem() is QLocale.MeasurementSystem.ImperialUSSystem:
            return self.choice("paper", ["letter", "a4"])
        return self.choice("paper", ["a4", "letter"])

    def export_folder(self, otherwise: Path) -> Path:
        """Returns the folder of the last export if it still exists, or else `otherwise`."""
        stored_folders = map(Path, self.strings("export-folder", ()))
        return next(filter(os.path.isdir, stored_folders), otherwise)

    def store_export_folder(self, folder: Path) -> None:
        self.store("export-folder", str(folder.absolute()))

    @property
    def recent(self) -> list[Path]:
        """Returns the recent campaign files, newest first."""
        return list(map(Path, self.strings("recent", ())))

    def forget_recent(self, path: Path) -> None:
        self.store_strings("recent", (str(other) for other in self.recent if other != path))

    def add_recent(self, path: Path) -> None:
        unique_paths = list(dict.fromkeys([path.absolute(), *self.recent]))
        self.store_strings("recent", map(str, unique_paths[:MAX_RECENT_FILES]))
