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
    escape_ampersands,
    label,
    panel,
    row,
)
from chaos_sheet.ui.widgets.fields import spin
from chaos_sheet.ui.widgets.line_table import LineTable, TableLine

_MOST_HITS = 999


class Tracker(QWidget):
    """The controls that count hits, pips and grenades during a game.

    `run_command` is called with an undo title and a command. `buttons` go along the bottom.
    """

    _crusade: Crusade

    def __init__(
        self, run_command: Callable[[str, Command], None], buttons: Sequence[QWidget]
    ) -> None:
        super().__init__()
        self._run_command = run_command
        self._id = ""
        self.title = label(font=theme.font(1.3, bold=True), wrap=False)
        self.tally = label()
        self.models = LineTable("On the table", ("On the table", "Hits taken"), widest=0)
        self.models.setFixedHeight(206)
        self.hit = button("Hit", lambda: self._take_hits(1))
        self.heal = button("Heal", lambda: self._take_hits(-1))
        self.slain = button("Slain", lambda: self._take_hits(_MOST_HITS))
        self.attacker = label(font=theme.font(bold=True))
        self.hits = spin("Hits scored", 1, _MOST_HITS, 1, "Hits on one target: ")
        self.modifiers: dict[str, QCheckBox] = {}
        self.earn = button("", self._earn, style="primary")
        self.grenade = QPushButton("Grenade")
        self._grenade_menu = QMenu(self)
        self.grenade.setMenu(self._grenade_menu)
        self._modifiers_layout = column(spacing=4)
        scoring = column(
            self.attacker, self.hits, self._modifiers_layout, STRETCH, self.earn, margin=10
        )
        halves = row(
            column(self.models, row(self.hit, self.heal, self.slain)), panel(scoring, "card")
        )
        halves.setStretch(0, 1)
        halves.setStretch(1, 1)
        self.setLayout(column(self.title, self.tally, halves, row(self.grenade, *buttons)))
        self.models.chosen.connect(self._show_chosen)
        self.hits.valueChanged.connect(self._show_pips)

    @property
    def _model(self) -> Purchase | None:
        """Returns the highlighted model, or None if the highlight is on a daemon or nothing."""
        chosen = self.models.value
        return chosen if isinstance(chosen, Purchase) else None

    @property
    def _ticked_modifiers(self) -> list[str]:
        return [name for name, box in self.modifiers.items() if box.isChecked()]

    def show_fight(self, crusade: Crusade, fight: Fight) -> None:
        is_same_crusade = crusade.id == self._id
        self._id = crusade.id
        self._crusade = crusade
        title = f"Game {crusade.band.standing.games}"
        if fight.scenario is not Scenario.ORDINARY:
            title += f" · {fight.scenario.label}"
        self.title.setText(title)
        rations_left = crusade.band.rations - fight.rations_used
        self._show_tally(fight, rations_left)
        self._list_fighters(fight, is_same_crusade)
        self._list_grenades(rations_left)
        self._show_chosen()

    def _show_tally(self, fight: Fight, rations_left: int) -> None:
        band = self._crusade.band
        pips = f"Pips: {fight.pips}"
        if fight.pips_used:
            pips += f", {fight.pips_left} unused"
        parts = [pips, f"Casualties: {len(band.fallen)} of {len(band.models)}"]
        if band.rations:
            parts.append(f"Rations left: {rations_left}")
        self.tally.setText(" · ".join(parts))

    def _list_fighters(self, fight: Fight, is_same_crusade: bool) -> None:
        """Lists the band's models, and after them its daemons."""
        band = self._crusade.band
        fallen = band.fallen
        names = band.titles
        lines = []
        for model in band.models:
            has_fallen = model in fallen
            hits = "Fallen" if has_fallen else f"{band.hits_on(model)} of {band.stats(model).boxes}"
            lines.append(TableLine(model, (names[model.id], hits), faint=has_fallen))
        daemon_names = numbered([apparition.daemon.name for apparition in fight.daemons])
        for apparition, name in zip(fight.daemons, daemon_names, strict=True):
            hits = f"{apparition.hits} of {apparition.daemon.stats.boxes}"
            lines.append(TableLine(apparition, (name, hits)))
        has_grown = is_same_crusade and len(lines) > len(self.models.lines.rows)
        newcomer = fight.daemons[-1] if has_grown and fight.daemons else None
        # Highlight a daemon that has just arrived, or the first line of a different crusade.
        self.models.show_lines(lines, lambda fighter: fighter is newcomer or not is_same_crusade)

    def _list_grenades(self, rations_left: int) -> None:
        self._grenade_menu.clear()
        for grenade in fighting.grenades_for(self._crusade):
            if grenade.ration <= rations_left:
                command = fighting.ThrowGrenade(self._crusade.id, grenade)
                throw = partial(self._run_command, "Throw a grenade", command)
                text = escape_ampersands(f"{grenade.name} ({grenade.ration})")
                self._grenade_menu.addAction(action(self._grenade_menu, text, throw))
        self.grenade.setEnabled(not self._grenade_menu.isEmpty())
        self.grenade.setVisible(bool(self._crusade.band.rations))

    def _show_chosen(self) -> None:
        band = self._crusade.band
        model = self._model
        chosen = self.models.value
        is_standing = isinstance(chosen, Apparition) or model in band.standing_models
        self.hit.setEnabled(is_standing)
        self.slain.setEnabled(is_standing)
        if model:
            name = band.titles[model.id]
            hits_taken = band.hits_on(model)
        elif chosen:
            name = chosen.daemon.name
            hits_taken = chosen.hits
        else:
            name = "Nobody"
            hits_taken = 0
        self.heal.setEnabled(bool(hits_taken))
        if model and not fighting.earns_pips(band, model):
            self.attacker.setText(f"{name} earns no pips without Blood Drinker")
        else:
            self.attacker.setText(f"{name} attacks")
        for box in self.modifiers.values():
            box.hide()
            box.deleteLater()
        self.modifiers = {
            text: QCheckBox(escape_ampersands(text)) for text in fighting.modifiers(band, model)
        }
        for text, box in self.modifiers.items():
            box.setChecked(text == fighting.SACRIFICE)
            box.toggled.connect(self._show_pips)
            self._modifiers_layout.addWidget(box)
        self._show_pips()

    def _show_pips(self) -> None:
        pips = fighting.pips_for(
            self._crusade.band, self._model, self.hits.value(), self._ticked_modifiers
        )
        self.earn.setText(f"Earn {count(pips, 'pip')}")
        self.earn.setEnabled(bool(pips and self.hit.isEnabled()))

    def _earn(self) -> None:
        model = self._model
        model_id = model.id if model else None
        hits = self.hits.value()
        command = fighting.EarnPips(self._crusade.id, model_id, hits, self._ticked_modifiers)
        self._run_command("Earn pips", command)
        self.hits.setValue(1)

    def _take_hits(self, hits: int) -> None:
        """Adds hits to the highlighted model or daemon. A negative number heals it."""
        if model := self._model:
            self._run_command("Count hits", fighting.TakeHits(self._crusade.id, model.id, hits))
        else:
            daemon_index = self.models.currentIndex().row() - len(self._crusade.band.models)
            self._run_command(
                "Count hits", fighting.HitDaemon(self._crusade.id, daemon_index, hits)
            )
