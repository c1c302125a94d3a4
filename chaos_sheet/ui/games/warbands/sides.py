"""Choosing a scenario and who fights in it."""

from collections.abc import Iterator

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.warbands import terms
from chaos_sheet.domain.games.warbands.band import Band, Warband
from chaos_sheet.domain.games.warbands.entries import Scenario
from chaos_sheet.domain.games.warbands.rules.scoring import Tally
from chaos_sheet.domain.games.warbands.rules.set_up import SetUp
from chaos_sheet.domain.games.warbands.sheets.diagrams import diagram
from chaos_sheet.domain.games.warbands.sheets.reference import scoring
from chaos_sheet.domain.games.warbands.terms import Contest, Deployment, Tag
from chaos_sheet.engine.tables import RuleError
from chaos_sheet.ui.models.rich_items import RichItem, rule_lines
from chaos_sheet.ui.widgets.basics import STRETCH, label, row
from chaos_sheet.ui.widgets.fields import combo
from chaos_sheet.ui.widgets.forms import Dialog
from chaos_sheet.ui.widgets.painted import DiagramView
from chaos_sheet.ui.widgets.rich_list import RichList
from chaos_sheet.ui.wizard.wizard import open_wizard

_MOST_SIDES = 4


def afield(campaign: Campaign) -> Iterator[Warband]:
    return (each for each in campaign.every(Warband) if not each.band.fortunes.dispersed)


class SidesForm(QWidget):
    changed = Signal()

    def __init__(self, document: CampaignDocument, first: Warband, roles: bool) -> None:
        """It starts from the battle that the first band has set up, if any."""
        super().__init__()
        self._campaign = document.campaign
        self._roles = roles
        fixture = first.band.fortunes.fixture
        self._scenarios = {
            each.id: each for each in document.library.entries(terms.SCENARIOS, Scenario)
        }
        if not self._scenarios:
            raise RuleError(f"{terms.SCENARIOS} is empty.")
        self.scenarios = combo(
            "Scenario",
            ((f"{n}. {e.name}", e.id) for n, e in enumerate(self._scenarios.values(), 1)),
        )
        self.scenarios.setCurrentIndex(
            max(0, self.scenarios.findData(fixture.scenario.id if fixture else ""))
        )
        bands = {each.id: each.name for each in afield(document.campaign)}
        wanted = list(dict.fromkeys([*(fixture.sides if fixture else [first.id]), *bands]))
        self.sides: list[QComboBox] = []
        self.names = [QLineEdit() for _ in range(_MOST_SIDES)]
        self._captions = [label(wrap=False) for _ in range(_MOST_SIDES)]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.addWidget(label("Scenario"), 0, 0)
        grid.addWidget(self.scenarios, 0, 1)
        for n, (name, caption) in enumerate(zip(self.names, self._captions, strict=True)):
            box = combo(
                f"Side {n + 1}",
                [*((text, id) for id, text in bands.items()), ("Another player's", "")],
            )
            own = wanted[n] if n < len(wanted) else ""
            box.setCurrentIndex(box.findData(own if own in bands else ""))
            name.setText("" if own in document.campaign.subjects else own)
            name.setPlaceholderText("Its name")
            name.setAccessibleName(f"Side {n + 1}'s name")
            self.sides.append(box)
            grid.addWidget(caption, 1 + n // 2, 2 * (n % 2))
            grid.addLayout(row(box, name), 1 + n // 2, 2 * (n % 2) + 1)
            grid.setColumnStretch(2 * (n % 2) + 1, 1)
            box.currentIndexChanged.connect(self._follow)
            name.textEdited.connect(self._follow)
        self.scenarios.currentIndexChanged.connect(self._follow)
        self._follow()

    @property
    def scenario(self) -> Scenario:
        return self._scenarios[self.scenarios.currentData()]

    @property
    def tallies(self) -> list[Tally]:
        chosen = zip(self.sides[: self.scenario.contest.players], self.names, strict=False)
        return [
            Tally(
                id=box.currentData(),
                name=box.currentText() if box.currentData() else name.text().strip() or f"Side {n}",
            )
            for n, (box, name) in enumerate(chosen, start=1)
        ]

    @property
    def impossible(self) -> str:
        ids = [each.id for each in self.tallies if each.id]
        if len(set(ids)) < len(ids):
            return "A warband cannot fight itself."
        return "" if ids else "One side must be a warband of this campaign."

    @property
    def warning(self) -> str:
        flown = (
            not t.id or any(m.has(Tag.STANDARD) for m in self.band(t).models) for t in self.tallies
        )
        lacking = self.scenario.contest is Contest.STANDARD and not any(flown)
        return (
            self.impossible or "This scenario needs a band with the Champion's Standard." * lacking
        )

    def band(self, tally: Tally) -> Band:
        return self._campaign.get(tally.id, Warband).band if tally.id else Band()

    def _follow(self) -> None:
        contest = self.scenario.contest
        roles = ("Attacker", "Defender") * (self._roles and contest is Contest.MONOLITH)
        for n, (caption, box, name) in enumerate(
            zip(self._captions, self.sides, self.names, strict=True)
        ):
            caption.setText(roles[n] if n < len(roles) else f"Side {n + 1}")
            for each in (caption, box):
                each.setVisible(n < contest.players)
            name.setVisible(n < contest.players and not box.currentData())
        self.changed.emit()


class SetUpDialog(Dialog):
    def __init__(self, parent: QWidget, document: CampaignDocument, warband: Warband) -> None:
        self.sides = SidesForm(document, warband, roles=False)
        super().__init__(parent, "Set up a battle", "&Roll the set-up")
        self._document = document
        self.maps = {each: DiagramView(170) for each in Deployment}
        self.rules = RichList("The scenario", gap=4)
        self.warning = label(style="warning")
        self.arrange(
            self.sides,
            row(STRETCH, *self.maps.values(), STRETCH, spacing=18),
            self.rules,
            self.warning,
        )
        self.resize(900, 680)
        self.sides.changed.connect(self._show)
        self._show()

    def confirm(self) -> None:
        command = SetUp(self.sides.scenario, self.sides.tallies)
        open_wizard(
            self, self._document, self.windowTitle(), command, self.accept, companions=False
        )

    def _show(self) -> None:
        scenario = self.sides.scenario
        shown = []
        for deployment, view in self.maps.items():
            drawn = diagram(scenario.contest, deployment)
            view.show_diagram(None if drawn in shown else drawn, None)
            shown.append(drawn)
        self.rules.show_items([RichItem(rule_lines(rule)) for rule in scoring(scenario)])
        self.warning.setText(self.sides.warning)
        self.ok.setEnabled(not self.sides.impossible)
