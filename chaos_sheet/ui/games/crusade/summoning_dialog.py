"""The dialog for summoning a daemon, or having one possess a model."""

from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.games.crusade.entries import faces_in
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.domain.games.crusade.summoning import Rite, Summon, cost_now, summoners
from chaos_sheet.engine.dice import DiceError
from chaos_sheet.engine.requests import Option
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.options import OptionsModel
from chaos_sheet.ui.widgets.basics import column, label, row
from chaos_sheet.ui.widgets.fields import combo, spin
from chaos_sheet.ui.widgets.forms import Dialog, form, option_list
from chaos_sheet.ui.widgets.line_table import LineTable, TableLine
from chaos_sheet.ui.widgets.verdicts import percent, show_faults
from chaos_sheet.ui.wizard.wizard import open_wizard

_SUMMONING = "Summoning"
_POSSESSION = "Possession"
_DEVOLVING = "Devolve or Transmute"


class SummoningDialog(Dialog):
    """A dialog that prepares a rite, showing its chance of bringing each known daemon."""

    def __init__(self, parent: QWidget, document: CampaignDocument, crusade: Crusade) -> None:
        super().__init__(parent, "Summon daemons", "On to the &roll")
        self._document = document
        self._crusade = crusade
        self._faces = faces_in(crusade.aid)
        pips_left = crusade.band.fight.pips_left if crusade.band.fight else 0
        self.way = combo("By", ((way, way) for way in (_SUMMONING, _POSSESSION, _DEVOLVING)))
        self.pips = spin("Pips", 0, pips_left, min(1, pips_left))
        self.models = OptionsModel(self)
        self.pips.setSuffix(f" to spend, of {pips_left}")
        self.white = spin("White dice", 1, 99, 4, "White dice, for its cost or the victim's: ")
        self.table = LineTable("Chances", ("Daemon", "Costs", "Chance"), widest=0)
        self.pool = label(font=theme.font(1.2, bold=True))
        self.risk = label()
        self.obstacle = label()
        choices = column(
            form(("By", self.way), ("Pips", self.pips)), self.white, option_list("Who", self.models)
        )
        self.arrange(row(choices, self.table, spacing=18), self.pool, self.risk, self.obstacle)
        self.resize(900, 540)
        self.way.currentIndexChanged.connect(self._list_models)
        for box in (self.pips, self.white):
            box.valueChanged.connect(self._show)
        self.models.ticks_changed.connect(self._show)
        self._list_models()

    @property
    def rite(self) -> Rite:
        """Returns the rite that the dialog now describes."""
        models = [int(id) for id in self.models.ticked]
        way = self.way.currentData()
        pips = self.pips.value()
        white = self.white.value() if way == _DEVOLVING else 0
        return Rite(models=models, pips=pips, possession=way == _POSSESSION, white=white)

    def confirm(self) -> None:
        command = Summon(self._crusade.id, self.rite)
        open_wizard(
            self, self._document, self.way.currentText(), command, self.accept, companions=False
        )

    def _list_models(self) -> None:
        band = self._crusade.band
        way = self.way.currentData()
        possession = way == _POSSESSION
        self.white.setVisible(way == _DEVOLVING)
        names = band.titles
        options = []
        if way != _DEVOLVING:
            for model in summoners(band):
                pool = Rite(models=[model.id], possession=possession).pool(band)
                psy = band.stats(model).psy
                text = f"{pool or 'no dice'}"
                if psy:
                    text += f", Psy {psy}"
                options.append(Option(str(model.id), names[model.id], text))
        self.models.show(options, ())
        self.pips.setValue(1 if way == _SUMMONING else 0)
        self._show()

    def _show(self) -> None:
        band = self._crusade.band
        rite = self.rite
        lines = []
        obstacle = rite.obstacle(band)
        try:
            for daemon in sorted(band.known, key=lambda daemon: cost_now(band, daemon)):
                cost = cost_now(band, daemon)
                chance = rite.chance(band, self._faces, daemon)
                cost_text = f"{cost} (one is here)" if cost < daemon.cost else daemon.written_cost
                chance_text = percent(chance) if rite.can_bring(daemon) else "Needs a host"
                lines.append(
                    TableLine(daemon, (daemon.name, cost_text, chance_text), faint=not chance)
                )
        except DiceError as error:
            obstacle = str(error)
        self.table.show_lines(lines)
        self.table.clearSelection()
        self.pool.setText(f"The roll: {rite.pool(band) or 'no dice'} + {rite.pips}")
        risk = "The model dies, whatever comes." if rite.possession else ""
        if psykers := ", ".join(band.titles[psyker.id] for psyker in rite.psykers(band)):
            risk = f"Each {max(self._faces.red)} that is rolled stuns {psykers}."
        self.risk.setText(risk)
        show_faults(self.obstacle, [], obstacle or "More pips may be added after the roll.")
        self.ok.setEnabled(not obstacle)
