"""Choosing the editor for a field, and the editors that are made of others."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QCheckBox, QFormLayout, QScrollArea, QWidget

from chaos_sheet.controllers.packs.live_schema import LiveSchema
from chaos_sheet.controllers.packs.schema import Data, Field, Schema, Shape
from chaos_sheet.errors import UserError
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.rich_items import RichItem, TextStyle, line
from chaos_sheet.ui.widgets.basics import STRETCH, add_local_action, button, column, label, row
from chaos_sheet.ui.widgets.fields import combo
from chaos_sheet.ui.widgets.form_values import HasValue
from chaos_sheet.ui.widgets.forms import Dialog
from chaos_sheet.ui.widgets.rich_list import RichList
from chaos_sheet.ui.workshop.field_help import FieldHelp
from chaos_sheet.ui.workshop.value_editors import (
    ChoiceEditor,
    Editor,
    FiguresEditor,
    FlagEditor,
    LongTextEditor,
    TextEditor,
)


def editor_for(schema: Schema, field: Field) -> Editor:
    """Returns a new editor of the class that suits the field.

    With a `LiveSchema`, a field that names a table or an entry can also make one.
    """
    if isinstance(schema, LiveSchema) and schema.can_make(field.item or field):
        # Imported here, as a picker opens forms that are made of these editors.
        from chaos_sheet.ui.workshop.pickers import Picker, PickerList

        return PickerList(schema, field) if field.item else Picker(schema, field)
    if field.note.long:
        return LongTextEditor(schema, field)
    editor_classes: dict[Shape, type[Editor]] = {
        Shape.FLAG: FlagEditor,
        Shape.CHOICE: ChoiceEditor,
        Shape.LIST: TextEditor if field.is_words else ListEditor,
        Shape.MAPPING: FiguresEditor if field.required else TextEditor,
        Shape.RECORD: RecordEditor,
        Shape.EFFECT: EffectEditor,
    }
    editor_class = editor_classes.get(field.shape, TextEditor)
    return editor_class(schema, field)


def scrolling(form: QWidget | None = None) -> QScrollArea:
    """Returns an area that scrolls a form, and is not itself a stop for Tab."""
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    if form is not None:
        area.setWidget(form)
    return area


class RecordEditor(Editor):
    """A form with an editor for each part of a field. Rare parts fold away while they are empty."""

    def __init__(self, schema: Schema, field: Field) -> None:
        super().__init__(schema, field)
        ordered = sorted(field.parts, key=lambda part: part.note.rare)
        self.parts = {part.key: editor_for(schema, part) for part in ordered}
        self._rare = [editor for editor in self.parts.values() if editor.field.note.rare]
        self._is_unfolded = False
        self._captions = []
        self._form = QFormLayout()
        self._form.setSpacing(6)
        for editor in self.parts.values():
            editor.changed.connect(self.changed)
            editor.typed.connect(self.typed)
            caption = label(editor.field.label, wrap=False)
            caption.setToolTip(editor.toolTip())
            self._captions.append(caption)
            self._form.addRow(caption, editor)
        self.more = button("", self._fold_or_unfold, style="link")
        self.setLayout(column(self._form, row(self.more, STRETCH), STRETCH, spacing=2))
        self.set_value(None)

    def wrap_long_rows(self) -> None:
        """Puts an editor under its caption where a narrow form has no room beside it."""
        self._form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)

    def align_captions(self, width: int) -> None:
        """Makes the captions at least so wide, so that several forms line up."""
        for caption in self._captions:
            caption.setMinimumWidth(max(width, caption.sizeHint().width()))

    def suggested(self) -> Data:
        """Returns the values that a blank form starts with."""
        notes = {part.key: part.note for part in self.field.parts}
        return {key: note.suggested for key, note in notes.items() if note.suggested is not None}

    def value(self) -> Any:
        record = {}
        for key, editor in self.parts.items():
            value = editor.value()
            if value is not None:
                record[key] = value
        return record or None

    def checked_value(self) -> Any:
        value = super().checked_value()
        if value is not None:
            for editor in self.parts.values():
                editor.checked_value()
        return value

    def set_value(self, value: Any) -> None:
        record = self.suggested() if value is None else value
        for key, editor in self.parts.items():
            editor.set_value(record.get(key))
        self._show_rare_parts()

    def _fold_or_unfold(self) -> None:
        self._is_unfolded = not self._is_unfolded
        self.more.setFocus()
        self._show_rare_parts()

    def _show_rare_parts(self) -> None:
        focused = self.window().focusWidget()
        foldable_count = 0
        for editor in self._rare:
            must_show = editor.has_value() or (focused is not None and editor.isAncestorOf(focused))
            self._form.setRowVisible(editor, must_show or self._is_unfolded)
            if not must_show:
                foldable_count += 1
        self.more.setText(
            "Fewer fields" if self._is_unfolded else f"More fields ({foldable_count})"
        )
        self.more.setVisible(foldable_count > 0)


class EffectEditor(Editor):
    """An editor for one effect: its kind and fields on the left, its condition on the right."""

    def __init__(self, schema: Schema, field: Field) -> None:
        super().__init__(schema, field)
        kinds = [(kind.about, key) for key, kind in schema.effects.items()]
        self.kind = combo("Kind of effect", kinds)
        self.kind.setMaxVisibleItems(len(schema.effects))
        self.conditional = QCheckBox("Only if…")
        self._own_area = scrolling()
        self._own_area.setMinimumHeight(400)
        self._when_area = scrolling()
        right = column(self.conditional, self._when_area)
        halves = row(column(self.kind, self._own_area), right, spacing=22)
        halves.setStretch(0, 1)
        halves.setStretch(1, 1)
        self.setLayout(halves)
        self.setFocusProxy(self.kind)
        own_field, condition_field = self._fields_of_kind()
        self.own = self._editor_in(self._own_area, own_field)
        self.when = self._editor_in(self._when_area, condition_field)
        self._show_condition()
        self.kind.currentIndexChanged.connect(self._change_kind)
        self.conditional.toggled.connect(self._show_condition)

    def value(self) -> Any:
        condition = self.when.value() if self.conditional.isChecked() else None
        effect = {"do": self.kind.currentData()}
        effect.update(self.own.value() or {})
        if condition:
            effect["when"] = condition
        return effect

    def checked_value(self) -> Any:
        self.own.checked_value()
        return self.value()

    def set_value(self, value: Any) -> None:
        effect = value or {}
        self.kind.setCurrentIndex(max(0, self.kind.findData(effect.get("do"))))
        self.own.set_value(value)
        self.when.set_value(effect.get("when"))
        self.conditional.setChecked(bool(effect.get("when")))

    def _fields_of_kind(self) -> tuple[Field, Field]:
        """Returns a record of the chosen kind's own fields, and that of its condition."""
        fields = list(self.schema.fields(self.schema.effects[self.kind.currentData()]))
        takes_condition = bool(fields) and fields[-1].key == "when"
        condition_field = fields.pop() if takes_condition else Field("when", Shape.RECORD)
        return Field("effect", Shape.RECORD, parts=tuple(fields)), condition_field

    def _editor_in(self, area: QScrollArea, field: Field) -> RecordEditor:
        """Returns a new editor, which takes the place of any that the area had."""
        if old_editor := area.takeWidget():
            old_editor.hide()
            old_editor.deleteLater()
        editor = RecordEditor(self.schema, field)
        area.setWidget(editor)
        editor.changed.connect(self.changed)
        editor.typed.connect(self.typed)
        return editor

    def _change_kind(self) -> None:
        """Shows the fields of the new kind. The condition stays, if that kind takes one too."""
        own_field, condition_field = self._fields_of_kind()
        self.own = self._editor_in(self._own_area, own_field)
        # A condition's editors list every entry, and so are slow to make.
        if condition_field.kind is not self.when.field.kind:
            self.when = self._editor_in(self._when_area, condition_field)
        self._show_condition()

    def _show_condition(self) -> None:
        self.conditional.setVisible(bool(self.when.parts))
        self.when.setVisible(self.conditional.isChecked())
        self.changed.emit()


