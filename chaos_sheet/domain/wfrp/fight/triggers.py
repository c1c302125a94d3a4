"""Carrying out the rules that take effect at a moment in a fight, such as poison."""

from collections.abc import Sequence

from chaos_sheet.domain.wfrp.enums import Affected, Incapacity, Moment
from chaos_sheet.domain.wfrp.fight import charts, wounds
from chaos_sheet.domain.wfrp.fight.context import Context
from chaos_sheet.domain.wfrp.fight.fighter import HeldRule, Weapon, summoned_by
from chaos_sheet.domain.wfrp.fight.model import Condition, Model
from chaos_sheet.domain.wfrp.fight_effects import FightRule, Injury

MOST_SUMMONED = 20
"""The most creatures that one use of a rule brings."""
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
        rule = held.rule
        # A gaze needs someone to aim it.
        is_aimed = moment is Moment.EACH_TURN and rule.to is Affected.FOE
        if rule.again or (is_aimed and not holder.can_defend):
            continue
        if weapon is not None and not _is_set_off_by(held, weapon):
            continue
        is_for_the_gm = rule.test is not None or rule.chance > 1 or rule.uses or rule.cost
        for affected in affected_by(held, holder, foes):
            if moment is Moment.EACH_TURN and rule.name and affected is not holder:
                # A whole unit with the same gaze or stench calls for one test, not one each.
                if _key(held) in affected.has_faced:
                    continue
                affected.has_faced.add(_key(held))
            if not (context.put_off and is_for_the_gm):
                carry_out(held, holder, affected, context)
            elif is_due(held, holder, affected):
                context.put_off(held, holder, affected)


def end_of_round(holder: Model, foes: Sequence[Model], context: Context) -> None:
    """Carries out his rules for the end of a round, and for being slain in it."""
    trigger(holder, Moment.END_OF_ROUND, foes, context)
    if holder.incapacity is Incapacity.DEAD:
        trigger(holder, Moment.IS_SLAIN, foes, context)


def may_rise(model: Model) -> bool:
    """Returns whether one who is down has a rule, not yet tried, that heals or replaces him."""
    rules = model.fighter.rules.get(Moment.END_OF_ROUND, ())
    if model.incapacity is Incapacity.DEAD:
        rules += model.fighter.rules.get(Moment.IS_SLAIN, ())
    return any(
        (held.rule.heals or held.rule.summons) and is_due(held, model, model)
        for held in rules
        if held.rule.to is Affected.SELF
    )


def rolls_again(holder: Model, weapon: Weapon, context: Context) -> bool:
    """Spends a re-roll on a blow that missed, if he has one. Returns whether he did."""
    for held in holder.fighter.rules.get(Moment.MISSES, ()):
        if held.rule.again and _is_set_off_by(held, weapon) and _can_pay(held, holder):
            _pay(held, holder)
            context.report.happened(holder, "rolls again, by {}", held.name)
            return True
    return False


def affected_by(held: HeldRule, holder: Model, foes: Sequence[Model]) -> Sequence[Model]:
    if held.rule.to is Affected.SELF:
        return [holder]
    return foes if held.rule.to is Affected.FOES else foes[:1]


def can_affect(held: HeldRule, affected: Model) -> bool:
    """Returns whether he is of a kind that a rule can affect."""
    fighter = affected.fighter
    is_its_kind = not held.rule.against or not fighter.tags.isdisjoint(held.rule.against)
    return is_its_kind and held.name not in fighter.defences.immune_to


def is_due(held: HeldRule, holder: Model, affected: Model) -> bool:
    """Returns whether a rule could make any difference to the one affected."""
    rule = held.rule
    is_for_the_slain = rule.even_if_slain or rule.on is Moment.IS_SLAIN
    if (affected.is_down and not is_for_the_slain) or not can_affect(held, affected):
        return False
    if _has_one_chance(rule, affected) and _key(held) in affected.tested:
        return False
    if not _can_pay(held, holder):
        return False
    if rule.strength is not None or rule.wounds or rule.summons:
        return True
    if rule.name:
        # A blow may renew a timed condition, but his own affliction waits until it has passed.
        is_own = rule.on is Moment.EACH_TURN and rule.to is Affected.SELF
        may_be_renewed = rule.rounds is not None and not is_own
        return may_be_renewed or all(condition.effect != rule for condition in affected.conditions)
    return affected.is_wounded


