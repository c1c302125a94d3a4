"""The builder's list of units, with the profile and rules of the highlighted one."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from chaos_sheet.domain.games.warbands import hiring, picks, table_ids
from chaos_sheet.domain.games.warbands.entries import Unit
from chaos_sheet.domain.games.warbands.picks import UnitOffer
from chaos_sheet.domain.games.warbands.roster_draft import RosterDraft, RosterOccasion
from chaos_sheet.domain.sheets.blocks import Rule
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Source
from chaos_sheet.ui.games.warbands.model_rules import rule_items, show_profile
from chaos_sheet.ui.games.warbands.pick_list import show_in_place, starred
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle, line, rule_lines
from chaos_sheet.ui.widgets.basics import button, column, row
from chaos_sheet.ui.widgets.fields import combo
from chaos_sheet.ui.widgets.figure_table import FigureTable
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.widgets.rich_list import RichList


class UnitBrowser(QWidget):
    """An army book's units. One that would break a rule is greyed, with the reason."""

    hired = Signal(object)
    """Emitted with the unit to add a model of."""

    def __init__(self, library: Library, roster: RosterDraft) -> None:
        super().__init__()
        self._library = library
        self._roster = roster
        self.offers: Sequence[UnitOffer] = ()
        self.book = combo("Army book", ((book.name, book.id) for book in hiring.books(library)))
        is_summoning = roster.occasion is RosterOccasion.SUMMONING
        book_id = table_ids.DAEMONS if is_summoning else roster.band.fortunes.book
        self.book.setCurrentIndex(max(0, self.book.findData(book_id)))
        self.list = RichList("Units", gap=2, keeps_current=True)
        self.list.setObjectName("framed")
        self.profile = FigureTable("The unit's profile", scale=1)
        self.rules = RichList("The unit's rules", gap=1)
        self.rules.setFixedHeight(150)
        self.add = button("&Add", self._hire, "plus")
        top = row(self.book, self.add)
        top.setStretch(0, 1)
        self.setLayout(column(top, self.list, self.profile, self.rules, spacing=6))
        self.book.currentIndexChanged.connect(self._change_book)
        self.list.activated.connect(self._hire_if_allowed)
        self.list.selectionModel().currentChanged.connect(self._show_offer)

    @property
    def offer(self) -> UnitOffer | None:
        """Returns the highlighted offer, if any."""
        position = self.list.currentIndex().row()
        return self.offers[position] if 0 <= position < len(self.offers) else None

    def show_roster(self, roster: RosterDraft) -> None:
        self._roster = roster
        self.offers = ()
        with report_user_errors(self, "A catalogue needs mending."):
            self.offers = picks.unit_offers(self._library, roster, self.book.currentData())
        show_in_place(self.list, [_offer_item(offer) for offer in self.offers])
        if self.offer is None:
            self.list.setCurrentIndex(self.list.items.index(0, 0))
        self._show_offer()

    def _change_book(self) -> None:
        self.list.show_items([])
        self.show_roster(self._roster)

    def _hire_if_allowed(self) -> None:
        """Hires the unit unless that breaks a rule, which only "Add anyway" may do."""
        if self.offer and not self.offer.reason:
            self._hire()

    def _hire(self) -> None:
        if self.offer:
            self.hired.emit(self.offer.model.unit)

    def _show_offer(self) -> None:
        offer = self.offer
        can_hire = offer is not None and not offer.is_too_dear
        self.add.setEnabled(can_hire)
        self.add.setText("&Add anyway" if offer and can_hire and offer.reason else "&Add")
        self.profile.setVisible(offer is not None)
        items = []
        if offer:
            true_wounds = self._roster.rules.true_wounds
            show_profile(self.profile, offer.model, true_wounds)
            items = rule_items(offer.model, true_wounds) + self._option_items(offer.model.unit)
        self.rules.show_items(items)

    def _option_items(self, unit: Unit) -> list[RichItem]:
        """Returns a line that says what the unit may buy, if it may buy anything."""
        names = []
        with report_user_errors(self, "A catalogue needs mending."):
            options = hiring.options(self._library, unit)
            names = [f"{gear.name} ({points})" for gear, points in options]
        if unit.marks:
            names.append("a mark")
        return [RichItem(rule_lines(Rule("May buy", ", ".join(names))))] if names else []


def _offer_item(offer: UnitOffer) -> RichItem:
    unit = offer.model.unit
    name = starred(unit.name, unit.source is Source.HOUSE)
    name_style = TextStyle.FAINT if offer.reason else TextStyle.BODY
    price = f"  {unit.points} points, {unit.slot.title()}"
    lines = [RichLine(((name, name_style), (price, TextStyle.FAINT)))]
    if offer.reason:
        lines.append(line(offer.reason, TextStyle.FAINT, indented=True))
    return RichItem(tuple(lines))
