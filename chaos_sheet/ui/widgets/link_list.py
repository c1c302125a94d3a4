"""A list of styled text in which names can be clicked."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QModelIndex, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QTextLine

from chaos_sheet.ui.models.rich_items import RichItem
from chaos_sheet.ui.widgets.rich_list import RichList
from chaos_sheet.ui.widgets.text_lengths import qt_length
from chaos_sheet.ui.widgets.wrapped_text import Colours, WrappedText

Targets = Mapping[int, str]
"""The ids that the runs of an item's first line lead to, by the number of the run."""


class LinkList(RichList):
    """A fitted list whose rows have links. Enter follows a row's first."""

    link_followed = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__(name, fitted=True)
        self._targets: Sequence[Targets] = ()
        self.setMouseTracking(True)
        self.activated.connect(self._follow_first)

    def show_linked(self, items: Sequence[RichItem], targets: Sequence[Targets]) -> None:
        self._targets = targets
        self.show_items(items)

    def target_at(self, point: QPoint) -> str | None:
        """Returns the id that the text at a point of the viewport leads to, if any."""
        index = self.indexAt(point)
        if not index.isValid():
            return None
        item = self.items.rows[index.row()]
        text = _MeasuredText(item.lines, self.text_width(item), Colours.of(self.gods_colour))
        position = text.position_at(QPointF(point) - self.text_corner(item, self.visualRect(index)))
        if position is None:
            return None
        for number, (words, _) in enumerate(item.lines[0].runs):
            position -= qt_length(words)
            if position < 0:
                return self._targets[index.row()].get(number)
        return None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        shapes = Qt.CursorShape
        target = self.target_at(event.position().toPoint())
        self.viewport().setCursor(shapes.PointingHandCursor if target else shapes.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        target = self.target_at(event.position().toPoint())
        super().mouseReleaseEvent(event)
        if target and event.button() is Qt.MouseButton.LeftButton:
            self.link_followed.emit(target)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Counts as one more click, so that two clicks in a tick box follow no link."""
        self.mousePressEvent(event)

    def _follow_first(self, index: QModelIndex) -> None:
        if targets := self._targets[index.row()]:
            self.link_followed.emit(targets[min(targets)])


class _MeasuredText(WrappedText):
    def position_at(self, point: QPointF) -> int | None:
        """Returns the position in the first line of the character at a point, if there is one."""
        layout = self._layouts[0]
        for line in map(layout.lineAt, range(layout.lineCount())):
            if line.naturalTextRect().contains(point):
                return line.xToCursor(point.x(), QTextLine.CursorPosition.CursorOnCharacter)
        return None
