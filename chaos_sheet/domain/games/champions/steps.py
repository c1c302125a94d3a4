"""A champion's steps, and the operations that concern his god and his retinue."""

from attrs import frozen

from chaos_sheet.domain.games.champions.enums import STEP_TITLES, Fate, StepKind
from chaos_sheet.domain.wfrp import operations as wfrp
from chaos_sheet.domain.wfrp.operations import CharacterStep, Operation
from chaos_sheet.domain.wfrp.profile import Number


@frozen
class CountReward(Operation):
    op = "count-reward"
    refused: bool = False
    from_god: bool = False
    """It came from his god's own table."""


@frozen
class CountGift(Operation):
    op = "count-gift"
    change: int = 1


@frozen
class Become(Operation):
    op = "become"
    fate: Fate


@frozen
class Join(Operation):
    op = "join"
    leader: str
    gift: int | None = None
    """The leader's holding that brought it."""


@frozen
class Leave(Operation):
    op = "leave"


@frozen
class Lead(Operation):
    """He becomes a champion with no master."""

    op = "lead"
    succeeding: str | None = None


@frozen
class Serve(Operation):
    """He is a Daemon Prince's champion."""

    op = "serve"
    sponsor: str


@frozen
class Patronage(Operation):
    """What sponsoring has just brought a Prince, and how much of it he owes his own sponsor."""

    op = "patronage"
    wounds: int = 0
    passed_up: int = 0
    fallen: int = 0


@frozen
class Hold(Operation):
    """The part of a reward that he now has in hand."""

    op = "hold"
    part: Number


OPERATIONS = (
    *wfrp.OPERATIONS,
    *(CountReward, CountGift, Hold, Become, Serve, Patronage),
    *(Join, Leave, Lead),
)


@frozen(kw_only=True)
class Step(CharacterStep):
    kind: StepKind | None = None
    """One of a known kind has no `occasion`."""
    copied: bool = False
    """It happened to the unit that he was split from, and is told there."""

    @property
    def title(self) -> str:
        return STEP_TITLES[self.kind] if self.kind else self.occasion
