"""Changing a table's rows and dice without wrecking its odds."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from math import ceil, inf

from attrs import evolve

from chaos_sheet.engine.dice import MAX_TOTALS, Dice, parse_dice
from chaos_sheet.engine.odds import chances, weights_below
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import Row, RuleError, Table

Share = Fraction | int


def weights(table: Table) -> list[int]:
    return [table.weight(row) for row in table.entries]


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
    boundaries = weights_below(dice)
    if not any(shares):
        shares = [1] * len(rows)
    scale = Fraction(boundaries[-1], sum(shares))
    start = 0
    fitted = []
    for number, (row, share_so_far) in enumerate(
        zip(rows, accumulate(shares), strict=True), start=1
    ):
        stop = _nearest_index(boundaries, scale * share_so_far)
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


def change_dice(table: Table, dice: Dice) -> Table:
    """Moves to other dice, keeping the odds, or else the ranges if they were meant for those."""
    on_new_dice = evolve(table, dice=dice)
    if _fits_exactly(on_new_dice) and not _fits_exactly(table):
        return on_new_dice
    return rebalance(table, dice)


def set_weights(table: Table, wanted: Mapping[int, int]) -> Table:
    """Gives the rows at these indexes these weights on the same dice.

    The other rows give or take in proportion. If there are none, the weights are only proportions.
    """
    old_weights = weights(table)
    if all(old_weights[number] == weight for number, weight in wanted.items()):
        return table
    if _is_for_modified_rolls(table):
        raise RuleError("This table runs on past its dice, so type ranges instead of weights.")
    others = [number for number in range(len(old_weights)) if number not in wanted]
    room = _outcomes(table.dice) - sum(wanted.values())
    if others and room < len(others):
        most = _outcomes(table.dice) - len(others)
        raise RuleError(
            f"{table.dice} has room for a weight of {most} at most, as every other row needs 1. "
            "For more, type larger dice first."
        )
    shares: dict[int, Share] = dict(wanted)
    # Smallest first, so that what a row needs to stay at 1 comes from the larger ones.
    others.sort(key=lambda number: old_weights[number])
    room_left = Fraction(room)
    weight_left = sum(max(old_weights[number], 1) for number in others)
    for number in others:
        weight = max(old_weights[number], 1)
        shares[number] = max(room_left * weight / weight_left, Fraction(1))
        room_left -= shares[number]
        weight_left -= weight
    return fit(table, table.entries, [shares[number] for number in sorted(shares)])


def set_range(table: Table, number: int, span: Span) -> Table:
    """Gives the row at index `number` this range, and has its neighbours meet it.

    A row that would be left with nothing keeps one total, and pushes the next along. If that would
    push a row off the dice, it raises RuleError.
    """
    rows = list(table.entries)
    old_span = rows[number].roll
    rows[number] = evolve(rows[number], roll=span)
    if span == old_span or not any(_overlap(span, row.roll) for row in table.entries):
        return evolve(table, entries=rows)
    in_order = sorted(range(len(rows)), key=lambda index: _low(table.entries[index].roll))
    place = in_order.index(number)
    in_order.remove(number)
    # A range that was far out, by a slip, belongs where its row is listed.
    if not _overlap(span, old_span) and in_order == sorted(in_order):
        place = number
    totals = table.dice.totals

    above = in_order[place:]
    spans_above = _pushed_up([rows[index].roll for index in above], old_span, span, totals)
    # The rows below are handled as the rows above are, with every number negated.
    below = in_order[:place][::-1]
    negated_below = _pushed_up(
        [_negated(rows[index].roll) for index in below],
        _negated(old_span),
        _negated(span),
        [-total for total in reversed(totals)],
    )
    moved = dict(zip(above, spans_above, strict=False))
    moved.update(zip(below, map(_negated, negated_below), strict=False))
    if span.high is None and above:
        raise _no_room(table, span, rows[above[0]])
    if span.low is None and below:
        raise _no_room(table, span, rows[below[0]])
    for index, new_span in moved.items():
        row = evolve(rows[index], roll=new_span)
        may_leave_dice = index in above and _is_for_modified_rolls(table)
        if table.totals_of(rows[index]) and not table.totals_of(row) and not may_leave_dice:
            raise _no_room(table, span, row)
        rows[index] = row
    return evolve(table, entries=rows)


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


def insert_many(table: Table, at: int, added: Sequence[Row]) -> Table:
    """Returns the table with rows added, each with the average chance.

    The rest keep their odds in proportion. The die grows only if it has too few totals.
    """
    if not added:
        return table
    totals = table.dice.totals
    placed = [evolve(row, roll=Span(totals[0], totals[0])) for row in added]
    rows = [*table.entries[:at], *placed, *table.entries[at:]]
    if _is_for_modified_rolls(table):
        return _restacked(table, rows)
    shares = weights(table)
    average = Fraction(sum(shares), len(shares))
    if len(rows) > len(totals):
        return with_weights(table, rows, shares[:at] + [round(average)] * len(added) + shares[at:])
    return fit(table, rows, [*shares[:at], *[average] * len(added), *shares[at:]])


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


def _outcomes(dice: Dice) -> int:
    """Returns what the weights of a sound table on these dice add up to."""
    return weights_below(dice)[-1]


def _fits_exactly(table: Table) -> bool:
    """Returns whether the ranges cover each of the dice's totals once, and go no further."""
    dice = table.dice
    for row in table.entries:
        for end in (row.roll.low, row.roll.high):
            if end is not None and not dice.low <= end <= dice.high:
                return False
    return not (table.gaps or table.overlaps)


def _pushed_up(spans: Sequence[Span], old: Span, new: Span, totals: Sequence[int]) -> list[Span]:
    """Returns new ranges for the first of the ascending `spans`, when the one below them changes.

    The nearest follows it down as well as up, unless there was a gap between them.
    """
    pushed: list[Span] = []
    end = new.high
    for span in spans:
        if end is None:
            break
        start = _total_after(end, totals)
        was_touching = old.high is None or _low(span) <= _total_after(old.high, totals)
        if _low(span) >= start and (pushed or not was_touching):
            break
        end = None if span.high is None else max(span.high, start)
        pushed.append(Span(start, end))
        if end == span.high:
            break
    return pushed


def _total_after(total: int, totals: Sequence[int]) -> int:
    """Returns the next total that the dice can roll, or beyond them the next number."""
    if totals[0] <= total < totals[-1]:
        return totals[bisect_right(totals, total)]
    return total + 1


def _low(span: Span) -> float:
    return -inf if span.low is None else span.low


def _negated(span: Span) -> Span:
    low = None if span.high is None else -span.high
    high = None if span.low is None else -span.low
    return Span(low, high)


def _overlap(first: Span, second: Span) -> bool:
    start = max(_low(first), _low(second))
    return all(span.high is None or start <= span.high for span in (first, second))


def _no_room(table: Table, span: Span, row: Row) -> RuleError:
    return RuleError(
        f"{span} leaves no room on {table.dice} for {row.name}. "
        "Delete a row or type larger dice first."
    )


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


def _nearest_index(ascending: Sequence[int], wanted: Fraction) -> int:
    """Returns the index of the value closest to `wanted`. A tie goes to the later one."""
    after = min(bisect_left(ascending, ceil(wanted)), len(ascending) - 1)
    if after > 0 and 2 * wanted < ascending[after - 1] + ascending[after]:
        return after - 1
    return after
