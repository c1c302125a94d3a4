"""Finding what is wrong with the tables in use."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from attrs import frozen

from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue, Entry, Reference, RuleError, Table


@frozen
class Problem:
    """One thing that is wrong with a table or catalogue."""

    file: str
    """The id of the table or catalogue."""
    entry: str | None
    text: str
    path: str = ""

    def __str__(self) -> str:
        entry = f'"{self.entry}"' if self.entry else ""
        return ": ".join(filter(None, (self.path, entry, self.text)))


def problems(library: Library, files: Sequence[Catalogue] | None = None) -> list[Problem]:
    """Returns every unreadable file, gap, overlap, dead reference and endless loop.

    With `files`, only those are looked into.
    """
    files = list(library) if files is None else files
    found = [Problem(id, None, reason) for id, reason in library.unreadable.items()]
    for file in files:
        if isinstance(file, Table):
            found += _cached_range_problems(file)
        for entry in _entries_with_references(file):
            found += _dead_references(library, entry)
    return found + list(_endless_tables(library, files))


def range_problems(table: Table) -> Iterator[Problem]:
    """Yields a table's gaps, its overlaps, and the rows that its dice cannot roll."""
    for gap in table.gaps:
        yield Problem(table.id, None, f"gap: no row covers {gap}.", table.file)
    for overlap in table.overlaps:
        yield Problem(table.id, None, f"overlap: more than one row covers {overlap}.", table.file)
    unreachable = [row for row in table.entries if not table.totals_of(row)]
    # An open end beyond the dice, such as "0 or less", shows a table meant for modified rolls.
    is_for_modified_rolls = any(
        row.roll.low is None or row.roll.high is None for row in unreachable
    )
    if not is_for_modified_rolls:
        for row in unreachable:
            yield Problem(table.id, row.id, f"{table.dice} cannot roll {row.roll}.", table.file)


# These two are cached, as the workshop checks every file after each change to one of them.
@lru_cache(maxsize=512)
def _cached_range_problems(table: Table) -> Sequence[Problem]:
    return list(range_problems(table))


@lru_cache(maxsize=512)
def _entries_with_references(file: Catalogue) -> Sequence[Entry]:
    return [entry for entry in file.entries if any(entry.references())]


def _dead_references(library: Library, entry: Entry) -> Iterator[Problem]:
    for reference in entry.references():
        try:
            _follow(library, reference)
        except RuleError as error:
            if str(error) not in library.unreadable.values():
                yield Problem(
                    entry.home, entry.id, f"dead reference. {error}", library.file_of(entry)
                )


def _follow(library: Library, reference: Reference) -> None:
    if reference.kind is None:
        library.table(reference.target)
    else:
        library.entry(reference.target, reference.kind)


def _endless_tables(library: Library, files: Sequence[Catalogue]) -> Iterator[Problem]:
    """Yields a problem for each entry that is part of a loop with no way out."""
    # An entry that refers to nothing ends, and so does its table.
    entries = {}
    table_ids = set()
    for file in files:
        referring = _entries_with_references(file)
        entries.update({entry.ref: entry for entry in referring})
        if isinstance(file, Table) and 0 < len(referring) == len(file.entries):
            table_ids.add(file.id)
    endless = _endless_entries(entries, table_ids)
    # An entry that no endless entry calls only leads into a loop, so it is not the row to fix.
    called = set().union(*endless.values())
    for ref in endless:
        entry = entries[ref]
        if ref in called or entry.home in called:
            yield Problem(
                entry.home, entry.id, "loop: what it leads to never ends.", library.file_of(entry)
            )


def _endless_entries(entries: Mapping[str, Entry], table_ids: set[str]) -> dict[str, set[str]]:
    """Returns the refs of the entries that never end, each with the endless targets it calls.

    An entry ends if all that it is certain to call ends. A table ends if any of its rows does.
    """
    known = entries.keys() | table_ids
    waits_for = {}
    callers = defaultdict(list)
    for ref, entry in entries.items():
        if entry.effects:
            targets = {reference.target for reference in entry.references() if reference.certain}
            waits_for[ref] = targets & known
            for target in waits_for[ref]:
                callers[target].append(ref)

    ready = [ref for ref in entries if not waits_for.get(ref)]
    known_to_end = set()
    while ready:
        ended = ready.pop()
        if ended in known_to_end:
            continue
        known_to_end.add(ended)
        if ended in entries:
            ready.append(entries[ended].home)
        for caller in callers[ended]:
            waits_for[caller].discard(ended)
            if not waits_for[caller]:
                ready.append(caller)
    return {ref: targets for ref, targets in waits_for.items() if targets}
