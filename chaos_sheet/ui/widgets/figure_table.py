"""A table of figures that is as tall as its rows."""

from collections.abc import Sequence
from functools import cache, lru_cache

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QSpinBox,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from chaos_sheet.domain.sheets.blocks import Figure
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import Index
from chaos_sheet.ui.models.figures import FigureModel
from chaos_sheet.ui.widgets.number_box import NumberBox
from chaos_sheet.ui.widgets.painted import cell_of

_PAD = 4
_BOX = 12
_MOST_TYPED = 999


class FigureTable(QTableView):
    """With a `scale`, it is a stat line: even, centred columns under a first row of that size."""

    def __init__(
        self, name: str, scale: float | None = None, editable_rows: Sequence[str] = ()
    ) -> None:
        super().__init__()
        self.figures = FigureModel(self, editable_rows)
        self.gods_colour: str | None = None
        self.scale = scale
        self._shown: object = None
        self._title_sizes: dict[str, QSize] = {}
        self.setAccessibleName(name)
        self.setModel(self.figures)
        self.setItemDelegate(_Delegate(self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().setVisible(bool(editable_rows))
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setFont(theme.font(0.86))
            header.setMinimumSectionSize(16)
            header.setHighlightSections(False)
            header.setSectionsClickable(False)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        if scale is None:
            self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)

    def show_figures(
        self, columns: Sequence[str], rows: Sequence[Sequence[Figure]], gods_colour: str | None
    ) -> None:
        if self._shown == (columns, rows, gods_colour):
            return
        self._shown = (columns, rows, gods_colour)
        self.gods_colour = gods_colour
        self.figures.replace(rows, columns)
        self.clearSpans()
        for row in filter(self.figures.is_note, range(len(rows))):
            self.setSpan(row, 0, 1, len(columns))
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._lay_out()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    @property
    def flags(self) -> int:
        if self.scale is not None:
            return Qt.AlignmentFlag.AlignCenter.value
        return Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextWordWrap.value

    def font_of(self, row: int, column: int) -> tuple[float, bool]:
        """Its scale, and whether it is bold."""
        if self.figures.is_note(row):
            return 0.9, False
        changed = self.figures.rows[row][column].changed
        if self.scale is None:
            return 1, changed or (column == 0 and len(self.figures.columns) > 2)
        return 0.9 if row else self.scale, changed

    def _lay_out(self) -> None:
        widths = self._widths()
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width)
        for row, figures in enumerate(self.figures.rows):
            across = [sum(widths)] if self.figures.is_note(row) else widths
            cells = enumerate(zip(figures, across, strict=False))
            heights = (
                _height(f.value, *self.font_of(row, n), width, self.flags)
                for n, (f, width) in cells
            )
            self.setRowHeight(row, max(heights, default=0))
        header_height = self._title_size(len(widths) - 1).height() if widths else 0
        self.horizontalHeader().setFixedHeight(header_height)
        self.setFixedHeight(header_height + self.verticalHeader().length())

    def _title_size(self, column: int) -> QSize:
        """Remembered, as Qt works it out by asking the model for many roles."""
        title = self.figures.columns[column]
        if title not in self._title_sizes:
            self.horizontalHeader().ensurePolished()
            self._title_sizes[title] = self.horizontalHeader().sectionSizeFromContents(column)
        return self._title_sizes[title]

    def _widths(self) -> list[int]:
        """Narrow columns get what they need, and the wordy ones share the rest."""
        count = len(self.figures.columns)
        left = self.viewport().width()
        if self.scale is not None:
            return [left * (n + 1) // count - left * n // count for n in range(count)]
        metrics = _metrics(1, True)
        full = [row for row in self.figures.rows if len(row) == count]
        needs = [
            max([0, *(metrics.horizontalAdvance(r[n].value) + _BOX * r[n].boxes for r in full)])
            for n in range(count)
        ]
        needs = [max(need + 3 * _PAD, self._title_size(n).width()) for n, need in enumerate(needs)]
        widths = [0] * count
        for done, n in enumerate(sorted(range(count), key=needs.__getitem__)):
            widths[n] = min(needs[n], left // (count - done))
            left -= widths[n]
        return [width + left // count for width in widths]


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: FigureTable) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view = self._view
        rect = cell_of(option)
        row = index.row()
        column = index.column()
        figure = view.figures.rows[row][column]
        painter.save()
        if view.hasFocus() and index == view.currentIndex():
            painter.fillRect(rect, theme.colour("selected"))
        painter.setPen(theme.colour("line"))
        below = row + 1
        if not (below < len(view.figures.rows) and view.figures.is_note(below)):
            painter.drawLine(rect.bottomLeft(), rect.bottomRight())
        lesser = (view.scale is not None and row > 0) or view.figures.is_note(row)
        shade = theme.colour("faint" if lesser else "ink")
        painter.setPen(theme.accent(view.gods_colour) if figure.changed else shade)
        scale, bold = view.font_of(row, column)
        painter.setFont(theme.font(scale, bold=bold))
        pad = _PAD if view.scale is None else 0
        painter.drawText(rect.adjusted(pad, 0, -pad, -1), view.flags, figure.value)
        if figure.boxes:
            self._draw_boxes(painter, rect, figure)
        painter.restore()

    def _draw_boxes(self, painter: QPainter, rect: QRect, figure: Figure) -> None:
        step = min(_BOX, rect.width() // max(1, figure.boxes))
        shade = theme.accent(self._view.gods_colour)
        for n in range(figure.boxes):
            painter.setPen(shade)
            painter.setBrush(shade if n < figure.ticked else Qt.BrushStyle.NoBrush)
            painter.drawRect(
                rect.left() + n * step, rect.center().y() - step // 2, step - 3, step - 3
            )

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = NumberBox(parent)
        editor.setRange(0, max(_MOST_TYPED, int(index.data())))
        editor.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        editor.setAlignment(Qt.AlignmentFlag.AlignCenter)
        return editor


@lru_cache(maxsize=4096)
def _height(text: str, scale: float, bold: bool, width: int, flags: int) -> int:
    room = QRect(0, 0, width - 2 * _PAD, 10_000)
    return _metrics(scale, bold).boundingRect(room, flags, text).height() + _PAD + 1


@cache
def _metrics(scale: float, bold: bool) -> QFontMetrics:
    return QFontMetrics(theme.font(scale, bold=bold))
