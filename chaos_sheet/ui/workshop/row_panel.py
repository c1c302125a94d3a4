"""The tab that edits the selected row."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QScrollArea

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.packs.schema import Field, Shape
from chaos_sheet.errors import UserError
from chaos_sheet.ui.widgets.basics import (
    STRETCH,
    column,
    label,
    panel,
)
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.workshop.entries_model import is_in_grid
from chaos_sheet.ui.workshop.field_editors import RecordEditor, editor_for
from chaos_sheet.ui.workshop.panel import Panel
from chaos_sheet.ui.workshop.value_editors import Editor


class RowPanel(Panel):
    """A form for those fields of the selected row that have no column in the grid."""

    edited = Signal(object)
    refused = Signal(str)

    def __init__(self, pack_editor: PackEditor) -> None:
        super().__init__(pack_editor)
        self._fields: tuple[Field, ...] = ()
        self.editors: dict[str, Editor] = {}
        self._name = Heading()
        self._text = label()
        self._scroll = QScrollArea()
        self._scroll.setWidgetResizable(True)
        self.setLayout(column(self._name, self._text, self._scroll, margin=10, spacing=6))

    def refresh(self) -> None:
        entry = self.entry
        self._name.set_text(entry.name if entry else "No row chosen")
        self._text.setText(entry.text if entry else "")
        self._text.setVisible(bool(self._text.text()))
        self._scroll.setVisible(entry is not None)
        fields = tuple(field for field in self.schema.fields_of(self.file) if not is_in_grid(field))
        if fields != self._fields:
            self._build(fields)
        data = self.schema.write(entry) if entry else {}
        for key, editor in self.editors.items():
            editor.schema = self.schema
            editor.set_value(data.get(key))

    def _build(self, fields: tuple[Field, ...]) -> None:
        self._fields = fields
        effects_field = next(field for field in fields if field.key == "effects")
        other_fields = tuple(field for field in fields if field is not effects_field)
        effects_editor = editor_for(self.schema, effects_field)
        others_editor = RecordEditor(self.schema, Field("row", Shape.RECORD, parts=other_fields))
        self.editors = {"effects": effects_editor, **others_editor.parts}
        for key, editor in self.editors.items():
            editor.changed.connect(partial(self._change, key))
        # The old form may be in the middle of sending a change, so it is not deleted yet.
        if old_form := self._scroll.takeWidget():
            old_form.setParent(self)
            old_form.deleteLater()
        caption = label("Effects", "faint")
        form = column(caption, effects_editor, 6, others_editor, STRETCH, spacing=2)
        self._scroll.setWidget(panel(form))

    def _change(self, key: str) -> None:
        if self.entry is None:
            return
        try:
            changed = self.schema.changed(self.entry, {key: self.editors[key].value()})
        except UserError as error:
            self.refused.emit(str(error))
            return
        if changed != self.entry:
            self.edited.emit(changed)
