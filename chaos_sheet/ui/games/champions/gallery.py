"""The dialog that rolls several champions, for the GM to keep or discard."""

from attrs import evolve
from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.rivals import champion_of
from chaos_sheet.controllers.play.threats import Threat
from chaos_sheet.controllers.play.unattended import Outcome, run_until_goal_met
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands.career import NewChampion
from chaos_sheet.domain.games.champions.fights.encounter import models_of
from chaos_sheet.domain.wfrp.enums import Experience
from chaos_sheet.engine.answerers import Seeded
from chaos_sheet.ui.games.champions.candidates import CandidatesDialog
from chaos_sheet.ui.games.champions.fight.adviser import ThreatAdviser, threat_in_brief
from chaos_sheet.ui.games.champions.house_rules import NeverDialog
from chaos_sheet.ui.games.champions.origin_fields import experience_box
from chaos_sheet.ui.widgets.basics import button, column, row
from chaos_sheet.ui.widgets.messages import progress, report_user_errors

CANDIDATES = 6


class RollSeveralDialog(CandidatesDialog):
    """Rolls batches of champions from one description."""

    def __init__(
        self,
        parent: QWidget,
        document: CampaignDocument,
        command: NewChampion,
        paper: str,
        adviser: ThreatAdviser,
    ) -> None:
        super().__init__(parent, "Roll several", document, paper, adviser)
        self._command = command
        self.more = button("Roll &others for the rest", self._roll, "dices")
        self.never = button("Results &never to accept…", self._edit_never)
        self.danger = button("How &dangerous?", self._weigh, "scale")
        origin = command.origin
        self.experience = experience_box(origin.experience or Experience.VETERAN)
        self.experience.activated.connect(self._change_experience)
        left = column(self.experience, self.list, spacing=6)
        self.arrange(
            row(left, self.preview, spacing=4), beside_buttons=(self.more, self.danger, self.never)
        )
        # A typed profile, or a path picked by hand, has no grade to choose.
        self.experience.setVisible(origin.experience is not None and origin.profile is None)
        self.resize(1180, 670)

    def open_and_roll(self) -> None:
        self.open()
        self._roll()

    def _roll(self) -> None:
        """Replaces the candidates who are not ticked with a new batch."""
        document = self._document
        dice = Seeded(document.random)
        was_weighed = bool(self._threats)
        self._threats = []
        self.candidates = list(self._kept)
        with (
            report_user_errors(self, "No champion could be rolled."),
            progress(self, "Rolling…") as advance,
        ):
            for _ in range(CANDIDATES):
                stories = tuple(champion_of(other).story for other in self.candidates)
                command = evolve(self._command, other_stories=stories)
                candidate = run_until_goal_met(
                    command, document.campaign, document.library, dice, advance
                )
                self.candidates.append(candidate)
                advance()
        if was_weighed:
            self._weigh()
        self._show_from(len(self._kept))

    def _foes(self, candidate: Outcome) -> list[ChaosCharacter]:
        return models_of([champion_of(candidate)])

    def _threat_text(self, threat: Threat) -> str:
        return f"Alone: {threat_in_brief(threat, self._adviser.party_name())}"

    def _change_experience(self) -> None:
        grade = Experience(self.experience.currentData())
        self._command = evolve(self._command, origin=evolve(self._command.origin, experience=grade))
        self._roll()

    def _edit_never(self) -> None:
        dialog = NeverDialog(self, self._document)
        dialog.accepted.connect(self._roll)
        dialog.open()
