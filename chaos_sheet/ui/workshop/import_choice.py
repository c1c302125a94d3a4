"""One table that was found, with the GM's corrections to it."""

from attrs import define, evolve, field

from chaos_sheet.controllers.packs.table_exchange import Imported, prepare
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.tables import Effect, Table
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.table_import.build_table import build
from chaos_sheet.exchange.table_import.types import ColumnRole, ImportedTable, note_with_places


@define(eq=False)
class FoundTable:
    """A table found in imported text, and the GM's choices about how to import it.

    `found` is the table as first read, and `corrected` is the table after his corrections.
    `ticked` is whether to import it, and `replaces` is the table that it goes over, if any.
    """

    found: ImportedTable
    game: str
    ticked: bool
    replaces: Table | None = None
    name: str = field(init=False)
    dice: str = field(init=False, default="")
    """The dice that the GM typed. Empty until he types some."""
    columns: tuple[ColumnRole, ...] = field(init=False)
    corrected: ImportedTable = field(init=False)
    correction_error: str = field(init=False, default="")
    """Why his corrections give no table. `corrected` is then the last valid one."""
    _preview: Imported | None = field(init=False, default=None)
    _wanted: dict[tuple[str, Effect], bool] = field(init=False, factory=dict)

    def __attrs_post_init__(self) -> None:
        self.name = self.found.name
        self.columns = self.found.plan.columns
        self.corrected = self.found

    @property
    def preview(self) -> Imported:
        if self._preview is None:
            self._preview = prepare(self.corrected, f"{self.game}/preview", self.replaces)
        return self._preview

    @property
    def why_not_importable(self) -> str:
        """The reason why the table cannot be imported, or "" if it can."""
        if self.correction_error:
            return self.correction_error
        if not self.replaces and not self.name.strip():
            return "The table needs a name."
        return ""

    @property
    def summary(self) -> str:
        count = len(self.corrected.rows)
        noun = "row" if count == 1 else "rows"
        return f"{self.name} ({self.corrected.dice}, {count:,} {noun})"

    @property
    def notes(self) -> list[str]:
        table = self.preview.table
        notes = [
            *note_with_places("Gap: some totals have no row", list(map(str, table.gaps))),
            *note_with_places(
                "Overlap: some totals have several rows", list(map(str, table.overlaps))
            ),
            *self.corrected.notes,
            *self.preview.notes,
        ]
        return notes or ["Nothing had to be guessed."]

    @property
    def offers(self) -> list[tuple[int, int]]:
        """The position of each suggested effect: its row, and its number within the row."""
        offers = []
        for row_number, effects in enumerate(self.preview.suggested):
            for effect_number in range(len(effects)):
                offers.append((row_number, effect_number))
        return offers

    def read_again(self) -> None:
        """Rebuilds `corrected` from the GM's dice and columns, or sets `correction_error`."""
        try:
            dice = parse_dice(self.dice) if self.dice.strip() else None
            self.corrected = build(evolve(self.found.plan, columns=self.columns), dice)
        except UserError as error:
            self.correction_error = str(error)
        else:
            self.correction_error = ""
            self._preview = None

    def replace(self, replaces: Table | None) -> None:
        """Sets the table that this one replaces. None imports it as a new table."""
        self.replaces = replaces
        self._preview = None

    def offered(self, offer: tuple[int, int]) -> tuple[str, Effect]:
        """Returns the name of an offer's row, and the effect that is suggested for it."""
        row_number, effect_number = offer
        row = self.preview.table.entries[row_number]
        return row.name, self.preview.suggested[row_number][effect_number]

    def wants(self, offer: tuple[int, int]) -> bool:
        """Returns whether a suggested effect is ticked."""
        row_number, _ = offer
        # A row that keeps effects of its own most likely has this one already, in other terms.
        wanted_by_default = not self.preview.table.entries[row_number].effects
        return self._wanted.get(self._key(offer), wanted_by_default)

    def want(self, offer: tuple[int, int], wanted: bool) -> None:
        """Ticks or unticks a suggested effect."""
        self._wanted[self._key(offer)] = wanted

    def table(self, id: str) -> Table:
        """Returns the finished table under this id, with the suggested effects that are ticked."""
        imported = prepare(self.corrected, id, self.replaces)
        table = imported.with_effects({offer for offer in self.offers if self.wants(offer)})
        if self.replaces:
            return table
        return evolve(table, name=" ".join(self.name.split()))

    def _key(self, offer: tuple[int, int]) -> tuple[str, Effect]:
        # Not by number, since rows come and go as the columns are corrected.
        row_number, effect_number = offer
        row = self.preview.table.entries[row_number]
        return row.id, self.preview.suggested[row_number][effect_number]
