"""The print preview."""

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
    """A scrolling view of the pages that will be printed."""

    def __init__(self) -> None:
        super().__init__()
        self._page_column = _PageColumn()
        self.setAccessibleName("Preview")
        self.setWidgetResizable(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setWidget(self._page_column)

    @property
    def pages(self) -> Sequence[Page]:
        return self._page_column.pages

    def show_pages(self, pages: Sequence[Page]) -> None:
        self._page_column.show_pages(pages)


class _PageColumn(QWidget):
    """A widget that draws the pages one under another, scaled to its width."""

    def __init__(self) -> None:
        super().__init__()
        self.pages: Sequence[Page] = ()

    def show_pages(self, pages: Sequence[Page]) -> None:
        self.pages = pages
        self._fit_height()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_height()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            for number, page in enumerate(self.pages):
                rect = self._page_rect(number)
                if rect.intersects(event.rect()):
                    painter.save()
                    painter.setPen(theme.colour("line"))
                    painter.setBrush(QColor(colours()["paper"]["page"]))
                    painter.drawRect(rect)
                    painter.translate(rect.topLeft())
                    x_scale = rect.width() / page.size.width()
                    y_scale = rect.height() / page.size.height()
                    painter.scale(x_scale, y_scale)
                    page.draw(painter)
                    painter.restore()

    def _page_rect(self, number: int) -> QRectF:
        size = self.pages[0].size
        width = max(100, self.width() - 2 * _GAP)
        height = round(width * size.height() / size.width())
        return QRectF(_GAP, _GAP + number * (height + _GAP), width, height)

    def _fit_height(self) -> None:
        if self.pages:
            # The column ends where one more page would begin.
            next_page = self._page_rect(len(self.pages))
            self.setFixedHeight(round(next_page.top()))
        else:
            self.setFixedHeight(1)
