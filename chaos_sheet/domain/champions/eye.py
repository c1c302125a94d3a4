"""How the Eye of God judges."""

from chaos_sheet.domain.champions.standing import Standing
from chaos_sheet.domain.champions.terms import Fate

GIFTS_FOR_DAEMONHOOD = 6
ATTRIBUTES_FOR_SPAWN = 6


def verdict(standing: Standing) -> Fate | None:
    """None means that he serves on."""
    if standing.attributes >= ATTRIBUTES_FOR_SPAWN:
        return Fate.SPAWN
    return Fate.DAEMON_PRINCE if standing.gifts >= GIFTS_FOR_DAEMONHOOD else None
