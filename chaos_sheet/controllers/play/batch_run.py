"""A batch of commands that run unattended, any of which the GM may then veto."""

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
    """A command in a batch, with a test of whether it still applies when its turn comes."""

    command: Command
    can_happen: Callable[[Campaign], bool]


class BatchRun:
    """Runs several commands in order, and then `ending`, for the GM to review as one change.

    Call `run`, show `digest`, and call `run` again whenever `vetoed` changes. The document's
    campaign is untouched until `accept`, and must not change between `run` and `accept`.

    Each item has its own seed, drawn once from the document's dice, so a veto changes only what
    truly depended on the vetoed item. It starts no thread: everything runs on the UI thread.
    """

    def __init__(
        self,
        document: CampaignDocument,
        items: Sequence[BatchItem],
        ending: Command,
        make_answerer: Callable[[Random], Answerer],
    ) -> None:
        self._document = document
        self._items = items
        self._ending = ending
        self._make_answerer = make_answerer
        self._seeds = [document.random.getrandbits(64) for _ in items]
        self._chronicle = Chronicle()
        self.vetoed: set[int] = set()
        """The indexes of the items whose results are thrown away."""
        self.digest: dict[int, list[ChronicleLine]] = {}
        """The chronicle lines of each item that could happen, vetoed or not, by its index."""
        self._outcome = Outcome(document.campaign, "")

    def run(self, on_progress: Callable[[], object]) -> None:
        """Runs the whole batch from the start. If it raises, the previous results stand."""
        campaign = self._document.campaign
        digest = {}
        for index, (item, seed) in enumerate(zip(self._items, self._seeds, strict=True)):
            if item.can_happen(campaign):
                after = self._run(item.command, campaign, seed).campaign
                digest[index] = self._chronicle.since(after, campaign.sequence)
                if index not in self.vetoed:
                    campaign = after
            on_progress()
        self._outcome = self._run(self._ending, campaign, seed=0)
        self.digest = digest

    def accept(self, text: str) -> None:
        """Commits the result of the latest `run` as one undo step, named `text`."""
        self._document.commit(text, self._outcome)

    def _run(self, command: Command, campaign: Campaign, seed: int) -> Outcome:
        answerer = self._make_answerer(Random(seed))
        return run_unattended(command, campaign, self._document.library, answerer)
