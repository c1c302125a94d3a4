"""The two sides of a combat, reduced to what a round needs."""

from collections.abc import Sequence

from attrs import frozen

from chaos_sheet.domain.games.citadel import effects as fx
from chaos_sheet.domain.games.citadel.enums import Stat
from chaos_sheet.domain.games.citadel.visit import Bout, Holding, Phase, Visit
from chaos_sheet.engine.tables import Entry


@frozen
class Side:
    """The figures with which the hero or the monster fights a round."""

    skill: int
    vitae: int
    wounds: int
    saves: Sequence[int]
    """What 2D6 must reach, for each save."""
    extras: Sequence[int]
    """What a D6 must reach, for each extra Wound."""

    @property
    def left(self) -> int:
        """The Wounds that this side can still take."""
        return max(0, self.vitae - self.wounds)


def gear(visit: Visit) -> list[Entry]:
    """Returns the rules of the hero's Items that work in this combat."""
    combat = visit.bout.combat if visit.bout else None
    rules = [item.rule for item in visit.hero.usable if item.rule]
    return [rule for rule in rules if rule.combat in (None, combat)]


def sides(visit: Visit) -> tuple[Side, Side]:
    """Returns the hero's side and the monster's."""
    bout = visit.bout
    assert bout is not None
    return _hero_side(visit, bout), _monster_side(bout)


def _hero_side(visit: Visit, bout: Bout) -> Side:
    saves: list[int] = []
    extras: list[int] = []
    for rule in (*gear(visit), *bout.cast):
        saves.extend(save.on for save in fx.effects_of(rule, fx.Save))
        for extra in fx.effects_of(rule, fx.ExtraWound):
            is_certain = visit.hero.is_of(extra.sure_for)
            extras.append(1 if is_certain else extra.on)
    return Side(
        skill=visit.rating(bout.combat.stat),
        vitae=visit.rating(Stat.VITAE),
        wounds=visit.hero.wounds,
        saves=saves,
        extras=extras,
    )


def _monster_side(bout: Bout) -> Side:
    return Side(
        skill=bout.rating(bout.combat.stat),
        vitae=bout.rating(Stat.VITAE),
        wounds=bout.wounds,
        saves=[save.on for save in fx.effects_of(bout.monster, fx.Save)],
        extras=[extra.on for extra in fx.effects_of(bout.monster, fx.ExtraWound)],
    )


def castable(visit: Visit) -> list[Holding]:
    """Returns the Spells that he can cast now: before the first round, and one of each kind."""
    bout = visit.bout
    if bout is None or bout.rounds or visit.phase is not Phase.FIGHT:
        return []
    spells_by_name = {spell.name: spell for spell in visit.hero.spells}
    cast_ids = {rule.id for rule in bout.cast}
    spells = []
    for spell in spells_by_name.values():
        rule = spell.rule
        if rule and rule.combat in (None, bout.combat) and rule.id not in cast_ids:
            spells.append(spell)
    return spells


def blasted(visit: Visit, wounds: int) -> Visit:
    """Returns the visit after a blast wounds both sides. No save or extra Wound applies."""
    assert visit.bout is not None
    after = visit.with_bout(wounds=visit.bout.wounds + wounds)
    return after.with_hero(wounds=visit.hero.wounds + wounds)


def raised(visit: Visit, rule: Entry, for_monster: bool = False) -> Visit:
    """Returns the visit with a rule's +1 bonuses given to the hero, or to the monster."""
    bout = visit.bout
    stats = tuple(effect.stat for effect in fx.effects_of(rule, fx.Raise))
    assert bout is not None
    if for_monster:
        return visit.with_bout(mutations=bout.mutations + stats)
    return visit.with_bout(gains=bout.gains + stats)
