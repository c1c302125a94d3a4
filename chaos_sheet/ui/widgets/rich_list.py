"""A list of passages, wrapped to its width."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from PySide6.QtCore import QAbstractItemModel, QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QWheelEvent,
)
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import Index, Role
from chaos_sheet.ui.models.rich_items import RICH_ITEM, RichItem, RichItemModel, TextStyle
from chaos_sheet.ui.widgets.painted import cell_of

_SIDE = 4
_BOX = 32


class RichList(QListView):
    """A `fitted` one is as tall as its rows, and leaves scrolling to the page around it."""

    def __init__(
        self, name: str, fitted: bool = False, gap: int = 3, keeps_current: bool = False
    ) -> None:
        super().__init__()
        self.items = RichItemModel(self)
        self.gods_colour: str | None = None
        self._fitted = fitted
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
        self.gods_colour = gods_colour
        self.items.replace(items)
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._lay_out()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._fitted:
            event.ignore()
        else:
            super().wheelEvent(event)

    def _enable_bar(self) -> None:
        self.verticalScrollBar().setEnabled(self.verticalScrollBar().maximum() > 0)

    def _lay_out(self) -> None:
        self.doItemsLayout()
        if self._fitted:
            self.setFixedHeight(sum(map(self.sizeHintForRow, range(len(self.items.rows)))))


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: RichList, gap: int) -> None:
        super().__init__(view)
        self._view = view
        self._gap = gap

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        height = ceil(self._document(index).size().height()) + 2 * self._gap
        return QSize(self._view.viewport().width(), height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect = cell_of(option)
        if (
            self._view.hasFocus() or self._view.keeps_current
        ) and index == self._view.currentIndex():
            painter.fillRect(rect, theme.colour("selected"))
        painter.save()
        item: RichItem = index.data(RICH_ITEM)
        if item.ticked is not None:
            _draw_box(
                painter, QRectF(rect.left() + 8, rect.top() + self._gap + 3, 15, 15), item.ticked
            )
        painter.translate(rect.left() + _left(item), rect.top() + self._gap)
        self._document(index).drawContents(painter, QRectF(0, 0, rect.width(), rect.height()))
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

    def _document(self, index: Index) -> QTextDocument:
        view = self._view
        item = self._view.items.rows[index.row()]
        shades = theme.colour("ink"), theme.colour("faint"), theme.accent(view.gods_colour)
        width = view.viewport().width() - _SIDE - _left(item)
        return _typeset(item, max(width, 120), *(shade.name() for shade in shades))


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


@lru_cache(maxsize=256)
def _typeset(item: RichItem, width: int, ink: str, faint: str, accent: str) -> QTextDocument:
    voices = {
        TextStyle.NAME: (theme.font(bold=True), ink),
        TextStyle.BODY: (theme.font(), ink),
        TextStyle.ASIDE: (theme.font(italic=True), ink),
        TextStyle.FAINT: (theme.font(0.86), faint),
        TextStyle.ACCENT: (theme.font(bold=True), accent),
    }
    document = QTextDocument()
    document.setDocumentMargin(0)
    cursor = QTextCursor(document)
    for number, line in enumerate(item.lines):
        block = QTextBlockFormat()
        block.setLeftMargin(14 * line.indented)
        if number:
            cursor.insertBlock()
        cursor.setBlockFormat(block)
        for text, voice in line.runs:
            form = QTextCharFormat()
            form.setFont(voices[voice][0])
            form.setForeground(QColor(voices[voice][1]))
            cursor.insertText(text, form)
    document.setTextWidth(width)
    return document
