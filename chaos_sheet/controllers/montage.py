"""Several plays in a row with nobody watching, of which the GM may strike out any."""

from collections.abc import Callable, Sequence
from random import Random

from attrs import frozen

from chaos_sheet.controllers.desk import Desk
from chaos_sheet.controllers.rolling import Outcome, play_through
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.chronicle import Chronicle, Line
from chaos_sheet.domain.draft import Play
from chaos_sheet.engine.procedure import Answerer


@frozen
class Scene:
    play: Play
    can_happen: Callable[[Campaign], bool]


class Montage:
    """Each scene has dice of its own, so a veto changes only what truly depended on it."""

    def __init__(
        self,
        desk: Desk,
        scenes: Sequence[Scene],
        ending: Play,
        answerer: Callable[[Random], Answerer],
    ) -> None:
        self._desk, self._scenes, self._ending, self._answerer = desk, scenes, ending, answerer
        self._seeds = [desk.random.getrandbits(64) for _ in scenes]
        self._chronicle = Chronicle()
        self.vetoed: set[int] = set()
        self.digest: dict[int, list[Line]] = {}
        """What each scene that could happen brought, or would have brought if it is vetoed."""
        self._outcome = Outcome(desk.campaign, "")

    def play(self, after_each: Callable[[], object]) -> None:
        campaign, digest = self._desk.campaign, {}
        for number, (scene, seed) in enumerate(zip(self._scenes, self._seeds, strict=True)):
            if scene.can_happen(campaign):
                after = self._play(scene.play, campaign, seed).campaign
                digest[number] = self._chronicle.since(after, campaign.sequence)
                campaign = campaign if number in self.vetoed else after
            after_each()
        self.digest, self._outcome = digest, self._play(self._ending, campaign, 0)

    def accept(self, text: str) -> None:
        self._desk.commit(text, self._outcome)

    def _play(self, piece: Play, campaign: Campaign, seed: int) -> Outcome:
        return play_through(piece, campaign, self._desk.library, self._answerer(Random(seed)))
