"""Names to suit a god, made from a seed. No two in one warband are alike."""

import re
from collections.abc import Collection
from itertools import count
from operator import attrgetter
from random import Random

from attrs import evolve

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.entries import Names
from chaos_sheet.domain.games.champions.enums import PEOPLE, Role
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter
from chaos_sheet.domain.wfrp.entries import Creature
from chaos_sheet.domain.wfrp.enums import Sex

_TRIES = 20
_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
_FINAL_NUMERAL = re.compile(r" ([IVX]+|\d+)$")
_ALWAYS_MALE = ("man", "orc", "goblin", "minotaur")
"""The endings of the names of creatures that are never made women by chance."""


def sex_of(creature: Creature, seed: int) -> Sex:
    """Returns the sex of a new person. It comes from the seed, and so changes no other roll."""
    name = creature.name.casefold()
    if name != "human" and name.endswith(_ALWAYS_MALE):
        return Sex.MALE
    return Sex.FEMALE if seed % 2 else Sex.MALE


def make_name(
    draft: Draft, ref: str, seed: int, leader: CharacterWriter | None, sex: Sex = Sex.MALE
) -> tuple[str, str]:
    """Returns a name and an epithet from the list at `ref`, for someone in `leader`'s warband.

    It prefers those that nobody in the campaign has. The epithet is "" if the warband has them all.
    """
    names = draft.library.entry(ref, Names)
    random = Random(seed)
    in_warband = _names_in_warband(leader)
    name = _draw_name(draft, names, random, in_warband, sex)
    epithets = random.sample(names.epithets, len(names.epithets))
    everyone = (*draft.base.every(ChaosCharacter), *_written(draft))
    in_campaign = {character.epithet for character in everyone}
    return name, _least_used(epithets, in_campaign, in_warband)


def _draw_name(
    draft: Draft, names: Names, random: Random, in_warband: Collection[str], sex: Sex
) -> str:
    ends = names.womens_ends if sex is Sex.FEMALE and names.womens_ends else names.ends
    candidates = [random.choice(names.starts) + random.choice(ends) for _ in range(_TRIES)]
    in_campaign = set(map(attrgetter("name"), draft.base.subjects.values()))
    in_campaign.update(character.name for character in _written(draft))
    return _least_used(candidates, in_campaign, in_warband) or _numbered(candidates[0], in_warband)


def name_follower(
    leader: CharacterWriter, creature: Creature, role: Role, number: int, seed: int, sex: Sex
) -> tuple[str, str]:
    """Returns the name and epithet for a new follower or unit. Only Spawn have an epithet.

    A beast is called by its kind, with a numeral if the warband has its like.
    """
    if role is Role.SPAWN:
        return make_name(leader.draft, f"{table_ids.NAMES}/spawn", seed, leader)
    if role in PEOPLE:
        names_ref = table_ids.UNIT_NAMES if number > 1 else leader.god.names
        names = leader.library.entry(names_ref, Names)
        return _draw_name(leader.draft, names, Random(seed), _names_in_warband(leader), sex), ""
    kind = creature.plural if number > 1 and creature.plural else creature.name
    if role is Role.WERE_FORM:
        kind = f"{leader.name} as {kind}"
    return _numbered(kind, _names_in_warband(leader)), ""


def name_last_of_unit(writer: CharacterWriter) -> None:
    """Gives him a name of his own, if he still has the one that was made for his unit."""
    if _has_unit_name(writer):
        name, _ = _make_own_name(writer)
        writer.revise(evolve(writer.character, name=name))


def name_heir(heir: CharacterWriter) -> None:
    """Gives an heir an epithet if he has none, and a name of his own in place of his unit's."""
    if heir.character.epithet:
        return
    name, epithet = _make_own_name(heir)
    if not _has_unit_name(heir):
        name = heir.name
    heir.revise(evolve(heir.character, name=name, epithet=epithet))


def _make_own_name(writer: CharacterWriter) -> tuple[str, str]:
    character = writer.character
    return make_name(writer.draft, writer.god.names, character.seed, writer.head, character.sex)


def _has_unit_name(writer: CharacterWriter) -> bool:
    """Returns whether his name is one that is made for units, and so is not the GM's own."""
    names = writer.library.entry(table_ids.UNIT_NAMES, Names)
    unit_names = {start + end for start in names.starts for end in names.ends}
    creature = writer.character.creature
    if creature.plural:
        unit_names.add(creature.plural)
    without_numeral = _FINAL_NUMERAL.sub("", writer.name)
    return without_numeral in unit_names


def _least_used(words: list[str], in_campaign: Collection[str], in_warband: Collection[str]) -> str:
    """Returns the first word that is new to the campaign, or else to the warband, or else ""."""
    allowed = [word for word in words if word not in in_warband]
    unused = (word for word in allowed if word not in in_campaign)
    return next(unused, allowed[0] if allowed else "")


def _numbered(name: str, taken: Collection[str]) -> str:
    if name not in taken:
        return name
    numerals = (_NUMERALS[n - 1] if n <= len(_NUMERALS) else n for n in count(2))
    return next(f"{name} {numeral}" for numeral in numerals if f"{name} {numeral}" not in taken)


def _names_in_warband(member: CharacterWriter | None) -> set[str]:
    if member is None:
        return set()
    head = member.head
    words: set[str] = set()
    for writer in (head, *head.followers()):
        words.update((writer.name, writer.character.epithet))
    return words


def _written(draft: Draft) -> list[ChaosCharacter]:
    """Returns the characters that are new in this draft, or changed by it."""
    writers = (writer for writer in draft.writers.values() if isinstance(writer, CharacterWriter))
    return [writer.character for writer in writers]
