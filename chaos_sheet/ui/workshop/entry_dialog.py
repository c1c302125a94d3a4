"""The dialog that makes or edits one entry, without leaving the form that needs it."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.packs.live_schema import LiveSchema
from chaos_sheet.controllers.packs.row_edits import after_edit, has_plural, new_entry_like
from chaos_sheet.controllers.packs.schema import Data, Field, Shape
from chaos_sheet.domain.words import plural_of
from chaos_sheet.engine.tables import Entry, Source, Table
from chaos_sheet.ui.widgets.basics import STRETCH, column, panel
from chaos_sheet.ui.widgets.fields import combo
from chaos_sheet.ui.widgets.forms import GuardedDialog
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.workshop.field_editors import RecordEditor, scrolling
from chaos_sheet.ui.workshop.field_help import FieldHelp

_FIRST_KEYS = ("name", "text")
_LAST_KEYS = ("effects", "looks", "source", "page", "other_looks", "gives", "limit", "tags")
_KEPT_KEYS = ("name", "text", "source", "page")
"""The fields that keep what he has typed when he starts from another entry."""


class EntryDialog(GuardedDialog):
    """A form for all of an entry's fields. With no `entry`, it makes one in the file `home`.

    A new row of a table needs a range, so `add` must then be given to place and store it.
    """

    stored = Signal(object)
    """Emitted with the entry, once it is in the tables."""

    def __init__(
        self,
        parent: QWidget,
        schema: LiveSchema,
        home: str,
        entry: Entry | None = None,
        name: str = "",
        add: Callable[[Entry], None] | None = None,
    ) -> None:
        title = f"A new {schema.tables.entry_nouns.get(home, 'row')}"
        super().__init__(parent, entry.name if entry else title, "Change" if entry else "Make it")
        self._schema = schema
        self._home = home
        self._entry = entry
        self._add = add
        file = schema.library.catalogue(home)
        self._kind = schema.tables.vocabulary.entry_type(home, isinstance(file, Table))
        fields = [field for field in schema.fields_of(file) if field.key != "roll"]
        parts = tuple(sorted(fields, key=_place))
        self.editor = RecordEditor(schema, Field("entry", Shape.RECORD, parts=parts))
        if entry:
            self.editor.set_value(schema.write(entry))
        else:
            own = {"name": name, "source": Source.MINE.value}
            self.editor.set_value(self.editor.suggested() | schema.suggestions.get(home, {}) | own)
        models = sorted((f"Start from {model.name}", model.id) for model in file.entries)
        self.model = combo("Start from", [("Start from nothing", None), *models])
        self.model.setMaxVisibleItems(18)
        self.model.currentIndexChanged.connect(self._start_from_model)
        area = scrolling(panel(column(self.editor, STRETCH)))
        self.arrange(area, FieldHelp(self, 1), beside_buttons=[self.model])
        self.model.setMinimumContentsLength(24)
        self.model.setVisible(entry is None)
        self.resize(720, 620)
        self.editor.parts["name"].setFocus()

    def confirm(self) -> None:
        with report_user_errors(self, "It cannot be kept yet."):
            data = self.editor.checked_value()
            if self._entry is None:
                entry = self._new_entry(data)
                if self._add:
                    self._add(entry)
                else:
                    self._schema.put_entry(f"Add {entry.name}", entry)
            else:
                changes = dict.fromkeys(self.editor.parts) | data
                entry = after_edit(self._entry, self._schema.changed(self._entry, changes)).entry
                if entry != self._entry:
                    self._schema.put_entry(f"Edit {entry.name}", entry)
            self.accept()
            self.stored.emit(entry)

    def _new_entry(self, data: Data) -> Entry:
        file = self._schema.library.catalogue(self._home)
        id = self._schema.free_entry_id(self._home, data["name"])
        start: Data = {"home": file.id, "id": id, "gives": self._schema.gives_in(file.id)}
        if isinstance(file, Table):
            start["roll"] = file.dice.low
        entry = self._schema.read(self._kind, start | data)
        if has_plural(entry) and "plural" not in data:
            return self._schema.changed(entry, {"plural": plural_of(entry.name)})
        return entry

    def _start_from_model(self) -> None:
        """Fills the form with the figures and effects of the chosen entry, or empties it."""
        model = self._schema.library.catalogue(self._home).by_id.get(self.model.currentData())
        data = self.editor.suggested()
        if model is not None:
            data = self._schema.write(new_entry_like(model, "", model.name))
        data |= self._schema.suggestions.get(self._home, {})
        data |= {key: self.editor.parts[key].value() for key in _KEPT_KEYS}
        self.editor.set_value(data | {"plural": None, "other_looks": None})


def _place(field: Field) -> int:
    """Returns a sort key that puts the fields of an entry's own class after its name and text."""
    if field.key in _FIRST_KEYS:
        return -1
    return 1 + _LAST_KEYS.index(field.key) if field.key in _LAST_KEYS else 0
