"""All the tables that were found in one import, as the GM splits, ticks and rereads them."""

from chaos_sheet.controllers.packs.table_exchange import Incoming, ids_in, new_id
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Source, Table
from chaos_sheet.exchange.table_import.types import CellGrid, ImportResult
from chaos_sheet.ui.workshop.import_choice import FoundTable, split


class FoundTables:
    """The `choices` of an import, in order. `over` is a table for the first of them to replace."""

    def __init__(self, library: Library, over: Table | None) -> None:
        self.over = over
        self.choices: list[FoundTable] = []
        self._before_splits: list[list[FoundTable]] = []
        # A new table must not hide another campaign's, through a pack that the two share.
        self._taken_ids = ids_in(library) | library.ids_in_packs_off()

    @property
    def ticked(self) -> list[FoundTable]:
        return [choice for choice in self.choices if choice.ticked]

    @property
    def can_undo_split(self) -> bool:
        return bool(self._before_splits)

    @property
    def why_not_importable(self) -> str:
        """The first reason why the ticked tables cannot be imported, or "" if they can."""
        replaced: set[Table | None] = set()
        for choice in self.ticked:
            if choice.why_not_importable:
                return f"{choice.name}: {choice.why_not_importable}".removeprefix(": ")
            if choice.replaces and choice.replaces in replaced:
                return f"Only one table can take the place of {choice.replaces.name}."
            replaced.add(choice.replaces)
        return ""

    def start_afresh(self, reading: ImportResult) -> None:
        """Takes the tables of a new reading, with none of the GM's corrections to the last."""
        self._before_splits = []
        self.choices = []
        for number, table in enumerate(reading.tables):
            if number == 0:
                self.choices.append(FoundTable(table, ticked=True, replaces=self.over))
            else:
                # Only one table can replace another, so the rest then start unticked.
                self.choices.append(FoundTable(table, ticked=self.over is None))
        for table in reading.doubtful:
            self.choices.append(FoundTable(table, ticked=False))

    def replace_nothing(self) -> None:
        """Makes every table a new one."""
        self.over = None
        for choices in (self.choices, *self._before_splits):
            for choice in choices:
                choice.replaces = None

    def read_as(self, choice: FoundTable, grid: CellGrid, by_column: bool | None) -> int:
        """Reads a table's cells in another way. Returns the position of the first result."""
        return self._put_in_place_of(choice.grid, choice.read_as(grid, by_column))

    def split(self, choice: FoundTable, row_number: int) -> int:
        """Starts another table at a row. Returns the position of the first part."""
        same_grid = [other for other in self.choices if other.grid is choice.grid]
        parts = split(same_grid, choice.corrected.rows[row_number].record)
        self._before_splits.append(self.choices)
        return self._put_in_place_of(choice.grid, parts)

    def undo_split(self) -> None:
        self.choices = self._before_splits.pop()

    def incoming(
        self, game: str, source: Source, page: str, also: FoundTable | None = None
    ) -> dict[FoundTable, Incoming]:
        """Returns the ticked tables, and one more if `also` is given, each with its id."""
        taken = set(self._taken_ids)
        incoming = {}
        for choice in self.choices:
            if choice.ticked or choice is also:
                id = (
                    choice.replaces.id
                    if choice.replaces
                    else new_id(game, choice.plain_name, taken)
                )
                taken.add(id)
                incoming[choice] = choice.incoming(id, source, page)
        return incoming

    def _put_in_place_of(self, grid: CellGrid, replacements: list[FoundTable]) -> int:
        """Puts tables in place of all those that were read from a grid, and returns where."""
        position = [choice.grid for choice in self.choices].index(grid)
        self.choices = [choice for choice in self.choices if choice.grid is not grid]
        self.choices[position:position] = replacements
        return position
