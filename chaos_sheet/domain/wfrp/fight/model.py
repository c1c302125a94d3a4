"""One model in a fight, while the rules are changing it."""

from collections import Counter

from attrs import define, evolve, field, frozen

from chaos_sheet.domain.wfrp.enums import AttackSkill, Incapacity, Location, Psychology
from chaos_sheet.domain.wfrp.fear import FEAR_TEXT, FearTest
from chaos_sheet.domain.wfrp.fight.fighter import Fighter, Weapon
from chaos_sheet.domain.wfrp.fight_effects import FightRule, Impairment, Injury
from chaos_sheet.domain.wfrp.profile import BODILY, PERCENTILE, Stat
from chaos_sheet.engine.tables import Effect

_SEVERITY = {incapacity: place for place, incapacity in enumerate(Incapacity)}


def _check_is_impairment(_condition: object, _field: object, effect: Effect) -> None:
    if not isinstance(effect, Impairment):
        raise ValueError('expected an effect with do = "injury" or do = "in-fight"')


@frozen
class Condition:
    """Something that a model is under for a time, such as being stunned, or a spell."""

    effect: Effect = field(validator=_check_is_impairment)
    """An Impairment. The wider type is the one that a campaign file can hold."""
    rounds: int | None = None
    """How many more of his turns it lasts for. None is until it is taken off."""
    text: str = ""
    cause: int | None = None
    """The number of the model whose fall ends it."""
    is_new: bool = False
    """Whether it came after he had struck in this turn, which then does not count against it."""

    @property
    def figures(self) -> Impairment:
        assert isinstance(self.effect, Impairment)
        return self.effect

    @property
    def name(self) -> str:
        return self.figures.name


