"""The notice above a sheet whose rules have changed in the tables, or gone from them."""

from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.campaign import Subject
from chaos_sheet.engine.library import PackOff
from chaos_sheet.ui.widgets.basics import button, label, notice_bar, row
from chaos_sheet.ui.widgets.messages import offer_remedy

_MOST_MESSAGES = 2


class OutdatedNotice(QWidget):
    """A bar that names the outdated rules, and is hidden while there are none."""

    def __init__(self, document: CampaignDocument) -> None:
        super().__init__()
        self._document = document
        self._subjects: list[Subject] = []
        self._pack_off: PackOff | None = None
        self.words = label()
        self.use_pack = button("Use that pack…", self._offer_pack)
        self.review = button("Review…", self._review)
        self.setLayout(row(notice_bar(self.words, self.use_pack, self.review)))

    def check(self, subject: Subject | None) -> None:
        """Shows what is outdated on a subject's sheet. None hides the bar."""
        self._subjects = [subject] if subject else []
        changes = self._document.outdated(self._subjects)
        library = self._document.library
        messages = []
        self._pack_off = None
        for change in changes:
            cause = None if change.new else library.why_absent(change.old.home, change.old.id)
            if isinstance(cause, PackOff):
                self._pack_off = self._pack_off or cause
                messages.append(str(cause))
            elif change.new:
                messages.append(f"{change.old.name} has changed in the tables.")
            else:
                messages.append(f"{change.old.name} is missing from the tables.")
        if len(messages) > _MOST_MESSAGES:
            messages[_MOST_MESSAGES:] = [f"And {len(messages) - _MOST_MESSAGES} more."]
        self.words.setText(" ".join(messages))
        self.use_pack.setVisible(self._pack_off is not None)
        self.setVisible(bool(changes))

    def _offer_pack(self) -> None:
        if self._pack_off is not None:
            offer_remedy(self, "This sheet holds rules that are not in use.", self._pack_off)

    def _review(self) -> None:
        from chaos_sheet.ui.workshop.affected_dialog import AffectedDialog

        # Notes are stored without another check, so the subjects that were checked may be old.
        subjects = [self._document.campaign.subjects[subject.id] for subject in self._subjects]
        AffectedDialog(self.window(), self._document, subjects).open()
