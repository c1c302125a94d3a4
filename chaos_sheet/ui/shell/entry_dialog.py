"""The dialog in which the GM writes or changes an entry in the chronicle."""

from attrs import evolve
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.campaign import ChronicleEntry
from chaos_sheet.ui.widgets.basics import STRETCH, action, label, row
from chaos_sheet.ui.widgets.date_field import DateField
from chaos_sheet.ui.widgets.forms import Dialog
from chaos_sheet.ui.widgets.system_keys import key_name


class EntryDialog(Dialog):
    """A dialog for an entry's day and words. With no `record`, it adds one about `about`."""

    def __init__(
        self,
        parent: QWidget,
        document: CampaignDocument,
        record: ChronicleEntry | None,
        about: tuple[str, ...] = (),
    ) -> None:
        super().__init__(parent, "Edit an entry" if record else "Add an entry", "&Keep it")
        self._document = document
        self._record = record
        self._about = about
        campaign = document.campaign
        day = record.day if record else campaign.day
        self.day = DateField("Day", campaign.calendar, day)
        # An entry that was copied from another campaign may lie before day 1.
        self.day.setMinimum(min(day, 1))
        self.day.setValue(day)
        # A battle's day is also that of all its steps, so only its words can change.
        self.day.setEnabled(record is None or not record.has_consequences)
        self.text = QPlainTextEdit(record.text if record else "")
        self.text.setAccessibleName("What happened")
        self.text.setTabChangesFocus(True)
        self.addAction(action(self, "Keep it", self.ok.click, "Ctrl+Return"))
        hint = label(f"{key_name('Ctrl+Enter')} keeps it.", "faint", wrap=False)
        self.arrange(row(self.day, STRETCH), self.text, beside_buttons=[hint])
        self.resize(600, 380)
        self.text.setFocus()
        self.text.textChanged.connect(self._update)
        self._update()

    def confirm(self) -> None:
        text = self.text.toPlainText().strip()
        day = self.day.value()
        if self._record is None:
            self._document.add_record(text, self._about, day)
        else:
            self._document.replace_record(self._record, evolve(self._record, text=text, day=day))
        self.accept()

    def _update(self) -> None:
        record = self._record
        needs_no_words = record is not None and bool(record.sides) and not record.off_screen
        self.ok.setEnabled(needs_no_words or bool(self.text.toPlainText().strip()))
