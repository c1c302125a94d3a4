"""The buttons on which the player's choices are offered."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton, QWidget

from chaos_sheet.domain.games.citadel.shop import Buy, Sell
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.citadel.choices import Choice
from chaos_sheet.ui.models.base import tooltip
from chaos_sheet.ui.text_size import pane_width, scaled
from chaos_sheet.ui.widgets.basics import escape_ampersands, label
from chaos_sheet.ui.widgets.system_keys import is_enter

_BUTTON_WIDTH = 140


class ChoiceButton(QPushButton):
    """A button for one choice, which a press too many does not repeat.

    Buttons are reused, so the second half of a double click could make a choice that was never
    read. A purchase or a sale is repeated only by Space or by a separate click.
    """

    choice: Choice

    def __init__(self, choose: Callable[[Choice], None]) -> None:
        super().__init__()
        self._choose = choose
        self._turn_and_phase = ""
        self._turn_and_phase_when_pressed = ""
        self._has_traded = False
        """Whether it has bought or sold something since the player moved to it."""
        self.clicked.connect(self._make_choice)

    def show_choice(self, choice: Choice, turn_and_phase: str) -> None:
        if turn_and_phase != self._turn_and_phase:
            self._has_traded = False
        self.choice = choice
        self._turn_and_phase = turn_and_phase
        self.setText(escape_ampersands(choice.text))
        self.setToolTip(tooltip(choice.tip) or "")
        self.setAccessibleDescription(choice.about)
        self.setEnabled(choice.possible)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not is_enter(event):
            super().keyPressEvent(event)
        elif not (event.isAutoRepeat() or self._has_traded):
            self.click()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._has_traded = False
        super().focusInEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._turn_and_phase_when_pressed = self._turn_and_phase
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._turn_and_phase_when_pressed == self._turn_and_phase and not self._has_traded:
            super().mouseDoubleClickEvent(event)

    def _make_choice(self) -> None:
        self._has_traded = isinstance(self.choice.command, Buy | Sell)
        self._choose(self.choice)


class ChoiceGrid(QWidget):
    """Rows of buttons for choices. With one to a row, what each does is written beside it."""

    def __init__(self, choose: Callable[[Choice], None], per_row: int) -> None:
        super().__init__()
        self._choose = choose
        self._per_row = per_row
        self.buttons: list[ChoiceButton] = []
        self._descriptions: list[QLabel] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(8)
        self._grid.setVerticalSpacing(3)

    def show_choices(self, choices: Sequence[Choice], turn_and_phase: str) -> None:
        """Puts each choice on a button. Buttons are reused, since one may be mid-click."""
        while len(self.buttons) < len(choices):
            self._add_button()
        for button, choice in zip(self.buttons, choices, strict=False):
            button.show_choice(choice, turn_and_phase)
        for description, choice in zip(self._descriptions, choices, strict=False):
            description.setText(choice.about)
        for widgets in (self.buttons, self._descriptions):
            for index, widget in enumerate(widgets):
                widget.setVisible(index < len(choices))
        self.setVisible(bool(choices))

    def mark_default(self, has_default: bool) -> None:
        """Sets whether the first button stands out as the one that Enter presses."""
        for button in self.buttons[:1]:
            button.setObjectName("primary" if has_default else "")
            # The style sheet does not notice a new object name by itself.
            button.style().unpolish(button)
            button.style().polish(button)

    def fit_text(self) -> None:
        for number, button in enumerate(self.buttons):
            self._grid.removeWidget(button)
            self._grid.addWidget(button, *self._cell_of(number))

    def _cell_of(self, number: int) -> tuple[int, int]:
        """Returns a button's row and column. Large text on a small screen has fewer to a row."""
        per_row = pane_width(self._per_row * _BUTTON_WIDTH) // scaled(_BUTTON_WIDTH)
        return divmod(number, max(per_row, 1))

    def _add_button(self) -> None:
        row, column = self._cell_of(len(self.buttons))
        button = ChoiceButton(self._choose)
        self.buttons.append(button)
        self._grid.addWidget(button, row, column)
        if self._per_row == 1:
            button.setObjectName("compact")
            description = label(font=theme.font(0.85))
            self._descriptions.append(description)
            self._grid.addWidget(description, row, 1)
            self._grid.setColumnStretch(1, 1)
