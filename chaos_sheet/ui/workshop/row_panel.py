"""The tab that edits the selected row."""

from functools import partial

from PySide6.QtCore import Signal

from chaos_sheet.controllers.packs.cells import is_in_grid
from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.packs.live_schema import LiveSchema
from chaos_sheet.controllers.packs.schema import Field, Shape
from chaos_sheet.engine.tables import Table
from chaos_sheet.errors import UserError
from chaos_sheet.ui.text_size import scaled
from chaos_sheet.ui.widgets.basics import STRETCH, column, label, panel, row
from chaos_sheet.ui.widgets.folding_row import FoldingRow
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.workshop.field_editors import RecordEditor, editor_for, scrolling
from chaos_sheet.ui.workshop.field_help import FieldHelp
from chaos_sheet.ui.workshop.panel import Panel
from chaos_sheet.ui.workshop.value_editors import Editor

_TOP_KEYS = ("text", "source", "page", "effects")


class RowPanel(Panel):
    """A form for the selected row's text, and for its fields that have no column in the grid."""

    edited = Signal(object)
    refused = Signal(str)

    def __init__(self, pack_editor: PackEditor) -> None:
        super().__init__(pack_editor)
        self._live_schema: LiveSchema | None = None
        self._built_for: tuple[str, type, bool] | None = None
        self.editors: dict[str, Editor] = {}
        self._name = Heading()
        self._scroll = scrolling()
        self.help = FieldHelp(self, 2)
        self.setLayout(column(self._name, self._scroll, self.help, margin=10, spacing=6))

    def fit_text(self) -> None:
        if "page" in self.editors:
            self.editors["page"].setFixedWidth(scaled(56))

    def edit_text(self) -> None:
        """Gives the focus to the box for the row's text."""
        self._scroll.verticalScrollBar().setValue(0)
        self.editors["text"].setFocus()

    def refresh(self) -> None:
        entry = self.entry
        self._name.set_text(entry.name if entry else "No row chosen")
        self._scroll.setVisible(entry is not None)
        game = self.file.id.partition("/")[0]
        vocabulary = self.schema.tables.vocabulary
        kind = vocabulary.entry_type(self.file.id, isinstance(self.file, Table))
        form_wanted = (game, kind, vocabulary.takes_needs(self.file.id))
        # The form outlives changes to the tables, since a dialog of its own may be making them.
        if self._live_schema is None or self._built_for != form_wanted:
            self._built_for = form_wanted
            self._live_schema = LiveSchema(game, self.pack_editor)
            self._build(self._live_schema)
        self._live_schema.show_file(self.file.id)
        data = self.schema.write(entry) if entry else {}
        for key in _TOP_KEYS:
            self.editors[key].set_value(data.get(key))
        self.others.set_value(data)

    def _build(self, schema: LiveSchema) -> None:
        fields = {field.key: field for field in schema.fields_of(self.file)}
        top = {key: editor_for(schema, fields.pop(key)) for key in _TOP_KEYS}
        # Needs have a column too, but there is no room there to explain them.
        other_fields = tuple(
            field for field in fields.values() if field.key == "needs" or not is_in_grid(field)
        )
        self.others = RecordEditor(schema, Field("row", Shape.RECORD, parts=other_fields))
        self.others.wrap_long_rows()
        self.editors = top | self.others.parts
        for key, editor in self.editors.items():
            editor.changed.connect(partial(self._change, key))
        # The old form may be in the middle of sending a change, so it is not deleted yet.
        if old_form := self._scroll.takeWidget():
            old_form.setParent(self)
            old_form.deleteLater()
        self.fit_text()
        page = row(label("Page", wrap=False), top["page"], STRETCH, spacing=6)
        origin = FoldingRow(top["source"], page, spacing=6)
        effects = column(label("Effects", "faint"), top["effects"], spacing=2)
        form = column(top["text"], origin, effects, self.others, STRETCH, spacing=6)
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
