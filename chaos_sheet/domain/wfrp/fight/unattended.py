"""A fight played out with nobody deciding. docs/fights.md states its habits."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from attrs import frozen

from chaos_sheet.domain.wfrp.enums import Blows, Incapacity, Moment
from chaos_sheet.domain.wfrp.fight import blows, psychology, spells, tactics, wounds
from chaos_sheet.domain.wfrp.fight.blows import Manner
from chaos_sheet.domain.wfrp.fight.context import Context
from chaos_sheet.domain.wfrp.fight.fighter import Fighter
from chaos_sheet.domain.wfrp.fight.model import Model
from chaos_sheet.domain.wfrp.fight.tactics import Plan
from chaos_sheet.domain.wfrp.fight.triggers import trigger

MOST_ROUNDS = 50
MOST_ON_ONE = 4
_LEVEL = Manner()
_WINNING = Manner(modifier=blows.WINNING)

Plans = dict[tuple[Fighter, Fighter], Plan]
"""Each fighter's plan against each foe. Fights between the same fighters may share one."""


@frozen
class Result:
    winner: int | None
    """The side that is left standing, or None for a draw."""
    rounds: int


class UnattendedFight:
    """A fight between the models of sides 0 and 1. `play` changes them."""

    def __init__(self, models: list[Model], context: Context, plans: Plans | None = None) -> None:
        self._models = models
        self._context = context
        self._plans: Plans = {} if plans is None else plans
        self._targets: dict[Model, Model] = {}
        self._has_new_target: set[Model] = set()
        self._dealt: Counter[tuple[Model, Model]] = Counter()
        self._dealt_last_round: Counter[tuple[Model, Model]] = Counter()
        self._has_cast: set[Model] = set()
        self._blood_is_drawn = False

    def play(self) -> Result:
        """Plays until a side has nobody left, or to the last round."""
        self._test_terror()
        for rounds_played in range(MOST_ROUNDS):
            sides = self._sides_standing()
            if len(sides) < 2:
                return Result(next(iter(sides), None), rounds_played)
            self._context.report.began_round(rounds_played + 1)
            self._play_round()
        sides = self._sides_standing()
        return Result(sides.pop() if len(sides) == 1 else None, MOST_ROUNDS)

    def _sides_standing(self) -> set[int]:
        return {model.side for model in self._models if not model.is_down}

    def _test_terror(self) -> None:
        for cause in self._models:
            if cause.fighter.fear and cause.fighter.fear.is_terror:
                for model in self._foes_of(cause):
                    if psychology.must_test_fear(model, cause):
                        psychology.roll_fear(model, cause, self._context)

    def _play_round(self) -> None:
        self._dealt_last_round = self._dealt
        self._dealt = Counter()
        standing = [model for model in self._models if not model.is_down]
        for model in standing:
            model.has_dodged = False
            self._choose_target(model)
        order = sorted(((model.initiative, model) for model in standing), key=lambda pair: -pair[0])
        for _, pairs in groupby(order, key=lambda pair: pair[0]):
            # Those of equal I strike together, so all are made ready before any of them strikes.
            ready = [model for _, model in pairs if not model.is_down and self._begin_turn(model)]
            for model in ready:
                self._attack(model)
        self._end_round()

    def _begin_turn(self, model: Model) -> bool:
        """Rolls all that falls due at the start of his turn. Returns whether he can attack."""
        context = self._context
        target = self._choose_target(model)
        if model.can_attack and self._blood_is_drawn and psychology.may_go_berserk(model):
            psychology.roll_frenzy(model, context)
        if model.can_attack and target and psychology.must_test_fear(model, target):
            psychology.roll_fear(model, target, context)
        if model.can_attack and model in self._has_new_target:
            self._has_new_target.remove(model)
            if model.fighter.is_stupid and not model.is_frenzied:
                psychology.roll_stupidity(model, context)
        if Moment.EACH_TURN in model.fighter.rules:
            trigger(model, Moment.EACH_TURN, self._engaged_with(model), context)
        can_attack = model.can_attack
        if not can_attack:
            wounds.count_down(model, context)
        return can_attack

    def _attack(self, model: Model) -> None:
        target = self._targets.get(model)
        if target is None:
            self._shoot(model)
        elif not self._cast(model, target):
            self._strike(model, target)
        if model.conditions:
            wounds.count_down(model, self._context)

    def _cast(self, model: Model, target: Model) -> bool:
        """Casts a spell in place of his blows, if it is his habit now. Returns whether he did."""
        if not model.fighter.spells:
            return False
        spell = self._plan(model, target).spell
        if spell is None and model not in self._has_cast:
            spell = tactics.opening_spell(model.fighter)
        if spell is None or spell.cost > model.magic_points:
            return False
        self._has_cast.add(model)
        wounds_before = target.wounds
        spells.cast(model, spell, target, spell.cost, self._context)
        self._record(model, target, wounds_before - target.wounds)
        return True

    def _strike(self, model: Model, first_target: Model) -> None:
        main = self._plan(model, first_target).weapon or model.weapon
        for weapon in blows.blows_in_a_round(model, main):
            target = self._choose_target(model)
            if target is None:
                return
            last_round = self._dealt_last_round
            is_winning = last_round[model, target] > last_round[target, model]
            manner = _WINNING if is_winning else _LEVEL
            self._record(model, target, blows.strike(model, weapon, target, manner, self._context))

    def _shoot(self, model: Model) -> None:
        """Has one who cannot reach a foe shoot at one, if he has the means."""
        shots = [
            (foe, missile)
            for foe in self._foes_of(model)
            if (missile := self._plan(model, foe).missile)
        ]
        if shots:
            target, missile = self._context.dice.random.choice(shots)
            self._record(model, target, blows.strike(model, missile, target, _LEVEL, self._context))

    def _record(self, model: Model, target: Model, damage: int) -> None:
        if damage:
            self._dealt[model, target] += damage
            self._blood_is_drawn = True

    def _end_round(self) -> None:
        for model in self._models:
            if model.conditions and model.incapacity is not Incapacity.DEAD:
                wounds.bleed(model, self._context)
            if Moment.END_OF_ROUND in model.fighter.rules:
                trigger(model, Moment.END_OF_ROUND, self._engaged_with(model), self._context)
        psychology.end_terror_of_the_fallen(self._models)

    def _choose_target(self, model: Model) -> Model | None:
        """Returns his target. If he has none standing, he takes a least-attacked foe."""
        target = self._targets.get(model)
        if target is not None and not target.is_down:
            return target
        self._targets.pop(model, None)
        attackers = Counter(foe for friend, foe in self._targets.items() if not friend.is_down)
        within_reach = [
            foe
            for foe in self._foes_of(model)
            if attackers[foe] < MOST_ON_ONE and self._plan(model, foe).can_hurt
        ]
        if not within_reach:
            return None
        fewest = min(attackers[foe] for foe in within_reach)
        least_attacked = [foe for foe in within_reach if attackers[foe] == fewest]
        target = self._context.dice.random.choice(least_attacked)
        self._targets[model] = target
        self._has_new_target.add(model)
        weapon = self._plan(model, target).weapon
        if weapon and weapon.is_melee and weapon.blows is Blows.ANY:
            model.weapon = weapon
        return target

    def _foes_of(self, model: Model) -> list[Model]:
        return [foe for foe in self._models if foe.side != model.side and not foe.is_down]

    def _engaged_with(self, model: Model) -> Sequence[Model]:
        """Returns his target, and then all who are attacking him."""
        engaged = [self._targets[model]] if model in self._targets else []
        for foe, target in self._targets.items():
            if target is model and foe not in engaged:
                engaged.append(foe)
        return [foe for foe in engaged if not foe.is_down]

    def _plan(self, model: Model, foe: Model) -> Plan:
        pair = (model.fighter, foe.fighter)
        if pair not in self._plans:
            self._plans[pair] = tactics.plan_against(*pair)
        return self._plans[pair]
