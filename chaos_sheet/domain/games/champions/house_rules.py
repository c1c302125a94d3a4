"""The switches that a campaign may set."""

from attrs import field, frozen
from attrs.validators import ge, le

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.state import ChampionState

GAME = "champions"
MOST = 20


@frozen(kw_only=True)
class HouseRules:
    gifts_for_prince: int = field(default=6, validator=[ge(1), le(MOST)])
    attributes_for_spawn: int = field(default=6, validator=[ge(1), le(MOST)])
    gifts_for_an_eye: int = field(default=1, validator=[ge(0), le(2)])
    """What an Eye of God that decides nothing counts as."""
    rewards_a_battle: int = field(default=2, validator=[ge(1), le(MOST)])
    skill_loss: bool = True
    capped: bool = False
    follower_rewards: bool = True
    sponsors_penalty: bool = False
    never: tuple[str, ...] = ()
    """Rows that are always rolled again."""

    def verdict(self, state: ChampionState) -> Fate | None:
        """How the Eye of God would judge him. None means that he serves on."""
        if state.attributes >= self.attributes_for_spawn:
            return Fate.SPAWN
        return Fate.DAEMON_PRINCE if state.gifts >= self.gifts_for_prince else None


def house_rules(campaign: Campaign) -> HouseRules:
    return campaign.rules_of(GAME, HouseRules)


def cap_note(capped: bool) -> str:
    return f"Characteristics are {'now' if capped else 'no longer'} capped."
