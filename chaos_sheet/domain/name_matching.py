"""Pairing the rows of two versions of a table by their names."""

import re
from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher

from chaos_sheet.domain.words import searchable

_SMALL_WORDS = ("a", "an", "and", "of", "the")
_ENDING = re.compile(r"(?<=\w{3})(?:ness|ity|ious|ies|ing|es|ed|(?<!s)s|e|y)$")
_LEAST_LIKENESS = 0.85
"""How alike two spellings of a word must be. "Demon" and "daemon" pass; "bolt" and "ball" fail."""
_MOST_COMPARED = 50
"""Names with the same initials, beyond which spellings are not compared, as that is quadratic."""


def name_key(name: str) -> str:
    """Returns a name without case, accents or punctuation."""
    words = re.findall(r"[^\W_]+", searchable(name).replace("'", ""))
    return " ".join(words) or name


def match_names(old: Sequence[str], new: Sequence[str]) -> list[int | None]:
    """Returns, for each new name, the position of the old name that it stands for, if any.

    Equal names are paired in order, and any extra new ones share the last. Of the names left over,
    two are paired if each is near the other and near no third.
    """
    positions: dict[str, list[int]] = defaultdict(list)
    for position, name in enumerate(old):
        positions[name_key(name)].append(position)
    uses: dict[str, int] = defaultdict(int)
    matches: list[int | None] = []
    for key in map(name_key, new):
        namesakes = positions.get(key)
        matches.append(namesakes[min(uses[key], len(namesakes) - 1)] if namesakes else None)
        uses[key] += 1

    taken = set(matches)
    left_over = _NearNames({place: name for place, name in enumerate(old) if place not in taken})
    claims: dict[int, list[int]] = defaultdict(list)
    for number, name in enumerate(new):
        if matches[number] is None and len(near := left_over.near(name)) == 1:
            claims[near.pop()].append(number)
    for position, numbers in claims.items():
        if len(numbers) == 1:
            matches[numbers[0]] = position
    return matches


class _NearNames:
    """An index of names, which finds those that differ only in endings, order or spelling."""

    def __init__(self, names: dict[int, str]) -> None:
        self._by_letters: dict[str, set[int]] = defaultdict(set)
        self._by_initials: dict[tuple[str, ...], dict[int, list[str]]] = defaultdict(dict)
        for position, name in names.items():
            stems = _stems(name)
            self._by_letters[_letters(name)].add(position)
            self._by_initials[_initials(stems)][position] = stems

    def near(self, name: str) -> set[int]:
        found = set(self._by_letters.get(_letters(name), ()))
        stems = _stems(name)
        candidates = self._by_initials.get(_initials(stems), {})
        if not found and len(candidates) <= _MOST_COMPARED:
            # Word by word: "Summon Lesser Daemon" has most of the letters of its Greater fellow.
            for position, other_stems in candidates.items():
                if all(map(_are_alike, stems, other_stems)):
                    found.add(position)
        return found


def _letters(name: str) -> str:
    return _ENDING.sub("", name_key(name).replace(" ", ""))


def _stems(name: str) -> list[str]:
    words = name_key(name).split()
    main_words = [word for word in words if word not in _SMALL_WORDS] or words
    return sorted(_ENDING.sub("", word) for word in main_words)


def _initials(stems: Sequence[str]) -> tuple[str, ...]:
    """Returns the first letter of each word. A word with a figure in it counts whole."""
    return tuple(stem[0] if stem.isalpha() else stem for stem in stems)


def _are_alike(first: str, second: str) -> bool:
    is_numeral = not (first + second).strip("ivx")
    if is_numeral:
        return first == second
    return SequenceMatcher(None, first, second).ratio() >= _LEAST_LIKENESS
