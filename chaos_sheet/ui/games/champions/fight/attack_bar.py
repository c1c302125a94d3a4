"""The controls for the attack or spell of those whose turn it is."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from chaos_sheet.domain.wfrp.fight.actions import AttackOrder, Cast
from chaos_sheet.domain.wfrp.fight.blows import Range, Reaction
from chaos_sheet.domain.wfrp.fight.fighter import KnownSpell
from chaos_sheet.domain.wfrp.fight.model import Model
from chaos_sheet.domain.wfrp.fight.table_fight import TableFight
from chaos_sheet.domain.wfrp.fight.wording import name_of
from chaos_sheet.ui.widgets.basics import row
from chaos_sheet.ui.widgets.fields import combo, refill, spin

_REACTIONS = {
    Reaction.DODGE: "May dodge",
    Reaction.PARRY: "Parries",
    Reaction.SHIELD: "Parries with shield",
    Reaction.NONE: "Stands still",
}


class AttackBar(QWidget):
    """What they attack with, whom, and how. Each turn starts with the usual choices."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._attacker: Model | None = None
        self.attack = combo("Attack or spell")
        self.target = combo("Target")
        self.reaction = combo(
            "What the target does", ((text, str(key)) for key, text in _REACTIONS.items())
        )
        self.range = combo("Range", ((f"{band.capitalize()} range", str(band)) for band in Range))
        self.cost = spin("Magic points to spend", 0, 999, 0, "MP ")
        self.charging = QCheckBox("Charging")
        self.one_blow = QCheckBox("One blow")
        self.modifier = spin("Modifier to the next attack or test", -100, 100, 0, "Modifier ")
        self.modifier.setSingleStep(10)
        layout = row(
            self.attack,
            self.target,
            self.reaction,
            self.range,
            self.cost,
            self.charging,
            self.one_blow,
            self.modifier,
        )
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.attack.currentIndexChanged.connect(self._show_choices)
        self.target.currentIndexChanged.connect(self.changed)

    @property
    def spell(self) -> KnownSpell | None:
        """The chosen spell, or None for a weapon."""
        if self._attacker is None:
            return None
        fighter = self._attacker.fighter
        place = self.attack.currentIndex() - len(fighter.weapons)
        return fighter.spells[place] if place >= 0 else None

    @property
    def can_reach_anyone(self) -> bool:
        """Whether a target is named or a missile is chosen, so that there is no wait for room."""
        return self.target.count() > 1 and (
            self.target.currentIndex() > 0 or not self.range.isHidden()
        )

    def show_turn(self, table: TableFight, is_new_turn: bool) -> None:
        self._attacker = next(iter(table.acting), None)
        self.setEnabled(self._attacker is not None)
        if self._attacker is None:
            return
        fighter = self._attacker.fighter
        names = [weapon.name for weapon in fighter.weapons]
        names += [f"Cast {spell.name}" for spell in fighter.spells]
        refill(self.attack, ((name, name) for name in names))
        refill(self.target, _target_choices(table))
        self.modifier.setValue(0)
        self.charging.setChecked(False)
        if is_new_turn:
            self.attack.setCurrentIndex(self.attack.findData(self._attacker.weapon.name))
            self.target.setCurrentIndex(0)
            self.reaction.setCurrentIndex(0)
            self.range.setCurrentIndex(0)
            self.one_blow.setChecked(False)
        self._show_choices()

    def choose_next_attack(self) -> None:
        self.attack.setCurrentIndex((self.attack.currentIndex() + 1) % max(1, self.attack.count()))

    def aim_at(self, models: Sequence[Model]) -> None:
        key = _key(models)
        if self.target.findData(key) < 0:
            self.target.addItem(f"at {name_of(models)}", key)
        self.target.setCurrentIndex(self.target.findData(key))

    def action(self, attackers: Sequence[Model]) -> AttackOrder | Cast:
        """Returns the attack or the casting, as it is now filled in."""
        targets = tuple(int(number) for number in self.target.currentData().split())
        place = self.attack.currentIndex()
        if self.spell is not None:
            caster = attackers[0]
            place -= len(caster.fighter.weapons)
            return Cast(caster.number, place, next(iter(targets), None), self.cost.value())
        return AttackOrder(
            attackers=tuple(model.number for model in attackers),
            weapon=place,
            targets=targets,
            one_blow=self.one_blow.isChecked(),
            charging=self.charging.isChecked(),
            modifier=self.modifier.value(),
            range=Range(self.range.currentData()),
            reaction=Reaction(self.reaction.currentData()),
        )

    def _show_choices(self) -> None:
        if self._attacker is None:
            return
        spell = self.spell
        is_melee = not spell and self._attacker.fighter.weapons[self.attack.currentIndex()].is_melee
        self.reaction.setVisible(is_melee)
        self.charging.setVisible(is_melee)
        self.range.setVisible(not spell and not is_melee)
        self.one_blow.setVisible(not spell)
        self.cost.setVisible(bool(spell))
        self.cost.setValue(spell.cost if spell else 0)
        self.changed.emit()


def _key(models: Sequence[Model]) -> str:
    standing = [model for model in models if not model.is_down]
    return " ".join(str(model.number) for model in standing or models)


def _target_choices(table: TableFight) -> list[tuple[str, str]]:
    """Returns those whom they are fighting now, and then each unit and model of the other side."""
    fought = [table.targets[model] for model in table.acting if model in table.targets]
    names = dict.fromkeys(model.name for model in fought if not model.is_down)
    choices = [(f"at {', '.join(names) or 'any foe'}", "")]
    for unit in table.order():
        standing = [model for model in unit if not model.is_down]
        if standing and unit[0].side != table.acting[0].side:
            name = unit[0].fighter.name if len(standing) > 1 else standing[0].name
            choices.append((f"at {name}", _key(standing)))
    return choices
