"""The page on which a fight is run."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import frozen
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QMenu, QSizePolicy, QWidget

from chaos_sheet.controllers.play.fights import FightController
from chaos_sheet.controllers.play.typed_hits import HIT_KEYS, read_hit
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.phrases import capitalised
from chaos_sheet.domain.wfrp.fight import turns
from chaos_sheet.domain.wfrp.fight.actions import RollTest, may_attack
from chaos_sheet.domain.wfrp.fight.model import Model
from chaos_sheet.domain.wfrp.fight.record import FOES
from chaos_sheet.domain.wfrp.fight.table_fight import TableFight
from chaos_sheet.domain.wfrp.fight.wording import name_of
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.errors import UserError
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.champions.fight.attack_bar import AttackBar
from chaos_sheet.ui.games.champions.fight.details import Details
from chaos_sheet.ui.games.champions.fight.log_view import LogView
from chaos_sheet.ui.games.champions.fight.order_table import OrderTable
from chaos_sheet.ui.games.champions.fight.overrule_dialog import OverruleDialog
from chaos_sheet.ui.text_size import scaled
from chaos_sheet.ui.widgets.basics import STRETCH, add_local_action, button, column, label, row
from chaos_sheet.ui.widgets.elided_label import ElidedLabel
from chaos_sheet.ui.widgets.fields import leaves_undo_to_the_window
from chaos_sheet.ui.widgets.system_keys import key_name

Action = Callable[[TableFight], object]


@frozen
class _Step:
    """What Enter does next: the words that say so, and the text and work of its button."""

    words: str
    verb: str
    do: Callable[[], object]
    action: Action | None = None
    """What it does to the fight, if that may take typed dice."""


class _Entry(QLineEdit):
    """The field for dice and hits, in which Undo means the campaign's."""

    def event(self, event: QEvent) -> bool:
        if leaves_undo_to_the_window(event):
            return False
        return super().event(event)


