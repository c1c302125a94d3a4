"""What a character and his gains were called at one step of his history.

These read only his steps, as building his state for each would cost far more.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeVar

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import PEOPLE, Fate, Role
from chaos_sheet.domain.games.champions.sheets import titles
from chaos_sheet.domain.games.champions.sheets.step_summaries import gain_name
from chaos_sheet.domain.games.champions.steps import Become, Join, Lead, Step
from chaos_sheet.domain.history.sentences import SubjectStep
from chaos_sheet.domain.phrases import in_sentence, listed, number_word, with_article
from chaos_sheet.domain.wfrp.enums import GIFTS, Kind, Sex
from chaos_sheet.domain.wfrp.operations import Change, ChangeCount, ChangeMode, Gain, Operation
from chaos_sheet.domain.wfrp.profile import format_number
from chaos_sheet.domain.wfrp.pronouns import HE, IT, SHE, Pronouns
from chaos_sheet.domain.words import plural_of

ToldStep = SubjectStep[ChaosCharacter, Step]
_Op = TypeVar("_Op", bound=Operation)

THEY = Pronouns("they", "them", "their")
_MOST_ATTRIBUTES_NAMED = 4
_GIFT_KINDS = (*GIFTS, Kind.POWER)
_TAKE_AN_ARTICLE = ("Weapon", "Familiar", "Name", "Hand", "Tongue", "Claw", "Tail", "Arm", "Bite")
"""The last words of gifts that are counted, as in "a Daemon Weapon"."""


def ops_of(step: Step, kind: type[_Op]) -> list[_Op]:
    return [op for op in step.ops if isinstance(op, kind)]


def ops_until(character: ChaosCharacter, seq: int, kind: type[_Op]) -> Iterator[_Op]:
    """Yields his operations of one kind, up to and including the step `seq`."""
    for step in character.steps:
        if step.seq <= seq:
            yield from ops_of(step, kind)


def count_at(character: ChaosCharacter, seq: int) -> int:
    count = 1
    for op in ops_until(character, seq, ChangeCount):
        count = op.change if op.afresh else count + op.change
    return count


def pronouns_at(character: ChaosCharacter, seq: int) -> Pronouns:
    """Returns the pronouns for him as he was just before the step `seq`."""
    if not character.is_champion and count_at(character, seq - 1) > 1:
        return THEY
    is_spawn = any(op.fate is Fate.SPAWN for op in ops_until(character, seq - 1, Become))
    if is_spawn or character.role not in PEOPLE:
        return IT
    return SHE if character.sex is Sex.FEMALE else HE


def leader_at(campaign: Campaign, character: ChaosCharacter, seq: int) -> ChaosCharacter | None:
    """Returns whom he followed, or had last followed, at the step `seq`."""
    if not character.leaders:
        return None
    leader_id = ""
    for op in ops_until(character, seq, Operation):
        if isinstance(op, Join):
            leader_id = op.leader
        elif isinstance(op, Lead):
            leader_id = ""
    leader = campaign.subjects.get(leader_id)
    return leader if isinstance(leader, ChaosCharacter) else None


def head_at(campaign: Campaign, character: ChaosCharacter, seq: int) -> ChaosCharacter:
    """Returns the champion at the top of his warband at the step `seq`, who may be himself."""
    seen = set()
    while character.id not in seen:
        seen.add(character.id)
        character = leader_at(campaign, character, seq) or character
    return character


def name_of(character: ChaosCharacter) -> str:
    """Returns his name within a sentence: "Grald", "the Gorejaws" or "the Chaos Steed"."""
    if character.name in (character.creature.name, character.creature.plural):
        return f"the {character.name}"
    return in_sentence(character.name)


def possessive(name: str) -> str:
    return f"{name}'" if name.startswith("the ") and name.endswith("s") else f"{name}'s"


def newcomers(characters: Sequence[ChaosCharacter]) -> list[str]:
    """Returns what came, such as "a Chaos Warrior named Orsk". A pack of Spawn is counted."""
    pack = [character for character in characters if character.role is Role.SPAWN]
    phrases = [_newcomer(character) for character in characters if character.role is not Role.SPAWN]
    if pack:
        count = sum(count_at(spawn, spawn.steps[0].seq) for spawn in pack)
        phrases.append(f"{number_word(count)} Chaos Spawn")
    return phrases


def _newcomer(character: ChaosCharacter) -> str:
    count = count_at(character, character.steps[0].seq)
    species = titles.species(character, count)
    if count > 1 and character.calling:
        species = plural_of(species)
    kind = with_article(species) if count == 1 else f"{number_word(count)} {species}"
    if is_nameless(character):
        return kind
    return f"{kind} {'named' if count == 1 else 'called'} {name_of(character)}"


def gains_in_words(
    character: ChaosCharacter, gains: Sequence[Gain], others: Sequence[str] = ()
) -> str:
    """Returns one phrase for `others`, and the gifts, magic and attributes among these gains."""
    gifts = [gain for gain in gains if gain.kind in _GIFT_KINDS and gain.rule != character.creature]
    phrases = list(dict.fromkeys(others))
    for name, times in Counter(map(gain_name, gifts)).items():
        first = next(gain for gain in gifts if gain_name(gain) == name)
        phrases.append(_gift(character, first, times))
    if levels := sum(gain.kind is Kind.MAGIC_LEVEL for gain in gains):
        phrases.append(
            "a level of magic" if levels == 1 else f"{counted(levels, 'level')} of magic"
        )
    names = [gain_name(gain) for gain in gains if gain.kind is Kind.ATTRIBUTE]
    # The fate that this one brings has a sentence of its own.
    attributes = _attributes([name for name in names if name != "Chaos Spawn"])
    if not phrases or not attributes:
        return listed(phrases) or attributes
    is_simple = len(phrases) == 1 and " and " not in attributes
    return f"{listed(phrases)}{' and' if is_simple else ', along with'} {attributes}"


def counted(number: int, thing: str) -> str:
    """Returns "one reward" or "two rewards"."""
    return f"{number_word(number)} {thing if number == 1 else plural_of(thing)}"


def times_over(times: int) -> str:
    return "twice over" if times == 2 else f"{number_word(times)} times over"


def _attributes(names: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(names))
    if len(distinct) > _MOST_ATTRIBUTES_NAMED:
        return f"{counted(len(names), 'attribute')}, {listed(distinct[:2])} among them"
    if len(distinct) > 1:
        return f"the attributes {listed(distinct)}"
    return f"the attribute {distinct[0]}" if distinct else ""


def _gift(character: ChaosCharacter, gain: Gain, times: int) -> str:
    name = gain_name(gain)
    if name.startswith("The "):
        phrase = in_sentence(name)
    elif " of " in name:
        phrase = f"the {name}"
    elif gain.kind is Kind.ITEM or name.endswith(_TAKE_AN_ARTICLE):
        return with_article(name) if times == 1 else counted(times, name)
    else:
        phrase = name if name.endswith("Armour") else f"the gift of {name}"
    if times > 1:
        return f"{phrase} {times_over(times)}"
    earlier = (op for step in character.steps for op in ops_of(step, Gain) if op.id < gain.id)
    if any(gain_name(op) == name for op in earlier):
        return f"more {name}" if name.endswith("Armour") else f"{phrase} once more"
    return phrase


def changes_in_words(step: Step) -> list[str]:
    """Returns phrases such as "+1 S" for what a step added to characteristics."""
    return [
        f"{'+' if op.value > 0 else ''}{format_number(op.value)}\N{NO-BREAK SPACE}{op.stat}"
        for op in ops_of(step, Change)
        if op.how is ChangeMode.ADD and op.value
    ]


def what_it_brought(*events: ToldStep) -> str:
    """Returns one phrase for what these steps of one character gave, which may be empty."""
    character = events[0].subject
    gains = [gain for _, step in events for gain in ops_of(step, Gain)]
    steps_without_gains = (step for _, step in events if not ops_of(step, Gain))
    changes = [change for step in steps_without_gains for change in changes_in_words(step)]
    whole_gains = (gain for gain in gains if gain.within is None)
    lesser_gains = [gain_name(gain) for gain in whole_gains if gain.kind is not Kind.ATTRIBUTE]
    return gains_in_words(character, gains, changes) or listed(lesser_gains)


def count_fallen(event: ToldStep) -> int:
    return -sum(op.change for op in ops_of(event.step, ChangeCount))


def is_nameless(character: ChaosCharacter) -> bool:
    """Returns whether he is called only by his kind, as "Chaos Hounds" are."""
    creature = character.creature
    return character.name.startswith((creature.name, creature.plural or creature.name))


def fallen(event: ToldStep) -> str:
    """Returns who fell in a step of casualties, such as "two of the Gorejaws"."""
    unit, step = event
    name = name_of(unit)
    count = number_word(count_fallen(event))
    if count_at(unit, step.seq) > 0:
        return f"{count} of {name}"
    was_one = count_at(unit, unit.steps[0].seq) == 1 or unit.name == unit.creature.name
    return name if was_one or not name.startswith("the ") else f"the last of {name}"


def by_unit(events: Sequence[ToldStep]) -> list[list[ToldStep]]:
    """Groups steps by whose they are. The nameless of one kind count as one unit."""
    groups: dict[str, list[ToldStep]] = {}
    for event in events:
        unit = event.subject
        groups.setdefault(unit.creature.name if is_nameless(unit) else unit.id, []).append(event)
    return list(groups.values())


def all_fallen(events: Sequence[ToldStep]) -> list[str]:
    """Returns who fell in several steps of casualties."""
    phrases = []
    for first, *others in by_unit(events):
        if others and is_nameless(first.subject):
            count = sum(map(count_fallen, (first, *others)))
            phrases.append(f"{number_word(count)} {titles.species(first.subject, count)}")
        else:
            phrases += map(fallen, (first, *others))
    return phrases
