"""Reading the entries of a catalogue from a grid of cells."""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from attrs import evolve, frozen

from chaos_sheet.controllers.packs.catalogue_columns import (
    FieldColumn,
    columns_headed,
    field_columns_of,
)
from chaos_sheet.controllers.packs.effects_in_words import unambiguous
from chaos_sheet.controllers.packs.entry_builder import EntryBuilder
from chaos_sheet.controllers.packs.merge import Given
from chaos_sheet.controllers.packs.schema import Schema
from chaos_sheet.domain.name_matching import match_names
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue, Source
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.plain_grids import Grid, Grids
from chaos_sheet.exchange.table_import.types import GridRow, note_with_places

_HEADER_ROWS = 10
"""How far down a header is looked for."""


@frozen
class CellProblem:
    """A cell that cannot be read, by its row and column among the reader's, and in words."""

    row: int
    column: int
    text: str


@frozen
class ReadCatalogue:
    """The entries that were read, ready for a `Merge` if there are no `problems`."""

    file: Catalogue
    given: Given
    problems: Sequence[CellProblem]
    notes: Sequence[str]


class CatalogueReader:
    """Reads grids as entries for the catalogue `old`.

    It guesses `has_header` and `columns`. Those, the cells, `source` and `page` can be corrected
    before any call of `read`.
    """

    def __init__(self, found: Grids, old: Catalogue, library: Library) -> None:
        self._encoding_notes = found.notes
        self._old = old
        self._schema = Schema(old.id.partition("/")[0], library)
        self.offered = field_columns_of(old, self._schema)
        self.source = Source.MINE
        self.page = ""
        """The page of every entry that has none in a cell."""
        self._unread: list[str] = []
        self._first_row, *self._later_rows = self._rows_from_header(found.grids)
        self.width = max(len(row.cells) for row in (self._first_row, *self._later_rows))
        self.columns = self._headed(self._first_row)
        self.columns += [None] * (self.width - len(self.columns))
        self.has_header = self._header_score(self._first_row) > 0
        if not self.has_header:
            self.columns = [None] * self.width
        self._guess_name_and_text()

    @property
    def rows(self) -> list[GridRow]:
        return self._later_rows if self.has_header else [self._first_row, *self._later_rows]

    def title(self, column: int) -> str:
        """Returns a column's letter, with its heading if it has one."""
        first, last = divmod(column, len(ascii_uppercase))
        letters = (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[last]
        heading = self._heading(column)
        return f"{letters} ({heading})" if heading else letters

    def set_column(self, number: int, column: FieldColumn | None) -> None:
        """Says which field a column holds. Any other that held it is left out."""
        self.columns = [None if other == column else other for other in self.columns]
        self.columns[number] = column

    def set_cell(self, row: int, column: int, text: str) -> None:
        cells = [self.rows[row].cell(number) for number in range(self.width)]
        cells[column] = text.strip()
        corrected = evolve(self.rows[row], cells=tuple(cells))
        if self.has_header:
            self._later_rows[row] = corrected
        elif row:
            self._later_rows[row - 1] = corrected
        else:
            self._first_row = corrected

    def read(self) -> ReadCatalogue:
        """Returns the entries. Raises `UserError` if no column has names."""
        columns = {at: column for at, column in enumerate(self.columns) if column}
        name_at = next((at for at, column in columns.items() if column.key == "name"), None)
        if name_at is None:
            raise UserError("Say which column has the names.")
        rows = dict(enumerate(self.rows))
        skipped = [number for number, row in rows.items() if self._is_no_entry(row, name_at)]
        for number in skipped:
            del rows[number]
        if not rows:
            raise UserError("It has no entries below its header.")
        matches = self._matches(list(rows.values()), name_at)

        builder = EntryBuilder(self._schema, self._old, self.offered)
        entries = []
        given = {}
        problems = []
        for (number, row), match in zip(rows.items(), matches, strict=True):
            builder.start(f"read-{number}", match)
            for at, column in columns.items():
                try:
                    builder.take(column, row.cell(at))
                except UserError as error:
                    place = f"{row.place}, column {self.title(at)}"
                    text = f'{place}: "{row.cell(at)}" cannot be read. {error}'
                    problems.append(CellProblem(number, at, text))
            entry, keys = builder.finish(self.source, self.page)
            entries.append(entry)
            given[entry.id] = keys
        file = evolve(self._old, source=self.source, text="", entries=entries)
        return ReadCatalogue(file, given, problems, [*self._notes(skipped), *builder.notes()])

    def _matches(self, rows: Sequence[GridRow], name_at: int) -> list[int | None]:
        """Returns the position of the old entry that each row has the name of, or is a copy of."""
        old_names = [entry.name for entry in self._old.entries]
        matches = match_names(old_names, [row.cell(name_at) for row in rows])
        others = {at: column for at, column in enumerate(self.columns) if column and at != name_at}
        # Words may leave out some of an effect, which only the entry that was copied can tell.
        if None not in matches or not any(column.is_in_words for column in others.values()):
            return matches
        old_data = [self._schema.write(entry) for entry in self._old.entries]
        text = {at: column for at, column in others.items() if column.key == "text"}
        for compared in (others, text):
            positions = unambiguous(
                ("\t".join(column.cell(data) for column in compared.values()), position)
                for position, data in enumerate(old_data)
            )
            for number, row in enumerate(rows):
                cells = "\t".join(map(row.cell, compared))
                if matches[number] is None and cells.strip():
                    matches[number] = positions.get(cells)
        return matches

    def _notes(self, skipped: Sequence[int]) -> Iterator[str]:
        yield from self._encoding_notes
        rows = self.rows
        left_out = [
            self._heading(at) or self.title(at)
            for at, column in enumerate(self.columns)
            if column is None and any(row.cell(at) for row in rows)
        ]
        yield from note_with_places("Some columns are left out", left_out)
        places = [*self._unread, *(rows[number].place for number in skipped)]
        yield from note_with_places("Titles and rows with no name are not read", places)

    def _heading(self, column: int) -> str:
        return self._first_row.cell(column) if self.has_header else ""

    def _headed(self, row: GridRow) -> list[FieldColumn | None]:
        return columns_headed(row.cells, self.offered)

    def _header_score(self, row: GridRow) -> int:
        """Returns how many fields a row names, or 0 if that is too few for a header."""
        keys = [column.key for column in self._headed(row) if column]
        return len(keys) if len(keys) > 1 or keys == ["name"] else 0

    def _rows_from_header(self, grids: Sequence[Grid]) -> list[GridRow]:
        """Returns the likeliest header, and the rows below it in every grid that has it."""
        tops = [row for grid in grids for row in grid[:_HEADER_ROWS]]
        header = max(tops, key=self._header_score)
        rows = [header]
        for grid in grids:
            cells = [row.cells for row in grid[:_HEADER_ROWS]]
            if header.cells in cells:
                start = cells.index(header.cells)
                self._unread += [row.place for row in grid[:start]]
                rows += [row for row in grid[start + 1 :] if row.cells != header.cells]
            else:
                self._unread.append(f"all from {grid[0].place}")
        return rows

    def _guess_name_and_text(self) -> None:
        """Takes the first spare column for the names and, with no header, the longest for text."""
        by_key = {column.key: column for column in self.offered}
        lengths = {
            at: sum(len(row.cell(at)) for row in self.rows)
            for at, column in enumerate(self.columns)
            if column is None and not all(row.cell(at).isdecimal() for row in self.rows)
        }
        spare = [at for at, length in lengths.items() if length]
        if spare and by_key["name"] not in self.columns:
            self.columns[spare.pop(0)] = by_key["name"]
        if spare and not self.has_header:
            self.columns[max(spare, key=lambda at: lengths[at])] = by_key["text"]

    def _is_no_entry(self, row: GridRow, name_at: int) -> bool:
        """Returns whether a row has no name, or is a title such as "Level 2 spells"."""
        required = [column for column in self.columns if column and column.field.required]
        is_title = len(required) > 1 and sum(map(bool, row.cells)) == 1
        return is_title or not row.cell(name_at)
