"""One table that was found, with the GM's corrections to it."""

from collections.abc import Sequence

from attrs import define, evolve, field, frozen

from chaos_sheet.controllers.packs.table_exchange import Imported, Incoming
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.tables import Effect, Source, Table
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.table_import.build_table import build
from chaos_sheet.exchange.table_import.detect_columns import plans_of_reshaped
from chaos_sheet.exchange.table_import.markup import normalise_whitespace
from chaos_sheet.exchange.table_import.switches import split_before
from chaos_sheet.exchange.table_import.types import (
    CellGrid,
    ColumnRole,
    ImportedRow,
    ImportedTable,
    note_with_places,
)


@frozen
class Offer:
    """Something that a row's words say, which the GM may tick: an effect, or else its links."""

    row: int
    effect: int | None = None
    """Its number among the effects that are suggested for the row."""


@define(eq=False)
class FoundTable:
    """A table found in imported text, and the GM's choices about how to import it.

    `found` is the table as first read, and `corrected` is the table after his corrections.
    `ticked` is whether to import it, and `replaces` is the table that it goes over, if any.
    """

    found: ImportedTable
    ticked: bool
    replaces: Table | None = None
    name: str = field(init=False)
    dice: str = field(init=False, default="")
    """The dice that the GM typed. Empty until he types some."""
    columns: tuple[ColumnRole, ...] = field(init=False)
    corrected: ImportedTable = field(init=False)
    correction_error: str = field(init=False, default="")
    """Why his corrections give no table. `corrected` is then the last valid one."""
    _unlinked: set[ImportedRow] = field(init=False, factory=set)
    _wanted: dict[tuple[str, Effect], bool] = field(init=False, factory=dict)

    def __attrs_post_init__(self) -> None:
        self.name = self.found.name
        self.columns = self.found.plan.columns
        self.corrected = self.found

    @property
    def grid(self) -> CellGrid:
        """The cells that it was read from. Several tables may share them."""
        return self.found.plan.grid

    @property
    def plain_name(self) -> str:
        return " ".join(normalise_whitespace(self.name).split())

    @property
    def why_not_importable(self) -> str:
        """The reason why the table cannot be imported, or "" if it can."""
        if self.correction_error:
            return self.correction_error
        if not self.replaces and not self.plain_name:
            return "The table needs a name."
        return ""

    @property
    def summary(self) -> str:
        count = len(self.corrected.rows)
        noun = "row" if count == 1 else "rows"
        return f"{self.name} ({self.corrected.dice}, {count:,} {noun})"

    def notes(self, preview: Imported) -> list[str]:
        table = preview.table
        notes = [
            *note_with_places("Gap: some totals have no row", list(map(str, table.gaps))),
            *note_with_places(
                "Overlap: some totals have several rows", list(map(str, table.overlaps))
            ),
            *self.corrected.notes,
            *preview.notes,
        ]
        return notes or ["Nothing had to be guessed."]

    def read_again(self) -> None:
        """Rebuilds `corrected` from the GM's dice and columns, or sets `correction_error`."""
        try:
            dice = parse_dice(self.dice) if self.dice.strip() else None
            self.corrected = build(evolve(self.found.plan, columns=self.columns), dice)
        except UserError as error:
            self.correction_error = str(error)
        else:
            self.correction_error = ""

    def incoming(self, id: str, source: Source, page: str) -> Incoming:
        return Incoming(
            read=self.corrected,
            id=id,
            name=self.plain_name,
            replaces=self.replaces,
            source=source,
            page=page,
            unlinked=frozenset(self._unlinked),
        )

    def wants(self, imported: Imported, offer: Offer) -> bool:
        """Returns whether an offer is ticked."""
        if offer.effect is None:
            return self.corrected.rows[offer.row] not in self._unlinked
        row = imported.table.entries[offer.row]
        return self._wanted.get((row.id, imported.suggested[offer.row][offer.effect]), True)

    def want(self, imported: Imported, offer: Offer, wanted: bool) -> None:
        """Ticks or unticks an offer."""
        # Kept by row and not by number, since rows come and go as the columns are corrected.
        if offer.effect is not None:
            row = imported.table.entries[offer.row]
            self._wanted[row.id, imported.suggested[offer.row][offer.effect]] = wanted
        elif wanted:
            self._unlinked.discard(self.corrected.rows[offer.row])
        else:
            self._unlinked.add(self.corrected.rows[offer.row])

    def finished(self, imported: Imported) -> Table:
        """Returns the table with the suggested effects that are ticked."""
        chosen = set()
        for offer in offers_in(imported):
            if offer.effect is not None and self.wants(imported, offer):
                chosen.add((offer.row, offer.effect))
        return imported.with_effects(chosen)

    def read_as(self, grid: CellGrid, by_column: bool | None) -> list["FoundTable"]:
        """Returns the tables that take the place of this one, and of any that share its cells."""
        plans = plans_of_reshaped(grid, self.found.plan.default_name, by_column)
        if not plans:
            raise UserError("Read that way, it has no results.")
        # Only one table can replace another, so the rest then start unticked.
        choices = [FoundTable(build(plan), ticked=self.replaces is None) for plan in plans]
        first = choices[0]
        first.ticked = True
        first.replaces = self.replaces
        if len(choices) == 1 and self.name != self.found.name:
            first.name = self.name
        return choices


def offers_in(imported: Imported) -> list[Offer]:
    offers = []
    for row, effects in enumerate(imported.suggested):
        if imported.links[row]:
            offers.append(Offer(row))
        offers += [Offer(row, number) for number in range(len(effects))]
    return offers


def split(choices: Sequence[FoundTable], record: int) -> list[FoundTable]:
    """Returns each of the tables of one grid as two, the second starting at this record."""
    upper_grid, lower_grid = split_before(choices[0].grid, record)
    uppers = []
    lowers = []
    for choice in choices:
        plan = evolve(choice.found.plan, columns=choice.columns, name=choice.name)
        uppers.append(
            FoundTable(build(evolve(plan, grid=upper_grid)), choice.ticked, choice.replaces)
        )
        name = f"{choice.name} 2"
        lower_plan = evolve(plan, grid=lower_grid, name=name, default_name=name)
        lowers.append(FoundTable(build(lower_plan), choice.ticked))
    return uppers + lowers