def carry_out(held: HeldRule, holder: Model, affected: Model, context: Context) -> None:
    """Rolls a rule's chance and its test, and applies it unless one of those prevents it."""
    rule = held.rule
    if not is_due(held, holder, affected):
        return
    _pay(held, holder)
    if _has_one_chance(rule, affected):
        affected.tested.add(_key(held))
    if rule.chance > 1:
        die = max(context.dice.die(6, held.name) for _ in range(rule.dice))
        context.report.happened(holder, "rolls {} for {}, needing {}", die, held.name, rule.chance)
        if die < rule.chance:
            return
    resistance = affected.fighter.defences.resists if rule.on is Moment.CAST else 0
    if rule.test and context.passes(affected, rule.test, held.name, rule.modifier + resistance):
        return
    if rule.heals:
        _heal(held, affected, context.dice.total(rule.heals, held.name), context)
    _harm(held, holder, affected, context)
    if rule.summons:
        count = min(context.dice.total(rule.summons, f"how many: {rule.name}"), MOST_SUMMONED)
        context.arrivals.extend([(holder, rule)] * count)
        context.report.happened(holder, "is joined by {} × {}", count, rule.name)
    elif rule.name and not affected.is_down:
        wounds.give_condition(affected, rule, context)
        if affected.is_down:
            context.report.felled(affected, holder)


def arrivals(context: Context, first_number: int) -> list[tuple[Model, Model]]:
    """Returns a model for each creature just summoned, after its summoner, and forgets them."""
    arrived = []
    for number, (summoner, rule) in enumerate(context.arrivals, first_number):
        model = Model.fresh(summoned_by(rule), number, summoner.side)
        model.summoned_by = rule
        if rule.rounds is not None:
            rounds = max(1, context.dice.total(rule.rounds, f"how long {rule.name} stays"))
            model.add(Condition(Injury(name="Summoned", fatal=True), rounds))
        arrived.append((summoner, model))
    context.arrivals.clear()
    return arrived


def _has_one_chance(rule: FightRule, affected: Model) -> bool:
    # One who is slain has a single chance to rise.
    return rule.once or affected.is_down or rule.on is Moment.IS_SLAIN


def _heal(held: HeldRule, model: Model, amount: int, context: Context) -> None:
    if model.is_down:
        model.tested.discard(_key(held))
        model.set_conditions(
            tuple(
                condition for condition in model.conditions if condition.figures.leaves not in _DOWN
            )
        )
    wounds.heal(model, amount, context)


def _harm(held: HeldRule, holder: Model, affected: Model, context: Context) -> None:
    rule = held.rule
    is_magic = rule.on is Moment.CAST
    if rule.strength is not None and (is_magic or not affected.fighter.defences.only_magic):
        context.report.happened(affected, "is hit by {}", held.name)
        terms = (("D6", context.dice.die(6, "damage")), ("S", rule.strength))
        armour = affected.armour(charts.BODY.location)
        damage = wounds.reduce(affected, charts.BODY, terms, armour, context)
        wounds.wound(affected, damage, charts.BODY, holder, context)
    if rule.wounds:
        lost = context.dice.total(rule.wounds, held.name)
        context.report.happened(affected, "loses {} W to {}", lost, held.name)
        wounds.wound(affected, lost, charts.BODY, holder, context)


def _is_set_off_by(held: HeldRule, weapon: Weapon) -> bool:
    if held.weapon is not None:
        return held.weapon == weapon.source
    attack = held.rule.attack
    if attack is None:
        return weapon.is_melee
    return attack == weapon.name or attack.casefold() in weapon.notes


def _can_pay(held: HeldRule, holder: Model) -> bool:
    rule = held.rule
    has_a_use = not rule.uses or holder.used[held.name] < rule.uses
    return has_a_use and rule.cost <= holder.magic_points


def _pay(held: HeldRule, holder: Model) -> None:
    holder.magic_points -= held.rule.cost
    if held.rule.uses:
        holder.used[held.name] += 1


def _key(held: HeldRule) -> str:
    return f"{held.name}: {held.rule.name}"
