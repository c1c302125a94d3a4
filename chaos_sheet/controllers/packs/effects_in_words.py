"""What each row of a table does, in words, and the reading of those words back into effects."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TypeVar

from chaos_sheet.domain.adjustments.agreement import suggested_effects
from chaos_sheet.domain.games.registry import tables_of
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.roll_on import RollOn
from chaos_sheet.engine.tables import Catalogue, Effect, Entry, Source
from chaos_sheet.exchange.table_import.markup import normalise_whitespace

T = TypeVar("T")
_MOST_WORDS_IN_A_PLAIN_CHANGE = 3


def effects_in_words(file: Catalogue, library: Library) -> dict[str, str]:
    """Returns a line for each effect of each entry that has any, by the entry's id."""
    return {
        entry.id: "\n".join(sentence for sentence, _ in worded_effects(entry, library))
        for entry in file.entries
        if entry.effects
    }


def worded_effects(entry: Entry, library: Library) -> Iterator[tuple[str, Effect]]:
    """Yields each of an entry's effects, after its sentence."""
    game = tables_of(entry.home)
    for effect in entry.effects:
        sentence = game.sentence(effect, library)
        if isinstance(effect, RollOn) and effect.table == entry.home:
            # So that a copy, imported under another name, rolls on itself.
            name = library.name_of(entry.home)
            sentence = sentence.replace(f" on {name}.", " on this table.")
        yield normalise_whitespace(sentence), effect


def unambiguous(worded: Iterable[tuple[str, T]]) -> dict[str, T]:
    """Returns the values by their words, without those whose words also stand for another."""
    values: dict[str, T] = {}
    ambiguous = set()
    for words, value in worded:
        if values.setdefault(words, value) != value:
            ambiguous.add(words)
    return {words: value for words, value in values.items() if words not in ambiguous}


class EffectReader:
    """Reads a sentence that some row of a game already has, or a plain change such as "+1 T".

    A sentence may leave out some of its effect, so it is looked up and not parsed.
    """

    def __init__(self, game: str, library: Library) -> None:
        self._game = game
        self._library = library

    def read(self, sentence: str) -> Effect | None:
        if sentence in self._known:
            return self._known[sentence]
        if len(sentence.split()) > _MOST_WORDS_IN_A_PLAIN_CHANGE:
            return None
        entry = Entry(home=self._game, id="", name="", source=Source.MINE, text=sentence)
        changes = suggested_effects(tables_of(self._game).adjustments, entry)
        return changes[0] if len(changes) == 1 else None

    @cached_property
    def _known(self) -> dict[str, Effect]:
        game = tables_of(self._game)
        return unambiguous(
            (normalise_whitespace(game.sentence(effect, self._library)), effect)
            for file in self._library.in_folder(self._game)
            for entry in file.entries
            for effect in entry.effects
        )
