"""Everything that is wrong with the tables in use, for `table check` and the workshop."""

from collections.abc import Sequence
from functools import lru_cache

from chaos_sheet.domain.adjustments.agreement import disagreements
from chaos_sheet.domain.games.registry import GAMES
from chaos_sheet.engine import check
from chaos_sheet.engine.check import Problem
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue, Entry


def problems(library: Library) -> list[Problem]:
    found = check.problems(library)
    for file in library:
        for entry, text in _disagreements_in(file):
            found.append(Problem(file.id, entry.id, text, library.file_of(entry)))
    for game in GAMES.values():
        found += game.check_tables(library)
    return found


@lru_cache(maxsize=512)
def _disagreements_in(file: Catalogue) -> Sequence[tuple[Entry, str]]:
    """Remembered, as the workshop asks after every key and all files but one are the same."""
    vocabulary = GAMES[file.id.partition("/")[0]].adjustments
    return [(entry, text) for entry in file.entries for text in disagreements(vocabulary, entry)]
