"""The dialog for recording what each side and model did in a battle."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QHeaderView, QLineEdit, QSpinBox, QTabWidget, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.games.warbands.band import Band, Warband
from chaos_sheet.domain.games.warbands.entries import Scenario
from chaos_sheet.domain.games.warbands.enums import ScenarioKind, Tag
from chaos_sheet.domain.games.warbands.house_rules import house_rules
from chaos_sheet.domain.games.warbands.rules.monsters import monsters_for
from chaos_sheet.domain.games.warbands.rules.post_game import PostGame, result_of
from chaos_sheet.domain.games.warbands.rules.scoring import Report, SideReport
from chaos_sheet.domain.phrases import in_sentence
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.warbands.model_reports import ModelReportsModel, NumberDelegate
from chaos_sheet.ui.games.warbands.sides import SidesForm
from chaos_sheet.ui.text_size import scaled
from chaos_sheet.ui.widgets.basics import STRETCH, column, escape_ampersands, label, row
from chaos_sheet.ui.widgets.fields import combo, spin
from chaos_sheet.ui.widgets.forms import Dialog, form
from chaos_sheet.ui.widgets.row_table import RowTable
from chaos_sheet.ui.wizard.wizard import open_wizard


class BattleForm(Dialog):
    """A dialog with a page for each side, which scores the battle as it is filled in."""

    def __init__(self, parent: QWidget, document: CampaignDocument, warband: Warband) -> None:
        self.sides = SidesForm(document, warband, roles=True)
        super().__init__(parent, "Record a battle", "On to the &post-game")
        self._document = document
        self._fixture = warband.band.fortunes.fixture
        self.pages: list[SidePage] = []
        self.place = QLineEdit()
        self.tabs = QTabWidget()
        self.place.setPlaceholderText("Where it was fought")
        self.scores = label(style="faint")
        self.verdict = label(font=theme.font(1.15, bold=True))
        self.arrange(self.sides, form(("Place", self.place)), self.tabs, self.scores, self.verdict)
        self.resize(1260, 680)
        self.sides.changed.connect(self._make_pages)
        self._make_pages()

    @property
    def report(self) -> Report:
        return Report(
            self.sides.scenario,
            [page.side_report for page in self.pages],
            self.place.text().strip(),
        )

    def confirm(self) -> None:
        open_wizard(
            self,
            self._document,
            "The post-game",
            PostGame(self.report),
            self.accept,
            companions=False,
        )

    def _make_pages(self) -> None:
        """Makes a page for each side, keeping what was already filled in for its band."""
        # Another player's band has no id, so it is matched by its position.
        filled_in = {
            page.side_report.id or str(side): page.side_report
            for side, page in enumerate(self.pages)
        }
        for page in self.pages:
            page.deleteLater()
        self.tabs.clear()
        side_reports = []
        for side, blank in enumerate(self.sides.side_reports):
            side_report = filled_in.get(blank.id or str(side), blank)
            side_reports.append(evolve(side_report, name=blank.name))
        self.pages = [
            SidePage(
                self.sides.scenario,
                side_reports,
                side,
                self.sides.band(side_report),
                self._monsters(side_report),
            )
            for side, side_report in enumerate(side_reports)
        ]
        for page in self.pages:
            self.tabs.addTab(page, escape_ampersands(page.side_report.name))
            page.changed.connect(self._score)
        self._score()

    def _monsters(self, side_report: SideReport) -> list[str]:
        """Returns the monsters that the side may have hunted, the likeliest first."""
        if self.sides.scenario.contest is not ScenarioKind.HUNT:
            return []
        band = self.sides.band(side_report).valued_by(house_rules(self._document.campaign))
        names = [unit.name for unit in monsters_for(self._document.library, band.value)]
        if fixture := band.fortunes.fixture or self._fixture:
            for side, monster in zip(fixture.sides, fixture.monsters, strict=False):
                if side == (side_report.id or side_report.name):
                    names.insert(0, monster.kind)
        return list(dict.fromkeys(names))

    def _score(self) -> None:
        report = self.report
        result = result_of(self._document.campaign, report)
        lines = []
        for side_report, total, awards in zip(
            report.sides, result.totals, result.points, strict=True
        ):
            line = f"{side_report.name}: {total}"
            breakdown = " + ".join(f"{points} for {why}" for why, points in awards)
            if breakdown:
                line += f" ({breakdown})"
            lines.append(line)
        self.scores.setText("\n".join(lines))
        if result.winner is None:
            outcome = "A draw."
        else:
            outcome = f"Won by {in_sentence(report.sides[result.winner].name)}, {result.why}."
        why_impossible = report.why_impossible
        self.verdict.setText(f"{self.sides.warning or why_impossible} {outcome}".strip())
        self.ok.setEnabled(not (self.sides.impossible or why_impossible))


def _tick_labels(scenario: Scenario, side_report: SideReport, band: Band) -> dict[str, str]:
    """Returns the labels of the check boxes that apply to a side, by the field of `SideReport`."""
    contest = scenario.contest
    is_another_players = not side_report.id
    may_have_standard = is_another_players or any(model.has(Tag.STANDARD) for model in band.models)
    labels = {}
    if contest is not ScenarioKind.CHALLENGE:
        labels["routed"] = "It routed"
    if scenario.no_quarter:
        labels["passed_rout"] = "It passed a Rout test"
    if contest is ScenarioKind.CHALLENGE:
        if is_another_players:
            labels["beaten"] = "All its characters fell"
        labels["yielded"] = "It yielded"
    if contest is ScenarioKind.STANDARD and may_have_standard:
        labels["lost_standard"] = "Its Standard was taken, and\nthe captor lived"
    if contest is ScenarioKind.HUNT:
        labels["slew_monster"] = "It slew its monster"
    return labels


def _count_labels(scenario: Scenario, sides: Sequence[SideReport], side: int) -> dict[str, str]:
    """Returns the labels of the number boxes that apply to a side, by the field of `SideReport`."""
    labels = {}
    if scenario.desecration and side == 0:
        labels["at_monolith"] = 'Models within 3" of the monolith'
    if scenario.defence and side > 0:
        labels["slain_at_monolith"] = 'Foes slain within 3" of the monolith'
    if scenario.contest is ScenarioKind.STONE:
        labels["shards"] = "Shards held"
    # Points for another player's models must be typed, since the campaign has no list of them.
    if scenario.contest is ScenarioKind.HUNT:
        if not sides[side].id:
            labels["typed_points"] = "Victory points conceded"
    elif not all(side_report.id for side_report in sides):
        labels["typed_points"] = "Victory points for models not listed here"
    return labels


class SidePage(QWidget):
    """The page for one side: what the band did as a whole, and a table of its models."""

    changed = Signal()

    def __init__(
        self,
        scenario: Scenario,
        sides: Sequence[SideReport],
        side: int,
        band: Band,
        monsters: Sequence[str],
    ) -> None:
        super().__init__()
        self._side = sides[side]
        self.ticks = {
            key: QCheckBox(text) for key, text in _tick_labels(scenario, self._side, band).items()
        }
        self.counts: dict[str, QSpinBox] = {
            key: spin(text, 0, 9999, getattr(self._side, key))
            for key, text in _count_labels(scenario, sides, side).items()
        }
        self.reports_model = ModelReportsModel(self, scenario, sides, side, band)
        self.table = RowTable("Models")
        self.table.setModel(self.reports_model)
        self.table.setItemDelegate(NumberDelegate(self.table))
        self.table.setEditTriggers(RowTable.EditTrigger.AllEditTriggers)
        self.table.setSelectionBehavior(RowTable.SelectionBehavior.SelectItems)
        header = self.table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        if len(sides) > 2:
            # Each foe has a column, for which long lists of wargear must leave room.
            header.setMaximumSectionSize(scaled(230))
        fields: list[QWidget] = []
        self.monster = None
        if monsters:
            self.monster = combo("Its monster", ((name, name) for name in monsters))
            self.monster.setCurrentText(self._side.monster)
            self.monster.setMinimumContentsLength(18)
            fields += [label("Its monster"), self.monster]
        fields += self.ticks.values()
        for box in self.counts.values():
            fields += [label(box.accessibleName()), box]
        layout = row(column(*fields, STRETCH), self.table, margin=8, spacing=16)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.reports_model.dataChanged.connect(self.changed)
        if lost_standard := self.ticks.get("lost_standard"):
            lost_standard.toggled.connect(self.reports_model.show_standard_lost)
        for key, tick in self.ticks.items():
            tick.setChecked(getattr(self._side, key))
            tick.toggled.connect(self.changed)
        for box in self.counts.values():
            box.valueChanged.connect(self.changed)

    @property
    def side_report(self) -> SideReport:
        """Returns the side's report as it is now filled in."""
        values: dict[str, Any] = {key: tick.isChecked() for key, tick in self.ticks.items()}
        values |= {key: box.value() for key, box in self.counts.items()}
        if self.monster:
            values["monster"] = self.monster.currentData()
        models = dict(self.reports_model.by_model_id)
        return SideReport(id=self._side.id, name=self._side.name, models=models, **values)
