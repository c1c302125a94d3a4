"""Lines that start with a range, among wrapped lines, page footers and prose."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise

from attrs import define, field, frozen

from chaos_sheet.engine.span import Span
from chaos_sheet.exchange.table_import.ranges import ends, follows, leading_range, orderliness
from chaos_sheet.exchange.table_import.types import GridRow, SourceLine, noted

_FOOTER = re.compile(
    r"\W{0,3}\d{1,4}\W{0,3}|.{0,60}\b(?:page|seite|pagina|strona) \d{1,4}\b[^.]{0,60}|©.*|"
    r"\d{1,4} [|•·].*|.{0,80} [|•·] \d{1,4}",
    re.I,
)
_CELL_GAP = re.compile(r"\t| {3,}")
_LOOK_AHEAD = 3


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
    """A line that may start a row."""

    at: int
    span: Span
    mark: str
    rest: str
    indent: int
    signed: bool
    small_letters_usual: bool

    @property
    def weak(self) -> bool:
        """As "2 inches each winter" is, or "-10 Strength", or a page number."""
        single = self.span.low == self.span.high
        lower = self.rest[:1].islower() and not self.small_letters_usual
        bare = single and (self.signed or not self.rest)
        return (not self.mark and (lower or bare)) or self.mark == ","


class _Is(Enum):
    ROW = auto()
    WORDS = auto()
    NEW_TABLE = auto()


@frozen
class Run:
    """The rows of one table, from `start` up to `stop` in the lines given."""

    start: int
    stop: int
    records: Sequence[GridRow]
    notes: tuple[str, ...]


def find_runs(prose: Sequence[Prose]) -> Iterator[Run]:
    found = {at: led for at, each in enumerate(prose) if (led := leading_range(each.words))}
    small = 3 * sum(rest[:1].islower() for _, _, rest in found.values()) > 2 * len(found)
    starts = [
        _Start(at, *led, prose[at].indent, prose[at].words[0] in "+-−", small)
        for at, led in found.items()
    ]
    groups = [rows for rows in _group(starts) if _is_table(rows, len(prose))]
    for number, rows in enumerate(groups, start=1):
        limit = groups[number][0].at if number < len(groups) else len(prose)
        yield _Gathering(prose, rows).run(limit)


def split_cells(words: str) -> tuple[str, ...]:
    return tuple(" ".join(cell.split()) for cell in _CELL_GAP.split(words))


def _is_table(rows: Sequence[_Start], lines: int) -> bool:
    """Rather than a few items of a plain list that start with a count, as "3 Daggers" does."""
    spans = [row.span for row in rows]
    wide = any(span.low != span.high for span in spans)
    marked = all(row.mark for row in rows)
    if len(rows) == 1:
        return wide and lines <= 3
    rising = all(ends(a.span) <= ends(b.span) for a, b in pairwise(rows))
    if marked or (wide and rising and (len(rows) > 2 or lines < 6) and ends(spans[0])[0] <= 3):
        return True
    dense = lines <= 4 * len(rows)
    likely = len(rows) > 3 or wide + dense + (ends(spans[0])[0] <= 3) >= 2
    return likely and orderliness(spans) >= 0.5


def _group(starts: Sequence[_Start]) -> Iterator[list[_Start]]:
    if orderliness([each.span for each in starts]) == 1 and not any(s.weak for s in starts):
        yield list(starts)  # In whatever order two columns of a page were copied.
        return
    rows: list[_Start] = []
    n = 0
    while n < len(starts):
        if rows and (after := _end_of_inner_table(rows[-1], starts, n)):
            n = after
            continue
        verdict = _judge(rows, starts[n], starts[n + 1 : n + 1 + _LOOK_AHEAD]) if rows else _Is.ROW
        if verdict is _Is.NEW_TABLE:
            yield rows
            rows = []
        if verdict is not _Is.WORDS:
            rows.append(starts[n])
        n += 1
    if rows:
        yield rows


def _end_of_inner_table(last: _Start, starts: Sequence[_Start], n: int) -> int:
    """Where the outer table goes on, if a small one inside a row starts here; or else 0."""
    first = starts[n]
    if ends(first.span)[0] > min(2, ends(last.span)[1]):
        return 0
    indented = first.indent >= last.indent + 2
    for m in range(n + 1, min(n + 22, len(starts))):
        each = starts[m]
        same_style = each.mark == first.mark and not (indented and each.indent <= last.indent)
        if not (same_style and (indented or follows(starts[m - 1].span, each.span))):
            return m if m > n + 1 and (indented or follows(last.span, each.span)) else 0
    return len(starts) if indented and n + 1 < len(starts) <= n + 22 else 0


def _judge(rows: Sequence[_Start], this: _Start, ahead: Sequence[_Start]) -> _Is:
    last = rows[-1]
    rivals = [each for each in ahead if follows(last.span, each.span)]
    leads_on = any(follows(this.span, each.span) for each in ahead[:2])
    odd = this.weak or this.mark != last.mark
    if follows(last.span, this.span) or (last.span.high in (9, 99) and this.span == Span(0, 0)):
        outdone = bool(rivals) and rivals[0] is ahead[0] and not rivals[0].weak
        return _Is.WORDS if odd and outdone else _Is.ROW
    if this.span == last.span == rows[0].span and this.mark and this.mark == last.mark:
        return _Is.ROW  # Markdown lets every item be "1."
    if odd and (rivals or not leads_on):
        alike = this.mark == last.mark and last.weak and this.rest and not rivals
        if not (alike and ends(this.span)[0] >= ends(last.span)[1]):
            return _Is.NEW_TABLE if len(rows) == 1 and last.weak and not this.weak else _Is.WORDS
    low = ends(this.span)[0]
    first_low = ends(rows[0].span)[0]
    if len(rows) == 1 and (odd or last.weak or low < first_low or this.at > last.at + 6):
        return _Is.NEW_TABLE
    if low <= first_low < ends(last.span)[0] and (leads_on or this.at > last.at + 1):
        return _Is.WORDS if rivals and not leads_on else _Is.NEW_TABLE
    # A running head such as "112 The Old World" is far from the rows on both sides of it.
    stray = this.span.low == this.span.high and low not in last.span
    return _Is.WORDS if stray and rivals and not leads_on else _Is.ROW


@define
class _Gathering:
    """Gives each row the lines that belong to it."""

    prose: Sequence[Prose]
    rows: Sequence[_Start]
    joined: list[str] = field(factory=list)
    footers: list[str] = field(factory=list)

    def run(self, limit: int) -> Run:
        first = self.rows[0].at
        last = self.rows[-1].at
        stop = self._stop(limit)
        around = self.prose[max(0, first - 3) : last]
        repeats = Counter(_without_numbers(each.words) for each in around)
        stops = [*(row.at for row in self.rows[1:]), stop]
        records = [self._record(*pair, repeats) for pair in zip(self.rows, stops, strict=True)]
        notes = noted("Lines with no range of their own were joined to the row above", self.joined)
        notes += noted("What looks like a page's header or footer was left out", self.footers)
        if len(records) > 1 and all(row.span == Span(1, 1) for row in self.rows):
            records = [GridRow((str(n), *r.cells[1:]), r.lines) for n, r in enumerate(records, 1)]
            notes += ("Every item is numbered 1, so they were numbered in order.",)
        return Run(first, stop, _unfolded(records, self.rows), notes)

    def _stop(self, limit: int) -> int:
        """The last row has no row below to end it."""
        last = self.rows[-1]
        others_wrap = last.at - self.rows[0].at >= len(self.rows)
        spaced = all(self.prose[row.at + 1].after_blank for row in self.rows[:-1]) and (
            last.at - self.rows[0].at >= 2 * len(self.rows) - 2
        )
        # The next table's title and header may follow with no blank line between.
        spare = limit - 2 if limit < len(self.prose) else limit
        for at in range(last.at + 1, limit):
            each = self.prose[at]
            if each.indent > last.indent + 1 or (at == last.at + 1 and not last.rest):
                continue
            if at == last.at + 1 and spaced and not _is_label(each.words):
                continue
            goes_on = not each.words[:1].isupper() or others_wrap
            if each.after_blank or not goes_on or (at >= spare and _is_label(each.words)):
                return at
        return limit

    def _record(self, row: _Start, stop: int, repeats: Counter[str]) -> GridRow:
        lines = [self.prose[row.at].line]
        parts = [row.rest]
        for at in range(row.at + 1, stop):
            each = self.prose[at]
            if (row.rest or len(parts) > 1) and self._is_footer(at, row, repeats):
                self.footers.append(each.line.place)
                continue
            self.joined.append(each.line.place)
            lines.append(each.line)
            parts += [_joint(parts[-1], each), " ".join(each.words.split())]
        cells = split_cells(row.rest)
        last = (cells[-1] + "".join(parts[1:])).strip()
        return GridRow((str(row.span), *cells[:-1], last), tuple(lines))

    def _is_footer(self, at: int, row: _Start, repeats: Counter[str]) -> bool:
        each = self.prose[at]
        if _FOOTER.fullmatch(each.words) or "\f" in each.line.text:
            return True
        if each.bullet or not _is_label(each.words):
            return False
        numbered = each.words[:2].isdigit() or each.words[-2:].isdigit()
        titled = numbered and each.words.istitle() and each.words.count(" ") > 2
        titled |= each.words.isupper() and each.words.count(" ") > 1
        titled |= self.footers[-1:] == [self.prose[at - 1].line.place]
        recurs = 1 < repeats[_without_numbers(each.words)] <= 2 + len(self.rows) // 5
        apart = each.after_blank and each.indent <= row.indent
        return apart or (":" not in each.words and (recurs or titled) and each.indent <= row.indent)


def _is_label(words: str) -> bool:
    """Short, and no part of a sentence."""
    letter = next((c for c in words[:12] if c.isalpha()), "")
    return len(words) < 70 and words[-1] not in ".,;!?)" and (letter.isupper() or letter == "d")


def _without_numbers(words: str) -> str:
    return words.strip("0123456789 ")


def _joint(before: str, each: Prose) -> str:
    if each.bullet or each.after_blank:
        return "\n"
    broken_word = before.endswith("-") and before[-2:-1].isalpha() and each.words[:1].islower()
    return "" if broken_word else " "


def _unfolded(records: Sequence[GridRow], rows: Sequence[_Start]) -> Sequence[GridRow]:
    """Copying loses the gap between two columns of a page: "1 Ash 4 Elm", "2 Box 5 Fir"."""
    before = rows[-1].span
    opened = []
    for record in records:
        words = record.cells[-1]
        gaps = (gap.end() for gap in re.finditer(r" (?=\d)", words[:300]))
        parts = ((at, found) for at in gaps if (found := leading_range(words[at:])))
        part = next((p for p in parts if follows(before, p[1][0]) and p[1][2]), None)
        if part is None:
            break
        at, (before, _, rest) = part
        cells = (*record.cells[:-1], words[:at].strip(), str(before), rest)
        opened.append(GridRow(cells, record.lines))
    whole = len(opened) >= max(2, len(records) - 1)
    return [*opened, *records[len(opened) :]] if whole else records
