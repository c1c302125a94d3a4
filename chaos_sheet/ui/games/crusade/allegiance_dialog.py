"""The dialog for aligning with a power, or betraying it."""

from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.games.crusade import market, table_ids
from chaos_sheet.domain.games.crusade.allegiance import Align, Betray, marks_of, why_not_align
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
    """A dialog that aligns a warband with a power, or changes its power if it has one."""

    def __init__(self, parent: QWidget, document: CampaignDocument, crusade: Crusade) -> None:
        self._current_power = crusade.band.standing.power
        title = (
            f"Betray {self._current_power.name}" if self._current_power else "Align with a power"
        )
        super().__init__(parent, title, "")
        self._document = document
        self._crusade = crusade
        powers = document.library.entries(table_ids.POWERS, Power)
        self._powers = [
            candidate
            for candidate in powers
            if not self._current_power or candidate.id != self._current_power.id
        ]
        if not self._powers:
            raise RuleError(f"{table_ids.POWERS} has no power to turn to.")
        self.power = combo("Power", ((candidate.name, candidate.id) for candidate in self._powers))
        fault_counts = [
            len(list(why_not_align(crusade.band, candidate))) for candidate in self._powers
        ]
        self.power.setCurrentIndex(fault_counts.index(min(fault_counts)))
        self.marks = LineTable("Marks", ("Mark", "Price", "Effect"))
        self.faults = label()
        hint = (
            "Next, it swaps each of its marks for one of these."
            if self._current_power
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
        command = (
            Betray(id, power) if self._current_power else Align(id, power, self.marks.value.ware)
        )
        open_wizard(
            self, self._document, self.windowTitle(), command, self.accept, companions=False
        )

    def _list_marks(self) -> None:
        power = self._powers[self.power.currentIndex()]
        marks = marks_of(self._document.library, self._crusade.band, power)
        lines = []
        for mark in marks:
            price = "A swap" if self._current_power else str(mark.paid)
            lines.append(TableLine(mark, (mark.label, price, mark.ware.text)))
        self.marks.show_lines(lines)
        if self._current_power:
            self.marks.setSelectionMode(LineTable.SelectionMode.NoSelection)
            self.marks.clearSelection()
        self._show()

    def _show(self) -> None:
        band = self._crusade.band
        mark = self.marks.value
        faults = list(why_not_align(band, self._powers[self.power.currentIndex()]))
        obstacle = "" if self._current_power else _against_buying(self._crusade, mark)
        problems = [obstacle, *faults] if obstacle else faults
        show_faults(self.faults, problems, "It has met every condition.")
        verb = "Betray" if self._current_power else "Align"
        self.ok.setText(f"{verb} anyway" if faults and not obstacle else verb)
        self.ok.setEnabled(not obstacle)


def _against_buying(crusade: Crusade, mark: Purchase | None) -> str:
    """Returns why the warband cannot buy the mark, or "" if it can."""
    if mark is None:
        return "This power has no mark to buy."
    shortfall = market.why_unbuyable(crusade.band, mark)
    return f"The mark costs {mark.paid}. {shortfall}" if shortfall else ""
