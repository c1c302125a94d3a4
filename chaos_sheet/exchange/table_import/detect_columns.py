"""What each column of a grid is, and how many tables the grid holds."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import fmean

from attrs import evolve

from chaos_sheet.engine.span import Span
from chaos_sheet.exchange.table_import.headings import Says, names_a_roll, says
from chaos_sheet.exchange.table_import.infer_dice import (
    USUAL_SIZES,
    mentioned,
    nearby,
    without_dice,
)
from chaos_sheet.exchange.table_import.ranges import NOTHING, ends, orderliness, read_ranges
from chaos_sheet.exchange.table_import.reshape import reshape, stack
from chaos_sheet.exchange.table_import.types import CellGrid, ColumnRole, GridShape, Plan

_Roles = Mapping[int, ColumnRole]
_SAMPLE = 400


def plans(grid: CellGrid, file_name: str) -> list[Plan]:
    if grid.shape is GridShape.EXACT:
        first = ColumnRole.WEIGHT if grid.heading(0) == "Weight" else ColumnRole.ROLL
        return [Plan(grid, (first, ColumnRole.NAME, ColumnRole.TEXT), grid.title or file_name)]
    grid = reshape(grid, file_name)
    if len(grid.records) < 2 and all(says(cell) for r in grid.records for cell in r.filled[:1]):
        return []  # A header and nothing more.
    return list(_Layout(grid, file_name).plans())


def weight_of(cell: str) -> int | None:
    digits = cell.removesuffix("%").removesuffix(".0").strip()
    return int(digits) if digits.isdecimal() and len(digits) < 10 else None


class _Layout:
    def __init__(self, grid: CellGrid, file_name: str) -> None:
        self.grid = grid
        self.file_name = file_name
        self.says = [says(grid.heading(n)) for n in range(grid.width)]
        self.cells = [
            [cell for cell in grid.column(n) if cell not in NOTHING] for n in range(grid.width)
        ]
        self.spans = [self._spans(cells) for cells in self.cells]
        self.filled = [n for n in range(grid.width) if self.cells[n]]

    def plans(self) -> Iterator[Plan]:
        rolls = self._roll_columns()
        if Says.WEIGHT in self.says and [self.grid.heading(n).lower() for n in rolls] == ["id"]:
            rolls = []
        if bounds := self._bounds():
            yield from self._tables(bounds, [n for n in self.filled if n not in bounds])
        elif len(rolls) > 1:
            yield from self._with_several_rolls(rolls)
        elif rolls:
            results = [n for n in self.filled if n != rolls[0]]
            yield from self._tables({rolls[0]: ColumnRole.ROLL}, results)
        else:
            weights = {n: ColumnRole.WEIGHT for n in self.filled if self._holds_weights(n)}
            weights = dict(list(weights.items())[:1])
            yield from self._tables(weights, [n for n in self.filled if n not in weights])

    @staticmethod
    def _spans(cells: Sequence[str]) -> list[Span]:
        """Its ranges, if that is mostly what it holds."""
        if not any(span for span, _ in read_ranges(cells[:20])):
            return []
        spans = [span for span, _ in read_ranges(cells) if span]
        return spans if 2 * len(spans) >= len(cells) else []

    def _roll_columns(self) -> list[int]:
        found = [n for n in self.filled if self._holds_rolls(n)]
        if len(found) == len(self.filled):
            return found[::2] if len(found) > 1 else []
        # Beside a column headed as the roll, a count or a price that happens to run 1, 2, 3 is not.
        named = [n for n in found if names_a_roll(self.grid.heading(n))]
        return named or [n for n in found if self.says[n] is not Says.STATISTIC] or found[:1]

    def _holds_rolls(self, n: int) -> bool:
        spans = self.spans[n]
        if not spans or (self.says[n] is Says.WEIGHT and all(s.low == s.high for s in spans)):
            # A column headed "%" or "Chance" may still count up from 1.
            return bool(spans) and orderliness(spans) == 1 and len(spans) > 5
        if n == 0 and self.grid.shape is GridShape.LIST:
            return True
        # Further along, "Number" is more often how many appear.
        if names_a_roll(self.grid.heading(n)) and (
            not any(self.spans[:n]) or self.grid.heading(n) in self.grid.header[:n]
        ):
            return True
        wide = sum(span.low != span.high for span in spans)
        rising = all(ends(a) <= ends(b) for a, b in pairwise(spans))
        if not wide and len(spans) < 5 and min(map(ends, spans))[0] > 1 and not self.grid.header:
            return n > 1 and rising
        if n == self.filled[0] and (wide or (rising and len(set(spans)) > len(spans) / 3)):
            return rising or orderliness(spans) > 0.3
        return orderliness(spans) >= (0.5 if rising or wide else 0.9) and (rising or len(spans) > 4)

    def _holds_weights(self, n: int) -> bool:
        numbers = sum(weight_of(cell) is not None for cell in self.cells[n])
        unnamed = not self.grid.header and len(self.filled) == 2
        return (unnamed or self.says[n] is Says.WEIGHT) and numbers > 0.8 * len(self.cells[n])

    def _bounds(self) -> _Roles:
        """The two ends of the range in columns of their own."""
        for a, b in pairwise(self.filled):
            lows = self.spans[a]
            highs = self.spans[b]
            if not (lows and highs) or any(span.low != span.high for span in lows):
                continue
            joins = [ends(h)[1] + 1 == low.low for h, low in zip(highs, lows[1:], strict=False)]
            chained = len(self.filled) > 2 and lows != highs and sum(joins) > 0.7 * len(joins)
            if chained or (self.says[a], self.says[b]) == (Says.LOW, Says.HIGH):
                return {a: ColumnRole.LOW, b: ColumnRole.HIGH}
        return {}

    def _with_several_rolls(self, rolls: Sequence[int]) -> Iterator[Plan]:
        results = [n for n in self.filled if n not in rolls]
        if not any(rolls[0] < n < rolls[-1] for n in results):
            note = "There are several columns of ranges, and each was made a table."
            for n in rolls:
                plan = self._plan({n: ColumnRole.ROLL} | self._result_roles(results), note)
                yield evolve(plan, name=self._part_name(n, self.grid.title))
            return
        groups = self._groups(rolls)
        following = all(
            min(map(ends, self.spans[b])) > min(map(ends, self.spans[a]))
            and not set(self.spans[a]) & set(self.spans[b])
            and orderliness([*self.spans[a], *self.spans[b]]) > 0.5
            for a, b in pairwise(rolls)
        )
        if following and len({len(group) for group in groups}) == 1:
            yield from _Layout(stack(self.grid, groups), self.file_name).plans()
            return
        for n, group in zip(rolls, groups, strict=True):
            yield from self._tables({n: ColumnRole.ROLL}, [m for m in group if m != n], part=True)

    def _groups(self, rolls: Sequence[int]) -> list[list[int]]:
        """Each roll with the columns after it; or before it, if the grid ends with a roll."""
        last = self.filled[-1]
        cuts = [0, *(n + 1 for n in rolls)] if rolls[-1] == last else [0, *rolls[1:], last + 1]
        return [[n for n in self.filled if a <= n < b] for a, b in pairwise(cuts)]

    def _tables(self, rolls: _Roles, results: Sequence[int], part: bool = False) -> Iterator[Plan]:
        if len(results) > 1 and self._stand_alone(results):
            note = "There are several columns of results, and each was made a table."
            for n in results:
                plan = self._plan({**rolls, n: ColumnRole.RESULT}, note)
                yield evolve(plan, name=self._part_name(n, self.grid.title))
        elif results:
            plan = self._plan({**rolls, **self._result_roles(results)})
            yield evolve(plan, name=self._part_name(results[0], self.grid.title)) if part else plan

    def _stand_alone(self, results: Sequence[int]) -> bool:
        """Columns of like words, under headings that do not make one the other's description."""
        if not all(self.grid.heading(n) and self._has_words(n) for n in results):
            return False
        lengths = [self._length(n) for n in results]
        if len(results) > 3:
            return not any(self.says[n] in (Says.TEXT, Says.STATISTIC) for n in results)
        return not any(self.says[n] for n in results) and max(lengths) < 1.8 * min(lengths)

    def _result_roles(self, results: Sequence[int]) -> dict[int, ColumnRole]:
        worded = [n for n in results if self._has_words(n)] or list(results)
        if not worded:
            return {}
        named = [n for n in worded if self.says[n] is Says.NAME]
        name = next(iter(named or [n for n in worded if self.says[n] is not Says.TEXT] or worded))
        rest = [n for n in results if n != name]
        texts = [n for n in rest if self.says[n] is Says.TEXT or not self.grid.heading(n)]
        texts = texts or [n for n in rest if len(rest) == 1 and self._has_words(n)]
        roles = {n: ColumnRole.TEXT if n in texts else ColumnRole.EXTRA for n in rest}
        return roles | {
            name: ColumnRole.NAME if texts and self._length(name) < 50 else ColumnRole.RESULT
        }

    def _has_words(self, n: int) -> bool:
        sample = self.cells[n][:_SAMPLE]
        return 2 * sum(sum(map(str.isalpha, cell[:40])) > 2 for cell in sample) > len(sample)

    def _length(self, n: int) -> float:
        return fmean(map(len, self.cells[n][:_SAMPLE]))

    def _plan(self, roles: _Roles, *notes: str) -> Plan:
        columns = tuple(roles.get(n, ColumnRole.IGNORED) for n in range(self.grid.width))
        first = next(
            (n for n in sorted(roles) if roles[n] in (ColumnRole.RESULT, ColumnRole.NAME)), 0
        )
        heading = "" if self.says[first] else without_dice(self.grid.heading(first)).strip(":")
        name = without_dice(self.grid.title) or heading or self.file_name
        return Plan(self.grid, columns, name, notes, self._is_doubtful(roles, first))

    def _part_name(self, n: int, whole: str) -> str:
        part = without_dice(self.grid.heading(n)) or f"column {n + 1}"
        return f"{without_dice(whole)}: {part}".removeprefix(": ")

    def _is_doubtful(self, roles: _Roles, result: int) -> bool:
        grid = self.grid
        count = len(self.grid.records)
        roll = next(
            (n for n, role in roles.items() if role in (ColumnRole.ROLL, ColumnRole.LOW)), None
        )
        named = [*mentioned(grid.heading(result)), *nearby(grid, 1)]
        asked_for = count > 2 and any(len(dice.totals) == count for dice in named)
        if roll is None:
            many = count >= 20 or (count >= 6 and self._length(result) < 60)
            listed = grid.shape is GridShape.LIST and many and (count in USUAL_SIZES or count > 12)
            marked = grid.shape is not GridShape.LINES or bool(grid.header)
            weighted = ColumnRole.WEIGHT in roles.values() and len(self.filled) == 2
            return not (listed or weighted or (asked_for and marked))
        spans = self.spans[roll]
        ranged = count > 1 and any(ends(span)[0] != ends(span)[1] for span in spans)
        if grid.shape is GridShape.LIST:
            return not (asked_for or ranged or (count > 3 and orderliness(spans) > 0.5))
        if self.says[roll] is Says.STATISTIC:
            return True
        return not (names_a_roll(grid.heading(roll)) or ranged or self._has_words(result))
