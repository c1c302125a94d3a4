"""A run of totals, as written in the first column of a table."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from attrs import frozen

from chaos_sheet.errors import UserError

_NUMBER = r"(-?\d{1,12})"
_SPAN = re.compile(rf"{_NUMBER}(?:\s*-\s*{_NUMBER}|\s*(\+|or more)|\s*(or less))?")


class SpanError(UserError, ValueError):
    pass


@frozen
class Span:
    """From `low` to `high`, both included. None is an open end."""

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
    match = _SPAN.fullmatch(re.sub("[–—−]", "-", text.strip().lower()))
    if match is None:
        raise SpanError(f'"{text}" is not a range. Write it like 7, "1-40" or "12+".')
    first, last, or_more, or_less = match.groups()
    if or_more or or_less:
        return Span(_end(first), None) if or_more else Span(None, _end(first))
    if last is None:
        return Span(_end(first), _end(first))
    # The 0 that ends "9-0" is a D10's ten, and the 00 that starts "00-09" is nought.
    low = int(first)
    high = 10 if (last == "0" and int(first) > 0) else _end(last)
    if low > high:
        raise SpanError(f'The range "{text}" runs backwards.')
    return Span(low, high)


def _end(written: str) -> int:
    return {"00": 100, "000": 1000}.get(written) or int(written)


def runs(totals: Sequence[int], chosen: Iterable[int]) -> list[Span]:
    """Gather some of the dice's `totals` into unbroken spans."""
    wanted = set(chosen)
    groups = (list(run) for inside, run in groupby(totals, wanted.__contains__) if inside)
    return [Span(run[0], run[-1]) for run in groups]
