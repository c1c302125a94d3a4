"""The dialog that rolls any pool of red and white dice, and shows its exact odds."""

from collections.abc import Iterable
from itertools import accumulate
from math import ceil, sqrt

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QLineEdit, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.games.crusade.combatants import Combatant
from chaos_sheet.domain.games.crusade.entries import faces_in
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.domain.games.crusade.pools import Pool, parse_pool
from chaos_sheet.domain.games.crusade.sheets.describe import daemons_of
from chaos_sheet.domain.games.crusade.sheets.roster import pools
from chaos_sheet.domain.games.crusade.table_ids import DICE
from chaos_sheet.domain.sheets.blocks import RED_DIE, WHITE_DIE
from chaos_sheet.engine.dice import Dice, DiceError, Roll
from chaos_sheet.engine.odds import chances
from chaos_sheet.printing.fonts_and_colours import colours
from chaos_sheet.ui import theme
from chaos_sheet.ui.text_size import pane_width
from chaos_sheet.ui.widgets.basics import button, column, label, row
from chaos_sheet.ui.widgets.fields import combo
from chaos_sheet.ui.widgets.forms import Dialog, form
from chaos_sheet.ui.widgets.line_table import LineTable, TableLine
from chaos_sheet.ui.widgets.painted import painting
from chaos_sheet.ui.widgets.verdicts import percent

_LARGEST_DIE = 72
_DIAMOND_CORNERS = ((0, -1), (1, 0), (0, 1), (-1, 0))


class DiceView(QWidget):
    """A drawing of a pool: red dice as solid squares, and white ones as hollow diamonds."""

    def __init__(self) -> None:
        super().__init__()
        self._dice: list[tuple[bool, str]] = []
        """For each die, whether it is red and the face that it shows."""
        self.setMinimumSize(420, 170)

    def show_dice(self, pool: Pool, faces: Iterable[int] = ()) -> None:
        """Shows the pool's dice, red first. A die with no face in `faces` is left blank."""
        remaining_faces = iter(faces)
        self._dice = []
        for _ in range(pool.red):
            self._dice.append((True, str(next(remaining_faces, ""))))
        for _ in range(pool.white):
            self._dice.append((False, str(next(remaining_faces, ""))))
        descriptions = [f"{'red' if is_red else 'white'} {face}" for is_red, face in self._dice]
        self.setAccessibleName(" ".join(descriptions))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        count = max(1, len(self._dice))
        shades = colours()["dice"]
        size = min(_LARGEST_DIE, 0.8 * sqrt(self.width() * self.height() / count))
        per_row = max(1, int(self.width() // size))
        top = (self.height() - size * ceil(count / per_row)) / 2
        left = (self.width() - size * min(count, per_row)) / 2
        with painting(self) as painter:
            painter.setFont(theme.font(round(size / 40, 1), bold=True))
            for index, (is_red, face) in enumerate(self._dice):
                grid_row, grid_column = divmod(index, per_row)
                cell = QRectF(left + grid_column * size, top + grid_row * size, size, size)
                painter.setPen(QPen(theme.colour("ink"), 1.5))
                painter.setBrush(QColor(shades["red" if is_red else "white"]))
                if is_red:
                    inset = size * 0.16
                    painter.drawRoundedRect(cell.adjusted(inset, inset, -inset, -inset), 3, 3)
                else:
                    offsets = [QPointF(x, y) * size * 0.46 for x, y in _DIAMOND_CORNERS]
                    painter.drawPolygon(QPolygonF([cell.center() + offset for offset in offsets]))
                painter.setPen(QColor(shades["white" if is_red else "red"]))
                painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, face)


class DiceTray(Dialog):
    """A dialog that rolls a pool, or adds up real dice. It does not change the campaign.

    The pools of the `chosen` model or daemon come first in its list.
    """

    def __init__(
        self,
        parent: QWidget,
        document: CampaignDocument,
        crusade: Crusade | None,
        chosen: Combatant | None = None,
    ) -> None:
        super().__init__(parent, "Dice", "&Roll", can_cancel=False)
        dice = crusade.aid if crusade else document.library.catalogue(DICE).entries
        self._random = document.random
        self._faces = faces_in(dice)
        band_pools = list(chosen.pools) if chosen else []
        if crusade:
            band_pools.extend(pools(crusade.band, daemons_of(crusade.band)))
        self._dice: Dice | None = None
        self._pool = Pool()
        presets = {
            f"{name}  {pool}": pool.typed for name, pool in band_pools if pool.red or pool.white
        }
        self.whose = combo("Whose", [*presets.items(), ("Any pool", "OOo")])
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
        self.odds.setFixedWidth(pane_width(250))
        pool_buttons = (
            button(f"+ {RED_DIE} Red", lambda: self._add_dice(Pool(red=1))),
            button(f"+ {WHITE_DIE} White", lambda: self._add_dice(Pool(white=1))),
            button("Clear", self.pool.clear),
        )
        fields = form(("Whose", self.whose), ("Pool", self.pool), ("Your own dice", self.thrown))
        left = column(fields, row(*pool_buttons), self.view, self.total, self.warning, self.mean)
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
        """Rolls the pool, or adds up the dice that were typed. The dialog stays open."""
        if not self._dice:
            return
        typed = self.thrown.text().strip()
        try:
            roll = self._dice.read_thrown(typed) if typed else self._dice.roll(self._random)
            self._show_roll(roll)
        except DiceError as error:
            self._show_pool()
            self.warning.setText(str(error))

    def _add_dice(self, extra: Pool) -> None:
        self.pool.setText((self._pool + extra).typed)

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
        highest_first = list(odds)[::-1]
        running_chances = accumulate(odds[total] for total in highest_first)
        self._chance_of_at_least = dict(zip(highest_first, running_chances, strict=True))
        lines = []
        for total, chance in odds.items():
            cells = (str(total), percent(chance), percent(self._chance_of_at_least[total]))
            lines.append(TableLine(total, cells))
        self.odds.show_lines(lines)
        self.odds.clearSelection()
        mean = float(sum(total * chance for total, chance in odds.items()))
        self.mean.setText(f"On average {mean:.2f}." if odds else "")
        self.view.show_dice(self._pool)
        self.total.clear()
        self.warning.setText(problem)
        self.ok.setEnabled(bool(self._pool.red or self._pool.white))

    def _show_roll(self, roll: Roll) -> None:
        self.view.show_dice(self._pool, roll.faces)
        pierce = str(Pool(pierce=self._pool.pierce))
        chance = percent(self._chance_of_at_least[roll.total])
        self.total.setText(f"{roll.total}{pierce}  ({chance} do as well)")
        totals = [line.value for line in self.odds.lines.rows]
        self.odds.selectRow(totals.index(roll.total))
        self.thrown.clear()
        self.warning.clear()
