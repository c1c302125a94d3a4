"""Rules for casting a spell in a fight."""

from collections.abc import Sequence

from chaos_sheet.domain.wfrp.entries import Spell
from chaos_sheet.domain.wfrp.enums import Affected, Moment
from chaos_sheet.domain.wfrp.fight import charts, triggers, wounds
from chaos_sheet.domain.wfrp.fight.context import Context
from chaos_sheet.domain.wfrp.fight.fighter import HeldRule, KnownSpell
from chaos_sheet.domain.wfrp.fight.model import Model
from chaos_sheet.domain.wfrp.fight_effects import FightRule

_FEW_POINTS = 12
_MOST_IN_A_GROUP = 4


def rules_of(spell: KnownSpell) -> list[FightRule]:
    """Returns what a spell does when it is cast, besides any hits."""
    effects = spell.entry.effects if spell.entry else ()
    return [
        effect for effect in effects if isinstance(effect, FightRule) and effect.on is Moment.CAST
    ]


def is_for_the_caster(spell: KnownSpell) -> bool:
    """Returns whether a spell needs no target but the one who casts it."""
    rules = rules_of(spell)
    if rules:
        return all(rule.to is Affected.SELF for rule in rules)
    return spell.entry is not None and spell.entry.range.casefold() == "self"


def cast(
    caster: Model, spell: KnownSpell, group: Sequence[Model], cost: int, context: Context
) -> bool:
    """Spends the points for a spell, and applies it. Returns whether it worked.

    Its target is the first of the `group`. A spell that affects all foes also takes the next few.
    """
    context.report.is_casting = True
    worked = _resolve(caster, spell, group, cost, context)
    context.report.is_casting = False
    return worked


def _resolve(
    caster: Model, spell: KnownSpell, group: Sequence[Model], cost: int, context: Context
) -> bool:
    target = group[0]
    points_before = caster.magic_points
    caster.magic_points = max(0, points_before - cost)
    context.report.happened(
        caster, "casts {} for {}, leaving {} magic points", spell.name, cost, caster.magic_points
    )
    if points_before <= _FEW_POINTS:
        total = context.dice.die(6, "casting") + context.dice.die(6, "casting")
        if total > points_before:
            context.report.happened(
                caster, "rolls {} with only {} points, and it fails", total, points_before
            )
            return False
    if target is not caster and not is_for_the_caster(spell) and _stops_it(target, context):
        return False
    _deal_hits(caster, spell, target, context)
    for rule in rules_of(spell):
        held_rule = HeldRule(spell.name, rule, None)
        for affected in triggers.affected_by(held_rule, caster, group[:_MOST_IN_A_GROUP]):
            if affected in (caster, target) or not _stops_it(affected, context):
                triggers.carry_out(held_rule, caster, affected, context)
    return True


def armour_against(spell: Spell, target: Model) -> int:
    if spell.ignores_armour:
        return target.fighter.armour_against_spells
    return target.armour(charts.BODY.location)


def _stops_it(target: Model, context: Context) -> bool:
    needed = target.fighter.defences.spells
    if needed == 1 or (needed and context.dice.die(6, "stopping the spell") >= needed):
        context.report.happened(target, "is untouched by it")
        return True
    return False


def _deal_hits(caster: Model, spell: KnownSpell, target: Model, context: Context) -> None:
    entry = spell.entry
    if entry is None or entry.strength is None:
        return
    for _ in range(context.dice.total(entry.hits, "how many hits")):
        if target.is_down:
            return
        context.report.rolled_to_hit(caster, spell.name, target, None, 100)
        terms = (
            (str(entry.damage), context.dice.total(entry.damage, "damage")),
            ("S", entry.strength),
        )
        damage = wounds.reduce(target, charts.BODY, terms, armour_against(entry, target), context)
        resists = target.fighter.defences.resists
        if (
            damage
            and entry.halved_by
            and context.passes(target, entry.halved_by, "half damage", resists)
        ):
            damage //= 2
        wounds.wound(target, damage, charts.BODY, caster, context)
