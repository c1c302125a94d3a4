"""Reads Excel and OpenDocument workbooks."""

import re
import zlib
from collections.abc import Iterator, Sequence
from datetime import datetime
from io import BytesIO
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from attrs import evolve

from chaos_sheet.exchange.table_import.csv_text import read_records
from chaos_sheet.exchange.table_import.types import (
    MAX_CELLS,
    MAX_LINES,
    CellGrid,
    Cells,
    GridRow,
    SourceLine,
)
from chaos_sheet.exchange.user_input import ReadError

MAX_UNPACKED_MEGABYTES = 100
_REFERENCE = re.compile(r"([A-Za-z]{1,9})(\d{1,12})")
_UNNAMED = re.compile(r"(?:sheet|tabelle|feuille?|foglio|hoja|arkusz) ?\d*", re.I)


def read_workbook(data: bytes) -> Cells:
    """Returns the grids on every sheet. A sheet's name is the title of those that have none."""
    lines: list[SourceLine] = []
    grids: list[CellGrid] = []
    for name, records in sheets_in(data, from_first_cell=False):
        cells = read_records(records)
        title = "" if _UNNAMED.fullmatch(name) else name
        lines += cells.lines
        grids += [evolve(grid, title=grid.title or title) for grid in cells.grids]
    return Cells(lines, grids)


def sheets_in(data: bytes, from_first_cell: bool) -> Iterator[tuple[str, list[GridRow]]]:
    """Yields the name and the rows of each sheet.

    Unless `from_first_cell`, the empty rows and columns before a sheet's contents are left out.
    """
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _check_size(data)
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            top = 1
            if sheet.start and not from_first_cell:
                top += sheet.start[0]
            rows = enumerate(sheet.to_python(skip_empty_area=not from_first_cell), start=top)
            yield name, [_record(f'sheet "{name}" row {number}', row) for number, row in rows]
    except (
        CalamineError,
        BadZipFile,
        expat.ExpatError,
        zlib.error,
        EOFError,
        RuntimeError,
        OSError,
    ) as error:
        raise ReadError(f"it is damaged, or is no .xlsx or .ods workbook ({error}).") from error


def _record(place: str, values: Sequence[object]) -> GridRow:
    cells = tuple(map(_text, values))
    return GridRow(cells, (SourceLine(place, " | ".join(filter(None, cells))),))


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value).strip()


def _check_size(data: bytes) -> None:
    """Raises `ReadError` if the workbook would take too much memory to read."""
    with ZipFile(BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 1_000_000:
            raise ReadError(f"it unpacks to more than the limit of {MAX_UNPACKED_MEGABYTES} MB.")
        extent = _Extent()
        for name in archive.namelist():
            if name == "content.xml" or ("worksheets/" in name and name.endswith(".xml")):
                parser = expat.ParserCreate()
                parser.StartElementHandler = extent.start_element
                with archive.open(name) as part:
                    parser.ParseFile(part)


class _Extent:
    """An XML handler that measures how far a workbook's cells reach.

    Calamine allocates every cell up to the farthest, so this is checked before it runs.
    """

    def __init__(self) -> None:
        self._sheets = 0
        self._earlier_cells = 0
        self._height = 0
        self._width = 0
        self._row = 0
        self._column = 0

    def start_element(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "worksheet" | "table":
                self._sheets += 1
                self._earlier_cells += self._height * self._width
                self._row = 0
                self._height = 0
                self._width = 0
            # Excel's elements.
            case "row":
                self._row = _number(attributes, "r", self._row + 1)
                self._column = 0
            case "c":
                self._move_to(attributes.get("r", ""))
            case "v" | "is":
                self._count_filled_cell()
            # OpenDocument's elements.
            case "table-row":
                self._row += _number(attributes, "table:number-rows-repeated", 1)
                self._column = 0
            case "table-cell" | "covered-table-cell":
                self._column += _number(attributes, "table:number-columns-repeated", 1)
                if any(key.startswith("office:") for key in attributes):
                    self._count_filled_cell()

    def _move_to(self, reference: str) -> None:
        """Moves to a cell such as "B7", or to the next one if there is no reference."""
        self._column += 1
        if match := _REFERENCE.fullmatch(reference):
            self._row = int(match[2])
            self._column = 0
            for letter in match[1].upper():
                self._column = 26 * self._column + ord(letter) - ord("A") + 1

    def _count_filled_cell(self) -> None:
        self._height = max(self._height, self._row)
        self._width = max(self._width, self._column)
        if self._height > MAX_LINES or self._earlier_cells + self._height * self._width > MAX_CELLS:
            raise ReadError(
                f"sheet {self._sheets}, row {self._row:,}, column {self._column:,}: this cell is "
                f"beyond the limit of {MAX_LINES:,} rows and {MAX_CELLS:,} cells. "
                "If it is a stray, delete it."
            )


def _number(attributes: dict[str, str], key: str, otherwise: int) -> int:
    written = attributes.get(key, "")
    return int(written[:18]) if written.isdecimal() else otherwise
