"""A list view of styled text, wrapped to its width."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractItemModel, QEvent, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QListView,
    QScrollArea,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import Index, Role
from chaos_sheet.ui.models.rich_items import RICH_ITEM, RichItem, RichItemModel
from chaos_sheet.ui.text_size import scaled
from chaos_sheet.ui.widgets.painted import option_rect
from chaos_sheet.ui.widgets.wrapped_text import Colours, WrappedText, wrapped_text
from chaos_sheet.ui.widgets.wrapping_edit import WrappingEdit

_SIDE_MARGIN = 4
_TICK_BOX_MARGIN = 32
_MIN_TEXT_WIDTH = 120
_TICK_POINTS = ((3.5, 8), (6.5, 11), (11.5, 4))
"""The points of a tick mark, from the top left of its box."""


class RichList(QListView):
    """A list of `RichItem`s, wrapped to its width.

    If `fitted`, it is as tall as its rows, and leaves scrolling to the page around it. `gap` is the
    space above and below each row. `keeps_current` highlights the current row even without focus.
    """

    def __init__(
        self, name: str, fitted: bool = False, gap: int = 3, keeps_current: bool = False
    ) -> None:
        super().__init__()
        self.items = RichItemModel(self)
        self.gods_colour: str | None = None
        self.row_sizes: dict[int, QSize] = {}
        self._fitted = fitted
        self.gap = gap
        self.keeps_current = keeps_current
        self.setAccessibleName(name)
        self.setModel(self.items)
        self.setItemDelegate(_RichItemDelegate(self))
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A scroll bar that came and went would rewrap the rows, and so come and go again.
        if fitted:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        else:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().rangeChanged.connect(self._enable_scroll_bar)
        self._enable_scroll_bar()

    def show_items(self, items: Sequence[RichItem], gods_colour: str | None = None) -> None:
        is_unchanged = gods_colour == self.gods_colour and list(items) == list(self.items.rows)
        if is_unchanged and self._fitted:
            return
        self.gods_colour = gods_colour
        # The view may ask for a size while the model is between the old rows and the new.
        self._measure_rows(items)
        self.items.replace(items)
        self._lay_out()

    def text_of(self, item: RichItem, colours: Colours) -> WrappedText:
        """Returns an item's text, wrapped to the list's present width."""
        return wrapped_text(item.lines, self.text_width(item), colours)

    def text_width(self, item: RichItem) -> int:
        return max(self.viewport().width() - _SIDE_MARGIN - _left_margin(item), _MIN_TEXT_WIDTH)

    def text_corner(self, item: RichItem, row_rect: QRect) -> QPointF:
        return QPointF(row_rect.left() + _left_margin(item), row_rect.top() + self.gap)

    def make_room(self, row: int, height: int) -> None:
        """Makes a row at least so high, for its editor, until that closes."""
        if height > self.row_sizes[row].height():
            self.row_sizes[row] = QSize(self.viewport().width(), height)
            self._lay_out()

    def closeEditor(self, editor: QWidget, hint: QStyledItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        self.fit_text()

    def fit_text(self) -> None:
        self._measure_rows(self.items.rows)
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.fit_text()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._fitted:
            event.ignore()
        else:
            super().wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row_before = self.currentIndex().row()
        super().keyPressEvent(event)
        if self._fitted and self.currentIndex().row() != row_before:
            self._scroll_page_to_current()

    def _scroll_page_to_current(self) -> None:
        area = self.parent()
        while area is not None and not isinstance(area, QScrollArea):
            area = area.parent()
        if area is not None and (page := area.widget()) is not None:
            rect = self.visualRect(self.currentIndex())
            middle = self.viewport().mapTo(page, rect.center())
            area.ensureVisible(middle.x(), middle.y(), 0, rect.height() // 2 + self.gap)

    def _enable_scroll_bar(self) -> None:
        self.verticalScrollBar().setEnabled(self.verticalScrollBar().maximum() > 0)

    def _measure_rows(self, items: Sequence[RichItem]) -> None:
        width = self.viewport().width()
        colours = Colours.of(self.gods_colour)
        for row, item in enumerate(items):
            height = self.text_of(item, colours).height + 2 * self.gap
            self.row_sizes[row] = QSize(width, height)

    def _lay_out(self) -> None:
        self.doItemsLayout()
        if self._fitted:
            rows = range(len(self.items.rows))
            self.setFixedHeight(sum(self.row_sizes[row].height() for row in rows))


class _RichItemDelegate(QStyledItemDelegate):
    def __init__(self, view: RichList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._view.row_sizes[index.row()]

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view = self._view
        rect = option_rect(option)
        highlights_current = view.hasFocus() or view.keeps_current
        if highlights_current and index == view.currentIndex():
            painter.fillRect(rect, theme.colour("selected"))
        painter.save()
        item = view.items.rows[index.row()]
        if item.ticked is not None:
            box = QRectF(rect.left() + 8, rect.top() + view.gap + scaled(10) - 7, 15, 15)
            _draw_tick_box(painter, box, item.ticked)
        text = view.text_of(item, Colours.of(view.gods_colour))
        text.draw(painter, view.text_corner(item, rect))
        painter.restore()

    def editorEvent(
        self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        ticked = index.data(RICH_ITEM).ticked
        if isinstance(event, QMouseEvent):
            is_release = event.type() is QEvent.Type.MouseButtonRelease
            toggles = is_release and event.position().x() < _TICK_BOX_MARGIN
        else:
            toggles = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space
        if ticked is None or not toggles:
            return False
        state = Qt.CheckState.Unchecked if ticked else Qt.CheckState.Checked
        return model.setData(index, state, Role.CheckStateRole)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = WrappingEdit(parent)
        row = index.row()
        editor.entered.connect(lambda: self._finish(editor))
        editor.height_changed.connect(lambda height: self._view.make_room(row, height))
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        assert isinstance(editor, WrappingEdit)
        editor.setPlainText(index.data(Role.EditRole))
        editor.selectAll()

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, WrappingEdit)
        model.setData(index, " ".join(editor.toPlainText().split()), Role.EditRole)

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        editor.setGeometry(option_rect(option))

    def _finish(self, editor: QWidget) -> None:
        self.commitData.emit(editor)
        self.closeEditor.emit(editor, QStyledItemDelegate.EndEditHint.NoHint)


def _left_margin(item: RichItem) -> int:
    return _SIDE_MARGIN if item.ticked is None else _TICK_BOX_MARGIN


def _draw_tick_box(painter: QPainter, box: QRectF, ticked: bool) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(theme.colour("faint"))
    painter.setBrush(theme.colour("accent" if ticked else "field"))
    painter.drawRoundedRect(box, 3, 3)
    if ticked:
        painter.setPen(QPen(theme.colour("page"), 2))
        painter.drawPolyline([box.topLeft() + QPointF(x, y) for x, y in _TICK_POINTS])
