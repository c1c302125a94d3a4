"""The dialog that makes a table for a picker."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from chaos_sheet.controllers.packs.live_schema import LiveSchema
from chaos_sheet.ui.widgets.basics import label
from chaos_sheet.ui.widgets.fields import NotesEdit
from chaos_sheet.ui.widgets.forms import Dialog, form
from chaos_sheet.ui.widgets.messages import report_user_errors

_HINT = "The rows start with even odds. Open the table afterwards to change them or add effects."


class SubTableDialog(Dialog):
    """Asks for a table's name, dice and rows, and stores it."""

    stored = Signal(str)
    """Emitted with the new table's id."""

    def __init__(self, parent: QWidget, schema: LiveSchema, name: str) -> None:
        super().__init__(parent, "A new table", "Make it")
        self._schema = schema
        self.name = QLineEdit(name)
        self.dice = QLineEdit()
        self.dice.setPlaceholderText("A die with one face for each row")
        self.rows = NotesEdit("Rows", "One to a line, such as Horns: curled like a ram's")
        self.rows.setFixedHeight(200)
        fields = form(("Name", self.name), ("Dice", self.dice), ("Rows", self.rows))
        self.arrange(fields, label(_HINT, "faint"))
        self.setMinimumWidth(560)
        self.name.setFocus()

    def confirm(self) -> None:
        with report_user_errors(self, "The table cannot be made yet."):
            name = self.name.text().strip() or "A new table"
            table = self._schema.new_table(name, self.dice.text(), self.rows.toPlainText())
            self._schema.put(f"Add {name}", [table])
            self.accept()
            self.stored.emit(table.id)
