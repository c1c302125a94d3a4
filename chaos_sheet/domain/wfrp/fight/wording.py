"""Combatants, their conditions, and the rules that give those, in words."""

from collections.abc import Iterator, Sequence

from chaos_sheet.domain.phrases import listed
from chaos_sheet.domain.wfrp.enums import (
    Affected,
    AttackSkill,
    Incapacity,
    Moment,
    Psychology,
    Until,
)
from chaos_sheet.domain.wfrp.fight.fighter import Weapon
from chaos_sheet.domain.wfrp.fight.model import Condition, Model
from chaos_sheet.domain.wfrp.fight_effects import FightRule, Impairment
from chaos_sheet.domain.words import count

_MOMENTS = {
    Moment.EACH_TURN: "each turn",
    Moment.END_OF_ROUND: "at the end of each round",
    Moment.HITS: "on hitting",
    Moment.WOUNDS: "on wounding",
    Moment.KILLS: "on a kill",
    Moment.IS_MISSED: "when missed in melee",
    Moment.IS_HIT: "when hit in melee",
    Moment.IS_WOUNDED: "when wounded in melee",
    Moment.MISSES: "on a miss",
    Moment.IS_SLAIN: "when slain",
    Moment.GOES_BERSERK: "on going berserk",
    Moment.CAST: "when it is cast",
}
_AFFECTED = {
    Affected.FOE: "the foe",
    Affected.FOES: "each foe in melee",
    Affected.SELF: "the holder",
}
INCAPACITIES = {
    Incapacity.NO_ATTACKS: "cannot attack",
    Incapacity.NO_ACTION: "can do nothing",
    Incapacity.HELPLESS: "helpless",
    Incapacity.OUT: "out of the fight",
    Incapacity.DEAD: "dead",
}
_PSYCHOLOGY = {
    Psychology.FRENZY: "frenzied",
    Psychology.STUPIDITY: "stupid",
    Psychology.CAUSES_FEAR: "causes fear",
    Psychology.IMMUNE: "immune to psychology",
}


def name_of(models: Sequence[Model]) -> str:
    """Returns the name of one model, or that of several of one unit with their number."""
    return models[0].name if len(models) == 1 else f"{models[0].fighter.name} ({len(models)})"


def state_of(model: Model) -> str:
    """Returns his magic points and the names of his conditions."""
    if model.incapacity is Incapacity.DEAD:
        return "Dead"
    parts = [f"MP {model.magic_points}"] if model.fighter.magic_points else []
    if model.is_frenzied:
        parts.append("Frenzied")
    return ", ".join([*parts, *map(condition_name, model.conditions)])


def condition_name(condition: Condition) -> str:
    """Returns its name, with the rounds that it has left."""
    return f"{condition.name} ({condition.rounds})" if condition.rounds else condition.name


def weapon_figures(model: Model, weapon: Weapon) -> str:
    """Returns the roll to hit and the damage, as his conditions leave them."""
    is_sure = weapon.skill is AttackSkill.AUTO
    hit = "always hits" if is_sure else f"hits on {model.hit_chance(weapon)}"
    return hit if weapon.damage is None else f"{hit}, D6{model.damage_bonus(weapon):+d}"


def describe_rule(rule: FightRule) -> str:
    """Returns a clause that says when a rule takes effect, on whom, and what it does."""
    outcomes = []
    if rule.strength is not None:
        outcomes.append(f"takes a S{rule.strength} hit")
    if rule.wounds:
        outcomes.append(f"loses {rule.wounds} W")
    if rule.heals:
        outcomes.append(f"regains {rule.heals} W")
    if rule.again:
        outcomes.append("rolls again")
    if rule.summons:
        outcomes.append(f"is joined by {rule.summons} × {rule.name}")
    elif rule.name:
        outcomes.append(f"is {describe_condition(rule)}")
    moment = _MOMENTS[rule.on]
    if rule.attack:
        moment += f" ({rule.attack})"
    if rule.against:
        moment += f", against {listed(rule.against)} only"
    if rule.chance > 1:
        dice = "a D6" if rule.dice == 1 else f"the best of {rule.dice} D6"
        moment += f", on {rule.chance}+ on {dice}"
    if rule.uses:
        moment += f", at most {count(rule.uses, 'time')} in a fight"
    if rule.cost:
        moment += f", for {count(rule.cost, 'magic point')}"
    modifier = f"{rule.modifier:+d}" if rule.modifier else ""
    test = f" tests {rule.test}{modifier} or" if rule.test else ""
    return f"{moment}, {_AFFECTED[rule.to]}{test} {listed(outcomes) or 'is unaffected'}"


def describe_condition(condition: Impairment) -> str:
    """Returns a condition's name, with what it does and for how long."""
    figures = figures_of(condition)
    words = f"{condition.name} ({figures})" if figures else condition.name
    return f"{words} for {condition.rounds} rounds" if condition.rounds else words


def figures_of(condition: Impairment) -> str:
    """Returns what a condition does, such as "cannot attack, bleeds D4"."""
    return ", ".join(_figures(condition))


def _figures(condition: Impairment) -> Iterator[str]:
    if condition.leaves in INCAPACITIES:
        yield INCAPACITIES[condition.leaves]
    for amount, words in (
        (condition.hit, "to hit"),
        (condition.tests, "on all tests"),
        (condition.damage, "damage"),
        (condition.armour, "armour"),
        (condition.defence, "to be hit"),
    ):
        if amount:
            yield f"{amount:+d} {words}"
    for stat, amount in condition.changes.items():
        yield f"{amount:+d} {stat}"
    if condition.halves:
        yield f"{listed(condition.halves)} halved"
    if condition.doubles:
        yield f"{listed(condition.doubles)} doubled"
    if condition.psychology:
        yield _PSYCHOLOGY[condition.psychology]
    if condition.bleed:
        yield f"bleeds {condition.bleed}"
    if condition.until:
        yield "until wounded" if condition.until is Until.WOUNDED else "until a test is passed"
