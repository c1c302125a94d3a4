"""Functions that read whatever has been filled in on any dialog."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QTableView,
    QWidget,
)


class HasValue:
    """A mixin for a field whose value is in none of Qt's own widgets."""

    def form_value(self) -> object:
        raise NotImplementedError


def form_values(dialog: QWidget) -> dict[QWidget, object]:
    """Returns the value of every field, for comparing with an earlier reading."""
    values: dict[QWidget, object] = {}
    for field in _fields(dialog):
        if _is_cell_editor(field):
            continue
        if isinstance(field, HasValue):
            values[field] = field.form_value()
        elif isinstance(field, QLineEdit):
            values[field] = field.text()
        elif isinstance(field, QPlainTextEdit):
            values[field] = field.toPlainText()
        elif isinstance(field, QComboBox):
            values[field] = field.currentIndex()
        elif isinstance(field, QAbstractButton) and field.isCheckable():
            values[field] = field.isChecked()
        elif isinstance(field, QAbstractItemView) and not isinstance(field, QHeaderView):
            values[field] = list(_cells(field))
    return values


def typed_in_form(dialog: QWidget) -> Iterator[tuple[str, str]]:
    """Yields the name and text of each field that has been typed in."""
    for field in _fields(dialog):
        if isinstance(field, QLineEdit) and field.isModified() and field.text():
            # The line edit inside a number box or a combo box has no name of its own.
            owner = field if field.accessibleName() else field.parentWidget()
            name = owner.accessibleName() if owner else ""
            yield name, field.text()
        elif isinstance(field, QPlainTextEdit) and not field.isReadOnly() and field.toPlainText():
            yield field.accessibleName(), field.toPlainText()


def _fields(dialog: QWidget) -> list[QWidget]:
    """Returns a dialog's widgets, without those of a pop-up list or a dialog that it opened."""
    children: Iterable[QWidget] = dialog.findChildren(QWidget)
    return [field for field in children if field.window() is dialog]


def _is_cell_editor(field: QWidget) -> bool:
    """Returns whether the widget is inside a list or a table."""
    parent = field.parentWidget()
    if parent is None:
        return False
    return isinstance(parent, QAbstractItemView) or _is_cell_editor(parent)


def _cells(view: QAbstractItemView) -> Iterator[object]:
    """Yields the text and tick of each cell that can be edited or ticked."""
    model = view.model()
    if model is None:
        return
    columns = view.horizontalHeader().count() if isinstance(view, QTableView) else 1
    for row in range(model.rowCount()):
        for column in range(columns):
            cell = model.index(row, column)
            if cell.flags() & (Qt.ItemFlag.ItemIsEditable | Qt.ItemFlag.ItemIsUserCheckable):
                yield cell.data(), cell.data(Qt.ItemDataRole.CheckStateRole)
