"""The two sides of a challenge, and the rolls that each needs against the other.

The scenario leaves fighting to Warhammer's rulebook, so these are the usual figures of that game.
"""

from enum import StrEnum

from attrs import frozen

from chaos_sheet.domain.games.favoured.series import Challenge, Hero
from chaos_sheet.domain.games.warbands.enums import Stat
from chaos_sheet.domain.games.warbands.model import Model

_REGENERATION_ROLL = 4


class Trait(StrEnum):
    """A special rule that a challenge applies. The value is the rule's id, or an item's tag."""

    FEAR = "fear"
    FEARLESS = "immune-to-psychology"
    FRENZY = "frenzy"
    BLOODGREED = "bloodgreed"
    HARD_TO_HIT = "foul-miasma"
    REGENERATION = "regeneration"
    STOMP = "stomp"
    STRIKES_FIRST = "always-strikes-first"
    STUBBORN = "stubborn"
    UNBREAKABLE = "unbreakable"


_TRAITS_BY_ID = {
    **{trait.value: trait for trait in Trait},
    "khorne": Trait.FRENZY,
    "nurgle": Trait.HARD_TO_HIT,
    "slaanesh": Trait.FEARLESS,
    "divine-greatness": Trait.STUBBORN,
}


@frozen
class Duellist:
    """A hero or a guardian as he stands in a challenge."""

    name: str
    """As it stands within a sentence: "Grald" or "the Troll"."""
    model: Model
    wounds_left: int
    is_frenzied: bool
    is_afraid: bool = False

    def has(self, trait: Trait) -> bool:
        return trait in traits_of(self.model)

    def value(self, stat: Stat) -> int:
        if stat is Stat.WS and self.is_afraid:
            return 1
        return self.model.rating(stat, true_wounds=True).value

    @property
    def speed(self) -> tuple[bool, int]:
        """Whoever has the greater strikes first. Equals strike together."""
        return self.has(Trait.STRIKES_FIRST), self.value(Stat.I)

    @property
    def ward(self) -> int | None:
        """The roll that he needs for his ward or his regeneration, whichever is better."""
        if self.has(Trait.REGENERATION):
            return min(self.model.ward or _REGENERATION_ROLL, _REGENERATION_ROLL)
        return self.model.ward

    def fears(self, foe: "Duellist") -> bool:
        is_immune = self.is_frenzied or self.has(Trait.FEAR) or self.has(Trait.FEARLESS)
        return foe.has(Trait.FEAR) and not is_immune

    def rerolls_misses(self, foe: "Duellist") -> bool:
        is_alone_first = self.has(Trait.STRIKES_FIRST) and not foe.has(Trait.STRIKES_FIRST)
        return is_alone_first and self.value(Stat.I) >= foe.value(Stat.I)

    def to_hit(self, foe: "Duellist") -> int:
        skill = self.value(Stat.WS)
        foes_skill = foe.value(Stat.WS)
        if skill > foes_skill:
            needed = 3
        elif foes_skill > 2 * skill:
            needed = 5
        else:
            needed = 4
        return needed + 1 if foe.has(Trait.HARD_TO_HIT) else needed

    def to_wound(self, foe: "Duellist") -> int:
        return min(6, max(2, 4 + foe.value(Stat.T) - self.value(Stat.S)))

    def to_save(self, foe: "Duellist") -> int | None:
        """Returns the roll that his armour needs against the foe's blows, if any will do."""
        if self.model.save is None:
            return None
        needed = self.model.save + max(0, foe.value(Stat.S) - 3)
        return max(2, needed) if needed <= 6 else None


def traits_of(model: Model) -> set[Trait]:
    ids = [*model.unit.rules, *(boon.id for boon in model.boons)]
    for entry in (model.unit, *model.items, *model.boons):
        ids += entry.tags
    if model.mark:
        ids.append(model.mark.id)
    return {_TRAITS_BY_ID[id] for id in ids if id in _TRAITS_BY_ID}


def hero_duellist(hero: Hero) -> Duellist:
    model = hero.model
    is_frenzied = Trait.FRENZY in traits_of(model) and not hero.frenzy_lost
    return Duellist(hero.name, model, hero.wounds_left, is_frenzied)


def guardian_duellist(challenge: Challenge) -> Duellist:
    model = Model(id=0, unit=challenge.guardian)
    wounds = max(1, model.rating(Stat.W, true_wounds=True).value)
    wounds_left = max(1, wounds - challenge.wounds_lost)
    is_frenzied = challenge.frenzied
    if is_frenzied is None:
        is_frenzied = Trait.FRENZY in traits_of(model)
    return Duellist(f"the {model.title}", model, wounds_left, is_frenzied)
