"""The base class of the dialogs that roll champions, for the GM to keep or discard."""

from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.rivals import champion_of
from chaos_sheet.controllers.play.threats import Threat
from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.controllers.print.page_builder import PrintOptions
from chaos_sheet.controllers.print.print_job import PrintJob
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.fights.threat import Matchup
from chaos_sheet.domain.games.champions.sheets import lists, titles
from chaos_sheet.domain.wfrp.armour import armour_by_location
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.domain.wfrp.state import CharacterState
from chaos_sheet.ui.games.champions.fight.adviser import ThreatAdviser
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle, figures_line, line
from chaos_sheet.ui.text_size import pane_width
from chaos_sheet.ui.widgets.forms import Dialog
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.widgets.page_preview import PagePreview
from chaos_sheet.ui.widgets.rich_list import RichList

_FIGHTING_STATS = (Stat.WS, Stat.S, Stat.T, Stat.W, Stat.A)


class CandidatesDialog(Dialog):
    """A list of rolled candidates with a preview. Only those ticked join the campaign."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        document: CampaignDocument,
        paper: str,
        adviser: ThreatAdviser,
    ) -> None:
        super().__init__(parent, title, "&Keep those ticked")
        self._document = document
        self._paper = paper
        self._adviser = adviser
        self._threats: list[Threat] = []
        """One for each candidate, or none before they are weighed."""
        self.candidates: list[Outcome] = []
        self._kept: list[Outcome] = []
        self.list = RichList("Candidates", gap=7, keeps_current=True)
        self.list.setObjectName("framed")
        self.list.setFixedWidth(pane_width(440))
        self.preview = PagePreview()
        adviser.threats.changed.connect(self._show_list)
        self.list.items.toggled.connect(self._toggle)
        self.list.selectionModel().currentChanged.connect(self._show_preview)

    @property
    def is_changed(self) -> bool:
        return bool(self._kept)

    def confirm(self) -> None:
        self._document.copy("Keep candidates", self._kept)
        self.accept()

    def _foes(self, candidate: Outcome) -> list[ChaosCharacter]:
        """Returns the models that the party is tried against, for a candidate."""
        raise NotImplementedError

    def _threat_text(self, threat: Threat) -> str:
        """Returns the line that says how the party fares against a candidate."""
        raise NotImplementedError

    def _weigh(self) -> None:
        """Starts to estimate the threat of each candidate."""
        self._threats = []
        if self.candidates:
            with report_user_errors(self, "The threat cannot be worked out."):
                party = self._adviser.party()
                matchups = [Matchup(party, self._foes(candidate)) for candidate in self.candidates]
                self._threats = self._adviser.threats.ask(matchups)
        self._show_list()

    def _show_from(self, row_number: int) -> None:
        """Shows the candidates, with the page of the one in this row."""
        self._show_list()
        self.list.setCurrentIndex(self.list.items.index(row_number, 0))
        self._show_preview()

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
        champion = champion_of(candidate)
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
                lines = (*lines, line(self._threat_text(threat), TextStyle.ACCENT))
        return RichItem(lines, ticked=any(kept is candidate for kept in self._kept))


def _fighting_figures(state: CharacterState) -> RichLine:
    """Returns the figures that say how dangerous a candidate is."""
    figures = [(stat.value, str(state.value(stat))) for stat in _FIGHTING_STATS]
    armour = [max(0, points.total) for points in armour_by_location(state).values()]
    is_even = min(armour) == max(armour)
    figures.append(("Armour", str(max(armour)) if is_even else f"{min(armour)}–{max(armour)}"))
    return figures_line(figures)
