"""The exact chance of each final result of a table, through its sub-tables."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction

from attrs import frozen

from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Row, RuleError, Table

MOST_RESULTS = 50_000
_DEEPEST = 6
Path = tuple[str, ...]


@frozen
class Onward:
    """The one further roll that a row leads to."""

    table: str
    passes_on: bool
    """The row is nothing in itself, so the result is simply that of the further roll."""


Lead = Callable[[Row], Onward | None]


def final_results(library: Library, table: Table, lead: Lead) -> dict[Path, Fraction]:
    """By the names of the rows on the way. What falls in a gap or an overlap is left out."""
    found: dict[Path, Fraction] = {}
    for count, (path, chance) in enumerate(_results(library, table, lead, ())):
        if count == MOST_RESULTS:
            raise RuleError(f"{table.name} has more than {MOST_RESULTS:,} final results.")
        found[path] = found.get(path, Fraction()) + chance
    return found


def _results(
    library: Library, start: Table, lead: Lead, above: tuple[str, ...]
) -> Iterator[tuple[Path, Fraction]]:
    visits = _visits(library, start, lead)
    for table, times in visits.items():
        way = (*above, start.id, table.id)
        for row in table.entries:
            onward = lead(row)
            chance = times * table.sure_chance(row)
            if not chance or (onward and onward.passes_on):
                continue
            if onward is None or onward.table in way or len(way) > 2 * _DEEPEST:
                yield (row.name,), chance
            else:
                for path, part in _results(library, library.table(onward.table), lead, way):
                    yield (row.name, *path), chance * part


def _visits(library: Library, start: Table, lead: Lead) -> dict[Table, Fraction]:
    """How often each table is rolled on, on average, when rows pass the roll on or back."""
    tables = [start]
    flows: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
    for source, table in enumerate(tables):
        for row in table.entries:
            if (onward := lead(row)) and onward.passes_on:
                if onward.table not in (ids := [each.id for each in tables]):
                    tables.append(library.table(onward.table))
                    ids.append(onward.table)
                flows[ids.index(onward.table), source] += table.sure_chance(row)
    size = range(len(tables))
    # visits = start + flows × visits
    equations = [[Fraction(i == j) - flows[i, j] for j in size] + [Fraction(i == 0)] for i in size]
    for i in size:
        pivot = equations[i][i]
        if not pivot:
            raise RuleError(f"{tables[i].name} leads only back to itself.")
        equations[i] = [value / pivot for value in equations[i]]
        for j in (j for j in size if j != i and equations[j][i]):
            factor = equations[j][i]
            equations[j] = [a - factor * b for a, b in zip(equations[j], equations[i], strict=True)]
    return {table: equation[-1] for table, equation in zip(tables, equations, strict=True)}
