"""The effects that a purchase, an advance or a flaw can have on a stat line."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from typing import TypeVar

from attrs import field, frozen
from attrs.validators import ge, le

from chaos_sheet.domain.adjustments.vocabulary import (
    AdjustingEffect,
    Adjustment,
    AdjustmentVocabulary,
    Mention,
)
from chaos_sheet.domain.games.crusade import table_ids
from chaos_sheet.domain.games.crusade.enums import Stat
from chaos_sheet.domain.games.crusade.pools import is_pool, parse_pool
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Effect, Entry, Reference, refers_to

EffectT = TypeVar("EffectT", bound=Effect)
STATS = {
    Stat.MOVE: "move",
    Stat.ARMOUR: "armour",
    Stat.HITS: "hits",
    Stat.PSY: "Psy level",
    Stat.HANDS: "hands",
    Stat.ADVANCES: "daemon advances allowed",
    Stat.SUMMONING: "summoning dice",
    Stat.RATIONS: "grenade rations",
}


class Throwing(StrEnum):
    """The roll that extra dice are added to. Spiky dice count in melee only when defending."""

    MELEE = auto()
    SPIKY = auto()
    ARMOUR = auto()


@frozen(kw_only=True)
class Add(Effect):
    do = "add"
    about = "Change a figure"
    stat: Stat
    by: int = field(validator=[ge(-99), le(99)])


@frozen(kw_only=True)
class AddDice(Effect):
    do = "dice"
    about = "Add to a pool"
    dice: str = field(validator=is_pool)
    to: Throwing = Throwing.MELEE


@frozen(kw_only=True)
class Armour(Effect):
    do = "armour"
    about = "Set the armour"
    value: int


@frozen(kw_only=True)
class Gait(Effect):
    do = "gait"
    about = "Roll for the move"
    dice: str = field(validator=is_pool)


@frozen(kw_only=True)
class Keyword(Effect):
    do = "keyword"
    about = "Give a keyword"
    word: str


@frozen(kw_only=True)
class Attack(Effect):
    do = "attack"
    about = "Give a ranged attack"
    name: str
    dice: str = field(validator=is_pool)
    graze: str = ""
    fail: str = ""
    text: str = ""


@frozen(kw_only=True)
class ExtraPips(Effect):
    do = "pips"
    about = "Earn extra pips"
    when: str
    pips: int = field(validator=ge(1))


@frozen(kw_only=True)
class Rally(Effect):
    do = "rally"
    about = "Double the pips of troops nearby"


@frozen(kw_only=True)
class Discount(Effect):
    do = "discount"
    about = "Lower a price in Favor"
    on: str = field(metadata=refers_to(table_ids.CHAMPIONS, table_ids.TROOPS, table_ids.REWARDS))
    by: int

    def references(self) -> Iterator[Reference]:
        yield Reference(self.on, Entry)


EFFECTS = (Add, AddDice, Armour, Gait, Keyword, Attack, ExtraPips, Rally, Discount)


def effects_of(entries: Iterable[Entry], kind: type[EffectT]) -> list[tuple[Entry, EffectT]]:
    """Returns every effect of one kind, each paired with the entry that has it."""
    found = []
    for entry in entries:
        for effect in entry.effects:
            if isinstance(effect, kind):
                found.append((entry, effect))
    return found


def added(entries: Iterable[Entry], stat: Stat) -> int:
    """Returns the total that the entries add to one stat."""
    return sum(effect.by for _, effect in effects_of(entries, Add) if effect.stat is stat)


def sentence(effect: Effect, library: Library) -> str:
    """Returns a sentence that describes an effect."""
    match effect:
        case Add():
            return f"{effect.by:+d} {STATS[effect.stat]}."
        case AddDice():
            target = (
                "in melee, when defending" if effect.to is Throwing.SPIKY else f"to {effect.to}"
            )
            return f"Add {parse_pool(effect.dice)} {target}."
        case Armour():
            return f"Armour is {effect.value}."
        case Gait():
            return f"Move {parse_pool(effect.dice)}."
        case Keyword():
            return f"{effect.word}."
        case Attack():
            return f"Attack with {effect.name}: {parse_pool(effect.dice)}."
        case ExtraPips():
            return f"{effect.when}: {effect.pips:+d} to the pips."
        case Discount():
            return f"{library.name_of(effect.on)} costs {effect.by} less."
    return f"{effect.about}."


def _mentions(text: str) -> Iterator[Mention]:
    """Yields each change to a figure that the text mentions, such as "+1 armour"."""
    for match in re.finditer(r'([+-]\d\d?)"? (move|armour|hits?|psy)\b', text, re.IGNORECASE):
        amount = int(match[1])
        figure = match[2].lower()
        if figure == "hit":
            figure = Stat.HITS.value
        yield Mention(Adjustment(figure, amount), match.span(), match.span(1))


ADJUSTMENTS = AdjustmentVocabulary(
    _mentions, [AdjustingEffect(stat.value, Add, "by", {"stat": stat}) for stat in Stat]
)
