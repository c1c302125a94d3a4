"""The GM's own folders of tables, and his favourites. They are settings, and change no pack."""

from PySide6.QtCore import QObject, Signal

from chaos_sheet.controllers.preferences import Preferences

_FAVOURITES = "favourite-tables"
_FOLDERS = "table-folders"


class TableFolders(QObject):
    """Which files are favourites, and which folder each is in."""

    changed = Signal()

    def __init__(self, parent: QObject, preferences: Preferences) -> None:
        super().__init__(parent)
        self._preferences = preferences

    @property
    def favourites(self) -> list[str]:
        return self._preferences.strings(_FAVOURITES, ())

    @property
    def folder_by_id(self) -> dict[str, str]:
        lines = (line.partition("\t") for line in self._preferences.strings(_FOLDERS, ()))
        return {id: folder for id, _, folder in lines if folder}

    def set_favourite(self, id: str, is_favourite: bool) -> None:
        others = [other for other in self.favourites if other != id]
        self._preferences.store_strings(_FAVOURITES, [*others, id] if is_favourite else others)
        self.changed.emit()

    def move(self, id: str, folder: str) -> None:
        """Puts a file in a folder, or in none if the name is blank."""
        folders = self.folder_by_id | {id: " ".join(folder.split())}
        lines = (f"{file_id}\t{name}" for file_id, name in folders.items() if name)
        self._preferences.store_strings(_FOLDERS, lines)
        self.changed.emit()
