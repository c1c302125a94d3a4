"""The dialogs for daemons in play: learning them, and summoning them."""

from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.games.crusade import terms
from chaos_sheet.domain.games.crusade.between_games import BeatAmbush, against_ambush
from chaos_sheet.domain.games.crusade.daemons import Daemon, bestiary
from chaos_sheet.domain.games.crusade.entries import faces_in
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.domain.games.crusade.sheets.roster import daemon_fighter
from chaos_sheet.domain.games.crusade.summoning import Rite, Summon, cost_now, summoners
from chaos_sheet.engine.dice import DiceError
from chaos_sheet.engine.requests import Option
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.crusade.common import FighterView
from chaos_sheet.ui.models.options import OptionsModel
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, row
from chaos_sheet.ui.widgets.fields import combo, spin
from chaos_sheet.ui.widgets.forms import Dialog, form, option_list
from chaos_sheet.ui.widgets.line_table import LineTable, TableLine
from chaos_sheet.ui.widgets.verdicts import percent, show_faults
from chaos_sheet.ui.wizard.wizard import open_wizard

_SUMMONING, _POSSESSION, _DEVOLVING = "Summoning", "Possession", "Devolve or Transmute"


class KnowledgeDialog(Dialog):
    def __init__(self, parent: QWidget, document: CampaignDocument, crusade: Crusade) -> None:
        super().__init__(parent, "Forbidden knowledge", "")
        self._document, self._crusade, self._daemons = document, crusade, bestiary(document.library)
        self._counts: dict[str, int] = {}
        self.table = LineTable("Daemons", ("Daemon", "Cost", "Beaten now", "Points"), widest=0)
        self.view, self.faults = FighterView(), label()
        self.more = button("&Beat one", lambda: self._count(1), "plus")
        self.fewer = button("One &fewer", lambda: self._count(-1))
        hint = (
            "In the Chaos Wastes a warband may choose the daemons that ambush it. When it has "
            f"beaten {terms.KNOWN_AT} points of one kind, it can summon that kind."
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
        return [
            (each, self._counts[each.id]) for each in self._daemons if self._counts.get(each.id)
        ]

    def confirm(self) -> None:
        command = BeatAmbush(self._crusade.id, self.beaten)
        open_wizard(
            self, self._document, self.windowTitle(), command, self.accept, companions=False
        )

    def _count(self, change: int) -> None:
        id = self.table.value.id
        self._counts[id] = self._counts.get(id, 0) + change
        self._show()

    def _show(self) -> None:
        band, lines = self._crusade.band, []
        for each in self._daemons:
            count = self._counts.get(each.id, 0)
            points = band.points_on(each) + count * each.cost
            track = "Known" if points >= terms.KNOWN_AT else f"{points} of {terms.KNOWN_AT}"
            cells = each.name, each.written_cost, str(count or ""), track
            lines.append(TableLine(each, cells, strong=bool(points)))
        self.table.show_lines(lines)
        chosen: Daemon | None = self.table.value
        if chosen:
            self.view.show_fighter(daemon_fighter(chosen), whole=True)
        self.more.setEnabled(chosen is not None)
        self.fewer.setEnabled(bool(chosen and self._counts.get(chosen.id)))
        faults = list(against_ambush(band, self.beaten))
        show_faults(self.faults, faults)
        self.ok.setText("Record it anyway" if faults else "Record the ambush")
        self.ok.setEnabled(bool(self.beaten))


class SummoningDialog(Dialog):
    def __init__(self, parent: QWidget, document: CampaignDocument, crusade: Crusade) -> None:
        super().__init__(parent, "Summon daemons", "On to the &roll")
        self._document, self._crusade, self._faces = document, crusade, faces_in(crusade.aid)
        left = crusade.band.fight.pips_left if crusade.band.fight else 0
        self.way = combo("By", ((way, way) for way in (_SUMMONING, _POSSESSION, _DEVOLVING)))
        self.pips, self.models = spin("Pips", 0, left, min(1, left)), OptionsModel(self)
        self.pips.setSuffix(f" to spend, of {left}")
        self.white = spin("White dice", 1, 99, 4, "White dice, for its cost or the victim's: ")
        self.table = LineTable("Chances", ("Daemon", "Costs", "Chance"), widest=0)
        self.pool, self.risk, self.obstacle = (
            label(font=theme.font(1.2, bold=True)),
            label(),
            label(),
        )
        who = column(
            form(("By", self.way), ("Pips", self.pips)), self.white, option_list("Who", self.models)
        )
        self.arrange(row(who, self.table, spacing=18), self.pool, self.risk, self.obstacle)
        self.resize(900, 540)
        self.way.currentIndexChanged.connect(self._list_models)
        for box in (self.pips, self.white):
            box.valueChanged.connect(self._show)
        self.models.ticks_changed.connect(self._show)
        self._list_models()

    @property
    def rite(self) -> Rite:
        models = [int(id) for id in self.models.ticked]
        way, pips = self.way.currentData(), self.pips.value()
        white = self.white.value() * (way == _DEVOLVING)
        return Rite(models=models, pips=pips, possession=way == _POSSESSION, white=white)

    def confirm(self) -> None:
        command = Summon(self._crusade.id, self.rite)
        open_wizard(
            self, self._document, self.way.currentText(), command, self.accept, companions=False
        )

    def _list_models(self) -> None:
        band, way = self._crusade.band, self.way.currentData()
        possession = way == _POSSESSION
        self.white.setVisible(way == _DEVOLVING)
        names, options = band.titles, []
        for model in () if way == _DEVOLVING else summoners(band):
            pool, psy = (
                Rite(models=[model.id], possession=possession).pool(band),
                band.stats(model).psy,
            )
            text = f"{pool or 'no dice'}" + f", Psy {psy}" * bool(psy)
            options.append(Option(str(model.id), names[model.id], text))
        self.models.show(options, ())
        self.pips.setValue(way == _SUMMONING)
        self._show()

    def _show(self) -> None:
        band, rite, lines = self._crusade.band, self.rite, []
        obstacle = rite.obstacle(band)
        try:
            for each in sorted(band.known, key=lambda each: cost_now(band, each)):
                cost, chance = cost_now(band, each), rite.chance(band, self._faces, each)
                costs = f"{cost} (one is here)" if cost < each.cost else each.written_cost
                said = percent(chance) if rite.can_bring(each) else "Needs a host"
                lines.append(TableLine(each, (each.name, costs, said), faint=not chance))
        except DiceError as error:
            obstacle = str(error)
        self.table.show_lines(lines)
        self.table.clearSelection()
        self.pool.setText(f"The roll: {rite.pool(band) or 'no dice'} + {rite.pips}")
        risk = "The model dies, whatever comes." if rite.possession else ""
        if psykers := ", ".join(each.title for each in rite.psykers(band)):
            risk = f"Each {max(self._faces.red)} that is rolled stuns {psykers}."
        self.risk.setText(risk)
        show_faults(self.obstacle, [], obstacle or "More pips may be added after the roll.")
        self.ok.setEnabled(not obstacle)
