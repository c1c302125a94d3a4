"""The editors that name tables and entries, and can make the one that is wanted."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from chaos_sheet.controllers.packs.live_schema import LiveSchema
from chaos_sheet.controllers.packs.schema import Field
from chaos_sheet.engine.tables import Entry
from chaos_sheet.ui.widgets.basics import action, button
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.workshop.entry_dialog import EntryDialog
from chaos_sheet.ui.workshop.field_editors import ListEditor
from chaos_sheet.ui.workshop.sub_table_dialog import SubTableDialog
from chaos_sheet.ui.workshop.value_editors import ChoiceEditor


class Picker(ChoiceEditor):
    """A list of tables or entries, with buttons to make a new one and to edit the chosen entry."""

    schema: LiveSchema

    def __init__(self, schema: LiveSchema, field: Field) -> None:
        super().__init__(schema, field)
        self.new = _new_button(self, schema, field, self._choose, self.unmatched_text)
        self.edit = button("Edit…", self._edit, style="link")
        self.edit.setAccessibleName(f"Edit the chosen {field.label}")
        self.add_beside(self.edit)
        self.add_beside(self.new)
        self.edit.setVisible(bool(schema.homes_for_new(field)))
        self.box.currentTextChanged.connect(self._enable_edit)
        self.changed.connect(self._enable_edit)
        self._enable_edit()

    def set_value(self, value: object) -> None:
        super().set_value(value)
        self._enable_edit()

    def _advice_if_absent(self) -> str:
        return "Press New to make it."

    def _chosen_entry(self) -> Entry | None:
        return _entry_named(self.schema, self.field, self.box.currentData())

    def _enable_edit(self) -> None:
        self.edit.setEnabled(self._chosen_entry() is not None)

    def _edit(self) -> None:
        if entry := self._chosen_entry():
            dialog = EntryDialog(self, self.schema, entry.home, entry)
            dialog.accepted.connect(partial(self._choose, self.box.currentData()))
            dialog.open()

    def _choose(self, value: str) -> None:
        self.set_value(value)
        self.changed.emit()


class PickerList(ListEditor):
    """A list of entries, with a button to make a new one. Opening an item edits its entry."""

    schema: LiveSchema

    def __init__(self, schema: LiveSchema, field: Field) -> None:
        super().__init__(schema, field)
        self.new = _new_button(self, schema, self.item_field, self.append, lambda: "")
        self.add_beside(self.new)

    def edit_item(self, number: int) -> None:
        entry = _entry_named(self.schema, self.item_field, self.value()[number])
        if entry is None:
            super().edit_item(number)
            return
        dialog = EntryDialog(self, self.schema, entry.home, entry)
        dialog.accepted.connect(lambda: self.set_value(self.value()))
        dialog.open()


def _entry_named(schema: LiveSchema, field: Field, value: str | None) -> Entry | None:
    """Returns the entry that a value of the field names, if there is one."""
    refers = field.refers
    if refers is None or refers.tables or value is None:
        return None
    ref = f"{refers.homes[0]}/{value}" if refers.by_id else value
    return schema.library.find_entry(ref, Entry)


def _new_button(
    owner: QWidget,
    schema: LiveSchema,
    field: Field,
    on_made: Callable[[str], None],
    typed_name: Callable[[], str],
) -> QPushButton:
    """Returns a button that makes what the field names, and passes its value to `on_made`."""
    refers = field.refers
    assert refers is not None
    homes = schema.homes_for_new(field)

    def make_entry(home: str) -> None:
        with report_user_errors(owner, "Nothing can be added there."):
            dialog = EntryDialog(owner, schema, home, name=typed_name())
            dialog.stored.connect(lambda entry: on_made(entry.id if refers.by_id else entry.ref))
            dialog.open()

    def make() -> None:
        if refers.tables:
            dialog = SubTableDialog(owner, schema, typed_name(), field.note.rows_give)
            dialog.stored.connect(on_made)
            dialog.open()
        else:
            make_entry(homes[0])

    new = button("New…", make, style="link")
    new.setAccessibleName(f"Make a new one for {field.label}")
    if len(homes) > 1:
        menu = QMenu(new)
        for home in homes:
            noun = schema.tables.entry_nouns[home]
            menu.addAction(action(menu, f"A new {noun}…", partial(make_entry, home)))
        new.setMenu(menu)
    return new
