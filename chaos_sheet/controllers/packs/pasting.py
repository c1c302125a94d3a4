"""Pasting blocks of cells, and whole rows, into a table or a catalogue."""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager

from attrs import evolve, frozen

from chaos_sheet.controllers.packs.cells import (
    RANGE,
    WEIGHT,
    Column,
    columns_of,
    read_range,
    read_weight,
    with_cells,
)
from chaos_sheet.controllers.packs.row_edits import has_plural, new_row_id
from chaos_sheet.controllers.packs.schema import Data, Schema
from chaos_sheet.domain.words import count, plural_of
from chaos_sheet.engine import editing
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import Catalogue, Entry, Row, Source, Table, make_id
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.cell_blocks import Block
from chaos_sheet.storage.packs import MAX_ROWS

_COMPUTED_CELL = re.compile(r"[<>]?[\d.,]*\s*%?|new")
"""What the grid copies from a computed column. Pasting that back is no mistake."""
_Cells = Mapping[Column, str]


@frozen
class Pasted:
    """A file after a paste, with the positions of the rows concerned and a report for the GM."""

    file: Catalogue
    rows: Sequence[int]
    report: str


def write_rows(schema: Schema, entries: Sequence[Entry]) -> bytes:
    """Returns whole rows, effects and all, for `paste_rows`."""
    return json.dumps([schema.write(entry) for entry in entries]).encode()


def paste_rows(
    file: Catalogue, schema: Schema, copied: bytes, at: int, used_ids: Collection[str] = ()
) -> Pasted:
    """Adds rows from `write_rows`: at position `at` in a table, and at the end of a catalogue.

    A row from another kind of file brings the fields that the two kinds share. One that was
    deleted from this file has its id back. No other takes one of the `used_ids`.
    """
    keys = {field.key for field in schema.fields_of(file)} - {"roll"}
    taken = {*file.by_id, *used_ids}
    copied_rows = json.loads(copied)
    taken.update(data["id"] for data in copied_rows if data["home"] == file.id)
    added = []
    for data in copied_rows:
        entry = _new_entry(file, schema, data["name"], taken)
        changes = {key: data[key] for key in keys & data.keys()}
        if data["home"] == file.id and data["id"] not in file.by_id:
            changes["id"] = data["id"]
        # Each game has its own words for these two.
        is_same_game = data["home"].partition("/")[0] == file.id.partition("/")[0]
        if is_same_game:
            changes["tags"] = data.get("tags")
            changes["gives"] = data.get("gives") or entry.gives
        else:
            changes["tags"] = None
            changes["gives"] = entry.gives
        try:
            added.append(schema.changed(entry, changes))
        except UserError as error:
            raise UserError(
                f"{entry.name} does not suit {file.name} ({str(error).removesuffix('.')}). "
                "Copy only its name and text."
            ) from error
    if not isinstance(file, Table):
        at = len(file.entries)
    edited = _with_added(file, at, added)
    report = f"Added {count(len(added), 'row')}, effects and all."
    return Pasted(edited, range(at, at + len(added)), report + _dice_report(file, edited))


def paste_block(
    file: Catalogue,
    schema: Schema,
    block: Block,
    top: int,
    left: int,
    used_ids: Collection[str] = (),
) -> Pasted:
    """Pastes cells, the first at this row and column. Those below the last row make new rows.

    If the block begins with the titles of columns, those say where its cells go. No new row takes
    one of the `used_ids`.
    """
    lines = _by_column(block, columns_of(file, schema), top, left)
    old_count = len(file.entries)
    over_old = lines[: old_count - top]
    beyond = [cells for cells in lines[len(over_old) :] if any(map(str.strip, cells.values()))]
    numbered = dict(enumerate([*over_old, *beyond], start=top))
    if not any(numbered.values()):
        raise UserError("There are no cells to paste here.")
    _check_room(file, len(beyond))

    entries = list(file.entries)
    taken = {*file.by_id, *used_ids}
    for number, cells in numbered.items():
        if number >= old_count:
            name = next((text for column, text in cells.items() if column.key == "name"), "")
            entries.append(_new_entry(file, schema, name.strip() or "New row", taken))
        entries[number] = _with_fields(schema, entries[number], cells, number)
    edited = evolve(file, entries=entries[:old_count])
    if isinstance(edited, Table):
        edited = _with_odds(edited, entries[old_count:], numbered)
    else:
        edited = evolve(file, entries=entries)
    report = _block_report(file, entries[top : top + len(over_old)], len(beyond))
    return Pasted(edited, list(numbered), report + _dice_report(file, edited))


