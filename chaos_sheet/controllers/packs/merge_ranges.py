"""Where the rows go when only some of a table's are pasted over it."""

from collections.abc import Sequence

from attrs import evolve

from chaos_sheet.engine import editing
from chaos_sheet.engine.span import Span, runs
from chaos_sheet.engine.tables import Entry, Row, Table
from chaos_sheet.exchange.table_import.infer_dice import USUAL_SIZES


def is_only_numbered(table: Table) -> bool:
    """Returns whether the ranges are 1, 2, 3 and so on, as they are for a list that had none."""
    numbered = enumerate(table.entries, start=1)
    return all(row.roll == Span(number, number) for number, row in numbered)


def is_excerpt(old: Table, new: Table, matches: Sequence[Entry | None]) -> bool:
    """Returns whether `new` looks like some of the old table's rows, and not a table of its own."""
    if len(new.entries) >= len(old.entries):
        return False
    if all(matches):
        if 2 * len(new.entries) <= len(old.entries):
            return True
    elif is_only_numbered(new) and not new.gaps:
        return False
    if not any(matches) and _fills_a_usual_die(new):
        return False
    old_ranges = {row.roll for row in old.entries}
    return all(row.roll in old_ranges for row in new.entries)


def _fills_a_usual_die(table: Table) -> bool:
    has_usual_die = table.dice.low == 1 and table.dice.high in USUAL_SIZES
    return has_usual_die and len(table.entries) > 1 and not table.gaps


def in_old_ranges(old: Table, rows: Sequence[Row]) -> Table:
    """Returns the table with the rows in their old places. New ones are added as by Insert."""
    by_id = {row.id: row for row in rows}
    table = evolve(old, entries=[by_id.get(row.id, row) for row in old.entries])
    for row in rows:
        if row.id not in old.by_id:
            table = editing.insert(table, len(table.entries), row)
    return table


def in_new_ranges(old: Table, rows: Sequence[Row]) -> Table:
    """Returns the table with the rows at their own ranges, which the other rows give up.

    One that gives up all of its range is gone. One that would be cut in two is left to overlap.
    """
    ids = {row.id for row in rows}
    ranges = {row.roll for row in rows}
    claimed: set[int] = set()
    for row in rows:
        claimed.update(old.totals_of(row))
    entries = list(rows)
    for row in old.entries:
        if row.id in ids or row.roll in ranges:
            continue
        totals = old.totals_of(row)
        left = runs(totals, set(totals) - claimed)
        if claimed.isdisjoint(totals) or len(left) > 1:
            entries.append(row)
        elif left:
            low = row.roll.low if left[0].low == totals[0] else left[0].low
            high = row.roll.high if left[0].high == totals[-1] else left[0].high
            entries.append(evolve(row, roll=Span(low, high)))
    entries.sort(key=lambda row: (row.roll.low is not None, row.roll.low))
    return evolve(old, entries=entries)
