"""The dialog that starts a god. The rest of him is made on his page."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.new_god import new_god
from chaos_sheet.ui.widgets.basics import label
from chaos_sheet.ui.widgets.fields import spin
from chaos_sheet.ui.widgets.forms import Dialog, form
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.widgets.painted import Heading

_HINT = "With no parts, his table starts blank. Everything else is on his page."


class NewGodDialog(Dialog):
    """Asks for a god's name and what his table of gifts starts with, and adds him to the tables."""

    stored = Signal(str)
    """Emitted with the new god's id."""

    def __init__(self, parent: QWidget, pack_editor: PackEditor) -> None:
        gods = pack_editor.library.entries(table_ids.GODS, God)
        super().__init__(parent, "A new god", "&Make him")
        self._pack_editor = pack_editor
        self.name = QLineEdit()
        self.mix = {god.gifts: spin(f"Parts from {god.name}", 0, 9, 0) for god in gods if god.gifts}
        """How many parts of the new table of gifts come from each existing one, by table id."""
        self.arrange(
            form(("Name", self.name)),
            Heading("His table of gifts", 1.4),
            form(*((box.accessibleName(), box) for box in self.mix.values())),
            label(_HINT, "faint"),
        )
        self.setMinimumWidth(480)
        self.name.textChanged.connect(lambda text: self.ok.setEnabled(bool(text.strip())))
        self.ok.setEnabled(False)
        self.name.setFocus()

    def confirm(self) -> None:
        with report_user_errors(self, "He cannot be made yet."):
            mix = {table: box.value() for table, box in self.mix.items()}
            god, files = new_god(self._pack_editor.library, self.name.text().strip(), mix)
            self._pack_editor.put(f"Add {god.name}", files)
            self.accept()
            self.stored.emit(god.id)
