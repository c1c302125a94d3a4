"""One table that was found, with the GM's corrections to it."""

from attrs import define, evolve, field

from chaos_sheet.controllers.packs.table_exchange import Imported, prepare
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.tables import Effect, Table
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.table_import.build_table import build
from chaos_sheet.exchange.table_import.types import ColumnRole, ReadTable, noted


@define(eq=False)
class FoundTable:
    found: ReadTable
    game: str
    ticked: bool
    over: Table | None = None
    name: str = field(init=False)
    dice: str = field(init=False, default="")
    """Empty until he types some."""
    columns: tuple[ColumnRole, ...] = field(init=False)
    read: ReadTable = field(init=False)
    problem: str = field(init=False, default="")
    """Why his corrections give no table. `read` is then the last that did."""
    _preview: Imported | None = field(init=False, default=None)
    _wanted: dict[tuple[str, Effect], bool] = field(init=False, factory=dict)

    def __attrs_post_init__(self) -> None:
        self.name = self.found.name
        self.columns = self.found.plan.columns
        self.read = self.found

    @property
    def preview(self) -> Imported:
        if self._preview is None:
            self._preview = prepare(self.read, f"{self.game}/preview", self.over)
        return self._preview

    @property
    def fault(self) -> str:
        return self.problem or ("" if self.over or self.name.strip() else "The table needs a name.")

    @property
    def summary(self) -> str:
        count = len(self.read.rows)
        return f"{self.name} ({self.read.dice}, {count:,} row{'s' * (count != 1)})"

    @property
    def notes(self) -> list[str]:
        table = self.preview.table
        return [
            *noted("Gap: some totals have no row", list(map(str, table.gaps))),
            *noted("Overlap: some totals have several rows", list(map(str, table.overlaps))),
            *self.read.notes,
            *self.preview.notes,
        ] or ["Nothing had to be guessed."]

    @property
    def offers(self) -> list[tuple[int, int]]:
        """Each suggested effect, by row and by number within the row."""
        return [(n, m) for n, row in enumerate(self.preview.suggested) for m in range(len(row))]

    def read_again(self) -> None:
        try:
            dice = parse_dice(self.dice) if self.dice.strip() else None
            self.read = build(evolve(self.found.plan, columns=self.columns), dice)
        except UserError as error:
            self.problem = str(error)
        else:
            self.problem = ""
            self._preview = None

    def replace(self, over: Table | None) -> None:
        self.over = over
        self._preview = None

    def offered(self, offer: tuple[int, int]) -> tuple[str, Effect]:
        """The row's name, and the effect."""
        n, m = offer
        return self.preview.table.entries[n].name, self.preview.suggested[n][m]

    def wants(self, offer: tuple[int, int]) -> bool:
        """A row that keeps effects of its own most likely has this one already, in other terms."""
        keeps = bool(self.preview.table.entries[offer[0]].effects)
        return self._wanted.get(self._key(offer), not keeps)

    def want(self, offer: tuple[int, int], wanted: bool) -> None:
        self._wanted[self._key(offer)] = wanted

    def table(self, id: str) -> Table:
        table = prepare(self.read, id, self.over).with_effects(set(filter(self.wants, self.offers)))
        return table if self.over else evolve(table, name=" ".join(self.name.split()))

    def _key(self, offer: tuple[int, int]) -> tuple[str, Effect]:
        # Not by number, since rows come and go as the columns are corrected.
        n, m = offer
        return self.preview.table.entries[n].id, self.preview.suggested[n][m]
