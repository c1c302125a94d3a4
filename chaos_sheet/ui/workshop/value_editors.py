"""The editors for a field that holds one value. Values are plain data, as a table's file has it."""

from contextlib import suppress
from typing import Any

from attrs import evolve
from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent, QTextCursor
from PySide6.QtWidgets import QCheckBox, QCompleter, QGridLayout, QWidget

from chaos_sheet.controllers.packs.schema import Field, Schema
from chaos_sheet.errors import UserError
from chaos_sheet.ui.models.base import tooltip
from chaos_sheet.ui.widgets.basics import label, row
from chaos_sheet.ui.widgets.fields import DeferredEdit, combo, leaves_undo_to_the_window, refill
from chaos_sheet.ui.widgets.form_values import HasValue
from chaos_sheet.ui.widgets.unfinished_text import WaitsForEnter, mark_finished, mark_unfinished
from chaos_sheet.ui.widgets.wrapping_edit import WrappingEdit

_FEWEST_CHOICES_TO_SEARCH = 25
_NO_CHOICE = "(none)"
_FEWEST_LINES = 3
_FIGURES_IN_A_LINE = 7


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
        self.setToolTip(tooltip(field.note.explanation) or "")

    def value(self) -> Any:
        """Returns the field's value, or None to leave its key out of the file."""
        raise NotImplementedError

    def set_value(self, value: Any) -> None:
        raise NotImplementedError

    def checked_value(self) -> Any:
        """Returns the value. Raises `UserError`, with the field's label, if it is left blank."""
        value = self.value()
        if value is None and self.field.required:
            raise UserError(f"{self.field.label} must be filled in.")
        return value

    def has_value(self) -> bool:
        """Returns whether it holds anything but its default, be that valid or not."""
        try:
            return self.value() not in (None, self.field.default)
        except UserError:
            return True

    def add_beside(self, widget: QWidget) -> None:
        """Adds a small widget, such as a button, after the editor's own."""
        self._line.addWidget(widget)

    def set_inner_widget(self, inner: QWidget) -> None:
        """Fills the editor with one widget, which takes its focus and the field's label."""
        inner.setAccessibleName(self.field.label)
        inner.setAccessibleDescription(self.field.note.explanation)
        self._line = row(inner, spacing=0)
        self._line.setStretch(0, 1)
        self.setLayout(self._line)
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


class _LongTextBox(WrappingEdit, WaitsForEnter):
    """A wrapping box whose text takes effect on Enter, on leaving it, or at `finish_typing`."""

    finished = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("long-text")
        self.entered.connect(self.finish)
        self.height_changed.connect(self._fit_height)
        self.textChanged.connect(self._hold)
        self._fit_height(0)

    def fit_text(self) -> None:
        self._emit_height()

    def show_text(self, text: str) -> None:
        if text != self.toPlainText():
            self.setPlainText(text)
            self.moveCursor(QTextCursor.MoveOperation.End)
        self.document().setModified(False)
        mark_finished(self)

    def finish(self) -> None:
        mark_finished(self)
        if self.document().isModified():
            self.document().setModified(False)
            self.finished.emit()

    def event(self, event: QEvent) -> bool:
        if leaves_undo_to_the_window(event) and not self.document().isModified():
            return False
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.finish()

    def _hold(self) -> None:
        mark_unfinished(self)

    def _fit_height(self, text_height: int) -> None:
        least = _FEWEST_LINES * self.fontMetrics().lineSpacing() + 2 * self.frameWidth() + 4
        self.setFixedHeight(max(text_height, least))


