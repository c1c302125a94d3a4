"""The effects of encounters, monsters, Items and Spells."""

import re
from collections.abc import Callable, Iterator
from typing import TypeVar

from attrs import field, frozen
from attrs.validators import ge, le

from chaos_sheet.domain.adjustments.vocabulary import (
    AdjustingEffect,
    Adjustment,
    AdjustmentVocabulary,
    Mention,
)
from chaos_sheet.domain.games.citadel import table_ids
from chaos_sheet.domain.games.citadel.entries import MOST, Monster, Ware
from chaos_sheet.domain.games.citadel.enums import Combat, Creed, Stat
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Effect, Entry, Reference, refers_to

EffectT = TypeVar("EffectT", bound=Effect)
_D6_RANGE = [ge(1), le(6)]


@frozen(kw_only=True)
class Fight(Effect):
    do = "fight"
    about = "Encounter: fight a monster"
    monster: str = field(metadata=refers_to(table_ids.MONSTERS, by_id=True))
    combat: Combat = Combat.MELEE
    up_to: int = field(default=6, validator=_D6_RANGE)
    """The highest D6 that gives `combat`. A higher roll gives the other kind."""

    @property
    def ref(self) -> str:
        return f"{table_ids.MONSTERS}/{self.monster}"

    def references(self) -> Iterator[Reference]:
        yield Reference(self.ref, Monster)


@frozen(kw_only=True)
class Trial(Effect):
    do = "trial"
    about = "Encounter: an optional test"
    stat: Stat
    prize: str = field(metadata=refers_to(table_ids.SPELLS, table_ids.ITEMS))
    easier_for: Creed | None = None

    def references(self) -> Iterator[Reference]:
        yield Reference(self.prize, Ware)


@frozen(kw_only=True)
class Gate(Effect):
    do = "gate"
    about = "Encounter: a gate"
    word: str = ""


@frozen(kw_only=True)
class Fortune(Effect):
    do = "fortune"
    about = "Encounter: Gold, Wounds or a prize"
    gold: int = field(default=0, validator=[ge(-MOST), le(MOST)])
    wounds: int = field(default=0, validator=[ge(-MOST), le(MOST)])
    prize: str | None = field(default=None, metadata=refers_to(table_ids.SPELLS, table_ids.ITEMS))

    def references(self) -> Iterator[Reference]:
        if self.prize:
            yield Reference(self.prize, Ware)


@frozen(kw_only=True)
class Blast(Effect):
    do = "blast"
    about = "Monster or Spell: wound both sides"
    halved: bool = False

    def amount(self, die: int) -> int:
        """Returns the Wounds for a roll of the die. Half a roll is rounded up."""
        return (die + 1) // 2 if self.halved else die


@frozen(kw_only=True)
class Mutate(Effect):
    do = "mutate"
    about = "Monster, Item or Spell: mutate"
    table: str = field(metadata=refers_to(tables=True))

    def references(self) -> Iterator[Reference]:
        yield Reference(self.table)


@frozen(kw_only=True)
class Raise(Effect):
    do = "raise"
    about = "Mutation, Item or Spell: +1 for a combat"
    stat: Stat


@frozen(kw_only=True)
class Save(Effect):
    do = "save"
    about = "Monster, Item or Spell: save against Wounds"
    on: int = field(default=7, validator=[ge(3), le(12)])


@frozen(kw_only=True)
class ExtraWound(Effect):
    do = "extra-wound"
    about = "Monster, Item or Spell: an extra Wound"
    on: int = field(default=1, validator=_D6_RANGE)
    sure_for: Creed | None = None


@frozen(kw_only=True)
class Heal(Effect):
    do = "heal"
    about = "Item: give it up to heal"
    halved: bool = False
    word: str = ""
    """A word that the location's name must have for the Item to work there."""


EFFECTS = (Fight, Trial, Gate, Fortune, Blast, Mutate, Raise, Save, ExtraWound, Heal)


def effects_of(entry: Entry, kind: type[EffectT]) -> list[EffectT]:
    return [effect for effect in entry.effects if isinstance(effect, kind)]


def sentence(effect: Effect, library: Library) -> str:
    return in_words(effect, library.name_of)


def in_words(effect: Effect, name: Callable[[str], str]) -> str:
    """Returns a sentence that describes an effect. `name` gives the name for a reference."""
    match effect:
        case Fight():
            return f"Fight the {name(effect.ref)}: {combats(effect)}."
        case Trial():
            tie = f" ({effect.easier_for}: or equal)" if effect.easier_for else ""
            return (
                f"If you like, roll D6 under {effect.stat.title()}{tie} for {name(effect.prize)}."
            )
        case Gate():
            opening = f'Without a "{effect.word}" Item, roll' if effect.word else "Roll"
            return f"{opening} 2D6: above Arms + Magic, you are cast out."
        case Fortune():
            return _fortune_in_words(effect, name)
        case Blast():
            return f"Blast: {'half a D6, rounded up' if effect.halved else 'D6'}."
        case Raise():
            return f"+1 {effect.stat.title()}."
        case Save():
            return f"Saves on {effect.on}+."
        case ExtraWound(on=1):
            return "Deals an extra Wound."
        case ExtraWound():
            sure = f" ({effect.sure_for}: always)" if effect.sure_for else ""
            return f"Deals an extra Wound on {effect.on}+{sure}."
        case Heal():
            return f"Heals {'half a D6' if effect.halved else 'D6'}."
    return "Mutates."


def _fortune_in_words(fortune: Fortune, name: Callable[[str], str]) -> str:
    outcomes = []
    if fortune.gold:
        outcomes.append(f"{fortune.gold:+d} Gold")
    if fortune.wounds:
        outcomes.append(f"{fortune.wounds:+d} Wounds")
    if fortune.prize:
        outcomes.append(name(fortune.prize))
    text = ", ".join(outcomes) or "Nothing"
    return f"{text}."


def combats(fight: Fight) -> str:
    """Returns a fight's kind of combat in words, such as "Melee on 1–4, or Magical"."""
    if fight.up_to == 6:
        return fight.combat.title()
    return f"{fight.combat.title()} on 1–{fight.up_to}, or {fight.combat.other.title()}"


def _mentions(text: str) -> Iterator[Mention]:
    """Yields each change to Gold or Wounds that the text mentions, such as "+2 Gold"."""
    for match in re.finditer(r"([+-]\d\d?) (gold|wounds?)\b", text, re.IGNORECASE):
        figure = "Gold" if match[2].lower() == "gold" else "Wounds"
        yield Mention(Adjustment(figure, int(match[1])), match.span(), match.span(1))


ADJUSTMENTS = AdjustmentVocabulary(
    _mentions,
    [
        AdjustingEffect("Gold", Fortune, "gold", has_other_effects=True),
        AdjustingEffect("Wounds", Fortune, "wounds", has_other_effects=True),
    ],
)
