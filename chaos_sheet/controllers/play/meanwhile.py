"""Some turns of Meanwhile, which the GM may review and veto in part before he accepts them."""

from collections.abc import Callable, Collection, Sequence
from random import Random

from attrs import frozen

from chaos_sheet.controllers.play.unattended import run_unattended
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.draft import Command
from chaos_sheet.domain.games.champions.commands.career import obvious_answerer
from chaos_sheet.domain.games.champions.world.digest import EventDigest, digest
from chaos_sheet.domain.games.champions.world.turns import USUAL_DAYS, Prepare, last_day, moves
from chaos_sheet.domain.set_date import SetDate
from chaos_sheet.engine.library import Library


@frozen
class Played:
    """The campaign after some turns, and each event that could happen, vetoed or not."""

    campaign: Campaign
    events: dict[int, EventDigest]
    """By the number of its move."""


class MeanwhileRun:
    """The moves of some rivals over some turns, with their dice fixed.

    Each move has its own seed, so a veto or a pin changes only what depended on it.
    """

    def __init__(
        self,
        campaign: Campaign,
        library: Library,
        random: Random,
        ids: Sequence[str],
        turns: int = 1,
        days: int = USUAL_DAYS,
    ) -> None:
        self._library = library
        self.moves = moves(campaign, ids, turns, days)
        self._last_day = last_day(campaign, turns, days)
        self._seed = random.getrandbits(64)

    def play(
        self,
        campaign: Campaign,
        vetoed: Collection[int] = (),
        on_progress: Callable[[], object] | None = None,
    ) -> Played:
        """Plays every move from the start. Only its pins may differ from the first campaign's."""
        campaign = self._run(Prepare(), campaign, "places")
        events = {}
        for number, move in enumerate(self.moves):
            if move.can_happen(campaign):
                after = self._run(move, campaign, str(number))
                events[number] = digest(campaign, after)
                if number not in vetoed:
                    campaign = after
            if on_progress is not None:
                on_progress()
        return Played(self._run(SetDate(self._last_day), campaign, "date"), events)

    def _run(self, command: Command, campaign: Campaign, key: str) -> Campaign:
        answerer = obvious_answerer(Random(f"{self._seed} {key}"))
        return run_unattended(command, campaign, self._library, answerer).campaign
