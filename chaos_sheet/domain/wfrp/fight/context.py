"""What the rules of a fight need besides its models: dice, a report and the critical effects."""

from collections.abc import Callable

from attrs import field, frozen

from chaos_sheet.domain.wfrp.enums import Location
from chaos_sheet.domain.wfrp.fight.dice import FightDice
from chaos_sheet.domain.wfrp.fight.fighter import HeldRule
from chaos_sheet.domain.wfrp.fight.model import Model
from chaos_sheet.domain.wfrp.fight_effects import FightRule
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.tables import Entry


class Report:
    """Hears what happens in a fight. This one keeps nothing, and `Log` puts it into words."""

    is_casting = False
    """Whether a spell is being resolved, so that anyone who falls is felled by magic."""

    def began_round(self, number: int) -> None:
        """Called at the start of each round."""

    def new_line(self) -> None:
        """Called when what happens next has nothing to do with what went before."""

    def rolled_to_hit(
        self,
        attacker: Model,
        weapon: str,
        target: Model,
        roll: int | None,
        chance: int,
        why: str = "",
    ) -> None:
        """Called at the start of each blow. There is no `roll` for one that cannot miss.

        `why` names the modifiers that are in the `chance`.
        """

    def tested(self, model: Model, reason: str, stat: Stat, roll: int, chance: int) -> None:
        """Called for a test of a characteristic."""

    def dealt(self, place: str, terms: tuple[tuple[str, int], ...], total: int) -> None:
        """Called with where a hit landed, and the sum of its damage."""

    def happened(self, model: Model, words: str, *values: object) -> None:
        """Called for anything else. The words follow his name, with `{}` for each value."""

    def felled(self, victim: Model, by: Model | None) -> None:
        """Called when a model is killed or put out of the fight."""


@frozen
class Context:
    """The dice, the report and the chart with which a fight is resolved."""

    dice: FightDice
    report: Report = field(factory=Report)
    critical_effect: Callable[[Location, int], Entry] | None = None
    """Returns a row of the detailed chart. Without it, all use the sudden-death chart."""
    put_off: Callable[[HeldRule, Model, Model], None] | None = None
    """Takes a rule that needs a roll, with its holder and whom it affects, for the GM to roll."""
    arrivals: list[tuple[Model, FightRule]] = field(factory=list)
    """The summoner and the rule of each creature that is yet to be added to the fight."""

    def passes(self, model: Model, stat: Stat, reason: str, modifier: int = 0) -> bool:
        """Rolls a test of a characteristic, and returns whether he passed."""
        chance = model.test_chance(stat) + modifier
        roll = self.dice.die(100, reason)
        self.report.tested(model, reason, stat, roll, chance)
        return roll <= chance
