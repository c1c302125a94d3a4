"""Blocks of cells as the tab-separated text that spreadsheets copy and paste."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

from chaos_sheet.exchange.text_cells import marked_as_text, without_text_mark

Block = list[list[str]]
"""Rows of cells."""

_LINE_BREAK = re.compile("\r\n?|[\x0b\x85\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff\ufffe\uffff]")
_WHOLE_NUMBER = re.compile(r"0|[1-9]\d{0,14}")


def write_block(block: Iterable[Iterable[str]]) -> str:
    """Returns the cells as text, of which a spreadsheet will make no formula and no date."""
    out = StringIO()
    writer = csv.writer(out, csv.excel_tab, lineterminator="\n")
    writer.writerows(map(_written_cell, cells) for cells in block)
    return out.getvalue().removesuffix("\n")


def read_block(text: str) -> Block:
    """Returns the cells of text from `write_block`, a spreadsheet or a plain list."""
    text = _CONTROL.sub("", _LINE_BREAK.sub("\n", text))
    try:
        block = list(csv.reader(StringIO(text), csv.excel_tab, strict=True))
    except csv.Error:
        # Quotation marks that do not enclose whole cells are part of the words.
        block = [line.split("\t") for line in text.splitlines()]
    # A spreadsheet copies an empty cell as an empty line.
    return [[without_text_mark(cell) for cell in cells or [""]] for cells in block]


def without_controls(text: str) -> str:
    """Returns the text with no control characters but line breaks. A tab becomes a space."""
    return _CONTROL.sub("", _LINE_BREAK.sub("\n", text)).replace("\t", " ")


def _written_cell(cell: str) -> str:
    return cell if _WHOLE_NUMBER.fullmatch(cell) else marked_as_text(cell)
