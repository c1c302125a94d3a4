"""The current state of a champion or a follower."""

from collections.abc import Iterable

from chaos_sheet.domain.games.champions.effects import Measure
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.steps import (
    Become,
    CountGift,
    CountReward,
    Hold,
    Join,
    Lead,
    Leave,
    Patronage,
    Serve,
)
from chaos_sheet.domain.wfrp.operations import CharacterStep, Gain, Operation
from chaos_sheet.domain.wfrp.profile import Number, Profile
from chaos_sheet.domain.wfrp.rolled_text import with_result
from chaos_sheet.domain.wfrp.state import CharacterState

_NO_REWARD = CountReward()


class ChampionState(CharacterState):
    """A WFRP character's state, with his rewards, his fate and his place in a warband."""

    def __init__(self, start: Profile, steps: Iterable[CharacterStep] = ()) -> None:
        self.rewards = 0
        self.gifts = 0
        self.last_reward = _NO_REWARD
        self.fate: Fate | None = None
        self.joined: Join | None = None
        self.promoted = False
        self.succeeded: str | None = None
        """The id of the champion whose heir he is."""
        self.sponsor: str | None = None
        self.wounds_owed = 0
        """The Wounds gained or lost by sponsoring, and not yet shared with his own sponsor."""
        self.sponsored_spawn_count = 0
        """How many of the champions that he sponsored have become Spawn."""
        self.partial_reward: Number = 0
        """The fraction of a reward that he has earned towards the next."""
        # Last, since it applies the steps.
        super().__init__(start, steps)

    @property
    def magic_points(self) -> int:
        return 0 if self.fate is Fate.SKELETON else super().magic_points

    def after_detail(self, detail: Gain) -> None:
        """Moves a measured figure into the text of its row, if its measure asks for that."""
        whole = self.holdings[detail.within or 0]
        if whole.rule is None:
            return
        figure = detail.text.removesuffix(".")
        for effect in whole.rule.effects:
            if isinstance(effect, Measure) and effect.in_text and effect.name == detail.name:
                if effect.stat and not effect.dice.pools:
                    text = with_result(
                        whole.text, f"the old {effect.stat}", f"{effect.stat} {figure}"
                    )
                else:
                    text = with_result(whole.text, str(effect.dice), figure)
                if text != whole.text:
                    whole.text = text
                    del self.holdings[detail.id]
                return

    def apply_other(self, op: Operation) -> None:
        match op:
            case CountReward():
                self.rewards += 1
                self.last_reward = op
            case CountGift():
                self.gifts = max(0, self.gifts + op.change)
            case Become():
                self.fate = op.fate
            case Join():
                self.joined = op
            case Leave():
                self.joined = None
            case Lead():
                self.joined = None
                self.promoted = True
                self.succeeded = op.succeeding or self.succeeded
            case Serve():
                self.sponsor = op.sponsor
            case Patronage():
                # One Wound is passed up for every two that he gains.
                self.wounds_owed += op.wounds - 2 * op.passed_up
                self.sponsored_spawn_count += op.fallen
            case Hold():
                self.partial_reward = op.part
            case _:
                super().apply_other(op)
