"""The wizard's bar, which shows the current question and the ways to answer it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from chaos_sheet.engine.requests import (
    AnyRequest,
    AskText,
    Choose,
    ChooseSome,
    Draw,
    RollDice,
    RollTable,
)
from chaos_sheet.ui import theme
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, escape_ampersands, label, row

_MOST_OPTION_BUTTONS = 3
_MOST_BUTTON_CHARACTERS = 60


def is_shown_as_list(request: AnyRequest | None) -> bool:
    """Returns whether the request's options belong in a list, rather than on buttons."""
    if isinstance(request, Draw):
        return True
    return isinstance(request, Choose) and _too_long_for_buttons(request)


def _too_long_for_buttons(request: Choose) -> bool:
    characters = sum(len(option.label) for option in request.options)
    return len(request.options) > _MOST_OPTION_BUTTONS or characters > _MOST_BUTTON_CHARACTERS


class AskBar(QWidget):
    """A prompt, with a button for each answer and an optional box to type in."""

    chosen = Signal(str)
    """Emitted with the id of the option whose button was pressed."""
    confirmed = Signal()
    """Emitted by the single button of any other question."""

    def __init__(self) -> None:
        super().__init__()
        self.prompt = label(font=theme.font(1.15, bold=True))
        self.hint = label(style="faint")
        self.warning = label(style="warning")
        self.entry = QLineEdit()
        self.buttons: list[QPushButton] = []
        self._buttons = row()
        answers = row(self.entry, self._buttons, STRETCH)
        self.setLayout(column(self.prompt, answers, self.hint, self.warning, spacing=4))
        self.entry.setMinimumWidth(270)
        self.entry.textEdited.connect(lambda: self.warn(""))

    def ask(self, request: AnyRequest | None, sub_procedure: str) -> None:
        """Shows a request, or the end for None, after the title of its sub-procedure if any."""
        prefix = f"{sub_procedure}: " if sub_procedure else ""
        prompt = f"{prefix}{request.prompt}" if request else ""
        match request:
            case RollTable(free_choice=True):
                self._ask_dice(f"{prefix}Pick any row, or roll", request)
            case RollTable():
                self._ask_dice(f"{prefix}{_table_prompt(request)}", request)
            case RollDice():
                self._ask_dice(prompt, request)
            case Draw():
                self._ask_to_confirm(prompt, "Roll", "Or pick a row.")
            case Choose() if is_shown_as_list(request):
                self._ask_to_confirm(prompt, "Choose", "The highlighted row.")
            case Choose():
                self._ask_with_buttons(prompt, request)
            case ChooseSome():
                self._ask_to_confirm(prompt, "These", f"Tick {request.count}.")
            case AskText():
                self._ask_to_confirm(prompt, "Next", entry="Type it here")
            case _:
                self._show("That is all.", [], "Finish puts it on the sheet, as one step to undo.")

    def warn(self, text: str) -> None:
        """Shows a warning under the question, or hides it if `text` is empty."""
        self.warning.setText(text)
        self.warning.setVisible(bool(text))

    def _ask_with_buttons(self, prompt: str, request: Choose) -> None:
        buttons = []
        hints = []
        warnings = []
        for option in request.options:
            choose = partial(self.chosen.emit, option.id)
            buttons.append(button(escape_ampersands(option.label), choose))
            if option.text:
                hints.append(f"{option.label}: {option.text}")
            if option.breaks:
                warnings.append(f"{option.label} breaks a rule. {option.breaks}")
        self._show(prompt, buttons, " ".join(hints))
        self.warn(" ".join(warnings))

    def _ask_dice(self, prompt: str, request: RollDice | RollTable) -> None:
        dice = request.dice
        is_several_dice = sum(pool.count for pool in dice.pools) > 1
        added = f" The {dice.constant:+d} is added for you." if dice.constant else ""
        hint = f"Or type what your own {'dice show' if is_several_dice else 'die shows'}.{added}"
        self._ask_to_confirm(prompt, f"Roll {dice}", hint, entry=f"Your own {dice}")

    def _ask_to_confirm(
        self, prompt: str, verb: str, hint: str = "", entry: str | None = None
    ) -> None:
        self._show(prompt, [button(verb, self.confirmed.emit)], hint, entry)

    def _show(
        self, prompt: str, buttons: list[QPushButton], hint: str, entry: str | None = None
    ) -> None:
        """Shows a new question. The first button is what Enter presses.

        `entry` is the placeholder of the box to type in. If it is None, the box is hidden.
        """
        self.prompt.setText(prompt)
        self.hint.setText(hint)
        self.hint.setVisible(bool(hint))
        self.warn("")
        self.entry.clear()
        self.entry.setVisible(entry is not None)
        self.entry.setPlaceholderText(entry or "")
        self.entry.setAccessibleName(entry or "")
        for old_button in self.buttons:
            old_button.hide()
            old_button.deleteLater()
        self.buttons = buttons
        for previous, new_button in zip([self.entry, *self.buttons], self.buttons, strict=False):
            self._buttons.addWidget(new_button)
            new_button.show()
            self.setTabOrder(previous, new_button)
        if self.buttons:
            self.buttons[0].setDefault(True)
            if entry is None:
                self.buttons[0].setFocus()
            else:
                self.entry.setFocus()


def _table_prompt(request: RollTable) -> str:
    """Returns the prompt without the table's name, which is in the heading above its rows."""
    after_name = request.prompt.removeprefix(request.table.name)
    if not after_name or after_name.startswith(","):
        return f"Roll on this table{after_name}"
    return f"Roll on {request.prompt}"
