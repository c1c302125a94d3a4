"""Finding the profiles in some lines of text.

Headings and figures are read as one stream, and each figure goes to the earliest heading that has
none. That reads figures under their headings, beside them, and wrapped over lines, all alike.
"""

import re
from collections import deque
from collections.abc import Sequence

from attrs import define, field, frozen

from chaos_sheet.domain.wfrp.profile import FULL_NAMES, STATS, Stat

_HEADINGS = {name.casefold().replace(" ", ""): stat for stat, name in FULL_NAMES.items()}
_HEADINGS |= {stat.casefold(): stat for stat in Stat}
_HEADINGS |= {"move": Stat.M, "mv": Stat.M, "init": Stat.I, "lead": Stat.LD, "dx": Stat.DEX}
_TWO_WORDS = re.compile(r"\b(weapon|ballistic|will)\s+(skill|power)", re.IGNORECASE)
_RUN_TOGETHER = re.compile(r"\b([A-Za-z]{1,3})(?=\d)")
_WIKI_MARKUP = re.compile(r"</?\w+[^>]*>|\*\*|__|\'\'+|\b\w+=\"[^\"]*\"|\{\||\|\}")
_SEPARATORS = re.compile(r"[\s|!:;,=]+")
_RULED_LINE = re.compile(r"[\s|:+]*(?:[-=–—_]{3,}[-=–—_\s|:+]*|\|-)?")
_FIGURE = re.compile(r"([*†]*)(\+?)(\d{1,3})%?([*†+]*|[-–/(].*)\.?")
_DASH = re.compile(r"[-–—−*]{1,2}|n/a")
_DICE = re.compile(r"(\d?)[dD](\d{1,2})\*?")
_ROWS_OF_ONE_PERSON = (
    "start",
    "basic",
    "initial",
    "advance",
    "current",
    "taken",
    "total",
    "profile",
)
_MOST_WORDS_IN_A_LABEL = 6


@frozen
class _Figure:
    value: int
    typed: str
    is_exact: bool
    """False if more was typed than the value says, as in 2-5 or 4*."""
    is_advance: bool = False


@define
class FoundProfile:
    """A profile, and where it stands among the lines, which count from 0."""

    first_line: int
    last_line: int
    label: str = ""
    """The words in front of its figures."""
    figures: dict[Stat, int] = field(factory=dict)
    remarks: list[str] = field(factory=list)


def find_profiles(lines: Sequence[str]) -> list[FoundProfile]:
    """Returns the profiles, in order. One that lacks figures is returned too."""
    reader = _ProfileReader()
    for number, line in enumerate(lines):
        reader.read_line(number, line)
    reader.end_table()
    # A stray "A 3" or "S 4" in a line of prose is no profile.
    return [profile for profile in reader.profiles if len(profile.figures) > 3]


def without_markup(line: str) -> str:
    return _WIKI_MARKUP.sub(" ", line).strip(" \t#=|!_")


def is_ruled(line: str) -> bool:
    """Returns whether a line is blank, or only rules off a table."""
    return _RULED_LINE.fullmatch(without_markup(line)) is not None


