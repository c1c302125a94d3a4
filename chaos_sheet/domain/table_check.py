"""Everything that is wrong with the tables in use, for `table check` and the workshop."""

from collections.abc import Sequence
from functools import lru_cache

from chaos_sheet.domain.adjustments.agreement import disagreements
from chaos_sheet.domain.games.registry import TABLE_FOLDERS, tables_of
from chaos_sheet.engine import check
from chaos_sheet.engine.check import Problem
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue, Entry


def problems(library: Library, folders: Sequence[str] = TABLE_FOLDERS) -> list[Problem]:
    """Returns all that is wrong in these folders, and every file that cannot be read."""
    files = [file for folder in folders for file in library.in_folder(folder)]
    files.sort(key=lambda file: file.id)
    found = check.problems(library, files)
    for file in files:
        for entry, text in _disagreements_in(file):
            found.append(Problem(file.id, entry.id, text, library.file_of(entry)))
    for folder in folders:
        found += tables_of(folder).problems(library)
    return found


@lru_cache(maxsize=512)
def _disagreements_in(file: Catalogue) -> Sequence[tuple[Entry, str]]:
    """Returns each entry whose words and effects disagree, with a sentence saying how.

    Cached, as the workshop asks after every keystroke and only one file has changed.
    """
    vocabulary = tables_of(file.id).adjustments
    return [(entry, text) for entry in file.entries for text in disagreements(vocabulary, entry)]
