"""The map of the table, on which each wood is a button."""

from functools import partial

from PySide6.QtCore import QMarginsF, QRectF, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from chaos_sheet.domain.games.favoured.forest_map import (
    TABLE_SIDE,
    forest_map,
    wood_centres,
    wood_width,
)
from chaos_sheet.domain.games.favoured.rules import why_not_search
from chaos_sheet.domain.games.favoured.series import MOST_WOODS, GameState
from chaos_sheet.domain.games.favoured.sheets import COLOUR
from chaos_sheet.printing.diagram import draw_diagram
from chaos_sheet.ui import theme
from chaos_sheet.ui.widgets.basics import action, escape_ampersands
from chaos_sheet.ui.widgets.painted import painting

_SIDE = 250


class ForestView(QWidget):
    """The woods and the paths between them. A wood's menu offers each hero to search it."""

    search_wanted = Signal(int, int)
    """Emitted with the hero's side and the wood's number."""

    def __init__(self) -> None:
        super().__init__()
        self._clash: GameState | None = None
        self.woods = [self._make_button(number) for number in range(1, MOST_WOODS + 1)]
        self.setFixedSize(_SIDE, _SIDE)

    def show_clash(self, clash: GameState) -> None:
        self._clash = clash
        scale = _SIDE / TABLE_SIDE
        width = wood_width(clash.woods) * scale + 4
        for number, (x, y) in enumerate(wood_centres(clash.woods), start=1):
            wood = self.woods[number - 1]
            place = QRectF(x * scale - width / 2, y * scale - width / 2, width, width)
            wood.setGeometry(place.toRect())
            wood.setEnabled(number not in clash.searched and not clash.must_end)
            is_spent = number in clash.searched
            wood.setToolTip(f"Wood {number} is spent" if is_spent else f"Search wood {number}")
        for number, wood in enumerate(self.woods, start=1):
            wood.setVisible(number <= clash.woods)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._clash:
            square = QRectF(self.rect()).marginsRemoved(QMarginsF(1, 1, 1, 1))
            ink = theme.accent(COLOUR)
            fill = theme.colour("selected")
            with painting(self) as painter:
                draw_diagram(painter, forest_map(self._clash), square, ink, fill)

    def _make_button(self, number: int) -> QPushButton:
        wood = QPushButton(self)
        menu = QMenu(self)
        wood.setObjectName("wood")
        wood.setAccessibleName(f"Wood {number}")
        wood.setMenu(menu)
        menu.aboutToShow.connect(partial(self._fill_menu, menu, number))
        return wood

    def _fill_menu(self, menu: QMenu, wood: int) -> None:
        """Lists each hero, either as able to search the wood or with the reason why not."""
        menu.clear()
        if not self._clash:
            return
        for side, hero in enumerate(self._clash.heroes):
            reason = why_not_search(self._clash, side, wood)
            text = escape_ampersands(reason or f"{hero.name} searches")
            search = action(menu, text, partial(self.search_wanted.emit, side, wood))
            search.setEnabled(not reason)
            menu.addAction(search)
