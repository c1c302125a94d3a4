"""The dialog that rolls several champions, for the GM to keep or discard."""

from attrs import evolve
from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.threats import Threat
from chaos_sheet.controllers.play.unattended import Outcome, run_until_goal_met
from chaos_sheet.controllers.print.page_builder import PrintOptions
from chaos_sheet.controllers.print.print_job import PrintJob
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands.career import NewChampion
from chaos_sheet.domain.games.champions.fights.encounter import models_of
from chaos_sheet.domain.games.champions.fights.threat import Matchup
from chaos_sheet.domain.games.champions.sheets import lists, titles
from chaos_sheet.domain.wfrp.armour import armour_by_location
from chaos_sheet.domain.wfrp.enums import Experience
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.domain.wfrp.state import CharacterState
from chaos_sheet.engine.answerers import Seeded
from chaos_sheet.ui.games.champions.fight.adviser import ThreatAdviser
from chaos_sheet.ui.games.champions.house_rules import NeverDialog
from chaos_sheet.ui.games.champions.origin_fields import experience_box
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle, figures_line, line
from chaos_sheet.ui.text_size import pane_width
from chaos_sheet.ui.widgets.basics import button, column, row
from chaos_sheet.ui.widgets.forms import Dialog
from chaos_sheet.ui.widgets.messages import progress, report_user_errors
from chaos_sheet.ui.widgets.page_preview import PagePreview
from chaos_sheet.ui.widgets.rich_list import RichList

CANDIDATES = 6
_FIGHTING_STATS = (Stat.WS, Stat.S, Stat.T, Stat.W, Stat.A)


class CandidatesDialog(Dialog):
    """A list of rolled candidates with a preview. Only those ticked join the campaign."""

    def __init__(
        self,
        parent: QWidget,
        document: CampaignDocument,
        command: NewChampion,
        paper: str,
        adviser: ThreatAdviser,
    ) -> None:
        super().__init__(parent, "Roll several", "&Keep those ticked")
        self._document = document
        self._command = command
        self._paper = paper
        self._adviser = adviser
        self._threats: list[Threat] = []
        """Each candidate's alone, once the GM has asked."""
        self.candidates: list[Outcome] = []
        self._kept: list[Outcome] = []
        self.list = RichList("Candidates", gap=7, keeps_current=True)
        self.list.setObjectName("framed")
        self.list.setFixedWidth(pane_width(440))
        self.preview = PagePreview()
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
        adviser.threats.changed.connect(self._show_list)
        self.list.items.toggled.connect(self._toggle)
        self.list.selectionModel().currentChanged.connect(self._show_preview)

    @property
    def is_changed(self) -> bool:
        return bool(self._kept)

    def open_and_roll(self) -> None:
        self.open()
        self._roll()

    def confirm(self) -> None:
        self._document.copy("Keep candidates", self._kept)
        self.accept()

    def _roll(self) -> None:
        """Replaces the candidates who are not ticked with a new batch."""
        document = self._document
        dice = Seeded(self._document.random)
        self.candidates = list(self._kept)
        with (
            report_user_errors(self, "No champion could be rolled."),
            progress(self, "Rolling…") as advance,
        ):
            for _ in range(CANDIDATES):
                stories = tuple(_champion_of(other).story for other in self.candidates)
                command = evolve(self._command, other_stories=stories)
                candidate = run_until_goal_met(
                    command, document.campaign, document.library, dice, advance
                )
                self.candidates.append(candidate)
                advance()
        if self._threats:
            self._weigh()
        self._show_list()
        first_new_row = len(self._kept)
        self.list.setCurrentIndex(self.list.items.index(first_new_row, 0))
        self._show_preview()

    def _weigh(self) -> None:
        with report_user_errors(self, "The threat cannot be worked out."):
            party = self._adviser.party()
            champions = [_champion_of(candidate) for candidate in self.candidates]
            self._threats = []
            self._threats = self._adviser.threats.ask(
                [Matchup(party, models_of([champion])) for champion in champions]
            )
        self._show_list()

    def _change_experience(self) -> None:
        grade = Experience(self.experience.currentData())
        self._command = evolve(self._command, origin=evolve(self._command.origin, experience=grade))
        self._roll()

    def _edit_never(self) -> None:
        dialog = NeverDialog(self, self._document)
        dialog.accepted.connect(self._roll)
        dialog.open()

    def _toggle(self, index: int, kept: bool) -> None:
        candidate = self.candidates[index]
        self._kept = [other for other in self._kept if other is not candidate]
        if kept:
            self._kept.append(candidate)
        self._show_list()

    def _show_list(self) -> None:
        self.list.show_items([self._list_item(candidate) for candidate in self.candidates])
        self.ok.setEnabled(bool(self._kept))

    def _show_preview(self) -> None:
        index = self.list.currentIndex()
        if index.isValid() and index.row() < len(self.candidates):
            candidate = self.candidates[index.row()]
            options = PrintOptions(subjects=[candidate.subject], paper=self._paper)
            job = PrintJob.of(options, candidate.campaign, self._document.library)
            self.preview.show_pages(job.finish().pages)

    def _list_item(self, candidate: Outcome) -> RichItem:
        campaign = candidate.campaign
        champion = _champion_of(candidate)
        features = (*lists.gifts(champion.state), *lists.attributes(champion.state))
        retinue_size = sum(
            campaign.get(follower.id, ChaosCharacter).state.count
            for follower in campaign.all_under(champion.id)
        )
        name = (f"{champion.full_name}  ", TextStyle.NAME)
        rank = (titles.rank(champion), TextStyle.FAINT)
        retinue = f"Retinue of {retinue_size}" if retinue_size else "No retinue"
        lines: tuple[RichLine, ...] = (
            RichLine((name, rank)),
            _fighting_figures(champion.state),
            line(", ".join(rule.name for rule in features), TextStyle.BODY),
            line(retinue, TextStyle.FAINT),
        )
        for other, threat in zip(self.candidates, self._threats, strict=False):
            if other is candidate:
                words = f"Alone: {self._adviser.in_brief(threat)}"
                lines = (*lines, line(words, TextStyle.ACCENT))
        return RichItem(lines, ticked=any(kept is candidate for kept in self._kept))


def _champion_of(candidate: Outcome) -> ChaosCharacter:
    return candidate.campaign.get(candidate.subject, ChaosCharacter)


def _fighting_figures(state: CharacterState) -> RichLine:
    """Returns the figures that say how dangerous a candidate is."""
    figures = [(stat.value, str(state.value(stat))) for stat in _FIGHTING_STATS]
    armour = [max(0, points.total) for points in armour_by_location(state).values()]
    is_even = min(armour) == max(armour)
    figures.append(("Armour", str(max(armour)) if is_even else f"{min(armour)}–{max(armour)}"))
    return figures_line(figures)
