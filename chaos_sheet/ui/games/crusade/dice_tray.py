"""Any pool of red and white dice: rolled, or typed in, beside its exact odds."""

from collections.abc import Iterable
from itertools import accumulate
from math import ceil, sqrt

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QLineEdit, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.games.crusade.entries import faces_in
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.domain.games.crusade.pools import RED, WHITE, Pool, parse_pool
from chaos_sheet.domain.games.crusade.sheets.describe import daemons_of
from chaos_sheet.domain.games.crusade.sheets.roster import pools
from chaos_sheet.domain.games.crusade.terms import DICE
from chaos_sheet.engine.dice import Dice, DiceError, Roll
from chaos_sheet.engine.odds import chances
from chaos_sheet.printing.fonts_and_colours import colours
from chaos_sheet.ui import theme
from chaos_sheet.ui.widgets.basics import button, column, label, row
from chaos_sheet.ui.widgets.fields import combo
from chaos_sheet.ui.widgets.forms import Dialog, form
from chaos_sheet.ui.widgets.line_table import LineTable, TableLine
from chaos_sheet.ui.widgets.painted import painting
from chaos_sheet.ui.widgets.verdicts import percent

_LARGEST_DIE = 72


class DiceView(QWidget):
    """Red dice are solid squares, and white ones are hollow diamonds."""

    def __init__(self) -> None:
        super().__init__()
        self._dice: list[tuple[bool, str]] = []
        self.setMinimumSize(420, 170)

    def show_dice(self, pool: Pool, faces: Iterable[int] = ()) -> None:
        shown = iter(faces)
        self._dice = [
            (red, str(next(shown, ""))) for red in [True] * pool.red + [False] * pool.white
        ]
        self.setAccessibleName(" ".join(f"{'red' if r else 'white'} {n}" for r, n in self._dice))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        count = max(1, len(self._dice))
        shades = colours()["dice"]
        size = min(_LARGEST_DIE, 0.8 * sqrt(self.width() * self.height() / count))
        across = max(1, int(self.width() // size))
        top = (self.height() - size * ceil(count / across)) / 2
        left = (self.width() - size * min(count, across)) / 2
        with painting(self) as painter:
            painter.setFont(theme.font(round(size / 40, 1), bold=True))
            for n, (is_red, face) in enumerate(self._dice):
                cell = QRectF(left + n % across * size, top + n // across * size, size, size)
                painter.setPen(QPen(theme.colour("ink"), 1.5))
                painter.setBrush(QColor(shades["red" if is_red else "white"]))
                if not is_red:
                    points = (QPointF(*p) * size * 0.46 for p in ((0, -1), (1, 0), (0, 1), (-1, 0)))
                    painter.drawPolygon(QPolygonF([cell.center() + point for point in points]))
                else:
                    edge = size * 0.16
                    painter.drawRoundedRect(cell.adjusted(edge, edge, -edge, -edge), 3, 3)
                painter.setPen(QColor(shades["white" if is_red else "red"]))
                painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, face)


class DiceTray(Dialog):
    def __init__(
        self, parent: QWidget, document: CampaignDocument, crusade: Crusade | None
    ) -> None:
        super().__init__(parent, "Dice", "&Roll", can_cancel=False)
        dice = crusade.aid if crusade else document.library.catalogue(DICE).entries
        self._random = document.random
        self._faces = faces_in(dice)
        own = pools(crusade.band, daemons_of(crusade.band)) if crusade else ()
        self._dice: Dice | None = None
        self._pool = Pool()
        known = {f"{name}  {pool}": pool.typed for name, pool in own if pool.red or pool.white}
        self.whose = combo("Whose", [*known.items(), ("Any pool", "OOo")])
        self.pool = QLineEdit()
        self.thrown = QLineEdit()
        self.pool.setPlaceholderText("O for red and o for white, as OOo+1")
        self.thrown.setPlaceholderText("Each die, red first, or their sum")
        self.view = DiceView()
        self.total = label(font=theme.font(1.3, bold=True))
        self.total.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.mean = label(style="faint")
        self.warning = label(style="warning")
        self.odds = LineTable("Odds", ("Total", "Exactly", "Or more"))
        self.odds.setFixedWidth(250)
        adders = (
            button(f"+ {RED} Red", lambda: self.pool.setText((self._pool + Pool(red=1)).typed)),
            button(
                f"+ {WHITE} White", lambda: self.pool.setText((self._pool + Pool(white=1)).typed)
            ),
            button("Clear", self.pool.clear),
        )
        fields = form(("Whose", self.whose), ("Pool", self.pool), ("Your own dice", self.thrown))
        left = column(fields, row(*adders), self.view, self.total, self.warning, self.mean)
        left.setStretch(2, 1)
        self.arrange(
            row(left, self.odds, spacing=18), beside_buttons=[button("Close", self.reject)]
        )
        self.resize(800, 540)
        self.whose.activated.connect(lambda: self.pool.setText(self.whose.currentData()))
        self.pool.textChanged.connect(self._show_pool)
        self.thrown.textChanged.connect(
            lambda text: self.ok.setText("&Add up" if text else "&Roll")
        )
        self.pool.setText(self.whose.currentData())

    def confirm(self) -> None:
        if self._dice:
            typed = self.thrown.text().strip()
            try:
                self._show_roll(
                    self._dice.read_thrown(typed) if typed else self._dice.roll(self._random)
                )
            except DiceError as error:
                self._show_pool()
                self.warning.setText(str(error))

    def _show_pool(self) -> None:
        try:
            self._pool = parse_pool(self.pool.text()).floored
            self._dice = self._faces.dice(self._pool)
            problem = ""
        except DiceError as error:
            self._pool = Pool()
            self._dice = None
            problem = str(error)
        odds = chances(self._dice) if self._dice else {}
        self._or_more = dict(
            zip(reversed(list(odds)), accumulate(reversed(list(odds.values()))), strict=True)
        )
        self.odds.show_lines(
            [TableLine(n, (str(n), percent(p), percent(self._or_more[n]))) for n, p in odds.items()]
        )
        self.odds.clearSelection()
        mean = float(sum(total * chance for total, chance in odds.items()))
        self.mean.setText(f"On average {mean:.2f}." * bool(odds))
        self.view.show_dice(self._pool)
        self.total.clear()
        self.warning.setText(problem)
        self.ok.setEnabled(bool(self._pool.red or self._pool.white))

    def _show_roll(self, roll: Roll) -> None:
        self.view.show_dice(self._pool, roll.faces)
        pierce = str(Pool(pierce=self._pool.pierce))
        self.total.setText(
            f"{roll.total}{pierce}  ({percent(self._or_more[roll.total])} do as well)"
        )
        self.odds.selectRow([line.value for line in self.odds.lines.rows].index(roll.total))
        self.thrown.clear()
        self.warning.clear()
