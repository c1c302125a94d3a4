"""Names to suit a god, made from a seed."""

from collections.abc import Callable
from random import Random

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.entries import Names

_TRIES = 20


def make_name(draft: Draft, ref: str, seed: int) -> tuple[str, str]:
    """A name and an epithet; if it can be managed, ones that nobody has yet."""
    names = draft.library.entry(ref, Names)
    random = Random(seed)
    written = (writer.snapshot() for writer in draft.writers.values())
    everyone = [
        s for s in (*draft.base.subjects.values(), *written) if isinstance(s, ChaosCharacter)
    ]
    taken = {word for each in everyone for word in (each.name, each.epithet)}

    def unused(make: Callable[[], str]) -> str:
        tried = (make() for _ in range(_TRIES))
        return next((word for word in tried if word not in taken), None) or make()

    name = unused(lambda: random.choice(names.starts) + random.choice(names.ends))
    return name, unused(lambda: random.choice(names.epithets))
