"""The controls for a game in progress."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QCheckBox, QMenu, QPushButton, QWidget

from chaos_sheet.domain.draft import Command
from chaos_sheet.domain.games.crusade import fighting
from chaos_sheet.domain.games.crusade.band import Apparition, Fight, Purchase, numbered
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.domain.games.crusade.terms import Scenario
from chaos_sheet.domain.words import count
from chaos_sheet.ui import theme
from chaos_sheet.ui.widgets.basics import (
    STRETCH,
    action,
    button,
    column,
    label,
    literal,
    panel,
    row,
)
from chaos_sheet.ui.widgets.fields import spin
from chaos_sheet.ui.widgets.line_table import LineTable, TableLine

_MOST_HITS = 999


class Tracker(QWidget):
    _crusade: Crusade

    def __init__(self, walk: Callable[[str, Command], None], commands: Sequence[QWidget]) -> None:
        super().__init__()
        self._walk = walk
        self._id = ""
        self.title = label(font=theme.font(1.3, bold=True), wrap=False)
        self.tally = label()
        self.models = LineTable("On the table", ("On the table", "Hits taken"), widest=0)
        self.models.setFixedHeight(206)
        self.hit = button("Hit", lambda: self._take(1))
        self.heal = button("Heal", lambda: self._take(-1))
        self.slain = button("Slain", lambda: self._take(_MOST_HITS))
        self.writer = label(font=theme.font(bold=True))
        self.hits = spin("Hits scored", 1, _MOST_HITS, 1, "Hits on one target: ")
        self.modifiers: dict[str, QCheckBox] = {}
        self.earn = button("", self._earn, style="primary")
        self.grenade = QPushButton("Grenade")
        self._grenades = QMenu(self)
        self.grenade.setMenu(self._grenades)
        self._ticks = column(spacing=4)
        scoring = column(self.writer, self.hits, self._ticks, STRETCH, self.earn, margin=10)
        halves = row(
            column(self.models, row(self.hit, self.heal, self.slain)), panel(scoring, "card")
        )
        halves.setStretch(0, 1)
        halves.setStretch(1, 1)
        self.setLayout(column(self.title, self.tally, halves, row(self.grenade, *commands)))
        self.models.chosen.connect(self._show_chosen)
        self.hits.valueChanged.connect(self._show_pips)

    @property
    def _model(self) -> Purchase | None:
        chosen = self.models.value
        return chosen if isinstance(chosen, Purchase) else None

    @property
    def _ticked(self) -> list[str]:
        return [name for name, box in self.modifiers.items() if box.isChecked()]

    def show_fight(self, crusade: Crusade, fight: Fight) -> None:
        is_same = crusade.id == self._id
        self._id = crusade.id
        self._crusade = crusade
        band = crusade.band
        scenario = f" · {fight.scenario.label}" * (fight.scenario is not Scenario.ORDINARY)
        self.title.setText(f"Game {band.standing.games}{scenario}")
        rations = band.rations - fight.rations_used
        fallen = band.fallen
        told = (
            f"Pips: {fight.pips}" + f", {fight.pips_left} unused" * bool(fight.pips_used),
            f"Casualties: {len(fallen)} of {len(band.models)}",
            *[f"Rations left: {rations}"] * bool(band.rations),
        )
        self.tally.setText(" · ".join(told))
        names = band.titles
        lines = []
        for model in band.models:
            taken = (
                "Fallen"
                if model in fallen
                else f"{band.hits_on(model)} of {band.stats(model).boxes}"
            )
            lines.append(TableLine(model, (names[model.id], taken), faint=model in fallen))
        daemons = zip(fight.daemons, numbered([d.daemon.name for d in fight.daemons]), strict=True)
        lines += (
            TableLine(d, (name, f"{d.hits} of {d.daemon.stats.boxes}")) for d, name in daemons
        )
        newcomer = (
            fight.daemons[-1]
            if is_same and len(lines) > len(self.models.lines.rows) and fight.daemons
            else None
        )
        self.models.show_lines(lines, lambda each: each is newcomer or not is_same)
        self._grenades.clear()
        for each in (each for each in fighting.grenades_for(crusade) if each.ration <= rations):
            throw = partial(self._walk, "Throw a grenade", fighting.ThrowGrenade(crusade.id, each))
            self._grenades.addAction(
                action(self._grenades, literal(f"{each.name} ({each.ration})"), throw)
            )
        self.grenade.setEnabled(not self._grenades.isEmpty())
        self.grenade.setVisible(bool(band.rations))
        self._show_chosen()

    def _show_chosen(self) -> None:
        band = self._crusade.band
        model = self._model
        chosen = self.models.value
        for each in (self.hit, self.slain):
            each.setEnabled(isinstance(chosen, Apparition) or model in band.standing_models)
        self.heal.setEnabled(bool(band.hits_on(model) if model else chosen and chosen.hits))
        name = band.titles[model.id] if model else chosen.daemon.name if chosen else "Nobody"
        silent = model and not fighting.earns_pips(band, model)
        self.writer.setText(
            f"{name} earns no pips without Blood Drinker" if silent else f"{name} attacks"
        )
        for box in self.modifiers.values():
            box.hide()
            box.deleteLater()
        self.modifiers = {
            text: QCheckBox(literal(text)) for text in fighting.modifiers(band, model)
        }
        for text, box in self.modifiers.items():
            box.setChecked(text == fighting.SACRIFICE)
            box.toggled.connect(self._show_pips)
            self._ticks.addWidget(box)
        self._show_pips()

    def _show_pips(self) -> None:
        pips = fighting.pips_for(self._crusade.band, self._model, self.hits.value(), self._ticked)
        self.earn.setText(f"Earn {count(pips, 'pip')}")
        self.earn.setEnabled(bool(pips and self.hit.isEnabled()))

    def _earn(self) -> None:
        model = self._model
        hits = self.hits.value()
        ticked = self._ticked
        self._walk(
            "Earn pips",
            fighting.EarnPips(self._crusade.id, model.id if model else None, hits, ticked),
        )
        self.hits.setValue(1)

    def _take(self, hits: int) -> None:
        if model := self._model:
            self._walk("Count hits", fighting.TakeHits(self._crusade.id, model.id, hits))
        else:
            number = self.models.currentIndex().row() - len(self._crusade.band.models)
            self._walk("Count hits", fighting.HitDaemon(self._crusade.id, number, hits))
