"""A box for a day of the campaign."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QWidget

from chaos_sheet.domain.campaign import LAST_DAY
from chaos_sheet.domain.dates import Calendar
from chaos_sheet.ui.widgets.number_box import NumberBox

_WIDEST_DATE = "33 Sommerzeit 2512"
_ROOM_FOR_ARROWS = 40


class DateField(NumberBox):
    """A spin box whose value is a day number, and whose text is that day in a calendar.

    It takes a typed date, a day number or a sum such as `+30`. `valueChanged` waits until typing
    is finished, and text that means no day is put back as it was.
    """

    def __init__(
        self, name: str, calendar: Calendar, day: int, parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self._calendar = calendar
        self.setAccessibleName(name)
        self.setKeyboardTracking(False)
        self.setRange(1, LAST_DAY)
        self.setValue(day)
        self._show_calendar()

    def set_calendar(self, calendar: Calendar) -> None:
        """Shows the same day in another calendar. It emits nothing."""
        if calendar != self._calendar:
            self._calendar = calendar
            self._show_calendar()

    def _show_calendar(self) -> None:
        # Setting the prefix is what makes a spin box write its text again.
        self.setPrefix("")
        example = "" if self._calendar.imperial_year is None else "a date such as 12 Pflugzeit, "
        self.setToolTip(f"{self.accessibleName()}. Type {example}a day number, or +7 to move on.")

    def textFromValue(self, value: int) -> str:
        return self._calendar.short(value)

    def valueFromText(self, text: str) -> int:
        day = self._day_in(text)
        return self.value() if day is None else day

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        is_day = self._day_in(text) is not None
        state = QValidator.State.Acceptable if is_day else QValidator.State.Intermediate
        return state, text, position

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance(_WIDEST_DATE) + _ROOM_FOR_ARROWS
        return QSize(width, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(self.sizeHint().width() * 2 // 3, super().minimumSizeHint().height())

    def _day_in(self, text: str) -> int | None:
        # A sum may be typed after the date on show, as well as over it.
        total = self._sum_in(text.removeprefix(self.textFromValue(self.value())))
        if total is not None:
            return min(max(total, self.minimum()), self.maximum())
        day = self._calendar.parse(text, self.value())
        return day if day is not None and self.minimum() <= day <= self.maximum() else None
