"""Finds rows that start with a range, among wrapped lines, page footers and prose."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise

from attrs import define, field, frozen

from chaos_sheet.engine.span import Span
from chaos_sheet.exchange.table_import.ranges import ends, follows, leading_range, orderliness
from chaos_sheet.exchange.table_import.types import GridRow, SourceLine, note_with_places

_FOOTER = re.compile(
    r"\W{0,3}\d{1,4}\W{0,3}|.{0,60}\b(?:page|seite|pagina|strona) \d{1,4}\b[^.]{0,60}|©.*|"
    r"\d{1,4} [|•·].*|.{0,80} [|•·] \d{1,4}",
    re.I,
)
_CELL_GAP = re.compile(r"\t| {3,}")
_LOOK_AHEAD = 3
_MOST_INNER_ROWS = 22


@frozen(eq=False)
class Prose:
    """A line of text with its bullet and markup taken off."""

    line: SourceLine
    words: str
    indent: int
    bullet: bool
    after_blank: bool


@frozen
class _Start:
    """A line that begins with a range, and so may start a row."""

    index: int
    """Its position among the lines of prose."""
    span: Span
    mark: str
    """The punctuation after the range."""
    rest: str
    indent: int
    signed: bool
    lower_case_usual: bool
    """Whether most such lines in this text go on in lower case."""
    after_title: bool

    @property
    def weak(self) -> bool:
        """Whether it looks like no row: "2 inches each winter", "-10 Strength", a page number."""
        if self.mark:
            return self.mark == ","
        mid_sentence = self.rest[:1].islower() and not self.lower_case_usual
        bare_number = self.span.low == self.span.high and (self.signed or not self.rest)
        return mid_sentence or bare_number


class _Verdict(Enum):
    """What a line that begins with a range turns out to be."""

    ROW = auto()
    TEXT = auto()
    NEW_TABLE = auto()


@frozen
class Run:
    """The rows of one table, from `start` up to `stop` in the lines given."""

    start: int
    stop: int
    records: Sequence[GridRow]
    notes: tuple[str, ...]


def find_runs(prose: Sequence[Prose]) -> Iterator[Run]:
    """Yields each run of numbered lines that makes a table."""
    groups = [rows for rows in _group(_starts(prose)) if _is_table(rows, len(prose))]
    for following, rows in enumerate(groups, start=1):
        limit = groups[following][0].index if following < len(groups) else len(prose)
        yield _RunBuilder(prose, rows).build(limit)


def _starts(prose: Sequence[Prose]) -> list[_Start]:
    found = {}
    for index, line in enumerate(prose):
        if leading := leading_range(line.words):
            found[index] = leading
    lower_case = sum(rest[:1].islower() for _, _, rest in found.values())
    lower_case_usual = 3 * lower_case > 2 * len(found)
    starts = []
    for index, (span, mark, rest) in found.items():
        line = prose[index]
        signed = line.words[0] in "+-−"
        after_title = index - 1 not in found and _is_after_title(prose, index)
        starts.append(
            _Start(index, span, mark, rest, line.indent, signed, lower_case_usual, after_title)
        )
    return starts


def _is_after_title(prose: Sequence[Prose], index: int) -> bool:
    """Returns whether a blank line and a title, and perhaps a header, are just above a line."""
    for above in reversed(prose[max(0, index - 2) : index]):
        if above.bullet or above.indent > prose[index].indent:
            return False
        if not _is_label(above.words.removesuffix(")") or "."):
            return False
        if above.after_blank:
            return True
    return False


def split_cells(words: str) -> tuple[str, ...]:
    """Splits a line at its tabs and wide gaps."""
    return tuple(" ".join(cell.split()) for cell in _CELL_GAP.split(words))


def _is_table(rows: Sequence[_Start], line_count: int) -> bool:
    """Returns whether these are rows, not items that start with a count as "3 Daggers" does."""
    spans = [row.span for row in rows]
    has_wide_range = any(span.low != span.high for span in spans)
    if len(rows) == 1:
        return has_wide_range and line_count <= 3
    if all(row.mark for row in rows):
        return True
    rising = all(ends(above) <= ends(below) for above, below in pairwise(spans))
    starts_low = ends(spans[0])[0] <= 3
    if has_wide_range and rising and starts_low and (len(rows) > 2 or line_count < 6):
        return True
    dense = line_count <= 4 * len(rows)
    signs_of_a_table = [has_wide_range, dense, starts_low].count(True)
    likely = len(rows) > 3 or signs_of_a_table >= 2
    return likely and orderliness(spans) >= 0.5


def _group(starts: Sequence[_Start]) -> Iterator[list[_Start]]:
    """Yields the lines that start the rows of each table, leaving out those that are text."""
    complete = orderliness([start.span for start in starts]) == 1
    if complete and not any(start.weak for start in starts):
        yield list(starts)  # In whatever order two columns of a page were copied.
        return
    rows: list[_Start] = []
    position = 0
    while position < len(starts):
        start = starts[position]
        verdict = _Verdict.ROW
        if rows:
            if after := _end_of_inner_table(rows[-1], starts, position):
                position = after
                continue
            ahead = starts[position + 1 : position + 1 + _LOOK_AHEAD]
            verdict = _judge(rows, start, ahead)
        if verdict is _Verdict.NEW_TABLE:
            yield rows
            rows = []
        if verdict is not _Verdict.TEXT:
            rows.append(start)
        position += 1
    if rows:
        yield rows


def _end_of_inner_table(last_row: _Start, starts: Sequence[_Start], position: int) -> int | None:
    """Returns where the outer table goes on, if a small one inside a row starts at `position`."""
    first = starts[position]
    if ends(first.span)[0] > min(2, ends(last_row.span)[1]):
        return None
    indented = first.indent >= last_row.indent + 2
    for later in range(position + 1, min(position + _MOST_INNER_ROWS, len(starts))):
        start = starts[later]
        if indented:
            still_inside = start.indent > last_row.indent
        else:
            still_inside = follows(starts[later - 1].span, start.span)
        if start.mark == first.mark and still_inside:
            continue
        outer_goes_on = indented or follows(last_row.span, start.span)
        return later if later > position + 1 and outer_goes_on else None
    remaining = len(starts) - position
    return len(starts) if indented and 1 < remaining <= _MOST_INNER_ROWS else None


def _judge(rows: Sequence[_Start], line: _Start, ahead: Sequence[_Start]) -> _Verdict:
    """Decides whether `line` is the next of `rows`, part of a row's text, or a new table."""
    last = rows[-1]
    # Later lines that could be the next row in its place.
    rivals = [later for later in ahead if follows(last.span, later.span)]
    is_followed = any(follows(line.span, later.span) for later in ahead[:2])
    same_mark = line.mark == last.mark
    looks_odd = line.weak or not same_mark
    low = ends(line.span)[0]

    is_final_zero = last.span.high in (9, 99) and line.span == Span(0, 0)
    if follows(last.span, line.span) or is_final_zero:
        next_is_better = bool(rivals) and rivals[0] is ahead[0] and not rivals[0].weak
        return _Verdict.TEXT if looks_odd and next_is_better else _Verdict.ROW
    # 2D6 and 3D6 start at 2 and 3.
    could_be_first = low <= min(3, ends(last.span)[1]) and (is_followed or not rivals)
    if line.after_title and len(rows) > 1 and could_be_first:
        return _Verdict.NEW_TABLE
    if line.span == last.span and line.span == rows[0].span and line.mark and same_mark:
        return _Verdict.ROW  # Markdown lets every item be "1."
    if looks_odd and (rivals or not is_followed):
        like_last_row = same_mark and last.weak and line.rest and not rivals
        if not (like_last_row and low >= ends(last.span)[1]):
            false_start = len(rows) == 1 and last.weak and not line.weak
            return _Verdict.NEW_TABLE if false_start else _Verdict.TEXT

    first_low = ends(rows[0].span)[0]
    lines_apart = line.index - last.index
    if len(rows) == 1 and (looks_odd or last.weak or low < first_low or lines_apart > 6):
        return _Verdict.NEW_TABLE
    interrupts = rivals and not is_followed
    starts_again = low <= first_low < ends(last.span)[0]
    if starts_again and (is_followed or lines_apart > 1):
        return _Verdict.TEXT if interrupts else _Verdict.NEW_TABLE
    # A running head such as "112 The Old World" is far from the rows on both sides of it.
    stray = line.span.low == line.span.high and low not in last.span
    return _Verdict.TEXT if stray and interrupts else _Verdict.ROW


