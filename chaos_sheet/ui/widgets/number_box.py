"""A box for a whole number, in which a signed number adjusts the one that was there."""

import re
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import QSpinBox, QWidget

from chaos_sheet.ui.widgets.unfinished_text import WaitsForEnter, mark_finished, mark_unfinished

# A first number, any signed terms, and perhaps a sign whose digits are still to be typed.
_SUM = re.compile(r"(?P<first>\d{0,9})(?P<terms>([+-]\d{1,9})*[+-]?)")
_SUM_FROM_SIGNED = re.compile(r"(?P<first>[+-]?\d{1,9})(?P<terms>([+-]\d{1,9})*[+-]?)")


class NumberBox(QSpinBox, WaitsForEnter):
    """A spin box that accepts sums: `+6` adds 6 to its value, and `13-3` is 10.

    If its range goes below zero, a leading sign belongs to the number instead.
    """

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._value_before_typing = 0
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.lineEdit().textEdited.connect(self._hold)
        self.editingFinished.connect(self._end_typing)

    def finish(self) -> None:
        self.interpretText()
        self._end_typing()

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        if self._sum_in(text) is None:
            # Qt 6.7 declares only `object`.
            result: Any = super().validate(text, position)
            state, text, position = result
            return state, text, position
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
        self._end_typing()

    def stepBy(self, steps: int) -> None:
        super().stepBy(steps)
        self._end_typing()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._value_before_typing = self.value()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Ignores the wheel, so that scrolling a page does not change the boxes on it."""
        event.ignore()

    def _hold(self) -> None:
        mark_unfinished(self)

    def _end_typing(self) -> None:
        self._value_before_typing = self.value()
        mark_finished(self)

    def _sum_in(self, text: str) -> int | None:
        """Returns the total of a typed sum, or None if the text is a plain number or no sum."""
        typed = text.removeprefix(self.prefix()).replace(" ", "")
        # A true minus sign or an en dash counts as a hyphen.
        typed = re.sub("[−–]", "-", typed)
        pattern = _SUM_FROM_SIGNED if self.minimum() < 0 else _SUM
        match = pattern.fullmatch(typed)
        if match is None or not match["terms"]:
            return None
        first = int(match["first"]) if match["first"] else self._value_before_typing
        terms = re.findall(r"[+-]\d+", match["terms"])
        return first + sum(int(term) for term in terms)
