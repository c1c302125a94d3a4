"""What the app remembers between runs."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QLocale, QSettings

from chaos_sheet.controllers.home import home_folder

MOST_RECENT = 8


class Preferences:
    def __init__(self) -> None:
        self._settings = QSettings(str(home_folder() / "settings.ini"), QSettings.Format.IniFormat)

    def word(self, key: str, choices: list[str]) -> str:
        """The stored choice, or the first if none is stored or it is no longer offered."""
        stored = str(self._settings.value(key, ""))
        return stored if stored in choices else choices[0]

    def state(self, key: str) -> QByteArray:
        stored = self._settings.value(key)
        return stored if isinstance(stored, QByteArray) else QByteArray()

    def keep(self, key: str, value: str | QByteArray) -> None:
        self._settings.setValue(key, value)
        self._settings.sync()

    @property
    def paper(self) -> str:
        american = QLocale().measurementSystem() is QLocale.MeasurementSystem.ImperialUSSystem
        return self.word("paper", ["letter", "a4"] if american else ["a4", "letter"])

    @property
    def recent(self) -> list[Path]:
        return [Path(line) for line in str(self._settings.value("recent", "")).splitlines()]

    def add_recent(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.absolute(), *self.recent]))[:MOST_RECENT]
        self.keep("recent", "\n".join(map(str, paths)))
