"""The controls that stand in for a party until the campaign has one."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.domain.games.champions.fights.stock_party import (
    MOST_IN_STOCK_PARTY,
    with_stock_party,
)
from chaos_sheet.domain.wfrp.enums import Experience
from chaos_sheet.ui.games.champions.fight.adviser import ThreatAdviser
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, row
from chaos_sheet.ui.widgets.fields import combo, spin
from chaos_sheet.ui.widgets.folding_row import FoldingRow
from chaos_sheet.ui.widgets.messages import report_user_errors


class PartyChoice(QWidget):
    """The stock party's size and experience, and two ways to give the campaign a party."""

    stock_changed = Signal()
    people_added = Signal()

    def __init__(self, document: CampaignDocument, adviser: ThreatAdviser) -> None:
        super().__init__()
        self._document = document
        self._adviser = adviser
        self.stock_size = spin(
            "Size of the stock party", 1, MOST_IN_STOCK_PARTY, adviser.stock_size
        )
        grades = ((grade.capitalize(), str(grade)) for grade in Experience)
        self.stock_experience = combo("Experience of the stock party", grades)
        self.paste = button("Paste my party…", self._paste, style="link")
        self.add_stock = button("Add the stock party", self._add_stock, style="link")
        self.add_stock.setToolTip("Make them player characters, to fight with and to edit")
        caption = label("Against a stock party of", "faint", wrap=False)
        stock = FoldingRow(caption, row(self.stock_size, self.stock_experience, STRETCH), 1)
        links = FoldingRow(row(self.paste, STRETCH), row(self.add_stock, STRETCH), 1)
        self.setLayout(column(stock, links, spacing=2))
        self.refresh()
        self.stock_size.valueChanged.connect(self._change_stock)
        self.stock_experience.activated.connect(self._change_stock)

    def refresh(self) -> None:
        """Shows the stock party as it was last chosen, here or elsewhere."""
        self.stock_experience.setCurrentText(self._adviser.stock_experience.capitalize())
        self.stock_size.setValue(self._adviser.stock_size)

    def _change_stock(self) -> None:
        experience = Experience(self.stock_experience.currentData())
        self._adviser.choose_stock(self.stock_size.value(), experience)
        self.stock_changed.emit()

    def _paste(self) -> None:
        from chaos_sheet.ui.games.champions.new_person import PasteDialog

        dialog = PasteDialog(self.window(), self._document)
        dialog.accepted.connect(self.people_added)
        dialog.open()

    def _add_stock(self) -> None:
        document = self._document
        adviser = self._adviser
        with report_user_errors(self, "Nobody can be added."):
            campaign = with_stock_party(
                document.campaign, document.library, adviser.stock_size, adviser.stock_experience
            )
            document.commit("Add the stock party", Outcome(campaign, ""))
            self.people_added.emit()