@define(kw_only=True, eq=False)
class Model:
    """A fighter's wounds, points and conditions. Change `conditions` only by its methods."""

    number: int
    """It tells him from every other model in the fight."""
    name: str
    fighter: Fighter
    side: int
    wounds: int
    magic_points: int
    weapon: Weapon
    """The main attack that he has ready."""
    uses_sudden_death: bool = True
    conditions: tuple[Condition, ...] = ()
    incapacity: Incapacity = Incapacity.NONE
    """The worst that any of his conditions does."""
    has_dodged: bool = False
    blows_lost: int = 0
    """How many of his next blows he has given up by parrying."""
    is_frenzied: bool = False
    tested: set[str] = field(factory=set)
    """The names of the tests that he takes only once, and has taken."""
    used: Counter[str] = field(factory=Counter)
    """How often he has used each rule or attack that has only so many uses, by its name."""
    has_faced: set[str] = field(factory=set)
    """The names of his foes' each-turn conditions that have been rolled against him just now."""
    has_struck: bool = False
    """Whether it is his turn, and he has begun to strike or cast."""
    summoned_by: FightRule | None = None

    @classmethod
    def fresh(cls, fighter: Fighter, number: int, side: int) -> "Model":
        """Returns a model at the start of a fight, with any injuries from earlier ones."""
        model = cls(
            number=number,
            name=fighter.name,
            fighter=fighter,
            side=side,
            wounds=fighter.profile[Stat.W],
            magic_points=fighter.magic_points,
            weapon=fighter.weapons[0],
        )
        for injury in fighter.injuries:
            model.wounds = max(0, model.wounds - injury.wounds)
            if not injury.wounds:
                # It is on his sheet already, and so is not to be put there again.
                model.add(Condition(evolve(injury, lasting=False)))
        return model

    @property
    def is_down(self) -> bool:
        """Whether he takes no further part in the fight."""
        return self.incapacity is Incapacity.DEAD or self.incapacity is Incapacity.OUT

    @property
    def is_wounded(self) -> bool:
        return self.wounds < self.fighter.profile[Stat.W]

    @property
    def can_attack(self) -> bool:
        return self.incapacity is Incapacity.NONE

    @property
    def can_defend(self) -> bool:
        return self.incapacity is Incapacity.NONE or self.incapacity is Incapacity.NO_ATTACKS

    @property
    def initiative(self) -> int:
        return self.value(Stat.I) + self.weapon.initiative

    @property
    def is_on_sudden_death(self) -> bool:
        return self.uses_sudden_death or any(
            isinstance(condition.effect, Injury) and condition.effect.sudden_death
            for condition in self.conditions
        )

    @property
    def is_berserk(self) -> bool:
        return self.is_frenzied or self._is_made(Psychology.FRENZY)

    @property
    def is_stupid(self) -> bool:
        is_stupid = self.fighter.is_stupid or self._is_made(Psychology.STUPIDITY)
        return is_stupid and self.has_psychology

    @property
    def has_psychology(self) -> bool:
        """Whether he can be afraid, or stupid."""
        is_immune = self.is_berserk or self._is_made(Psychology.IMMUNE)
        return self.fighter.has_psychology and not is_immune

    @property
    def fear(self) -> FearTest | None:
        """The test that he forces on his foes."""
        if self.fighter.fear is None and self._is_made(Psychology.CAUSES_FEAR):
            return FearTest(False, 0, FEAR_TEXT)
        return self.fighter.fear

    def defence(self, weapon: Weapon) -> int:
        """Returns the modifier to a foe's chance to hit him with a weapon."""
        defences = self.fighter.defences
        modifier = defences.hit if weapon.is_melee else defences.missiles
        for condition in self.conditions:
            modifier += condition.figures.defence
        return modifier

    def value(self, stat: Stat) -> int:
        """Returns a characteristic as his conditions leave it."""
        value = self.fighter.profile[stat]
        if not self.conditions:
            return value
        for condition in self.conditions:
            value += condition.figures.changes.get(stat, 0)
        if any(stat in condition.figures.halves for condition in self.conditions):
            value //= 2
        if any(stat in condition.figures.doubles for condition in self.conditions):
            value *= 2
        keeps_one = stat in BODILY or (stat is Stat.A and self.fighter.profile[stat] > 0)
        return max(value, 1 if keeps_one else 0)

    def test_chance(self, stat: Stat) -> int:
        """Returns the chance to pass a test. One on S, T or the like is at ten times the value."""
        scale = 1 if stat in PERCENTILE else 10
        return self.value(stat) * scale + sum(
            condition.figures.tests for condition in self.conditions
        )

    def hit_chance(self, weapon: Weapon) -> int:
        if not self.conditions or weapon.skill is AttackSkill.AUTO:
            return weapon.hit
        skill = Stat(weapon.skill)
        change = self.test_chance(skill) - self.fighter.profile[skill]
        return weapon.hit + change + sum(condition.figures.hit for condition in self.conditions)

    def damage_bonus(self, weapon: Weapon) -> int:
        """Returns what is added to the D6 for a weapon's damage."""
        bonus = weapon.damage or 0
        if weapon.is_melee and self.is_berserk:
            bonus += 1
        if self.conditions and weapon.uses_strength:
            bonus += self.value(Stat.S) - self.fighter.profile[Stat.S]
            bonus += sum(condition.figures.damage for condition in self.conditions)
        return bonus

    def armour(self, location: Location) -> int:
        points = self.fighter.armour[location]
        if self.weapon.two_handed:
            points -= self.fighter.shield
        for condition in self.conditions:
            points += condition.figures.armour
        return max(0, points)

    def add(self, condition: Condition) -> None:
        """Puts him under a condition, in place of any that has the same name."""
        self.set_conditions((*self._without(condition.name), condition))

    def remove(self, name: str) -> None:
        self.set_conditions(self._without(name))

    def has(self, name: str) -> bool:
        return any(condition.name == name for condition in self.conditions)

    def set_conditions(self, conditions: tuple[Condition, ...]) -> None:
        self.conditions = conditions
        incapacities = (condition.figures.leaves for condition in conditions)
        self.incapacity = max(incapacities, key=_SEVERITY.__getitem__, default=Incapacity.NONE)

    def _is_made(self, psychology: Psychology) -> bool:
        if not self.conditions:
            return False
        return any(condition.figures.psychology is psychology for condition in self.conditions)

    def _without(self, name: str) -> tuple[Condition, ...]:
        return tuple(condition for condition in self.conditions if condition.name != name)