class LongTextEditor(Editor, HasValue):
    """A box that grows to show all of a long text, or of a long list of words."""

    def __init__(self, schema: Schema, field: Field) -> None:
        super().__init__(schema, field)
        self._shown: Any = None
        self.box = _LongTextBox(self)
        self.box.setPlaceholderText(field.note.explanation)
        self.box.finished.connect(self.changed)
        self.set_inner_widget(self.box)

    def value(self) -> Any:
        text = self.box.toPlainText()
        if text == as_typed(self._shown):
            return self._shown
        # A pasted line break parts the words of a list, and is a space in a text.
        separator = "," if self.field.is_words else " "
        return self.field.read(" ".join(separator.join(text.splitlines()).split()))

    def form_value(self) -> object:
        return self.box.toPlainText()

    def set_value(self, value: Any) -> None:
        self._shown = value or None
        self.box.show_text(as_typed(value))


class FiguresEditor(Editor):
    """A small box for each key of a mapping, such as a creature's profile."""

    def __init__(self, schema: Schema, field: Field) -> None:
        super().__init__(schema, field)
        assert field.item is not None
        self.parts: dict[str, TextEditor] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        for number, (caption, key) in enumerate(field.choices):
            editor = TextEditor(schema, evolve(field.item, caption=caption, hint=""))
            editor.changed.connect(self.changed)
            editor.typed.connect(self.typed)
            self.parts[key] = editor
            line, place = divmod(number, _FIGURES_IN_A_LINE)
            grid.addWidget(label(caption, "faint", wrap=False), 2 * line, place)
            grid.addWidget(editor, 2 * line + 1, place)

    def value(self) -> Any:
        figures = {key: editor.value() for key, editor in self.parts.items()}
        return {key: figure for key, figure in figures.items() if figure is not None} or None

    def set_value(self, value: Any) -> None:
        for key, editor in self.parts.items():
            editor.set_value((value or {}).get(key))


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
        self._choices = schema.choices(field)
        self.box = combo(field.label, self._offered())
        self.box.setMaxVisibleItems(18)
        self.box.setMinimumContentsLength(8)
        if len(self._choices) >= _FEWEST_CHOICES_TO_SEARCH:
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
        if self._choices != self.schema.choices(self.field):
            self._choices = self.schema.choices(self.field)
            refill(self.box, self._offered())
        with QSignalBlocker(self.box):
            if value is not None and self.box.findData(value) < 0:
                self.box.addItem(f"{value} (missing)", value)
            self.box.setCurrentIndex(max(0, self.box.findData(value)))
        if edit := self.box.lineEdit():
            # Left in the box, "(none)" would become part of whatever is typed next.
            if self.box.currentData() is None:
                edit.clear()
            edit.setCursorPosition(0)

    def unmatched_text(self) -> str:
        """Returns what has been typed, if it is not one of the choices."""
        return "" if self._text_is_current_choice() else self.box.currentText().strip()

    def _offered(self) -> list[tuple[str, object]]:
        choices: list[tuple[str, object]] = list(self._choices)
        if not self.field.required and not self.field.default:
            choices.insert(0, (_NO_CHOICE, None))
        return choices

    def _advice_if_absent(self) -> str:
        return "Pick one from the list."

    def _enable_search(self) -> None:
        self.box.setEditable(True)
        self.box.setInsertPolicy(self.box.InsertPolicy.NoInsert)
        edit = DeferredEdit()
        # The box around it already has a border and padding, and twice that clips the letters.
        edit.setStyleSheet("border: none; padding: 0")
        edit.setPlaceholderText(_NO_CHOICE)
        self.box.setLineEdit(edit)
        edit.textEdited.connect(self.typed)
        edit.finished.connect(self._choose_typed)
        if completer := self.box.completer():
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)

    def _text_is_current_choice(self) -> bool:
        if not self.box.currentText() and self.box.currentData() is None:
            return True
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
        raise UserError(f'{self.field.label}: there is no "{typed}". {self._advice_if_absent()}')

    def _choose_typed(self) -> None:
        """Selects the typed choice. Text that matches no single one stays for `value` to refuse."""
        if self._text_is_current_choice():
            return
        with suppress(UserError), QSignalBlocker(self.box):
            self.box.setCurrentIndex(self._typed_choice())
        self.changed.emit()
