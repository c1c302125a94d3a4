"""What the app remembers between runs."""

import os
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QByteArray, QLocale, QSettings

from chaos_sheet.storage.paths import home_folder

MOST_RECENT = 8
USUAL_TEXT_SIZE = "100"
TEXT_SIZES = ("90", "100", "110", "125", "150", "175", "200")
"""In per cent."""


class Preferences:
    def __init__(self) -> None:
        self._settings = QSettings(str(home_folder() / "settings.ini"), QSettings.Format.IniFormat)

    def word(self, key: str, choices: list[str]) -> str:
        """The stored choice, or the first if none is stored or it is no longer offered."""
        stored = str(self._settings.value(key, ""))
        return stored if stored in choices else choices[0]

    def words(self, key: str, usual: Iterable[str]) -> list[str]:
        return str(self._settings.value(key, "\n".join(usual))).splitlines()

    def keep_words(self, key: str, words: Iterable[str]) -> None:
        self.keep(key, "\n".join(words))

    def state(self, key: str) -> QByteArray:
        stored = self._settings.value(key)
        return stored if isinstance(stored, QByteArray) else QByteArray()

    def keep(self, key: str, value: str | QByteArray) -> None:
        self._settings.setValue(key, value)
        self._settings.sync()

    @property
    def text_size(self) -> str:
        return self.word("text-size", [USUAL_TEXT_SIZE, *TEXT_SIZES])

    @property
    def theme(self) -> str:
        return self.word("theme", ["system", "light", "dark"])

    @property
    def paper(self) -> str:
        american = QLocale().measurementSystem() is QLocale.MeasurementSystem.ImperialUSSystem
        return self.word("paper", ["letter", "a4"] if american else ["a4", "letter"])

    def export_folder(self, otherwise: Path) -> Path:
        last = (Path(each) for each in self.words("export-folder", ()))
        return next(filter(os.path.isdir, last), otherwise)

    def keep_export_folder(self, folder: Path) -> None:
        self.keep("export-folder", str(folder.absolute()))

    @property
    def recent(self) -> list[Path]:
        return list(map(Path, self.words("recent", ())))

    def forget_recent(self, path: Path) -> None:
        self.keep_words("recent", (str(each) for each in self.recent if each != path))

    def add_recent(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.absolute(), *self.recent]))[:MOST_RECENT]
        self.keep_words("recent", map(str, paths))
