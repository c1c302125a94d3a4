"""Which old row each newly read one stands for, and ids for those that stand for none."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import count

from chaos_sheet.controllers.packs.effects_in_words import unambiguous
from chaos_sheet.domain.name_matching import match_names
from chaos_sheet.engine.tables import Entry, make_id
from chaos_sheet.exchange.table_import.markup import normalise_whitespace


def match_rows(
    old: Sequence[Entry], new: Sequence[Entry], by_text: bool = True
) -> list[int | None]:
    """Returns the position of the old row that each new one stands for, if any.

    With `by_text`, a renamed row is known by its text, if no other row that is left over has that.
    """
    matches = match_names([entry.name for entry in old], [entry.name for entry in new])
    if not by_text:
        return matches
    taken = set(matches)
    left_over = unambiguous(
        (normalise_whitespace(entry.text), position)
        for position, entry in enumerate(old)
        if entry.text and position not in taken
    )
    for number, entry in enumerate(new):
        if matches[number] is None:
            matches[number] = left_over.pop(entry.text, None)
    return matches


class IdMaker:
    """Makes unique ids. It counts the uses of each stem, so that namesakes take linear time."""

    def __init__(self, taken: Collection[str]) -> None:
        self._taken = set(taken)
        self._numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))

    def make(self, name: str) -> str:
        stem = make_id(name)
        id = stem
        while id in self._taken:
            id = f"{stem}-{next(self._numbers[stem])}"
        self._taken.add(id)
        return id
