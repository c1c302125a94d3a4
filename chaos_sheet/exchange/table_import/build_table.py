"""From a plan to a table. The GM's corrections come through here too."""

import re
from collections import defaultdict
from collections.abc import Sequence

from attrs import define

from chaos_sheet.engine.dice import MAX_TOTALS, Dice, DiceError
from chaos_sheet.engine.span import Span
from chaos_sheet.exchange.table_import.detect_columns import weight_of
from chaos_sheet.exchange.table_import.infer_dice import dice_for_count, dice_for_ranges, mentioned
from chaos_sheet.exchange.table_import.markup import split_result
from chaos_sheet.exchange.table_import.ranges import NOTHING, read_ranges
from chaos_sheet.exchange.table_import.types import (
    ColumnRole,
    GridRow,
    GridShape,
    Plan,
    ReadError,
    ReadRow,
    ReadTable,
    SourceLine,
    check_rows,
    noted,
)

_WORDS = (ColumnRole.RESULT, ColumnRole.NAME, ColumnRole.TEXT, ColumnRole.EXTRA)
_REFERS = re.compile(r"\b(?:roll|see)\b[^.]{0,60}\btable\b", re.I)


def build(plan: Plan, dice: Dice | None = None) -> ReadTable:
    """`dice` overrule whatever the file says."""
    return _Builder(plan).table(dice)


@define
class _Draft:
    span: Span
    name: str
    texts: list[str]