class ListEditor(Editor, HasValue):
    """An editor for a list. Each item is a line, and is edited in a dialog of its own."""

    def __init__(self, schema: Schema, field: Field) -> None:
        super().__init__(schema, field)
        assert field.item is not None
        self.item_field = field.item
        self._values: list[Any] = []
        self.list = RichList(field.label, fitted=True, gap=2)
        self.add = button("+ Add", self._add, style="link")
        self.add.setAccessibleName(f"Add to {field.label}")
        self.add.setAccessibleDescription(field.note.explanation)
        self._line = row(self.add, spacing=0)
        self.setLayout(column(self.list, row(self._line, STRETCH), spacing=0))
        self.setFocusProxy(self.add)
        self.list.activated.connect(self._edit)
        add_local_action(self.list, "Edit…", self._edit)
        add_local_action(self.list, "Move up", self._move_up)
        self.remove = add_local_action(
            self.list, "Remove", self._remove, QKeySequence.StandardKey.Delete, "trash-2"
        )
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def value(self) -> Any:
        return self._values or None

    def form_value(self) -> object:
        return list(self._values)

    def set_value(self, value: Any) -> None:
        self._values = list(value or self.field.default or ())
        tip = "Double-click to change; Delete removes"
        items = []
        for item_value in self._values:
            text = in_words(
                self.schema, self.item_field, _without_rare(self.item_field, item_value)
            )
            items.append(RichItem((line(text, TextStyle.BODY),), tip))
        self.list.show_items(items)
        self.list.setVisible(bool(self._values))

    def _change(self, values: Sequence[Any]) -> None:
        self.set_value(values)
        self.changed.emit()

    def append(self, value: Any) -> None:
        self._change([*self._values, value])

    def _add(self) -> None:
        ItemDialog(self, self.schema, self.item_field, None, self.append).open()

    def _edit(self) -> None:
        current = self.list.currentIndex().row()
        if current >= 0:
            self.edit_item(current)

    def edit_item(self, number: int) -> None:
        before = self._values[:number]
        after = self._values[number + 1 :]

        def replace(value: Any) -> None:
            self._change([*before, value, *after])

        ItemDialog(self, self.schema, self.item_field, self._values[number], replace).open()

    def _move_up(self) -> None:
        values = list(self._values)
        current = self.list.currentIndex().row()
        if current > 0:
            values.insert(current - 1, values.pop(current))
            self._change(values)

    def _remove(self) -> None:
        current = self.list.currentIndex().row()
        self._change([value for number, value in enumerate(self._values) if number != current])


