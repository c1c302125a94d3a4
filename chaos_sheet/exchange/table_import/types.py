"""The data that the stages of an import pass on: lines, then grids of cells, then tables."""

from collections.abc import Iterable, Sequence
from enum import Enum, StrEnum, auto
from functools import cached_property

from attrs import frozen

from chaos_sheet.engine.dice import Dice
from chaos_sheet.engine.span import Span
from chaos_sheet.exchange.user_input import ReadError

MAX_MEGABYTES = 20
MAX_ROWS = 20_000
MAX_TABLES = 1_000
MAX_LINES = 100_000
MAX_LINE_LENGTH = 100_000
MAX_COLUMNS = 200
MAX_CELLS = 1_000_000
EFFECTS_HEADING = "Effects and links"


@frozen(eq=False)
class SourceLine:
    """A line of text, a row of a sheet or a result in JSON."""

    place: str
    text: str


@frozen
class GridRow:
    """The cells of one row, and the lines that they came from."""

    cells: tuple[str, ...]
    lines: tuple[SourceLine, ...]

    @property
    def place(self) -> str:
        return self.lines[0].place

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class ColumnRole(StrEnum):
    """The use that is made of a column. The values are shown to the GM."""

    ROLL = "Roll"
    LOW = "Lowest roll"
    HIGH = "Highest roll"
    WEIGHT = "Weight"
    RESULT = "Name and text"
    NAME = "Name"
    TEXT = "Text"
    EXTRA = "Text, with heading"
    AMOUNT = "Amount of its heading"
    EFFECTS = EFFECTS_HEADING
    IGNORED = "Left out"


class GridShape(Enum):
    """The form that a grid had in its source, which decides how much is guessed."""

    CELLS = auto()
    """The first record may be a header."""
    HEADED = auto()
    """The first record is marked as a header."""
    LIST = auto()
    """Items with numbers or bullets, which in prose are seldom rolled on."""
    LINES = auto()
    """Lines with nothing to mark them as a list."""
    EXACT = auto()
    """Roll, name, text and perhaps effects, written by a program: the layout is known."""


@frozen
class DiceMention:
    """Dice that are named in the text near a table."""

    dice: Dice
    rolled: bool
    """Whether the text says to roll them. False for dice of damage, for example."""


@frozen(kw_only=True, eq=False)
class CellGrid:
    """Rows of cells that may hold a table, with what the text around them says."""

    records: Sequence[GridRow]
    shape: GridShape = GridShape.CELLS
    header: tuple[str, ...] = ()
    header_lines: tuple[SourceLine, ...] = ()
    """Empty if there is no header, or if it was made up here."""
    title: str = ""
    text: str = ""
    anchor: str = ""
    """The id by which Obsidian's links name it."""
    is_own_export: bool = False
    """This program wrote it, so its names are as the GM wants them."""
    dice: Dice | None = None
    """The dice that its header or its formula states."""
    mentions: tuple[DiceMention, ...] = ()
    """Dice named in the words above it, nearest first."""
    frame: tuple[SourceLine, ...] = ()
    """The lines of its title, and others that belong to it and are no row."""
    notes: tuple[str, ...] = ()

    @cached_property
    def width(self) -> int:
        return max((len(record.cells) for record in self.records), default=0)

    def column(self, number: int) -> list[str]:
        return [record.cell(number) for record in self.records]

    def heading(self, number: int) -> str:
        return self.header[number] if number < len(self.header) else ""


@frozen
class Cells:
    """Every line of a file that is not blank, and the grids found among them."""

    lines: Sequence[SourceLine]
    grids: Sequence[CellGrid]


@frozen
class Plan:
    """A description of how to read one table from a grid: the role of each column."""

    grid: CellGrid
    columns: tuple[ColumnRole, ...]
    name: str
    default_name: str
    """The name for a table of this grid that has no title or heading."""
    notes: tuple[str, ...] = ()
    doubtful: bool = False
    """It is more likely a price list or a piece of prose than something to roll on."""
    by_column: bool | None = None
    """Whether each column of results was made a table. None if there is only one such column."""


@frozen
class Link:
    """A link in the markup of a row, which may lead to a table."""

    label: str
    """The words that stand for it in the row."""
    target: str
    """The name or the anchor of what it leads to."""
    times: int = 1
    has_own_label: bool = True
    """False if the label only spells out an anchor, and so should give way to the table's name."""


@frozen
class ImportedRow:
    """One row of an imported table."""

    span: Span
    name: str
    text: str
    record: int = 0
    """The index of its first record in the grid."""
    links: tuple[Link, ...] = ()
    effects: str = ""
    """What a column of their own says of its effects and links."""


@frozen(kw_only=True, eq=False)
class ImportedTable:
    """An imported table, with notes on what was guessed and the source lines it used."""

    plan: Plan
    dice: Dice
    dice_stated: bool
    rows: Sequence[ImportedRow]
    notes: tuple[str, ...]
    used: frozenset[SourceLine]

    @property
    def name(self) -> str:
        return self.plan.name


@frozen
class ImportResult:
    """The result of reading one file or pasted text."""

    tables: Sequence[ImportedTable]
    doubtful: Sequence[ImportedTable]
    """Grids that are probably not tables to roll on. The GM may still choose them."""
    lines: Sequence[SourceLine]

    def unused(self, tables: Iterable[ImportedTable] | None = None) -> list[SourceLine]:
        """Returns the lines that none of `tables` used; by default, none of its own tables."""
        # Worked out from what was used, so that no stage can forget to report a line.
        if tables is None:
            tables = self.tables
        used: set[SourceLine] = set()
        for table in tables:
            used.update(table.used)
        return [line for line in self.lines if line not in used]


def check_rows(count: int, place: str) -> None:
    """Raises `ReadError` if `count` is more rows than a table may have."""
    if count > MAX_ROWS:
        raise ReadError(f"{place}: the table has more than the limit of {MAX_ROWS:,} rows.")


def note_with_places(what: str, places: Sequence[str]) -> tuple[str, ...]:
    """Returns one note that lists the places where `what` was done, or none if there are none."""
    if not places:
        return ()
    listed = ", ".join(places[:4])
    if len(places) > 4:
        listed += f" and {len(places) - 4:,} more"
    return (f"{what} ({listed}).",)
