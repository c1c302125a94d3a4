"""The header of the workshop's grid, which sizes the columns of each file."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from chaos_sheet.controllers.packs.cells import CHANCE, RANGE, WAS, Column
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.ui import theme
from chaos_sheet.ui.workshop.entries_model import EntriesModel

_PADDING = 10
_WIDEST = 180
_NARROWEST_NAME = 145
_NARROWEST_TEXT = 160
_MOST_ROWS_MEASURED = 200
_LONGEST_FIGURE = 5


class ColumnHeader(QHeaderView):
    """A header that fits columns to their cells, and gives the text whatever room is left.

    A width that the GM drags is stored for that file alone.
    """

    def __init__(self, grid: QTableView, entries: EntriesModel) -> None:
        super().__init__(Qt.Orientation.Horizontal, grid)
        self._entries = entries
        self._preferences = Preferences()
        self._key = ""
        self._fitted: list[int] = []
        self._dragged: dict[str, int] = {}
        self._widths_at_press: list[int] = []
        self.setSectionsClickable(True)
        self.setMinimumSectionSize(20)

    def fit(self) -> None:
        """Sizes the columns for the file that the model now has."""
        assert self._entries.file is not None
        self._key = f"column-widths/{self._entries.file.id}"
        self._dragged = {}
        for line in self._preferences.strings(self._key, ()):
            width, _, title = line.partition(" ")
            if width.isdecimal() and len(width) < 5:
                self._dragged[title] = int(width)
        self._fitted = [self._fitted_width(number) for number in range(self.count())]
        self.arrange()

    def arrange(self) -> None:
        """Applies the widths. The Was column takes no room until it has something to say."""
        columns = self._entries.layout
        if len(columns) != len(self._fitted):
            return
        for number, column in enumerate(columns):
            self.setSectionHidden(number, column == WAS and not self._entries.odds_have_changed)
            self.resizeSection(number, self._dragged.get(column.title, self._fitted[number]))
        for number, column in enumerate(columns):
            if column.key == "text" and column.title not in self._dragged:
                spare_room = max(self.width() - self.length(), 0)
                self.resizeSection(number, self.sectionSize(number) + spare_room)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if not self._widths_at_press:
            self.arrange()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._widths_at_press = self._widths()
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._widths_at_press = self._widths()
        super().mouseDoubleClickEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        widths = zip(self._entries.columns, self._widths_at_press, self._widths(), strict=False)
        changed = {title: after for title, before, after in widths if after != before}
        self._widths_at_press = []
        if changed:
            self._dragged |= changed
            lines = [f"{width} {title}" for title, width in self._dragged.items()]
            self._preferences.store_strings(self._key, lines)
            self.arrange()

    def _widths(self) -> list[int]:
        return [self.sectionSize(number) for number in range(self.count())]

    def _fitted_width(self, number: int) -> int:
        """Returns a width for the title, every short figure, and four in five of the cells."""
        column = self._entries.layout[number]
        if column.key == "text":
            return _NARROWEST_TEXT
        metrics = QFontMetrics(theme.font(bold=column.key == "name"))
        row_count = min(self._entries.rowCount(), _MOST_ROWS_MEASURED)
        texts = [self._entries.text(row, column) for row in range(row_count)]
        must_fit = [text for text in texts if column == RANGE or len(text) <= _LONGEST_FIGURE]
        must_fit += [column.title, _room_for_edits(column)]
        texts.sort(key=metrics.horizontalAdvance)
        if texts:
            must_fit.append(texts[len(texts) * 4 // 5])
        width = min(max(map(metrics.horizontalAdvance, must_fit)) + _PADDING, _WIDEST)
        return max(width, _NARROWEST_NAME) if column.key == "name" else width


def _room_for_edits(column: Column) -> str:
    """Returns a text as wide as any figure that an edit is likely to put in the column."""
    return {RANGE: "000–000", CHANCE: "0.000%", WAS: "0.000%"}.get(column, "00")
