"""The editors for a field that holds one value. Values are plain data, as a table's file has it."""

from contextlib import suppress
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QCompleter, QWidget

from chaos_sheet.controllers.packs.schema import Field, Schema
from chaos_sheet.errors import UserError
from chaos_sheet.ui.widgets.basics import row
from chaos_sheet.ui.widgets.fields import DeferredEdit, combo

_FEWEST_CHOICES_TO_SEARCH = 25


class Editor(QWidget):
    """The base class of the widgets that edit one field."""

    changed = Signal()
    """The GM has finished a change."""
    typed = Signal()
    """The GM has typed something, and may not have finished."""

    def __init__(self, schema: Schema, field: Field) -> None:
        super().__init__()
        self.schema = schema
        self.field = field

    def value(self) -> Any:
        """Returns the field's value, or None to leave its key out of the file."""
        raise NotImplementedError

    def set_value(self, value: Any) -> None:
        raise NotImplementedError

    def set_inner_widget(self, inner: QWidget) -> None:
        """Fills the editor with one widget, which takes its focus and the field's label."""
        inner.setAccessibleName(self.field.label)
        self.setLayout(row(inner))
        self.setFocusProxy(inner)


def as_typed(value: object) -> str:
    """Returns a value as the GM would type it."""
    if value is None:
        return ""
    if isinstance(value, list):
        return ", ".join(map(str, value))
    if isinstance(value, dict):
        return ", ".join(f"{key} {part}" for key, part in value.items())
    return str(value)


class TextEditor(Editor):
    """A text box, for any field whose value is typed."""

    def __init__(self, schema: Schema, field: Field) -> None:
        super().__init__(schema, field)
        self.box = DeferredEdit()
        self.box.setPlaceholderText(as_typed(field.default or None) or field.hint)
        self.box.finished.connect(self.changed)
        self.box.textEdited.connect(self.typed)
        self.set_inner_widget(self.box)

    def value(self) -> Any:
        return self.field.read(self.box.text())

    def set_value(self, value: Any) -> None:
        if self.box.text() != as_typed(value):
            self.box.setText(as_typed(value))
            self.box.setCursorPosition(0)


class FlagEditor(Editor):
    """A check box, for a field that is either true or left out."""

    def __init__(self, schema: Schema, field: Field) -> None:
        super().__init__(schema, field)
        self.box = QCheckBox()
        self.box.clicked.connect(self.changed)
        self.set_inner_widget(self.box)

    def value(self) -> Any:
        return self.box.isChecked() or None

    def set_value(self, value: Any) -> None:
        self.box.setChecked(bool(value))


class ChoiceEditor(Editor):
    """A drop-down list of a field's choices. A long one can be searched by typing."""

    def __init__(self, schema: Schema, field: Field) -> None:
        super().__init__(schema, field)
        choices: list[tuple[str, object]] = list(field.choices)
        if not field.required and not field.default:
            choices.insert(0, ("(none)", None))
        self.box = combo(field.label, choices)
        self.box.setMaxVisibleItems(18)
        if len(field.choices) >= _FEWEST_CHOICES_TO_SEARCH:
            self._enable_search()
        self.box.currentIndexChanged.connect(self.changed)
        self.set_inner_widget(self.box)

    def value(self) -> Any:
        """Returns the choice. Raises if the typed text matches none, or several."""
        if self._text_is_current_choice():
            return self.box.currentData()
        return self.box.itemData(self._typed_choice())

    def set_value(self, value: Any) -> None:
        value = value or self.field.default or None
        with QSignalBlocker(self.box):
            if value is not None and self.box.findData(value) < 0:
                self.box.addItem(f"{value} (missing)", value)
            self.box.setCurrentIndex(max(0, self.box.findData(value)))

    def _enable_search(self) -> None:
        self.box.setEditable(True)
        self.box.setInsertPolicy(self.box.InsertPolicy.NoInsert)
        edit = DeferredEdit()
        self.box.setLineEdit(edit)
        edit.textEdited.connect(self.typed)
        edit.finished.connect(self._choose_typed)
        if completer := self.box.completer():
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)

    def _text_is_current_choice(self) -> bool:
        return self.box.currentText() == self.box.itemText(self.box.currentIndex())

    def _typed_choice(self) -> int:
        """Returns the index of the choice with the typed name, or of the only one containing it."""
        typed = " ".join(self.box.currentText().split())
        if not typed and self.box.itemData(0) is None:
            return 0
        wanted = typed.casefold()
        exact_matches = []
        partial_matches = []
        for number in range(self.box.count()):
            text = self.box.itemText(number).casefold()
            # A label may end in the name of its file, in brackets.
            name = text.partition(" (")[0]
            if wanted in (text, name):
                exact_matches.append(number)
            elif wanted in text:
                partial_matches.append(number)
        matches = exact_matches or partial_matches
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise UserError(f'{self.field.label}: "{typed}" fits several. Pick one from the list.')
        raise UserError(
            f'{self.field.label}: there is no "{typed}". Add it to its catalogue first.'
        )

    def _choose_typed(self) -> None:
        """Selects the typed choice. Text that matches no single one stays for `value` to refuse."""
        if self._text_is_current_choice():
            return
        with suppress(UserError), QSignalBlocker(self.box):
            self.box.setCurrentIndex(self._typed_choice())
        self.changed.emit()
