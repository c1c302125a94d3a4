"""The list of everyone in the fight, in order of I."""

from collections.abc import Sequence
from math import ceil

from attrs import frozen
from PySide6.QtCore import QRect, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem

from chaos_sheet.domain.wfrp.enums import Incapacity
from chaos_sheet.domain.wfrp.fight.model import Model
from chaos_sheet.domain.wfrp.fight.record import FOES
from chaos_sheet.domain.wfrp.fight.table_fight import TableFight, initiative_of
from chaos_sheet.domain.wfrp.fight.wording import state_of
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import Index, Role, RowsModel, tooltip
from chaos_sheet.ui.widgets.painted import option_rect
from chaos_sheet.ui.widgets.row_table import RowTable, row_height
from chaos_sheet.ui.widgets.system_keys import is_enter

# The columns.
_INITIATIVE = 0
_NAME = 1
_WOUNDS = 2
_PADDING = 4


@frozen
class OrderRow:
    """One who fights alone, or a unit."""

    models: Sequence[Model]
    has_turn: bool
    has_acted: bool

    @property
    def name(self) -> str:
        first = self.models[0]
        return first.name if len(self.models) == 1 else first.fighter.name

    @property
    def is_down(self) -> bool:
        return all(model.is_down for model in self.models)


class OrderModel(RowsModel[OrderRow]):
    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid() or role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        row = self.rows[index.row()]
        if index.column() == _WOUNDS:
            text = "\n".join(
                f"{model.name}: W {model.wounds}  {state_of(model)}".strip() for model in row.models
            )
        else:
            text = row.name if index.column() == _NAME else str(initiative_of(row.models))
        return text if role == Role.DisplayRole else tooltip(text)


