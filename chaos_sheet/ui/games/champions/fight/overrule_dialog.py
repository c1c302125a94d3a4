"""The dialog in which the GM sets a combatant's wounds, points and conditions by hand."""

from collections.abc import Callable

from attrs import evolve
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from chaos_sheet.domain.phrases import capitalised
from chaos_sheet.domain.wfrp.enums import Incapacity
from chaos_sheet.domain.wfrp.fight.actions import Overrule
from chaos_sheet.domain.wfrp.fight.model import Condition, Model
from chaos_sheet.domain.wfrp.fight.wording import INCAPACITIES, condition_name, figures_of
from chaos_sheet.domain.wfrp.fight_effects import Injury
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle
from chaos_sheet.ui.widgets.fields import combo, spin
from chaos_sheet.ui.widgets.forms import Dialog, paired_form
from chaos_sheet.ui.widgets.rich_list import RichList

_BLEEDING = ("1", "D3", "D4", "D6")


class OverruleDialog(Dialog):
    """A combatant's figures, his conditions to untick, and one more to add."""

    def __init__(self, parent: QWidget, model: Model, then: Callable[[Overrule], object]) -> None:
        super().__init__(parent, f"Overrule: {model.name}", "&Set")
        self._model = model
        self._then = then
        fighter = model.fighter
        self.wounds = spin("Wounds", 0, fighter.profile[Stat.W], model.wounds, "W ")
        self.points = spin("Magic points", 0, fighter.magic_points, model.magic_points, "MP ")
        self.points.setEnabled(fighter.magic_points > 0)
        self.frenzied = QCheckBox("Frenzied")
        self.frenzied.setChecked(model.is_frenzied)
        self.sudden_death = QCheckBox("Uses the sudden-death chart")
        self.sudden_death.setChecked(model.uses_sudden_death)
        self.conditions = RichList("Conditions to keep", fitted=True)
        self.conditions.show_items([_item(condition) for condition in model.conditions])
        self.conditions.setVisible(bool(model.conditions))
        self.conditions.items.toggled.connect(self._toggle)
        self.name = QLineEdit()
        self.name.setPlaceholderText("A name for it, if you like")
        self.rounds = spin("Rounds", 0, 999, 0, "Rounds: ")
        self.rounds.setSpecialValueText("Until taken off")
        leaves = [(words.capitalize(), str(key)) for key, words in INCAPACITIES.items()]
        self.leaves = combo("What it does", [("Fights on", str(Incapacity.NONE)), *leaves])
        self.tests = spin("Modifier to all tests", -100, 100, 0, "All tests: ")
        self.tests.setSingleStep(10)
        bleeding = [(f"Bleeds {dice}", dice) for dice in _BLEEDING]
        self.bleed = combo("Bleeding", [("No bleeding", ""), *bleeding])
        fields = paired_form(
            ("&Now", (self.wounds, self.points)),
            ("&Rules", (self.frenzied, self.sudden_death)),
            ("Add a &condition", (self.leaves, self.tests, self.bleed)),
            ("C&alled", (self.name, self.rounds)),
        )
        fields.insertRow(2, self.conditions)
        self.arrange(fields)
        self.setMinimumWidth(620)

    def confirm(self) -> None:
        items = zip(self._model.conditions, self.conditions.items.rows, strict=True)
        conditions = [condition for condition, item in items if item.ticked]
        if added := self._added():
            conditions = [*(old for old in conditions if old.name != added.name), added]
        self.accept()
        self._then(
            Overrule(
                who=self._model.number,
                wounds=self.wounds.value(),
                magic_points=self.points.value(),
                frenzied=self.frenzied.isChecked(),
                sudden_death=self.sudden_death.isChecked(),
                conditions=tuple(conditions),
            )
        )

    def _added(self) -> Condition | None:
        """Returns the new condition. One with no name is called after what it does."""
        bleed = self.bleed.currentData()
        effect = Injury(
            leaves=Incapacity(self.leaves.currentData()),
            tests=self.tests.value(),
            bleed=parse_dice(bleed) if bleed else None,
            rounds=parse_dice(str(self.rounds.value())) if self.rounds.value() else None,
        )
        name = self.name.text().strip() or capitalised(figures_of(effect))
        return Condition(evolve(effect, name=name), self.rounds.value() or None) if name else None

    def _toggle(self, place: int, is_kept: bool) -> None:
        items = list(self.conditions.items.rows)
        items[place] = evolve(items[place], ticked=is_kept)
        self.conditions.show_items(items)


def _item(condition: Condition) -> RichItem:
    name = (f"{condition_name(condition)}  ", TextStyle.NAME)
    return RichItem(
        (RichLine((name, (figures_of(condition.figures), TextStyle.FAINT))),), ticked=True
    )
