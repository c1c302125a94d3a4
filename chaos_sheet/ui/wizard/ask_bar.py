"""The question, and the ways to answer it."""

from collections.abc import Callable, Sequence

from attrs import frozen
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from chaos_sheet.ui import theme
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, literal, row


@frozen
class Offer:
    text: str
    take: Callable[[], object]
    icon: str = ""


class AskBar(QWidget):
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
        """The first offer is what Enter does. `entry` is the placeholder of a box to type in."""
        self.prompt.setText(prompt)
        self.hint.setText(hint)
        self.hint.setVisible(bool(hint))
        self.warn("")
        self.entry.clear()
        self.entry.setVisible(entry is not None)
        self.entry.setPlaceholderText(entry or "")
        self.entry.setAccessibleName(entry or "")
        for old in self.buttons:
            old.hide()
            old.deleteLater()
        self.buttons = [button(literal(offer.text), offer.take, offer.icon) for offer in offers]
        for before, each in zip([self.entry, *self.buttons], self.buttons, strict=False):
            self._buttons.addWidget(each)
            each.show()
            self.setTabOrder(before, each)
        if self.buttons:
            self.buttons[0].setDefault(True)
            (self.buttons[0] if entry is None else self.entry).setFocus()

    def warn(self, text: str) -> None:
        self.warning.setText(text)
        self.warning.setVisible(bool(text))
