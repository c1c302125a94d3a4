"""Choosing sentences from the tables, and filling in their slots."""

from collections.abc import Collection, Mapping
from zlib import crc32

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.slots import faults_in_slots, filled, slots_in, words_of
from chaos_sheet.domain.wfrp.pronouns import HE, Pronouns
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Entry, RuleError

_SLOTS = ("who", "foe", "god", "band", "place", "elsewhere", "outsiders", "scheme", "lair")


class SentencePicker:
    """Draws sentences by topic, and takes none again while its table has others.

    A topic's table is `meanwhile-TOPIC`. Any `meanwhile-TOPIC-GOD` adds to it for that god.
    """

    def __init__(self, library: Library, seed: int, used: tuple[str, ...]) -> None:
        self._library = library
        self._seed = seed
        self.used = list(used)
        """The sentences used so far, the longest ago first."""

    def say(
        self,
        topic: str,
        slot_words: Mapping[str, str],
        pronouns: Pronouns = HE,
        god_id: str = "",
        needing: Collection[str] = (),
    ) -> str:
        """Returns a sentence whose slots can all be filled, and if possible one with `needing`."""
        table = self._library.catalogue(f"{table_ids.MEANWHILE}-{topic}")
        gods_table = self._library.find(f"{table.id}-{god_id}") if god_id else None
        rows = [*table.entries, *(gods_table.entries if gods_table else ())]
        usable = [row for row in rows if self.can_fill(row, slot_words)]
        if not usable:
            raise RuleError(
                f'{table.file or table.id}: "{table.name}" needs a row with no slots '
                "but {who} and {place}."
            )
        if needing:
            usable = [row for row in usable if slots_in(words_of(row)) >= set(needing)] or usable
        return self.fill(self._freshest(usable), slot_words, pronouns)

    def can_fill(self, row: Entry, slot_words: Mapping[str, str]) -> bool:
        """Returns whether there are words for each of a row's slots. A misspelt one is an error."""
        text = words_of(row)
        if fault := next(faults_in_slots(text, _SLOTS), ""):
            raise RuleError(f'{self._library.file_of(row) or row.home}: "{row.id}": {fault}')
        return all(map(slot_words.get, slots_in(text)))

    def fill(self, row: Entry, slot_words: Mapping[str, str], pronouns: Pronouns) -> str:
        """Returns a row's words, reworded for the one whom they are about, with slots filled."""
        return filled(pronouns.reword(words_of(row)), lambda slot: slot_words[slot])

    def _freshest(self, rows: list[Entry]) -> Entry:
        """Returns a row that is unused, or else one of those that were used longest ago."""
        positions = {key: position for position, key in enumerate(self.used)}
        fresh = [row for row in rows if _key(row) not in positions]
        if not fresh:
            by_age = sorted(rows, key=lambda row: positions[_key(row)])
            fresh = by_age[: max(1, len(rows) // 4)]
        # Unlike a draw, this gives the same row when a veto has only freed some other.
        row = min(fresh, key=lambda row: _scrambled(self._seed, row))
        if _key(row) in positions:
            self.used.remove(_key(row))
        self.used.append(_key(row))
        return row


def _key(row: Entry) -> str:
    return row.ref.removeprefix(f"{table_ids.MEANWHILE}-")


def _scrambled(seed: int, row: Entry) -> int:
    return hash((crc32(row.ref.encode()), seed))
