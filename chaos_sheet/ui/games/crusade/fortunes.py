"""The dialogs for a warband's fortunes: a game's end, milestones, allegiance and the ledger."""

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.games.crusade import market, terms
from chaos_sheet.domain.games.crusade.allegiance import Align, Betray, against_aligning, marks_of
from chaos_sheet.domain.games.crusade.band import Fight, Price, Purchase, written
from chaos_sheet.domain.games.crusade.between_games import Milestones
from chaos_sheet.domain.games.crusade.entries import Power, faces_in
from chaos_sheet.domain.games.crusade.fighting import EndGame
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.domain.games.crusade.pools import Pool
from chaos_sheet.domain.games.crusade.terms import Scenario
from chaos_sheet.engine.dice import MAX_DICE
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import RuleError
from chaos_sheet.ui.games.crusade.common import TributeBox
from chaos_sheet.ui.widgets.basics import column, label, literal
from chaos_sheet.ui.widgets.fields import combo, spin
from chaos_sheet.ui.widgets.forms import Dialog, form
from chaos_sheet.ui.widgets.line_table import LineTable, TableLine
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.widgets.verdicts import percent, show_faults
from chaos_sheet.ui.wizard.wizard import open_wizard


class MilestonesForm(QWidget):
    def __init__(self, library: Library, reached: Milestones) -> None:
        super().__init__()
        self.setAccessibleName("Milestones")
        self.renegades = _ticked("It has survived a Renegades scenario", reached.renegades)
        self.cult = _ticked("Rise of Cult scenarios have begun", reached.cult)
        powers, grid = library.entries(terms.POWERS, Power), QGridLayout()
        self.named = {p.id: _ticked(p.name, p.id in reached.named) for p in powers}
        self.represented = {p.id: _ticked(p.name, p.id in reached.represented) for p in powers}
        lists = {"Named in a scenario": self.named, "Had a cult in Rise of Cult": self.represented}
        for across, (title, boxes) in enumerate(lists.items()):
            for down, each in enumerate((label(title, "faint"), *boxes.values())):
                grid.addWidget(each, down, across)
        self.setLayout(column(self.renegades, self.cult, grid))

    @property
    def milestones(self) -> Milestones:
        return Milestones(
            renegades=self.renegades.isChecked(),
            cult=self.cult.isChecked(),
            named=tuple(id for id, box in self.named.items() if box.isChecked()),
            represented=tuple(id for id, box in self.represented.items() if box.isChecked()),
        )


class EndOfGame(Dialog):
    """It starts from what the tracker counted, and serves as well for a game played on paper."""

    def __init__(self, parent: QWidget, document: CampaignDocument, crusade: Crusade) -> None:
        super().__init__(parent, "The end of a game", "&Roll for Favor")
        self._document, self._id, self._faces = document, crusade.id, faces_in(crusade.aid)
        band, fight = crusade.band, crusade.band.fight or Fight()
        self.pips = spin("Pips", 0, max(999, fight.pips), fight.pips)
        self.casualties = spin("Casualties", 0, max(999, len(band.fallen)), len(band.fallen))
        self.tribute, self.odds = TributeBox(), label(style="faint")
        self.reached = MilestonesForm(document.library, Milestones.of(band.standing))
        if fight.scenario is Scenario.RENEGADES and band.standing_models:
            self.reached.renegades.setChecked(True)
        power = band.standing.power
        if (
            fight.scenario is Scenario.RISE_OF_CULT
            and power
            and power.id in self.reached.represented
        ):
            self.reached.represented[power.id].setChecked(True)
        rows = ("Pips", self.pips), ("Casualties", self.casualties), ("Tribute won", self.tribute)
        self.arrange(form(*rows), self.odds, Heading("Milestones", 1.4), self.reached)
        self.setMinimumWidth(500)
        for box in (self.pips, self.casualties):
            box.valueChanged.connect(self._show_odds)
        self._show_odds()

    def confirm(self) -> None:
        command = EndGame(
            id=self._id,
            pips=self.pips.value(),
            casualties=self.casualties.value(),
            tribute=self.tribute.amount,
            milestones=self.reached.milestones,
        )
        open_wizard(self, self._document, "End the game", command, self.accept, companions=False)

    def _show_odds(self) -> None:
        pool, told = Pool(white=self.pips.value()), ""
        if pool.white <= MAX_DICE:
            chance = self._faces.chance(pool, self.casualties.value() + 1)
            told = f" The chance of any is {percent(chance)}."
        self.odds.setText(f"Favor is {pool or 0} − {self.casualties.value()}.{told}")


class AllegianceDialog(Dialog):
    def __init__(self, parent: QWidget, document: CampaignDocument, crusade: Crusade) -> None:
        self._sworn = crusade.band.standing.power
        title = f"Betray {self._sworn.name}" if self._sworn else "Align with a power"
        super().__init__(parent, title, "")
        self._document, self._crusade = document, crusade
        powers = document.library.entries(terms.POWERS, Power)
        self._powers = [each for each in powers if not self._sworn or each.id != self._sworn.id]
        if not self._powers:
            raise RuleError(f"{terms.POWERS} has no power to turn to.")
        self.power = combo("Power", ((each.name, each.id) for each in self._powers))
        faults = [len(list(against_aligning(crusade.band, each))) for each in self._powers]
        self.power.setCurrentIndex(faults.index(min(faults)))
        self.marks, self.faults = LineTable("Marks", ("Mark", "Price", "Effect")), label()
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
        id, power = self._crusade.id, self._powers[self.power.currentIndex()]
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
        band, mark = self._crusade.band, self.marks.value
        faults = list(against_aligning(band, self._powers[self.power.currentIndex()]))
        barred = "" if self._sworn else _against_buying(self._crusade, mark)
        show_faults(self.faults, [*filter(None, [barred]), *faults], "It has met every condition.")
        verb = "Betray" if self._sworn else "Align"
        self.ok.setText(f"{verb} anyway" if faults and not barred else verb)
        self.ok.setEnabled(not barred)


class LedgerDialog(Dialog):
    def __init__(self, parent: QWidget, crusade: Crusade) -> None:
        super().__init__(parent, "The ledger", "Close", can_cancel=False)
        columns = "Day", "What", "Favor", "Tribute", "Favor left", "Tribute left"
        self.table = LineTable("Ledger", columns, widest=1)
        lines = [
            TableLine(line, (str(day), line.what, *_changes(line.amount), *_figures(left)))
            for day, line, left in crusade.ledger()
        ]
        self.table.show_lines(lines, lambda line: line is lines[-1].value)
        self.arrange(self.table)
        self.resize(820, 600)


def _against_buying(crusade: Crusade, mark: Purchase | None) -> str:
    if mark is None:
        return "This power has no mark to buy."
    beyond = market.beyond_reach(crusade.band, mark)
    return beyond and f"The mark costs {mark.paid}. {beyond}"


def _ticked(text: str, is_ticked: bool) -> QCheckBox:
    box = QCheckBox(literal(text))
    box.setChecked(is_ticked)
    return box


def _figures(price: Price) -> list[str]:
    return [written(price.favor), written(price.tribute)]


def _changes(price: Price) -> list[str]:
    return ["+" * (n > 0) + written(n) if n else "" for n in (price.favor, price.tribute)]
