"""A fight played out with nobody deciding. docs/fights.md states its habits."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import groupby

from attrs import frozen

from chaos_sheet.domain.wfrp.enums import Blows, Incapacity, Moment
from chaos_sheet.domain.wfrp.fight import blows, psychology, spells, tactics, wounds
from chaos_sheet.domain.wfrp.fight.blows import Manner
from chaos_sheet.domain.wfrp.fight.context import Context
from chaos_sheet.domain.wfrp.fight.fighter import Fighter
from chaos_sheet.domain.wfrp.fight.model import Model
from chaos_sheet.domain.wfrp.fight.tactics import Plan
from chaos_sheet.domain.wfrp.fight.targets import engaged_with, foes_of, least_attacked
from chaos_sheet.domain.wfrp.fight.triggers import arrivals, end_of_round, trigger

MOST_ROUNDS = 50
_LEVEL = Manner()
_WINNING = Manner(modifier=blows.WINNING, why=f"winning +{blows.WINNING}")

Plans = dict[tuple[Fighter, Fighter], Plan]
"""Each fighter's plan against each foe. Fights between the same fighters may share one."""


@frozen
class Result:
    """How an unattended fight ended."""

    winner: int | None
    """The side that is left standing, or None for a draw."""
    rounds: int
    """The number of the last round that was played."""


@frozen(kw_only=True)
class RoundSoFar:
    """What has happened in a round that was begun at the table, besides what the models hold."""

    number: int
    waiting: Sequence[Model]
    """Those who have yet to strike."""
    have_begun: Collection[Model]
    """Those of them whose turn it is, and who have made the rolls that fell due in it."""
    striking_back: Collection[Model]
    """Those of them who were felled by a foe of equal I, and so still strike."""
    targets: Mapping[Model, Model]
    dealt: Counter[tuple[Model, Model]]
    dealt_last_round: Counter[tuple[Model, Model]]
    has_cast: Collection[Model]


