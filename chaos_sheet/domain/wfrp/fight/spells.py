"""Rules for casting a spell in a fight."""

from chaos_sheet.domain.wfrp.enums import Affected, Moment
from chaos_sheet.domain.wfrp.fight import charts, triggers, wounds
from chaos_sheet.domain.wfrp.fight.context import Context
from chaos_sheet.domain.wfrp.fight.fighter import HeldRule, KnownSpell
from chaos_sheet.domain.wfrp.fight.model import Model
from chaos_sheet.domain.wfrp.fight_effects import FightRule

_FEW_POINTS = 12


def rules_of(spell: KnownSpell) -> list[FightRule]:
    """Returns what a spell does when it is cast, besides any hits."""
    effects = spell.entry.effects if spell.entry else ()
    return [
        effect for effect in effects if isinstance(effect, FightRule) and effect.on is Moment.CAST
    ]


def cast(caster: Model, spell: KnownSpell, target: Model, cost: int, context: Context) -> bool:
    """Spends the points for a spell, and applies it to the target. Returns whether it worked."""
    held = caster.magic_points
    caster.magic_points = max(0, held - cost)
    context.report.happened(
        caster, "casts {} for {}, leaving {} magic points", spell.name, cost, caster.magic_points
    )
    if held <= _FEW_POINTS:
        total = context.dice.die(6, "casting") + context.dice.die(6, "casting")
        if total > held:
            context.report.happened(
                caster, "rolls {} with only {} points, and it fails", total, held
            )
            return False
    rules = rules_of(spell)
    is_for_himself = bool(rules) and all(rule.to is Affected.SELF for rule in rules)
    if not is_for_himself and _stops_it(target, context):
        return False
    _deal_hits(caster, spell, target, context)
    for rule in rules:
        affected = caster if rule.to is Affected.SELF else target
        triggers.carry_out(HeldRule(spell.name, rule, None), caster, affected, context)
    return True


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
        armour = 0 if entry.ignores_armour else target.armour(charts.BODY.location)
        damage = wounds.reduce(target, charts.BODY, terms, armour, context)
        wounds.wound(target, damage, charts.BODY, caster, context)
