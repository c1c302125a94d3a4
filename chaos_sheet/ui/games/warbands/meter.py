"""The meter that shows how much of an allowance is used."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from chaos_sheet.domain.games.warbands.allowances import Allowance
from chaos_sheet.ui import theme
from chaos_sheet.ui.text_size import pane_width, scaled
from chaos_sheet.ui.widgets.painted import painting

_BAR_HEIGHT = 6
_WIDTH = 125


class Meter(QWidget):
    """An allowance's name and figures over a bar, in bold and in red if it is broken."""

    def __init__(self, allowance: Allowance) -> None:
        super().__init__()
        self._is_cramped = pane_width(_WIDTH) < scaled(_WIDTH)
        """Whether large text on a small screen puts the figures under the name."""
        line_count = 2 if self._is_cramped else 1
        self.setFixedHeight(line_count * self.fontMetrics().height() + _BAR_HEIGHT + 4)
        self.show_allowance(allowance)

    def show_allowance(self, allowance: Allowance) -> None:
        self.allowance = allowance
        self.setAccessibleName(f"{allowance.name} {allowance.figures}")
        if self._is_cramped:
            self.setMinimumWidth(self.fontMetrics().horizontalAdvance(allowance.figures))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        is_broken = self.allowance.is_broken
        bar = QRectF(0, self.height() - _BAR_HEIGHT, self.width(), _BAR_HEIGHT)
        radius = _BAR_HEIGHT / 2
        separator = "\n" if self._is_cramped else " "
        text = separator.join((self.allowance.name, self.allowance.figures))
        with painting(self) as painter:
            painter.setFont(theme.font(0.93, bold=is_broken))
            painter.setPen(theme.colour("warning" if is_broken else "ink"))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignLeft, text)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("line"))
            painter.drawRoundedRect(bar, radius, radius)
            bar.setWidth(self.width() * self.allowance.share)
            painter.setBrush(theme.colour("warning" if is_broken else "faint"))
            painter.drawRoundedRect(bar, radius, radius)
