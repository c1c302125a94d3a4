"""The wizard's bar, which shows the current question and the ways to answer it."""

from collections.abc import Callable, Sequence

from attrs import frozen
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from chaos_sheet.ui import theme
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, escape_ampersands, label, row


@frozen
class Offer:
    """One way to answer, shown as a button that calls `on_click`."""

    text: str
    on_click: Callable[[], object]
    icon: str = ""


class AskBar(QWidget):
    """A prompt, with a button for each answer and an optional box to type in."""

    def __init__(self) -> None:
        super().__init__()
        self.prompt = label(font=theme.font(1.15, bold=True))
        self.hint = label(style="faint")
        self.warning = label(style="warning")
        self.entry = QLineEdit()
        self.buttons: list[QPushButton] = []
        self._buttons = row()
        self._answers = row(self.entry, self._buttons, STRETCH)
        self.setLayout(column(self.prompt, self._answers, self.hint, self.warning, spacing=4))
        self.entry.setMinimumWidth(270)
        self.entry.textEdited.connect(lambda: self.warn(""))

    def ask(
        self, prompt: str, offers: Sequence[Offer], hint: str = "", entry: str | None = None
    ) -> None:
        """Shows a new question. The first offer is what Enter does.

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
        self.buttons = [
            button(escape_ampersands(offer.text), offer.on_click, offer.icon) for offer in offers
        ]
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

    def warn(self, text: str) -> None:
        """Shows a warning under the question, or hides it if `text` is empty."""
        self.warning.setText(text)
        self.warning.setVisible(bool(text))
