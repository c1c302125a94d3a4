"""A table of figures that is as tall as its rows."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise

from PySide6.QtCore import QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QSpinBox,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from chaos_sheet.domain.sheets.blocks import WHITE_DIE, Figure
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import Index
from chaos_sheet.ui.models.figures import FigureModel
from chaos_sheet.ui.widgets.number_box import NumberBox
from chaos_sheet.ui.widgets.painted import option_rect

_PADDING = 4
_BOX_WIDTH = 12
_LARGEST_TYPED = 999
_CENTRED = Qt.AlignmentFlag.AlignCenter.value
_WRAPPED = Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextWordWrap.value


class FigureTable(QTableView):
    """A table of figures that is as tall as its rows, and so never scrolls.

    With a `scale` it is a stat line: its columns are centred, and equal if there is room, and its
    first row is in a font of that scale.
    """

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
        self.setItemDelegate(_FigureDelegate(self))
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
        else:
            self.horizontalHeader().setObjectName("centred")

    def show_figures(
        self, columns: Sequence[str], rows: Sequence[Sequence[Figure]], gods_colour: str | None
    ) -> None:
        if self._shown == (columns, rows, gods_colour):
            return
        self._shown = (columns, rows, gods_colour)
        self.gods_colour = gods_colour
        self.figures.replace(rows, columns)
        self.clearSpans()
        for row in range(len(rows)):
            if self.figures.is_note(row):
                self.setSpan(row, 0, 1, len(columns))
        self._lay_out()

    def set_scale(self, scale: float) -> None:
        if scale != self.scale:
            self.scale = scale
            self._lay_out()

    def fit_text(self) -> None:
        self._title_sizes.clear()
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._lay_out()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    @property
    def flags(self) -> int:
        """Qt's alignment and wrapping flags for the text of a cell."""
        return _WRAPPED if self.scale is None else _CENTRED

    def font_of(self, row: int, column: int) -> tuple[float, bool]:
        """Returns the scale of a cell's font, and whether it is bold."""
        if self.figures.is_note(row):
            return 0.9, False
        changed = self.figures.rows[row][column].changed
        if self.scale is None:
            is_row_title = column == 0 and len(self.figures.columns) > 2
            return 1, changed or is_row_title
        if row == 0:
            return self.scale, changed
        return 0.9, changed

    def _lay_out(self) -> None:
        # Told of each new size, the table would paint itself a second time, a moment later.
        with QSignalBlocker(self.horizontalHeader()), QSignalBlocker(self.verticalHeader()):
            self._size_cells()
        count = len(self.figures.columns)
        header_height = self._title_size(count - 1).height() if count else 0
        self.horizontalHeader().setFixedHeight(header_height)
        self.setFixedHeight(header_height + self.verticalHeader().length())
        self.doItemsLayout()

    def _size_cells(self) -> None:
        widths = self._column_widths()
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width)
        for row, figures in enumerate(self.figures.rows):
            cell_widths = [sum(widths)] if self.figures.is_note(row) else widths
            heights = []
            for column, (figure, width) in enumerate(zip(figures, cell_widths, strict=False)):
                scale, bold = self.font_of(row, column)
                heights.append(_cell_height(figure.value, scale, bold, width, self.flags))
            self.setRowHeight(row, max(heights, default=0))

    def _title_size(self, column: int) -> QSize:
        """Returns the size of a column's title. It is cached, as Qt is slow to work it out."""
        title = self.figures.columns[column]
        if title not in self._title_sizes:
            self.horizontalHeader().ensurePolished()
            self._title_sizes[title] = self.horizontalHeader().sectionSizeFromContents(column)
        return self._title_sizes[title]

    def _column_widths(self) -> list[int]:
        """Returns the widths: narrow columns get what they need, and wide ones share the rest."""
        count = len(self.figures.columns)
        available = self.viewport().width()
        if self.scale is not None:
            needed = self._stat_widths()
            if max(needed, default=0) * count > available:
                spare = (available - sum(needed)) // count
                return [width + spare for width in needed]
            edges = [available * column // count for column in range(1, count + 1)]
            return [right - left for left, right in pairwise([0, *edges])]
        needed = self._needed_widths()
        narrowest_first = sorted(range(count), key=needed.__getitem__)
        widths = [0] * count
        for columns_done, column in enumerate(narrowest_first):
            equal_share = available // (count - columns_done)
            widths[column] = min(needed[column], equal_share)
            available -= widths[column]
        # Whatever is still unused is shared equally.
        return [width + available // count for width in widths]

    def _stat_widths(self) -> list[int]:
        """Returns how wide each column of a stat line must be for its title and its figure."""
        assert self.scale is not None
        widths = [_text_width(title, 0.86) for title in self.figures.columns]
        for figures in self.figures.rows[:1]:
            for column, figure in enumerate(figures):
                widths[column] = max(widths[column], _text_width(figure.value, self.scale))
        return widths

    def _needed_widths(self) -> list[int]:
        """Returns how wide each column must be for none of its text to wrap."""
        count = len(self.figures.columns)
        metrics = _metrics(1, True)
        full_rows = [row for row in self.figures.rows if len(row) == count]
        needed = []
        for column in range(count):
            cell_widths = (
                metrics.horizontalAdvance(row[column].value) + _BOX_WIDTH * row[column].boxes
                for row in full_rows
            )
            widest_cell = max([0, *cell_widths])
            needed.append(max(widest_cell + 3 * _PADDING, self._title_size(column).width()))
        return needed


class _FigureDelegate(QStyledItemDelegate):
    def __init__(self, view: FigureTable) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view = self._view
        rect = option_rect(option)
        row = index.row()
        column = index.column()
        figure = view.figures.rows[row][column]
        painter.save()
        if view.hasFocus() and index == view.currentIndex():
            painter.fillRect(rect, theme.colour("selected"))
        painter.setPen(theme.colour("line"))
        below = row + 1
        has_note_below = below < len(view.figures.rows) and view.figures.is_note(below)
        if not has_note_below:
            painter.drawLine(rect.bottomLeft(), rect.bottomRight())
        is_faint = (view.scale is not None and row > 0) or view.figures.is_note(row)
        plain_colour = theme.colour("faint" if is_faint else "ink")
        # In the accent colour, white dice could be taken for red ones.
        has_accent = figure.changed and WHITE_DIE not in figure.value
        painter.setPen(theme.accent(view.gods_colour) if has_accent else plain_colour)
        scale, bold = view.font_of(row, column)
        painter.setFont(theme.font(scale, bold=bold))
        padding = _PADDING if view.scale is None else 0
        painter.drawText(rect.adjusted(padding, 0, -padding, -1), view.flags, figure.value)
        if figure.boxes:
            self._draw_boxes(painter, rect, figure)
        painter.restore()

    def _draw_boxes(self, painter: QPainter, rect: QRect, figure: Figure) -> None:
        step = min(_BOX_WIDTH, rect.width() // max(1, figure.boxes))
        accent = theme.accent(self._view.gods_colour)
        for number in range(figure.boxes):
            painter.setPen(accent)
            painter.setBrush(accent if number < figure.ticked else Qt.BrushStyle.NoBrush)
            x = rect.left() + number * step
            y = rect.center().y() - step // 2
            painter.drawRect(x, y, step - 3, step - 3)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = NumberBox(parent)
        editor.setRange(0, max(_LARGEST_TYPED, int(index.data())))
        editor.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        editor.setAlignment(Qt.AlignmentFlag.AlignCenter)
        return editor


@theme.depends_on_text_size
@lru_cache(maxsize=4096)
def _cell_height(text: str, scale: float, bold: bool, width: int, flags: int) -> int:
    bounds = QRect(0, 0, width - 2 * _PADDING, 10_000)
    return _metrics(scale, bold).boundingRect(bounds, flags, text).height() + _PADDING + 1


@theme.depends_on_text_size
@lru_cache(maxsize=512)
def _text_width(text: str, scale: float) -> int:
    return _metrics(scale, False).horizontalAdvance(text) + _PADDING


@theme.depends_on_text_size
@cache
def _metrics(scale: float, bold: bool) -> QFontMetrics:
    return QFontMetrics(theme.font(scale, bold=bold))
