"""Text that has been typed but not yet entered.

Most fields change the campaign with every key. Those that wait for Enter call `mark_unfinished`
when typed in and `mark_finished` when done. A table's open cell editor needs to do neither.
`finish_typing` then enters them all, and every command, save and change of subject begins with it.
"""

from collections.abc import Callable, Iterator
from weakref import WeakKeyDictionary

from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QLineEdit,
    QTextEdit,
    QWidget,
)
from shiboken6 import isValid


class WaitsForEnter:
    """A mixin for a field whose text takes effect only when it is finished."""

    def finish(self) -> None:
        """Does what Enter would."""
        raise NotImplementedError


_held: WeakKeyDictionary[QWidget, None] = WeakKeyDictionary()


def mark_unfinished(field: QWidget) -> None:
    """Records that the field has text that has not been entered."""
    assert isinstance(field, WaitsForEnter)
    _held[field] = None


def mark_finished(field: QWidget) -> None:
    """Records that the field no longer has unfinished text."""
    _held.pop(field, None)


def is_typing() -> bool:
    """Returns whether any field or cell editor has unfinished text."""
    return bool(_unfinished_fields()) or _view_being_edited() is not None


def finish_typing() -> bool:
    """Enters all unfinished text. Returns False if that opened a dialog that needs an answer."""
    dialog = QApplication.activeModalWidget()
    editor = QApplication.focusWidget()
    if editor is not None and (view := _view_being_edited()):
        view.commitData(editor)
        view.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)
    for field in _unfinished_fields():
        if isinstance(field, WaitsForEnter) and dialog in (None, field.window()):
            mark_finished(field)
            field.finish()
    return QApplication.activeModalWidget() is dialog


def after_typing(command: Callable[[], object]) -> Callable[[], None]:
    """Returns a slot that enters all unfinished text and then runs the command."""

    def run() -> None:
        if finish_typing():
            command()

    return run


def unfinished_text(window: QWidget) -> Iterator[tuple[str, str]]:
    """Yields the name and text of each of a window's fields that has not been entered."""
    fields = {field: field.accessibleName() for field in _unfinished_fields()}
    editor = QApplication.focusWidget()
    if editor is not None and (view := _view_being_edited()):
        fields[editor] = view.accessibleName()
    for field, name in fields.items():
        if field.window() is window and (text := _typed_text(field)):
            yield name, text


def _typed_text(field: QWidget) -> str:
    """Returns the text of a field, or "" if the GM has not changed it."""
    if isinstance(field, QTextEdit):
        return field.toPlainText() if field.document().isModified() else ""
    if isinstance(field, QLineEdit):
        return field.text() if field.isModified() else ""
    return field.text() if isinstance(field, QAbstractSpinBox) else ""


def _unfinished_fields() -> list[QWidget]:
    return [field for field in _held if isValid(field)]


def _view_being_edited() -> QAbstractItemView | None:
    """Returns the list or table whose cell editor has the focus, if there is one."""
    focused = QApplication.focusWidget()
    viewport = focused.parentWidget() if focused else None
    view = viewport.parentWidget() if viewport else None
    if isinstance(view, QAbstractItemView) and view.viewport() is viewport:
        return view
    return None
