"""Putting a number that was rolled once into a rule's text, in place of its dice."""

import re
from functools import lru_cache

from chaos_sheet.domain.phrases import number_word

_START_OF_RANGE = re.compile(r"\b(\d+) to $")
_TIMES = " times"
_TIMES_IN_WORDS = {1: "once", 2: "twice"}


def with_result(text: str, dice: str, result: str, before: str = "") -> str:
    """Returns the text with `result` in place of the first mention of `dice`, if there is one.

    `before` is a pattern for the words that must follow, to tell these dice from others alike.
    """
    match = _pattern(dice, before).search(text)
    if match is None:
        return text
    leading = text[: match.start()]
    trailing = text[match.end() :]
    if result.isdecimal():
        if trailing.startswith(_TIMES):
            return leading + _times(int(result)) + trailing.removeprefix(_TIMES)
        if start := _START_OF_RANGE.search(leading):
            return leading[: start.start()] + _range(int(start[1]), int(result)) + trailing
    return leading + result + trailing


def _times(number: int) -> str:
    return _TIMES_IN_WORDS.get(number, f"{number_word(number)} times")


def _range(first: int, second: int) -> str:
    """Returns a range with its lower end first. Ends that are rolled apart may cross or meet."""
    if first == second:
        return str(first)
    return f"{min(first, second)} to {max(first, second)}"


@lru_cache(maxsize=256)
def _pattern(dice: str, before: str) -> re.Pattern[str]:
    """Returns a pattern for the dice as people type them, but not as part of other dice."""
    spelling = re.sub("[x×]", "[x×]", re.escape(dice))
    return re.compile(rf"(?<![\w×]){spelling}(?![\w×]|[+-]\d)(?={before})", re.IGNORECASE)
