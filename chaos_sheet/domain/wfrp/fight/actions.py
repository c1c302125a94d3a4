"""What the GM can have combatants do at the table. Each action changes a `TableFight`."""

import re
from collections import Counter
from collections.abc import Sequence

from attrs import evolve, frozen

from chaos_sheet.domain.wfrp.enums import Blows, Incapacity, Location
from chaos_sheet.domain.wfrp.fight import blows, charts, psychology, spells, turns, wounds
from chaos_sheet.domain.wfrp.fight.blows import Manner, Range, Reaction
from chaos_sheet.domain.wfrp.fight.context import Context
from chaos_sheet.domain.wfrp.fight.fighter import KnownSpell, Weapon
from chaos_sheet.domain.wfrp.fight.model import Condition, Model
from chaos_sheet.domain.wfrp.fight.record import Damage
from chaos_sheet.domain.wfrp.fight.table_fight import TableFight
from chaos_sheet.domain.wfrp.fight.targets import foes_of
from chaos_sheet.domain.wfrp.fight.unattended import RoundSoFar, UnattendedFight
from chaos_sheet.domain.wfrp.fight_effects import Injury
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.domain.words import count
from chaos_sheet.engine.dice import Dice, DiceError, parse_dice
from chaos_sheet.errors import UserError

_ROUNDS = re.compile(r"(\S+) rounds?", re.IGNORECASE)


@frozen(kw_only=True)
class AttackOrder:
    """An action in which one combatant, or each of several, strikes his blows."""

    attackers: tuple[int, ...]
    weapon: int
    """Its place among the attacker's weapons."""
    targets: tuple[int, ...] = ()
    """Those whom they spread their blows over. With none given, it is all their foes."""
    one_blow: bool = False
    charging: bool = False
    modifier: int = 0
    range: Range = Range.SHORT
    reaction: Reaction = Reaction.DODGE

    def __call__(self, table: TableFight) -> None:
        attackers = table.numbered(self.attackers)
        for attacker in attackers:
            # The GM may have one model attack whatever his state, but a unit leaves out the unfit.
            if len(attackers) == 1 or may_attack(table, attacker):
                self._attack_with(table, attacker)
        _mark_attacked(table, attackers)
        psychology.end_terror_of_the_fallen(table.everyone)

    def _attack_with(self, table: TableFight, attacker: Model) -> None:
        main = attacker.fighter.weapons[self.weapon]
        if main.is_melee and main.blows is Blows.ANY:
            attacker.weapon = main
        weapons = [main] if self.one_blow else blows.blows_left(attacker, main)
        attacker.has_struck = attacker.number in table.fight.turn
        could_attack = attacker.can_attack
        table.log.new_line()
        if attacker.blows_lost and not self.one_blow:
            table.log.happened(attacker, "gave up {} of the blows by parrying", attacker.blows_lost)
        for index, weapon in enumerate(weapons):
            target = self._target_of(table, attacker, weapon, is_first=index == 0)
            if target is None:
                if index == 0:
                    table.log.happened(attacker, "has no foe within reach")
                return
            if index == 0 and main.uses:
                _count_use(attacker, main, table)
            manner = self._manner(table, attacker, weapon, target, is_first=index == 0)
            damage = blows.strike(attacker, weapon, target, manner, table.context)
            table.damage[attacker.number, target.number] += damage
            if could_attack and not attacker.can_attack:
                return

    def _target_of(
        self, table: TableFight, attacker: Model, weapon: Weapon, is_first: bool
    ) -> Model | None:
        among = table.numbered(self.targets) or foes_of(attacker, table.everyone)
        if len(self.targets) == 1:
            # A target picked by hand is never out of reach, and may even be out of the fight.
            [target] = among
            table.targets[attacker] = target
            is_finished = target.incapacity is Incapacity.DEAD or (target.is_down and not is_first)
            return None if is_finished else target
        target_in_reach = turns.choose_target(table, attacker, among, bool(self.targets))
        standing = [foe for foe in among if not foe.is_down]
        if target_in_reach is None and standing and not weapon.is_melee:
            return table.context.dice.random.choice(standing)
        return target_in_reach

    def _manner(
        self, table: TableFight, attacker: Model, weapon: Weapon, target: Model, is_first: bool
    ) -> Manner:
        modifiers = {"the GM's": self.modifier}
        if weapon.is_melee and self.charging and is_first:
            modifiers["charging"] = blows.CHARGING
        if weapon.is_melee and table.is_winning(attacker, target):
            modifiers["winning"] = blows.WINNING
        # These are counted by the rules of a blow, and are only named here.
        others = {
            "conditions": attacker.hit_chance(weapon) - weapon.hit,
            "hard to hit": target.defence(weapon),
            f"{self.range} range": 0 if weapon.is_melee else self.range.to_hit,
        }
        why = ", ".join(
            f"{name} {value:+d}" for name, value in (modifiers | others).items() if value
        )
        return Manner(
            modifier=sum(modifiers.values()), why=why, range=self.range, reaction=self.reaction
        )


