"""The rules of one blow or shot, from the roll to hit to the wound."""

from enum import StrEnum

from attrs import frozen

from chaos_sheet.domain.wfrp.enums import AttackSkill, Blows, Incapacity, Moment
from chaos_sheet.domain.wfrp.fight import charts, wounds
from chaos_sheet.domain.wfrp.fight.charts import Place
from chaos_sheet.domain.wfrp.fight.context import Context
from chaos_sheet.domain.wfrp.fight.fighter import Weapon
from chaos_sheet.domain.wfrp.fight.model import Model
from chaos_sheet.domain.wfrp.fight.triggers import rolls_again, trigger
from chaos_sheet.domain.wfrp.fight.wounds import Terms
from chaos_sheet.domain.wfrp.profile import Stat

CHARGING = 10
WINNING = 10


class Reaction(StrEnum):
    """What the target does about a blow that hits."""

    NONE = "none"
    DODGE = "dodge"
    """He dodges if he has Dodge Blow, and has not tried yet this round."""
    PARRY = "parry"
    SHIELD = "shield"
    """A parry with his shield, which is easier but costs all his blows."""


class Range(StrEnum):
    SHORT = "short"
    LONG = "long"
    EXTREME = "extreme"

    @property
    def steps(self) -> int:
        """How many times it costs 10 to hit and 1 damage."""
        return list(Range).index(self)

    @property
    def to_hit(self) -> int:
        """The modifier to the chance of a shot."""
        return -10 * self.steps


@frozen(kw_only=True)
class Manner:
    """The circumstances of a blow."""

    modifier: int = 0
    """To hit: charging, winning, higher ground and the like."""
    why: str = ""
    """Those, in words."""
    range: Range = Range.SHORT
    reaction: Reaction = Reaction.DODGE


def blows_in_a_round(model: Model, main: Weapon) -> list[Weapon]:
    """Returns the weapon for each of his blows, when he attacks with `main`."""
    if not main.is_melee or main.blows in (Blows.SPECIAL, Blows.FREE):
        return [main] * main.hits
    fighter = model.fighter
    shared = fighter.shared_blows + model.value(Stat.A) - fighter.profile[Stat.A]
    if main.blows is Blows.ANY:
        blows = [main] * shared
    else:
        in_place = min(shared, 1) if main.blows is Blows.ONE else 0
        blows = [main] * in_place + [model.weapon] * (shared - in_place)
    for weapon in fighter.weapons:
        blows += [weapon] * weapon.own_blows
    del blows[model.value(Stat.A) :]
    return blows + [weapon for weapon in fighter.weapons if weapon.blows is Blows.FREE]


def blows_left(model: Model, main: Weapon) -> list[Weapon]:
    """Returns his `blows_in_a_round`, but for those that he has given up by parrying."""
    return blows_in_a_round(model, main)[model.blows_lost :]


def hit_chance(attacker: Model, weapon: Weapon, target: Model, manner: Manner) -> int:
    chance = attacker.hit_chance(weapon) + manner.modifier + target.defence(weapon)
    return chance if weapon.is_melee else chance + manner.range.to_hit


def strike(attacker: Model, weapon: Weapon, target: Model, manner: Manner, context: Context) -> int:
    """Resolves one blow or shot, and returns the damage that it did."""
    place = _roll_to_hit(attacker, weapon, target, manner, context)
    if place is None and attacker.fighter.rules and rolls_again(attacker, weapon, context):
        place = _roll_to_hit(attacker, weapon, target, manner, context)
    if place is None:
        trigger(attacker, Moment.MISSES, [target], context, weapon)
        if weapon.is_melee:
            trigger(target, Moment.IS_MISSED, [attacker], context)
        return 0
    if weapon.is_melee and manner.reaction is Reaction.DODGE and _dodges(target, context):
        return 0
    damage = _damage(attacker, weapon, target, place, manner, context)
    wounds.wound(target, damage, place, attacker, context)
    after_a_hit(attacker, weapon, target, damage, context)
    return damage


