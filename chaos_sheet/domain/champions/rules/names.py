"""Names to suit a god, made from a seed."""

from random import Random

from chaos_sheet.domain.champions.entries import Names


def make_name(names: Names, seed: int) -> tuple[str, str]:
    """A name and an epithet."""
    random = Random(seed)
    return random.choice(names.starts) + random.choice(names.ends), random.choice(names.epithets)
