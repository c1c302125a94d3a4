"""The page on which the GM adds, rolls, describes and deletes the campaign's places."""

from functools import partial
from typing import Any

from attrs import evolve
from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QScrollArea, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.campaign.world_edits import WorldEdits
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.front_page.places import holding, possible_holders, rolled_places
from chaos_sheet.domain.sheets.blocks import KNOWN, SECRET
from chaos_sheet.domain.world import Place
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.rich_items import RichItem, TextStyle, line
from chaos_sheet.ui.shell.formatted_notes import FormattedNotes
from chaos_sheet.ui.shell.game_plugin import View
from chaos_sheet.ui.shell.view_titles import PLACES
from chaos_sheet.ui.widgets.basics import (
    STRETCH,
    add_local_action,
    button,
    column,
    ignore_double_clicks,
    label,
    panel,
    row,
)
from chaos_sheet.ui.widgets.fields import EntryLine, InPlaceEdit, NotesEdit, combo, refill
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.widgets.rich_list import RichList

_LEAST_NOTES_HEIGHT = 110


def roll_places(parent: QWidget, document: CampaignDocument, count: int) -> None:
    if command := rolled_places(document.campaign, count):
        with report_user_errors(parent, "No place was rolled."):
            document.run("Roll a place" if count == 1 else "Roll places", command)


class PlacesView(View):
    """A list of the places, beside the fields of the one that is chosen."""

    has_button = False
    keeps_subject = False

    def __init__(self, document: CampaignDocument) -> None:
        super().__init__()
        self._document = document
        self._edits = WorldEdits(document)
        self._places: tuple[Place, ...] = ()
        self._chosen_id = ""
        self.list = RichList(PLACES, gap=5, keeps_current=True)
        self.list.setObjectName("framed")
        self.adder = EntryLine("Add a place")
        self.adder.setPlaceholderText("Add a place by name")
        self.roll = button("Roll one", partial(roll_places, self, document, 1), "dices")
        self.name = InPlaceEdit("Name of the place", font=theme.font(2.2, blackletter=True))
        self.holder = combo("Held by")
        self.holders_sheet = button("Open the sheet", self._open_holder, style="link")
        self.text = NotesEdit(KNOWN, "What anyone may know of it. The players' recap has this…")
        self.notes = NotesEdit(SECRET, "For your eyes alone…")
        self.delete = button("Delete the place", self._delete, "trash-2")
        ignore_double_clicks(self.delete)
        self._hint = label("The campaign has no places yet. Add one below the list.", "faint")
        self._arrange()
        self._connect()

    @property
    def chosen(self) -> Place | None:
        return self._document.campaign.world.place(self._chosen_id)

    def choose(self, id: str) -> None:
        self._chosen_id = id
        self._show_chosen()
        self.list.setFocus()

    def refresh(self) -> None:
        campaign = self._document.campaign
        self._follow(campaign.world.places)
        with QSignalBlocker(self.list.selectionModel()):
            self.list.show_items([_list_item(campaign, place) for place in self._places])
        self.roll.setVisible(rolled_places(campaign, 1) is not None)
        self._show_chosen()

    def _follow(self, places: tuple[Place, ...]) -> None:
        """Takes these places, and chooses the one that is new or changed, so that Undo shows."""
        changed = [place for place in places if place not in self._places]
        ids = [place.id for place in places]
        if len(changed) == 1:
            self._chosen_id = changed[0].id
        elif ids and self._chosen_id not in ids:
            same_row = min(max(self.list.currentIndex().row(), 0), len(ids) - 1)
            self._chosen_id = ids[same_row]
        self._places = places

    def _show_chosen(self) -> None:
        place = self.chosen
        self._fields.setVisible(place is not None)
        self._hint.setVisible(place is None)
        if place is None:
            return
        self.list.setCurrentIndex(self.list.items.index(self._places.index(place), 0))
        self.name.show_text(place.name)
        self.text.show_text(place.text)
        self.notes.show_text(place.notes)
        holders = possible_holders(self._document.campaign, place)
        refill(
            self.holder,
            [("Its own people", None), *((holder.name, holder.id) for holder in holders)],
        )
        self.holder.setCurrentIndex(max(0, self.holder.findData(place.holder)))
        self.holders_sheet.setVisible(self.holder.currentData() is not None)

    def _arrange(self) -> None:
        self.holder.setMinimumWidth(220)
        held_by = row(4, label("Held by", wrap=False), self.holder, self.holders_sheet, STRETCH)
        fields = column(
            self.name,
            held_by,
            4,
            Heading(KNOWN),
            self.text,
            Heading(SECRET),
            self.notes,
            STRETCH,
            row(STRETCH, self.delete),
        )
        self._fields = QScrollArea()
        self._fields.setWidget(panel(fields, "page"))
        self._fields.setWidgetResizable(True)
        halves = row(
            column(self.list, row(self.adder, self.roll)),
            column(self._hint, self._fields),
            spacing=22,
        )
        halves.setStretch(0, 1)
        halves.setStretch(1, 2)
        self.setLayout(column(Heading(PLACES, 2.4), halves, margin=22, spacing=12))

    def _connect(self) -> None:
        add_local_action(self.list, "Delete", self._delete, QKeySequence.StandardKey.Delete)
        self.list.selectionModel().currentChanged.connect(self._choose_current)
        self.adder.entered.connect(self._edits.add_place)
        self.name.typed.connect(partial(self._store, "Rename a place", "name"))
        self.text.typed.connect(partial(self._store, "Describe a place", "text"))
        self.notes.typed.connect(partial(self._store, "Edit notes", "notes"))
        for field in (self.text, self.notes):
            field.grow_with_text(_LEAST_NOTES_HEIGHT)
            field.keep_cursor_in_view(self._fields)
            FormattedNotes(field, self._document).link_followed.connect(self.subject_wanted)
        self.holder.activated.connect(self._hand_over)

    def _choose_current(self) -> None:
        index = self.list.currentIndex()
        if index.isValid() and self._places[index.row()].id != self._chosen_id:
            self.choose(self._places[index.row()].id)

    def _store(self, undo_text: str, field: str, value: object, run: object = None) -> None:
        if place := self.chosen:
            changes: dict[str, Any] = {field: value}
            self._edits.edit_place(undo_text, evolve(place, **changes), run)

    def _hand_over(self) -> None:
        self._store("Hand over a place", "holder", self.holder.currentData())

    def _open_holder(self) -> None:
        self.subject_wanted.emit(self.holder.currentData())

    def _delete(self) -> None:
        if place := self.chosen:
            self._edits.delete_place(place)


def _list_item(campaign: Campaign, place: Place) -> RichItem:
    rule = holding(campaign, place)
    return RichItem((line(rule.name, TextStyle.NAME), line(rule.text, TextStyle.FAINT)))