def after_a_hit(
    attacker: Model, weapon: Weapon, target: Model, damage: int, context: Context
) -> None:
    """Carries out the rules that a hit sets off: the attacker's, and then the target's."""
    if attacker.fighter.rules:
        trigger(attacker, Moment.HITS, [target], context, weapon)
        if damage:
            trigger(attacker, Moment.WOUNDS, [target], context, weapon)
        if damage and target.is_down:
            trigger(attacker, Moment.KILLS, [target], context, weapon)
    if target.fighter.rules and weapon.is_melee:
        trigger(target, Moment.IS_HIT, [attacker], context)
        if damage:
            trigger(target, Moment.IS_WOUNDED, [attacker], context)


def can_wound(weapon: Weapon, target: Model) -> bool:
    """Returns whether a weapon is of a kind that can wound the target at all."""
    needs_magic = target.fighter.defences.only_magic
    return weapon.damage is not None and (weapon.is_magical or not needs_magic)


def armour_against(weapon: Weapon, target: Model, place: Place) -> int:
    points = target.armour(place.location)
    if weapon.is_unarmed:
        points += target.fighter.metal_armour[place.location]
    return max(0, points - weapon.pierce)


def _roll_to_hit(
    attacker: Model, weapon: Weapon, target: Model, manner: Manner, context: Context
) -> Place | None:
    """Returns where the blow lands, or None if it misses."""
    if target.incapacity is Incapacity.HELPLESS and weapon.is_melee:
        context.report.rolled_to_hit(attacker, weapon.name, target, None, 100)
        return min(charts.PLACES, key=lambda place: target.armour(place.location))
    if weapon.skill is AttackSkill.AUTO:
        context.report.rolled_to_hit(attacker, weapon.name, target, None, 100)
        return charts.place_at(context.dice.die(100, "where it hits"))
    chance = hit_chance(attacker, weapon, target, manner)
    roll = context.dice.die(100, "the hit")
    context.report.rolled_to_hit(attacker, weapon.name, target, roll, chance, manner.why)
    return charts.place_hit_by(roll) if roll <= chance else None


def _dodges(target: Model, context: Context) -> bool:
    if not target.fighter.dodges or target.has_dodged or not target.can_defend:
        return False
    target.has_dodged = True
    return context.passes(target, Stat.I, "the dodge")


def _damage(
    attacker: Model, weapon: Weapon, target: Model, place: Place, manner: Manner, context: Context
) -> int:
    if not can_wound(weapon, target):
        if weapon.damage is not None:
            context.report.happened(target, "can be wounded only by magic")
        return 0
    terms = (
        *_damage_dice(attacker, weapon, context),
        ("S and weapon", attacker.damage_bonus(weapon)),
    )
    if weapon.skill is AttackSkill.BS and manner.range.steps:
        terms = (*terms, ("range", -manner.range.steps))
    if weapon.is_melee and manner.reaction in (Reaction.PARRY, Reaction.SHIELD):
        terms = (*terms, ("parry", -_parry(target, manner.reaction, context)))
    return wounds.reduce(target, place, terms, armour_against(weapon, target, place), context)


def _damage_dice(attacker: Model, weapon: Weapon, context: Context) -> Terms:
    """Rolls a D6. After a 6 and a passed test there is another, and another for each further 6."""
    die = context.dice.die(6, "damage")
    terms: Terms = (("D6", die),)
    if die < 6 or weapon.skill is AttackSkill.AUTO:
        return terms
    if context.passes(attacker, Stat(weapon.skill), "additional damage"):
        while die == 6:
            die = context.dice.die(6, "additional damage")
            terms = (*terms, ("D6", die))
    return terms


def _parry(target: Model, reaction: Reaction, context: Context) -> int:
    """Rolls a parry, and returns the damage that it stops. Passed or not, it costs blows."""
    attacks = target.value(Stat.A)
    if not target.can_defend or target.is_berserk or target.blows_lost >= attacks:
        context.report.happened(target, "cannot parry")
        return 0
    has_shield = target.fighter.parry > 0 and not target.weapon.two_handed
    with_shield = reaction is Reaction.SHIELD and has_shield
    target.blows_lost = attacks if with_shield else target.blows_lost + 1
    modifier = target.fighter.parry if with_shield else target.weapon.parry
    if not context.passes(target, Stat.WS, "the parry", modifier):
        return 0
    return context.dice.die(6, "what the parry stops")
