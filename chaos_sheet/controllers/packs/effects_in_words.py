"""What each row of a table does, in words, for exports and printed tables."""

from chaos_sheet.domain.games.registry import tables_of
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.roll_on import RollOn
from chaos_sheet.engine.tables import Catalogue


def effects_in_words(file: Catalogue, library: Library) -> dict[str, str]:
    """Returns a line for each effect of each entry that has any, by the entry's id."""
    game = tables_of(file.id)
    described = {}
    for entry in file.entries:
        sentences = []
        for effect in entry.effects:
            sentence = game.sentence(effect, library)
            if isinstance(effect, RollOn) and effect.table == file.id:
                # So that a copy, imported under another name, rolls on itself.
                sentence = sentence.replace(f" on {file.name}.", " on this table.")
            sentences.append(sentence)
        if sentences:
            described[entry.id] = "\n".join(sentences)
    return described
