"""A champion's steps, and the operations that concern his god and his retinue."""

from attrs import frozen

from chaos_sheet.domain.games.champions.enums import STEP_TITLES, Fate, StepKind
from chaos_sheet.domain.wfrp import operations as wfrp
from chaos_sheet.domain.wfrp.operations import CharacterStep, Operation
from chaos_sheet.domain.wfrp.profile import Number


@frozen
class CountReward(Operation):
    """The counting of one more reward, whether taken or refused."""

    op = "count-reward"
    refused: bool = False
    from_god: bool = False
    """Whether it came from his god's own table."""


@frozen
class CountGift(Operation):
    """A change to the count of gifts by which the Eye of God judges him."""

    op = "count-gift"
    change: int = 1


@frozen
class Become(Operation):
    """The meeting of a fate."""

    op = "become"
    fate: Fate


@frozen
class Join(Operation):
    """The joining of a leader's retinue."""

    op = "join"
    leader: str
    gift: int | None = None
    """The id of the leader's holding that brought this follower."""


@frozen
class Leave(Operation):
    """The leaving of a retinue."""

    op = "leave"


@frozen
class Lead(Operation):
    """A promotion to champion with no master, perhaps as the heir of `succeeding`."""

    op = "lead"
    succeeding: str | None = None


@frozen
class Serve(Operation):
    """The taking of a Daemon Prince as his sponsor."""

    op = "serve"
    sponsor: str


@frozen
class Patronage(Operation):
    """A record of what sponsoring has brought a Prince, and what he passed to his own sponsor."""

    op = "patronage"
    wounds: int = 0
    passed_up: int = 0
    fallen: int = 0


@frozen
class Hold(Operation):
    """The part of a reward that he now has in hand."""

    op = "hold"
    part: Number


@frozen
class PassPlace(Operation):
    """A record that a place went to an heir, or went free, so that it can be given back."""

    op = "pass-place"
    place: str
    former: str
    """The id of the one who had held it."""
    heir: str | None = None


OPERATIONS = (
    *wfrp.OPERATIONS,
    CountReward,
    CountGift,
    Hold,
    Become,
    Serve,
    Patronage,
    Join,
    Leave,
    Lead,
    PassPlace,
)


@frozen(kw_only=True)
class Step(CharacterStep):
    """One event in the history of a champion or a follower."""

    kind: StepKind | None = None
    """A step with a kind takes its title from that, and has no `occasion`."""
    copied: bool = False
    """Whether it was copied from the unit that he was split from, and is reported there."""

    @property
    def title(self) -> str:
        return STEP_TITLES[self.kind] if self.kind else self.occasion
