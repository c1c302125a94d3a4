"""What the stages of an import hand to one another: lines, then grids of cells, then tables."""

from collections.abc import Iterable, Sequence
from enum import Enum, StrEnum, auto
from functools import cached_property

from attrs import frozen

from chaos_sheet.engine.dice import Dice
from chaos_sheet.engine.span import Span
from chaos_sheet.errors import UserError

MAX_MEGABYTES = 20
MAX_ROWS = 20_000
MAX_TABLES = 1_000
MAX_LINES = 100_000
MAX_LINE_LENGTH = 100_000
MAX_COLUMNS = 200
MAX_CELLS = 1_000_000


class ReadError(UserError):
    """Says where in the file. The file's name is put in front on the way out."""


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
    ROLL = "Roll"
    LOW = "Lowest roll"
    HIGH = "Highest roll"
    WEIGHT = "Weight"
    RESULT = "Name and text"
    NAME = "Name"
    TEXT = "Text"
    EXTRA = "Text, with heading"
    IGNORED = "Left out"


class GridShape(Enum):
    CELLS = auto()
    """The first record may be a header."""
    HEADED = auto()
    """The first record is marked as a header."""
    LIST = auto()
    """Items with numbers or bullets, which in prose are seldom rolled on."""
    LINES = auto()
    """Lines with nothing to mark them as a list."""
    EXACT = auto()
    """Roll, name and text, written by a program: nothing is to be guessed or mended."""


@frozen
class DiceMention:
    dice: Dice
    rolled: bool
    """The words say to roll them, as those about damage do not."""


@frozen(kw_only=True, eq=False)
class CellGrid:
    records: Sequence[GridRow]
    shape: GridShape = GridShape.CELLS
    header: tuple[str, ...] = ()
    title: str = ""
    text: str = ""
    dice: Dice | None = None
    """As its header or its formula gives them."""
    mentions: tuple[DiceMention, ...] = ()
    """Dice named in the words above it, nearest first."""
    frame: tuple[SourceLine, ...] = ()
    """The lines of its title and header."""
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
    """How to read one table from a grid."""

    grid: CellGrid
    columns: tuple[ColumnRole, ...]
    name: str
    notes: tuple[str, ...] = ()
    doubtful: bool = False
    """It is more likely a price list or a piece of prose than something to roll on."""


@frozen
class ReadRow:
    span: Span
    name: str
    text: str


@frozen(kw_only=True, eq=False)
class ReadTable:
    plan: Plan
    dice: Dice
    dice_stated: bool
    rows: Sequence[ReadRow]
    notes: tuple[str, ...]
    used: frozenset[SourceLine]

    @property
    def name(self) -> str:
        return self.plan.name


@frozen
class Reading:
    tables: Sequence[ReadTable]
    doubtful: Sequence[ReadTable]
    """Passed over, but the GM may know better."""
    lines: Sequence[SourceLine]

    def unused(self, tables: Iterable[ReadTable] | None = None) -> list[SourceLine]:
        """Worked out from what was used, so that no stage can forget to report a line."""
        used = set[SourceLine]().union(
            *(t.used for t in (self.tables if tables is None else tables))
        )
        return [line for line in self.lines if line not in used]


def check_rows(count: int, place: str) -> None:
    if count > MAX_ROWS:
        raise ReadError(f"{place}: the table has more than the limit of {MAX_ROWS:,} rows.")


def noted(what: str, places: Sequence[str]) -> tuple[str, ...]:
    """One note for all the places where the same thing was done, or none."""
    more = f" and {len(places) - 4:,} more" if len(places) > 4 else ""
    return (f"{what} ({', '.join(places[:4])}{more}).",) if places else ()
