"""Dialogs, all of one make."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QDialog,
    QFormLayout,
    QListView,
    QPushButton,
    QWidget,
)

from chaos_sheet.ui.models.options import OptionsModel
from chaos_sheet.ui.widgets.basics import STRETCH, Part, button, column, label, row
from chaos_sheet.ui.widgets.form_values import form_values
from chaos_sheet.ui.widgets.messages import may_discard
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.widgets.tabbing import tab_on
from chaos_sheet.ui.widgets.unfinished_text import finish_typing


class BareDialog(QDialog):
    asks_before_discarding = False
    """Esc is easily pressed, and undo cannot bring back what was only ever in a form."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._as_opened: dict[QWidget, object] | None = None

    @property
    def is_changed(self) -> bool:
        """Whether any of its fields differs from when it opened."""
        return self._as_opened is not None and self._as_opened != form_values(self)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self.asks_before_discarding and self._as_opened is None:
            self._as_opened = form_values(self)

    def reject(self) -> None:
        finish_typing()
        would_lose_work = self.asks_before_discarding and self.is_changed
        if not would_lose_work or may_discard(self, "Throw away what you have filled in here?"):
            super().reject()

    def focusNextPrevChild(self, next: bool) -> bool:
        return tab_on(self, next) or super().focusNextPrevChild(next)


class Dialog(BareDialog):
    """A heading, a body, and buttons of which Enter presses the last."""

    asks_before_discarding = True

    def __init__(self, parent: QWidget, title: str, verb: str, can_cancel: bool = True) -> None:
        super().__init__(parent, title)
        self.ok = button(verb, self.confirm)
        self._cancel = [button("Cancel", self.reject)] if can_cancel else []
        if not can_cancel:
            self.asks_before_discarding = False

    def arrange(self, *body: Part, beside_buttons: Sequence[Part] = ()) -> None:
        buttons = row(*beside_buttons, STRETCH, *self._cancel, self.ok)
        heading = Heading(self.windowTitle(), 2)
        self.setLayout(column(heading, *body, 4, buttons, margin=18, spacing=10))
        self.ok.setDefault(True)

    def confirm(self) -> None:
        self.accept()

    def changeEvent(self, event: QEvent) -> None:
        """What is typed first should replace a number, not run into it."""
        super().changeEvent(event)
        box = self.focusWidget()
        if event.type() is QEvent.Type.ActivationChange and isinstance(box, QAbstractSpinBox):
            box.selectAll()


class GuardedDialog(Dialog):
    """For many choices, where Enter in a list or a box must not close it."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif isinstance(focused, QPushButton):
            focused.click()


def form(*rows: tuple[str, QWidget]) -> QFormLayout:
    layout = QFormLayout()
    layout.setSpacing(8)
    for caption, field in rows:
        if caption:
            layout.addRow(label(caption, wrap=False), field)
            field.setAccessibleName(field.accessibleName() or caption)
        else:
            layout.addRow(field)
    return layout


def option_list(name: str, options: OptionsModel) -> QListView:
    view = QListView()
    view.setAccessibleName(name)
    view.setModel(options)
    view.setMinimumHeight(60)
    view.setSpacing(1)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return view


def ask_for(
    parent: QWidget,
    title: str,
    verb: str,
    rows: Sequence[tuple[str, QWidget]],
    then: Callable[[], object],
) -> None:
    dialog = Dialog(parent, title, verb)
    # One or two answers are quicker to give again than to be asked about.
    dialog.asks_before_discarding = sum(1 for caption, _ in rows if caption) > 2
    dialog.arrange(form(*rows))
    dialog.setMinimumWidth(440)
    dialog.accepted.connect(then)
    dialog.open()
    rows[0][1].setFocus(Qt.FocusReason.TabFocusReason)
