"""A fight at the table while one action is changing it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby

from attrs import evolve

from chaos_sheet.domain.wfrp.enums import Location
from chaos_sheet.domain.wfrp.fight.context import Context
from chaos_sheet.domain.wfrp.fight.dice import FightDice
from chaos_sheet.domain.wfrp.fight.fighter import Fighter, HeldRule, summoned_by
from chaos_sheet.domain.wfrp.fight.log import Log
from chaos_sheet.domain.wfrp.fight.model import Model
from chaos_sheet.domain.wfrp.fight.record import Combatant, Damage, Due, DueKind, Fight
from chaos_sheet.domain.wfrp.fight.triggers import arrivals
from chaos_sheet.domain.wfrp.fight_effects import FightRule
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.tables import Entry


class TableFight:
    """The models of a `Fight`, and its other parts, in a form that the rules can change.

    Make one for each action, and take the new fight from `result`. A combatant whose subject is
    not among the `fighters` has left the campaign, and is dropped.
    """

    def __init__(
        self,
        fight: Fight,
        fighters: Mapping[str, Fighter],
        dice: FightDice,
        critical_effect: Callable[[Location, int], Entry],
    ) -> None:
        self.fight = fight
        """Its `round`, `turn` and such are kept up to date. The rest is as it was before."""
        self.log = Log()
        self.context = Context(dice, self.log, critical_effect, self._put_off)
        present = [combatant for combatant in fight.combatants if combatant.subject in fighters]
        self.combatants = {combatant.number: combatant for combatant in present}
        self.models = {
            combatant.number: _model_of(combatant, fighters[combatant.subject])
            for combatant in present
        }
        self.targets = {
            self.models[combatant.number]: self.models[combatant.target]
            for combatant in present
            if combatant.target is not None and combatant.target in self.models
        }
        self.due = [
            due for due in fight.due if due.who in self.models and due.cause in (None, *self.models)
        ]
        self.damage = Counter({(dealt.by, dealt.to): dealt.wounds for dealt in fight.damage})
        for model in self.acting:
            model.has_struck = fight.has_attacked

    @property
    def everyone(self) -> list[Model]:
        return list(self.models.values())

    @property
    def acting(self) -> list[Model]:
        """Those whose turn it is."""
        return self.numbered(self.fight.turn)

    def numbered(self, numbers: Sequence[int]) -> list[Model]:
        return [self.models[number] for number in numbers if number in self.models]

    def subject_of(self, model: Model) -> str:
        return self.combatants[model.number].subject

    def unit_of(self, model: Model) -> list[Model]:
        """Returns those on his side who share his sheet, himself included."""
        return [other for other in self.models.values() if self._group(other) == self._group(model)]

    def order(self) -> list[list[Model]]:
        """Returns everyone in order of I, with each unit together at the I of its quickest."""
        by_group = sorted(
            self.models.values(), key=lambda model: (self._group(model), model.number)
        )
        groups = [list(group) for _, group in groupby(by_group, self._group)]
        return sorted(
            groups, key=lambda group: (-initiative_of(group), group[0].side, group[0].number)
        )

    def is_winning(self, model: Model, target: Model) -> bool:
        """Returns whether he dealt his target more than he took from it last round."""
        dealt = {(damage.by, damage.to): damage.wounds for damage in self.fight.last_rounds_damage}
        given = dealt.get((model.number, target.number), 0)
        taken = dealt.get((target.number, model.number), 0)
        return given > taken

    def damage_this_round(self) -> tuple[Damage, ...]:
        return tuple(Damage(by, to, wounds) for (by, to), wounds in self.damage.items() if wounds)

    def mark_cast(self, caster: Model) -> None:
        """Records that he has cast a spell in this fight, which some gods abhor."""
        self.combatants[caster.number] = evolve(self.combatants[caster.number], has_cast=True)

    def add_summoned(self, summoner: Model, model: Model) -> None:
        """Adds a creature that has no sheet. It waits for the next round."""
        others = [other for other in self.models.values() if other.summoned_by == model.summoned_by]
        self.models[model.number] = model
        self.combatants[model.number] = Combatant(
            number=model.number,
            subject=self.subject_of(summoner),
            side=model.side,
            member=len(others) + 1,
            summoned_by=model.summoned_by,
        )
        self.fight = evolve(self.fight, acted=(*self.fight.acted, model.number))

    def result(self) -> Fight:
        """Returns the fight as the action has left it."""
        for summoner, model in arrivals(self.context, next_number(self.fight, self.models)):
            self.add_summoned(summoner, model)
        striking_back = [
            felling.victim
            for felling in self.log.fellings
            if felling.by in self.fight.turn
            and self.models[felling.victim].initiative == self.models[felling.by].initiative
        ]
        return evolve(
            self.fight,
            combatants=tuple(map(self._combatant_of, self.models.values())),
            striking_back=(*self.fight.striking_back, *striking_back),
            due=tuple(self.due),
            damage=self.damage_this_round(),
            fellings=(*self.fight.fellings, *self.log.fellings),
            log=(*self.fight.log, *self.log.lines),
        )

    def _group(self, model: Model) -> tuple[int, str, str]:
        return model.side, self.subject_of(model), model.fighter.name

    def _put_off(self, held: HeldRule, holder: Model, affected: Model) -> None:
        self.due.append(
            Due(
                kind=DueKind.RULE,
                who=affected.number,
                cause=holder.number,
                name=held.name,
                rule=held.rule,
            )
        )

    def _combatant_of(self, model: Model) -> Combatant:
        fighter = model.fighter
        target = self.targets.get(model)
        return evolve(
            self.combatants[model.number],
            side=model.side,
            wounds_lost=max(0, fighter.profile[Stat.W] - model.wounds),
            points_spent=max(0, fighter.magic_points - model.magic_points),
            weapon="" if model.weapon is fighter.weapons[0] else model.weapon.name,
            sudden_death=model.uses_sudden_death,
            conditions=model.conditions,
            target=target.number if target else None,
            has_dodged=model.has_dodged,
            blows_lost=model.blows_lost,
            frenzied=model.is_frenzied,
            tested=tuple(sorted(model.tested)),
            used=dict(model.used),
        )


def initiative_of(group: Sequence[Model]) -> int:
    standing = [model for model in group if not model.is_down]
    return max(model.initiative for model in standing or group)


def next_number(fight: Fight, in_use: Iterable[int] = ()) -> int:
    """Returns a number that nobody in the fight has had, as far as anything still refers to it."""
    numbers = [combatant.number for combatant in fight.combatants]
    numbers += [number for felling in fight.fellings for number in (felling.victim, felling.by)]
    return max([0, *numbers, *fight.acted, *fight.turn, *in_use]) + 1


def new_combatant(number: int, subject: str, side: int, member: int, fighter: Fighter) -> Combatant:
    """Returns a combatant as he comes to a fight, with any injuries from earlier ones."""
    model = Model.fresh(fighter, number, side)
    return Combatant(
        number=number,
        subject=subject,
        side=side,
        member=member,
        wounds_lost=fighter.profile[Stat.W] - model.wounds,
        conditions=model.conditions,
    )


def _model_of(combatant: Combatant, fighter: Fighter) -> Model:
    rule = combatant.summoned_by if isinstance(combatant.summoned_by, FightRule) else None
    if rule is not None:
        fighter = summoned_by(rule)
    ready = (weapon for weapon in fighter.weapons if weapon.name == combatant.weapon)
    model = Model(
        number=combatant.number,
        name=f"{fighter.name} {combatant.member}" if combatant.member else fighter.name,
        fighter=fighter,
        side=combatant.side,
        wounds=max(0, fighter.profile[Stat.W] - combatant.wounds_lost),
        magic_points=max(0, fighter.magic_points - combatant.points_spent),
        weapon=next(ready, fighter.weapons[0]),
        uses_sudden_death=combatant.sudden_death,
        has_dodged=combatant.has_dodged,
        blows_lost=combatant.blows_lost,
        is_frenzied=combatant.frenzied,
        tested=set(combatant.tested),
        used=Counter(combatant.used),
        summoned_by=rule,
    )
    model.set_conditions(combatant.conditions)
    return model
