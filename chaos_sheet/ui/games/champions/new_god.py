"""The dialog for inventing a god."""

from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QColorDialog, QLineEdit, QScrollArea, QWidget

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.packs.schema import Field, Schema, Shape
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.house_rules import GAME
from chaos_sheet.domain.games.champions.new_god import new_god
from chaos_sheet.engine.tables import Entry
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, panel, row
from chaos_sheet.ui.widgets.fields import spin
from chaos_sheet.ui.widgets.forms import Dialog, form
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.workshop.field_editors import RecordEditor

_DEFAULT_COLOUR = "#2f6f6a"
_ABOUT_FIELDS = ("text", "riding_beast", "hunting_beast", "names", "abhors_magic", "spells")
_WILL_FIELDS = ("deeds", "taboos")


class NewGodDialog(Dialog):
    """A dialog that adds a god to the tables, with his mark and his table of gifts."""

    def __init__(self, parent: QWidget, pack_editor: PackEditor) -> None:
        library = pack_editor.library
        gods = library.entries(table_ids.GODS, God)
        super().__init__(parent, "A new god", "&Make him")
        self._pack_editor = pack_editor
        self._schema = Schema(GAME, library)
        self.name = QLineEdit()
        self.number = spin("Sacred number", 1, 24, 5)
        self.colour = QColor(_DEFAULT_COLOUR)
        self._swatch = button("Choose…", self._choose_colour)
        self.about = self._record_editor(God, _ABOUT_FIELDS)
        self.will = self._record_editor(God, _WILL_FIELDS)
        self.mark = self._record_editor(Entry, ("text", "effects"))
        common_deeds = []
        if gods:
            for deed in gods[0].deeds:
                if all(deed in god.deeds for god in gods):
                    common_deeds.append(deed)
        self.will.set_value({"deeds": [self._schema.write(deed) for deed in common_deeds]})
        self.mix = {god.gifts: spin(f"Parts from {god.name}", 0, 9, 0) for god in gods if god.gifts}
        """How many parts of the new table of gifts come from each existing one, by table id."""
        self._arrange()
        self.set_colour(self.colour)
        self.name.textChanged.connect(lambda text: self.ok.setEnabled(bool(text.strip())))
        self.ok.setEnabled(False)

    def set_colour(self, colour: QColor) -> None:
        self.colour = colour
        swatch = QPixmap(32, 32)
        swatch.fill(colour)
        self._swatch.setIcon(QIcon(swatch))

    def confirm(self) -> None:
        with report_user_errors(self, "He cannot be made yet."):
            entry_fields = {
                "home": table_ids.GODS,
                "id": "new",
                "name": self.name.text().strip(),
                "source": "house",
            }
            god_fields = {
                "colour": self.colour.name(),
                "number": self.number.value(),
                "gives": "nothing",
            }
            about_fields = self.about.value() or {}
            will_fields = self.will.value() or {}
            god = self._schema.read(God, entry_fields | god_fields | about_fields | will_fields)
            mark_fields = self.mark.value() or {}
            mark = self._schema.read(Entry, entry_fields | mark_fields)
            mix = {table: box.value() for table, box in self.mix.items()}
            files = new_god(self._pack_editor.library, god, mark, mix)
            self._pack_editor.put(f"Add {god.name}", files)
            self.accept()

    def _record_editor(self, kind: type, keys: tuple[str, ...]) -> RecordEditor:
        """Returns an empty editor for those fields of `kind` that are named in `keys`."""
        fields = {field.key: field for field in self._schema.fields(kind)}
        parts = tuple(fields[key] for key in keys)
        editor = RecordEditor(self._schema, Field("god", Shape.RECORD, parts=parts))
        editor.set_value(None)
        return editor

    def _arrange(self) -> None:
        identity = form(
            ("Name", self.name), ("Colour", self._swatch), ("Sacred number", self.number)
        )
        mix = form(*((box.accessibleName(), box) for box in self.mix.values()))
        blank_hint = label(
            "With no parts, his table starts blank, to be written or pasted in.", "faint"
        )
        halves = row(
            column(identity, self.about, Heading("His mark", 1.4), self.mark, STRETCH),
            column(
                Heading("His table of gifts", 1.4),
                mix,
                blank_hint,
                Heading("What he rewards", 1.4),
                self.will,
                STRETCH,
            ),
            spacing=26,
        )
        halves.setStretch(0, 1)
        halves.setStretch(1, 1)
        scroll = QScrollArea()
        scroll.setWidgetResizable(True)
        scroll.setWidget(panel(halves))
        self.arrange(scroll)
        self.resize(1020, 620)
        self.name.setFocus()

    def _choose_colour(self) -> None:
        chosen = QColorDialog.getColor(self.colour, self, "His colour")
        if chosen.isValid():
            self.set_colour(chosen)
