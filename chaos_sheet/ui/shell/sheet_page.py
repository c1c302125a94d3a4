"""What every game's sheet page has: scrolling, notes, and fields stored as they are typed."""

from functools import partial
from typing import Any

from attrs import evolve
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QScrollArea

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.campaign.selection import Selection
from chaos_sheet.domain.campaign import Campaign, Subject
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.sheets.blocks import Sheet, SheetPurpose
from chaos_sheet.ui.shell.formatted_notes import FormattedNotes
from chaos_sheet.ui.widgets.basics import STRETCH, Part, column, panel, row
from chaos_sheet.ui.widgets.fields import NotesEdit
from chaos_sheet.ui.widgets.painted import Heading

_LEAST_NOTES_HEIGHT = 120
_MOST_NOTES_HEIGHT = 420


class SheetPage(QScrollArea):
    """The base class of every game's sheet page. Subclasses implement `show_sheet`."""

    other_opened = Signal(str)
    """Emitted with the id of another subject, or of a place, that was opened from this sheet."""

    def __init__(
        self, document: CampaignDocument, public_notes: NotesEdit, notes: NotesEdit
    ) -> None:
        super().__init__()
        self.document = document
        self.subject_id = ""
        """The id of the subject on show, or else of the last one shown."""
        self.public_notes = public_notes
        self.notes = notes
        self._headings = [Heading(field.accessibleName()) for field in (public_notes, notes)]
        public_notes.typed.connect(partial(self.store_typed, "public_notes"))
        notes.typed.connect(partial(self.store_typed, "notes"))
        for field in (public_notes, notes):
            field.grow_with_text(_LEAST_NOTES_HEIGHT, _MOST_NOTES_HEIGHT)
            FormattedNotes(field, document).link_followed.connect(self.other_opened)
            field.keep_cursor_in_view(self)

    def show_selection(self, selection: Selection) -> None:
        subject = selection.subject_as(Subject)
        assert subject is not None
        if subject.id != self.subject_id:
            self.subject_id = subject.id
            self.reset_view()
        sheet = self.describe(selection.campaign, subject)
        self.show_sheet(selection, sheet)
        self.show_notes(subject)
        for heading in self._headings:
            heading.set_colour(sheet.colour)
        for field in (self.public_notes, self.notes):
            field.setReadOnly(not selection.editable)

    def show_notes(self, subject: Subject) -> None:
        self.public_notes.show_text(subject.public_notes)
        self.notes.show_text(subject.notes)

    def describe(self, campaign: Campaign, subject: Subject) -> Sheet:
        """Returns the sheet that `show_sheet` is given."""
        return game_of(subject).sheets.sheet(campaign, subject.id, SheetPurpose.SHEET)

    def show_sheet(self, selection: Selection, sheet: Sheet) -> None:
        """Shows everything on the sheet except the notes."""
        raise NotImplementedError

    def reset_view(self) -> None:
        """Resets the page. Called when another subject is about to be shown."""
        self.verticalScrollBar().setValue(0)

    def notes_row(self) -> QBoxLayout:
        """Returns the two boxes for notes, side by side under their headings."""
        public_heading, secret_heading = self._headings
        public_half = column(public_heading, self.public_notes, STRETCH)
        secret_half = column(secret_heading, self.notes, STRETCH)
        return two_halves(public_half, secret_half)

    def set_parts(self, *parts: Part) -> None:
        """Fills the page with these parts, from top to bottom."""
        # The page is put in place while it is empty, as Qt restyles all within a widget that moves.
        outer = column()
        self.setWidget(panel(outer, "page"))
        outer.addLayout(column(*parts, STRETCH, margin=22, spacing=12))
        self.setWidgetResizable(True)
        self.setMinimumWidth(500)

    def store_typed(self, field: str, value: object, run: object) -> None:
        """Sets a field of the subject. Changes from one `run` of typing are one undo step."""
        changes: dict[str, Any] = {field: value}
        subject = evolve(self.document.campaign.subjects[self.subject_id], **changes)
        undo_text = f"Edit {field.replace('_', ' ')}"
        self.document.edit_subject(undo_text, subject, merge_key=(self.subject_id, run))


def two_halves(left: Part, right: Part) -> QBoxLayout:
    """Returns a row that gives the two parts equal widths."""
    halves = row(left, right, spacing=26)
    halves.setStretch(0, 1)
    halves.setStretch(1, 1)
    return halves
