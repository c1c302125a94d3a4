"""Builds a table from a plan, whether the plan was detected or corrected by the GM."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from attrs import evolve

from chaos_sheet.engine.dice import MAX_TOTALS, Dice, DiceError
from chaos_sheet.engine.span import Span
from chaos_sheet.exchange.table_import.detect_columns import weight_of
from chaos_sheet.exchange.table_import.headings import heading_kind
from chaos_sheet.exchange.table_import.infer_dice import (
    DiceChoice,
    dice_for_count,
    dice_for_ranges,
    mentioned,
)
from chaos_sheet.exchange.table_import.markup import bold_phrases, links_in, split_result
from chaos_sheet.exchange.table_import.ranges import NOTHING, read_range, read_ranges
from chaos_sheet.exchange.table_import.types import (
    ColumnRole,
    GridRow,
    GridShape,
    ImportedRow,
    ImportedTable,
    Link,
    Plan,
    SourceLine,
    check_rows,
    note_with_places,
)
from chaos_sheet.exchange.user_input import ReadError

_TEXT_ROLES = (
    ColumnRole.RESULT,
    ColumnRole.NAME,
    ColumnRole.TEXT,
    ColumnRole.EXTRA,
    ColumnRole.AMOUNT,
)


def build(plan: Plan, dice: Dice | None = None) -> ImportedTable:
    """Returns the table that the plan describes. `dice` overrule whatever the file says."""
    return _Builder(plan).table(dice)


class _Builder:
    """Builds one table, recording the lines that it uses and the guesses that it makes."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.grid = plan.grid
        self.text_columns = [
            (column, role) for column, role in enumerate(plan.columns) if role in _TEXT_ROLES
        ]
        self.used: set[SourceLine] = {*plan.grid.frame, *plan.grid.header_lines}
        self.places: dict[str, list[str]] = defaultdict(list)
        """Where each kind of guess was made."""
        # Cached, since one line may hold many rows.
        self._bold_phrases = cache(bold_phrases)
        self._links_in = cache(links_in)

    def table(self, chosen: Dice | None) -> ImportedTable:
        has_ranges = {ColumnRole.ROLL, ColumnRole.LOW, ColumnRole.HIGH} & set(self.plan.columns)
        try:
            if has_ranges:
                rows = self._rows_with_ranges()
                choice = self._dice_for(rows, chosen)
            else:
                rows, choice = self._number_rows(chosen)
        except DiceError as error:
            raise ReadError(f"{self._place}: no dice fit this table: {error}") from error
        if not self.grid.is_own_export:
            rows = self._with_real_names(rows)
        return ImportedTable(
            plan=self.plan,
            dice=choice.dice,
            dice_stated=choice.stated,
            rows=rows,
            notes=self._notes(choice.note),
            used=frozenset(self.used),
        )

    @property
    def _place(self) -> str:
        return self.grid.records[0].place if self.grid.records else f'"{self.plan.name}"'

    def _notes(self, dice_note: str) -> tuple[str, ...]:
        notes = [*self.grid.notes, *self.plan.notes]
        is_sure = self.grid.shape is GridShape.HEADED or any(map(heading_kind, self.grid.header))
        if self.grid.header_lines and not is_sure:
            place = self.grid.header_lines[0].place
            notes += note_with_places("A line was taken for a heading", [place])
        if dice_note:
            notes.append(dice_note)
        for guess, places in self.places.items():
            notes += note_with_places(guess, places)
        extra_headings = [
            self.grid.heading(column)
            for column, role in self.text_columns
            if role is ColumnRole.EXTRA and self.grid.heading(column)
        ]
        notes += note_with_places("Further columns were added to the text", extra_headings)
        return tuple(notes)

    def _rows_with_ranges(self) -> list[ImportedRow]:
        exact = self.grid.shape is GridShape.EXACT
        cells = [self._roll_cell(record) for record in self.grid.records]
        rows: list[ImportedRow] = []
        continuations: dict[int, list[str]] = defaultdict(list)
        # Beside other columns of ranges, an empty one means that this table lacks the result.
        # A plan has notes only if it was split from a grid that holds several tables.
        was_split = bool(self.plan.notes)
        shares_grid = was_split and ColumnRole.IGNORED in self.plan.columns
        spans = read_ranges(cells, mend=not exact)
        for index, (record, cell) in enumerate(zip(self.grid.records, cells, strict=True)):
            span, guess = spans[index]
            name, text = self._name_and_text(record)
            if span and name:
                rows.append(self._row(index, span, name, text))
                self._use(record, guess)
            elif span:
                self.places["A range with no result was left out"].append(record.place)
            elif name and not cell and rows and not (exact or shares_grid):
                continuation = " ".join(record.cell(column) for column, _ in self.text_columns)
                continuations[len(rows) - 1].append(continuation.strip())
                self._use(record, "Lines with no range were joined to the row above")
            elif name and not (shares_grid and cell in NOTHING):
                self.places["A line with no readable range was left out"].append(record.place)
        self._check_row_count(len(rows))
        for index, texts in continuations.items():
            rows[index] = evolve(rows[index], text=" ".join([rows[index].text, *texts]).strip())
        return rows

    def _row(self, index: int, span: Span, name: str, text: str) -> ImportedRow:
        """Returns the row for the record at `index`, with the links that its lines hold."""
        record = self.grid.records[index]
        links: list[Link] = []
        if not self.grid.is_own_export:
            words = " ".join(record.cell(column) for column, _ in self.text_columns)
            for line in record.lines:
                # The line may also hold the cells of other tables.
                links += [link for link in self._links_in(line.text) if link.label in words]
        effects = self._cell(record, ColumnRole.EFFECTS)
        return ImportedRow(span, name, text, index, tuple(links), effects)

    def _with_real_names(self, rows: list[ImportedRow]) -> list[ImportedRow]:
        """Names a row by its text, if its name is only its range or is what all are called."""
        names = {row.name for row in rows}
        texts = {row.text for row in rows}
        is_prefix = len(names) == 1 and len(texts) > 1 and "" not in texts
        renamed = []
        for row in rows:
            if row.text and (is_prefix or read_range(row.name) == row.span):
                guess = f'"{row.name}" starts every row, and' if is_prefix else "A repeated range"
                self._use(self.grid.records[row.record], f"{guess} was left out")
                name, text = split_result(row.text)
                row = evolve(row, name=name, text=text)
            renamed.append(row)
        return renamed

    def _dice_for(self, rows: Sequence[ImportedRow], chosen: Dice | None) -> DiceChoice:
        if chosen:
            return DiceChoice(chosen, stated=True)
        exact = self.grid.shape is GridShape.EXACT
        if exact and self.grid.dice and not self._is_66_sided_die(rows):
            return DiceChoice(self.grid.dice, stated=True)
        return dice_for_ranges(self.grid, self._named_dice(), [row.span for row in rows])

    def _is_66_sided_die(self, rows: Sequence[ImportedRow]) -> bool:
        """Returns whether a Foundry formula's d66 means 66 sides, rather than two digits."""
        is_foundry = self.grid.heading(0) == "Range"
        formula_is_d66 = is_foundry and str(self.grid.dice) == "D66"
        return formula_is_d66 and any(row.span.low == 1 for row in rows)

    def _number_rows(self, chosen: Dice | None) -> tuple[list[ImportedRow], DiceChoice]:
        """Gives ranges to rows that have none, in order or by their weights."""
        items = self._weighted_items()
        count = sum(weight for _, weight, _, _ in items)
        if count > MAX_TOTALS:
            raise ReadError(
                f"{self._place}: with no ranges this needs a die of {count:,} sides, "
                f"and the limit is {MAX_TOTALS:,}."
            )
        choice = dice_for_count(self.grid, self._named_dice(), count)
        if chosen:
            choice = DiceChoice(chosen, stated=True)
        dice = choice.dice
        # If the dice have too few totals, the numbering carries on past their highest.
        missing = count - len(dice.totals)
        totals = [*dice.totals, *range(dice.high + 1, dice.high + 1 + missing)]
        rows = []
        start = 0
        for index, weight, name, text in items:
            span = Span(totals[start], totals[start + weight - 1])
            rows.append(self._row(index, span, name, text))
            start += weight
        how = "by their weights" if ColumnRole.WEIGHT in self.plan.columns else "in order"
        note = f"There are no ranges: the rows were numbered {how}. {choice.note}".strip()
        return rows, DiceChoice(dice, choice.stated, note)

    def _weighted_items(self) -> list[tuple[int, int, str, str]]:
        """Returns the index, weight, name and text of each usable record."""
        items = []
        for index, record in enumerate(self.grid.records):
            name, text = self._name_and_text(record)
            weight = weight_of(self._cell(record, ColumnRole.WEIGHT) or "1")
            if name and weight:
                items.append((index, weight, name, text))
                self._use(record, "")
            elif name:
                self.places["A line with no usable weight was left out"].append(record.place)
        self._check_row_count(len(items))
        return items

    def _check_row_count(self, count: int) -> None:
        check_rows(count, self._place)
        if not count:
            raise ReadError(f"{self._place}: no row has both a range and a result.")

    def _use(self, record: GridRow, guess: str) -> None:
        self.used.update(record.lines)
        if guess:
            self.places[guess].append(record.place)

    def _named_dice(self) -> Dice | None:
        """Returns the dice in any column's heading, as in "Roll, Weather (d6)"."""
        if self.grid.dice:
            return self.grid.dice
        rolls = [
            column
            for column, role in enumerate(self.plan.columns)
            if role in (ColumnRole.ROLL, ColumnRole.LOW)
        ]
        results = [column for column, role in self.text_columns if role is ColumnRole.RESULT]
        for column in rolls + results:
            if named := mentioned(self.grid.heading(column)):
                return named[0]
        return None

    def _cell(self, record: GridRow, role: ColumnRole) -> str:
        return record.cell(self.plan.columns.index(role)) if role in self.plan.columns else ""

    def _roll_cell(self, record: GridRow) -> str:
        """Returns the row's range as text, whether it is in one column or two."""
        if roll := self._cell(record, ColumnRole.ROLL):
            return roll
        low = self._cell(record, ColumnRole.LOW)
        high = self._cell(record, ColumnRole.HIGH)
        if low and high and low != high:
            return f"{low} to {high}"
        return low or high

    def _name_and_text(self, record: GridRow) -> tuple[str, str]:
        names: list[str] = []
        texts: list[str] = []
        amounts: list[str] = []
        for column, role in self.text_columns:
            cell = record.cell(column)
            heading = self.grid.heading(column)
            if role is ColumnRole.RESULT and not names and cell:
                bold = [phrase for line in record.lines for phrase in self._bold_phrases(line.text)]
                name, text = split_result(cell, bold)
                names.append(name)
                texts.insert(0, text)
            elif role is ColumnRole.NAME and cell:
                names.append(cell)
            elif role is ColumnRole.AMOUNT:
                if cell not in NOTHING:
                    amounts.append(f"{cell} {heading}".strip())
            elif role is not ColumnRole.EXTRA:
                texts.append(cell)
            elif cell not in NOTHING:
                texts.append(f"{heading}: {cell}" if heading else cell)
        if amounts:
            names.append(", ".join(amounts))
        text = _joined([text for text in texts if text])
        if names:
            return " ".join(names), text
        return split_result(text)


def _joined(texts: Sequence[str]) -> str:
    """Joins the texts, with a semicolon between them where there is no punctuation."""
    if not texts:
        return ""
    closed = [text if text[-1] in ".!?;:," else f"{text};" for text in texts[:-1]]
    return " ".join([*closed, texts[-1]])
