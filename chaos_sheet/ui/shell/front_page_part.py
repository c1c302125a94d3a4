"""One titled list of the front page, on the screen."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QFontMetrics, QMouseEvent
from PySide6.QtWidgets import QWidget

from chaos_sheet.domain.front_page.parts import Item, Part
from chaos_sheet.domain.sheets.blocks import Rule
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, row
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.widgets.rich_list import RichList, left_margin


class PartView(QWidget):
    """A heading with links beside it, and the first `most` open items of a part.

    If `unfolds`, one of the links shows every item, with those that are ticked off.
    """

    opened = Signal(str)
    """The id of the subject or place that the GM has opened."""
    ticked = Signal(object, bool)
    """An item's rule, and whether it is now ticked."""

    def __init__(self, most: int, links: Sequence[QWidget] = (), unfolds: bool = True) -> None:
        super().__init__()
        self._most = most
        self._unfolds = unfolds
        self._part = Part("", "", (), "")
        self._shown: list[Item] = []
        self._just_ticked: set[Rule] = set()
        """These stay in view, so that the rows do not move under the pointer."""
        self._is_unfolded = False
        self.heading = Heading()
        self.list = _LinkList()
        self.when_empty = label(style="faint", font=theme.font(0.93, italic=True))
        self.when_empty.setIndent(4)
        self.more = button("", self._fold_or_unfold, style="link")
        self._links = row(STRETCH, self.more, *links, spacing=0)
        self.heading.setLayout(self._links)
        self.setLayout(column(self.heading, self.when_empty, self.list, spacing=3))
        self.list.activated.connect(self._open)
        self.list.items.toggled.connect(self._tick)

    def show_part(self, part: Part) -> None:
        self._part = part
        self._show_title(part.title)
        wanted = [item for item in part.items if not item.ticked or item.rule in self._just_ticked]
        folded = wanted[: self._most + len(self._just_ticked)]
        self._shown = list(part.items) if self._is_unfolded else folded
        self.list.show_items([_rich_item(item, part.tip) for item in self._shown])
        self.list.setVisible(bool(self._shown))
        self.when_empty.setText(part.when_empty)
        self.when_empty.setVisible(not self._shown)
        self.more.setText("Show fewer" if self._is_unfolded else f"Show all {len(part.items)}")
        self.more.setVisible(self._unfolds and len(folded) < len(part.items))

    def start_afresh(self) -> None:
        """Folds the list, and lets go of the items that have been ticked off."""
        if self._is_unfolded or self._just_ticked:
            self._is_unfolded = False
            self._just_ticked.clear()
            self.show_part(self._part)

    def _show_title(self, title: str) -> None:
        self.heading.set_text(title)
        self.list.setAccessibleName(title)
        title_width = self.heading.fontMetrics().horizontalAdvance(title)
        self._links.setContentsMargins(title_width + 8, 0, 0, 0)

    def _fold_or_unfold(self) -> None:
        self._is_unfolded = not self._is_unfolded
        self.show_part(self._part)

    def _open(self, index: QModelIndex) -> None:
        if id := self._shown[index.row()].rule.leads_to:
            self.opened.emit(id)

    def _tick(self, row_number: int, ticked: bool) -> None:
        rule = self._shown[row_number].rule
        if not self._is_unfolded:
            self._just_ticked.add(rule)
        self.ticked.emit(rule, ticked)


class _LinkList(RichList):
    """A list in which one click on an accented name at the start of a row activates the row."""

    def __init__(self) -> None:
        super().__init__("", fitted=True)
        self.setMouseTracking(True)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        shapes = Qt.CursorShape
        is_on_link = self._is_on_link(event.position().toPoint())
        self.viewport().setCursor(shapes.PointingHandCursor if is_on_link else shapes.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point = event.position().toPoint()
        if event.button() is Qt.MouseButton.LeftButton and self._is_on_link(point):
            self.activated.emit(self.indexAt(point))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Counts as one more click, so that two clicks in a box do not leave the page."""
        self.mousePressEvent(event)

    def _is_on_link(self, point: QPoint) -> bool:
        index = self.indexAt(point)
        if not index.isValid():
            return False
        item = self.items.rows[index.row()]
        name, style = item.lines[0].runs[0]
        metrics = QFontMetrics(theme.font(bold=True))
        top = self.visualRect(index).top() + self.gap
        link = QRect(left_margin(item), top, metrics.horizontalAdvance(name), metrics.height())
        return style is TextStyle.ACCENT and link.contains(point)


def _rich_item(item: Item, tip: str) -> RichItem:
    rule = item.rule
    name_style = TextStyle.ACCENT if rule.leads_to else TextStyle.NAME
    line = RichLine(((f"{rule.name}: ", name_style), (rule.text, TextStyle.BODY)))
    return RichItem((line,), "\n\n".join(filter(None, (rule.why, tip))), ticked=item.ticked)
