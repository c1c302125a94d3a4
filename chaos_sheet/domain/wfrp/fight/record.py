"""A fight at the table, as a campaign keeps it."""

from collections.abc import Mapping
from enum import StrEnum

from attrs import field, frozen
from attrs.validators import ge, in_

from chaos_sheet.domain.wfrp.fight.model import Condition
from chaos_sheet.domain.wfrp.fight_effects import FightRule
from chaos_sheet.engine.tables import Effect

PARTY = 0
FOES = 1
SIDE_NAMES = {PARTY: "The party", FOES: "Their foes"}
MOST_COMBATANTS = 500


@frozen(kw_only=True)
class Combatant:
    """One model in a fight. His figures are read from his sheet, so only changes are kept here."""

    number: int
    """It tells him from every other combatant."""
    subject: str
    side: int = field(validator=in_(SIDE_NAMES))
    member: int = 0
    """Which of a unit he is, from 1. One who is alone on his sheet has 0."""
    wounds_lost: int = field(default=0, validator=ge(0))
    points_spent: int = field(default=0, validator=ge(0))
    weapon: str = ""
    """The name of the main attack that he has ready, if it is not his first."""
    sudden_death: bool = False
    conditions: tuple[Condition, ...] = ()
    target: int | None = None
    has_dodged: bool = False
    blows_lost: int = 0
    frenzied: bool = False
    tested: tuple[str, ...] = ()
    used: Mapping[str, int] = field(factory=dict)
    has_cast: bool = False
    summoned_by: Effect | None = None
    """The rule that brought him, if he has no sheet. `subject` is then his summoner."""


class DueKind(StrEnum):
    FEAR = "fear"
    FRENZY = "frenzy"
    STUPIDITY = "stupidity"
    RULE = "rule"


def _check_is_rule(due: "Due", _field: object, rule: Effect | None) -> None:
    if due.kind is DueKind.RULE and not isinstance(rule, FightRule):
        raise ValueError('expected an effect with do = "in-fight"')


@frozen(kw_only=True)
class Due:
    """A roll that has fallen due, and waits for the GM."""

    kind: DueKind
    who: int
    cause: int | None = None
    """The number of the one who causes the fear, or who holds the rule."""
    name: str = ""
    rule: Effect | None = field(default=None, validator=_check_is_rule)


@frozen
class Damage:
    """The W that one combatant took from another in a round."""

    by: int
    to: int
    wounds: int


@frozen
class Felling:
    """The killing of a combatant, or putting him out of the fight."""

    victim: int
    by: int
    by_magic: bool = False


@frozen(kw_only=True)
class Fight:
    """Everything about a fight that is not on a sheet."""

    combatants: tuple[Combatant, ...] = ()
    round: int = field(default=0, validator=ge(0))
    """0 until the fight begins."""
    turn: tuple[int, ...] = ()
    """The numbers of those whose turn it is: one combatant, or a unit's."""
    has_attacked: bool = False
    """Whether they have attacked or cast in this turn."""
    acted: tuple[int, ...] = ()
    """The numbers of those who have had their turn in this round."""
    striking_back: tuple[int, ...] = ()
    """Those who were felled in this round by a foe of equal I, and so still have their turn."""
    due: tuple[Due, ...] = ()
    damage: tuple[Damage, ...] = ()
    last_rounds_damage: tuple[Damage, ...] = ()
    fellings: tuple[Felling, ...] = ()
    log: tuple[str, ...] = ()
