"""One row or catalogue entry, wherever it is stored."""

import re
from typing import Any

from cattrs import Converter

from chaos_sheet.engine.library import Vocabulary
from chaos_sheet.engine.tables import Entry

ID = re.compile(r"[\w-]+")


def read_entry(converter: Converter, vocabulary: Vocabulary, data: dict[str, Any]) -> Entry:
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
        raise ValueError(f'{key}: "{word}" is unknown. It may be {", ".join(filter(None, known))}')
