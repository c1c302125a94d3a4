"""The house rules that a campaign may set for this game."""

from attrs import field, frozen
from attrs.validators import ge, le

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.state import ChampionState

GAME = "champions"
MOST = 20


@frozen(kw_only=True)
class HouseRules:
    """A campaign's settings for Champions of Chaos."""

    gifts_for_prince: int = field(default=6, validator=[ge(1), le(MOST)])
    attributes_for_spawn: int = field(default=6, validator=[ge(1), le(MOST)])
    gifts_for_an_eye: int = field(default=1, validator=[ge(0), le(2)])
    """How many gifts an Eye of God counts as, when it decides nothing."""
    rewards_a_battle: int = field(default=2, validator=[ge(1), le(MOST)])
    skill_loss: bool = True
    capped: bool = False
    follower_rewards: bool = True
    sponsors_penalty: bool = False
    never: tuple[str, ...] = ()
    """Rows that are always rolled again."""

    def verdict(self, state: ChampionState) -> Fate | None:
        """Returns the fate that the Eye of God would give him, or None if he would serve on."""
        if state.attributes >= self.attributes_for_spawn:
            return Fate.SPAWN
        if state.gifts >= self.gifts_for_prince:
            return Fate.DAEMON_PRINCE
        return None


def house_rules(campaign: Campaign) -> HouseRules:
    return campaign.rules_of(GAME, HouseRules)


def cap_note(capped: bool) -> str:
    """Returns the note for the step that turns the cap on characteristics on or off."""
    return f"Characteristics are {'now' if capped else 'no longer'} capped."
