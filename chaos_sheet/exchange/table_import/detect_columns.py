"""Detects what each column of a grid is, and how many tables the grid holds."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import fmean

from attrs import evolve

from chaos_sheet.engine.span import Span
from chaos_sheet.exchange.table_import.headings import HeadingKind, heading_kind, names_a_roll
from chaos_sheet.exchange.table_import.infer_dice import (
    USUAL_SIZES,
    mentioned,
    nearby,
    without_dice,
)
from chaos_sheet.exchange.table_import.ranges import NOTHING, ends, orderliness, read_ranges
from chaos_sheet.exchange.table_import.reshape import reshape, stack
from chaos_sheet.exchange.table_import.types import (
    EFFECTS_HEADING,
    CellGrid,
    ColumnRole,
    GridShape,
    Plan,
)

_Roles = Mapping[int, ColumnRole]
"""The role of each column that is used, by its index."""
_SAMPLE = 400


def plans(grid: CellGrid, file_name: str, by_column: bool | None = None) -> list[Plan]:
    """Returns a plan for each table in the grid.

    `by_column` says whether each column of results is a table. None leaves it to a guess.
    """
    if grid.shape is GridShape.EXACT:
        first = ColumnRole.WEIGHT if grid.heading(0) == "Weight" else ColumnRole.ROLL
        roles = (first, ColumnRole.NAME, ColumnRole.TEXT, ColumnRole.EFFECTS)
        return [Plan(grid, roles[: len(grid.header)], grid.title or file_name, file_name)]
    grid = reshape(grid, file_name)
    first_cells = (record.filled[0] for record in grid.records if record.filled)
    if len(grid.records) < 2 and all(map(heading_kind, first_cells)):
        return []  # A header and nothing more.
    return plans_of_reshaped(grid, file_name, by_column)


def plans_of_reshaped(grid: CellGrid, file_name: str, by_column: bool | None) -> list[Plan]:
    """Returns the plans for a grid whose header is settled."""
    return list(_Layout(grid, file_name, by_column).plans())


def result_heading(grid: CellGrid, columns: Sequence[ColumnRole]) -> str:
    """Returns the heading of the results, unless it is a general one such as "Result"."""
    named_by = (ColumnRole.RESULT, ColumnRole.NAME)
    headings = [grid.heading(column) for column, role in enumerate(columns) if role in named_by]
    if not headings or heading_kind(headings[0]):
        return ""
    return without_dice(headings[0]).strip(":")


def weight_of(cell: str) -> int | None:
    """Returns the whole number in a cell such as "3" or "25%", or else None."""
    digits = cell.removesuffix("%").removesuffix(".0").strip()
    return int(digits) if digits.isdecimal() and len(digits) < 10 else None


class _Layout:
    """The columns of one grid, and the heuristics that give each its role.

    A column is always given by its index.
    """

    def __init__(self, grid: CellGrid, file_name: str, by_column: bool | None) -> None:
        self.grid = grid
        self.file_name = file_name
        self.by_column = by_column
        columns = range(grid.width)
        self.kinds = [heading_kind(grid.heading(column)) for column in columns]
        self.cells = [
            [cell for cell in grid.column(column) if cell not in NOTHING] for column in columns
        ]
        self.spans = [self._spans(cells) for cells in self.cells]
        self.filled = [column for column in columns if self.cells[column]]
        """The columns that are not empty."""

    def plans(self) -> Iterator[Plan]:
        rolls = self._roll_columns()
        roll_headings = [self.grid.heading(column).lower() for column in rolls]
        if HeadingKind.WEIGHT in self.kinds and roll_headings == ["id"]:
            rolls = []
        if bounds := self._low_and_high_columns():
            roles = bounds
        elif len(rolls) > 1:
            yield from self._with_several_rolls(rolls)
            return
        elif rolls:
            roles = {rolls[0]: ColumnRole.ROLL}
        else:
            weights = [column for column in self.filled if self._holds_weights(column)]
            roles = {weights[0]: ColumnRole.WEIGHT} if weights else {}
        for column in self.filled:
            if self.grid.heading(column).casefold() == EFFECTS_HEADING.casefold():
                roles = {**roles, column: ColumnRole.EFFECTS}
        results = [column for column in self.filled if column not in roles]
        yield from self._tables(roles, results)

    @staticmethod
    def _spans(cells: Sequence[str]) -> list[Span]:
        """Returns the ranges in a column, or none unless that is mostly what it holds."""
        if not any(span for span, _ in read_ranges(cells[:20])):
            return []
        spans = [span for span, _ in read_ranges(cells) if span]
        return spans if 2 * len(spans) >= len(cells) else []

    def _roll_columns(self) -> list[int]:
        found = [column for column in self.filled if self._holds_rolls(column)]
        if len(found) == len(self.filled):
            # The results are numbers too, so rolls and results must alternate.
            return found[::2] if len(found) > 1 else []
        # Beside a column headed as the roll, a count or a price that happens to run 1, 2, 3 is not.
        named = [column for column in found if names_a_roll(self.grid.heading(column))]
        if named:
            return named
        not_statistics = [
            column for column in found if self.kinds[column] is not HeadingKind.STATISTIC
        ]
        return not_statistics or found[:1]

    def _holds_rolls(self, column: int) -> bool:
        spans = self.spans[column]
        if not spans:
            return False
        has_wide_range = any(span.low != span.high for span in spans)
        if self.kinds[column] is HeadingKind.WEIGHT and not has_wide_range:
            # A column headed "%" or "Chance" may still count up from 1.
            return orderliness(spans) == 1 and len(spans) > 5
        if column == 0 and self.grid.shape is GridShape.LIST:
            return True
        # Further along, "Number" is more often how many appear.
        heading = self.grid.heading(column)
        is_first_with_ranges = not any(self.spans[:column])
        repeats_a_heading = heading in self.grid.header[:column]
        if names_a_roll(heading) and (is_first_with_ranges or repeats_a_heading):
            return True
        rising = all(ends(above) <= ends(below) for above, below in pairwise(spans))
        lowest = min(ends(span)[0] for span in spans)
        if not has_wide_range and len(spans) < 5 and lowest > 1 and not self.grid.header:
            return column > 1 and rising
        varied = len(set(spans)) > len(spans) / 3
        if column == self.filled[0] and (has_wide_range or (rising and varied)):
            return rising or orderliness(spans) > 0.3
        least_orderliness = 0.5 if rising or has_wide_range else 0.9
        return orderliness(spans) >= least_orderliness and (rising or len(spans) > 4)

    def _holds_weights(self, column: int) -> bool:
        cells = self.cells[column]
        numbers = sum(weight_of(cell) is not None for cell in cells)
        is_unheaded_pair = not self.grid.header and len(self.filled) == 2
        may_be_weights = is_unheaded_pair or self.kinds[column] is HeadingKind.WEIGHT
        return may_be_weights and numbers > 0.8 * len(cells)

    def _low_and_high_columns(self) -> _Roles:
        """Returns the two columns that hold the ends of the ranges, if there are such."""
        for left, right in pairwise(self.filled):
            lows = self.spans[left]
            highs = self.spans[right]
            if not (lows and highs) or any(span.low != span.high for span in lows):
                continue
            joins = [
                ends(high)[1] + 1 == next_low.low
                for high, next_low in zip(highs, lows[1:], strict=False)
            ]
            chained = len(self.filled) > 2 and lows != highs and sum(joins) > 0.7 * len(joins)
            headed = self.kinds[left] is HeadingKind.LOW and self.kinds[right] is HeadingKind.HIGH
            if chained or headed:
                return {left: ColumnRole.LOW, right: ColumnRole.HIGH}
        return {}

    def _with_several_rolls(self, rolls: Sequence[int]) -> Iterator[Plan]:
        """Yields plans for rolls that share their results, or for tables set side by side."""
        results = [column for column in self.filled if column not in rolls]
        if not any(rolls[0] < column < rolls[-1] for column in results):
            note = "There are several columns of ranges, and each was made a table."
            for roll in rolls:
                plan = self._plan({roll: ColumnRole.ROLL} | self._result_roles(results), note)
                yield self._named_after(plan, roll)
            return
        groups = self._groups(rolls)
        is_one_table = all(self._continues(left, right) for left, right in pairwise(rolls))
        if is_one_table and len({len(group) for group in groups}) == 1:
            yield from plans_of_reshaped(stack(self.grid, groups), self.file_name, self.by_column)
            return
        for roll, group in zip(rolls, groups, strict=True):
            own_results = [column for column in group if column != roll]
            yield from self._tables({roll: ColumnRole.ROLL}, own_results, part=True)

    def _continues(self, left: int, right: int) -> bool:
        """Returns whether the ranges in the right column carry on from those in the left."""
        earlier = self.spans[left]
        later = self.spans[right]
        return (
            min(map(ends, later)) > min(map(ends, earlier))
            and set(earlier).isdisjoint(later)
            and orderliness([*earlier, *later]) > 0.5
        )

    def _groups(self, rolls: Sequence[int]) -> list[list[int]]:
        """Returns each roll with the columns after it; or before it, if a roll comes last."""
        last = self.filled[-1]
        if rolls[-1] == last:
            cuts = [0, *(roll + 1 for roll in rolls)]
        else:
            cuts = [0, *rolls[1:], last + 1]
        return [
            [column for column in self.filled if start <= column < stop]
            for start, stop in pairwise(cuts)
        ]

    def _tables(self, rolls: _Roles, results: Sequence[int], part: bool = False) -> Iterator[Plan]:
        """Yields the plans for these columns. `part` means that the grid holds others too."""
        by_column = None
        if len(results) > 1:
            by_column = self.by_column
            if by_column is None:
                by_column = self._are_separate_tables(results)
        if by_column:
            note = "There are several columns of results, and each was made a table."
            for column in results:
                plan = self._plan({**rolls, column: ColumnRole.RESULT}, note)
                yield self._named_after(evolve(plan, by_column=True), column)
        elif results:
            plan = self._plan({**rolls, **self._result_roles(results)})
            plan = evolve(plan, by_column=by_column)
            yield self._named_after(plan, results[0]) if part else plan

    def _are_separate_tables(self, results: Sequence[int]) -> bool:
        """Returns whether the columns are alike, and no heading makes one describe another."""
        if not all(self.grid.heading(column) and self._has_words(column) for column in results):
            return False
        lengths = [self._mean_length(column) for column in results]
        kinds = [self.kinds[column] for column in results]
        if len(results) > 3:
            describes = HeadingKind.TEXT in kinds or HeadingKind.STATISTIC in kinds
            return not describes and max(lengths) < 3 * min(lengths)
        return not any(kinds) and max(lengths) < 1.8 * min(lengths)

    def _result_roles(self, results: Sequence[int]) -> dict[int, ColumnRole]:
        """Returns which of these columns is the name, which the text, and which are extra."""
        if not results:
            return {}
        if len(results) > 1 and self._hold_amounts(results):
            return dict.fromkeys(results, ColumnRole.AMOUNT)
        name = self._name_column(results)
        others = [column for column in results if column != name]
        texts = [
            column
            for column in others
            if self.kinds[column] is HeadingKind.TEXT or not self.grid.heading(column)
        ]
        if not texts and len(others) == 1 and self._has_words(others[0]):
            texts = others
        roles = {
            column: ColumnRole.TEXT if column in texts else ColumnRole.EXTRA for column in others
        }
        is_only_a_name = texts and self._mean_length(name) < 50
        roles[name] = ColumnRole.NAME if is_only_a_name else ColumnRole.RESULT
        return roles

    def _hold_amounts(self, results: Sequence[int]) -> bool:
        """Returns whether the cells only say how much of its heading there is, as with coins."""
        if any(self._has_words(column) or not self.grid.heading(column) for column in results):
            return False
        return any(mentioned(self.cells[column][0]) for column in results)

    def _name_column(self, results: Sequence[int]) -> int:
        candidates = [column for column in results if self._has_words(column)] or results
        for column in candidates:
            if self.kinds[column] is HeadingKind.NAME:
                return column
        for column in candidates:
            if self.kinds[column] is not HeadingKind.TEXT:
                return column
        return candidates[0]

    def _has_words(self, column: int) -> bool:
        """Returns whether most of the column's cells have three letters or more."""
        sample = self.cells[column][:_SAMPLE]
        letter_counts = [sum(map(str.isalpha, cell[:40])) for cell in sample]
        return 2 * sum(count > 2 for count in letter_counts) > len(sample)

    def _mean_length(self, column: int) -> float:
        return fmean(map(len, self.cells[column][:_SAMPLE]))

    def _plan(self, roles: _Roles, *notes: str) -> Plan:
        columns = tuple(roles.get(column, ColumnRole.IGNORED) for column in range(self.grid.width))
        result = min(_columns_with(roles, ColumnRole.RESULT, ColumnRole.NAME), default=0)
        name = without_dice(self.grid.title) or result_heading(self.grid, columns) or self.file_name
        return Plan(
            self.grid, columns, name, self.file_name, notes, self._is_doubtful(roles, result)
        )

    def _named_after(self, plan: Plan, column: int) -> Plan:
        """Returns the plan, named by the grid's title and the heading of one column."""
        part = without_dice(self.grid.heading(column)) or f"column {column + 1}"
        name = f"{without_dice(self.grid.title)}: {part}".removeprefix(": ")
        return evolve(plan, name=name)

    def _is_doubtful(self, roles: _Roles, result: int) -> bool:
        """Returns whether this is more likely a price list or prose than a table to roll on."""
        grid = self.grid
        count = len(grid.records)
        rolls = _columns_with(roles, ColumnRole.ROLL, ColumnRole.LOW)
        named = [*mentioned(grid.heading(result)), *nearby(grid, 1)]
        dice_fit = count > 2 and any(len(dice.totals) == count for dice in named)
        if not rolls:
            many = count >= 20 or (count >= 6 and self._mean_length(result) < 60)
            listed = grid.shape is GridShape.LIST and many and (count in USUAL_SIZES or count > 12)
            marked = grid.shape is not GridShape.LINES or bool(grid.header)
            weighted = ColumnRole.WEIGHT in roles.values() and len(self.filled) == 2
            return not (listed or weighted or (dice_fit and marked))
        roll = rolls[0]
        spans = self.spans[roll]
        ranged = count > 1 and any(low != high for low, high in map(ends, spans))
        if grid.shape is GridShape.LIST:
            return not (dice_fit or ranged or (count > 3 and orderliness(spans) > 0.5))
        if self.kinds[roll] is HeadingKind.STATISTIC:
            return True
        return not (names_a_roll(grid.heading(roll)) or ranged or self._has_words(result))


def _columns_with(roles: _Roles, *wanted: ColumnRole) -> list[int]:
    return [column for column, role in roles.items() if role in wanted]
