"""A box for a whole number, in which a signed number adjusts the one that was there."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import QSpinBox, QWidget

from chaos_sheet.ui.widgets.unfinished_text import WaitsForEnter, hold, release

_SUM = re.compile(r"(?P<first>\d{0,9})(?P<terms>([+-]\d{1,9})*[+-]?)")
_SUM_FROM_SIGNED = re.compile(r"(?P<first>[+-]?\d{1,9})(?P<terms>([+-]\d{1,9})*[+-]?)")


class NumberBox(QSpinBox, WaitsForEnter):
    """`+6` adds 6, and `13-3` is 10. Where it may be below nought, a first sign is the number's."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._before_typing = 0
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.lineEdit().textEdited.connect(self._hold)
        self.editingFinished.connect(self._settle)

    def finish(self) -> None:
        self.interpretText()
        self._settle()

    def validate(self, text: str, position: int) -> object:
        if self._sum_in(text) is None:
            return super().validate(text, position)
        is_unfinished = not text.rstrip()[-1].isdigit()
        state = QValidator.State.Intermediate if is_unfinished else QValidator.State.Acceptable
        return state, text, position

    def valueFromText(self, text: str) -> int:
        total = self._sum_in(text)
        if total is None:
            return super().valueFromText(text)
        return min(max(total, self.minimum()), self.maximum())

    def setValue(self, value: int) -> None:
        super().setValue(value)
        self._settle()

    def stepBy(self, steps: int) -> None:
        super().stepBy(steps)
        self._settle()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._before_typing = self.value()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a page must not change the boxes that pass under the pointer."""
        event.ignore()

    def _hold(self) -> None:
        hold(self)

    def _settle(self) -> None:
        self._before_typing = self.value()
        release(self)

    def _sum_in(self, text: str) -> int | None:
        """Returns None for a plain number, and for what is no sum."""
        typed = re.sub("[−–]", "-", text.removeprefix(self.prefix()).replace(" ", ""))
        match = (_SUM_FROM_SIGNED if self.minimum() < 0 else _SUM).fullmatch(typed)
        if match is None or not match["terms"]:
            return None
        first = int(match["first"]) if match["first"] else self._before_typing
        return first + sum(map(int, re.findall(r"[+-]\d+", match["terms"])))
