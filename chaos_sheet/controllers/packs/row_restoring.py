"""Taking single rows back from an earlier version of a table or catalogue."""

from collections.abc import Collection, Sequence

from attrs import evolve

from chaos_sheet.domain.differences import Difference, changes, in_words
from chaos_sheet.engine import editing
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue, Entry, Row, Table

# No entry's id has a space in it.
HEADING = "the heading"
RANGES = "the ranges"
_MOST_RANGES_NAMED = 6


def changes_since(old: Catalogue, now: Catalogue, library: Library) -> dict[str, Difference]:
    """Returns each change that can be undone alone, by its entry's id, or HEADING or RANGES.

    The ranges count as one change, since one row's cannot move without another's.
    """
    found = {}
    if (old.name, old.text) != (now.name, now.text):
        found[HEADING] = Difference("Name and description", _heading(old), _heading(now))
    for id, old_entry in old.by_id.items():
        entry = now.by_id.get(id)
        if entry is None:
            found[id] = Difference(old_entry.name, in_words(old_entry, library), "")
            continue
        before, after = changes(old_entry, entry, library, ignoring=("roll",))
        if before or after:
            found[id] = Difference(entry.name, before, after)
    for id, entry in now.by_id.items():
        if id not in old.by_id:
            found[id] = Difference(entry.name, "", in_words(entry, library))
    if isinstance(old, Table) and isinstance(now, Table):
        moved = {row.id for row in old.entries if _has_moved(row, now)}
        if moved or old.dice != now.dice:
            found[RANGES] = Difference("Dice and ranges", _ranges(old, moved), _ranges(now, moved))
    return found


def with_restored(now: Catalogue, old: Catalogue, keys: Collection[str]) -> Catalogue:
    """Returns the file with those of the `changes_since` undone that have these keys."""
    if HEADING in keys:
        now = evolve(now, name=old.name, text=old.text)
    if isinstance(now, Table) and isinstance(old, Table):
        return _table_with_restored(now, old, keys)
    restored = {id: entry for id, entry in old.by_id.items() if id in keys}
    entries = {**now.by_id, **restored}
    added = {id for id in keys if id not in old.by_id}
    return evolve(now, entries=[entry for id, entry in entries.items() if id not in added])


def _table_with_restored(table: Table, old: Table, keys: Collection[str]) -> Table:
    """Returns the table with those rows, or the ranges, as they were.

    A changed row keeps its range. A deleted one has its old chance, and the rest make room.
    """
    old_rows = {row.id: row for row in old.entries}
    rows = []
    for row in table.entries:
        if row.id in keys and row.id in old_rows:
            rows.append(evolve(old_rows[row.id], roll=row.roll))
        else:
            rows.append(row)
    table = evolve(table, entries=rows)
    for number, row in enumerate(old.entries):
        if row.id in keys and row.id not in table.by_id:
            table = _with_row(table, _place_after(table, old.entries[:number]), row, old)
    added = [
        number
        for number, row in enumerate(table.entries)
        if row.id in keys and row.id not in old_rows
    ]
    if added:
        table = editing.delete(table, added)
    return _with_old_ranges(table, old) if RANGES in keys else table


def _place_after(table: Table, earlier: Sequence[Entry]) -> int:
    """Returns the index after the last of these rows that the table still has."""
    ids = list(table.by_id)
    return next((ids.index(row.id) + 1 for row in reversed(earlier) if row.id in ids), 0)


def _with_row(table: Table, at: int, row: Row, old: Table) -> Table:
    chance = old.chance(row)
    has_room = len(table.entries) < len(table.dice.totals)
    is_plain = not table.gaps and all(map(table.totals_of, table.entries))
    if not (has_room and is_plain and chance < 1):
        return editing.insert(table, at, row)
    rows = list(table.entries)
    shares = [table.chance(other) * (1 - chance) for other in rows]
    rows.insert(at, row)
    shares.insert(at, chance)
    return editing.fit(table, rows, shares)


def _with_old_ranges(table: Table, old: Table) -> Table:
    """Returns the old ranges exactly if the rows are the same, or else the nearest odds."""
    rows = {row.id: row for row in table.entries}
    if rows.keys() == old.by_id.keys():
        exact = [evolve(rows[row.id], roll=row.roll) for row in old.entries]
        return evolve(table, dice=old.dice, entries=exact)
    old_chances = {row.id: old.chance(row) for row in old.entries}
    shares = [old_chances.get(row.id, table.chance(row)) for row in table.entries]
    return editing.fit(table, table.entries, shares, old.dice)


def _has_moved(old_row: Row, now: Table) -> bool:
    row = now.by_id.get(old_row.id)
    return isinstance(row, Row) and row.roll != old_row.roll


def _heading(file: Catalogue) -> str:
    return f"{file.name}. {file.text}".strip()


def _ranges(table: Table, ids: Collection[str]) -> str:
    ranges = [f"{table.write(row.roll)} {row.name}" for row in table.entries if row.id in ids]
    shown = ranges[:_MOST_RANGES_NAMED]
    if len(ranges) > len(shown):
        shown.append(f"and {len(ranges) - len(shown)} more")
    return ", ".join((str(table.dice), *shown)) + "."