@frozen
class TakeHit:
    """An action for a hit that a player rolled. `damage` is before the victim's T and armour."""

    victim: int
    location: Location
    damage: int

    def __call__(self, table: TableFight) -> None:
        victim = table.models[self.victim]
        attacker = _acting_foe_of(table, victim)
        place = next(place for place in charts.PLACES if place.location is self.location)
        place = evolve(place, name=self.location.value)
        table.log.happened(victim, "is hit by {}", attacker.name if attacker else "the GM")
        if victim.fighter.defences.only_magic:
            table.log.write("Only magic wounds this one: undo if it was not.")
        terms = (("as rolled", self.damage),)
        damage = wounds.reduce(victim, place, terms, victim.armour(self.location), table.context)
        wounds.wound(victim, damage, place, attacker, table.context)
        if attacker is not None:
            table.targets[attacker] = victim
            table.damage[attacker.number, victim.number] += damage
            blows.after_a_hit(attacker, attacker.weapon, victim, damage, table.context)
            _mark_attacked(table, [attacker])
            turns.choose_target(table, attacker, foes_of(attacker, table.everyone))
        psychology.end_terror_of_the_fallen(table.everyone)


@frozen
class LoseWounds:
    """An action that takes W whatever his T and armour or, with a negative number, heals."""

    victim: int
    wounds: int

    def __call__(self, table: TableFight) -> None:
        victim = table.models[self.victim]
        if self.wounds < 0:
            wounds.heal(victim, -self.wounds, table.context)
            return
        attacker = _acting_foe_of(table, victim)
        table.log.happened(victim, "loses {} W", self.wounds)
        wounds.wound(victim, self.wounds, charts.BODY, attacker, table.context)
        psychology.end_terror_of_the_fallen(table.everyone)


@frozen
class RollTest:
    """An action that tests a characteristic."""

    who: int
    stat: Stat
    modifier: int = 0

    def __call__(self, table: TableFight) -> None:
        table.context.passes(table.models[self.who], self.stat, self.stat, self.modifier)


@frozen
class Cast:
    """An action that casts a spell, spends its points, and times it."""

    caster: int
    spell: int
    """Its place among the caster's spells."""
    target: int | None
    cost: int

    def __call__(self, table: TableFight) -> None:
        caster = table.models[self.caster]
        spell = caster.fighter.spells[self.spell]
        if self.cost > caster.magic_points:
            points = count(caster.magic_points, "magic point")
            raise UserError(f"{spell.name} costs {self.cost}, and {caster.name} has {points}.")
        target = self._target_of(table, caster, spell)
        table.mark_cast(caster)
        wounds_before = target.wounds
        caster.has_struck = caster.number in table.fight.turn
        group = [target, *(other for other in table.unit_of(target) if other is not target)]
        worked = spells.cast(caster, spell, group, self.cost, table.context)
        table.damage[caster.number, target.number] += max(0, wounds_before - target.wounds)
        if worked and not spells.rules_of(spell):
            _time_spell(spell, target, table.context)
        _mark_attacked(table, [caster])
        psychology.end_terror_of_the_fallen(table.everyone)

    def _target_of(self, table: TableFight, caster: Model, spell: KnownSpell) -> Model:
        if self.target is not None:
            return table.models[self.target]
        if spells.is_for_the_caster(spell):
            return caster
        return turns.choose_target(table, caster, foes_of(caster, table.everyone)) or caster


