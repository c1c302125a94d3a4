"""Rules for taking damage: wounds, criticals, conditions and bleeding."""

from attrs import evolve

from chaos_sheet.domain.wfrp.enums import Incapacity, Location, Until
from chaos_sheet.domain.wfrp.fight import charts
from chaos_sheet.domain.wfrp.fight.charts import Place
from chaos_sheet.domain.wfrp.fight.context import Context
from chaos_sheet.domain.wfrp.fight.model import Condition, Model
from chaos_sheet.domain.wfrp.fight_effects import FightRule, Impairment, Injury
from chaos_sheet.domain.wfrp.profile import Stat

DEAD = Condition(Injury(name="Dead", leaves=Incapacity.DEAD))
_MOST_THAT_LEATHER_STOPS = 3

Terms = tuple[tuple[str, int], ...]


def reduce(target: Model, place: Place, terms: Terms, armour: int, context: Context) -> int:
    """Returns the damage of a hit after the target's T and `armour`, and reports its sum."""
    terms = (*terms, ("T", -target.value(Stat.T)), ("armour", -armour))
    if target.is_berserk:
        terms = (*terms, ("frenzy", -1))
    total = sum(value for _, value in terms)
    is_on_leather = target.fighter.has_leather and place.location is Location.BODY
    if is_on_leather and 0 < total <= _MOST_THAT_LEATHER_STOPS:
        terms = (*terms, ("leather", -1))
        total -= 1
    if target.incapacity is Incapacity.HELPLESS and total > 0:
        terms = (*terms, ("doubled, as helpless", total))
        total *= 2
    total = max(0, total)
    context.report.dealt(place.name, terms, total)
    return total


def wound(target: Model, damage: int, place: Place, by: Model | None, context: Context) -> None:
    """Takes damage from his W. What is over, and any at all at 0 W, is a critical."""
    if damage <= 0 or target.incapacity is Incapacity.DEAD:
        return
    critical = damage - target.wounds
    target.wounds = max(0, target.wounds - damage)
    context.report.happened(target, "is at W {}", target.wounds)
    for condition in target.conditions:
        if condition.figures.until is Until.WOUNDED:
            target.remove(condition.name)
            context.report.happened(target, "is no longer: {}", condition.name)
    if critical > 0:
        was_down = target.is_down
        _critical(target, critical, place, context)
        if target.is_down and not was_down:
            context.report.felled(target, by)


def heal(model: Model, amount: int, context: Context) -> None:
    """Gives back W, up to his usual total."""
    model.wounds = max(model.wounds, min(model.wounds + amount, model.fighter.profile[Stat.W]))
    context.report.happened(model, "is back at W {}", model.wounds)


def give_condition(model: Model, effect: Impairment, context: Context, text: str = "") -> None:
    """Puts him under a condition, rolling how long it lasts."""
    rounds = None
    if effect.rounds is not None:
        rounds = max(1, context.dice.total(effect.rounds, f"how long {effect.name} lasts"))
    model.add(Condition(effect, rounds, text, is_new=model.has_struck))
    if rounds is None:
        context.report.happened(model, "is now: {}", effect.name)
    else:
        context.report.happened(model, "is now: {} ({})", effect.name, rounds)


def end_turn(model: Model, context: Context) -> None:
    """Takes a round from each of his timed conditions, and gives him back his blows."""
    model.has_struck = False
    model.blows_lost = 0
    if not model.conditions:
        return
    kept = []
    for condition in model.conditions:
        if condition.is_new:
            kept.append(evolve(condition, is_new=False))
        elif _shakes_off(model, condition, context):
            context.report.happened(model, "is no longer: {}", condition.name)
        elif condition.rounds is None:
            kept.append(condition)
        elif condition.rounds > 1:
            kept.append(evolve(condition, rounds=condition.rounds - 1))
        elif isinstance(condition.effect, Injury) and condition.effect.fatal:
            kept.append(DEAD)
            context.report.happened(model, "dies of it: {}", condition.name)
        elif condition.figures.rounds:
            # One that was only for this turn, such as being afraid, ends without a word.
            context.report.happened(model, "is no longer: {}", condition.name)
    model.set_conditions(tuple(kept))


def bleed(model: Model, context: Context) -> None:
    """Takes the W that he loses by bleeding, at the end of a round."""
    for condition in model.conditions:
        if condition.figures.bleed and model.incapacity is not Incapacity.DEAD:
            lost = context.dice.total(condition.figures.bleed, "bleeding")
            context.report.happened(model, "bleeds for {}", lost)
            wound(model, lost, charts.BODY, None, context)


def _shakes_off(model: Model, condition: Condition, context: Context) -> bool:
    rule = condition.effect
    if not (isinstance(rule, FightRule) and rule.until is Until.PASSES and rule.test):
        return False
    return context.passes(model, rule.test, condition.name, rule.modifier)


def _critical(target: Model, value: int, place: Place, context: Context) -> None:
    roll = context.dice.die(100, "the critical")
    if context.critical_effect is None or target.is_on_sudden_death:
        kills = charts.kills_suddenly(value, roll)
        outcome = "killed" if kills else "no effect"
        context.report.happened(
            target, "takes a critical of +{}, rolling {:02d}: {}", value, roll, outcome
        )
        if kills:
            target.add(DEAD)
        return
    number = charts.detailed_effect(value, roll)
    row = context.critical_effect(place.location, number)
    words = "takes a critical of +{}, rolling {:02d}: {} {}, {}. {}"
    text = row.text.removesuffix(".")
    context.report.happened(target, words, value, roll, place.name, number, row.name, text)
    for effect in row.effects:
        if isinstance(effect, Injury):
            give_condition(target, effect, context, row.text)
    if number in charts.EFFECTS_THAT_ROUT and not target.is_down:
        context.report.happened(target, "must flee if able")
