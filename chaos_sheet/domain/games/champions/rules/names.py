"""Names to suit a god, made from a seed."""

from collections.abc import Callable
from random import Random

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.entries import Names

_TRIES = 20


def make_name(draft: Draft, ref: str, seed: int) -> tuple[str, str]:
    """Returns a name and an epithet from the list at `ref`, preferring ones that nobody has."""
    names = draft.library.entry(ref, Names)
    random = Random(seed)
    taken = _names_in_use(draft)

    def unused(make_word: Callable[[], str]) -> str:
        for _ in range(_TRIES):
            word = make_word()
            if word not in taken:
                return word or make_word()
        return make_word()

    name = unused(lambda: random.choice(names.starts) + random.choice(names.ends))
    epithet = unused(lambda: random.choice(names.epithets))
    return name, epithet


def _names_in_use(draft: Draft) -> set[str]:
    """Returns every name and epithet in the campaign, including those new in this draft."""
    subjects = list(draft.base.subjects.values())
    subjects += [writer.snapshot() for writer in draft.writers.values()]
    taken: set[str] = set()
    for subject in subjects:
        if isinstance(subject, ChaosCharacter):
            taken.update((subject.name, subject.epithet))
    return taken