class _Builder:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.grid = plan.grid
        self.worded = [(n, role) for n, role in enumerate(plan.columns) if role in _WORDS]
        self.used: set[SourceLine] = set(plan.grid.frame)
        self.places: dict[str, list[str]] = defaultdict(list)
        """Where each kind of guess was made."""

    def table(self, chosen: Dice | None) -> ReadTable:
        ranged = {ColumnRole.ROLL, ColumnRole.LOW, ColumnRole.HIGH} & set(self.plan.columns)
        try:
            rows, (dice, stated, note) = self._ranged(chosen) if ranged else self._counted(chosen)
        except DiceError as error:
            raise ReadError(f"{self._place}: no dice fit this table: {error}") from error
        notes = [*self.grid.notes, *self.plan.notes, *filter(None, [note])]
        notes += [note for what, places in self.places.items() for note in noted(what, places)]
        extras = [self.grid.heading(n) for n, role in self.worded if role is ColumnRole.EXTRA]
        notes += noted("Further columns were added to the text", list(filter(None, extras)))
        pointing = [str(row.span) for row in rows if _REFERS.search(f"{row.name} {row.text}")]
        notes += noted("Some rows speak of another table, and are not linked to it", pointing)
        return ReadTable(
            plan=self.plan,
            dice=dice,
            dice_stated=stated,
            rows=rows,
            notes=tuple(notes),
            used=frozenset(self.used),
        )

    @property
    def _place(self) -> str:
        return self.grid.records[0].place if self.grid.records else f'"{self.plan.name}"'

    def _ranged(self, chosen: Dice | None) -> tuple[list[ReadRow], tuple[Dice, bool, str]]:
        exact = self.grid.shape is GridShape.EXACT
        cells = [self._roll_cell(record) for record in self.grid.records]
        drafts: list[_Draft] = []
        # Beside other columns of ranges, an empty one means that this table lacks the result.
        shared = ColumnRole.IGNORED in self.plan.columns and bool(self.plan.notes)
        spans = read_ranges(cells, mend=not exact)
        for record, cell, (span, guess) in zip(self.grid.records, cells, spans, strict=True):
            name, text = self._words(record)
            if span and name:
                drafts.append(_Draft(span, name, [text]))
                self._use(record, guess)
            elif span:
                self.places["A range with no result was left out"].append(record.place)
            elif name and not cell and drafts and not (exact or shared):
                drafts[-1].texts.append(" ".join(record.cell(n) for n, _ in self.worded).strip())
                self._use(record, "Lines with no range were joined to the row above")
            elif name and not (shared and cell in NOTHING):
                self.places["A line with no readable range was left out"].append(record.place)
        self._check(len(drafts))
        rows = [ReadRow(d.span, d.name, " ".join(filter(None, d.texts))) for d in drafts]
        if dice := chosen or (self.grid.dice if exact and self._trusts(rows) else None):
            return rows, (dice, True, "")
        return rows, dice_for_ranges(self.grid, self._named_dice(), [row.span for row in rows])

    def _trusts(self, rows: Sequence[ReadRow]) -> bool:
        """A formula's d66 has 66 sides, and a header's is two digits: only the rows can tell."""
        return not (self.grid.heading(0) == "Range" and str(self.grid.dice) == "D66") or not any(
            row.span.low == 1 for row in rows
        )

    def _counted(self, chosen: Dice | None) -> tuple[list[ReadRow], tuple[Dice, bool, str]]:
        items = []
        for record in self.grid.records:
            name, text = self._words(record)
            weight = weight_of(self._cell(record, ColumnRole.WEIGHT) or "1")
            if name and weight:
                items.append((weight, name, text))
                self._use(record, "")
            elif name:
                self.places["A line with no usable weight was left out"].append(record.place)
        self._check(len(items))
        count = sum(weight for weight, _, _ in items)
        if count > MAX_TOTALS:
            raise ReadError(
                f"{self._place}: with no ranges this needs a die of {count:,} sides, "
                f"and the limit is {MAX_TOTALS:,}."
            )
        dice, stated, note = dice_for_count(self.grid, self._named_dice(), count)
        dice, stated, note = (chosen, True, "") if chosen else (dice, stated, note)
        totals = [*dice.totals, *range(dice.high + 1, dice.high + 1 + count - len(dice.totals))]
        rows = []
        done = 0
        for weight, name, text in items:
            rows.append(ReadRow(Span(totals[done], totals[done + weight - 1]), name, text))
            done += weight
        how = "by their weights" if ColumnRole.WEIGHT in self.plan.columns else "in order"
        return rows, (
            dice,
            stated,
            f"There are no ranges: the rows were numbered {how}. {note}".strip(),
        )

    def _check(self, count: int) -> None:
        check_rows(count, self._place)
        if not count:
            raise ReadError(f"{self._place}: no row has both a range and a result.")

    def _use(self, record: GridRow, guess: str) -> None:
        self.used.update(record.lines)
        if guess:
            self.places[guess].append(record.place)

    def _named_dice(self) -> Dice | None:
        """They may stand in a result's heading, as in "Roll, Weather (d6), Mood (d8)"."""
        columns = self.plan.columns
        rolls = [n for n, role in enumerate(columns) if role in (ColumnRole.ROLL, ColumnRole.LOW)]
        results = [n for n, role in self.worded if role is ColumnRole.RESULT]
        named = (dice for n in rolls + results for dice in mentioned(self.grid.heading(n)))
        return self.grid.dice or next(named, None)

    def _cell(self, record: GridRow, role: ColumnRole) -> str:
        return record.cell(self.plan.columns.index(role)) if role in self.plan.columns else ""

    def _roll_cell(self, record: GridRow) -> str:
        low = self._cell(record, ColumnRole.LOW)
        high = self._cell(record, ColumnRole.HIGH)
        both = f"{low} to {high}" if low and high and low != high else low or high
        return self._cell(record, ColumnRole.ROLL) or both

    def _words(self, record: GridRow) -> tuple[str, str]:
        names: list[str] = []
        texts: list[str] = []
        for n, role in self.worded:
            cell = record.cell(n)
            heading = self.grid.heading(n)
            if role is ColumnRole.RESULT and not names and cell:
                name, text = split_result(cell)
                names.append(name)
                texts.insert(0, text)
            elif role is ColumnRole.NAME and cell:
                names.append(cell)
            elif role is not ColumnRole.EXTRA or cell not in NOTHING:
                texts.append(f"{heading}: {cell}" if role is ColumnRole.EXTRA and heading else cell)
        text = _joined([text for text in texts if text])
        return (" ".join(names), text) if names else split_result(text)


def _joined(texts: Sequence[str]) -> str:
    closed = [text if text[-1] in ".!?;:," else f"{text};" for text in texts[:-1]]
    return " ".join([*closed, *texts[-1:]])
