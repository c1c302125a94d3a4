"""The dialog for ending a game and rolling for Favor."""

from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.games.crusade.band import Fight
from chaos_sheet.domain.games.crusade.between_games import Milestones
from chaos_sheet.domain.games.crusade.entries import faces_in
from chaos_sheet.domain.games.crusade.fighting import EndGame
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.domain.games.crusade.pools import Pool
from chaos_sheet.domain.games.crusade.results import GameRecord, Result
from chaos_sheet.engine.dice import MAX_DICE
from chaos_sheet.ui.games.crusade.common import TributeBox
from chaos_sheet.ui.games.crusade.milestones_form import MilestonesForm
from chaos_sheet.ui.games.crusade.opponent_box import opponent_box
from chaos_sheet.ui.widgets.basics import label
from chaos_sheet.ui.widgets.fields import combo, spin
from chaos_sheet.ui.widgets.forms import Dialog, form
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.widgets.verdicts import percent
from chaos_sheet.ui.wizard.wizard import open_wizard


class EndOfGame(Dialog):
    """A dialog that takes a game's opponent, result, pips, casualties, Tribute and milestones.

    It starts from what the tracker counted, and serves as well for a game played on paper.
    """

    def __init__(self, parent: QWidget, document: CampaignDocument, crusade: Crusade) -> None:
        super().__init__(parent, "The end of a game", "&Roll for Favor")
        self._document = document
        self._id = crusade.id
        self._faces = faces_in(crusade.aid)
        band = crusade.band
        fight = band.fight or Fight()
        self.opponent = opponent_box(document.campaign, crusade)
        results = [(result.capitalize(), result.value) for result in Result]
        self.outcome = combo("Result", [("Not recorded", ""), *results])
        self.pips = spin("Pips", 0, max(999, fight.pips), fight.pips)
        self.casualties = spin("Casualties", 0, max(999, len(band.fallen)), len(band.fallen))
        self.tribute = TributeBox()
        self.odds = label(style="faint")
        self.reached = MilestonesForm(document.library, Milestones.after_game(band))
        rows = (
            ("Opponent", self.opponent),
            ("Result", self.outcome),
            ("Pips", self.pips),
            ("Casualties", self.casualties),
            ("Tribute won", self.tribute),
        )
        self.arrange(form(*rows), self.odds, Heading("Milestones", 1.4), self.reached)
        self.setMinimumWidth(500)
        for box in (self.pips, self.casualties):
            box.valueChanged.connect(self._show_odds)
        self._show_odds()
        if fight.opponent:
            self.outcome.setFocus()

    def confirm(self) -> None:
        result = Result(self.outcome.currentData()) if self.outcome.currentData() else None
        command = EndGame(
            id=self._id,
            pips=self.pips.value(),
            casualties=self.casualties.value(),
            tribute=self.tribute.amount,
            milestones=self.reached.milestones,
            record=GameRecord(self.opponent.currentText().strip(), result),
        )
        open_wizard(self, self._document, "End the game", command, self.accept, companions=False)

    def _show_odds(self) -> None:
        pool = Pool(white=self.pips.value())
        chance_text = ""
        if pool.white <= MAX_DICE:
            chance = self._faces.chance(pool, self.casualties.value() + 1)
            chance_text = f" The chance of any is {percent(chance)}."
        self.odds.setText(f"Favor is {pool or 0} − {self.casualties.value()}.{chance_text}")
