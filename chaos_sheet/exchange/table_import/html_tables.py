"""Reads HTML tables, in a web page or in Markdown."""

import re
from collections.abc import Sequence
from html.parser import HTMLParser

from attrs import evolve

from chaos_sheet.exchange.table_import import split_grids
from chaos_sheet.exchange.table_import.markup import normalise_whitespace
from chaos_sheet.exchange.table_import.types import (
    MAX_COLUMNS,
    CellGrid,
    GridRow,
    GridShape,
    SourceLine,
)
from chaos_sheet.exchange.user_input import ReadError

HTML_START = re.compile(r"\s*(?:<[^<>]{1,200}>\s*){0,9}?<(?:table|html)\b", re.I)
_OUTER_TAG = re.compile(r"<(/?)(?:table|html)\b", re.I)
_TITLES = ("caption", "h1", "h2", "h3", "h4", "h5", "h6")
_BREAKS = ("br", "p", "div", "li", "tr")


def end_of_html(lines: Sequence[SourceLine], start: int) -> int:
    """Returns the index of the line after the table, or the whole page, that begins at `start`."""
    depth = 0
    for index in range(start, len(lines)):
        for slash in _OUTER_TAG.findall(lines[index].text):
            depth += -1 if slash else 1
        if depth <= 0:
            return index + 1
    return len(lines)


def read_html(lines: Sequence[SourceLine]) -> list[CellGrid]:
    parser = _TableParser(lines)
    try:
        parser.feed("\n".join(line.text for line in lines) + "\n")
    except AssertionError as error:
        # This is how the parser reports a declaration that it does not know, such as "<![x".
        place = lines[parser.getpos()[0] - 1].place
        raise ReadError(f"{place}: this is not valid HTML.") from error
    parser.end_table()
    return parser.grids


class _TableParser(HTMLParser):
    """Collects the cells of tables. A table inside a cell is part of that cell's text."""

    def __init__(self, lines: Sequence[SourceLine]) -> None:
        super().__init__()
        self.grids: list[CellGrid] = []
        self._lines = lines
        self._depth = 0
        self._title: list[str] = []
        self._words: list[str] = []
        """The pieces of the title or the cell that is being read."""
        self._cells: list[list[str]] = []
        self._records: list[GridRow] = []
        self._row_start = 0
        self._table_start = 0
        self._shape = GridShape.CELLS
        self._covered_until: dict[int, int] = {}
        """For each column, the first row below the last cell that spans several rows."""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self._depth += 1
            if self._depth == 1:
                self._table_start = self.getpos()[0] - 1
        elif tag in ("td", "th") and self._depth == 1:
            self._start_cell(dict(attrs))
            if tag == "th" and not self._records:
                self._shape = GridShape.HEADED
        elif tag == "tr" and self._depth == 1:
            self._end_row()
        elif tag in _TITLES and not self._cells:
            self._title = []
            self._words = self._title
        elif tag in _BREAKS:
            self._words.append("\n")
        elif tag == "td":
            self._words.append(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag == "table" and self._depth > 0:
            self._depth -= 1
            if self._depth == 0:
                self.end_table()
        elif tag == "tr" and self._depth == 1:
            self._end_row()
        elif tag in _TITLES and not self._cells:
            self._words = []

    def handle_data(self, data: str) -> None:
        self._words.append(data.replace("\n", " "))

    def end_table(self) -> None:
        self._end_row()
        title = " ".join(normalise_whitespace("".join(self._title)).split())
        in_rows = {line for record in self._records for line in record.lines}
        lines = self._lines[self._table_start : self.getpos()[0]]
        frame = tuple(line for line in lines if line not in in_rows)
        for grid in split_grids.cut(self._records, self._shape):
            self.grids.append(evolve(grid, title=title, frame=frame))
        self._title = []
        self._records = []
        self._shape = GridShape.CELLS
        self._covered_until = {}

    def _start_cell(self, attributes: dict[str, str | None]) -> None:
        row = len(self._records)
        while self._covered_until.get(len(self._cells), 0) > row:
            self._cells.append([])
        self._covered_until[len(self._cells)] = row + _span(attributes.get("rowspan"))
        self._words = []
        self._cells.append(self._words)
        self._cells += [[] for _ in range(_span(attributes.get("colspan")) - 1)]
        split_grids.check_width(len(self._cells), self._lines[self._row_start].place)

    def _end_row(self) -> None:
        line_number = self.getpos()[0]
        if self._cells:
            cells = tuple(normalise_whitespace("".join(cell)) for cell in self._cells)
            self._records.append(GridRow(cells, tuple(self._lines[self._row_start : line_number])))
        self._cells = []
        self._words = []
        self._row_start = line_number - 1


def _span(written: str | None) -> int:
    """Returns how many rows or columns a cell takes."""
    if written and written.isdecimal() and len(written) < 4:
        return min(int(written), MAX_COLUMNS)
    return 1
