"""Whether a character has left the game for good."""

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.steps import Become

_STILL_FIGHTING = (None, Fate.SKELETON)


def has_ended(campaign: Campaign, id: str) -> bool:
    """Returns whether he is dead, a Spawn, or a Daemon Prince whom no champion now serves."""
    fate = _fate(campaign.get(id, ChaosCharacter))
    if fate is not Fate.DAEMON_PRINCE:
        return fate not in _STILL_FIGHTING
    for other in campaign.tied_to(id):
        state = campaign.get(other.id, ChaosCharacter).state
        if other.present and state.sponsor == id and state.fate in _STILL_FIGHTING:
            return False
    return True


def _fate(character: ChaosCharacter) -> Fate | None:
    # The tree asks this of every champion, and it costs far less than building `state`.
    fates = [op.fate for step in character.steps for op in step.ops if type(op) is Become]
    return fates[-1] if fates else None