def _by_column(block: Block, columns: Sequence[Column], top: int, left: int) -> list[_Cells]:
    """Returns each line of the block as the texts that fall on editable columns."""
    by_title = {column.title.casefold(): column for column in columns}
    titles = [cell.strip().casefold() for cell in block[0]] if block else []
    targets = columns[left:]
    if len(titles) > 1 and all(title in by_title for title in titles):
        targets = [by_title[title] for title in titles]
        block = block[1:]
    lines: list[_Cells] = []
    for number, line in enumerate(block, start=top):
        cells = {}
        for column, text in zip(targets, line, strict=False):
            if column.is_editable:
                cells[column] = text
            elif not _COMPUTED_CELL.fullmatch(text.strip()):
                with _naming_cell(number, column):
                    raise UserError("This column is worked out, and takes no text.")
        if any(map(str.strip, line[len(targets) :])):
            raise UserError(f"Row {number + 1} has cells beyond {targets[-1].title}.")
        lines.append(cells)
    return lines


@contextmanager
def _naming_cell(number: int, column: Column) -> Iterator[None]:
    """Puts the place of a cell before the message of any `UserError`."""
    try:
        yield
    except UserError as error:
        reason = re.sub(rf"^{column.key}\S*: ", "", str(error)) if column.key else str(error)
        raise UserError(f"Row {number + 1}, {column.title}: {reason}") from error


def _new_entry(file: Catalogue, schema: Schema, name: str, taken: set[str]) -> Entry:
    """Returns an entry with no effects, and adds its id to `taken`.

    Fields that its kind cannot do without are those of the file's last entry.
    """
    if not file.entries:
        raise UserError(f"{file.name} needs one row before more can be pasted.")
    last = file.entries[-1]
    required = {field.key for field in schema.fields_of(file) if field.required}
    data: Data = {key: value for key, value in schema.write(last).items() if key in required}
    data["home"] = file.id
    data["id"] = new_row_id(name, taken) if isinstance(file, Table) else make_id(name, taken)
    data["name"] = name
    data["source"] = Source.MINE.value
    data["gives"] = schema.tables.vocabulary.default_gives(file.id) or last.gives
    if has_plural(last):
        data["plural"] = plural_of(name)
    taken.add(data["id"])
    return schema.read(type(last), data)


def _with_fields(schema: Schema, entry: Entry, cells: _Cells, number: int) -> Entry:
    fields = {column: text for column, text in cells.items() if column.field is not None}
    try:
        return with_cells(schema, entry, fields)
    except UserError:
        # One cell at a time is slower, but finds the one at fault.
        for column, text in fields.items():
            with _naming_cell(number, column):
                entry = with_cells(schema, entry, {column: text})
        return entry


def _with_odds(table: Table, added: Sequence[Entry], numbered: Mapping[int, _Cells]) -> Catalogue:
    """Returns the table with the new rows, and with the pasted ranges or else weights."""
    spans: dict[int, Span] = {}
    weights: dict[int, int] = {}
    has_ranges = any(RANGE in cells for cells in numbered.values())
    for number, cells in numbered.items():
        if has_ranges:
            with _naming_cell(number, RANGE):
                spans[number] = read_range(cells.get(RANGE, ""))
        elif WEIGHT in cells:
            with _naming_cell(number, WEIGHT):
                weights[number] = read_weight(cells[WEIGHT])
    if len(spans) == 1 and not added:
        [(number, span)] = spans.items()
        with _naming_cell(number, RANGE):
            return editing.set_range(table, number, span)
    if spans:
        rows = [*table.entries, *_rows(added)]
        for number, span in spans.items():
            rows[number] = evolve(rows[number], roll=span)
        return evolve(table, entries=rows)
    table = editing.insert_many(table, len(table.entries), _rows(added))
    if not weights:
        return table
    with _naming_cell(max(weights, key=weights.__getitem__), WEIGHT):
        return editing.set_weights(table, weights)


def _with_added(file: Catalogue, at: int, added: Sequence[Entry]) -> Catalogue:
    _check_room(file, len(added))
    if isinstance(file, Table):
        return editing.insert_many(file, at, _rows(added))
    return evolve(file, entries=[*file.entries, *added])


def _check_room(file: Catalogue, added_count: int) -> None:
    if len(file.entries) + added_count > MAX_ROWS:
        raise UserError(f"There may be at most {MAX_ROWS:,} rows.")


def _rows(entries: Sequence[Entry]) -> list[Row]:
    return [entry for entry in entries if isinstance(entry, Row)]


def _block_report(file: Catalogue, pasted_over: Sequence[Entry], added_count: int) -> str:
    sentences = []
    if pasted_over:
        sentences.append(f"Pasted over {count(len(pasted_over), 'row')}.")
    if added_count:
        sentences.append(f"Added {count(added_count, 'row')} at the end.")
    renamed = [entry for entry in pasted_over if entry.name != file.by_id[entry.id].name]
    if any(entry.effects for entry in renamed):
        sentences.append("Renamed rows keep their effects: see Row.")
    return " ".join(sentences)


def _dice_report(old: Catalogue, new: Catalogue) -> str:
    if not (isinstance(old, Table) and isinstance(new, Table)):
        return ""
    if new.dice != old.dice:
        return f" The die is now a D{len(new.dice.totals)}, to make room."
    if all(map(old.totals_of, old.entries)) and not all(map(new.totals_of, new.entries)):
        return " Type the dice that these ranges are for, and they will stay as they are."
    return ""
