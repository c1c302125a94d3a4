"""A run of totals, as written in the first column of a table."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from attrs import frozen

from chaos_sheet.errors import UserError

_NUMBER = r"(-?\d{1,12})"
_SPAN = re.compile(rf"{_NUMBER}(?:\s*-\s*{_NUMBER}|\s*(\+|or more)|\s*(or less))?")


class SpanError(UserError, ValueError):
    """Text that is not a valid range."""


@frozen
class Span:
    """A range of totals from `low` to `high`, both included. None is an open end."""

    low: int | None
    high: int | None

    def __contains__(self, total: int) -> bool:
        return (self.low is None or self.low <= total) and (self.high is None or total <= self.high)

    def __str__(self) -> str:
        if self.low is None:
            return f"{self.high} or less"
        if self.high is None:
            return f"{self.low}+"
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


def parse_span(text: str) -> Span:
    """Returns the span for text such as "7", "1-40", "12+" or "3 or less"."""
    match = _SPAN.fullmatch(re.sub("[–—−]", "-", text.strip().lower()))
    if match is None:
        raise SpanError(f'"{text}" is not a range. Write it like 7, "1-40" or "12+".')
    first, last, or_more, or_less = match.groups()
    if or_more:
        return Span(_end(first), None)
    if or_less:
        return Span(None, _end(first))
    if last is None:
        return Span(_end(first), _end(first))
    # The 0 that ends "9-0" is a D10's ten, and the 00 that starts "00-09" is nought.
    low = int(first)
    high = 10 if (last == "0" and int(first) > 0) else _end(last)
    if low > high:
        raise SpanError(f'The range "{text}" runs backwards.')
    return Span(low, high)


def _end(written: str) -> int:
    """Returns the number at one end of a range, where "00" is 100 and "000" is 1000."""
    return {"00": 100, "000": 1000}.get(written) or int(written)


def runs(totals: Sequence[int], chosen: Iterable[int]) -> list[Span]:
    """Returns the `chosen` ones of the dice's `totals`, gathered into unbroken spans."""
    wanted = set(chosen)
    if not wanted:
        return []
    spans = []
    for is_wanted, group in groupby(totals, lambda total: total in wanted):
        if is_wanted:
            run = list(group)
            spans.append(Span(run[0], run[-1]))
    return spans
