"""What a model does against a target when nobody decides for him."""

from functools import lru_cache

from attrs import frozen

from chaos_sheet.domain.wfrp.enums import Affected, AttackSkill, Blows
from chaos_sheet.domain.wfrp.fight import blows, charts
from chaos_sheet.domain.wfrp.fight.fighter import Fighter, HeldRule, KnownSpell, Weapon
from chaos_sheet.domain.wfrp.fight.model import Model
from chaos_sheet.domain.wfrp.fight.spells import armour_against, rules_of
from chaos_sheet.domain.wfrp.fight.triggers import can_affect
from chaos_sheet.domain.wfrp.fight_effects import FightRule
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.odds import chances

_LONGEST_RUN_OF_SIXES = 4
_PLAIN = blows.Manner()


@frozen
class Plan:
    """A fighter's best ways of attacking one foe, by the damage to be expected in a round."""

    weapon: Weapon | None
    """None if nothing that he can use in melee can wound the foe."""
    missile: Weapon | None
    spell: KnownSpell | None
    """A spell that wounds, if it is expected to do more than his blows."""
    special: Weapon | None
    """Likewise, an attack that has only so many uses."""
    opening_spell: KnownSpell | None
    """The dearest spell that hinders the foe or helps him, unless his blows would soon do."""

    @property
    def can_hurt(self) -> bool:
        return self.weapon is not None or self.spell is not None


def plan_against(fighter: Fighter, foe: Fighter) -> Plan:
    """Returns a fighter's plan against a foe, with both as they start a fight."""
    model = Model.fresh(fighter, 0, 0)
    target = Model.fresh(foe, 1, 1)
    everyday = [
        weapon for weapon in fighter.weapons if weapon.blows not in (Blows.SPECIAL, Blows.FREE)
    ]
    in_melee = {
        weapon: expected_in_a_round(model, weapon, target)
        for weapon in everyday
        if weapon.skill is not AttackSkill.BS
    }
    at_range = {
        weapon: expected_in_a_round(model, weapon, target)
        for weapon in everyday
        if weapon.skill is AttackSkill.BS
    }
    weapon = _best(in_melee)
    spells = [spell for spell in fighter.spells if spell.cost <= fighter.magic_points]
    spell = max(spells, key=lambda spell: _expected_of_spell(spell, target), default=None)
    by_blows = in_melee[weapon] if weapon else 0
    if spell and _expected_of_spell(spell, target) <= by_blows:
        spell = None
    limited = {
        special: expected_in_a_round(model, special, target) - by_blows
        for special in fighter.weapons
        if special.uses
    }
    useful = [spell for spell in spells if _gives_a_condition(spell, target)]
    opening = max(useful, key=lambda spell: spell.cost, default=None)
    is_worth_a_round = by_blows < target.wounds / 2
    return Plan(
        weapon=weapon,
        missile=_best(at_range),
        spell=spell,
        special=_best(limited),
        opening_spell=opening if is_worth_a_round else None,
    )


def healing_spell(model: Model) -> KnownSpell | None:
    """Returns a spell that heals him, if he has one and is down to a third of his W."""
    if 3 * model.wounds > model.fighter.profile[Stat.W]:
        return None
    healing = (
        spell for spell in model.fighter.spells if any(rule.heals for rule in rules_of(spell))
    )
    return next((spell for spell in healing if spell.cost <= model.magic_points), None)


def _gives_a_condition(spell: KnownSpell, target: Model) -> bool:
    return any(rule.name and _can_take(spell, rule, target) for rule in rules_of(spell))


def _can_take(spell: KnownSpell, rule: FightRule, target: Model) -> bool:
    """Returns whether a spell's rule is for the caster, or can affect the target."""
    if rule.to is Affected.SELF:
        return True
    return target.fighter.defences.spells != 1 and can_affect(
        HeldRule(spell.name, rule, None), target
    )


def expected_in_a_round(model: Model, main: Weapon, target: Model) -> float:
    return sum(_expected(model, weapon, target) for weapon in blows.blows_in_a_round(model, main))


def _best(expected: dict[Weapon, float]) -> Weapon | None:
    useful = [weapon for weapon, damage in expected.items() if damage > 0]
    return max(useful, key=expected.__getitem__, default=None)


def _expected(model: Model, weapon: Weapon, target: Model) -> float:
    """Returns the average damage of one blow."""
    if not blows.can_wound(weapon, target):
        return 0
    hit_chance = 1.0
    further_chance = 0.0
    if weapon.skill is not AttackSkill.AUTO:
        hit_chance = _fraction(blows.hit_chance(model, weapon, target, _PLAIN))
        further_chance = _fraction(model.value(Stat(weapon.skill)))
    total = 0.0
    for place in charts.PLACES:
        soak = target.value(Stat.T) + blows.armour_against(weapon, target, place)
        margin = model.damage_bonus(weapon) - soak
        total += place.share * _average_damage(margin, further_chance)
    return hit_chance * total


@lru_cache(maxsize=4096)
def _average_damage(margin: int, further_chance: float) -> float:
    """Returns the average of a D6 with additional damage, plus `margin`, but never below 0."""
    average = sum(max(0, die + margin) for die in range(1, 6)) / 6
    average += (1 - further_chance) * max(0, 6 + margin) / 6
    for sixes in range(1, _LONGEST_RUN_OF_SIXES + 1):
        chance = further_chance / 6 ** (sixes + 1)
        average += chance * sum(max(0, 6 * sixes + die + margin) for die in range(1, 6))
    return average


def _expected_of_spell(spell: KnownSpell, target: Model) -> float:
    entry = spell.entry
    if entry is None or target.fighter.defences.spells == 1:
        return 0
    lost = sum(
        (rule.wounds.low + rule.wounds.high) / 2
        for rule in rules_of(spell)
        if rule.wounds and rule.to is not Affected.SELF and _can_take(spell, rule, target)
    )
    if entry.strength is None:
        return lost
    armour = armour_against(entry, target)
    margin = entry.strength - target.value(Stat.T) - armour
    per_hit = sum(
        chance * max(0, total + margin) for total, chance in chances(entry.damage).items()
    )
    return lost + float(per_hit) * (entry.hits.low + entry.hits.high) / 2


def _fraction(percent: int) -> float:
    return min(max(percent, 0), 100) / 100
