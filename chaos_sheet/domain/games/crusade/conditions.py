"""What can be wrong with a model or a daemon in a game, apart from the hits that it has taken."""

from enum import StrEnum

from attrs import evolve, frozen


class Condition(StrEnum):
    STUNNED = "stunned"
    WOUNDED = "wounded"
    KNOCKED_OUT = "knocked-out"

    @property
    def label(self) -> str:
        return self.value.replace("-", " ").capitalize()


@frozen
class Status:
    """The conditions of one model or daemon, and which of its guns are jammed."""

    conditions: tuple[Condition, ...] = ()
    jammed: tuple[str, ...] = ()
    """The names of the guns, numbered as in `Combatant.guns`."""

    def __contains__(self, condition: Condition) -> bool:
        return condition in self.conditions

    @property
    def labels(self) -> list[str]:
        """Each condition in words, such as "Stunned" and "Autogun jammed"."""
        labels = [condition.label for condition in self.conditions]
        labels.extend(f"{gun} jammed" for gun in self.jammed)
        return labels

    def with_condition(self, condition: Condition) -> "Status":
        wanted = {*self.conditions, condition}
        return evolve(self, conditions=tuple(held for held in Condition if held in wanted))

    def without(self, condition: Condition) -> "Status":
        kept = tuple(other for other in self.conditions if other is not condition)
        return evolve(self, conditions=kept)
