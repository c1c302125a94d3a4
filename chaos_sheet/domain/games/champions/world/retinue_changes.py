"""Those whom an event took from a warband and brought to it, summed up for the digest."""

from collections import Counter
from collections.abc import Sequence

from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import Role
from chaos_sheet.domain.games.champions.sheets import titles
from chaos_sheet.domain.games.champions.telling.naming import (
    ToldStep,
    by_unit,
    count_at,
    count_fallen,
    is_nameless,
    name_of,
    newcomers,
)
from chaos_sheet.domain.phrases import listed, number_word, with_article


def losses_in_words(casualties: Sequence[ToldStep]) -> str:
    """Returns who fell, such as "Orsk and 2 of 7 Beastmen (the Gorejaws)"."""
    return listed([_loss(events) for events in by_unit(casualties)])


def _loss(casualties: Sequence[ToldStep]) -> str:
    """Returns the loss of one named unit, or of all the nameless of one kind."""
    unit = casualties[0].subject
    number = sum(map(count_fallen, casualties))
    old_number = sum(count_at(subject, step.seq - 1) for subject, step in casualties)
    if old_number == 1:
        if is_nameless(unit):
            return with_article(titles.species(unit, 1))
        return f"the last of {name_of(unit)}" if unit.name.startswith("The ") else unit.name
    if number < old_number:
        words = f"{number} of {titles.kind_of(unit, old_number)}"
    elif old_number == 2:
        words = f"both {titles.species(unit, old_number)}"
    else:
        words = f"all {titles.kind_of(unit, old_number)}"
    return words if is_nameless(unit) else f"{words} ({name_of(unit)})"


def arrivals_in_words(arrivals: Sequence[ChaosCharacter]) -> str:
    """Returns who came. Spawn are counted, with what they used to be."""
    phrases = newcomers([one for one in arrivals if one.role is not Role.SPAWN])
    pack = [one for one in arrivals if one.role is Role.SPAWN]
    if pack:
        numbers = Counter(spawn.creature.name for spawn in pack)
        plurals = {spawn.creature.name: titles.species(spawn, 2) for spawn in pack}
        kinds = [
            with_article(name) if number == 1 else f"{number_word(number)} {plurals[name]}"
            for name, number in numbers.most_common()
        ]
        phrases.append(f"{number_word(len(pack))} Chaos Spawn (once {listed(kinds)})")
    return listed(phrases)
