"""Reads ranges of rolls as people write them, and those that spreadsheets made into dates."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import lru_cache
from itertools import pairwise

from chaos_sheet.engine.span import Span

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012–—―−", "-"))
_NUMBER = r"[-+]?\d{1,9}"
_TO = r"(?:-{1,2}>|→|-{1,2}|\.{2,3}|…|~|to|bis|à)"
_OR = r"(?:or|and|&|oder|und|ou|o|lub|i)"
_UP = rf"(?:\+|{_OR} (?:more|higher|above|over|up|greater|better|mehr|höher|plus|più|más|więcej))"
_DOWN = rf"(?:{_OR} (?:less|lower|below|under|fewer|weniger|niedriger|moins|meno|menos|mniej))"
_RANGE = (
    rf"(?:(?P<sign><=?|>=?|≤|≥|up to|under|below|over|above) ?(?P<bound>{_NUMBER})"
    rf"|(?P<low>{_NUMBER})(?: ?{_TO} ?(?P<high>{_NUMBER}))?"
    rf"(?: ?(?P<up>{_UP})| (?P<down>{_DOWN}))?)"
)
_CELL = re.compile(rf"[(\[]?{_RANGE}(?P<minus>-)?(?:[.,]0+)? ?%?[.:)\]]?", re.I)
_LISTED = re.compile(r"\d{1,4}(?: ?(?:,|/|or|&) ?\d{1,4})+")
_LEADING = re.compile(
    rf"[(\[]?{_RANGE}%?(?P<mark>[.:)\]]+(?!\d)|:(?!\d\d\b)| [-:=](?= )|,(?= )|(?=\s|$))", re.I
)
_MONTHS = (
    "jan gen ene sty|feb fév lut|mar mär mrz|apr avr abr kwi|may mai mag maj|jun giu cze juin"
    "|jul lug lip juil|aug aoû ago sie|sep set wrz|oct okt ott paź|nov lis|dec dez déc dic gru"
)
_MONTH = {
    name: number for number, names in enumerate(_MONTHS.split("|"), 1) for name in names.split()
}
_NAMED_DATE = re.compile(r"(?:(\d\d?)[-./ ]+)?([^\W\d]{3,4})\.?(?:[-./ ]+(\d\d?|\d{4}))?")
_NUMBERED_DATE = re.compile(r"(\d{1,4})[-./](\d\d?)[-./](\d{1,4})(?:[ T]0?0:00(?::00)?)?")
# A spreadsheet stores a date as a count of days since this one.
_DAY_ZERO = date(1899, 12, 30)
_SERIAL_DATES = range(36_526, 55_000)
_LONGEST_RANGE = 32
NOTHING = frozenset(("", "-", "–", "—", "--", "n/a", "N/A"))
"""The ways of writing an empty cell."""


@lru_cache(maxsize=50_000)
def read_range(cell: str) -> Span | None:
    """Returns the range in one cell. `read_ranges` does better, knowing its neighbours."""
    return _written(cell) or next(_dates(cell), None)


def leading_range(text: str) -> tuple[Span, str, str] | None:
    """Returns the range that starts a line, the mark that follows it, and the rest of the line."""
    match = _LEADING.match(text[: 2 * _LONGEST_RANGE].translate(_DASHES))
    if not match:
        return None
    span = _span(match)
    if not span:
        return None
    return span, match["mark"].strip(), text[match.end() :].strip()


def read_ranges(cells: Sequence[str], mend: bool = True) -> list[tuple[Span | None, str]]:
    """Returns each cell's range, with a note on what had to be guessed to get it."""
    found: list[tuple[Span | None, str]] = []
    before = Span(0, 0)
    for cell in cells:
        span, guess = _read_after(cell, before, mend)
        found.append((span, guess))
        before = span or before
    return found


def ends(span: Span) -> tuple[int, int]:
    """Returns the low and the high end. An open end counts as equal to the other."""
    written = [end for end in (span.low, span.high) if end is not None]
    return written[0], written[-1]


def follows(before: Span, span: Span) -> bool:
    """Returns whether `span` starts at the next roll after `before`. On a D66, 21 follows 16."""
    high = ends(before)[1]
    low = ends(span)[0]
    if low == high + 1:
        return True
    # Dice read as digits skip numbers: 16 to 21, 18 to 21, and 166 to 211.
    next_ten = high > 10 and (high % 10, low - high) in ((6, 5), (8, 3))
    next_hundred = high % 100 == 66 and low == high + 45
    return next_ten or next_hundred


