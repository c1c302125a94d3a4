"""Reading and writing grids of cells that have no dice and no ranges, such as a list of spells.

The readers of `table_import` cut a grid wherever a column of numbers starts again, and close up
empty columns. A list of spells has such numbers, so here every cell stays where it was.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from io import BytesIO, StringIO
from pathlib import Path

from attrs import frozen

from chaos_sheet.errors import UserError
from chaos_sheet.exchange.decoding import decoded
from chaos_sheet.exchange.table_export import csv_text, markdown_row, markdown_text
from chaos_sheet.exchange.table_import.csv_text import find_delimiter
from chaos_sheet.exchange.table_import.markup import from_markdown, normalise_whitespace
from chaos_sheet.exchange.table_import.split_grids import check_width
from chaos_sheet.exchange.table_import.types import MAX_MEGABYTES, ReadError, SourceLine, check_rows
from chaos_sheet.exchange.table_import.workbook import read_workbook
from chaos_sheet.exchange.text_cells import without_text_mark

_MOST_BYTES = MAX_MEGABYTES * 1_000_000
_NOT_TEXT = "it is not plain text, and no .xlsx or .ods workbook. Copy the cells and paste them."
_UNDERLINE = re.compile(r"^(?=.*\|)(?=.*-)[-|:> \t]+$", re.MULTILINE)


@frozen
class PlainRow:
    """The cells of one row, and its place, such as "line 7"."""

    place: str
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


Grid = Sequence[PlainRow]


def grids_in_file(path: Path, encoding: str | None = None) -> list[Grid]:
    """Returns a grid for each sheet or Markdown table in a file, without its blank rows."""
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
        _check_size(len(data))
        if data.startswith(b"PK\x03\x04"):
            return _checked(_sheets(data))
        text, _ = decoded(data, encoding, _NOT_TEXT)
        return _checked(_text_grids(text, path.suffix.lower() in (".csv", ".tsv", ".tab")))
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}.") from error
    except ReadError as error:
        raise UserError(f"{path}: {error}") from error


def grids_in_text(text: str) -> list[Grid]:
    try:
        _check_size(len(text))
        return _checked(_text_grids(text.encode(errors="replace").decode(), is_delimited=False))
    except ReadError as error:
        raise UserError(f"The pasted text: {error}") from error


def grid_as_csv(rows: Sequence[Sequence[str]]) -> str:
    out = StringIO()
    writer = csv.writer(out)
    for row in rows:
        writer.writerow(cell if re.fullmatch(r"-?\d+", cell) else csv_text(cell) for cell in row)
    return out.getvalue()


def grid_as_markdown(title: str, about: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    header, *body = (markdown_row(tuple(row)) for row in rows)
    grid = "\n".join((header, "|" + "---|" * len(rows[0]), *body))
    paragraphs = [markdown_text(text) for text in about if text]
    return "\n\n".join((f"# {markdown_text(title)}", *paragraphs, grid)) + "\n"


def _check_size(size: int) -> None:
    if size > _MOST_BYTES:
        raise ReadError(f"it is larger than the limit of {MAX_MEGABYTES} MB.")


def _checked(grids: Iterator[Grid]) -> list[Grid]:
    checked: list[Grid] = []
    for grid in grids:
        if rows := [row for row in grid if any(row.cells)]:
            check_rows(len(rows), rows[0].place)
            check_width(max(len(row.cells) for row in rows), rows[0].place)
            checked.append(rows)
    if not checked:
        raise ReadError("it has no cells.")
    return checked


def _sheets(data: bytes) -> Iterator[Grid]:
    from python_calamine import CalamineWorkbook

    # This refuses a workbook that is damaged, or too large to hold in memory.
    read_workbook(data)
    book = CalamineWorkbook.from_filelike(BytesIO(data))
    for name in book.sheet_names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        rows = enumerate(sheet.to_python(skip_empty_area=False), start=1)
        yield [
            PlainRow(f'sheet "{name}" row {number}', tuple(map(_cell_text, values)))
            for number, values in rows
        ]


def _cell_text(value: object) -> str:
    text = f"{value:.15g}" if isinstance(value, float) else str(value)
    return without_text_mark(normalise_whitespace(text))


def _text_grids(text: str, is_delimited: bool) -> Iterator[Grid]:
    text = re.sub(r"\r{0,2}\n|\r", "\n", text.removeprefix("\ufeff"))
    if not is_delimited and _UNDERLINE.search(text):
        yield from _markdown_tables(text)
    elif text.strip():
        yield _delimited(text.split("\n"), is_delimited)


def _delimited(lines: Sequence[str], is_delimited: bool) -> Grid:
    filled = [line for line in lines if line.strip()]
    # The header decides if it can, since the words below it have commas and semicolons too.
    sample = filled[:1] if re.search("[\t;,]", filled[0]) else filled
    if not is_delimited and any("\t" in line for line in filled[:3]):
        delimiter = "\t"
    else:
        delimiter = find_delimiter([SourceLine("", line) for line in sample], expected=True) or ","
    try:
        return list(_records(lines, delimiter))
    except ReadError:
        if delimiter != "\t":
            raise
        # Copied cells may merely start with a quotation mark.
        return list(_records(lines, delimiter, is_quoted=False))


def _records(lines: Sequence[str], delimiter: str, is_quoted: bool = True) -> Iterator[PlainRow]:
    reader = csv.reader(
        (f"{line}\n" for line in lines),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=True,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
    )
    place = "line 1"
    try:
        for cells in reader:
            yield PlainRow(place, tuple(map(_cell_text, cells)))
            place = f"line {reader.line_num + 1}"
    except csv.Error as error:
        raise ReadError(f"{place}: the cells cannot be told apart: {error}.") from error


def _markdown_tables(text: str) -> Iterator[Grid]:
    from markdown_it import MarkdownIt

    rows: list[PlainRow] = []
    cells: list[str] = []
    place = ""
    for token in MarkdownIt("commonmark").enable("table").disable("inline").parse(text):
        match token.type:
            case "tr_open" if token.map:
                place = f"line {token.map[0] + 1}"
                cells = []
            case "inline":
                cells.append(from_markdown(token.content))
            case "tr_close":
                rows.append(PlainRow(place, tuple(cells)))
            case "table_close":
                yield rows
                rows = []
