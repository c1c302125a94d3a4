"""The base classes of dialogs, and helpers for laying out forms."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QLabel,
    QLayout,
    QListView,
    QPushButton,
    QScrollArea,
    QWidget,
)

from chaos_sheet.ui import theme
from chaos_sheet.ui.models.options import OptionsModel
from chaos_sheet.ui.text_size import largest_window
from chaos_sheet.ui.widgets.basics import STRETCH, Part, button, column, label, panel, row
from chaos_sheet.ui.widgets.form_values import form_values
from chaos_sheet.ui.widgets.messages import may_discard
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.widgets.system_keys import is_enter
from chaos_sheet.ui.widgets.tabbing import move_tab_focus
from chaos_sheet.ui.widgets.unfinished_text import finish_typing

_MARGIN = 18
_LONGEST_CHOICE = 50
"""In characters."""
_ROOM_FOR_SCROLLING = QSize(16, 0)


class BareDialog(QDialog):
    """A dialog with no contents, which tabs in layout order and is deleted when it closes."""

    asks_before_discarding = False
    """Whether cancelling a changed form asks first. Undo cannot bring back what was in a form."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._initial_values: dict[QWidget, object] | None = None
        self._has_been_shown = False
        self.button_row: QLayout | None = None
        """The row of its layout that stays in view if large text makes the rest scroll."""

    @property
    def is_changed(self) -> bool:
        """Whether any of its fields differs from when it opened."""
        return self._initial_values is not None and self._initial_values != form_values(self)

    def setVisible(self, visible: bool) -> None:
        if visible and not self._has_been_shown and theme.text_scale() > 1:
            self.ensurePolished()
            is_sized = self.testAttribute(Qt.WidgetAttribute.WA_Resized)
            self._fit_screen(self.size() * theme.text_scale() if is_sized else self.sizeHint())
        self._has_been_shown |= visible
        super().setVisible(visible)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if theme.text_scale() > 1 and self._is_too_large():
            # Later, as the layout that has outgrown the screen is still at work.
            QTimer.singleShot(0, self, lambda: self._fit_screen(self.size()))

    def _is_too_large(self) -> bool:
        least = self.minimumSizeHint()
        return least.boundedTo(largest_window()) != least

    def _fit_screen(self, wanted: QSize) -> None:
        """Takes this size as far as the screen allows, and scrolls what then has no room."""
        wanted = wanted.expandedTo(self.minimumSizeHint())
        if self._is_too_large():
            self._scroll_contents()
            wanted += _ROOM_FOR_SCROLLING
        self.resize(wanted.boundedTo(largest_window()))

    def _scroll_contents(self) -> None:
        contents = self.layout()
        assert contents is not None
        focused = self.focusWidget()
        area = QScrollArea()
        outer = column(area, spacing=0)
        room = largest_window().width() - 2 * _MARGIN
        if self.button_row is not None and self.button_row.minimumSize().width() <= room:
            contents.removeItem(self.button_row)
            self.button_row.setContentsMargins(_MARGIN, 8, _MARGIN, 12)
            outer.addLayout(self.button_row)
        self.button_row = None
        contents.setSizeConstraint(QLayout.SizeConstraint.SetDefaultConstraint)
        area.setWidgetResizable(True)
        area.setWidget(panel(contents))
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(outer)
        # A layout that fixed the dialog's size has left these limits behind.
        self.setMinimumSize(0, 0)
        self.setMaximumSize(largest_window())
        if focused is not None:
            focused.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self.asks_before_discarding and self._initial_values is None:
            self._initial_values = form_values(self)

    def reject(self) -> None:
        finish_typing()
        would_lose_work = self.asks_before_discarding and self.is_changed
        if not would_lose_work or may_discard(self, "Throw away what you have filled in here?"):
            super().reject()

    def focusNextPrevChild(self, next: bool) -> bool:
        return move_tab_focus(self, next) or super().focusNextPrevChild(next)


class Dialog(BareDialog):
    """A dialog with a heading, a body and buttons. Enter presses `ok`, whose text is `verb`."""

    asks_before_discarding = True

    def __init__(self, parent: QWidget, title: str, verb: str, can_cancel: bool = True) -> None:
        super().__init__(parent, title)
        self.ok = button(verb, self._confirm_unless_done)
        self._cancel_buttons: list[QPushButton] = []
        if can_cancel:
            self._cancel_buttons.append(button("Cancel", self.reject))
        else:
            self.asks_before_discarding = False

    def arrange(self, *body: Part, beside_buttons: Sequence[Part] = ()) -> None:
        """Lays out the heading, then the parts of `body` in a column, then the buttons."""
        self.button_row = row(*beside_buttons, STRETCH, *self._cancel_buttons, self.ok)
        heading = Heading(self.windowTitle(), 2)
        self.setLayout(column(heading, *body, 4, self.button_row, margin=_MARGIN, spacing=10))
        self.ok.setDefault(True)

    def confirm(self) -> None:
        """Accepts the dialog when `ok` is pressed. Subclasses override it to act on the form."""
        self.accept()

    def _confirm_unless_done(self) -> None:
        # A second click may have been waiting while the first was acted on.
        if self.isVisible() or self.result() != QDialog.DialogCode.Accepted:
            self.confirm()

    def changeEvent(self, event: QEvent) -> None:
        """Selects the focused number on activation, so that typing replaces it."""
        super().changeEvent(event)
        focused = self.focusWidget()
        if event.type() is QEvent.Type.ActivationChange and isinstance(focused, QAbstractSpinBox):
            focused.selectAll()


class GuardedDialog(Dialog):
    """A dialog that Enter in a list or a box does not close, for forms with many choices."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if not is_enter(event):
            super().keyPressEvent(event)
        elif isinstance(focused, QPushButton):
            focused.click()


def form(*rows: tuple[str, QWidget]) -> QFormLayout:
    """Returns a layout of (caption, field) rows. A field with no caption takes the full width."""
    layout = QFormLayout()
    layout.setSpacing(8)
    for caption, field in rows:
        if caption:
            layout.addRow(label(caption, wrap=False), field)
            field.setAccessibleName(field.accessibleName() or caption)
        else:
            layout.addRow(field)
    return layout


def paired_form(*rows: tuple[str, Sequence[QWidget]]) -> QFormLayout:
    """Returns a layout of captions, each with some fields that share its row equally."""
    layout = QFormLayout()
    layout.setSpacing(8)
    for text, parts in rows:
        fields = row(*parts)
        for index in range(len(parts)):
            fields.setStretch(index, 1)
        layout.addRow(text, fields)
        caption = layout.labelForField(fields)
        assert isinstance(caption, QLabel)
        caption.setBuddy(parts[0])
        parts[0].setAccessibleName(text.replace("&", ""))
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
    """Opens a dialog of (caption, field) rows, and calls `then` if it is accepted."""
    dialog = Dialog(parent, title, verb)
    question_count = sum(1 for caption, _ in rows if caption)
    # One or two answers are quicker to give again than to be asked about.
    dialog.asks_before_discarding = question_count > 2
    dialog.arrange(form(*rows))
    for _, field in rows:
        if isinstance(field, QComboBox):
            _widen_for_choices(field)
    dialog.setMinimumWidth(440)
    dialog.accepted.connect(then)
    dialog.open()
    _, first_field = rows[0]
    first_field.setFocus(Qt.FocusReason.TabFocusReason)


def _widen_for_choices(box: QComboBox) -> None:
    """Makes room for the longest choice, within reason."""
    longest = max((len(box.itemText(index)) for index in range(box.count())), default=0)
    box.setMinimumContentsLength(min(longest, _LONGEST_CHOICE))
