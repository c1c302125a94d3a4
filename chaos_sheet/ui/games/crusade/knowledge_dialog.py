"""The dialog for learning daemons by beating them in an ambush."""

from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.games.crusade import constants
from chaos_sheet.domain.games.crusade.between_games import BeatAmbush, why_not_ambush
from chaos_sheet.domain.games.crusade.daemons import Daemon, bestiary
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.domain.games.crusade.sheets.roster import daemon_fighter
from chaos_sheet.ui.games.crusade.common import FighterView
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, row
from chaos_sheet.ui.widgets.forms import Dialog
from chaos_sheet.ui.widgets.line_table import LineTable, TableLine
from chaos_sheet.ui.widgets.verdicts import show_faults
from chaos_sheet.ui.wizard.wizard import open_wizard


class KnowledgeDialog(Dialog):
    """A dialog that counts the daemons beaten, and shows how near each is to being known."""

    def __init__(self, parent: QWidget, document: CampaignDocument, crusade: Crusade) -> None:
        super().__init__(parent, "Forbidden knowledge", "")
        self._document = document
        self._crusade = crusade
        self._daemons = bestiary(document.library)
        self._counts: dict[str, int] = {}
        self.table = LineTable("Daemons", ("Daemon", "Cost", "Beaten now", "Points"), widest=0)
        self.view = FighterView()
        self.faults = label()
        self.more = button("&Beat one", lambda: self._change_count(1), "plus")
        self.fewer = button("One &fewer", lambda: self._change_count(-1))
        hint = (
            "In the Chaos Wastes a warband may choose the daemons that ambush it. When it has "
            f"beaten {constants.POINTS_TO_KNOW_DAEMON} points of one kind, it can summon that kind."
        )
        body = row(self.table, column(row(self.more, self.fewer), self.view, STRETCH), spacing=18)
        body.setStretch(0, 3)
        body.setStretch(1, 2)
        self.arrange(label(hint, "faint"), body, self.faults)
        self.resize(940, 620)
        self.table.chosen.connect(self._show)
        self.table.doubleClicked.connect(self.more.click)
        self._show()

    @property
    def beaten(self) -> list[tuple[Daemon, int]]:
        """Returns each kind of daemon that was beaten, with how many of it were."""
        return [
            (daemon, self._counts[daemon.id])
            for daemon in self._daemons
            if self._counts.get(daemon.id)
        ]

    def confirm(self) -> None:
        command = BeatAmbush(self._crusade.id, self.beaten)
        open_wizard(
            self, self._document, self.windowTitle(), command, self.accept, companions=False
        )

    def _change_count(self, change: int) -> None:
        id = self.table.value.id
        self._counts[id] = self._counts.get(id, 0) + change
        self._show()

    def _show(self) -> None:
        band = self._crusade.band
        lines = []
        for daemon in self._daemons:
            count = self._counts.get(daemon.id, 0)
            points = band.points_on(daemon) + count * daemon.cost
            progress = (
                "Known"
                if points >= constants.POINTS_TO_KNOW_DAEMON
                else f"{points} of {constants.POINTS_TO_KNOW_DAEMON}"
            )
            cells = daemon.name, daemon.written_cost, str(count or ""), progress
            lines.append(TableLine(daemon, cells, strong=bool(points)))
        self.table.show_lines(lines)
        chosen: Daemon | None = self.table.value
        if chosen:
            self.view.show_fighter(daemon_fighter(chosen), whole=True)
        self.more.setEnabled(chosen is not None)
        self.fewer.setEnabled(bool(chosen and self._counts.get(chosen.id)))
        faults = list(why_not_ambush(band, self.beaten))
        show_faults(self.faults, faults)
        self.ok.setText("Record it anyway" if faults else "Record the ambush")
        self.ok.setEnabled(bool(self.beaten))
