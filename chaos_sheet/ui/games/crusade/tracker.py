"""The controls for a game in progress."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHeaderView, QMenu, QPushButton, QWidget

from chaos_sheet.domain.games.crusade.band import Fight
from chaos_sheet.domain.games.crusade.combatants import Combatant, combatants
from chaos_sheet.domain.games.crusade.enums import Scenario
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.domain.games.crusade.tracking import TrackerCommand
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.crusade.combatant_panel import CombatantPanel
from chaos_sheet.ui.text_size import scaled
from chaos_sheet.ui.widgets.basics import action_button, column, panel, row
from chaos_sheet.ui.widgets.elided_label import ElidedLabel
from chaos_sheet.ui.widgets.folding_row import FoldingRow
from chaos_sheet.ui.widgets.line_table import LineTable, TableLine
from chaos_sheet.ui.widgets.row_table import row_height

# Both are multiples of the font's size. At the usual size, the tracker just fits a window 720 high.
_HEIGHT = 30.2
_TIGHTEST_ROW = 1.35


class Tracker(QWidget):
    """The list of a warband's models and daemons in a game, beside the chosen one's controls.

    Nothing in it moves as hits are marked. `run_command` is called with an undo title and a
    command. `other_actions` go in a menu, between the buttons for `summon` and `end`.
    """

    _crusade: Crusade

    def __init__(
        self,
        run_command: Callable[[str, TrackerCommand], None],
        *,
        dice: QAction,
        summon: QAction,
        end: QAction,
        other_actions: Sequence[QAction],
    ) -> None:
        super().__init__()
        self._id = ""
        self.title = ElidedLabel(theme.font(1.1, bold=True))
        self.tally = ElidedLabel(theme.font())
        self._summon_action = summon
        self.summon = action_button(summon)
        self.more = QPushButton("More")
        more_menu = QMenu(self)
        more_menu.addActions(other_actions)
        self.more.setMenu(more_menu)
        self.models = LineTable("On the table", ("On the table", "Hits", "State"), widest=0)
        self.models.verticalHeader().setMinimumSectionSize(1)
        self.panel = CombatantPanel(run_command, dice, self.models)
        self._titles = panel(column(self.title, self.tally, spacing=0))
        heading = FoldingRow(self._titles, row(self.summon, self.more, action_button(end)))
        self.setLayout(column(heading, FoldingRow(self.models, self.panel), spacing=6))
        self.fit_text()
        self.models.chosen.connect(self._show_chosen)

    @property
    def chosen(self) -> Combatant | None:
        combatant: Combatant | None = self.models.value
        return combatant

    def fit_text(self) -> None:
        height = round(theme.font().pixelSize() * _HEIGHT)
        self._titles.setMinimumWidth(scaled(200))
        self.models.setMinimumWidth(scaled(240))
        self.models.setFixedHeight(height)
        self.panel.setFixedHeight(height)
        header = self.models.horizontalHeader()
        for section, widest_text in ((1, "10 of 10 "), (2, "Knocked out, jammed")):
            header.setSectionResizeMode(section, QHeaderView.ResizeMode.Fixed)
            header.resizeSection(section, self.fontMetrics().horizontalAdvance(widest_text) + 8)
        self._fit_rows(len(self.models.lines.rows))

    def show_fight(self, crusade: Crusade, fight: Fight) -> None:
        is_same_crusade = crusade.id == self._id
        self._id = crusade.id
        self._crusade = crusade
        self.panel.enable(self.summon, self._summon_action.isEnabled())
        self.summon.setToolTip(self._summon_action.toolTip())
        self.panel.show_outcome([])
        self._show_title(fight)
        self._show_tally(fight)
        self._list_combatants(is_same_crusade)
        self._show_chosen()

    def _show_title(self, fight: Fight) -> None:
        title = f"Game {self._crusade.band.standing.games}"
        if fight.opponent:
            title += f" against {fight.opponent}"
        if fight.scenario is not Scenario.ORDINARY:
            title += f" · {fight.scenario.label}"
        self.title.setText(title)

    def _show_tally(self, fight: Fight) -> None:
        band = self._crusade.band
        pips = f"Pips: {fight.pips}"
        if fight.pips_used:
            pips += f", {fight.pips_left} unused"
        parts = [pips, f"Casualties: {len(band.fallen)} of {len(band.models)}"]
        if band.rations:
            parts.append(f"Rations left: {band.rations - fight.rations_used}")
        self.tally.setText(" · ".join(parts))

    def _list_combatants(self, is_same_crusade: bool) -> None:
        everyone = combatants(self._crusade.band)
        lines = []
        for combatant in everyone:
            boxes = combatant.stats.boxes
            cells = (combatant.title, f"{min(combatant.hits, boxes)} of {boxes}", combatant.state)
            lines.append(TableLine(combatant, cells, faint=not combatant.can_act))
        self._fit_rows(len(lines))
        wanted = self.chosen
        if everyone and not is_same_crusade:
            wanted = everyone[0]
        elif len(everyone) > len(self.models.lines.rows) and everyone[-1].daemon:
            wanted = everyone[-1]
        self.models.show_lines(lines, lambda listed: wanted is not None and listed.id == wanted.id)

    def _fit_rows(self, count: int) -> None:
        """Draws the rows closer together if that is what it takes to show them all."""
        header_height = self.models.horizontalHeader().sizeHint().height()
        room = self.models.maximumHeight() - header_height - 2 * self.models.frameWidth()
        least = round(theme.font().pixelSize() * _TIGHTEST_ROW)
        height = max(least, min(row_height(), room // max(1, count)))
        self.models.verticalHeader().setDefaultSectionSize(height)

    def _show_chosen(self) -> None:
        self.panel.setVisible(self.chosen is not None)
        if self.chosen:
            self.panel.show_combatant(self._crusade, self.chosen)