class ItemDialog(Dialog):
    """A dialog that edits one item of a list.

    It describes the item in words as the GM builds it, and can be confirmed only when it is valid.
    """

    def __init__(
        self,
        parent: QWidget,
        schema: Schema,
        field: Field,
        value: Any,
        on_confirm: Callable[[Any], object],
    ) -> None:
        title = "An effect" if field.shape is Shape.EFFECT else field.label
        super().__init__(parent, title, "Add" if value is None else "Change")
        self._schema = schema
        self._field = field
        self._on_confirm = on_confirm
        self.editor = editor_for(schema, field)
        self.editor.set_value(value)
        self.reading = label(font=theme.font(1.1, italic=True))
        self.help = FieldHelp(self, 1 if field.shape is Shape.EFFECT else 2)
        self.arrange(self.editor, self.help, self.reading)
        self.setMinimumWidth(940 if field.shape is Shape.EFFECT else 520)
        self.editor.changed.connect(self._update_description)
        self.editor.typed.connect(self._update_description)
        self._update_description()

    def confirm(self) -> None:
        self.accept()
        self._on_confirm(self.editor.value())

    def _update_description(self) -> None:
        try:
            value = self.editor.checked_value()
            self._schema.check(self._field, value)
            self.reading.setText(in_words(self._schema, self._field, value))
        except UserError as error:
            self.reading.setText(f"Not yet: {error}")
            value = None
        self.ok.setEnabled(value is not None)


def _without_rare(field: Field, value: Any) -> Any:
    """Returns a value without its rare parts, if it is a record, to keep its line short."""
    rare_keys = [part.key for part in field.parts if part.note.rare]
    if not rare_keys:
        return value
    return {key: part for key, part in value.items() if key not in rare_keys}


def in_words(schema: Schema, field: Field, value: Any) -> str:
    """Returns a field's value as a phrase for the GM to read."""
    if field.shape is Shape.EFFECT:
        return schema.sentence(value)
    if field.shape is Shape.LIST and field.item is not None:
        return " or ".join(in_words(schema, field.item, item) for item in value)
    if field.shape is Shape.RECORD:
        return _record_in_words(schema, field, value)
    labels = {choice: text for text, choice in schema.choices(field)}
    return labels.get(value, str(value))


def _record_in_words(schema: Schema, field: Field, record: Data) -> str:
    """Returns a record's first value, and after it the others with their labels."""
    first, *rest = [part for part in field.parts if part.key in record]
    details = []
    for part in rest:
        caption = part.label[0].lower() + part.label[1:]
        if part.shape is Shape.FLAG:
            details.append(caption)
        else:
            details.append(f"{caption}: {in_words(schema, part, record[part.key])}")
    words = in_words(schema, first, record[first.key])
    return f"{words} ({'; '.join(details)})" if details else words
