"""What the GM keeps towards his next game."""

from attrs import frozen


@frozen
class NextGame:
    plans: str = ""
    """Secret."""
    news_after: int = 0
    """The campaign's `sequence` when the last game ended. Whatever is later is news."""
