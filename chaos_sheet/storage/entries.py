"""The reader of a single table row or catalogue entry, whether in a pack or in a campaign."""

import re
from typing import Any

from cattrs import Converter

from chaos_sheet.engine.library import Vocabulary
from chaos_sheet.engine.tables import Entry

ID = re.compile(r"[\w-]+")


def read_entry(converter: Converter, vocabulary: Vocabulary, data: dict[str, Any]) -> Entry:
    """Returns the entry that `data` describes, after checking its id, `gives` and tags."""
    kind = vocabulary.entry_type(str(data.get("home")), rolled="roll" in data)
    entry: Entry = converter.structure(data, kind)
    if not ID.fullmatch(entry.id):
        raise ValueError(f'the id "{entry.id}" may have only letters, digits and hyphens')
    _check_word("gives", entry.gives, ("", *vocabulary.gives))
    for tag in entry.tags:
        _check_word("tags", tag, vocabulary.tags)
    return entry


def _check_word(key: str, word: str, known: tuple[str, ...]) -> None:
    if word not in known:
        choices = ", ".join(choice for choice in known if choice)
        raise ValueError(f'{key}: "{word}" is unknown. It may be {choices}')
