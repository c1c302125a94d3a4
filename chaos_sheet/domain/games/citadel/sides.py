"""The two sides of a combat, reduced to what a round needs."""

from collections.abc import Sequence

from attrs import frozen

from chaos_sheet.domain.games.citadel import effects as fx
from chaos_sheet.domain.games.citadel.terms import Stat
from chaos_sheet.domain.games.citadel.visit import Holding, Phase, Visit
from chaos_sheet.engine.tables import Entry


@frozen
class Side:
    skill: int
    vitae: int
    wounds: int
    saves: Sequence[int]
    """What 2D6 must reach, for each save."""
    extras: Sequence[int]
    """What a D6 must reach, for each extra Wound."""

    @property
    def left(self) -> int:
        return max(0, self.vitae - self.wounds)


def gear(visit: Visit) -> list[Entry]:
    """The Items that work in this combat."""
    combat = visit.bout.combat if visit.bout else None
    return [e.rule for e in visit.hero.usable if e.rule and e.rule.combat in (None, combat)]


def sides(visit: Visit) -> tuple[Side, Side]:
    """The hero's, and the monster's."""
    hero = visit.hero
    bout = visit.bout
    assert bout is not None

    def rolls(rules: Sequence[Entry], for_hero: bool) -> tuple[list[int], list[int]]:
        extras = (each for rule in rules for each in fx.effects_of(rule, fx.ExtraWound))
        return (
            [each.on for rule in rules for each in fx.effects_of(rule, fx.Save)],
            [1 if for_hero and hero.is_of(each.sure_for) else each.on for each in extras],
        )

    stat = bout.combat.stat
    own = rolls([*gear(visit), *bout.cast], True)
    its = rolls([bout.monster], False)
    return (
        Side(visit.rating(stat), visit.rating(Stat.VITAE), hero.wounds, *own),
        Side(bout.rating(stat), bout.rating(Stat.VITAE), bout.wounds, *its),
    )


def castable(visit: Visit) -> list[Holding]:
    bout = visit.bout
    if bout is None or bout.rounds or visit.phase is not Phase.FIGHT:
        return []
    spells = {e.name: e for e in visit.hero.spells}.values()
    cast = {e.id for e in bout.cast}
    return [
        e
        for e in spells
        if e.rule and e.rule.combat in (None, bout.combat) and e.rule.id not in cast
    ]


def blasted(visit: Visit, wounds: int) -> Visit:
    """No save or extra Wound applies."""
    assert visit.bout is not None
    return visit.with_bout(wounds=visit.bout.wounds + wounds).with_hero(
        wounds=visit.hero.wounds + wounds
    )


def raised(visit: Visit, rule: Entry, monsters: bool = False) -> Visit:
    bout = visit.bout
    stats = tuple(each.stat for each in fx.effects_of(rule, fx.Raise))
    assert bout is not None
    if monsters:
        return visit.with_bout(mutations=bout.mutations + stats)
    return visit.with_bout(gains=bout.gains + stats)
