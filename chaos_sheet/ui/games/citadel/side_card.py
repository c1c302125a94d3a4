"""The card that shows the hero or the monster."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from chaos_sheet.ui import theme
from chaos_sheet.ui.widgets.basics import STRETCH, column, label, panel, row
from chaos_sheet.ui.widgets.painted import Accented, painting

_BAR_HEIGHT = 24


class VitaeBar(Accented):
    """A row of circles, one for each point of Vitae, with a hollow one for each Wound."""

    def __init__(self) -> None:
        super().__init__()
        self._vitae = 0
        self._wounds = 0
        self.setFixedHeight(_BAR_HEIGHT)

    def show_wounds(self, wounds: int, vitae: int, colour: str | None) -> None:
        self._wounds = wounds
        self._vitae = vitae
        self.setAccessibleName(f"{wounds} Wounds of {vitae}")
        self.set_colour(colour)

    def paintEvent(self, event: QPaintEvent) -> None:
        step = min(_BAR_HEIGHT, self.width() / max(1, self._vitae))
        diameter = step * 0.75
        top = (_BAR_HEIGHT - diameter) / 2
        vitae_left = self._vitae - self._wounds
        shade = theme.accent(self.gods_colour)
        with painting(self) as painter:
            painter.setPen(shade)
            for index in range(self._vitae):
                painter.setBrush(shade if index < vitae_left else Qt.BrushStyle.NoBrush)
                painter.drawEllipse(QRectF(1 + index * step, top, diameter, diameter))


class SideCard(QWidget):
    """A card with the name, Wounds and ratings of the hero or the monster."""

    def __init__(self) -> None:
        super().__init__()
        self.name = label(font=theme.font(1.1, bold=True))
        self.bar = VitaeBar()
        self.facts = label(style="faint")
        contents = column(self.name, self.bar, self.facts, STRETCH, margin=8, spacing=2)
        self.setLayout(row(panel(contents, "card")))

    def show_side(self, name: str, wounds: int, vitae: int, facts: str, colour: str | None) -> None:
        self.name.setText(name)
        self.bar.show_wounds(wounds, vitae, colour)
        self.facts.setText(f"Wounds: {min(wounds, vitae)} of {vitae}. {facts}")
