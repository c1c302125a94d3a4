"""Copying the grid's cells to the clipboard, and pasting from it."""

from collections.abc import Collection, Sequence

from attrs import evolve
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from chaos_sheet.controllers.packs.cells import RANGE, write_range
from chaos_sheet.controllers.packs.pasting import Pasted, paste_block, paste_rows, write_rows
from chaos_sheet.domain.words import count
from chaos_sheet.engine.tables import Row, Source
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.cell_blocks import read_block, write_block
from chaos_sheet.ui.models.dragging import clipboard_data
from chaos_sheet.ui.workshop.entries_model import EntriesModel

_ROWS_TYPE = "application/x-chaos-sheet-rows"
_BOOK_TYPE = "application/x-chaos-sheet-from-book"
"""Marks words that were copied from the GM's book, so that they are not shared as his own."""
Cells = Sequence[tuple[int, int]]
"""The row and column of each selected cell."""


def copy(entries: EntriesModel, cells: Cells, are_whole_rows: bool) -> str:
    """Puts the cells on the clipboard, and returns a report for the GM."""
    rows, columns = _rows_and_columns(cells)
    if len(cells) != len(rows) * len(columns):
        raise UserError("To copy, select the same columns in every row.")
    block = [[_copied_text(entries, row, column) for column in columns] for row in rows]
    data = QMimeData()
    data.setText(write_block(block))
    report = f"Copied {count(len(cells), 'cell')}."
    has_words = any(entries.layout[column].key in ("name", "text") for column in columns)
    if has_words and any(entries.rows[row].source is Source.MY_BOOK for row in rows):
        data.setData(_BOOK_TYPE, b"1")
    if are_whole_rows:
        data.setData(_ROWS_TYPE, write_rows(entries.schema, [entries.rows[row] for row in rows]))
        report = f"Copied {count(len(rows), 'whole row')}, effects and all."
    QGuiApplication.clipboard().setMimeData(data)
    return report


def paste(
    entries: EntriesModel, cells: Cells, as_new_rows: bool, used_ids: Collection[str]
) -> Pasted:
    """Returns the file as it would be with the clipboard pasted at the selected cells.

    Whole rows are always added, so that none is lost. One copied line fills every selected row.
    """
    file = entries.file
    assert file is not None
    rows, columns = _rows_and_columns(cells)
    data = clipboard_data()
    if data.hasFormat(_ROWS_TYPE):
        copied = bytes(data.data(_ROWS_TYPE).data())
        return paste_rows(file, entries.schema, copied, rows[-1] + 1, used_ids)
    block = read_block(data.text())
    top = len(file.entries) if as_new_rows else rows[0]
    if not as_new_rows and len(rows) != rows[-1] - rows[0] + 1:
        raise UserError("Select rows that lie together.")
    if not as_new_rows and len(block) == 1 and len(columns) == len(block[0]):
        block *= len(rows)
    pasted = paste_block(file, entries.schema, block, top, columns[0], used_ids)
    return _from_the_book(pasted) if data.hasFormat(_BOOK_TYPE) else pasted


def _from_the_book(pasted: Pasted) -> Pasted:
    marked = list(pasted.file.entries)
    for place in pasted.rows:
        marked[place] = evolve(marked[place], source=Source.MY_BOOK)
    return evolve(pasted, file=evolve(pasted.file, entries=marked))


def _rows_and_columns(cells: Cells) -> tuple[list[int], list[int]]:
    return sorted({row for row, _ in cells}), sorted({column for _, column in cells})


def _copied_text(entries: EntriesModel, row: int, column: int) -> str:
    entry = entries.rows[row]
    if entries.layout[column] == RANGE and isinstance(entry, Row):
        return write_range(entry.roll)
    return entries.text(row, entries.layout[column])
