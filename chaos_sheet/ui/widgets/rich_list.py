"""A list of passages, wrapped to its width."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractItemModel, QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import Index, Role
from chaos_sheet.ui.models.rich_items import RICH_ITEM, RichItem, RichItemModel
from chaos_sheet.ui.widgets.painted import cell_of
from chaos_sheet.ui.widgets.wrapped_text import Colours, WrappedText, wrapped_text

_SIDE = 4
_BOX = 32
_LEAST_WIDTH = 120


class RichList(QListView):
    """A `fitted` one is as tall as its rows, and leaves scrolling to the page around it."""

    def __init__(
        self, name: str, fitted: bool = False, gap: int = 3, keeps_current: bool = False
    ) -> None:
        super().__init__()
        self.items = RichItemModel(self)
        self.gods_colour: str | None = None
        self.row_sizes: dict[int, QSize] = {}
        self._fitted = fitted
        self._gap = gap
        self.keeps_current = keeps_current
        self.setAccessibleName(name)
        self.setModel(self.items)
        self.setItemDelegate(_Delegate(self, gap))
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A scroll bar that came and went would rewrap the rows, and so come and go again.
        bars = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(
            bars.ScrollBarAlwaysOff if fitted else bars.ScrollBarAlwaysOn
        )
        self.verticalScrollBar().rangeChanged.connect(self._enable_bar)
        self._enable_bar()

    def show_items(self, items: Sequence[RichItem], gods_colour: str | None = None) -> None:
        is_unchanged = gods_colour == self.gods_colour and list(items) == list(self.items.rows)
        if is_unchanged and self._fitted:
            return
        self.gods_colour = gods_colour
        # The view may ask for a size while the model is between the old rows and the new.
        self._measure(items)
        self.items.replace(items)
        self._lay_out()

    def text_of(self, item: RichItem, colours: Colours) -> WrappedText:
        width = max(self.viewport().width() - _SIDE - _left(item), _LEAST_WIDTH)
        return wrapped_text(item.lines, width, colours)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._measure(self.items.rows)
            self._lay_out()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._fitted:
            event.ignore()
        else:
            super().wheelEvent(event)

    def _enable_bar(self) -> None:
        self.verticalScrollBar().setEnabled(self.verticalScrollBar().maximum() > 0)

    def _measure(self, items: Sequence[RichItem]) -> None:
        width = self.viewport().width()
        colours = Colours.of(self.gods_colour)
        for row, item in enumerate(items):
            self.row_sizes[row] = QSize(width, self.text_of(item, colours).height + 2 * self._gap)

    def _lay_out(self) -> None:
        self.doItemsLayout()
        if self._fitted:
            rows = range(len(self.items.rows))
            self.setFixedHeight(sum(self.row_sizes[row].height() for row in rows))


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: RichList, gap: int) -> None:
        super().__init__(view)
        self._view = view
        self._gap = gap

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._view.row_sizes[index.row()]

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect = cell_of(option)
        if (
            self._view.hasFocus() or self._view.keeps_current
        ) and index == self._view.currentIndex():
            painter.fillRect(rect, theme.colour("selected"))
        painter.save()
        item = self._view.items.rows[index.row()]
        if item.ticked is not None:
            _draw_box(
                painter, QRectF(rect.left() + 8, rect.top() + self._gap + 3, 15, 15), item.ticked
            )
        corner = QPointF(rect.left() + _left(item), rect.top() + self._gap)
        self._view.text_of(item, Colours.of(self._view.gods_colour)).draw(painter, corner)
        painter.restore()

    def editorEvent(
        self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        ticked = index.data(RICH_ITEM).ticked
        if isinstance(event, QMouseEvent):
            toggles = event.type() is QEvent.Type.MouseButtonRelease and event.position().x() < _BOX
        else:
            toggles = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space
        if ticked is None or not toggles:
            return False
        state = Qt.CheckState.Unchecked if ticked else Qt.CheckState.Checked
        return model.setData(index, state, Role.CheckStateRole)

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        editor.setGeometry(cell_of(option))


def _left(item: RichItem) -> int:
    return _SIDE if item.ticked is None else _BOX


def _draw_box(painter: QPainter, box: QRectF, ticked: bool) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(theme.colour("faint"))
    painter.setBrush(theme.colour("accent" if ticked else "field"))
    painter.drawRoundedRect(box, 3, 3)
    if ticked:
        painter.setPen(QPen(theme.colour("page"), 2))
        painter.drawPolyline(
            [box.topLeft() + QPointF(*at) for at in ((3.5, 8), (6.5, 11), (11.5, 4))]
        )
