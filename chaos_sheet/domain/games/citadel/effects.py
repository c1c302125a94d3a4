"""What encounters, monsters, Items and Spells can do."""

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
from chaos_sheet.domain.games.citadel import terms
from chaos_sheet.domain.games.citadel.entries import Monster, Ware
from chaos_sheet.domain.games.citadel.terms import Combat, Creed, Stat
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Effect, Entry, Reference, naming

F = TypeVar("F", bound=Effect)
_A_FACE = [ge(1), le(6)]


@frozen(kw_only=True)
class Fight(Effect):
    do = "fight"
    about = "Encounter: fight a monster"
    monster: str = field(metadata=naming(terms.MONSTERS, by_id=True))
    combat: Combat = Combat.MELEE
    up_to: int = field(default=6, validator=_A_FACE)
    """On a higher die it is the other kind of combat."""

    @property
    def ref(self) -> str:
        return f"{terms.MONSTERS}/{self.monster}"

    def references(self) -> Iterator[Reference]:
        yield Reference(self.ref, Monster)


@frozen(kw_only=True)
class Trial(Effect):
    do = "trial"
    about = "Encounter: an optional test"
    stat: Stat
    prize: str = field(metadata=naming(terms.SPELLS, terms.ITEMS))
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
    gold: int = field(default=0, validator=[ge(-terms.MOST), le(terms.MOST)])
    wounds: int = field(default=0, validator=[ge(-terms.MOST), le(terms.MOST)])
    prize: str | None = field(default=None, metadata=naming(terms.SPELLS, terms.ITEMS))

    def references(self) -> Iterator[Reference]:
        if self.prize:
            yield Reference(self.prize, Ware)


@frozen(kw_only=True)
class Blast(Effect):
    do = "blast"
    about = "Monster or Spell: wound both sides"
    halved: bool = False

    def amount(self, die: int) -> int:
        return (die + 1) // 2 if self.halved else die


@frozen(kw_only=True)
class Mutate(Effect):
    do = "mutate"
    about = "Monster, Item or Spell: mutate"
    table: str = field(metadata=naming(tables=True))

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
    on: int = field(default=1, validator=_A_FACE)
    sure_for: Creed | None = None


@frozen(kw_only=True)
class Heal(Effect):
    do = "heal"
    about = "Item: give it up to heal"
    halved: bool = False
    word: str = ""
    """That the location's name must have."""


EFFECTS = (Fight, Trial, Gate, Fortune, Blast, Mutate, Raise, Save, ExtraWound, Heal)


def effects_of(entry: Entry, kind: type[F]) -> list[F]:
    return [each for each in entry.effects if isinstance(each, kind)]


def sentence(effect: Effect, library: Library) -> str:
    return in_words(effect, library.name_of)


def in_words(effect: Effect, name: Callable[[str], str]) -> str:
    match effect:
        case Fight():
            return f"Fight the {name(effect.ref)}: {combats(effect)}."
        case Trial():
            tie = f" ({effect.easier_for}: or equal)" * bool(effect.easier_for)
            return (
                f"If you like, roll D6 under {effect.stat.title()}{tie} for {name(effect.prize)}."
            )
        case Gate():
            sign = f'Without a "{effect.word}" Item, roll' if effect.word else "Roll"
            return f"{sign} 2D6: above Arms + Magic, you are cast out."
        case Fortune():
            changes = (effect.gold, "Gold"), (effect.wounds, "Wounds")
            said = [f"{by:+d} {what}" for by, what in changes if by]
            return (
                f"{', '.join(said + ([name(effect.prize)] if effect.prize else [])) or 'Nothing'}."
            )
        case Blast():
            return f"Blast: {'half a D6, rounded up' if effect.halved else 'D6'}."
        case Raise():
            return f"+1 {effect.stat.title()}."
        case Save():
            return f"Saves on {effect.on}+."
        case ExtraWound(on=1):
            return "Deals an extra Wound."
        case ExtraWound():
            sure = f" ({effect.sure_for}: always)" * bool(effect.sure_for)
            return f"Deals an extra Wound on {effect.on}+{sure}."
        case Heal():
            return f"Heals {'half a D6' if effect.halved else 'D6'}."
    return "Mutates."


def combats(fight: Fight) -> str:
    if fight.up_to == 6:
        return fight.combat.title()
    return f"{fight.combat.title()} on 1–{fight.up_to}, or {fight.combat.other.title()}"


def _mentions(text: str) -> Iterator[Mention]:
    for match in re.finditer(r"([+-]\d\d?) (gold|wounds?)\b", text, re.IGNORECASE):
        figure = "Gold" if match[2].lower() == "gold" else "Wounds"
        yield Mention(Adjustment(figure, int(match[1])), match.span(), match.span(1))


ADJUSTMENTS = AdjustmentVocabulary(
    _mentions,
    [
        AdjustingEffect("Gold", Fortune, "gold", does_more=True),
        AdjustingEffect("Wounds", Fortune, "wounds", does_more=True),
    ],
)
