"""Running procedures: generators that read like a rule and ask for all that they need."""

from collections import Counter
from collections.abc import Callable, Generator, Sequence
from functools import lru_cache
from typing import Any, Generic, TypeVar

from attrs import frozen

from chaos_sheet.engine.dice import Dice, Roll
from chaos_sheet.engine.requests import AnyRequest, Picked, Request, RollDice, RollTable
from chaos_sheet.engine.tables import Row, RuleError, Table

MAX_REQUESTS = 50_000
MAX_REROLLS = 200
_REQUESTS_BEFORE_TALLY = 1_000
"""Only a run this long counts its rolls on each table, to name those that loop."""

T = TypeVar("T")
Procedure = Generator["AnyRequest | SubProcedure", Any, T]
Answerer = Callable[[AnyRequest], Any]


@frozen
class SubProcedure:
    """A procedure of its own, such as making a steed, that need not be watched."""

    title: str
    """Without one it is watched like any other."""
    procedure: Procedure[Any]


@frozen
class Throw:
    """One use of the dice, as history keeps it."""

    dice: Dice
    value: int
    result: str
    """The row's name, or what the dice were for."""
    table: str = ""
    picked: bool = False
    set_aside: str = ""
    """Why the result did not stand."""


class Run(Generic[T]):
    """One procedure in progress, paused at `pending` until that is answered."""

    result: T

    def __init__(self, procedure: Procedure[T]) -> None:
        self.pending: AnyRequest | None = None
        self._stack = [SubProcedure("", procedure)]
        self._asked = 0
        self._rolls = Counter[str]()
        self.answer(None)

    @property
    def sub_procedures(self) -> Sequence[str]:
        """The titles of the sub-procedures in progress, outermost first."""
        return [frame.title for frame in self._stack if frame.title]

    def answer(self, value: Any) -> None:
        """Answers the pending request, and runs on to the next one or to the end."""
        self.pending = None
        while self._stack:
            try:
                asked = self._stack[-1].procedure.send(value)
            except StopIteration as stop:
                self._stack.pop()
                value = stop.value
                continue
            self._asked += 1
            if self._asked >= _REQUESTS_BEFORE_TALLY:
                self._guard_against_loops(asked)
            if isinstance(asked, Request):
                self.pending = asked
                return
            self._stack.append(asked)
            value = None
        self.result = value

    def _guard_against_loops(self, asked: AnyRequest | SubProcedure) -> None:
        """Tallies a request, and raises RuleError once there are so many that it must be a loop."""
        if isinstance(asked, RollTable):
            self._rolls[asked.table.id] += 1
        if self._asked > MAX_REQUESTS:
            most = ", ".join(f'"{id}"' for id, _ in self._rolls.most_common(3))
            where = f" Most were on {most}." if most else ""
            raise RuleError(
                f"The tables asked for more than {MAX_REQUESTS:,} rolls in a row.{where}"
            )


def run_to_end(procedure: Procedure[T], answerer: Answerer) -> T:
    """Runs a procedure to its end, and returns its result."""
    run = Run(procedure)
    while run.pending is not None:
        run.answer(answerer(run.pending))
    return run.result


def ask(request: Request[T]) -> Procedure[T]:
    """Yields a request and returns its answer, typed as a bare `yield` would not be."""
    answer: T = yield request
    return answer


def roll_dice(dice: Dice, prompt: str, purpose: str, log: list[Throw]) -> Procedure[int]:
    """Asks for a roll, adds it to `log` and returns the total. A constant needs no roll."""
    if not dice.pools:
        return dice.constant
    roll: Roll = yield RollDice(prompt, dice, purpose)
    log.append(Throw(dice, roll.total, prompt))
    return roll.total


def roll_table(request: RollTable, log: list[Throw]) -> Procedure[Row]:
    """Rolls until the row is not barred, and returns it. A barred row that the GM picks stands."""
    table = request.table
    for _ in range(MAX_REROLLS):
        answer: Roll | Picked = yield request
        if isinstance(answer, Picked):
            return _pick(table, answer, log)
        row = table.row_at(answer.total)
        rule = request.barred.get(row.id, "")
        log.append(_table_throw(table, answer.total, rule))
        if not rule:
            return row
    raise RuleError(f"{table.file}: {MAX_REROLLS} rolls gave no row that is allowed here.")


@lru_cache(maxsize=4096)
def _table_throw(table: Table, total: int, set_aside: str) -> Throw:
    """Returns the record of a roll on a table. Cached, so that histories share those alike."""
    return Throw(table.dice, total, table.row_at(total).name, table.id, set_aside=set_aside)


def _pick(table: Table, picked: Picked, log: list[Throw]) -> Row:
    row = next(row for row in table.entries if row.id == picked.row_id)
    value = next(iter(table.totals_of(row)), table.dice.low)
    log.append(Throw(table.dice, value, row.name, table.id, picked=True))
    return row


def limits_reached(table: Table, held: Callable[[Row], int]) -> dict[str, str]:
    """Returns why each row that is held as often as it may be is barred, by row id.

    Nothing is barred if those rows take up more than nine tenths of the table's odds.
    """
    full = [row for row in table.limited_rows if held(row) >= (row.limit or 0)]
    if not full or sum(float(table.chance(row)) for row in full) > 0.9:
        return {}
    return {row.id: f"{row.name} cannot be held again." for row in full}
