"""Changing a table's rows and dice without wrecking its odds."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from math import lcm

from attrs import evolve

from chaos_sheet.engine.dice import MAX_TOTALS, Dice, parse_dice
from chaos_sheet.engine.odds import chances
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import Row, RuleError, Table

Share = Fraction | int


def weights(table: Table) -> list[int]:
    """Returns each row's chance as a whole number: on one plain die, how many faces it has."""
    outcomes = lcm(*(chance.denominator for chance in chances(table.dice).values()))
    return [int(table.chance(row) * outcomes) for row in table.entries]


def with_weights(table: Table, rows: Sequence[Row], shares: Sequence[int]) -> Table:
    """Returns the table on a die with as many sides as the weights add up to, so each is exact."""
    shares = [max(share, 1) for share in shares]
    sides = sum(shares)
    if sides > MAX_TOTALS:
        raise RuleError(f"The weights add up to more than {MAX_TOTALS:,}. Type ranges instead.")
    notation = f"D{sides}"
    # "D66" and "D666" are dice for digits, so those two sizes must list their faces.
    if sides in (66, 666):
        faces = ",".join(str(face) for face in range(1, sides + 1))
        notation = "D{" + faces + "}"
    return fit(table, rows, shares, parse_dice(notation))


def fit(
    table: Table, rows: Sequence[Row], shares: Sequence[Share], dice: Dice | None = None
) -> Table:
    """Lays the rows end to end, each as near its share as the dice allow and none left out."""
    dice = dice or table.dice
    totals = dice.totals
    if len(rows) > len(totals):
        raise RuleError(f"{dice} has only {len(totals)} totals, and there are {len(rows)} rows.")
    cumulative_chances = list(accumulate(chances(dice).values(), initial=Fraction()))
    if not any(shares):
        shares = [1] * len(rows)
    whole = sum(shares)
    start = 0
    fitted = []
    for number, (row, share_so_far) in enumerate(
        zip(rows, accumulate(shares), strict=True), start=1
    ):
        stop = _nearest_index(cumulative_chances, Fraction(share_so_far) / whole)
        # This row and every later one must get at least one total.
        rows_left = len(rows) - number
        stop = min(max(stop, start + 1), len(totals) - rows_left)
        stays_open_below = number == 1 and row.roll.low is None
        stays_open_above = rows_left == 0 and row.roll.high is None
        low = None if stays_open_below else totals[start]
        high = None if stays_open_above else totals[stop - 1]
        if low is None and high is None:
            low = totals[0]
        span = Span(low, high)
        fitted.append(row if span == row.roll else evolve(row, roll=span))
        start = stop
    return evolve(table, dice=dice, entries=fitted)


def rebalance(table: Table, dice: Dice | None = None) -> Table:
    """Closes gaps and overlaps, or moves to other dice, keeping the rows' odds in proportion."""
    return fit(table, table.entries, list(map(table.chance, table.entries)), dice)


def even_odds(table: Table) -> Table:
    return fit(table, table.entries, [1] * len(table.entries))


def insert(table: Table, at: int, row: Row) -> Table:
    """Returns the table with a row added.

    The row fills the first gap if there is one. Otherwise it takes one total from another row,
    and if no row can spare one, the die grows.
    """
    rows = list(table.entries)
    totals = table.dice.totals
    if table.gaps:
        gap = table.gaps[0]
        gap_start = gap.low or 0
        rows_before = sum(other.roll.low is None or other.roll.low < gap_start for other in rows)
        rows.insert(rows_before, evolve(row, roll=gap))
        return evolve(table, entries=rows)
    if _is_for_modified_rolls(table):
        return _restacked(table, [*rows[:at], row, *rows[at:]])
    sizes = [len(table.totals_of(other)) for other in rows]
    rows.insert(at, evolve(row, roll=Span(totals[0], totals[0])))
    if max(sizes) == 1:
        shares = weights(table)
        shares.insert(at, min(shares))
        return with_weights(table, rows, shares)
    # The nearest row that can spare a total gives it, so as few ranges move as can be.
    # The new row lies at `at - 0.5`. Measuring from 0.6 breaks a tie towards the earlier row.
    can_spare = [index for index, size in enumerate(sizes) if size > 1]
    nearest = min(can_spare, key=lambda index: abs(index - at + 0.6))
    sizes[nearest] -= 1
    sizes.insert(at, 1)
    boundaries = list(accumulate(sizes, initial=0))
    odds = list(chances(table.dice).values())
    return fit(table, rows, [sum(odds[start:stop]) for start, stop in pairwise(boundaries)])


def delete(table: Table, numbers: Collection[int]) -> Table:
    """Returns the table without the rows at these indexes.

    The rest share the freed totals in proportion. If every row has one face, the die shrinks.
    """
    kept = [row for number, row in enumerate(table.entries) if number not in numbers]
    if not kept:
        raise RuleError("A table needs at least one row.")
    if _is_for_modified_rolls(table):
        return _restacked(table, kept)
    has_one_face_per_row = set(weights(table)) == {1} and not (table.gaps or table.overlaps)
    if has_one_face_per_row and len(kept) > 1:
        return with_weights(table, kept, [1] * len(kept))
    return fit(table, kept, list(map(table.chance, kept)))


def move(table: Table, number: int, to: int) -> Table:
    """Returns the table with the row at index `number` moved to index `to`, keeping its odds."""
    rows = list(table.entries)
    rows.insert(to, rows.pop(number))
    if _is_for_modified_rolls(table):
        return _restacked(table, rows)
    return fit(table, rows, list(map(table.chance, rows)))


def move_boundary(table: Table, below: int, above: int, first_above: int) -> Table:
    """Starts the row `above` at the total `first_above`. Both rows keep at least one total."""
    rows = list(table.entries)
    totals = table.dice.totals
    least = bisect_left(totals, table.totals_of(rows[below])[0]) + 1
    most = bisect_left(totals, table.totals_of(rows[above])[-1])
    at = min(max(bisect_left(totals, first_above), least), most)
    rows[below] = evolve(rows[below], roll=Span(rows[below].roll.low, totals[at - 1]))
    rows[above] = evolve(rows[above], roll=Span(totals[at], rows[above].roll.high))
    return evolve(table, entries=rows)


def _is_for_modified_rolls(table: Table) -> bool:
    """Returns whether the table runs on past its dice, so that odds cannot size its rows."""
    return any(row.roll.high is None and not table.totals_of(row) for row in table.entries)


def _restacked(table: Table, rows: Sequence[Row]) -> Table:
    """Lays the rows end to end, each as wide as it was, and the last one open-ended."""
    start = table.dice.low
    stacked = []
    for row in rows:
        low = row.roll.low
        high = row.roll.high
        stop = start
        if low is not None and high is not None:
            stop += high - low
        stacked.append(evolve(row, roll=Span(start, None if row is rows[-1] else stop)))
        start = stop + 1
    return evolve(table, entries=stacked)


def _nearest_index(ascending: Sequence[Fraction], wanted: Fraction) -> int:
    """Returns the index of the value closest to `wanted`. A tie goes to the later one."""
    after = min(bisect_left(ascending, wanted), len(ascending) - 1)
    if after > 0 and wanted - ascending[after - 1] < ascending[after] - wanted:
        return after - 1
    return after