def orderliness(spans: Sequence[Span]) -> float:
    """Returns the fraction of the spans, once sorted, that join with no gap or overlap."""
    joins = [follows(*pair) for pair in pairwise(sorted(spans, key=ends))]
    return sum(joins) / len(joins) if joins else 0


def _read_after(cell: str, before: Span, mend: bool) -> tuple[Span | None, str]:
    """Returns the cell's range, given the one above it, and a note on any guess."""
    span = _written(cell)
    if span is None or (mend and span.low in _SERIAL_DATES):
        candidates = list(_dates(cell))
        fallback = None if span else read_range(cell)
        dated = next(
            (candidate for candidate in candidates if follows(before, candidate)), fallback
        )
        if dated:
            return dated, "A spreadsheet had turned ranges into dates, and they were turned back"
    elif mend and span == Span(0, 0) and before.high in (9, 99, 999):
        top = ends(before)[1] + 1
        return Span(top, top), f"The last 0 was read as {top}"
    return span, ""


def _written(cell: str) -> Span | None:
    """Returns the range in a cell such as "3-5", "7+" or "1, 2, 3". Dates are not read."""
    if len(cell) > _LONGEST_RANGE:
        return None
    text = cell.translate(_DASHES).strip("*_`' ")
    if match := _CELL.fullmatch(text):
        span = _span(match)
        if span and match["minus"]:
            return Span(None, ends(span)[1])
        return span
    if _LISTED.fullmatch(text):
        numbers = [int(number) for number in re.findall(r"\d+", text)]
        if all(later == earlier + 1 for earlier, later in pairwise(numbers)):
            return Span(numbers[0], numbers[-1])
    return None


def _span(match: re.Match[str]) -> Span | None:
    """Returns the range in a match of `_RANGE`, or None if it runs downwards."""
    if match["sign"]:
        sign = match["sign"].lower()
        bound = int(match["bound"])
        if sign in ("<", "under", "below"):
            return Span(None, bound - 1)
        if sign in ("<=", "≤", "up to"):
            return Span(None, bound)
        if sign in (">", "over", "above"):
            return Span(bound + 1, None)
        return Span(bound, None)
    low = int(match["low"])
    last = match["high"] or match["low"]
    # Two hyphens are a dash in "1--4", and a dash and a minus in "-4--1".
    high = -int(last) if low < 0 and f"--{last}" in match[0] else int(last)
    # Ten-sided dice show 0 for ten, 00 for a hundred and 000 for a thousand.
    if high == 0 and last.isdigit() and (low > 0 or len(last) > 1):
        high = 10 ** max(len(last), len(str(max(low - 1, 0))))
        if not match["high"]:
            low = high
    if low > high:
        return None
    return Span(None if match["down"] else low, None if match["up"] else high)


def _dates(cell: str) -> Iterator[Span]:
    """Yields the ranges that a spreadsheet may have turned into the date in this cell."""
    if len(cell) > _LONGEST_RANGE:
        return
    named = _NAMED_DATE.fullmatch(cell)
    if named and (month := _MONTH.get(named[2].lower())):
        day_text = named[1]
        year = int(named[3]) if named[3] else None
        if day_text:
            yield from _typed_as(month, int(day_text), year)
        elif year is not None:
            yield Span(*sorted((month, _short_year(year))))
    elif numbered := _NUMBERED_DATE.fullmatch(cell):
        first, second, third = map(int, numbered.groups())
        if len(numbered[1]) == 4:
            yield from _typed_as(month=second, day=third, year=first)
        elif min(first, second) <= 12:
            # A range runs upwards, so it does not matter which was the day and which the month.
            yield from _typed_as(max(first, second), min(first, second), third)
    elif cell.isdecimal() and int(cell) in _SERIAL_DATES:
        day = _DAY_ZERO + timedelta(int(cell))
        yield from _typed_as(day.month, day.day, day.year)


def _typed_as(month: int, day: int, year: int | None) -> Iterator[Span]:
    """Yields the ranges that a spreadsheet would read as this date."""
    if (month, day) != (1, 1) or year is None:
        yield Span(*sorted((month, day)))
    # "1-40" has no such day, and so becomes the first of January 1940.
    if day == 1 and year is not None and month < _short_year(year):
        yield Span(month, _short_year(year))


def _short_year(year: int) -> int:
    """Returns the last two digits of a year as a roll, in which 00 is 100."""
    return year % 100 or 100
