"""Putting a number that was rolled once into a rule's text, in place of its dice."""

import re
from functools import lru_cache


def with_result(text: str, dice: str, result: str, before: str = "") -> str:
    """Returns the text with `result` in place of the first mention of `dice`, if there is one.

    `before` is a pattern for the words that must follow, to tell these dice from others alike.
    """
    return _pattern(dice, before).sub(lambda _: result, text, count=1)


@lru_cache(maxsize=256)
def _pattern(dice: str, before: str) -> re.Pattern[str]:
    """Returns a pattern for the dice as people type them, but not as part of other dice."""
    spelling = re.sub("[x×]", "[x×]", re.escape(dice))
    return re.compile(rf"(?<![\w×]){spelling}(?![\w×]|[+-]\d)(?={before})", re.IGNORECASE)