class OrderTable(RowTable):
    """A row for each unit, with a box of W for each model. Left and Right pick one model."""

    chosen = Signal()
    typed = Signal(str)
    """A character that was typed here, and is meant for the field of dice and hits."""
    entered = Signal()

    def __init__(self) -> None:
        super().__init__("Order of I")
        self.order = OrderModel(self)
        self.order.columns = ("I", "Who", "Wounds")
        self.picked: int | None = None
        """The number of the one model of the highlighted unit who is meant, if not all are."""
        self.setModel(self.order)
        self.setItemDelegate(_OrderDelegate(self))
        self.setAlternatingRowColors(False)
        self.setVerticalScrollMode(RowTable.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.selectionModel().currentRowChanged.connect(self._choose_row)

    @property
    def box_width(self) -> int:
        return round(theme.font().pixelSize() * 1.75)

    @property
    def selected(self) -> Sequence[Model]:
        """The highlighted unit, or the one of it who is picked."""
        unit = self._unit
        return [model for model in unit if model.number == self.picked] or unit

    def show_fight(self, table: TableFight, select: Sequence[int]) -> None:
        """Shows the fight, and highlights the models with these numbers, without `chosen`."""
        fight = table.fight
        rows = []
        for models in table.order():
            numbers = {model.number for model in models}
            has_turn = not numbers.isdisjoint(fight.turn)
            rows.append(OrderRow(models, has_turn, not numbers.isdisjoint(fight.acted)))
        wanted = (
            place
            for place, row in enumerate(rows)
            if any(model.number in select for model in row.models)
        )
        with QSignalBlocker(self):
            self.order.replace(rows)
            self._fit_rows()
            self.setCurrentIndex(self.order.index(next(wanted, 0), _NAME))
        self.picked = select[0] if len(select) == 1 else None
        self.scrollTo(self.currentIndex())

    def box_of(self, cell: QRect, place: int) -> QRect:
        """Returns where the box of a unit's model goes in its cell."""
        line, column = divmod(place, self._boxes_in_a_line)
        left = cell.left() + column * self.box_width
        top = cell.top() + line * row_height()
        return QRect(left, top + 2, self.box_width - 2, row_height() - 5)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
        if event.key() in steps:
            choices = [None, *(model.number for model in self._unit)]
            place = choices.index(self.picked) if self.picked in choices else 0
            self._pick(choices[(place + steps[event.key()]) % len(choices)])
        elif is_enter(event):
            self.entered.emit()
        elif event.text().isalnum():
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        cell = self.visualRect(self.currentIndex().siblingAtColumn(_WOUNDS))
        clicked = (
            model.number
            for place, model in enumerate(self._unit)
            if self.box_of(cell, place).contains(event.position().toPoint())
        )
        self._pick(next(clicked, None))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_text()

    def fit_text(self) -> None:
        self.setColumnWidth(_INITIATIVE, 2 * self.box_width)
        self.setColumnWidth(_NAME, round(self.viewport().width() * 0.36))
        self._fit_rows()

    @property
    def _unit(self) -> Sequence[Model]:
        place = self.currentIndex().row()
        return self.order.rows[place].models if 0 <= place < len(self.order.rows) else ()

    @property
    def _boxes_in_a_line(self) -> int:
        width = self.viewport().width() - self.columnViewportPosition(_WOUNDS)
        return max(1, width // self.box_width)

    def _fit_rows(self) -> None:
        for place, row in enumerate(self.order.rows):
            lines = ceil(len(row.models) / self._boxes_in_a_line)
            self.setRowHeight(place, lines * row_height())

    def _choose_row(self) -> None:
        self._pick(None)

    def _pick(self, number: int | None) -> None:
        self.picked = number
        self.viewport().update()
        self.chosen.emit()


class _OrderDelegate(QStyledItemDelegate):
    def __init__(self, view: OrderTable) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view = self._view
        row = view.order.rows[index.row()]
        cell = option_rect(option)
        is_current = index.row() == view.currentIndex().row()
        painter.save()
        if is_current:
            painter.fillRect(cell, theme.colour("selected"))
        painter.setPen(theme.colour("line"))
        painter.drawLine(cell.bottomLeft(), cell.bottomRight())
        first_line = QRect(cell.left(), cell.top(), cell.width(), row_height())
        if index.column() == _WOUNDS:
            self._draw_wounds(painter, cell, row)
        elif index.column() == _NAME:
            painter.setFont(theme.font(bold=row.has_turn, italic=row.is_down))
            _draw_text(painter, first_line, row.name, _name_shade(row))
        else:
            if row.has_turn:
                painter.fillRect(cell.adjusted(0, 0, -_PADDING, -1), theme.colour("accent"))
            painter.setFont(theme.font(bold=not (row.has_acted or row.is_down)))
            painter.setPen(theme.colour(_initiative_shade(row)))
            painter.drawText(first_line, Qt.AlignmentFlag.AlignCenter, index.data())
        painter.restore()

    def _draw_wounds(self, painter: QPainter, cell: QRect, row: OrderRow) -> None:
        view = self._view
        for place, model in enumerate(row.models):
            is_picked = len(row.models) > 1 and model.number == view.picked
            _draw_box(painter, view.box_of(cell, place), model, is_picked)
        last = view.box_of(cell, len(row.models) - 1)
        rest = QRect(last.topRight(), cell.bottomRight()).adjusted(_PADDING, -2, 0, 0)
        if len(row.models) == 1:
            [model] = row.models
            words = f"of {model.fighter.profile[Stat.W]}   {state_of(model)}"
        else:
            standing = (model for model in row.models if not model.is_down)
            names = (condition.name for model in standing for condition in model.conditions)
            words = ", ".join(dict.fromkeys(names))
        painter.setFont(theme.font(0.86))
        _draw_text(painter, rest, words, "faint")


def _name_shade(row: OrderRow) -> str:
    if row.is_down:
        return "faint"
    return "accent" if row.models[0].side == FOES else "ink"


def _initiative_shade(row: OrderRow) -> str:
    if row.has_turn:
        return "page"
    return "faint" if row.has_acted or row.is_down else "ink"


def _draw_text(painter: QPainter, rect: QRect, text: str, shade: str) -> None:
    elided = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
    painter.setPen(theme.colour(shade))
    painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter, elided)


def _draw_box(painter: QPainter, box: QRect, model: Model, is_picked: bool) -> None:
    """Draws his W, in bold if he has lost any, and underlined if he is under a condition."""
    is_hurt = model.wounds < model.fighter.profile[Stat.W]
    if not model.is_down:
        painter.fillRect(box, theme.colour("field"))
        if model.conditions or model.is_frenzied:
            painter.fillRect(box.adjusted(0, box.height() - 2, 0, 1), theme.colour("accent"))
    painter.setPen(theme.colour("ink" if is_picked else "line"))
    painter.drawRect(box)
    if is_picked:
        painter.drawRect(box.adjusted(-1, -1, 1, 1))
    text = str(model.wounds)
    shade = "warning" if is_hurt else "ink"
    if model.is_down:
        text = "†" if model.incapacity is Incapacity.DEAD else "–"
        shade = "faint"
    painter.setFont(theme.font(0.93, bold=is_hurt))
    painter.setPen(theme.colour(shade))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
