"""The base class of the tabs beside the grid."""

from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.packs.schema import Schema
from chaos_sheet.engine.tables import Catalogue, Entry


class Panel(QWidget):
    """The base class of the tabs beside the grid. Each shows something of the open file."""

    def __init__(self, pack_editor: PackEditor) -> None:
        super().__init__()
        self.pack_editor = pack_editor

    def show_file(self, file: Catalogue, entry: Entry | None, schema: Schema) -> None:
        """Shows a file, in which `entry` is the selected row."""
        self.file = file
        self.entry = entry
        self.schema = schema
        self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError
