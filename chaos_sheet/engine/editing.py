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
    """Each row's chance as a whole number: on one plain die, how many faces it has."""
    outcomes = lcm(*(chance.denominator for chance in chances(table.dice).values()))
    return [int(table.chance(row) * outcomes) for row in table.entries]


def with_weights(table: Table, rows: Sequence[Row], shares: Sequence[int]) -> Table:
    """The die becomes as large as the weights add up to, so every weight is exact."""
    shares = [max(share, 1) for share in shares]
    sides = sum(shares)
    if sides > MAX_TOTALS:
        raise RuleError(f"The weights add up to more than {MAX_TOTALS:,}. Type ranges instead.")
    # "D66" and "D666" are dice for digits, so those two sizes must list their faces.
    faces = f"{{{','.join(map(str, range(1, sides + 1)))}}}" if sides in (66, 666) else sides
    return fit(table, rows, shares, parse_dice(f"D{faces}"))


def fit(
    table: Table, rows: Sequence[Row], shares: Sequence[Share], dice: Dice | None = None
) -> Table:
    """Lay the rows end to end, each as near its share as the dice allow and none left out."""
    dice = dice or table.dice
    totals = dice.totals
    if len(rows) > len(totals):
        raise RuleError(f"{dice} has only {len(totals)} totals, and there are {len(rows)} rows.")
    reached = list(accumulate(chances(dice).values(), initial=Fraction()))
    shares = shares if any(shares) else [1] * len(rows)
    whole = sum(shares)
    start = 0
    fitted = []
    for number, (row, wanted) in enumerate(zip(rows, accumulate(shares), strict=True), start=1):
        stop = _nearest(reached, Fraction(wanted) / whole)
        stop = min(max(stop, start + 1), len(totals) - (len(rows) - number))
        low = None if row.roll.low is None and number == 1 else totals[start]
        high = None if row.roll.high is None and number == len(rows) else totals[stop - 1]
        span = Span(low, high) if low is not None or high is not None else Span(totals[0], None)
        fitted.append(row if span == row.roll else evolve(row, roll=span))
        start = stop
    return evolve(table, dice=dice, entries=fitted)


def rebalance(table: Table, dice: Dice | None = None) -> Table:
    """Close gaps and overlaps, or move to other dice, keeping the rows' odds in proportion."""
    return fit(table, table.entries, list(map(table.chance, table.entries)), dice)


def even_odds(table: Table) -> Table:
    return fit(table, table.entries, [1] * len(table.entries))


def insert(table: Table, at: int, row: Row) -> Table:
    """It takes a gap if there is one; else one total from the others; else the die grows."""
    rows = list(table.entries)
    totals = table.dice.totals
    if table.gaps:
        gap = table.gaps[0]
        before = sum(each.roll.low is None or each.roll.low < (gap.low or 0) for each in rows)
        return evolve(table, entries=[*rows[:before], evolve(row, roll=gap), *rows[before:]])
    if _is_for_modified_rolls(table):
        return _restacked(table, [*rows[:at], row, *rows[at:]])
    sizes = [len(table.totals_of(each)) for each in rows]
    rows.insert(at, evolve(row, roll=Span(totals[0], totals[0])))
    if max(sizes) == 1:
        return with_weights(
            table, rows, [*(shares := weights(table))[:at], min(shares), *shares[at:]]
        )
    # The nearest row that can spare a total gives it, so as few ranges move as can be.
    sizes[
        min((n for n, size in enumerate(sizes) if size > 1), key=lambda n: abs(n - at + 0.6))
    ] -= 1
    sizes.insert(at, 1)
    ends = list(accumulate(sizes, initial=0))
    odds = list(chances(table.dice).values())
    return fit(table, rows, [sum(odds[a:b]) for a, b in pairwise(ends)])


def delete(table: Table, numbers: Collection[int]) -> Table:
    """The rest share what is freed, in proportion. On a die of one face a row, the die shrinks."""
    kept = [row for number, row in enumerate(table.entries) if number not in numbers]
    if not kept:
        raise RuleError("A table needs at least one row.")
    if _is_for_modified_rolls(table):
        return _restacked(table, kept)
    if set(weights(table)) == {1} and not (table.gaps or table.overlaps) and len(kept) > 1:
        return with_weights(table, kept, [1] * len(kept))
    return fit(table, kept, list(map(table.chance, kept)))


def move(table: Table, number: int, to: int) -> Table:
    rows = list(table.entries)
    rows.insert(to, rows.pop(number))
    if _is_for_modified_rolls(table):
        return _restacked(table, rows)
    return fit(table, rows, list(map(table.chance, rows)))


def move_boundary(table: Table, below: int, above: int, first_above: int) -> Table:
    """Start the row `above` at this total. Each of the two keeps at least one."""
    rows = list(table.entries)
    totals = table.dice.totals
    least = bisect_left(totals, table.totals_of(rows[below])[0]) + 1
    most = bisect_left(totals, table.totals_of(rows[above])[-1])
    at = min(max(bisect_left(totals, first_above), least), most)
    rows[below] = evolve(rows[below], roll=Span(rows[below].roll.low, totals[at - 1]))
    rows[above] = evolve(rows[above], roll=Span(totals[at], rows[above].roll.high))
    return evolve(table, entries=rows)


def _is_for_modified_rolls(table: Table) -> bool:
    """It runs on past its dice, so its odds say nothing of how wide its rows should be."""
    return any(row.roll.high is None and not table.totals_of(row) for row in table.entries)


def _restacked(table: Table, rows: Sequence[Row]) -> Table:
    """End to end, each as wide as it was, and the last open."""
    start = table.dice.low
    stacked = []
    for row in rows:
        low = row.roll.low
        high = row.roll.high
        stop = start + (0 if low is None or high is None else high - low)
        stacked.append(evolve(row, roll=Span(start, None if row is rows[-1] else stop)))
        start = stop + 1
    return evolve(table, entries=stacked)


def _nearest(reached: Sequence[Fraction], wanted: Fraction) -> int:
    after = min(bisect_left(reached, wanted), len(reached) - 1)
    return after - 1 if after and wanted - reached[after - 1] < reached[after] - wanted else after
