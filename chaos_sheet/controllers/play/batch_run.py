"""Several plays in a row with nobody watching, of which the GM may strike out any."""

from collections.abc import Callable, Sequence
from random import Random

from attrs import frozen

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.unattended import Outcome, run_unattended
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.draft import Command
from chaos_sheet.domain.history.chronicle import Chronicle, ChronicleLine
from chaos_sheet.engine.procedure import Answerer


@frozen
class BatchItem:
    play: Command
    can_happen: Callable[[Campaign], bool]


class BatchRun:
    """Each scene has dice of its own, so a veto changes only what truly depended on it."""

    def __init__(
        self,
        document: CampaignDocument,
        scenes: Sequence[BatchItem],
        ending: Command,
        answerer: Callable[[Random], Answerer],
    ) -> None:
        self._document = document
        self._scenes = scenes
        self._ending = ending
        self._answerer = answerer
        self._seeds = [document.random.getrandbits(64) for _ in scenes]
        self._chronicle = Chronicle()
        self.vetoed: set[int] = set()
        self.digest: dict[int, list[ChronicleLine]] = {}
        """What each scene that could happen brought, or would have brought if it is vetoed."""
        self._outcome = Outcome(document.campaign, "")

    def play(self, after_each: Callable[[], object]) -> None:
        campaign = self._document.campaign
        digest = {}
        for number, (scene, seed) in enumerate(zip(self._scenes, self._seeds, strict=True)):
            if scene.can_happen(campaign):
                after = self._play(scene.play, campaign, seed).campaign
                digest[number] = self._chronicle.since(after, campaign.sequence)
                campaign = campaign if number in self.vetoed else after
            after_each()
        self.digest, self._outcome = digest, self._play(self._ending, campaign, 0)

    def accept(self, text: str) -> None:
        self._document.commit(text, self._outcome)

    def _play(self, command: Command, campaign: Campaign, seed: int) -> Outcome:
        return run_unattended(
            command, campaign, self._document.library, self._answerer(Random(seed))
        )
