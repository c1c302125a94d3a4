"""The dialog in which the GM chooses the campaign's calendar, and the button that opens it."""

from PySide6.QtWidgets import QPushButton, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.campaign import LAST_DAY
from chaos_sheet.domain.dates import LAST_IMPERIAL_YEAR, USUAL_IMPERIAL_YEAR, Calendar
from chaos_sheet.ui.widgets.basics import button, label
from chaos_sheet.ui.widgets.fields import combo, spin
from chaos_sheet.ui.widgets.forms import Dialog, form


class CalendarDialog(Dialog):
    """A dialog that switches between Imperial dates and plain numbers, and sets the year."""

    asks_before_discarding = False

    def __init__(self, parent: QWidget, document: CampaignDocument) -> None:
        super().__init__(parent, "Calendar", "Apply")
        self._document = document
        calendar = document.campaign.calendar
        self.kind = combo("Days are", (("Imperial dates", True), ("Plain numbers", False)))
        self.kind.setCurrentIndex(self.kind.findData(calendar.imperial_year is not None))
        first_year = calendar.imperial_year or USUAL_IMPERIAL_YEAR
        self.first_year = spin("First year", 1, LAST_IMPERIAL_YEAR, first_year)
        self.year_length = spin("Days in a year", 1, LAST_DAY, calendar.year_length)
        self.today = label(style="faint")
        fields = (self.kind, self.first_year, self.year_length)
        self._form = form(*((field.accessibleName(), field) for field in fields))
        self.arrange(self._form, self.today)
        self.setMinimumWidth(440)
        self.kind.currentIndexChanged.connect(self._update)
        self.first_year.valueChanged.connect(self._update)
        self.year_length.valueChanged.connect(self._update)
        self._update()

    def confirm(self) -> None:
        self._document.set_calendar(self._chosen())
        self.accept()

    def _chosen(self) -> Calendar:
        if self.kind.currentData():
            return Calendar(self.first_year.value())
        return Calendar(year_length=self.year_length.value())

    def _update(self) -> None:
        is_imperial = bool(self.kind.currentData())
        self._form.setRowVisible(self.first_year, is_imperial)
        self._form.setRowVisible(self.year_length, not is_imperial)
        today = self._chosen().long(self._document.campaign.day)
        self.today.setText(f"Today will read: {today}. Whatever has happened keeps its day.")


def calendar_button(parent: QWidget, document: CampaignDocument) -> QPushButton:
    """Returns the small button that stands beside today's date."""
    widget = button("", lambda: CalendarDialog(parent, document).open(), "calendar")
    widget.setAccessibleName("Calendar")
    widget.setToolTip("Calendar: Imperial dates or plain numbers, and the year")
    return widget
