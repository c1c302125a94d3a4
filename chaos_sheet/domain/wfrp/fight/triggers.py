"""Carrying out the rules that take effect at a moment in a fight, such as poison."""

from collections.abc import Sequence

from chaos_sheet.domain.wfrp.enums import Affected, Incapacity, Moment
from chaos_sheet.domain.wfrp.fight import charts, wounds
from chaos_sheet.domain.wfrp.fight.context import Context
from chaos_sheet.domain.wfrp.fight.fighter import HeldRule, Weapon
from chaos_sheet.domain.wfrp.fight.model import Model
from chaos_sheet.domain.wfrp.profile import Stat

_DOWN = (Incapacity.OUT, Incapacity.DEAD)


def trigger(
    holder: Model,
    moment: Moment,
    foes: Sequence[Model],
    context: Context,
    weapon: Weapon | None = None,
) -> None:
    """Carries out the holder's rules for a moment. The first of `foes` is the one concerned."""
    for held in holder.fighter.rules.get(moment, ()):
        if weapon is None or is_set_off_by(held, weapon):
            for affected in affected_by(held, holder, foes):
                carry_out(held, holder, affected, context)


def is_set_off_by(held: HeldRule, weapon: Weapon) -> bool:
    if held.weapon is not None:
        return held.weapon == weapon.source
    attack = held.rule.attack
    if attack is None:
        return weapon.is_melee
    return attack == weapon.name or attack.casefold() in weapon.notes


def affected_by(held: HeldRule, holder: Model, foes: Sequence[Model]) -> Sequence[Model]:
    if held.rule.to is Affected.SELF:
        return [holder]
    return foes if held.rule.to is Affected.FOES else foes[:1]


def is_due(held: HeldRule, affected: Model) -> bool:
    """Returns whether a rule could make any difference to the one affected."""
    rule = held.rule
    if affected.is_down and not rule.even_if_slain:
        return False
    # One who is slain has a single chance to rise.
    if (rule.once or affected.is_down) and _key(held) in affected.tested:
        return False
    if rule.name and rule.rounds is None and affected.has(rule.name):
        return False
    only_heals = rule.heals and not rule.name
    return not (only_heals and affected.wounds >= affected.fighter.profile[Stat.W])


def carry_out(held: HeldRule, holder: Model, affected: Model, context: Context) -> None:
    """Rolls a rule's chance and its test, and applies it unless one of those prevents it."""
    rule = held.rule
    if not is_due(held, affected):
        return
    if rule.once:
        affected.tested.add(_key(held))
    if rule.chance > 1:
        die = context.dice.die(6, held.name)
        context.report.happened(holder, "rolls {} for {}, needing {}", die, held.name, rule.chance)
        if die < rule.chance:
            if affected.is_down:
                affected.tested.add(_key(held))
            return
    if rule.test and context.passes(affected, rule.test, held.name, rule.modifier):
        return
    if rule.heals:
        if affected.is_down:
            standing = (
                condition
                for condition in affected.conditions
                if condition.figures.leaves not in _DOWN
            )
            affected.set_conditions(tuple(standing))
        wounds.heal(affected, context.dice.total(rule.heals, held.name), context)
    if rule.strength is not None and not affected.fighter.defences.only_magic:
        context.report.happened(affected, "is hit by {}", held.name)
        terms = (("D6", context.dice.die(6, "damage")), ("S", rule.strength))
        armour = affected.armour(charts.BODY.location)
        damage = wounds.reduce(affected, charts.BODY, terms, armour, context)
        wounds.wound(affected, damage, charts.BODY, holder, context)
    if rule.wounds:
        lost = context.dice.total(rule.wounds, held.name)
        context.report.happened(affected, "loses {} W to {}", lost, held.name)
        wounds.wound(affected, lost, charts.BODY, holder, context)
    if rule.name and not affected.is_down:
        wounds.give_condition(affected, rule, context)
        if affected.is_down:
            context.report.felled(affected, holder)


def _key(held: HeldRule) -> str:
    return f"{held.name}: {held.rule.name}"
