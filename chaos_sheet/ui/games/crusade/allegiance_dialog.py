"""Aligning with a power, or betraying it."""

from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.games.crusade import market, terms
from chaos_sheet.domain.games.crusade.allegiance import Align, Betray, against_aligning, marks_of
from chaos_sheet.domain.games.crusade.band import Purchase
from chaos_sheet.domain.games.crusade.entries import Power
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.engine.tables import RuleError
from chaos_sheet.ui.widgets.basics import label
from chaos_sheet.ui.widgets.fields import combo
from chaos_sheet.ui.widgets.forms import Dialog, form
from chaos_sheet.ui.widgets.line_table import LineTable, TableLine
from chaos_sheet.ui.widgets.verdicts import show_faults
from chaos_sheet.ui.wizard.wizard import open_wizard


class AllegianceDialog(Dialog):
    def __init__(self, parent: QWidget, document: CampaignDocument, crusade: Crusade) -> None:
        self._sworn = crusade.band.standing.power
        title = f"Betray {self._sworn.name}" if self._sworn else "Align with a power"
        super().__init__(parent, title, "")
        self._document = document
        self._crusade = crusade
        powers = document.library.entries(terms.POWERS, Power)
        self._powers = [each for each in powers if not self._sworn or each.id != self._sworn.id]
        if not self._powers:
            raise RuleError(f"{terms.POWERS} has no power to turn to.")
        self.power = combo("Power", ((each.name, each.id) for each in self._powers))
        faults = [len(list(against_aligning(crusade.band, each))) for each in self._powers]
        self.power.setCurrentIndex(faults.index(min(faults)))
        self.marks = LineTable("Marks", ("Mark", "Price", "Effect"))
        self.faults = label()
        hint = (
            "Next, it swaps each of its marks for one of these."
            if self._sworn
            else "Choose its first mark."
        )
        self.arrange(form(("Power", self.power)), label(hint, "faint"), self.marks, self.faults)
        self.resize(720, 420)
        self.power.currentIndexChanged.connect(self._list_marks)
        self.marks.chosen.connect(self._show)
        self._list_marks()

    def confirm(self) -> None:
        id = self._crusade.id
        power = self._powers[self.power.currentIndex()]
        command = Betray(id, power) if self._sworn else Align(id, power, self.marks.value.ware)
        open_wizard(
            self, self._document, self.windowTitle(), command, self.accept, companions=False
        )

    def _list_marks(self) -> None:
        power = self._powers[self.power.currentIndex()]
        marks = marks_of(self._document.library, self._crusade.band, power)
        self.marks.show_lines(
            [
                TableLine(
                    each, (each.label, "A swap" if self._sworn else str(each.paid), each.ware.text)
                )
                for each in marks
            ]
        )
        if self._sworn:
            self.marks.setSelectionMode(LineTable.SelectionMode.NoSelection)
            self.marks.clearSelection()
        self._show()

    def _show(self) -> None:
        band = self._crusade.band
        mark = self.marks.value
        faults = list(against_aligning(band, self._powers[self.power.currentIndex()]))
        barred = "" if self._sworn else _against_buying(self._crusade, mark)
        show_faults(self.faults, [*filter(None, [barred]), *faults], "It has met every condition.")
        verb = "Betray" if self._sworn else "Align"
        self.ok.setText(f"{verb} anyway" if faults and not barred else verb)
        self.ok.setEnabled(not barred)


def _against_buying(crusade: Crusade, mark: Purchase | None) -> str:
    if mark is None:
        return "This power has no mark to buy."
    beyond = market.beyond_reach(crusade.band, mark)
    return beyond and f"The mark costs {mark.paid}. {beyond}"
