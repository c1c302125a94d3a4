"""Widgets that several of this game's dialogs share."""

from fractions import Fraction

from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from chaos_sheet.domain.games.crusade.sheets.roster import Fighter
from chaos_sheet.domain.games.crusade.stats import LABELS
from chaos_sheet.ui.widgets.basics import column, label
from chaos_sheet.ui.widgets.figure_table import FigureTable


class TributeBox(QDoubleSpinBox):
    """A number box for an amount of Tribute, which is counted in halves."""

    def __init__(self, least: int = 0) -> None:
        super().__init__()
        self.setDecimals(1)
        self.setSingleStep(0.5)
        self.setRange(least, 9999)
        self.editingFinished.connect(lambda: self.setValue(float(self.amount)))

    @property
    def amount(self) -> int | Fraction:
        """Returns the value, rounded to the nearest half."""
        halves = round(2 * self.value())
        return Fraction(halves, 2) if halves % 2 else halves // 2


class FighterView(QWidget):
    """The profile of a model or a daemon, with its facts and guns underneath."""

    def __init__(self) -> None:
        super().__init__()
        self.stats = FigureTable("Profile")
        self.facts = label(style="faint")
        self.setLayout(column(self.stats, self.facts, spacing=4))

    def show_fighter(self, fighter: Fighter, whole: bool = False) -> None:
        """Shows the fighter. With `whole`, each of its rules is listed too."""
        self.stats.show_figures(LABELS, [fighter.figures], None)
        lines = [" ".join(fact.line for fact in (*fighter.facts, *fighter.guns))]
        if whole:
            for rules in fighter.lists.values():
                lines += [rule.line for rule in rules]
        self.facts.setText("\n".join(lines))
