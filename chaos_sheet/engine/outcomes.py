"""The exact chance of each final result of a table, through its sub-tables."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from operator import attrgetter

from attrs import frozen

from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Row, RuleError, Table

MOST_RESULTS = 50_000
_DEEPEST = 6
RowNames = tuple[str, ...]


@frozen
class NextRoll:
    """The one further roll that a row leads to."""

    table: str
    passes_on: bool
    """The row is nothing in itself, so the result is simply that of the further roll."""


FindNextRoll = Callable[[Row], NextRoll | None]


def final_results(
    library: Library,
    table: Table,
    find_next_roll: FindNextRoll,
    name_of: Callable[[Row], str] = attrgetter("name"),
) -> dict[RowNames, Fraction]:
    """Returns the chance of each final result, keyed by the names of the rows that lead to it.

    Totals that fall in a gap or an overlap are left out.
    """
    found: dict[RowNames, Fraction] = {}
    for count, (rows, chance) in enumerate(_results(library, table, find_next_roll, ())):
        if count == MOST_RESULTS:
            raise RuleError(f"{table.name} has more than {MOST_RESULTS:,} final results.")
        path = tuple(map(name_of, rows))
        found[path] = found.get(path, Fraction()) + chance
    return found


def _results(
    library: Library, start: Table, find_next_roll: FindNextRoll, above: tuple[str, ...]
) -> Iterator[tuple[tuple[Row, ...], Fraction]]:
    visits = _visits(library, start, find_next_roll)
    for table, times in visits.items():
        tables_on_path = (*above, start.id, table.id)
        for row in table.entries:
            next_roll = find_next_roll(row)
            chance = times * table.sure_chance(row)
            if not chance or (next_roll and next_roll.passes_on):
                continue
            if (
                next_roll is None
                or next_roll.table in tables_on_path
                or len(tables_on_path) > 2 * _DEEPEST
            ):
                yield (row,), chance
            else:
                for path, onward_chance in _results(
                    library, library.table(next_roll.table), find_next_roll, tables_on_path
                ):
                    yield (row, *path), chance * onward_chance


def _visits(library: Library, start: Table, find_next_roll: FindNextRoll) -> dict[Table, Fraction]:
    """Returns how often each table is rolled on, on average, when rows pass the roll on or back."""
    tables = [start]
    table_ids = [start.id]
    # The chance that a roll is passed on, by the indexes of its target and source tables.
    flows: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
    # `tables` grows during the loop, as further ones are reached.
    for source, table in enumerate(tables):
        for row in table.entries:
            next_roll = find_next_roll(row)
            if next_roll is None or not next_roll.passes_on:
                continue
            if next_roll.table not in table_ids:
                tables.append(library.table(next_roll.table))
                table_ids.append(next_roll.table)
            flows[table_ids.index(next_roll.table), source] += table.sure_chance(row)

    # One equation for each table: visits - flows × visits = 1 for the start, and 0 for the rest.
    indexes = range(len(tables))
    equations = []
    for target in indexes:
        coefficients = [-flows[target, source] for source in indexes]
        coefficients[target] += 1
        first_rolls = Fraction(1 if target == 0 else 0)
        equations.append([*coefficients, first_rolls])

    for index, table in enumerate(tables):
        if not equations[index][index]:
            raise RuleError(f"{table.name} leads only back to itself.")
        _eliminate(equations, index)
    return {table: equation[-1] for table, equation in zip(tables, equations, strict=True)}


def _eliminate(equations: list[list[Fraction]], index: int) -> None:
    """Does one step of Gauss-Jordan elimination, leaving unknown `index` in one equation only."""
    pivot = equations[index][index]
    equations[index] = [value / pivot for value in equations[index]]
    for other, equation in enumerate(equations):
        factor = equation[index]
        if other != index and factor:
            pairs = zip(equation, equations[index], strict=True)
            equations[other] = [value - factor * pivot_value for value, pivot_value in pairs]
