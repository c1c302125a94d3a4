"""Whom a warband played and how each game came out."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum, auto

from attrs import frozen


class Result(StrEnum):
    WON = auto()
    LOST = auto()
    DRAWN = auto()


@frozen
class GameRecord:
    """The opponent and the result of one game. The GM may leave out either."""

    opponent: str = ""
    result: Result | None = None

    def heading(self, game: str) -> str:
        """Returns a heading such as "Game 3 won against The Choir"."""
        against = f" against {self.opponent}" if self.opponent else ""
        if self.result:
            return f"{game} {self.result}{against}"
        return f"{game}{against} ends"


def results_in_words(records: Sequence[GameRecord]) -> str:
    """Returns such as "Won 2, drawn 1. Last opponent: The Choir.", or "" for no records."""
    counts = Counter(record.result for record in records)
    sentences = []
    if totals := [f"{result} {counts[result]}" for result in Result if counts[result]]:
        sentences.append(f"{', '.join(totals).capitalize()}.")
    if records and records[-1].opponent:
        sentences.append(f"Last opponent: {records[-1].opponent}.")
    return " ".join(sentences)