class UnattendedFight:
    """A fight between the models of sides 0 and 1. `play` changes them."""

    def __init__(
        self,
        models: list[Model],
        context: Context,
        plans: Plans | None = None,
        has_broken: Callable[[int], bool] | None = None,
    ) -> None:
        """`has_broken` says between rounds whether a side flees. Without it, none ever does."""
        self._has_broken = has_broken
        self._models = list(models)
        self._context = context
        self._plans: Plans = {} if plans is None else plans
        self._targets: dict[Model, Model] = {}
        self._dealt: Counter[tuple[Model, Model]] = Counter()
        self._dealt_last_round: Counter[tuple[Model, Model]] = Counter()
        self.has_cast: set[Model] = set()
        self._blood_is_drawn = False
        self._fearsome: list[Model] = []
        self.summoned: list[tuple[Model, Model]] = []
        """Each creature that has joined the fight, after its summoner."""

    def play(self) -> Result:
        """Plays until a side has nobody left, or to the last round."""
        self._test_terror()
        return self._play_rounds_after(0)

    def play_on(self, so_far: RoundSoFar) -> Result:
        """Plays the rest of a round, and then as `play` does."""
        self._dealt = so_far.dealt
        self._dealt_last_round = so_far.dealt_last_round
        self.has_cast.update(so_far.has_cast)
        self._blood_is_drawn = any(model.is_wounded for model in self._models)
        for model, target in so_far.targets.items():
            if target.side != model.side and self._plan(model, target).can_hurt:
                self._set_target(model, target)
        self._test_terror()
        self._find_foes()
        self._take_turns(so_far.waiting, so_far.have_begun, so_far.striking_back)
        self._end_round()
        return self._play_rounds_after(so_far.number)

    def _play_rounds_after(self, rounds_played: int) -> Result:
        last_round = rounds_played + MOST_ROUNDS
        while len(sides := self._sides_standing()) == 2 and rounds_played < last_round:
            rounds_played += 1
            self._context.report.began_round(rounds_played)
            self._play_round()
        return Result(sides.pop() if len(sides) == 1 else None, rounds_played)

    def _sides_standing(self) -> set[int]:
        sides = {model.side for model in self._models if not model.is_down}
        if self._has_broken is None or len(sides) < 2:
            return sides
        return {side for side in sides if not self._has_broken(side)}

    def _test_terror(self) -> None:
        for cause in self._models:
            if cause.fear and cause.fear.is_terror:
                for model in foes_of(cause, self._models):
                    if psychology.must_test_fear(model, cause):
                        self._context.report.new_line()
                        psychology.roll_fear(model, cause, self._context)

    def _play_round(self) -> None:
        self._dealt_last_round = self._dealt
        self._dealt = Counter()
        standing = [model for model in self._models if not model.is_down]
        for model in standing:
            model.has_dodged = False
            model.has_faced.clear()
        self._find_foes()
        self._take_turns(standing)
        self._end_round()

    def _find_foes(self) -> None:
        """Gives everyone a target, and notes who causes fear."""
        standing = [model for model in self._models if not model.is_down]
        for model in standing:
            self._choose_target(model)
        self._fearsome = [model for model in standing if model.fear]

    def _take_turns(
        self,
        models: Sequence[Model],
        have_begun: Collection[Model] = (),
        striking_back: Collection[Model] = (),
    ) -> None:
        order = sorted(((model.initiative, model) for model in models), key=lambda pair: -pair[0])
        for _, pairs in groupby(order, key=lambda pair: pair[0]):
            # Those of equal I strike together, so all are made ready before any of them strikes.
            ready = []
            for _, model in pairs:
                if model.is_down and model not in striking_back:
                    continue
                if not model.is_down and model not in have_begun:
                    self._begin_turn(model)
                if model.can_attack or model in striking_back:
                    ready.append(model)
                else:
                    wounds.end_turn(model, self._context)
            for model in ready:
                self._attack(model)

    def _begin_turn(self, model: Model) -> None:
        """Rolls all that falls due at the start of his turn."""
        context = self._context
        context.report.new_line()
        self._choose_target(model)
        if model.can_attack and self._blood_is_drawn and psychology.may_go_berserk(model):
            psychology.roll_frenzy(model, context)
        if model.can_attack and (cause := psychology.most_dreaded_by(model, self._fearsome)):
            psychology.roll_fear(model, cause, context)
        if model.can_attack and psychology.must_test_stupidity(model):
            psychology.roll_stupidity(model, context)
        if Moment.EACH_TURN in model.fighter.rules:
            trigger(model, Moment.EACH_TURN, engaged_with(model, self._targets), context)

    def _attack(self, model: Model) -> None:
        self._context.report.new_line()
        model.has_struck = True
        target = self._choose_target(model)
        if target is None:
            self._shoot(model)
        elif not self._cast(model, target):
            self._strike(model, target)
        wounds.end_turn(model, self._context)

    def _cast(self, model: Model, target: Model) -> bool:
        """Casts a spell in place of his blows, if it is his habit now. Returns whether he did."""
        if not model.fighter.spells:
            return False
        plan = self._plan(model, target)
        spell = tactics.healing_spell(model) or plan.spell
        if spell is None and model not in self.has_cast:
            spell = plan.opening_spell
        if spell is None or spell.cost > model.magic_points:
            return False
        self.has_cast.add(model)
        wounds_before = target.wounds
        spells.cast(model, spell, engaged_with(model, self._targets), spell.cost, self._context)
        self._record(model, target, wounds_before - target.wounds)
        return True

    def _strike(self, model: Model, first_target: Model) -> None:
        plan = self._plan(model, first_target)
        main = plan.weapon or model.weapon
        special = plan.special
        if special and model.used[special.name] < special.uses and not model.blows_lost:
            main = special
            model.used[main.name] += 1
        # One slain by a foe of equal I still strikes, but not one stopped by his own blow.
        could_attack = model.can_attack
        for weapon in blows.blows_left(model, main):
            target = self._choose_target(model)
            if target is None or (could_attack and not model.can_attack):
                return
            last_round = self._dealt_last_round
            is_winning = last_round[model, target] > last_round[target, model]
            manner = _WINNING if is_winning else _LEVEL
            self._record(model, target, blows.strike(model, weapon, target, manner, self._context))

    def _shoot(self, model: Model) -> None:
        """Has one who cannot reach a foe shoot at one, if he has the means."""
        shots = [
            (foe, missile)
            for foe in foes_of(model, self._models)
            if (missile := self._plan(model, foe).missile)
        ]
        if shots:
            target, missile = self._context.dice.random.choice(shots)
            for _ in blows.blows_left(model, missile):
                damage = blows.strike(model, missile, target, _LEVEL, self._context)
                self._record(model, target, damage)

    def _record(self, model: Model, target: Model, damage: int) -> None:
        if damage:
            self._dealt[model, target] += damage
            self._blood_is_drawn = True

    def _end_round(self) -> None:
        self._context.report.new_line()
        for model in self._models:
            if model.conditions and model.incapacity is not Incapacity.DEAD:
                wounds.bleed(model, self._context)
            if model.incapacity is Incapacity.OUT:
                wounds.end_turn(model, self._context)
            if model.fighter.rules:
                end_of_round(model, engaged_with(model, self._targets), self._context)
        if self._context.arrivals:
            arrived = arrivals(self._context, max(model.number for model in self._models) + 1)
            self.summoned += arrived
            self._models += [model for _, model in arrived]
        psychology.end_terror_of_the_fallen(self._models)

    def _choose_target(self, model: Model) -> Model | None:
        """Returns his target. If he has none standing, he takes a least-attacked foe."""
        target = self._targets.get(model)
        if target is not None and not target.is_down:
            return target
        self._targets.pop(model, None)
        foes = [foe for foe in foes_of(model, self._models) if self._plan(model, foe).can_hurt]
        target = least_attacked(foes, self._targets, self._context.dice.random)
        if target is not None:
            model.tested.discard(psychology.STUPIDITY)
            self._set_target(model, target)
        return target

    def _set_target(self, model: Model, target: Model) -> None:
        self._targets[model] = target
        weapon = self._plan(model, target).weapon
        if weapon and weapon.is_melee and weapon.blows is Blows.ANY:
            model.weapon = weapon

    def _plan(self, model: Model, foe: Model) -> Plan:
        pair = (model.fighter, foe.fighter)
        if pair not in self._plans:
            self._plans[pair] = tactics.plan_against(*pair)
        return self._plans[pair]
