"""Slots, such as {god}, in the rows that stories and Meanwhile are told with."""

import re
from collections.abc import Callable, Collection, Iterator

from chaos_sheet.domain.phrases import capitalised
from chaos_sheet.engine.tables import Entry

SLOT = re.compile(r"\{([^{}]*)\}")
_ENDS_OF_SENTENCES = (". ", "! ", "? ")


def words_of(row: Entry) -> str:
    """Returns a row's sentence. An imported list may have it as the row's name."""
    return row.text or row.name


def slots_in(text: str) -> set[str]:
    return set(SLOT.findall(text))


def faults_in_slots(text: str, known: Collection[str]) -> Iterator[str]:
    """Yields a sentence for each slot in the text that is not one of those `known`."""
    for slot in sorted(slots_in(text).difference(known)):
        listed = ", ".join(f"{{{known_slot}}}" for known_slot in known)
        yield f"{{{slot}}} is no slot. The slots are {listed}."


def filled(text: str, words_for: Callable[[str], str]) -> str:
    """Returns the text with words in its slots."""

    def replacement(match: re.Match[str]) -> str:
        words = words_for(match[1])
        starts_sentence = match.start() == 0 or text[: match.start()].endswith(_ENDS_OF_SENTENCES)
        return capitalised(words) if starts_sentence else words

    return SLOT.sub(replacement, text)