class PlayPage(QWidget):
    """The order of I, the selected combatant and the log, above the controls for the next step."""

    end_wanted = Signal()

    def __init__(self, fights: FightController) -> None:
        super().__init__()
        self._fights = fights
        self._table = fights.table()
        self._turn: object = None
        self.order = OrderTable()
        self.details = Details()
        self.log = LogView()
        self.bar = AttackBar()
        self.prompt = label(font=theme.font(bold=True))
        self.entry = _Entry()
        self.entry.setAccessibleName("Dice thrown, or a hit")
        self.entry.setPlaceholderText("Your dice, or a hit: H7")
        self.entry.setToolTip(
            "Dice that you threw, with spaces between. Any that you leave out are rolled.\n"
            "H7 is 7 to the head, W3 loses 3 W, and W+3 regains them."
        )
        self.fit_text()
        self.go = button("", self._take_step, style="primary")
        self.attack = button("Attack", self._attack)
        self.skip = button("Skip it (S)", self._skip)
        self.next = button("Next turn (N)", self._next_turn)
        self._arrange()
        self._add_keys()
        self.setFocusProxy(self.order)
        self.order.chosen.connect(self._follow_choice)
        self.order.typed.connect(self._type)
        self.order.entered.connect(self._take_step)
        self.order.doubleClicked.connect(self._overrule)
        self.entry.returnPressed.connect(self._take_step)
        self.entry.textChanged.connect(self._show_step)
        self.bar.changed.connect(self._show_step)
        self.details.test_wanted.connect(self._test)

    def fit_text(self) -> None:
        # Room for two lines, so that the page does not move as dice are typed.
        self.prompt.setMinimumHeight(2 * self.prompt.fontMetrics().lineSpacing())
        self.entry.setFixedWidth(scaled(168))

    def show_fight(self, table: TableFight) -> None:
        self._table = table
        turn = (table.fight.round, table.fight.turn)
        is_new_turn = turn != self._turn
        self._turn = turn
        selected = [model.number for model in self.order.selected]
        was_a_foe = any(model.side == FOES and not model.is_down for model in self.order.selected)
        has_fallen = was_a_foe and all(model.is_down for model in table.numbered(selected))
        if is_new_turn or (has_fallen and self._players_target):
            selected = self._first_selected()
        self.order.show_fight(table, selected)
        if is_new_turn:
            # So that those who act next are in view too.
            self.order.scrollTo(self.order.currentIndex(), OrderTable.ScrollHint.PositionAtCenter)
        self.bar.show_turn(table, is_new_turn)
        self.log.show_lines(table.fight.log)
        self._show_selected()

    def _arrange(self) -> None:
        right = column(self.details, self.log, spacing=4)
        right.setStretch(0, 4)
        right.setStretch(1, 3)
        top = row(self.order, right, spacing=12)
        top.setStretch(0, 1)
        top.setStretch(1, 1)
        hits = [
            button(f"{capitalised(words)} ({key})", partial(self._begin_hit, key), style="link")
            for key, words in HIT_KEYS.items()
        ]
        overrule = button("Overrule… (O)", self._overrule, style="link")
        more = button("More keys", lambda: self._show_keys(more), style="link")
        self._victim = ElidedLabel(theme.font())
        self._victim.setObjectName("faint")
        self._victim.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self._victim.setMinimumWidth(1)
        step = row(self.prompt, self.entry, self.attack, self.skip, self.next, self.go)
        step.setStretch(0, 1)
        layout = column(
            top,
            row(self._victim, *hits, STRETCH, overrule, more, spacing=0),
            self.bar,
            step,
            spacing=5,
        )
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def _add_keys(self) -> None:
        """Adds the keys that work in the list. They are also its context menu."""
        for text, do, key in (
            ("Make this the target, even if an ally", self._aim, "T"),
            ("Choose the next attack or spell", self.bar.choose_next_attack, "R"),
            ("Charge", self.bar.charging.toggle, "C"),
            ("Attack now", self._attack, "F"),
            ("Skip the roll that is due", self._skip, "S"),
            ("Next turn", self._next_turn, "N"),
            ("Give this one the turn", self._give_turn, "G"),
            ("Overrule…", self._overrule, "O"),
        ):
            command = add_local_action(self.order, text, do, key)
            command.setShortcutVisibleInContextMenu(True)
        self.order.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        add_local_action(self.entry, "Clear", self._clear_entry, "Escape")

    def _show_keys(self, below: QWidget) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(self.order.actions())
        menu.popup(below.mapToGlobal(below.rect().bottomLeft()))

    def _character(self, model: Model) -> ChaosCharacter:
        return self._fights.document.campaign.get(self._table.subject_of(model), ChaosCharacter)

    @property
    def _is_players_turn(self) -> bool:
        acting = self._table.acting[:1]
        return any(self._character(model).is_player and not model.summoned_by for model in acting)

    @property
    def _players_target(self) -> Model | None:
        return self._table.targets.get(self._table.acting[0]) if self._is_players_turn else None

    def _first_selected(self) -> list[int]:
        """Returns who is selected as a turn starts. For a player, it is the foe he will hit."""
        if target := self._players_target:
            return [target.number]
        acting = self._table.acting
        whole_unit = self._table.unit_of(acting[0]) if acting else ()
        return [model.number for model in whole_unit]

    @property
    def _selected_model(self) -> Model:
        """The selected model. Of a whole unit, it is the first who is standing."""
        selected = self._table.numbered([model.number for model in self.order.selected])
        return next((model for model in selected if not model.is_down), selected[0])

    @property
    def _attackers(self) -> Sequence[Model]:
        """Those whose turn it is, or the one of them who is picked."""
        acting = self._table.acting
        return [model for model in acting if model.number == self.order.picked] or acting

    def _follow_choice(self) -> None:
        """Shows the one whom the GM has highlighted. If he is a foe, he becomes the target."""
        acting = self._table.acting
        is_foe = bool(acting) and self._selected_model.side != acting[0].side
        if is_foe and not self._selected_model.is_down:
            self._aim()
        else:
            self.bar.target.setCurrentIndex(0)
        self._show_selected()

    def _show_selected(self) -> None:
        if self.order.selected:
            self.details.show_model(self._selected_model, self._character(self._selected_model))
            self._victim.setText(f"{self._selected_model.name} takes a hit:")
            self._show_step()

    def _step(self) -> _Step:
        table = self._table
        if hit := read_hit(self.entry.text()):
            victim = self._selected_model
            do = partial(self._act, f"Hit {victim.name}", hit.action(victim), hit.dice)
            return _Step(hit.words(victim), "Apply", do, hit.action(victim) if hit.amount else None)
        if turns.is_over(table):
            return _Step("The fight is over.", "End the fight…", self.end_wanted.emit)
        if due := turns.prompt(table):
            return _Step(due, "Roll it", self._roll_due, turns.roll_due)
        if not table.acting:
            return _Step("The one whose turn it was has left.", "Next turn", self._next_turn)
        acting = name_of(self._attackers)
        reason = self._why_not_attack()
        if reason and not self.entry.text():
            return _Step(f"{acting}: {reason}.", "Next turn", self._next_turn)
        words = f"{acting}: {self.bar.attack.currentText()} {self.bar.target.currentText()}."
        verb = "Cast" if self.bar.spell else "Attack"
        return _Step(words, verb, self._attack, self.bar.action(self._attackers))

    def _why_not_attack(self) -> str:
        """Returns why Enter should pass the turn on, or "" if it should attack."""
        table = self._table
        if table.fight.has_attacked:
            return "done"
        if not any(may_attack(table, model) for model in self._attackers):
            return "cannot attack"
        if self.bar.spell:
            return ""
        if self._is_players_turn:
            return "the player rolls"
        has_target = any(model in table.targets for model in self._attackers)
        return "" if has_target or self.bar.can_reach_anyone else "no foe within reach"

    def _show_step(self) -> None:
        if not self.order.selected:
            return
        step = self._step()
        words = step.words
        if step.action and self.entry.text():
            hit = read_hit(self.entry.text())
            thrown = hit.dice if hit else self.entry.text()
            words += f"\n{self._fights.read_dice(step.action, thrown)}"
        self.prompt.setText(words.strip())
        self.go.setText(f"{step.verb} ({key_name('Enter')})")
        self.attack.setText("Cast (F)" if self.bar.spell else "Attack (F)")
        self.attack.setVisible(step.do == self._next_turn and bool(self._table.acting))
        self.skip.setVisible(step.do == self._roll_due)
        self.next.setVisible(step.do == self._attack and not self.entry.text())

    def _take_step(self) -> None:
        if self.order.selected:
            self._step().do()

    def _act(self, text: str, do: Action, thrown: str | None = None) -> None:
        """Carries out an action with any dice that were typed. If it is refused, they stay."""
        try:
            self._fights.act(text, do, self.entry.text() if thrown is None else thrown)
        except UserError as error:
            self.prompt.setText(str(error))
        else:
            self._clear_entry()

    def _clear_entry(self) -> None:
        self.entry.clear()
        self.order.setFocus()

    def _type(self, character: str) -> None:
        if character.isdigit() or character.upper() in HIT_KEYS:
            self.entry.setFocus()
            self.entry.insert(character.upper())

    def _begin_hit(self, key: str) -> None:
        self.entry.clear()
        self._type(key)

    def _attack(self) -> None:
        if attackers := self._attackers:
            text = f"{name_of(attackers)}: {self.bar.attack.currentText()}"
            self._act(text, self.bar.action(attackers))

    def _aim(self) -> None:
        self.bar.aim_at(self.order.selected)

    def _roll_due(self) -> None:
        self._act("Roll what is due", turns.roll_due)

    def _skip(self) -> None:
        if self._table.due:
            self._act("Skip a roll", turns.skip_due, "")

    def _next_turn(self) -> None:
        self._act("Next turn", turns.next_turn)

    def _give_turn(self) -> None:
        number = self._selected_model.number
        self._act("Give the turn", lambda table: turns.give_turn_to(table, table.models[number]))

    def _test(self, stat: str) -> None:
        self._act(
            f"Test {stat}",
            RollTest(self._selected_model.number, Stat(stat), self.bar.modifier.value()),
        )

    def _overrule(self) -> None:
        OverruleDialog(
            self, self._selected_model, lambda overrule: self._act("Overrule", overrule, "")
        ).open()
