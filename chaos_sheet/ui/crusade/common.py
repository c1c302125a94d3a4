"""Small parts that several of this game's dialogs share."""

from collections.abc import Sequence
from fractions import Fraction

from PySide6.QtWidgets import QDoubleSpinBox, QLabel, QWidget

from chaos_sheet.domain.crusade.sheets.roster import Fighter
from chaos_sheet.domain.crusade.stats import LABELS
from chaos_sheet.ui.widgets.basics import column, label
from chaos_sheet.ui.widgets.figure_table import FigureTable


def percent(chance: Fraction) -> str:
    """It never rounds a doubt into a certainty."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    return "<0.1%" if chance < 0.0005 else ">99.9%" if chance > 0.9995 else f"{float(chance):.1%}"


def show_faults(shown: QLabel, faults: Sequence[str], otherwise: str = "") -> None:
    more = [f"And {len(faults) - 3} more."] * (len(faults) > 3)
    shown.setText("  ".join([*faults[:3], *more]) or otherwise)
    shown.setObjectName("warning" if faults else "faint")
    shown.style().polish(shown)


class TributeBox(QDoubleSpinBox):
    def __init__(self, least: int = 0) -> None:
        super().__init__()
        self.setDecimals(1)
        self.setSingleStep(0.5)
        self.setRange(least, 9999)
        self.editingFinished.connect(lambda: self.setValue(float(self.amount)))

    @property
    def amount(self) -> int | Fraction:
        """To the nearest half."""
        halves = round(2 * self.value())
        return Fraction(halves, 2) if halves % 2 else halves // 2


class FighterView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.stats, self.facts = FigureTable("Profile"), label(style="faint")
        self.setLayout(column(self.stats, self.facts, spacing=4))

    def show_fighter(self, fighter: Fighter, whole: bool = False) -> None:
        self.stats.show_figures(LABELS, [fighter.figures], None)
        facts = " ".join(each.line for each in (*fighter.facts, *fighter.guns))
        rules = (each.line for listed in fighter.lists.values() for each in listed if whole)
        self.facts.setText("\n".join([facts, *rules]))
