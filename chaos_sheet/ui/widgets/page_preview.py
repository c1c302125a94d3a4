"""Pages on the screen."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from chaos_sheet.printing.fonts_and_colours import colours
from chaos_sheet.printing.primitives import Page
from chaos_sheet.ui import theme
from chaos_sheet.ui.widgets.painted import painting

_GAP = 18


class PagePreview(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self._leaves = _Leaves()
        self.setAccessibleName("Preview")
        self.setWidgetResizable(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setWidget(self._leaves)

    @property
    def pages(self) -> Sequence[Page]:
        return self._leaves.pages

    def show_pages(self, pages: Sequence[Page]) -> None:
        self._leaves.show_pages(pages)


class _Leaves(QWidget):
    """The very pages that will be printed, one under another."""

    def __init__(self) -> None:
        super().__init__()
        self.pages: Sequence[Page] = ()

    def show_pages(self, pages: Sequence[Page]) -> None:
        self.pages = pages
        self._fit()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            for number, page in enumerate(self.pages):
                leaf = self._leaf(number)
                if leaf.intersects(event.rect()):
                    painter.save()
                    painter.setPen(theme.colour("line"))
                    painter.setBrush(QColor(colours()["paper"]["page"]))
                    painter.drawRect(leaf)
                    painter.translate(leaf.topLeft())
                    painter.scale(
                        leaf.width() / page.size.width(), leaf.height() / page.size.height()
                    )
                    page.draw(painter)
                    painter.restore()

    def _leaf(self, number: int) -> QRectF:
        size = self.pages[0].size
        width = max(100, self.width() - 2 * _GAP)
        height = round(width * size.height() / size.width())
        return QRectF(_GAP, _GAP + number * (height + _GAP), width, height)

    def _fit(self) -> None:
        self.setFixedHeight(round(self._leaf(len(self.pages)).top()) if self.pages else 1)
