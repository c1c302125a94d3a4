"""Finding the profiles in some lines of text.

Headings and figures are read as one stream, and each figure goes to the earliest heading that has
none. That reads figures under their headings, beside them, and wrapped over lines, all alike.
"""

import re
from collections import deque
from collections.abc import Sequence

from attrs import define, field

from chaos_sheet.domain.wfrp.profile import STATS, Stat
from chaos_sheet.exchange.stat_blocks.figures import Figure, Token, label_and_tokens

_ROW_OF_ONE_PERSON = re.compile(
    r"start|basic|initial|advance|current|taken|total|profile", re.IGNORECASE
)
_FIRST_HEADINGS = re.compile(r"\bM[\W\d]+WS[\W\d]+BS[\W\d]+S\b|\bWS[\s|!]+BS[\s|!]+S\b")
_FEWEST_FIGURES_IN_A_ROW = 10
"""With no headings, fewer than this are not taken for a profile at all."""
_SMALL_STATS = (Stat.S, Stat.T, Stat.A)
_MOST_IN_A_SMALL_STAT = 20
"""A higher figure has almost surely come from a percentage's column."""


@define
class FoundProfile:
    """A profile, and where it stands among the lines, which count from 0."""

    first_line: int
    last_line: int
    label: str = ""
    """The words in front of its figures."""
    headings: int = 0
    figures: dict[Stat, int] = field(factory=dict)
    surplus: int = 0
    """How many figures had no heading."""
    is_among_words: bool = False
    remarks: list[str] = field(factory=list)

    def fault(self) -> str:
        """Returns why its figures cannot be trusted, or "" if they can."""
        if self.is_among_words:
            return (
                "the profile has other words or headings in it. "
                f"It should have only {' '.join(STATS)}, and a figure for each."
            )
        if missing := [stat for stat in STATS if stat not in self.figures]:
            return f"the profile has no figure for {', '.join(missing)}."
        if self.surplus:
            return f"the profile has {len(STATS) + self.surplus} figures for {len(STATS)} headings."
        for stat in _SMALL_STATS:
            if self.figures[stat] > _MOST_IN_A_SMALL_STAT:
                return (
                    f"{stat} would be {self.figures[stat]}, and {_MOST_IN_A_SMALL_STAT} is the "
                    "most. Is each figure under its own heading?"
                )
        return ""


def find_profiles(lines: Sequence[str]) -> list[FoundProfile]:
    """Returns the profiles in lines that have no markup, in order. Faulty ones are included."""
    reader = _ProfileReader()
    for number, line in enumerate(lines):
        if line:
            reader.read_line(number, line)
    # A stray "A 3" or "S 4" in a line of prose is no profile.
    return [
        profile
        for profile in reader.profiles
        if len(profile.figures) > 3 or profile.headings > 3 or profile.is_among_words
    ]


def is_name(label: str) -> bool:
    """Returns whether the words in front of some figures are someone's name."""
    return bool(label) and not _ROW_OF_ONE_PERSON.match(label)


class _ProfileReader:
    def __init__(self) -> None:
        self.profiles: list[FoundProfile] = []
        self._current: FoundProfile | None = None
        self._headings: list[Stat] = []
        """Those of the current table, in its order."""
        self._usual_order: Sequence[Stat] = STATS
        """The order for figures with no headings: that of the last whole table."""
        self._waiting: deque[Stat] = deque()
        self._label_above = ""
        """A line such as "Current profile", which is the label of the row under it."""

    def read_line(self, number: int, line: str) -> None:
        label, tokens = label_and_tokens(line)
        label = label or self._label_above
        self._label_above = ""
        figures = [token for token in tokens if isinstance(token, Figure)]
        if is_name(label) and self._current and is_name(self._current.label):
            # A short row must not take its last figures from the next person's.
            self._waiting.clear()
        if len(figures) < len(tokens) or (figures and self._waiting):
            self._read_tokens(number, label, tokens)
        elif figures and self._current:
            self._read_further_row(self._current, number, label, figures)
        elif len(figures) >= _FEWEST_FIGURES_IN_A_ROW and not _are_advances(label, figures):
            self._read_tokens(number, label, [*self._usual_order, *figures])
            self._waiting.clear()
        elif self._current and _ROW_OF_ONE_PERSON.match(line) and len(line.split()) <= 2:
            self._label_above = line
        else:
            self._end_table()
            if _FIRST_HEADINGS.search(line):
                self.profiles.append(FoundProfile(number, number, is_among_words=True))

    def _end_table(self) -> None:
        if len(self._headings) == len(STATS):
            self._usual_order = self._headings
        self._current = None
        self._headings = []
        self._waiting.clear()

    def _read_tokens(self, number: int, label: str, tokens: Sequence[Token]) -> None:
        for token in tokens:
            if token in self._headings:
                self._end_table()
            profile = self._current or self._begin_profile(number)
            profile.last_line = number
            if isinstance(token, Stat):
                profile.headings += 1
                self._headings.append(token)
                self._waiting.append(token)
            else:
                profile.label = profile.label or label
                self._take(profile, token)

    def _read_further_row(
        self, above: FoundProfile, number: int, label: str, figures: Sequence[Figure]
    ) -> None:
        """Reads figures under a full profile: its advances, its present state, or someone else."""
        is_whole = len(figures) == len(self._headings)
        # Under a list of people, a "Total" is not the last one's profile.
        is_sum = is_name(above.label) and label.casefold().startswith("total")
        if is_sum or _are_advances(label, figures) or not (is_whole or is_name(label)):
            above.last_line = number
            typed = " ".join(figure.typed for figure in figures)
            above.remarks.append(f"{label} {typed}".strip())
            return
        profile = self._begin_profile(number) if is_name(label) else above
        if profile is above:
            earlier = " ".join(map(str, profile.figures.values()))
            profile.remarks.append(f"The earlier row: {earlier}")
        profile.last_line = number
        profile.label = profile.label or label
        self._waiting.extend(self._headings)
        for figure in figures:
            self._take(profile, figure)
        self._waiting.clear()

    def _begin_profile(self, number: int) -> FoundProfile:
        self._current = FoundProfile(number, number)
        self.profiles.append(self._current)
        return self._current

    def _take(self, profile: FoundProfile, figure: Figure) -> None:
        if not self._waiting:
            profile.surplus += 1
            return
        stat = self._waiting.popleft()
        profile.figures[stat] = figure.value
        if not figure.is_exact:
            profile.remarks.append(f"{stat} {figure.typed} was read as {figure.value}")


def _are_advances(label: str, figures: Sequence[Figure]) -> bool:
    return "advance" in label.casefold() or any(figure.is_advance for figure in figures)
