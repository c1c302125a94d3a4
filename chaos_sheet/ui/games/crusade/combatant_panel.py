"""The controls for the model or daemon that is chosen in the tracker."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QMenu, QPushButton, QWidget

from chaos_sheet.domain.games.crusade import pips, tracking
from chaos_sheet.domain.games.crusade.combatants import Combatant
from chaos_sheet.domain.games.crusade.conditions import Condition
from chaos_sheet.domain.games.crusade.fight_editor import why_not_mark
from chaos_sheet.domain.games.crusade.fighting import grenades_for
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.domain.words import count
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.crusade.combatant_card import CombatantCard
from chaos_sheet.ui.widgets.basics import (
    action,
    button,
    column,
    escape_ampersands,
    label,
    row,
)
from chaos_sheet.ui.widgets.elided_label import ElidedLabel
from chaos_sheet.ui.widgets.fields import spin

_MOST_HITS = 999
_CONDITION_KEYS = {Condition.STUNNED: "S", Condition.WOUNDED: "W", Condition.KNOCKED_OUT: "K"}


class CombatantPanel(QWidget):
    """Buttons for one combatant's hits and conditions, its dice, and the pips that it earns.

    `chooser` is the list that it is chosen in. There, single keys press the buttons.
    """

    _crusade: Crusade
    _combatant: Combatant

    def __init__(
        self,
        run_command: Callable[[str, tracking.TrackerCommand], None],
        dice: QAction,
        chooser: QWidget,
    ) -> None:
        super().__init__()
        self._run_command = run_command
        self._chooser = chooser
        self.name = ElidedLabel(theme.font(1.1, bold=True))
        self.dice = button("", dice.trigger, icon="dices")
        self.dice.setAccessibleName("Roll its dice")
        self.dice.setToolTip("Roll its dice")
        self.grenade = QPushButton("Grenade")
        self._grenade_menu = QMenu(self)
        self.grenade.setMenu(self._grenade_menu)
        self.hit = self._keyed_button("Hit", "H", lambda: self._take_hits(1))
        self.heal = self._keyed_button("Heal", "R", lambda: self._take_hits(-1))
        self.slain = self._keyed_button("Slain", "X", lambda: self._take_hits(_MOST_HITS))
        self.use_rule = QPushButton("Use a rule")
        self._rule_menu = QMenu(self)
        self.use_rule.setMenu(self._rule_menu)
        self.conditions = {
            condition: self._keyed_button(condition.label, key, partial(self._toggle, condition))
            for condition, key in _CONDITION_KEYS.items()
        }
        self.jammed = self._keyed_button("Jammed", "J", self._jam)
        self.gun_menu = QMenu(self)
        toggles = [*self.conditions.values(), self.jammed]
        for toggle in toggles:
            toggle.setCheckable(True)
            toggle.setStyleSheet("QPushButton { padding-left: 6px; padding-right: 6px; }")
        self.card = CombatantCard()
        self.outcome = label(font=theme.font(0.93, italic=True))
        self.modifiers: dict[str, QCheckBox] = {}
        self._modifiers_layout = column(spacing=0)
        self.hits = spin("Hits scored", 1, _MOST_HITS, 1, "Hits on one target: ")
        self.earn = self._keyed_button("", "P", self._earn)
        self.earn.setObjectName("primary")
        heading = row(self.name, self.dice, self.grenade, spacing=4)
        heading.setStretch(0, 1)
        self.setLayout(
            column(
                heading,
                row(self.hit, self.heal, self.slain, self.use_rule, spacing=4),
                row(*toggles, spacing=4),
                self.card,
                self.outcome,
                self._modifiers_layout,
                row(self.hits, self.earn, spacing=4),
                spacing=4,
            )
        )
        self.fit_text()
        self.hits.valueChanged.connect(self._show_pips)

    def fit_text(self) -> None:
        self.earn.setFixedWidth(self.fontMetrics().horizontalAdvance("Earns no pips") + 40)
        self.setFixedWidth(self.minimumSizeHint().width())

    def show_combatant(self, crusade: Crusade, combatant: Combatant) -> None:
        self._crusade = crusade
        self._combatant = combatant
        self.name.setText(combatant.title)
        self.enable(self.hit, not combatant.has_fallen)
        self.enable(self.slain, not combatant.has_fallen)
        self.enable(self.heal, bool(combatant.hits))
        for condition, toggle in self.conditions.items():
            toggle.setChecked(condition in combatant.status)
            self.enable(toggle, toggle.isChecked() or not why_not_mark(combatant, condition))
        self._list_guns()
        self._list_rules()
        self._list_grenades()
        self.card.show_combatant(crusade.band, combatant)
        self._list_modifiers()
        self._show_pips()

    def show_outcome(self, sentences: Sequence[str]) -> None:
        """Says what came of the last click."""
        self.outcome.setText(" ".join(sentences))
        self.outcome.setVisible(bool(sentences))

    def enable(self, control: QWidget, enabled: bool) -> None:
        """Enables or greys out a control, without the page scrolling."""
        if not enabled and control.hasFocus():
            # Qt would pass the focus to the next control, and scroll the page to that.
            self._chooser.setFocus()
        control.setEnabled(enabled)

    def _keyed_button(self, text: str, key: str, pressed: Callable[[], object]) -> QPushButton:
        widget = button(text, pressed)
        widget.setToolTip(f"Or press {key} in the list")
        shortcut = QShortcut(QKeySequence(key), self._chooser)
        shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        shortcut.setAutoRepeat(False)
        shortcut.activated.connect(widget.click)
        return widget

    def _offer(
        self, menu: QMenu, text: str, undo_title: str, command: tracking.TrackerCommand
    ) -> QAction:
        item = action(
            menu, escape_ampersands(text), partial(self._run_command, undo_title, command)
        )
        menu.addAction(item)
        return item

    def _list_guns(self) -> None:
        combatant = self._combatant
        self.gun_menu.clear()
        for gun in combatant.guns:
            command = tracking.ToggleJam(self._crusade.id, combatant.id, gun)
            item = self._offer(self.gun_menu, gun, "Mark a jam", command)
            item.setCheckable(True)
            item.setChecked(gun in combatant.status.jammed)
        self.jammed.setChecked(combatant.has_jammed_gun)
        self.enable(self.jammed, bool(combatant.guns) and not combatant.has_fallen)

    def _list_rules(self) -> None:
        self._rule_menu.clear()
        for text, command in tracking.rules_to_use(self._crusade, self._combatant):
            self._offer(self._rule_menu, text, "Use a rule", command)
        self.enable(self.use_rule, not self._rule_menu.isEmpty())

    def _list_grenades(self) -> None:
        band = self._crusade.band
        assert band.fight
        rations_left = band.rations - band.fight.rations_used
        self._grenade_menu.clear()
        for grenade in grenades_for(self._crusade):
            if grenade.ration <= rations_left:
                command = tracking.ThrowGrenade(self._crusade.id, grenade)
                text = f"{grenade.name} ({grenade.ration})"
                self._offer(self._grenade_menu, text, "Throw a grenade", command)
        self.enable(self.grenade, not self._grenade_menu.isEmpty())
        self.grenade.setVisible(bool(band.rations))

    def _list_modifiers(self) -> None:
        for box in self.modifiers.values():
            self.enable(box, False)
            box.hide()
            box.deleteLater()
        labels = pips.modifiers(self._crusade.band, self._combatant.model)
        self.modifiers = {text: QCheckBox(escape_ampersands(text)) for text in labels}
        previous: QWidget = self.card
        for text, box in self.modifiers.items():
            box.setChecked(text == pips.SACRIFICE)
            box.toggled.connect(self._show_pips)
            self._modifiers_layout.addWidget(box)
            QWidget.setTabOrder(previous, box)
            previous = box

    @property
    def _ticked_modifiers(self) -> list[str]:
        return [name for name, box in self.modifiers.items() if box.isChecked()]

    def _show_pips(self) -> None:
        model = self._combatant.model
        earned = pips.pips_for(self._crusade.band, model, self.hits.value(), self._ticked_modifiers)
        self.earn.setText(f"Earn {count(earned, 'pip')}" if earned else "Earns no pips")
        self.enable(self.earn, bool(earned) and self._combatant.can_act)

    def _earn(self) -> None:
        command = tracking.EarnPips(
            self._crusade.id, self._combatant.id, self.hits.value(), self._ticked_modifiers
        )
        self._run_command("Earn pips", command)
        self.hits.setValue(1)

    def _take_hits(self, hits: int) -> None:
        """Adds hits to the combatant. A negative number heals it."""
        command = tracking.TakeHits(self._crusade.id, self._combatant.id, hits)
        self._run_command("Count hits", command)

    def _toggle(self, condition: Condition) -> None:
        command = tracking.ToggleCondition(self._crusade.id, self._combatant.id, condition)
        self._run_command("Mark a condition", command)

    def _jam(self) -> None:
        """Jams or clears its only gun, or asks which of several."""
        self.jammed.setChecked(self._combatant.has_jammed_gun)
        guns = self.gun_menu.actions()
        if len(guns) == 1:
            guns[0].trigger()
        else:
            self.gun_menu.popup(self.jammed.mapToGlobal(self.jammed.rect().bottomLeft()))
