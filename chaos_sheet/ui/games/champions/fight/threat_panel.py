"""The panel that says how the fight would go, and makes one to suit the party."""

from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.balancing import set_up_fight
from chaos_sheet.controllers.play.threats import Threat
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.fights import encounter
from chaos_sheet.domain.games.champions.fights.threat import Matchup
from chaos_sheet.domain.wfrp.fight.balancing import Difficulty, Fit
from chaos_sheet.domain.wfrp.fight.record import FOES, PARTY
from chaos_sheet.errors import UserError
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.champions.fight.adviser import ThreatAdviser, threat_in_words
from chaos_sheet.ui.games.champions.fight.dangers import danger_items
from chaos_sheet.ui.games.champions.fight.party_choice import PartyChoice
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, panel, row
from chaos_sheet.ui.widgets.fields import combo
from chaos_sheet.ui.widgets.folding_row import FoldingRow
from chaos_sheet.ui.widgets.messages import progress, report_user_errors
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.widgets.rich_list import RichList


class ThreatPanel(QWidget):
    """The estimate for those who are ticked, with the controls of "A fight for my party"."""

    def __init__(self, document: CampaignDocument, adviser: ThreatAdviser) -> None:
        super().__init__()
        self._document = document
        self._adviser = adviser
        self._leader: ChaosCharacter | None = None
        self.threat: Threat | None = None
        self.estimate = label(font=theme.font(1.2))
        self.method = label(style="faint", font=theme.font(0.86))
        self.dangers = RichList("Dangers")
        self.dangers.setMinimumHeight(30)
        self.party = PartyChoice(document, adviser)
        levels = ((level.capitalize(), str(level)) for level in Difficulty)
        self.difficulty = combo("How hard", levels)
        self.difficulty.setMinimumContentsLength(5)
        self.difficulty.setCurrentText(Difficulty.HARD.capitalize())
        self.fit = button("Pick from this warband", lambda: self._set_up(self._leader))
        self.roll = button("Roll a champion", lambda: self._set_up(None), "dices")
        self.outcome = label(style="faint")
        controls = FoldingRow(row(self.difficulty, self.fit), row(self.roll, STRETCH), widest=1)
        self._fitting = panel(column(Heading("A fight for my party"), controls, self.outcome))
        heading = Heading("How it would go")
        self.setLayout(
            column(heading, self.party, self.estimate, self.method, self.dangers, self._fitting)
        )
        self.party.stock_changed.connect(self.refresh)
        adviser.threats.changed.connect(self._show_estimate)

    def offer_warband_of(self, leader: ChaosCharacter | None) -> None:
        self._leader = leader
        self.fit.setEnabled(leader is not None)

    def refresh(self) -> None:
        campaign = self._document.campaign
        self.party.refresh()
        self.party.setVisible(not (encounter.side_of(campaign, PARTY) or encounter.party(campaign)))
        self._fitting.setVisible(not encounter.fight_of(campaign).round)
        self.outcome.clear()
        self.threat = None
        self.method.clear()
        self.dangers.show_items([])
        foes = encounter.side_of(campaign, FOES)
        if not foes:
            self.estimate.setText("Tick some foes.")
            return
        try:
            matchup = Matchup(self._party(), foes)
        except UserError as error:
            self.estimate.setText(str(error))
            return
        [self.threat] = self._adviser.threats.ask([matchup])
        self.dangers.show_items(danger_items(matchup))
        self._show_estimate()

    def _party(self) -> list[ChaosCharacter]:
        return encounter.side_of(self._document.campaign, PARTY) or self._adviser.party()

    def _show_estimate(self) -> None:
        if self.threat is None:
            return
        self.estimate.setText(threat_in_words(self.threat))
        if self.threat.runs_done:
            self.method.setText(
                f"From {self.threat.runs_done:,} fights to the death, each from the start, "
                "in which nobody charges, parries or flees."
            )

    def _set_up(self, leader: ChaosCharacter | None) -> None:
        difficulty = Difficulty(self.difficulty.currentData())
        with (
            report_user_errors(self, "No fight can be made."),
            progress(self, "Trying fights…") as advance,
        ):
            found = set_up_fight(self._document, self._party(), leader, difficulty, advance)
            if not found.is_near(difficulty):
                self.outcome.setText(_why_it_misses(found, difficulty))


def _why_it_misses(found: Fit, difficulty: Difficulty) -> str:
    if found.chance > difficulty.chance:
        reason = "This is easier, but is the nearest"
    elif found.followers:
        reason = "This is harder, but is the nearest"
    else:
        reason = "Even with no followers, this is harder"
    return f"{difficulty.capitalize()} gives the party about {difficulty.chance:.0%}. {reason}."