class _ProfileReader:
    def __init__(self) -> None:
        self.profiles: list[FoundProfile] = []
        self._current: FoundProfile | None = None
        self._headings: list[Stat] = []
        """Those of the current table, in its order."""
        self._waiting: deque[Stat] = deque()

    def read_line(self, number: int, line: str) -> None:
        if is_ruled(line):
            return
        label, tokens = _label_and_tokens(line)
        has_headings = any(isinstance(token, Stat) for token in tokens)
        if not tokens or not (has_headings or self._current):
            self.end_table()
        elif self._current and not has_headings and not self._waiting:
            self._read_further_row(number, label, tokens)
        else:
            self._read_tokens(number, label, tokens)

    def end_table(self) -> None:
        self._current = None
        self._headings = []
        self._waiting.clear()

    def _read_tokens(self, number: int, label: str, tokens: Sequence[Stat | _Figure]) -> None:
        for token in tokens:
            if isinstance(token, Stat):
                if token in self._headings:
                    self.end_table()
                self._headings.append(token)
                self._waiting.append(token)
            profile = self._current or self._begin_profile(number)
            profile.last_line = number
            if isinstance(token, _Figure):
                profile.label = profile.label or label
                self._take(profile, token)

    def _read_further_row(self, number: int, label: str, tokens: Sequence[Stat | _Figure]) -> None:
        """Reads figures under a full profile: its advances, its present state, or someone else."""
        assert self._current is not None
        figures = [token for token in tokens if isinstance(token, _Figure)]
        is_advances = "advance" in label.casefold() or any(figure.is_advance for figure in figures)
        if is_advances or len(figures) != len(self._headings):
            self._current.last_line = number
            typed = " ".join(figure.typed for figure in figures)
            self._current.remarks.append(f"{label} {typed}".strip())
            return
        is_same_person = not label or label.casefold().startswith(_ROWS_OF_ONE_PERSON)
        profile = self._current if is_same_person else self._begin_profile(number)
        if is_same_person:
            earlier = " ".join(map(str, profile.figures.values()))
            profile.remarks.append(f"The earlier row: {earlier}")
        profile.last_line = number
        profile.label = profile.label or label
        self._waiting.extend(self._headings)
        for figure in figures:
            self._take(profile, figure)

    def _begin_profile(self, number: int) -> FoundProfile:
        self._current = FoundProfile(number, number)
        self.profiles.append(self._current)
        return self._current

    def _take(self, profile: FoundProfile, figure: _Figure) -> None:
        if not self._waiting:
            profile.remarks.append(f"The figure {figure.typed}, which has no heading")
            return
        stat = self._waiting.popleft()
        profile.figures[stat] = figure.value
        if not figure.is_exact:
            profile.remarks.append(f"{stat} {figure.typed} was read as {figure.value}")


def is_name(label: str) -> bool:
    """Returns whether the words in front of some figures are someone's name."""
    return bool(label) and not label.casefold().startswith(_ROWS_OF_ONE_PERSON)


def _label_and_tokens(line: str) -> tuple[str, list[Stat | _Figure]]:
    """Returns the words that a line of a profile starts with, and its headings and figures.

    A line of anything else has none of those.
    """
    text = _TWO_WORDS.sub(r"\1\2", without_markup(line))
    words = [word for word in _SEPARATORS.split(_RUN_TOGETHER.sub(_parted, text)) if word]
    tokens = [_token(word) for word in words]
    label_length = max(
        (index + 1 for index, token in enumerate(tokens) if token is None), default=0
    )
    rest = [token for token in tokens[label_length:] if token is not None]
    is_too_few = label_length > 0 and len(rest) < len(STATS) // 2
    if is_too_few or label_length > _MOST_WORDS_IN_A_LABEL:
        return "", []
    # A name may end in a number, as in "Guard 2".
    extra = len(rest) - len(STATS)
    if label_length and extra == 1 and all(isinstance(token, _Figure) for token in rest):
        return " ".join(words[: label_length + 1]), rest[1:]
    return " ".join(words[:label_length]), rest


def _parted(match: re.Match[str]) -> str:
    """Puts a space after a heading that runs into its figure, as in WS41."""
    return f"{match[1]} " if match[1].casefold() in _HEADINGS else match[1]


def _token(word: str) -> Stat | _Figure | None:
    if heading := _HEADINGS.get(word.casefold().strip(".*")):
        return heading
    if _DASH.fullmatch(word.casefold()):
        return _Figure(0, word, is_exact="*" not in word)
    if match := _FIGURE.fullmatch(word):
        is_exact = not (match[1] or match[2] or match[4])
        return _Figure(int(match[3]), word, is_exact, is_advance=bool(match[2]))
    if match := _DICE.fullmatch(word):
        average = int(match[1] or 1) * (int(match[2]) + 1) // 2
        return _Figure(average, word, is_exact=False)
    return None
