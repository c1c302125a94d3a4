"""Finding what is wrong with the tables in use."""

from collections import defaultdict
from collections.abc import Iterator

from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Entry, Reference, RuleError, Table


def problems(library: Library) -> list[str]:
    """One plain line for each unreadable file, gap, overlap, dead reference and endless loop."""
    found = list(library.unreadable.values())
    for file in library:
        if isinstance(file, Table):
            found += _range_problems(file)
        for entry in file.entries:
            found += _dead_references(library, entry)
    return found + list(_endless_tables(library))


def _range_problems(table: Table) -> Iterator[str]:
    for gap in table.gaps:
        yield f"{table.file}: gap: no row covers {gap}."
    for overlap in table.overlaps:
        yield f"{table.file}: overlap: more than one row covers {overlap}."
    for row in table.entries:
        if not table.totals_of(row):
            yield f'{table.file}: "{row.id}": {table.dice} cannot roll {row.roll}.'


def _dead_references(library: Library, entry: Entry) -> Iterator[str]:
    for reference in entry.references():
        try:
            _follow(library, reference)
        except RuleError as error:
            if str(error) not in library.unreadable.values():
                yield f'{library.file_of(entry)}: "{entry.id}": dead reference. {error}'


def _follow(library: Library, reference: Reference) -> None:
    if reference.kind is None:
        library.table(reference.target)
    else:
        library.entry(reference.target, reference.kind)


def _endless_tables(library: Library) -> Iterator[str]:
    """An entry ends if all that it is certain to call ends; a table ends if any row does."""
    entries = {entry.ref: entry for file in library for entry in file.entries}
    tables = {file.id for file in library if isinstance(file, Table) and file.entries}
    known = entries.keys() | tables
    waits_for = {
        ref: {r.target for r in entry.references() if r.certain} & known
        for ref, entry in entries.items()
        if entry.effects
    }
    callers = defaultdict(list)
    for ref, targets in waits_for.items():
        for target in targets:
            callers[target].append(ref)
    ready = [ref for ref in entries if not waits_for.get(ref)]
    ends = set()
    while ready:
        ended = ready.pop()
        if ended in ends:
            continue
        ends.add(ended)
        if ended in entries:
            ready.append(entries[ended].home)
        for caller in callers[ended]:
            waits_for[caller].discard(ended)
            if not waits_for[caller]:
                ready.append(caller)
    stuck = {ref: targets for ref, targets in waits_for.items() if targets}
    # What nothing stuck calls is only a way into a loop, so it is not the row to mend.
    called = set().union(*stuck.values())
    for ref in stuck:
        entry = entries[ref]
        if ref in called or entry.home in called:
            yield f'{library.file_of(entry)}: "{entry.id}": loop: what it leads to never ends.'
