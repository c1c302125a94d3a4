"""The threat estimates of one window, and the party that they are made for."""

from PySide6.QtCore import QObject

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.threats import Threat, Threats
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.fights import encounter
from chaos_sheet.domain.games.champions.fights.stock_party import MOST_IN_STOCK_PARTY, stock_party
from chaos_sheet.domain.games.champions.fights.threat import chance_in_words, estimate_in_words
from chaos_sheet.domain.wfrp.enums import Experience

_WAITING = "Working it out…"


class ThreatAdviser(QObject):
    """Knows whom a threat is weighed against: the player characters, or else a stock party."""

    def __init__(
        self, parent: QObject, document: CampaignDocument, preferences: Preferences
    ) -> None:
        super().__init__(parent)
        self._document = document
        self._preferences = preferences
        self.threats = Threats(self)

    @property
    def stock_size(self) -> int:
        sizes = map(str, range(1, MOST_IN_STOCK_PARTY + 1))
        return int(self._preferences.choice("stock-party-size", ["4", *sizes]))

    @property
    def stock_experience(self) -> Experience:
        grades = [Experience.SEASONED, *Experience]
        return Experience(
            self._preferences.choice("stock-party-experience", list(map(str, grades)))
        )

    def choose_stock(self, size: int, experience: Experience) -> None:
        self._preferences.store("stock-party-size", str(size))
        self._preferences.store("stock-party-experience", str(experience))

    def stock(self) -> list[ChaosCharacter]:
        return list(stock_party(self._document.library, self.stock_size, self.stock_experience))

    def party(self) -> list[ChaosCharacter]:
        """Returns the party's models."""
        return encounter.models_of(encounter.party(self._document.campaign)) or self.stock()

    def party_name(self) -> str:
        if encounter.party(self._document.campaign):
            return "the party"
        return f"a stock party of {self.stock_size} ({self.stock_experience})"


def threat_in_brief(threat: Threat, party_name: str) -> str:
    """Returns the party's chance, as a clause."""
    if threat.estimate is None:
        return threat.error or _WAITING
    return f"{party_name} wins {chance_in_words(threat.estimate)}"


def threat_in_words(threat: Threat) -> str:
    if threat.error or threat.estimate is None:
        return threat.error or _WAITING
    return estimate_in_words(threat.estimate, len(threat.party))
