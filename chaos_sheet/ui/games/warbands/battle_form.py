"""Recording a game: what each side and model did, scored as it is typed."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import evolve, frozen
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QHeaderView, QLineEdit, QSpinBox, QTabWidget, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.games.warbands.band import Band, Warband
from chaos_sheet.domain.games.warbands.entries import Scenario
from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.domain.games.warbands.rules.post_game import PostGame, result_of
from chaos_sheet.domain.games.warbands.rules.scoring import Conduct, Report, Tally
from chaos_sheet.domain.games.warbands.terms import Contest, Rank, Tag
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.warbands.sides import SidesForm
from chaos_sheet.ui.models.base import Index, Role, RowsModel
from chaos_sheet.ui.widgets.basics import STRETCH, column, label, literal, row
from chaos_sheet.ui.widgets.fields import spin
from chaos_sheet.ui.widgets.forms import Dialog, form
from chaos_sheet.ui.widgets.row_table import RowTable
from chaos_sheet.ui.wizard.wizard import open_wizard


class BattleForm(Dialog):
    def __init__(self, parent: QWidget, document: CampaignDocument, warband: Warband) -> None:
        self.sides = SidesForm(document, warband, roles=True)
        super().__init__(parent, "Record a battle", "On to the &post-game")
        self._document = document
        self.pages: list[SidePage] = []
        self.place = QLineEdit()
        self.tabs = QTabWidget()
        self.place.setPlaceholderText("Where it was fought")
        self.scores = label(style="faint")
        self.verdict = label(font=theme.font(1.15, bold=True))
        self.arrange(self.sides, form(("Place", self.place)), self.tabs, self.scores, self.verdict)
        self.resize(1120, 680)
        self.sides.changed.connect(self._make_pages)
        self._make_pages()

    @property
    def report(self) -> Report:
        return Report(
            self.sides.scenario, [page.tally for page in self.pages], self.place.text().strip()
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
        """What has been filled in for a band stays with it."""
        filled = {page.tally.id or str(n): page.tally for n, page in enumerate(self.pages)}
        for page in self.pages:
            page.deleteLater()
        self.tabs.clear()
        sides = [
            evolve(filled.get(t.id or str(n), t), name=t.name)
            for n, t in enumerate(self.sides.tallies)
        ]
        self.pages = [
            SidePage(self.sides.scenario, sides, n, self.sides.band(t)) for n, t in enumerate(sides)
        ]
        for page in self.pages:
            self.tabs.addTab(page, literal(page.tally.name))
            page.changed.connect(self._score)
        self._score()

    def _score(self) -> None:
        report = self.report
        result = result_of(self._document.campaign, report)
        sums = (" + ".join(f"{points} for {why}" for why, points in side) for side in result.points)
        lines = zip(report.sides, result.totals, sums, strict=True)
        self.scores.setText(
            "\n".join(f"{t.name}: {total}{f' ({s})' if s else ''}" for t, total, s in lines)
        )
        won = (
            "A draw."
            if result.winner is None
            else f"Won by {report.sides[result.winner].name}, {result.why}."
        )
        too_many = report.why_impossible
        self.verdict.setText(f"{self.sides.warning or too_many} {won}".strip())
        self.ok.setEnabled(not (self.sides.impossible or too_many))


class SidePage(QWidget):
    changed = Signal()

    def __init__(self, scenario: Scenario, sides: Sequence[Tally], side: int, band: Band) -> None:
        super().__init__()
        self._side = sides[side]
        contest = scenario.contest
        flies = not self._side.id or any(model.has(Tag.STANDARD) for model in band.models)
        strangers = (
            not self._side.id if contest is Contest.HUNT else not all(each.id for each in sides)
        )
        ticks = (
            ("routed", "It routed", contest is not Contest.CHALLENGE),
            ("passed_rout", "It passed a Rout test", scenario.no_quarter),
            (
                "beaten",
                "All its characters fell",
                contest is Contest.CHALLENGE and not self._side.id,
            ),
            ("yielded", "It yielded", contest is Contest.CHALLENGE),
            (
                "lost_standard",
                "Its Standard was taken, and\nthe captor lived",
                contest is Contest.STANDARD and flies,
            ),
            ("slew_monster", "It slew its monster", contest is Contest.HUNT),
        )
        counts = (
            ("at_monolith", 'Models within 3" of the monolith', scenario.desecration and side == 0),
            (
                "slain_at_monolith",
                'Foes slain within 3" of the monolith',
                scenario.defence and side > 0,
            ),
            ("shards", "Shards held", contest is Contest.STONE),
            (
                "typed_points",
                "Victory points conceded"
                if contest is Contest.HUNT
                else "Victory points for models not listed here",
                strangers,
            ),
        )
        self.ticks = {key: QCheckBox(text) for key, text, wanted in ticks if wanted}
        self.counts: dict[str, QSpinBox] = {
            key: spin(text, 0, 9999, getattr(self._side, key))
            for key, text, wanted in counts
            if wanted
        }
        self.conduct = ConductModel(self, scenario, sides, side, band)
        self.table = RowTable("Models")
        self.table.setModel(self.conduct)
        self.table.setEditTriggers(RowTable.EditTrigger.AllEditTriggers)
        self.table.setSelectionBehavior(RowTable.SelectionBehavior.SelectItems)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        numbers = (
            part for box in self.counts.values() for part in (label(box.accessibleName()), box)
        )
        parts = row(
            column(*self.ticks.values(), *numbers, STRETCH), self.table, margin=8, spacing=16
        )
        parts.setStretch(1, 1)
        self.setLayout(parts)
        self.conduct.dataChanged.connect(self.changed)
        for key, tick in self.ticks.items():
            tick.setChecked(getattr(self._side, key))
            tick.toggled.connect(self.changed)
        for box in self.counts.values():
            box.valueChanged.connect(self.changed)

    @property
    def tally(self) -> Tally:
        told: dict[str, Any] = {key: each.isChecked() for key, each in self.ticks.items()}
        told |= {key: each.value() for key, each in self.counts.items()}
        return Tally(id=self._side.id, name=self._side.name, models=dict(self.conduct.told), **told)


@frozen
class _Column:
    title: str
    key: str
    applies: Callable[[Model], object] = lambda _: True
    foe: int | None = None


class ConductModel(RowsModel[Model]):
    def __init__(
        self, parent: QObject, scenario: Scenario, sides: Sequence[Tally], side: int, band: Band
    ) -> None:
        super().__init__(parent)
        in_ring = scenario.contest is Contest.CHALLENGE
        self.rows = [*band.characters, *([] if in_ring else band.ranked(Rank.FOLLOWER))]
        foes = [
            _Column(f"Out of action to\n{t.name[:20]}", "out", foe=n)
            for n, t in enumerate(sides)
            if n != side
        ]
        columns = [
            *(foes if len(foes) > 1 else [_Column("Out of action", "out")]),
            _Column("Wounds caused", "wounds_caused", lambda model: model.is_character),
            _Column("Mount down", "mount_out", lambda model: model.mount),
            _Column("Ended in their zone", "in_their_zone", lambda _: scenario.seize_ground),
            _Column("Fled the ring", "fled_the_ring", lambda _: in_ring),
        ]
        self._columns = [
            _Column("Model", ""),
            *(c for c in columns if any(map(c.applies, self.rows))),
        ]
        self.columns = [each.title for each in self._columns]
        keys = {each.key for each in self._columns[1:]} | ({"out_to"} if len(foes) > 1 else set())
        was = sides[side]
        self.told = {
            m.id: Conduct(**{key: getattr(was.of(m.id), key) for key in keys}) for m in self.rows
        }

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        model = self.rows[index.row()]
        cell = self._columns[index.column()]
        if not cell.key:
            kit = ", ".join(each.name.lower() for each in model.bought)
            about = model.rank.label if model.is_character else kit
            return (
                f"{model.title}{f' ({about})' if about else ''}"
                if role == Role.DisplayRole
                else None
            )
        conduct = self.told[model.id]
        value = getattr(conduct, cell.key)
        if not cell.applies(model):
            return None
        if not isinstance(value, bool):
            return value if role in (Role.DisplayRole, Role.EditRole) else None
        ticked = value and (cell.foe is None or conduct.out_to == cell.foe)
        state = Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked
        return state if role == Role.CheckStateRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        if (
            index.isValid()
            and index.column()
            and self._columns[index.column()].applies(self.rows[index.row()])
        ):
            is_count = self._columns[index.column()].key == "wounds_caused"
            flags |= Qt.ItemFlag.ItemIsEditable if is_count else Qt.ItemFlag.ItemIsUserCheckable
        return flags

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        wanted = (
            Qt.ItemFlag.ItemIsEditable if role == Role.EditRole else Qt.ItemFlag.ItemIsUserCheckable
        )
        if role not in (Role.EditRole, Role.CheckStateRole) or not self.flags(index) & wanted:
            return False
        id = self.rows[index.row()].id
        cell = self._columns[index.column()]
        new = (
            max(0, int(value))
            if role == Role.EditRole
            else Qt.CheckState(value) is Qt.CheckState.Checked
        )
        changes: dict[str, Any] = {cell.key: new} | (
            {"out_to": cell.foe} if cell.key == "out" else {}
        )
        self.told[id] = evolve(self.told[id], **changes)
        self.redraw()
        return True
