"""Ranges, as people write them and as spreadsheets spoil them."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import lru_cache
from itertools import pairwise

from chaos_sheet.engine.span import Span

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012–—―−", "-"))
_N = r"[-+]?\d{1,9}"
_TO = r"(?:-{1,2}>|→|-{1,2}|\.{2,3}|…|~|to|bis|à)"
_OR = r"(?:or|and|&|oder|und|ou|o|lub|i)"
_UP = rf"(?:\+|{_OR} (?:more|higher|above|over|up|greater|better|mehr|höher|plus|più|más|więcej))"
_DOWN = rf"(?:{_OR} (?:less|lower|below|under|fewer|weniger|niedriger|moins|meno|menos|mniej))"
_RANGE = (
    rf"(?:(?P<sign><=?|>=?|≤|≥|up to|under|below|over|above) ?(?P<bound>{_N})"
    rf"|(?P<low>{_N})(?: ?{_TO} ?(?P<high>{_N}))?(?: ?(?P<up>{_UP})| (?P<down>{_DOWN}))?)"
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
_MONTH = {name: n for n, names in enumerate(_MONTHS.split("|"), 1) for name in names.split()}
_NAMED_DATE = re.compile(r"(?:(\d\d?)[-./ ]+)?([^\W\d]{3,4})\.?(?:[-./ ]+(\d\d?|\d{4}))?")
_NUMBERED_DATE = re.compile(r"(\d{1,4})[-./](\d\d?)[-./](\d{1,4})(?:[ T]0?0:00(?::00)?)?")
_DAY_ZERO = date(1899, 12, 30)
_SERIAL_DATES = range(36_526, 55_000)
_LONGEST = 32
NOTHING = frozenset(("", "-", "–", "—", "--", "n/a", "N/A"))


@lru_cache(maxsize=50_000)
def read_range(cell: str) -> Span | None:
    """One cell by itself. `read_ranges` does better, knowing its neighbours."""
    return _written(cell) or next(_dates(cell), None)


def leading_range(text: str) -> tuple[Span, str, str] | None:
    """The range that starts a line, the mark that follows it, and the rest of the line."""
    match = _LEADING.match(text[: 2 * _LONGEST].translate(_DASHES))
    span = match and _span(match)
    if not (match and span):
        return None
    return span, match["mark"].strip(), text[match.end() :].strip()


def read_ranges(cells: Sequence[str], mend: bool = True) -> list[tuple[Span | None, str]]:
    """Each cell's range, and what had to be guessed to get it."""
    found: list[tuple[Span | None, str]] = []
    before = Span(0, 0)
    for cell in cells:
        span, guess = _in_place(cell, before, mend)
        found.append((span, guess))
        before = span or before
    return found


def ends(span: Span) -> tuple[int, int]:
    """Its ends as written, an open one being the same as the other."""
    written = [end for end in (span.low, span.high) if end is not None]
    return written[0], written[-1]


def follows(before: Span, span: Span) -> bool:
    """On a D66, 21 follows 16."""
    high = ends(before)[1]
    low = ends(span)[0]
    digit_step = high > 10 and (high % 10, low - high) in ((6, 5), (8, 3))
    return low == high + 1 or digit_step or (high % 100 == 66 and low == high + 45)


def orderliness(spans: Sequence[Span]) -> float:
    """How many of the joins between them, once sorted, have no gap or overlap: from 0 to 1."""
    joins = [follows(*pair) for pair in pairwise(sorted(spans, key=ends))]
    return sum(joins) / len(joins) if joins else 0


def _in_place(cell: str, before: Span, mend: bool) -> tuple[Span | None, str]:
    span = _written(cell)
    if span is None or (mend and span.low in _SERIAL_DATES):
        dates = list(_dates(cell))
        dated = next((d for d in dates if follows(before, d)), None if span else read_range(cell))
        if dated:
            return dated, "A spreadsheet had turned ranges into dates, and they were turned back"
    elif mend and span == Span(0, 0) and before.high in (9, 99, 999):
        top = ends(before)[1] + 1
        return Span(top, top), f"The last 0 was read as {top}"
    return span, ""


def _written(cell: str) -> Span | None:
    if len(cell) > _LONGEST:
        return None
    text = cell.translate(_DASHES).strip("*_`' ")
    if match := _CELL.fullmatch(text):
        span = _span(match)
        return Span(None, ends(span)[1]) if span and match["minus"] else span
    if _LISTED.fullmatch(text):
        numbers = [int(number) for number in re.findall(r"\d+", text)]
        if all(b == a + 1 for a, b in pairwise(numbers)):
            return Span(numbers[0], numbers[-1])
    return None


def _span(match: re.Match[str]) -> Span | None:
    if match["sign"]:
        sign = match["sign"].lower()
        bound = int(match["bound"])
        if sign in ("<", "<=", "≤", "up to", "under", "below"):
            return Span(None, bound - (sign in ("<", "under", "below")))
        return Span(bound + (sign in (">", "over", "above")), None)
    low = int(match["low"])
    last = match["high"] or match["low"]
    # Two hyphens are a dash in "1--4", and a dash and a minus in "-4--1".
    high = -int(last) if low < 0 and f"--{last}" in match[0] else int(last)
    # Ten-sided dice show 0 for ten, 00 for a hundred and 000 for a thousand.
    if high == 0 and last.isdigit() and (low > 0 or len(last) > 1):
        high = 10 ** max(len(last), len(str(max(low - 1, 0))))
        low = low if match["high"] else high
    if low > high:
        return None
    return Span(None if match["down"] else low, None if match["up"] else high)


def _dates(cell: str) -> Iterator[Span]:
    """What a date may have been typed as. A range runs upwards, so day and month need no order."""
    if len(cell) > _LONGEST:
        return
    if (named := _NAMED_DATE.fullmatch(cell)) and (month := _MONTH.get(named[2].lower())):
        if named[1]:
            yield from _typed_as(month, int(named[1]), int(named[3]) if named[3] else None)
        elif named[3]:
            yield Span(*sorted((month, int(named[3]) % 100 or 100)))
    elif numbered := _NUMBERED_DATE.fullmatch(cell):
        a, b, c = map(int, numbered.groups())
        if len(numbered[1]) == 4:
            yield from _typed_as(b, c, a)
        elif min(a, b) <= 12:
            yield from _typed_as(max(a, b), min(a, b), c)
    elif cell.isdecimal() and int(cell) in _SERIAL_DATES:
        day = _DAY_ZERO + timedelta(int(cell))
        yield from _typed_as(day.month, day.day, day.year)


def _typed_as(month: int, day: int, year: int | None) -> Iterator[Span]:
    if (month, day) != (1, 1) or year is None:
        yield Span(*sorted((month, day)))
    # "1-40" has no such day, and so becomes the first of January 1940.
    if day == 1 and year is not None and month < (year % 100 or 100):
        yield Span(month, year % 100 or 100)