@define
class _RunBuilder:
    """Builds a `Run`, giving each row the lines that belong to it."""

    prose: Sequence[Prose]
    rows: Sequence[_Start]
    joined: list[str] = field(factory=list)
    """The places of the lines that were joined to the row above."""
    footers: list[str] = field(factory=list)
    """The places of the lines that were left out."""

    def build(self, limit: int) -> Run:
        """Returns the run, using no line from `limit` on."""
        first = self.rows[0].index
        last = self.rows[-1].index
        stop = self._end_of_last_row(limit)
        around = self.prose[max(0, first - 3) : last]
        repeats = Counter(_without_numbers(line.words) for line in around)
        row_stops = [*(row.index for row in self.rows[1:]), stop]
        records = [
            self._record(row, row_stop, repeats)
            for row, row_stop in zip(self.rows, row_stops, strict=True)
        ]
        notes = note_with_places(
            "Lines with no range of their own were joined to the row above", self.joined
        )
        notes += note_with_places(
            "What looks like a page's header or footer was left out", self.footers
        )
        if len(records) > 1 and all(row.span == Span(1, 1) for row in self.rows):
            records = [
                GridRow((str(number), *record.cells[1:]), record.lines)
                for number, record in enumerate(records, start=1)
            ]
            notes += ("Every item is numbered 1, so they were numbered in order.",)
        return Run(first, stop, _split_page_columns(records, self.rows), notes)

    def _end_of_last_row(self, limit: int) -> int:
        """Returns the index of the first line that is no part of the last row."""
        last = self.rows[-1]
        lines_before_last = last.index - self.rows[0].index
        others_wrap = lines_before_last >= len(self.rows)
        blank_after_others = all(self.prose[row.index + 1].after_blank for row in self.rows[:-1])
        others_have_paragraphs = blank_after_others and lines_before_last >= 2 * len(self.rows) - 2
        # The next table's title and header may follow with no blank line between.
        next_title = limit - 2 if limit < len(self.prose) else limit
        for index in range(last.index + 1, limit):
            line = self.prose[index]
            directly_below = index == last.index + 1
            if line.indent > last.indent + 1 or (directly_below and not last.rest):
                continue
            if directly_below and others_have_paragraphs and not _is_label(line.words):
                continue
            goes_on = not line.words[:1].isupper() or others_wrap
            if line.after_blank or not goes_on or (index >= next_title and _is_label(line.words)):
                return index
        return limit

    def _record(self, row: _Start, stop: int, repeats: Counter[str]) -> GridRow:
        """Returns the row with the lines below it, up to `stop`, joined to its last cell."""
        lines = [self.prose[row.index].line]
        parts = [row.rest]
        for index in range(row.index + 1, stop):
            below = self.prose[index]
            has_text = row.rest or len(parts) > 1
            if has_text and self._is_footer(index, row, repeats):
                self.footers.append(below.line.place)
                continue
            self.joined.append(below.line.place)
            lines.append(below.line)
            parts += [_separator(parts[-1], below), " ".join(below.words.split())]
        cells = split_cells(row.rest)
        last_cell = (cells[-1] + "".join(parts[1:])).strip()
        return GridRow((str(row.span), *cells[:-1], last_cell), tuple(lines))

    def _is_footer(self, index: int, row: _Start, repeats: Counter[str]) -> bool:
        """Returns whether the line looks like a page's header or footer."""
        prose = self.prose[index]
        words = prose.words
        if _FOOTER.fullmatch(words) or "\f" in prose.line.text:
            return True
        if prose.bullet or not _is_label(words) or prose.indent > row.indent:
            return False
        if prose.after_blank:
            return True
        if ":" in words:
            return False
        has_page_number = words[:2].isdigit() or words[-2:].isdigit()
        numbered_title = has_page_number and words.istitle() and words.count(" ") > 2
        in_capitals = words.isupper() and words.count(" ") > 1
        place_above = self.prose[index - 1].line.place
        follows_footer = bool(self.footers) and self.footers[-1] == place_above
        recurs = 1 < repeats[_without_numbers(words)] <= 2 + len(self.rows) // 5
        return numbered_title or in_capitals or follows_footer or recurs


