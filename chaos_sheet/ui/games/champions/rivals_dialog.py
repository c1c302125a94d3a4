"""The dialog that rolls warbands to suit the party."""

from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.rivals import champion_of, roll_rival, warband_of
from chaos_sheet.controllers.play.threats import Threat
from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.controllers.play.worker import start_worker
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.fights import encounter
from chaos_sheet.domain.phrases import listed
from chaos_sheet.domain.wfrp.fight.balancing import Difficulty
from chaos_sheet.ui.games.champions.candidates import CandidatesDialog
from chaos_sheet.ui.games.champions.fight.adviser import ThreatAdviser, threat_in_brief
from chaos_sheet.ui.games.champions.fight.party_choice import PartyChoice
from chaos_sheet.ui.widgets.basics import button, column, label, panel, row
from chaos_sheet.ui.widgets.fields import combo, spin
from chaos_sheet.ui.widgets.messages import progress, report_user_errors

_USUAL_RIVALS = 3
_MOST_RIVALS = 6


class RivalsDialog(CandidatesDialog):
    """Rolls champions, each of whom with his whole retinue is as hard a fight as is asked."""

    def __init__(
        self, parent: QWidget, document: CampaignDocument, paper: str, adviser: ThreatAdviser
    ) -> None:
        super().__init__(parent, "Rivals for my party", document, paper, adviser)
        start_worker()
        self.party = PartyChoice(document, adviser)
        self.players = label(style="faint")
        self.how_many = spin("How many rivals", 1, _MOST_RIVALS, _USUAL_RIVALS, "Rivals: ")
        levels = (
            (f"{level.capitalize()}: the party wins {level.chance:.0%}", str(level))
            for level in Difficulty
        )
        self.difficulty = combo("How hard", levels)
        self.difficulty.setCurrentIndex(self.difficulty.findData(str(Difficulty.HARD)))
        self.roll = button("&Roll", self._roll, "dices")
        self.note = label(style="warning")
        choices = row(self.how_many, self.difficulty)
        choices.setStretch(1, 1)
        left = panel(column(self.party, self.players, choices, self.note, self.list, spacing=6))
        left.setFixedWidth(self.list.maximumWidth())
        self.arrange(row(left, self.preview, spacing=4), beside_buttons=(self.roll,))
        self.resize(1180, 670)
        self.party.stock_changed.connect(self._follow_party)
        self.party.people_added.connect(self._follow_party)
        self.how_many.valueChanged.connect(self._show_list)
        self._follow_party()
        self.roll.setFocus()

    def _follow_party(self) -> None:
        names = [player.name for player in encounter.party(self._document.campaign)]
        self.party.setVisible(not names)
        self.players.setVisible(bool(names))
        self.players.setText(f"The party is {listed(names)}." if names else "")
        self.note.hide()
        self._weigh()

    @property
    def _replaces_all(self) -> bool:
        """Whether Roll starts afresh, as those who are ticked leave no room for another."""
        return len(self._kept) >= self.how_many.value()

    def _roll(self) -> None:
        """Rolls rivals to go with those who are ticked, and ticks them. Cancel changes nothing."""
        difficulty = Difficulty(self.difficulty.currentData())
        rivals = [] if self._replaces_all else list(self._kept)
        first_new_row = len(rivals)
        missed_names = []
        with (
            report_user_errors(self, "No rival could be rolled."),
            progress(self, "Rolling warbands, and trying them against the party…") as advance,
        ):
            party = self._adviser.party()
            while len(rivals) < self.how_many.value():
                others = [champion_of(other) for other in rivals]
                rival = roll_rival(self._document, party, difficulty, advance, others)
                rivals.append(rival.outcome)
                if not rival.fit.is_near(difficulty):
                    missed_names.append(champion_of(rival.outcome).name)
            self.candidates = rivals
            self._kept = list(rivals)
            if missed_names:
                self.note.setText(f"Only the nearest that could be rolled: {listed(missed_names)}.")
            self.note.setVisible(bool(missed_names))
            self._weigh()
            self._show_from(first_new_row)
            self.list.setFocus()

    def _foes(self, candidate: Outcome) -> list[ChaosCharacter]:
        return warband_of(candidate)

    def _threat_text(self, threat: Threat) -> str:
        return f"Against this warband: {threat_in_brief(threat, 'the party')}"

    def _show_list(self) -> None:
        super()._show_list()
        if not self._kept:
            self.roll.setText("&Roll")
        elif self._replaces_all:
            self.roll.setText("&Roll them all again")
        else:
            self.roll.setText("&Roll others for the rest")
        default_button = self.ok if self._kept else self.roll
        default_button.setDefault(True)
