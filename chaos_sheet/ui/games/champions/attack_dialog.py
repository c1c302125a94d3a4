"""The dialog for one attack's own figures."""

from attrs import evolve
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from chaos_sheet.domain.wfrp.effects import ALL_ARMOUR, Attack
from chaos_sheet.domain.wfrp.enums import AttackSkill, Blows
from chaos_sheet.ui.widgets.basics import label, panel, row
from chaos_sheet.ui.widgets.fields import combo, spin
from chaos_sheet.ui.widgets.forms import Dialog, form

_SKILLS = {"WS": AttackSkill.WS, "BS": AttackSkill.BS, "No roll": AttackSkill.AUTO}
_BLOWS = {
    "Any of the blows": Blows.ANY,
    "One of the blows": Blows.ONE,
    "A free blow, on top of A": Blows.FREE,
    "Only as the notes say": Blows.SPECIAL,
}
_USERS_STRENGTH = -1
_MOST = 999
_HINT = 'The sheet adds WS or BS, S and all bonuses. "Magical" and "poisonous" go in the notes.'


class AttackDialog(Dialog):
    """A form that starts from an attack, and emits `written` with the attack as it was changed."""

    written = Signal(object)

    def __init__(self, parent: QWidget, title: str, attack: Attack) -> None:
        super().__init__(parent, title, "&Save")
        self._attack = attack
        self.name = QLineEdit(attack.name)
        self.skill = combo("Hits with", ((text, skill.value) for text, skill in _SKILLS.items()))
        self.skill.setCurrentIndex(self.skill.findData(attack.skill.value))
        self.blows = combo("Used for", ((text, blows.value) for text, blows in _BLOWS.items()))
        self.blows.setCurrentIndex(self.blows.findData(attack.blows.value))
        self.hit = spin("To hit", -_MOST, _MOST, attack.hit, "Hit ")
        self.damage = spin("Damage", -_MOST, _MOST, attack.damage, "Damage ")
        self.initiative = spin("Initiative", -_MOST, _MOST, attack.initiative, "I ")
        self.parry = spin("Parry", -_MOST, _MOST, attack.parry, "Parry ")
        strength = _USERS_STRENGTH if attack.strength is None else attack.strength
        self.strength = spin("Strength", _USERS_STRENGTH, _MOST, strength)
        self.strength.setSpecialValueText("The user's S")
        self.pierce = spin("Armour ignored", 0, ALL_ARMOUR, attack.pierce)
        self.range = QLineEdit(attack.range)
        self.range.setPlaceholderText("24, or 24/48/250")
        self.weapon = QCheckBox("A &weapon, held in the hand")
        self.weapon.setChecked(attack.weapon)
        self.two_handed = QCheckBox("Needs &both hands")
        self.two_handed.setChecked(attack.two_handed)
        self.notes = QLineEdit(attack.text)
        self.problem = label(_HINT, "faint")
        fields = form(
            ("Name", self.name),
            ("Hits with", self.skill),
            ("Used for", self.blows),
            ("Modifiers", panel(row(self.hit, self.damage, self.initiative, self.parry))),
            ("Strength", self.strength),
            ("Armour ignored", self.pierce),
            ("Range in yards", self.range),
            ("Notes", self.notes),
        )
        self.arrange(fields, row(self.weapon, self.two_handed), self.problem)
        self.setMinimumWidth(620)
        self.name.textChanged.connect(self._enable_ok)
        self._enable_ok()

    def confirm(self) -> None:
        strength = self.strength.value()
        try:
            attack = evolve(
                self._attack,
                name=self.name.text().strip(),
                skill=AttackSkill(self.skill.currentData()),
                blows=Blows(self.blows.currentData()),
                hit=self.hit.value(),
                damage=self.damage.value(),
                initiative=self.initiative.value(),
                parry=self.parry.value(),
                strength=None if strength == _USERS_STRENGTH else strength,
                pierce=self.pierce.value(),
                range=self.range.text().replace(" ", ""),
                weapon=self.weapon.isChecked(),
                two_handed=self.two_handed.isChecked(),
                text=self.notes.text().strip(),
            )
        except ValueError as error:
            self.problem.setText(f"Not saved: {error}.")
            self.range.setFocus()
            return
        self.accept()
        self.written.emit(attack)

    def _enable_ok(self) -> None:
        self.ok.setEnabled(bool(self.name.text().strip()))
