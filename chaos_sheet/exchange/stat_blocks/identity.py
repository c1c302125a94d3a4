"""Working out whom a stat block is of: the name, number, creature, career and sex."""

import re
from collections.abc import Sequence

from attrs import define, field

from chaos_sheet.domain.phrases import number_word
from chaos_sheet.domain.wfrp.by_name import find_creature
from chaos_sheet.domain.wfrp.entries import Creature
from chaos_sheet.domain.wfrp.enums import Sex
from chaos_sheet.domain.wfrp.fight.record import MOST_COMBATANTS
from chaos_sheet.exchange.stat_blocks.read import StatBlock

_NUMBERS = {number_word(number): number for number in range(2, 13)}
_NUMBERS |= {"a dozen": 12, "fifteen": 15, "twenty": 20, "thirty": 30}
_COUNT = re.compile(
    r"^(\d{1,6}|\d?d\d+(?:\+\d+)?|\d+[-–]\d+)(?: ?[x×])? (?=\w)|(?: \(?x|\(?×) ?(\d{1,6})\b\)?",
    re.IGNORECASE,
)
# "Two Tooth Karl" and "Karl (34)" are one man, so these need a plural or a creature.
_POSSIBLE_COUNT = re.compile(rf"^(?:the )?({'|'.join(_NUMBERS)}) | ?\((\d{{1,6}})\)", re.IGNORECASE)
_PLURAL = re.compile(r"(?:[^aius']s|men|folk|militia|skaven)(?: of .*)?$", re.IGNORECASE)
_NAME_IN_S = re.compile(r"\b(?:hans|(?:jo)?hannes|jens|lars|mats|nils|agnes|ines)\b", re.IGNORECASE)
# Only these can have a trade. A "Troll Slayer" is no troll, nor a "Horse Trader" a horse.
_COMMON_RACE = re.compile(r"(?:\w+-)?(?:human|elf|dwarf|halfling|gnome)")
_OTHER_RACE = re.compile(
    r"(?:\w+-)?(?:mutant|beastman|minotaur|skaven|(?:hob)?goblin|orc|snotling|ogre|fimir"
    r"|lizardman|skeleton|zombie|ghoul)"
)
_SORT = re.compile(r"chaos|night|forest|savage|common|undead|young|old", re.IGNORECASE)
_ENEMY = re.compile(r"slayer|killer|bane|hater|friend", re.IGNORECASE)
_WOMAN = re.compile(
    r"\b(?:female|woman)\b|^(?:frau|fräulein|lady|sister|countess|baroness) [^'’]*$", re.IGNORECASE
)


@define
class Identity:
    name: str = ""
    career: str = ""
    count: int = 1
    creature: Creature | None = None
    unused: list[str] = field(factory=list)


def identify(block: StatBlock, creatures: Sequence[Creature]) -> Identity:
    who = Identity()
    title = _take_count(who, block.title, creatures)
    who.name, after_the_name = _name_and_rest(title)
    if after_the_name.isdigit():
        who.unused.append(f"The number {after_the_name} after the name")
        after_the_name = ""
    if block.career and after_the_name:
        who.unused.append(after_the_name)
    who.career = block.career or after_the_name

    in_career, trade = _race_in(who.career, creatures)
    if block.race:
        who.creature, _ = _race_in(block.race, creatures)
        if who.creature is None:
            who.unused.append(f"Race: {block.race}")
    else:
        # A block that is headed "Troll" is one, with a troll's attacks and rules.
        who.creature = (
            in_career or _race_in(after_the_name, creatures)[0] or _race_in(who.name, creatures)[0]
        )
    # The sheet puts the race in front of the career.
    if in_career and in_career is who.creature:
        who.career = trade
    if who.count > 1 and who.creature and find_creature([who.creature], who.name):
        who.name = who.creature.plural or who.name
    return who


def sex_in(block: StatBlock) -> Sex:
    """Returns the sex that a block states, or else that of most of its pronouns."""
    if block.sex:
        return Sex.FEMALE if block.sex.casefold().startswith(("f", "w")) else Sex.MALE
    words = re.findall(r"\w+", " ".join((*block.unused, *block.rules)).casefold())
    for_her = sum(word in ("she", "her", "herself") for word in words)
    for_him = sum(word in ("he", "his", "him", "himself") for word in words)
    is_in_heading = any(map(_WOMAN.search, (block.title, block.career, block.race)))
    is_in_a_line = any(line.casefold().startswith("female") for line in block.unused)
    return Sex.FEMALE if is_in_heading or is_in_a_line or for_her > for_him else Sex.MALE


def _take_count(who: Identity, title: str, creatures: Sequence[Creature]) -> str:
    """Sets the number in a unit, and returns the title without it."""
    match = _COUNT.search(title) or _POSSIBLE_COUNT.search(title)
    if match is None:
        return title
    rest = (title[: match.start()] + title[match.end() :]).strip()
    name, _ = _name_and_rest(rest)
    is_plural = _PLURAL.search(name) and not _NAME_IN_S.search(name)
    if not (match.re is _COUNT or is_plural or find_creature(creatures, name)):
        return title
    typed = match[1] or match[2]
    count = int(typed) if typed.isdecimal() else _NUMBERS.get(typed.casefold(), 0)
    if 1 <= count <= MOST_COMBATANTS:
        who.count = count
    else:
        who.unused.append(
            f"The number {typed}: only one is added. For a unit, write 2 to {MOST_COMBATANTS}."
        )
    return rest


def _name_and_rest(title: str) -> tuple[str, str]:
    """Returns the name, and what follows it after a comma or a dash, or in brackets."""
    bracket = re.fullmatch(r"([^,(]+?)\s*\(([^()]+)\)", title)
    parts = bracket or re.fullmatch(r"(.+?)(?:\s*,\s*| [-–—] )(.+)", title)
    return (parts[1], parts[2].strip()) if parts else (title, "")


def _race_in(text: str, creatures: Sequence[Creature]) -> tuple[Creature | None, str]:
    """Returns the creature that some words name, and the words less a race that starts them."""
    text = re.sub(r"(?i)^(?:(?:the|an?|male|female) )+", "", text)
    if creature := find_creature(creatures, text):
        return creature, ""
    words = text.split()
    for start, word in enumerate(words):
        if word.casefold() in ("of", "to", "for", "from"):
            break
        for stop in (start + 2, start + 1):
            creature = find_creature(creatures, " ".join(words[start:stop]).strip(","))
            following = " ".join(words[stop:])
            if creature is None or _ENEMY.match(following):
                continue
            # "Karl the Ogre" is a nickname, and a "Goblin Hunter" may hunt them.
            is_first = all(_SORT.fullmatch(earlier) for earlier in words[:start])
            is_plain = is_first and not following.casefold().startswith("hunter")
            if _COMMON_RACE.fullmatch(creature.id) or (
                is_plain and _OTHER_RACE.fullmatch(creature.id)
            ):
                return creature, following if start == 0 else text
    return None, text
