"""An editor for each shape of field. They deal in data as the file has it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QCheckBox, QCompleter, QFormLayout, QWidget

from chaos_sheet.controllers.packs.schema import Field, Schema, Shape
from chaos_sheet.errors import UserError
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.rich_items import RichItem, TextStyle, line
from chaos_sheet.ui.widgets.basics import STRETCH, action, button, column, label, row
from chaos_sheet.ui.widgets.fields import DeferredEdit, combo
from chaos_sheet.ui.widgets.form_values import HasValue
from chaos_sheet.ui.widgets.forms import Dialog
from chaos_sheet.ui.widgets.rich_list import RichList

_SEARCHED_FROM = 25


class Editor(QWidget):
    changed = Signal()
    """The GM has finished a change."""
    typed = Signal()

    def __init__(self, schema: Schema, field: Field) -> None:
        super().__init__()
        self.schema = schema
        self.field = field

    def value(self) -> Any:
        """None leaves the key out."""
        raise NotImplementedError

    def set_value(self, value: Any) -> None:
        raise NotImplementedError

    def hold(self, inner: QWidget) -> None:
        inner.setAccessibleName(self.field.label)
        self.setLayout(row(inner))
        self.setFocusProxy(inner)


def editor_for(schema: Schema, field: Field) -> Editor:
    kinds: dict[Shape, type[Editor]] = {
        Shape.FLAG: FlagEditor,
        Shape.CHOICE: ChoiceEditor,
        Shape.LIST: TextEditor if field.is_words else ListEditor,
        Shape.RECORD: RecordEditor,
        Shape.EFFECT: EffectEditor,
    }
    return kinds.get(field.shape, TextEditor)(schema, field)


def as_typed(value: object) -> str:
    return (
        ""
        if value is None
        else ", ".join(map(str, value))
        if isinstance(value, list)
        else str(value)
    )


class TextEditor(Editor):
    def __init__(self, schema: Schema, field: Field) -> None:
        super().__init__(schema, field)
        self.box = DeferredEdit()
        self.box.setPlaceholderText(as_typed(field.default or None) or field.hint)
        self.box.finished.connect(self.changed)
        self.box.textEdited.connect(self.typed)
        self.hold(self.box)

    def value(self) -> Any:
        return self.field.read(self.box.text())

    def set_value(self, value: Any) -> None:
        if self.box.text() != as_typed(value):
            self.box.setText(as_typed(value))
            self.box.setCursorPosition(0)


class FlagEditor(Editor):
    def __init__(self, schema: Schema, field: Field) -> None:
        super().__init__(schema, field)
        self.box = QCheckBox()
        self.box.clicked.connect(self.changed)
        self.hold(self.box)

    def value(self) -> Any:
        return self.box.isChecked() or None

    def set_value(self, value: Any) -> None:
        self.box.setChecked(bool(value))


class ChoiceEditor(Editor):
    def __init__(self, schema: Schema, field: Field) -> None:
        super().__init__(schema, field)
        nothing = [] if field.required or field.default else [("(none)", None)]
        self.box = combo(field.label, [*nothing, *field.choices])
        self.box.setMaxVisibleItems(18)
        if len(field.choices) >= _SEARCHED_FROM:
            self._search_as_he_types()
        self.box.currentIndexChanged.connect(self.changed)
        self.hold(self.box)

    def value(self) -> Any:
        """Raises if words have been typed that name no one choice."""
        if self.box.currentText() == self.box.itemText(self.box.currentIndex()):
            return self.box.currentData()
        return self.box.itemData(self._typed_choice())

    def set_value(self, value: Any) -> None:
        value = value or self.field.default or None
        with QSignalBlocker(self.box):
            if value is not None and self.box.findData(value) < 0:
                self.box.addItem(f"{value} (missing)", value)
            self.box.setCurrentIndex(max(0, self.box.findData(value)))

    def _search_as_he_types(self) -> None:
        self.box.setEditable(True)
        self.box.setInsertPolicy(self.box.InsertPolicy.NoInsert)
        line = DeferredEdit()
        self.box.setLineEdit(line)
        line.textEdited.connect(self.typed)
        line.finished.connect(self._choose_typed)
        if completer := self.box.completer():
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)

    def _typed_choice(self) -> int:
        """Returns the choice with the name that was typed, or else the only one containing it."""
        typed = " ".join(self.box.currentText().split())
        if not typed and self.box.itemData(0) is None:
            return 0
        labels = [self.box.itemText(number).casefold() for number in range(self.box.count())]
        wanted = typed.casefold()
        # A label may end in the name of its file, in brackets.
        named = [n for n, label in enumerate(labels) if wanted in (label, label.partition(" (")[0])]
        matches = named or [n for n, label in enumerate(labels) if wanted in label]
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise UserError(f'{self.field.label}: "{typed}" fits several. Pick one from the list.')
        raise UserError(
            f'{self.field.label}: there is no "{typed}". Add it to its catalogue first.'
        )

    def _choose_typed(self) -> None:
        """Words that name no one choice are left as typed, for `value` to refuse."""
        if self.box.currentText() == self.box.itemText(self.box.currentIndex()):
            return
        with suppress(UserError), QSignalBlocker(self.box):
            self.box.setCurrentIndex(self._typed_choice())
        self.changed.emit()


class RecordEditor(Editor):
    def __init__(self, schema: Schema, field: Field) -> None:
        super().__init__(schema, field)
        self.parts = {part.key: editor_for(schema, part) for part in field.parts}
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setSpacing(6)
        for editor in self.parts.values():
            editor.changed.connect(self.changed)
            editor.typed.connect(self.typed)
            form.addRow(label(editor.field.label, wrap=False), editor)

    def value(self) -> Any:
        return {
            key: value for key, part in self.parts.items() if (value := part.value()) is not None
        } or None

    def set_value(self, value: Any) -> None:
        for key, part in self.parts.items():
            part.set_value((value or {}).get(key))


class EffectEditor(Editor):
    """A kind of effect, its own fields, and its condition beside them."""

    def __init__(self, schema: Schema, field: Field) -> None:
        super().__init__(schema, field)
        self.kind = combo(
            "Kind of effect", ((kind.about, do) for do, kind in schema.effects.items())
        )
        self.kind.setMaxVisibleItems(len(schema.effects))
        self.conditional = QCheckBox("Only if…")
        self._left = column(self.kind, STRETCH)
        self._right = column(self.conditional, STRETCH)
        halves = row(self._left, self._right, spacing=22)
        halves.setStretch(0, 1)
        halves.setStretch(1, 1)
        self.setLayout(halves)
        self.setFocusProxy(self.kind)
        self._build()
        self.kind.currentIndexChanged.connect(self._change_kind)
        self.conditional.toggled.connect(self._show_condition)

    def value(self) -> Any:
        when = self.when.value() if self.conditional.isChecked() else None
        return {
            "do": self.kind.currentData(),
            **(self.own.value() or {}),
            **({"when": when} if when else {}),
        }

    def set_value(self, value: Any) -> None:
        self.kind.setCurrentIndex(max(0, self.kind.findData((value or {}).get("do"))))
        self.own.set_value(value)
        self.when.set_value((value or {}).get("when"))
        self.conditional.setChecked(bool((value or {}).get("when")))

    def _build(self) -> None:
        own = list(self.schema.fields(self.schema.effects[self.kind.currentData()]))
        is_conditional = bool(own) and own[-1].key == "when"
        when = own.pop() if is_conditional else Field("when", Shape.RECORD)
        if not is_conditional:
            self.conditional.hide()
        self.own = RecordEditor(self.schema, Field("effect", Shape.RECORD, parts=tuple(own)))
        self.when = RecordEditor(self.schema, when)
        self.own.set_value(None)
        for side, part in ((self._left, self.own), (self._right, self.when)):
            side.insertWidget(1, part)
            part.changed.connect(self.changed)
            part.typed.connect(self.typed)
        self.when.setVisible(self.conditional.isChecked())

    def _change_kind(self) -> None:
        when = None
        with suppress(UserError):
            when = self.when.value()
        for old in (self.own, self.when):
            old.hide()
            old.deleteLater()
        self._build()
        self.when.set_value(when)
        self.changed.emit()

    def _show_condition(self, shown: bool) -> None:
        self.when.setVisible(shown)
        self.changed.emit()


class ListEditor(Editor, HasValue):
    """Each item is a line, and is edited in a dialog of its own."""

    def __init__(self, schema: Schema, field: Field) -> None:
        super().__init__(schema, field)
        assert field.item is not None
        self._item = field.item
        self._values: list[Any] = []
        self.list = RichList(field.label, fitted=True, gap=2)
        self.add = button("+ Add", self._add, style="link")
        self.add.setAccessibleName(f"Add to {field.label}")
        self.setLayout(column(self.list, row(self.add, STRETCH), spacing=0))
        self.setFocusProxy(self.add)
        self.list.activated.connect(self._edit)
        self.remove = action(
            self, "Remove", self._remove, QKeySequence.StandardKey.Delete, "trash-2"
        )
        self.remove.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.list.addActions(
            [action(self, "Edit…", self._edit), action(self, "Move up", self._raise), self.remove]
        )
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def value(self) -> Any:
        return self._values or None

    def form_value(self) -> object:
        return list(self._values)

    def set_value(self, value: Any) -> None:
        self._values = list(value or self.field.default or ())
        tip = "Double-click to change; Delete removes"
        self.list.show_items(
            [
                RichItem((line(in_words(self.schema, self._item, v), TextStyle.BODY),), tip)
                for v in self._values
            ]
        )
        self.list.setVisible(bool(self._values))

    def _change(self, values: Sequence[Any]) -> None:
        self.set_value(values)
        self.changed.emit()

    def _add(self) -> None:
        ItemDialog(
            self, self.schema, self._item, None, lambda new: self._change([*self._values, new])
        ).open()

    def _edit(self) -> None:
        if (at := self.list.currentIndex().row()) >= 0:
            before = self._values[:at]
            after = self._values[at + 1 :]
            ItemDialog(
                self,
                self.schema,
                self._item,
                self._values[at],
                lambda new: self._change([*before, new, *after]),
            ).open()

    def _raise(self) -> None:
        values = list(self._values)
        at = self.list.currentIndex().row()
        if at > 0:
            values.insert(at - 1, values.pop(at))
            self._change(values)

    def _remove(self) -> None:
        self._change(
            [each for n, each in enumerate(self._values) if n != self.list.currentIndex().row()]
        )


class ItemDialog(Dialog):
    """It reads the item back as he builds it, and takes it only when it makes sense."""

    def __init__(
        self,
        parent: QWidget,
        schema: Schema,
        field: Field,
        value: Any,
        take: Callable[[Any], object],
    ) -> None:
        title = "An effect" if field.shape is Shape.EFFECT else field.label
        super().__init__(parent, title, "Add" if value is None else "Change")
        self._schema = schema
        self._field = field
        self._take = take
        self.editor = editor_for(schema, field)
        self.editor.set_value(value)
        self.reading = label(font=theme.font(1.1, italic=True))
        self.arrange(self.editor, STRETCH, self.reading)
        self.setMinimumWidth(860 if field.shape is Shape.EFFECT else 520)
        self.editor.changed.connect(self._read_back)
        self.editor.typed.connect(self._read_back)
        self._read_back()

    def confirm(self) -> None:
        self.accept()
        self._take(self.editor.value())

    def _read_back(self) -> None:
        try:
            value = self.editor.value()
            self._schema.check(self._field, value)
            self.reading.setText(in_words(self._schema, self._field, value))
        except UserError as error:
            self.reading.setText(f"Not yet: {error}")
            value = None
        self.ok.setEnabled(value is not None)


def in_words(schema: Schema, field: Field, value: Any) -> str:
    if field.shape is Shape.EFFECT:
        return schema.sentence(value)
    if field.shape is Shape.LIST and field.item is not None:
        return " or ".join(in_words(schema, field.item, each) for each in value)
    if field.shape is Shape.RECORD:
        first, *rest = (key if each is True else str(each) for key, each in value.items())
        return f"{first} ({', '.join(rest)})" if rest else first
    return field.label_of(value)