def _is_label(words: str) -> bool:
    """Returns whether the line is short, and no part of a sentence."""
    letter = next((character for character in words[:12] if character.isalpha()), "")
    return len(words) < 70 and words[-1] not in ".,;!?)" and (letter.isupper() or letter == "d")


def _without_numbers(words: str) -> str:
    return words.strip("0123456789 ")


def _separator(before: str, line: Prose) -> str:
    """Returns what to put between the text so far and the line that continues it."""
    if line.bullet or line.after_blank:
        return "\n"
    broken_word = before.endswith("-") and before[-2:-1].isalpha() and line.words[:1].islower()
    return "" if broken_word else " "


def _split_page_columns(records: Sequence[GridRow], rows: Sequence[_Start]) -> Sequence[GridRow]:
    """Splits lines copied across two columns of a page: "1 Ash 4 Elm", "2 Box 5 Fir"."""
    span = rows[-1].span
    split_records = []
    for record in records:
        found = _split_at_next_range(record.cells[-1], span)
        if found is None:
            break
        left_text, span, right_text = found
        cells = (*record.cells[:-1], left_text, str(span), right_text)
        split_records.append(GridRow(cells, record.lines))
    # The second column may be one row shorter than the first.
    if len(split_records) < max(2, len(records) - 1):
        return records
    return [*split_records, *records[len(split_records) :]]


def _split_at_next_range(words: str, before: Span) -> tuple[str, Span, str] | None:
    """Finds the range that follows `before`. Returns it between the text on either side."""
    for gap in re.finditer(r" (?=\d)", words[:300]):
        if found := leading_range(words[gap.end() :]):
            span, _, rest = found
            if follows(before, span) and rest:
                return words[: gap.end()].strip(), span, rest
    return None