@frozen(kw_only=True)
class Overrule:
    """An action that sets a combatant's figures and conditions as the GM says."""

    who: int
    wounds: int
    magic_points: int
    frenzied: bool
    sudden_death: bool
    conditions: tuple[Condition, ...]

    def __call__(self, table: TableFight) -> None:
        model = table.models[self.who]
        model.wounds = self.wounds
        model.magic_points = self.magic_points
        model.is_frenzied = self.frenzied
        model.uses_sudden_death = self.sudden_death
        model.set_conditions(self.conditions)
        names = "".join(f", {condition.name}" for condition in self.conditions)
        table.log.happened(model, "is set by the GM: W {}{}", self.wounds, names)
        psychology.end_terror_of_the_fallen(table.everyone)


def play_out(table: TableFight) -> None:
    """Plays the rest of the fight unattended, from the turn that it has come to."""
    while table.due:
        turns.roll_due(table)
    if table.fight.has_attacked:
        turns.end_turn(table)
    fight = UnattendedFight(table.everyone, evolve(table.context, put_off=None))
    result = fight.play_on(_round_so_far(table))
    for summoner, model in fight.summoned:
        table.add_summoned(summoner, model)
    for caster in fight.has_cast:
        table.mark_cast(caster)
    table.fight = evolve(table.fight, round=result.rounds, turn=(), acted=tuple(table.models))


def _round_so_far(table: TableFight) -> RoundSoFar:
    fight = table.fight
    waiting = [model for model in table.everyone if model.number not in fight.acted]
    return RoundSoFar(
        number=fight.round,
        waiting=waiting,
        have_begun=table.acting,
        striking_back=[model for model in waiting if model.is_down and may_attack(table, model)],
        targets=table.targets,
        dealt=_by_model(table, table.damage_this_round()),
        dealt_last_round=_by_model(table, fight.last_rounds_damage),
        has_cast=[model for model in table.everyone if table.combatants[model.number].has_cast],
    )


def _by_model(table: TableFight, damage: Sequence[Damage]) -> Counter[tuple[Model, Model]]:
    totals: Counter[tuple[Model, Model]] = Counter()
    for dealt in damage:
        if dealt.by in table.models and dealt.to in table.models:
            totals[table.models[dealt.by], table.models[dealt.to]] = dealt.wounds
    return totals


def may_attack(table: TableFight, model: Model) -> bool:
    """Returns whether the rules let him attack now. Equal I strike together, even if slain."""
    return model.can_attack or (model.is_down and model.number in table.fight.striking_back)


def _count_use(attacker: Model, weapon: Weapon, table: TableFight) -> None:
    """Counts a use of an attack that has only so many. The GM may go past them, and is told."""
    attacker.used[weapon.name] += 1
    if attacker.used[weapon.name] > weapon.uses:
        uses = count(weapon.uses, "use")
        table.log.happened(attacker, "has already spent the {} of {}", uses, weapon.name)


def _acting_foe_of(table: TableFight, victim: Model) -> Model | None:
    """Returns who gets the credit for a hit that the GM enters: a foe whose turn it is."""
    return next((model for model in table.acting if model.side != victim.side), None)


def _mark_attacked(table: TableFight, models: Sequence[Model]) -> None:
    if any(model.number in table.fight.turn for model in models):
        table.fight = evolve(table.fight, has_attacked=True)


def _time_spell(spell: KnownSpell, target: Model, context: Context) -> None:
    """Shows a spell as a condition of its target for as long as it lasts, unless it is instant."""
    duration = spell.entry.duration if spell.entry else ""
    if duration.casefold() != "instant" and not target.is_down:
        effect = Injury(name=spell.name, rounds=_rounds_in(duration))
        wounds.give_condition(target, effect, context, f"{duration}. {spell.text}".lstrip(". "))


def _rounds_in(duration: str) -> Dice | None:
    match = _ROUNDS.fullmatch(duration)
    try:
        return parse_dice(match[1]) if match else None
    except DiceError:
        return None
