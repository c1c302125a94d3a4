"""The form and the dialog for choosing a scenario and who fights in it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.games.warbands import table_ids
from chaos_sheet.domain.games.warbands.band import Band, Warband, active_warbands
from chaos_sheet.domain.games.warbands.entries import Scenario
from chaos_sheet.domain.games.warbands.enums import Deployment, ScenarioKind, Tag
from chaos_sheet.domain.games.warbands.rules.scoring import SideReport
from chaos_sheet.domain.games.warbands.rules.set_up import SetUp
from chaos_sheet.domain.games.warbands.sheets.diagrams import diagram
from chaos_sheet.domain.games.warbands.sheets.reference import scoring
from chaos_sheet.engine.tables import RuleError
from chaos_sheet.ui.models.rich_items import RichItem, rule_lines
from chaos_sheet.ui.widgets.basics import STRETCH, label, row
from chaos_sheet.ui.widgets.fields import combo
from chaos_sheet.ui.widgets.forms import Dialog
from chaos_sheet.ui.widgets.painted import DiagramView
from chaos_sheet.ui.widgets.rich_list import RichList
from chaos_sheet.ui.wizard.wizard import open_wizard

_MOST_SIDES = 4


class SidesForm(QWidget):
    """A form for choosing the scenario and the sides of a battle.

    It starts from the battle that `first` has set up, if any. With `roles`, the sides of a
    monolith scenario are captioned as the attacker and the defender.
    """

    changed = Signal()

    def __init__(self, document: CampaignDocument, first: Warband, roles: bool) -> None:
        super().__init__()
        self._campaign = document.campaign
        self._shows_roles = roles
        fixture = first.band.fortunes.fixture
        scenarios = document.library.entries(table_ids.SCENARIOS, Scenario)
        self._scenarios = {scenario.id: scenario for scenario in scenarios}
        if not self._scenarios:
            raise RuleError(f"{table_ids.SCENARIOS} is empty.")
        scenario_choices = [
            (f"{number}. {scenario.name}", scenario.id)
            for number, scenario in enumerate(self._scenarios.values(), start=1)
        ]
        self.scenarios = combo("Scenario", scenario_choices)
        scenario_id = fixture.scenario.id if fixture else ""
        self.scenarios.setCurrentIndex(max(0, self.scenarios.findData(scenario_id)))
        band_names = {warband.id: warband.name for warband in active_warbands(document.campaign)}
        known_sides = fixture.sides if fixture else [first.id]
        # The known sides come first, then the other warbands, with none repeated.
        default_sides = list(dict.fromkeys([*known_sides, *band_names]))
        self.sides: list[QComboBox] = []
        self.names = [QLineEdit() for _ in range(_MOST_SIDES)]
        self._captions = [label(wrap=False) for _ in range(_MOST_SIDES)]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.addWidget(label("Scenario"), 0, 0)
        grid.addWidget(self.scenarios, 0, 1)
        for side in range(_MOST_SIDES):
            default = default_sides[side] if side < len(default_sides) else ""
            self._add_side(grid, side, band_names, default)
        self.scenarios.currentIndexChanged.connect(self._refresh)
        self._refresh()

    def _add_side(
        self, grid: QGridLayout, side: int, band_names: dict[str, str], default: str
    ) -> None:
        """Adds one side's fields. `default` is a warband's id, or another player's band's name."""
        choices = [(band_name, id) for id, band_name in band_names.items()]
        box = combo(f"Side {side + 1}", [*choices, ("Another player's", "")])
        box.setCurrentIndex(box.findData(default if default in band_names else ""))
        name = self.names[side]
        name.setText("" if default in self._campaign.subjects else default)
        name.setPlaceholderText("Its name")
        name.setAccessibleName(f"Side {side + 1}'s name")
        self.sides.append(box)
        # Two sides share each row under the scenario's, and each side takes two columns.
        grid_row = 1 + side // 2
        caption_column = 2 * (side % 2)
        grid.addWidget(self._captions[side], grid_row, caption_column)
        grid.addLayout(row(box, name), grid_row, caption_column + 1)
        grid.setColumnStretch(caption_column + 1, 1)
        box.currentIndexChanged.connect(self._refresh)
        name.textEdited.connect(self._refresh)

    @property
    def scenario(self) -> Scenario:
        return self._scenarios[self.scenarios.currentData()]

    @property
    def side_reports(self) -> list[SideReport]:
        """Returns a blank report for each side. Another player's band has an empty id."""
        side_reports = []
        for side, box in enumerate(self.sides[: self.scenario.contest.players]):
            warband_id = box.currentData()
            if warband_id:
                name = box.currentText()
            else:
                name = self.names[side].text().strip() or f"Side {side + 1}"
            side_reports.append(SideReport(id=warband_id, name=name))
        return side_reports

    @property
    def impossible(self) -> str:
        """Returns why these sides cannot fight, or "" if they can."""
        ids = [side_report.id for side_report in self.side_reports if side_report.id]
        if len(set(ids)) < len(ids):
            return "A warband cannot fight itself."
        return "" if ids else "One side must be a warband of this campaign."

    @property
    def warning(self) -> str:
        """Returns what is wrong with the sides or lacking for the scenario, or "" if nothing is."""
        if self.impossible:
            return self.impossible
        needs_standard = self.scenario.contest is ScenarioKind.STANDARD
        if needs_standard and not any(
            self._may_have_standard(side_report) for side_report in self.side_reports
        ):
            return "This scenario needs a band with the Champion's Standard."
        return ""

    def band(self, side_report: SideReport) -> Band:
        """Returns the side's band, or an empty band if the side is another player's."""
        return self._campaign.get(side_report.id, Warband).band if side_report.id else Band()

    def _may_have_standard(self, side_report: SideReport) -> bool:
        """Returns whether the side has the Standard. Another player's band is assumed to."""
        return not side_report.id or any(
            model.has(Tag.STANDARD) for model in self.band(side_report).models
        )

    def _refresh(self) -> None:
        """Shows the fields of as many sides as the scenario has, and emits `changed`."""
        contest = self.scenario.contest
        roles = []
        if self._shows_roles and contest is ScenarioKind.MONOLITH:
            roles = ["Attacker", "Defender"]
        for side, box in enumerate(self.sides):
            is_playing = side < contest.players
            caption = self._captions[side]
            caption.setText(roles[side] if side < len(roles) else f"Side {side + 1}")
            caption.setVisible(is_playing)
            box.setVisible(is_playing)
            self.names[side].setVisible(is_playing and not box.currentData())
        self.changed.emit()


class SetUpDialog(Dialog):
    """A dialog that shows a scenario's maps and scoring, and then rolls its set-up."""

    def __init__(self, parent: QWidget, document: CampaignDocument, warband: Warband) -> None:
        self.sides = SidesForm(document, warband, roles=False)
        super().__init__(parent, "Set up a battle", "&Roll the set-up")
        self._document = document
        self.maps = {deployment: DiagramView(170) for deployment in Deployment}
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
        command = SetUp(self.sides.scenario, self.sides.side_reports)
        open_wizard(
            self, self._document, self.windowTitle(), command, self.accept, companions=False
        )

    def _show(self) -> None:
        scenario = self.sides.scenario
        earlier_maps = []
        for deployment, view in self.maps.items():
            deployment_map = diagram(scenario.contest, deployment)
            view.show_diagram(None if deployment_map in earlier_maps else deployment_map, None)
            earlier_maps.append(deployment_map)
        self.rules.show_items([RichItem(rule_lines(rule)) for rule in scoring(scenario)])
        self.warning.setText(self.sides.warning)
        self.ok.setEnabled(not self.sides.impossible)
